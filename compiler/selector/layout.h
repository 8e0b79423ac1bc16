// A selector laid out for C: the order and identifiers of its names, and its shared tables.
// Orders and identifiers come from the names alone, so an edit moves nothing but itself.
#ifndef ANIMC_SELECTOR_LAYOUT_H
#define ANIMC_SELECTOR_LAYOUT_H

#include "selector/ir.h"

// One enum of the generated header.
typedef struct NameSet {
    const Names *names;
    size_t count;
    const uint32_t *order;     // ids, in byte order of their names
    const uint32_t *rank;      // by id: its place in `order`, which is its number in C
    const char *const *idents; // by id, without the prefix
} NameSet;

// The entries of one or more equal random_selects.
typedef struct Draw {
    const char *ident;
    const RuleEntry *entries;
    size_t count;
} Draw;

typedef struct Ids {
    const uint32_t *items;
    size_t count;
} Ids;

// What the resolved rules do anywhere, so that the generated source defines no more than it needs.
typedef struct RuleFeatures {
    bool tests_any; // that one of some facts holds
    bool tests_all; // that all of several hold
    bool tests_state;
    bool tests_semaphore;
    bool uses_counter;
    bool blocks_semaphore;           // also in the `init` block
    bool gives_plain;                // an animation at speed 1
    bool gives_row[RESULT_IDLE + 1]; // a result of that kind that is among the `choices`
} RuleFeatures;

typedef struct SelectorLayout {
    const Selector *selector;
    uint64_t fingerprint;
    NameSet requests, facts, animations, counters, states, semaphores;
    // By request id: its identifier without the file's, where an actor has several files and only
    // one has the name. Else NULL.
    const char *const *aliases;
    const Ids *needs; // by request id: the facts that it can test, in their order

    // The results that have a row of their own: all but the animations at speed 1.
    Ids choices;
    const char *const *choice_idents; // by result id; NULL if it has no such row
    bool has_kind[RESULT_IDLE + 1];   // whether a leaf of that kind is written anywhere
    RuleFeatures features;

    VEC(Draw) draws;
    const uint32_t *draw_order;
    Names draw_keys;
    size_t entry_count;     // of all draws
    uint32_t largest_bound; // these two give the widths of their tables
    uint32_t largest_cell;

    Ids setters;         // the pattern and range predicates, in order of their names
    size_t longest_text; // of any name or result, in bytes
    size_t fact_words;
    size_t state_words;
} SelectorLayout;

const SelectorLayout *selector_layout(Arena *arena, const Selector *selector);

// The table that a random_select of the resolved rules draws from.
const Draw *layout_draw(Arena *arena, const SelectorLayout *layout, const Rule *random);

// A large selector's switch is cut into parts. This is where the part ends that starts at `begin`;
// both are places in the order of the requests.
size_t layout_part_end(const SelectorLayout *layout, size_t begin);

// Fact ids in the order of their enum.
Ids layout_sorted_facts(Arena *arena, const SelectorLayout *layout, const uint32_t *facts,
                        size_t count);

// ---- identifiers.c ----

// Fills in the six name sets and the aliases.
void layout_name_sets(Arena *arena, SelectorLayout *layout);
// The ids 0 to count - 1 in byte order of `texts`.
uint32_t *layout_order(Arena *arena, const char *const *texts, size_t count);

// ---- shortcut.c ----

typedef struct Shortcut {
    size_t tests;        // how many of the first rules it stands for
    uint32_t first_fact; // the ends of what they test, in the order of the enum
    uint32_t last_fact;
} Shortcut;

Shortcut layout_shortcut(const SelectorLayout *layout, Rules rules);
// Whether resolved rules come to a choice, a draw or nothing, with no test and no effect before.
bool layout_is_one_outcome(const SelectorLayout *layout, Rules rules);

// ---- fingerprint.c ----

uint64_t layout_fingerprint(Arena *arena, const SelectorLayout *layout);

#endif
