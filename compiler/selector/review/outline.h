// A selector as a list of indented rows, for pictures. Dead rules are marked and, given an old
// version, so is what was edited.
#ifndef ANIMC_SELECTOR_REVIEW_OUTLINE_H
#define ANIMC_SELECTOR_REVIEW_OUTLINE_H

#include "review/diagram.h"
#include "selector/ir.h"

typedef enum RowKind { ROW_REQUEST, ROW_IF, ROW_LEAF, ROW_RANDOM, ROW_SWITCH, ROW_ENTRY } RowKind;

typedef struct OutlineRow {
    RowKind kind;
    unsigned depth;
    const char *text;  // a request's key, a condition, a result, or the head of a choice
    const char *turns; // of a pick, the counter values that choose it
    double share;      // of an entry
    Mark mark;
    const char *remark; // why it is dead or what it was; or NULL
} OutlineRow;

typedef VEC(OutlineRow) Outline;

// `old_selector` may be NULL.
Outline selector_outline(Arena *arena, const Selector *selector, const Selector *old_selector);

// The index after the row at `at` and all that it holds.
size_t outline_end(const Outline *outline, size_t at);

// "33.3%"
const char *share_text(Arena *arena, double share);
double entry_share(const Rule *rule, const RuleEntry *entry);
// "counter 0", "counter 1-2"
const char *pick_turns(Arena *arena, const Rule *rule, const RuleEntry *entry);
// An `if` with its condition, a leaf, or the head of a choice.
const char *rule_text(Arena *arena, const Selector *selector, const Rule *rule);

#endif
