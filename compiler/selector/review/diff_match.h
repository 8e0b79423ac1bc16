// Finds what is plainly alike in two selectors, without running either.
#ifndef ANIMC_SELECTOR_REVIEW_DIFF_MATCH_H
#define ANIMC_SELECTOR_REVIEW_DIFF_MATCH_H

#include "selector/solver/solver.h"

// NULL if the selector has no such request of its own.
const Request *selector_own_request(const Selector *selector, const char *key);

bool conditions_match(Condition a, Condition b);
// Whether the live rules are written alike.
bool rules_match(const SolverSide sides[2], Rules old_rules, Rules new_rules);

// For each counter of the new selector, its name in the old. A counter that only switches use is
// taken to be renamed if it stands where one that is gone stood.
const char **counters_as_before(Arena *arena, const Selector *old_selector,
                                const Selector *new_selector);

#endif
