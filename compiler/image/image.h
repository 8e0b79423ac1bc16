// A picture in memory, whatever file it came from. load.h reads one, texture.h lays it out for the
// runtime, png.h writes it, and review/diff.h says how two differ.
#ifndef ANIMC_IMAGE_IMAGE_H
#define ANIMC_IMAGE_IMAGE_H

#include "animc_texture.h"
#include "base/str.h"

#define IMAGE_MAX_SIDE 16384
#define IMAGE_MAX_PALETTE 256

typedef struct Image {
    uint32_t width;
    uint32_t height;
    uint8_t *rgba; // R, G, B, A in rows from the top; not premultiplied
    // An image that was stored with a palette also keeps it, and each pixel's entry in it.
    // Otherwise both are NULL.
    uint8_t *indices;
    const animc_argb *palette;
    size_t palette_count;
} Image;

typedef struct Rect {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} Rect;

// All transparent. The caller has checked the size.
Image *image_new(Arena *arena, uint32_t width, uint32_t height);

static inline animc_argb image_get(const Image *image, size_t x, size_t y) {
    const uint8_t *at = image->rgba + 4 * (y * image->width + x);
    return (uint32_t)at[3] << 24 | (uint32_t)at[0] << 16 | (uint32_t)at[1] << 8 | at[2];
}

static inline void image_set(Image *image, size_t x, size_t y, animc_argb colour) {
    uint8_t *at = image->rgba + 4 * (y * image->width + x);
    at[0] = (uint8_t)(colour >> 16);
    at[1] = (uint8_t)(colour >> 8);
    at[2] = (uint8_t)colour;
    at[3] = (uint8_t)(colour >> 24);
}

// A copy of `area`, with the palette. What lies outside `image` is transparent.
Image *image_crop(Arena *arena, const Image *image, Rect area);
// The smallest rectangle that holds every pixel that is not transparent; all zeroes if none is.
Rect image_bounds(const Image *image);

// A copy in which pixels of the colour 0xRRGGBB have alpha 0. The others keep theirs.
Image *image_with_colour_key(Arena *arena, const Image *image, uint32_t rgb);
// A copy in which every pixel has alpha 255.
Image *image_opaque(Arena *arena, const Image *image);
// A copy that is grown to the right and below with `fill`.
Image *image_padded(Arena *arena, const Image *image, uint32_t width, uint32_t height,
                    animc_argb fill);

// Both look at the size and the colours, and not at the palette.
bool image_equal(const Image *a, const Image *b);
uint64_t image_hash(const Image *image);

#endif
