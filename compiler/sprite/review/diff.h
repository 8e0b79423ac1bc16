// What an artist changed between two versions of a sheet.
#ifndef ANIMC_SPRITE_REVIEW_DIFF_H
#define ANIMC_SPRITE_REVIEW_DIFF_H

#include "review/changes.h"
#include "sprite/sprite.h"

// Tags are matched by name, and frames by their place in a tag. It lists the tags that were added,
// removed, reordered, retimed or redrawn, and the boxes, pivots and cues that moved.
void sprite_diff(Arena *arena, const Sprite *old_sprite, const Sprite *new_sprite,
                 Changes *changes);

#endif
