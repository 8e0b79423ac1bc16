// How two images differ, in words.
#ifndef ANIMC_IMAGE_REVIEW_DIFF_H
#define ANIMC_IMAGE_REVIEW_DIFF_H

#include "image/image.h"

// For a Change, which prints as "was `before`, now `after`".
typedef struct ImageChange {
    const char *before; // "64 x 64", or "#FF0000 at (3, 4)"
    const char *after;  // "128 x 64", or "#00FF00, one of 12 pixels repainted between ..."
} ImageChange;

// False if their sizes and colours are equal.
bool image_diff(Arena *arena, const Image *old_image, const Image *new_image, ImageChange *change);

// "#RRGGBB", "#RRGGBBAA" or "transparent".
const char *colour_text(Arena *arena, animc_argb colour);

#endif
