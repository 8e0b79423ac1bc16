// What `diff` found, in a form that every language fills and every format prints.
// All text is plain; the emitters escape it.
#ifndef ANIMC_REVIEW_CHANGES_H
#define ANIMC_REVIEW_CHANGES_H

#include "base/vec.h"

// Prints as "subject: was before, now after".
typedef struct Change {
    const char *subject; // "walk, event 4, frames 0-9"
    const char *before;  // NULL: it was added
    const char *after;   // NULL: it was removed
    const char *input;   // input for `run` on which the two traces differ, or NULL
    const char *options; // options that `run` needs for it, such as "--frames 12", or NULL
} Change;

typedef struct Changes {
    VEC(Change) list;         // differences in behaviour; empty means the same
    VEC(const char *) notes;  // edits that change no behaviour but are worth a line
    size_t most_listed;       // 0 for CHANGES_MOST_LISTED
    size_t omitted;           // differences found but not listed
    const char *undecided;    // what could not be decided within the work budget, or NULL
    bool fingerprint_changed; // although the behaviour is the same
} Changes;

// A longer list would not be read, and each entry can cost a search for its input.
#define CHANGES_MOST_LISTED 200

// Lists a change, or only counts it once the list is full.
void changes_add(Arena *arena, Changes *changes, Change change);
// So that a caller can skip the work of describing a change that would only be counted.
bool changes_are_full(const Changes *changes);

// One asset's part of a comparison.
typedef enum Verdict {
    VERDICT_SAME,
    VERDICT_DIFFERENT,
    VERDICT_ADDED,
    VERDICT_REMOVED,
    VERDICT_UNDECIDED,
    VERDICT_ERROR,
} Verdict;

typedef struct Comparison {
    const char *name;
    Verdict verdict;
    Changes changes;
} Comparison;

#endif
