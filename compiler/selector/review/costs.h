// What a selector costs in a program, for `build --stats` and `report`.
#ifndef ANIMC_SELECTOR_REVIEW_COSTS_H
#define ANIMC_SELECTOR_REVIEW_COSTS_H

#include "review/page.h"
#include "selector/layout.h"

void selector_costs(Arena *arena, const SelectorLayout *layout, Costs *costs);

#endif
