// A character's sprite: what its slices and user texts add to the motions, and the cells that they
// show. review/sprites.h has its part of `diff` and `report`.
#ifndef ANIMC_CHARACTER_SPRITES_H
#define ANIMC_CHARACTER_SPRITES_H

#include "character/linker.h"

// Adds to the draft's motion the boxes and cues of its clip, if that is a sprite's.
void link_sprite_marks(Linker *linker, uint32_t motion);

// Sets `cells`, if there is a sprite. With a graph, flipbook N is motion N, and only the frames
// that motions show are stored; without one it is the whole sheet. False after an error.
bool character_lay_out_cells(Context *context, Character *character);

#endif
