// Connects the command line to the process. Everything else is a library that tests can call.
#include "base/system/os.h"
#include "cli/command.h"

#include <string.h>

static bool wants_colour(Arena *arena) {
    const char *no_colour = os_environment(arena, "NO_COLOR");
    const char *terminal = os_environment(arena, "TERM");
    return os_is_terminal(stderr) && (!no_colour || no_colour[0] == '\0') &&
           (!terminal || strcmp(terminal, "dumb") != 0);
}

int main(int argc, char **argv) {
    Arena *arena = arena_create();
    const char *const *arguments = os_start(arena, &argc, argv);
    Console console = {
        .in = stdin,
        .out = {.buf = buf_new(arena), .file = stdout},
        .err = {.buf = buf_new(arena), .file = stderr},
        .colour = wants_colour(arena),
    };
    int status = cli_run(arena, arguments + 1, argc > 0 ? (size_t)argc - 1 : 0, &console);
    arena_destroy(arena);
    return status;
}
