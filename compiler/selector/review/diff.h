// What changed in the behaviour of a selector.
#ifndef ANIMC_SELECTOR_REVIEW_DIFF_H
#define ANIMC_SELECTOR_REVIEW_DIFF_H

#include "review/changes.h"
#include "selector/ir.h"

// The inputs that show differences are for `run` with this seed.
void selector_compare(Arena *arena, const Selector *old_selector, const Selector *new_selector,
                      uint32_t seed, Changes *changes);

#endif
