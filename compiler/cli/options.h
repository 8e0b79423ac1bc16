// Command-line options, described as data. Values are checked against their description before
// any language sees them. Names are written with their dashes: option_flag(options, "--harness").
#ifndef ANIMC_CLI_OPTIONS_H
#define ANIMC_CLI_OPTIONS_H

#include "base/context.h"

// The commands that take an option, as a mask.
enum {
    FOR_BUILD = 1 << 0,
    FOR_CHECK = 1 << 1,
    FOR_RUN = 1 << 2,
    FOR_DUMP = 1 << 3,
    FOR_DIFF = 1 << 4,
    FOR_GRAPH = 1 << 5,
    FOR_EXPLAIN = 1 << 6,
    FOR_REPORT = 1 << 7,
    FOR_RENDER = 1 << 8,
    FOR_CONVERT = 1 << 9,
    FOR_FMT = 1 << 10,
    FOR_PLAY = 1 << 11,
    FOR_LSP = 1 << 12,
    FOR_RUNTIME = 1 << 13,
    FOR_REVIEWS = FOR_CHECK | FOR_DIFF | FOR_REPORT, // these judge what `build` would make
    // Every command that resolves the assets that it is given.
    FOR_ASSETS = (FOR_RUNTIME - 1) & ~FOR_FMT,
};

typedef enum OptionKind {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_PATH,  // an input; each of two versions looks for it in its own folder first
    OPTION_PATHS, // the same, and it may be given several times
    OPTION_OUTPUT,
    OPTION_INTEGER,
    OPTION_CHOICE, // `value` lists the choices, as "a|b|c"
} OptionKind;

// A NULL name ends a list.
typedef struct OptionSpec {
    const char *name;
    OptionKind kind;
    unsigned commands;
    const char *value; // how --help shows the value
    const char *help;
    int64_t least;
    int64_t most;
} OptionSpec;

typedef struct OptionValue {
    const OptionSpec *spec;
    const char *text;
} OptionValue;

typedef VEC(const char *) Words;

typedef struct Options {
    VEC(OptionValue) values;
    Words operands;
} Options;

// The options that belong to no one language.
extern const OptionSpec common_options[];

bool option_flag(const Options *options, const char *name);
// The last value given.
const char *option_text(const Options *options, const char *name, const char *otherwise);
int64_t option_integer(const Options *options, const char *name, int64_t otherwise);
// Every value given, in order.
Words option_list(Arena *arena, const Options *options, const char *name);
bool option_is_input(const OptionSpec *spec);

// The distinct words in byte order. The list is sorted in place.
Names words_sorted(Arena *arena, Words words);

#endif
