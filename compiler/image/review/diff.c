#include "image/review/diff.h"

const char *colour_text(Arena *arena, animc_argb colour) {
    unsigned rgb = colour & ARGB_COLOUR_BITS;
    unsigned alpha = ARGB_ALPHA(colour);
    if (colour == 0) {
        return "transparent";
    }
    return alpha == UINT8_MAX ? str_format(arena, "#%06X", rgb)
                              : str_format(arena, "#%06X%02X", rgb, alpha);
}

static const char *size_text(Arena *arena, const Image *image) {
    return str_format(arena, "%u x %u", (unsigned)image->width, (unsigned)image->height);
}

bool image_diff(Arena *arena, const Image *old_image, const Image *new_image, ImageChange *change) {
    if (old_image->width != new_image->width || old_image->height != new_image->height) {
        *change = (ImageChange){size_text(arena, old_image), size_text(arena, new_image)};
        return true;
    }
    Rect area = {0};
    size_t count = 0;
    for (uint32_t y = 0; y < new_image->height; y++) {
        for (uint32_t x = 0; x < new_image->width; x++) {
            animc_argb was = image_get(old_image, x, y);
            animc_argb now = image_get(new_image, x, y);
            if (was == now) {
                continue;
            }
            if (count++ == 0) {
                change->before = str_format(arena, "%s at (%u, %u)", colour_text(arena, was),
                                            (unsigned)x, (unsigned)y);
                change->after = colour_text(arena, now);
            }
            area = rect_with_point(area, (int32_t)x, (int32_t)y);
        }
    }
    if (count > 1) {
        change->after =
            str_format(arena, "%s, one of %zu pixels repainted between (%d, %d) and (%d, %d)",
                       change->after, count, (int)area.x, (int)area.y,
                       (int)(area.x + area.width - 1), (int)(area.y + area.height - 1));
    }
    return count != 0;
}
