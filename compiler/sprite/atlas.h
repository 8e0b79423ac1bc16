// Packing pictures into one texture.
#ifndef ANIMC_SPRITE_ATLAS_H
#define ANIMC_SPRITE_ATLAS_H

#include "image/image.h"

// As RGBA, the square of this is the limit on an asset's images.
#define ATLAS_MAX_SIDE 8192

// Sets each rectangle's x and y, and returns the atlas, or all zeroes if they do not fit. Its sides
// are powers of two, which every GPU takes. A pixel is left free between neighbours, so that
// filtering does not mix them.
Rect atlas_pack(Arena *arena, Rect *rects, size_t count);

#endif
