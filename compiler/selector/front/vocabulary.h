// The predicates that conditions may use, and the facts that they are lowered to.
#ifndef ANIMC_SELECTOR_FRONT_VOCABULARY_H
#define ANIMC_SELECTOR_FRONT_VOCABULARY_H

#include "selector/load.h"

// The predicate whose value a `type` result gives.
#define TYPE_PREDICATE "human_throw_type"

// Fills in the built-in predicates, and then those of --conditions.
void vocabulary_load(Context *context, Selector *selector, const SelectorOptions *options);

// The id of a predicate, which is added as an undeclared one if it is new.
uint32_t vocabulary_predicate(Arena *arena, Selector *selector, const char *name);

// Whether the item is `and`, `or` or `not`.
bool vocabulary_is_operator(const GemNode *item);

#endif
