#include "image/image.h"

#include "base/hash.h"

#include <string.h>

Image *image_new(Arena *arena, uint32_t width, uint32_t height) {
    Image *image = ARENA_NEW(arena, Image);
    image->width = width;
    image->height = height;
    image->rgba = arena_alloc(arena, (size_t)width * height, 4);
    return image;
}

static size_t pixel_count(const Image *image) {
    return (size_t)image->width * image->height;
}

int image_clear_index(const Image *image) {
    for (size_t i = 0; i < image->palette_count; i++) {
        if (ARGB_ALPHA(image->palette[i]) == 0) {
            return (int)i;
        }
    }
    return -1;
}

Rect rect_overlap(Rect a, Rect b) {
    int64_t left = a.x > b.x ? a.x : b.x;
    int64_t top = a.y > b.y ? a.y : b.y;
    int64_t a_right = (int64_t)a.x + a.width;
    int64_t b_right = (int64_t)b.x + b.width;
    int64_t a_bottom = (int64_t)a.y + a.height;
    int64_t b_bottom = (int64_t)b.y + b.height;
    int64_t width = (a_right < b_right ? a_right : b_right) - left;
    int64_t height = (a_bottom < b_bottom ? a_bottom : b_bottom) - top;
    if (width <= 0 || height <= 0) {
        return (Rect){0};
    }
    return (Rect){(int32_t)left, (int32_t)top, (int32_t)width, (int32_t)height};
}

Image *image_crop(Arena *arena, const Image *image, Rect area) {
    Image *crop = image_new(arena, (uint32_t)area.width, (uint32_t)area.height);
    Rect inside = rect_overlap(area, image_area(image));
    bool is_inside = inside.width == area.width && inside.height == area.height;
    int clear = image_clear_index(image);
    if (image->indices && (is_inside || clear >= 0)) {
        crop->indices = arena_alloc(arena, pixel_count(crop), 1);
        memset(crop->indices, clear, pixel_count(crop));
        crop->palette = image->palette;
        crop->palette_count = image->palette_count;
    }
    for (int32_t y = inside.y; y < inside.y + inside.height; y++) {
        size_t from = (size_t)y * image->width + (size_t)inside.x;
        size_t to = (size_t)(y - area.y) * crop->width + (size_t)(inside.x - area.x);
        memcpy(crop->rgba + 4 * to, image->rgba + 4 * from, 4 * (size_t)inside.width);
        if (crop->indices) {
            memcpy(crop->indices + to, image->indices + from, (size_t)inside.width);
        }
    }
    return crop;
}

Rect rect_with_point(Rect rect, int32_t x, int32_t y) {
    if (rect.width == 0) {
        return (Rect){x, y, 1, 1};
    }
    int32_t left = x < rect.x ? x : rect.x;
    int32_t top = y < rect.y ? y : rect.y;
    int32_t right = x < rect.x + rect.width ? rect.x + rect.width : x + 1;
    int32_t bottom = y < rect.y + rect.height ? rect.y + rect.height : y + 1;
    return (Rect){left, top, right - left, bottom - top};
}

Rect image_bounds(const Image *image) {
    Rect bounds = {0};
    for (uint32_t y = 0; y < image->height; y++) {
        const uint8_t *alpha = image->rgba + 4 * (size_t)y * image->width + 3;
        size_t left = 0;
        size_t right = image->width;
        while (left < right && alpha[4 * left] == 0) {
            left++;
        }
        while (left < right && alpha[4 * (right - 1)] == 0) {
            right--;
        }
        if (left < right) {
            bounds = rect_with_point(bounds, (int32_t)left, (int32_t)y);
            bounds = rect_with_point(bounds, (int32_t)right - 1, (int32_t)y);
        }
    }
    return bounds;
}

// Recolours the pixels and the palette alike, so that the two still agree.
static Image *recoloured(Arena *arena, const Image *image,
                         animc_argb (*recolour)(animc_argb, uint32_t), uint32_t argument) {
    Image *copy = image_crop(arena, image, image_area(image));
    for (size_t y = 0; y < copy->height; y++) {
        for (size_t x = 0; x < copy->width; x++) {
            image_set(copy, x, y, recolour(image_get(copy, x, y), argument));
        }
    }
    if (copy->indices) {
        animc_argb *palette = ARENA_ARRAY(arena, animc_argb, copy->palette_count);
        for (size_t i = 0; i < copy->palette_count; i++) {
            palette[i] = recolour(copy->palette[i], argument);
        }
        copy->palette = palette;
    }
    return copy;
}

static animc_argb clear_if_key(animc_argb colour, uint32_t key) {
    return (colour & ARGB_COLOUR_BITS) == key ? key : colour;
}

static animc_argb with_bits(animc_argb colour, uint32_t bits) {
    return colour | bits;
}

Image *image_with_colour_key(Arena *arena, const Image *image, uint32_t rgb) {
    return recoloured(arena, image, clear_if_key, rgb & ARGB_COLOUR_BITS);
}

Image *image_opaque(Arena *arena, const Image *image) {
    return recoloured(arena, image, with_bits, ARGB_ALPHA_BITS);
}

Image *image_padded(Arena *arena, const Image *image, uint32_t width, uint32_t height,
                    animc_argb fill) {
    Image *padded = image_crop(arena, image, (Rect){0, 0, (int32_t)width, (int32_t)height});
    if (width <= image->width && height <= image->height) {
        return padded;
    }
    // The palette may lack the fill.
    *padded = (Image){.width = width, .height = height, .rgba = padded->rgba};
    for (size_t y = 0; y < height; y++) {
        for (size_t x = y < image->height ? image->width : 0; x < width; x++) {
            image_set(padded, x, y, fill);
        }
    }
    return padded;
}

bool image_equal(const Image *a, const Image *b) {
    return a->width == b->width && a->height == b->height &&
           memcmp(a->rgba, b->rgba, 4 * pixel_count(a)) == 0;
}

uint64_t image_hash(const Image *image) {
    // The length of the bytes and the width settle the height.
    return hash64((Str){(const char *)image->rgba, 4 * pixel_count(image)}) ^
           animc_mix(image->width);
}
