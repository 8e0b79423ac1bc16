// Which rules of a selector can ever be chosen, and why the others cannot.
#ifndef ANIMC_SELECTOR_REVIEW_LINT_REACH_H
#define ANIMC_SELECTOR_REVIEW_LINT_REACH_H

#include "selector/ir.h"

#define REACH_MAX_WINNERS 3

typedef enum Flaw {
    FLAW_AFTER_DEFAULT, // the winner is the default
    FLAW_CONTRADICTORY, // its condition never holds
    FLAW_EXCLUDED,      // it never holds inside the `if`s around it; those are the winners
    FLAW_HIDDEN,        // whenever it would be taken, the winners are taken first
    FLAW_NO_CHOICE,     // it is alive, but can end with no choice; the winner is a later default
} Flaw;

typedef struct Finding {
    const Rule *rule;
    Flaw flaw;
    const Rule *winners[REACH_MAX_WINNERS];
    size_t winner_count;
    bool more_winners;
    const char *when; // for FLAW_NO_CHOICE, or NULL if always
} Finding;

typedef VEC(Finding) Findings;

// Findings on the written rules, request by request. Nothing is said of the rules inside a dead
// one, or of those that the work budget did not reach.
Findings selector_find_dead_rules(Arena *arena, const Selector *selector, bool with_no_choice);
// Only those of FLAW_AFTER_DEFAULT, which need no solver.
Findings selector_find_rules_after_default(Arena *arena, const Selector *selector);

#endif
