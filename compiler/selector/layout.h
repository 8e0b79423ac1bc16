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
    const Option *options;
    size_t count;
} Draw;

typedef struct Ids {
    const uint32_t *items;
    size_t count;
} Ids;

typedef struct SelectorLayout {
    const Selector *selector;
    uint64_t fingerprint;
    NameSet requests, facts, animations, counters, states, semaphores;
    // By request id: its identifier without the file's, where an actor has several files and only
    // one has the name. Else NULL.
    const char *const *aliases;
    const Ids *needs; // by request id: the facts that it can test, in their order

    // Choice N is animation N at speed 1. These results follow, each with a row of its own.
    Ids choices;
    const char *const *choice_idents; // by result id; NULL if it has no such row
    bool has_kind[RESULT_IDLE + 1];   // whether a leaf of that kind is written anywhere

    VEC(Draw) draws;
    const uint32_t *draw_order;
    Names draw_keys;
    size_t draw_rows;      // with one leading row for each draw
    size_t draw_cell_size; // 2 or 4 bytes

    Ids setters;         // the pattern and range predicates, in order of their names
    size_t longest_text; // of any name or result, in bytes
    size_t fact_words;
    size_t state_words;
} SelectorLayout;

const SelectorLayout *selector_layout(Arena *arena, const Selector *selector);

// The table that a random_select of the resolved rules draws from.
const Draw *layout_draw(Arena *arena, const SelectorLayout *layout, const Rule *random);

// Fact ids in the order of their enum.
Ids layout_sorted_facts(Arena *arena, const SelectorLayout *layout, const uint32_t *facts,
                        size_t count);

// ---- identifiers.c ----

// Fills in the six name sets and the aliases.
void layout_name_sets(Arena *arena, SelectorLayout *layout);
// The ids 0 to count - 1 in byte order of `texts`.
uint32_t *layout_order(Arena *arena, const char *const *texts, size_t count);

// ---- fingerprint.c ----

uint64_t layout_fingerprint(Arena *arena, const SelectorLayout *layout);

#endif
