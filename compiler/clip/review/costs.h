// What `--stats` says of clips that were compressed to a tolerance.
#ifndef ANIMC_CLIP_REVIEW_COSTS_H
#define ANIMC_CLIP_REVIEW_COSTS_H

#include "clip/pack.h"
#include "review/page.h"

// Adds a row for each clip, with its form and the error reached, and one for all. They repeat bytes
// that the caller has listed, so they belong after any total. Without a tolerance it adds nothing.
void clip_tolerance_costs(Arena *arena, const PackedSet *set, Costs *costs);

#endif
