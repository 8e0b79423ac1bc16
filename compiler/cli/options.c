// The common options, and reading the values given.
#include "cli/options.h"

#include <string.h>

enum {
    FOR_NAMED = FOR_BUILD | FOR_CHECK | FOR_RUN | FOR_DUMP | FOR_GRAPH | FOR_REPORT,
};

const OptionSpec common_options[] = {
    {"-o", OPTION_OUTPUT, FOR_BUILD | FOR_RUNTIME, "DIR", "where to write (default: here)", 0, 0},
    {"-o", OPTION_OUTPUT, FOR_REPORT, "PAGE.html", "the page to write (default: standard output)",
     0, 0},
    {"-o", OPTION_OUTPUT, FOR_RENDER, "OUT", "the .png or .gif to write", 0, 0},
    {"--frame", OPTION_INTEGER, FOR_RENDER, "N", "the frame to draw, or a GIF's first; from 0", 0,
     10000000},
    {"--frames", OPTION_INTEGER, FOR_RENDER, "N",
     "the frames that a GIF covers (default: all, or 120 of a script)", 1, 10000000},
    {"--step", OPTION_INTEGER, FOR_RENDER, "N",
     "put every Nth frame in a GIF (default: at most 50 a second)", 1, 10000},
    {"--clip", OPTION_TEXT, FOR_RENDER, "NAME", "the clip, tag or motion to play", 0, 0},
    {"--input", OPTION_PATH, FOR_RENDER, "F", "the events that a character plays, as for run", 0,
     0},
    {"--size", OPTION_TEXT, FOR_RENDER | FOR_PLAY, "WxH",
     "the picture's size (default: the asset's own)", 0, 0},
    {"--view", OPTION_TEXT, FOR_RENDER | FOR_PLAY, "SIDE",
     "front, back, left, right, top, or YAW,PITCH in degrees", 0, 0},
    {"--zoom", OPTION_TEXT, FOR_RENDER | FOR_PLAY, "X", "enlarge what is shown", 0, 0},
    {"--background", OPTION_TEXT, FOR_RENDER | FOR_PLAY, "RRGGBB",
     "the colour behind it, or 'none'", 0, 0},
    {"--boxes", OPTION_FLAG, FOR_RENDER, NULL, "also draw boxes and spheres", 0, 0},
    {"--name", OPTION_TEXT, FOR_NAMED, "ID",
     "the prefix of generated names; joins selectors into one actor", 0, 0},
    {"--dispatch", OPTION_CHOICE, FOR_BUILD | FOR_RUN | FOR_REVIEWS, "auto|table|switch|packed",
     "the layout of a motion graph", 0, 0},
    {"--depfile", OPTION_OUTPUT, FOR_BUILD, "F",
     "also write a Make rule that lists every file read", 0, 0},
    {"--no-empty-rules", OPTION_FLAG, FOR_BUILD, NULL,
     "leave the empty rule for each input out of the depfile", 0, 0},
    {"--stamp", OPTION_OUTPUT, FOR_BUILD, "F",
     "touch F on success, and make it the depfile's target", 0, 0},
    {"--harness", OPTION_FLAG, FOR_BUILD, NULL,
     "also write ID_harness.c, a main that prints run's trace", 0, 0},
    {"--verify", OPTION_FLAG, FOR_BUILD, NULL,
     "write nothing, and fail if the files on disk are stale", 0, 0},
    {"--stats", OPTION_FLAG, FOR_BUILD, NULL, "print the bytes that each asset costs", 0, 0},
    {"--format", OPTION_CHOICE, FOR_CHECK, "text|json|sarif", "the form of the diagnostics", 0, 0},
    {"--format", OPTION_CHOICE, FOR_DUMP, "text|json", "the form of the dump", 0, 0},
    {"--format", OPTION_CHOICE, FOR_DIFF, "text|markdown|json", "the form of the changes", 0, 0},
    {"--format", OPTION_CHOICE, FOR_GRAPH, "dot|mermaid", "the form of the picture", 0, 0},
    {"--input", OPTION_PATH, FOR_RUN, "F", "read the input from F instead of standard input", 0, 0},
    {"--input", OPTION_PATH, FOR_REPORT, "F", "add a timeline of the trace of this input", 0, 0},
    {"--input", OPTION_PATH, FOR_EXPLAIN, "F", "play this input, and explain each of its events", 0,
     0},
    {"--seed", OPTION_INTEGER, FOR_RUN | FOR_EXPLAIN | FOR_REPORT | FOR_DIFF | FOR_RENDER, "N",
     "seed the random generator (default: 1)", 0, UINT32_MAX},
    {"--expand", OPTION_FLAG, FOR_DUMP, NULL, "print a GEM file after includes and macros", 0, 0},
    {"--focus", OPTION_TEXT, FOR_GRAPH, "NAME",
     "draw only this motion, request or list, and its neighbours", 0, 0},
    {"--old", OPTION_PATHS, FOR_CHECK, "OLD",
     "show only warnings that OLD lacks: a folder, or a file for each FILE", 0, 0},
    {"--base", OPTION_PATH, FOR_CHECK, "DIR", "check the folder as a mod over the game in DIR", 0,
     0},
    {"--old", OPTION_PATHS, FOR_REPORT, "OLD",
     "mark changes since OLD: a folder, or a file for each FILE", 0, 0},
    {"--base", OPTION_PATH, FOR_DIFF, "DIR", "take the files that neither folder has from DIR", 0,
     0},
    {"--check", OPTION_FLAG, FOR_FMT, NULL, "change nothing, and fail if a file is not laid out", 0,
     0},
    {"--old", OPTION_PATHS, FOR_PLAY, "OLD",
     "play OLD beside it: a folder, or a file for each FILE", 0, 0},
    {"--port", OPTION_INTEGER, FOR_PLAY, "N", "listen on this port (default: any free one)", 1,
     65535},
    {"--watch", OPTION_FLAG, FOR_BUILD, NULL, "build again whenever an input changes", 0, 0},
    {"--stdio", OPTION_FLAG, FOR_LSP, NULL, "changes nothing; some editors pass it", 0, 0},
    {"--werror", OPTION_FLAG, FOR_BUILD | FOR_CHECK, NULL, "treat warnings as errors", 0, 0},
    {"-W", OPTION_TEXT, FOR_ASSETS, "CODE",
     "turn a warning on; -Wno-CODE turns it off; CODE may be 'all'", 0, 0},
    {"-I", OPTION_PATHS, FOR_ASSETS, "DIR",
     "a package root for includes; may repeat, and the first wins", 0, 0},
    {"--encoding", OPTION_TEXT, FOR_ASSETS | FOR_FMT, "NAME",
     "the encoding of files without a BOM (default: detected)", 0, 0},
    {"--clips", OPTION_PATH, FOR_ASSETS, "F", "a table of clips: name, frames, loop, id", 0, 0},
    {0},
};

const char *option_text(const Options *options, const char *name, const char *otherwise) {
    for (size_t i = options->values.count; i-- > 0;) {
        if (strcmp(options->values.items[i].spec->name, name) == 0) {
            return options->values.items[i].text;
        }
    }
    return otherwise;
}

bool option_flag(const Options *options, const char *name) {
    return option_text(options, name, NULL) != NULL;
}

int64_t option_integer(const Options *options, const char *name, int64_t otherwise) {
    int64_t value = 0;
    return str_to_integer(str_of(option_text(options, name, "")), &value) ? value : otherwise;
}

Words option_list(Arena *arena, const Options *options, const char *name) {
    Words words = {0};
    for (size_t i = 0; i < options->values.count; i++) {
        if (strcmp(options->values.items[i].spec->name, name) == 0) {
            VEC_PUSH(arena, &words, options->values.items[i].text);
        }
    }
    return words;
}

bool option_is_input(const OptionSpec *spec) {
    return spec->kind == OPTION_PATH || spec->kind == OPTION_PATHS;
}

static int compare_words(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Names words_sorted(Arena *arena, Words words) {
    sort_stable(arena, words.items, words.count, sizeof *words.items, compare_words);
    Names names = {0};
    for (size_t i = 0; i < words.count; i++) {
        names_add(arena, &names, str_of(words.items[i]), NULL);
    }
    return names;
}
