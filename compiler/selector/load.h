// From files to a resolved Selector.
#ifndef ANIMC_SELECTOR_LOAD_H
#define ANIMC_SELECTOR_LOAD_H

#include "gem/tree.h"
#include "selector/ir.h"

typedef struct SelectorOptions {
    GemOptions gem;
    const char *conditions_path; // or NULL
    const char *clips_path;      // or NULL
} SelectorOptions;

// Reads the files as one actor, as far as they can be read. The result is never NULL: after an
// error it has the requests, rules and names that were understood, but no resolved rules.
Selector *selector_analyse(Context *context, const char *const *paths, size_t count,
                           const SelectorOptions *options);

// Reports each animation that is not among `known`. The message says that it is not `what`, such
// as "a motion of this character".
void selector_check_animations(Context *context, const Selector *selector, const Names *known,
                               const char *what);

// Analyses the files and resolves their rules. NULL after an error.
const Selector *selector_load(Context *context, const char *const *paths, size_t count,
                              const SelectorOptions *options);

// A game keeps its other settings in .set files too. This is true of one that reads without error
// and in which no block chooses an animation.
bool selector_is_other_gem_file(Context *context, const char *path, GemOptions options);

// The warnings of loading and of reading a trace, for a list of WarningSpec.
#define SELECTOR_LOAD_WARNINGS                                                                     \
    {"mixed-and-or", "a condition has both `and` and `or`", false},                                \
        {"misspelt-condition", "an unknown predicate or value is close to a known one", false}, {  \
        "untested-fact", "the input of `run` gives a fact that the selector never tests", false    \
    }

#endif
