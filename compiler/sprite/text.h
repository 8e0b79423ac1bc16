// The parts of a sprite in words, as dumps, diffs and reports show them.
#ifndef ANIMC_SPRITE_TEXT_H
#define ANIMC_SPRITE_TEXT_H

#include "sprite/sprite.h"

// "10, -24, 12, 8", as a `box` statement has it.
const char *sprite_rect_text(Arena *arena, Rect rect);
// "hit = 10, -24, 12, 8; hurt = ...", or "".
const char *sprite_boxes_text(Arena *arena, const Sprite *sprite, const SpriteFrame *frame);
// "step, swing", or "".
const char *sprite_cues_text(Arena *arena, const Sprite *sprite, uint32_t cues);
// "3 frames, pingpong, 2 passes".
const char *sprite_playing_text(Arena *arena, const SheetTag *tag);
// "3 + 4 + 5 = 12 ticks". A long list is shortened.
const char *sprite_timing_text(Arena *arena, const SpriteCell *cells, size_t count);

#endif
