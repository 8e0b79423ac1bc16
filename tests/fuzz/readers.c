// The libFuzzer entry for every reader. It saves the input as a file and runs whole commands on it,
// so that each input goes all the way to generated code. fuzz.py says what to run:
//
//     ANIMC_FUZZ_FILE      where to save the input
//     ANIMC_FUZZ_COMMANDS  a command a line, with tabs between its words
//
// A command that starts with "&&" runs only if the last one without it succeeded.
#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

// A trace can be endless by the input's own wish.
enum { MOST_OUTPUT = 64 * 1024 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void save(const char *path, const uint8_t *data, size_t size) {
    FILE *file = path ? fopen(path, "wb") : NULL;
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) {
        abort();
    }
}

static int run_line(const char *line) {
    Arena *arena = arena_create();
    Words words = {0};
    for (const char *word = line; *word != '\n' && *word != '\0'; word += *word == '\t') {
        size_t length = strcspn(word, "\t\n");
        VEC_PUSH(arena, &words, str_copy(arena, (Str){word, length}));
        word += length;
    }
    Console console = {
        .in = stdin,
        .out = {.buf = buf_new(arena), .limit = MOST_OUTPUT},
        .err = {.buf = buf_new(arena), .limit = MOST_OUTPUT},
    };
    int status = cli_run(arena, words.items, words.count, &console);
    // As SARIF, errors go to the standard output.
    bool explained = strstr(buf_text(&console.err.buf), "error: ") != NULL ||
                     strstr(buf_text(&console.out.buf), "\"level\": \"error\"") != NULL;
    // A refusal must say why. The status of diff means something else.
    bool is_diff = strncmp(line, "diff", 4) == 0;
    if (!is_diff && status != STATUS_SUCCESS && !explained) {
        abort();
    }
    arena_destroy(arena);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    save(getenv("ANIMC_FUZZ_FILE"), data, size);
    bool accepted = true;
    for (const char *line = getenv("ANIMC_FUZZ_COMMANDS"); line && *line;) {
        if (strncmp(line, "&&\t", 3) != 0) {
            accepted = run_line(line) == STATUS_SUCCESS;
        } else if (accepted) {
            run_line(line + 3);
        }
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return 0;
}
