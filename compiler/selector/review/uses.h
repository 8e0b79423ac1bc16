// Which rules give an animation, and when.
#ifndef ANIMC_SELECTOR_REVIEW_USES_H
#define ANIMC_SELECTOR_REVIEW_USES_H

#include "selector/ir.h"

// A leaf, or an entry of a random_select or switch, whose result has the animation.
typedef struct AnimationUse {
    const Request *request;
    const Rule *const *path; // the `if`s around the rule, outermost first, and then the rule
    size_t path_length;
    const RuleEntry *entry; // NULL for a leaf
    bool is_decided;        // false if the solver's budget did not cover the two below
    bool is_reached;
    const char *when; // with the earlier rules taken into account; NULL for every call
} AnimationUse;

typedef VEC(AnimationUse) AnimationUses;

// In the order of the source.
AnimationUses selector_find_uses(Arena *arena, const Selector *selector, uint32_t animation);

#endif
