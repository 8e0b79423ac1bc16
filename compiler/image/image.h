// A picture in memory, whatever file it came from. load.h reads one, texture.h lays it out for the
// runtime, png.h writes it, and review/diff.h says how two differ.
#ifndef ANIMC_IMAGE_IMAGE_H
#define ANIMC_IMAGE_IMAGE_H

#include "animc_texture.h"
#include "base/str.h"

#define IMAGE_MAX_SIDE 16384
#define IMAGE_MAX_PALETTE 256

#define ARGB_ALPHA_BITS UINT32_C(0xFF000000)
#define ARGB_COLOUR_BITS UINT32_C(0x00FFFFFF)
#define ARGB_ALPHA(colour) ((colour) >> 24)

static inline animc_argb argb_of(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
    return alpha << 24 | red << 16 | green << 8 | blue;
}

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

// All zeroes if they do not overlap.
Rect rect_overlap(Rect a, Rect b);
// Grown to hold the pixel. An empty rectangle becomes that pixel.
Rect rect_with_point(Rect rect, int32_t x, int32_t y);

// All transparent. The caller has checked the size.
Image *image_new(Arena *arena, uint32_t width, uint32_t height);

static inline animc_argb image_get(const Image *image, size_t x, size_t y) {
    const uint8_t *at = image->rgba + 4 * (y * image->width + x);
    return argb_of(at[0], at[1], at[2], at[3]);
}

static inline void image_set(Image *image, size_t x, size_t y, animc_argb colour) {
    uint8_t *at = image->rgba + 4 * (y * image->width + x);
    at[0] = (uint8_t)(colour >> 16);
    at[1] = (uint8_t)(colour >> 8);
    at[2] = (uint8_t)colour;
    at[3] = (uint8_t)(colour >> 24);
}

static inline Rect image_area(const Image *image) {
    return (Rect){0, 0, (int32_t)image->width, (int32_t)image->height};
}

// The first transparent entry of its palette, or -1.
int image_clear_index(const Image *image);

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
