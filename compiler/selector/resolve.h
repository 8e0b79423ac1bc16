// Settles at compile time what does not depend on the facts of a call.
#ifndef ANIMC_SELECTOR_RESOLVE_H
#define ANIMC_SELECTOR_RESOLVE_H

#include "selector/ir.h"

// Fills in each request's `resolved` rules.
void selector_resolve(Arena *arena, Selector *selector);

#endif
