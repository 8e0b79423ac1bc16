// What `diff` and --stats say of a character's masks, additive clips and poses.
#ifndef ANIMC_CHARACTER_REVIEW_LAYERS_H
#define ANIMC_CHARACTER_REVIEW_LAYERS_H

#include "character/character.h"

// Both need characters that are packed.
void character_layers_diff(Arena *arena, const Character *before, const Character *after,
                           Changes *changes);
// Adds what no part's own costs take in.
void character_pose_costs(Arena *arena, const Character *character, Costs *costs);

#endif
