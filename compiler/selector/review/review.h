// Selectors for people: the text of `explain`, decision trees as pictures, and the report's part.
#ifndef ANIMC_SELECTOR_REVIEW_REVIEW_H
#define ANIMC_SELECTOR_REVIEW_REVIEW_H

#include "review/page.h"
#include "selector/review/explain.h"
#include "selector/review/outline.h"
#include "selector/review/uses.h"

void review_print_uses(const Selector *selector, uint32_t animation, AnimationUses uses, Buf *out);
void review_print_explanation(const Selector *selector, const Call *call,
                              const Explanation *explanation, Buf *out);

// Draws the row at `at` with all that it holds, and returns its node.
size_t review_draw(Arena *arena, const Outline *outline, size_t at, Diagram *diagram);

void review_add_trees(Arena *arena, const Outline *outline, Page *page);
// Adds one call to a timeline.
void review_add_call(Arena *arena, const Selector *selector, const Call *call, uint32_t result,
                     Block *timeline);

#endif
