// What a call can give, as a distribution over results, numbered alike for both selectors.
#ifndef ANIMC_SELECTOR_REVIEW_DIFF_OUTCOMES_H
#define ANIMC_SELECTOR_REVIEW_DIFF_OUTCOMES_H

#include "review/changes.h"
#include "selector/ir.h"

typedef struct Chance {
    const char *meaning;
    const char *text;
    uint32_t share;
} Chance;

// Distinct results by meaning, with shares in lowest terms.
typedef struct Outcome {
    const Chance *chances;
    size_t count;
    uint32_t total;
} Outcome;

typedef struct Outcomes {
    Arena *arena;
    Names keys; // numbers `list`
    VEC(Outcome) list;
    VEC(Chance) scratch;
    Buf key;
} Outcomes;

// `result` may be NAME_NONE.
uint32_t outcome_of_result(Outcomes *outcomes, const Selector *selector, uint32_t result);
uint32_t outcome_of_random(Outcomes *outcomes, const Selector *selector, const Rule *rule);

// Fills `before` and `after`. Of two random choices it lists the chances that shift.
void outcomes_describe(const Outcomes *outcomes, uint32_t before, uint32_t after, Change *change);

#endif
