#include "sprite/sheet.h"

#include "base/diag.h"

const char *tag_direction_name(TagDirection direction) {
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    return names[direction];
}

void sheet_add_tag(Context *context, SpriteSheet *sheet, SheetTag tag) {
    if (tag.from > tag.to) {
        diag_error(context, tag.span, "sheet-tag", "the tag '%s' runs from frame %u back to %u",
                   tag.name, (unsigned)tag.from, (unsigned)tag.to);
    }
    VEC_PUSH(context->arena, &sheet->tags, tag);
}

static bool is_near(int64_t value) {
    return value >= -SHEET_MAX_DISTANCE && value <= SHEET_MAX_DISTANCE;
}

static int by_frame(const void *a, const void *b) {
    return COMPARE(((const SliceKey *)a)->frame, ((const SliceKey *)b)->frame);
}

void sheet_add_slice(Context *context, SpriteSheet *sheet, SheetSlice slice) {
    for (size_t i = 0; i < slice.keys.count; i++) {
        const SliceKey *key = &slice.keys.items[i];
        if (!is_near(key->area.x) || !is_near(key->area.y) || !is_near(key->pivot_x) ||
            !is_near(key->pivot_y) || (uint32_t)key->area.width > SHEET_MAX_DISTANCE ||
            (uint32_t)key->area.height > SHEET_MAX_DISTANCE) {
            diag_error(context, slice.span, "out-of-range",
                       "on frame %u the slice '%s' has a size or place beyond %d pixels",
                       (unsigned)key->frame, slice.name, SHEET_MAX_DISTANCE);
            return;
        }
    }
    sort_stable(context->arena, slice.keys.items, slice.keys.count, sizeof(SliceKey), by_frame);
    VEC_PUSH(context->arena, &sheet->slices, slice);
}

static animc_argb without_hidden_colour(animc_argb colour) {
    return ARGB_ALPHA(colour) == 0 ? 0 : colour;
}

void sheet_frame_set_picture(Arena *arena, SheetFrame *frame, const Image *picture, int32_t x,
                             int32_t y) {
    Rect bounds = image_bounds(picture);
    Image *image = image_crop(arena, picture, bounds);
    for (size_t row = 0; row < image->height; row++) {
        for (size_t column = 0; column < image->width; column++) {
            image_set(image, column, row, without_hidden_colour(image_get(image, column, row)));
        }
    }
    if (image->indices) {
        animc_argb *palette = ARENA_ARRAY(arena, animc_argb, image->palette_count);
        for (size_t i = 0; i < image->palette_count; i++) {
            palette[i] = without_hidden_colour(image->palette[i]);
        }
        image->palette = palette;
    }
    frame->image = image;
    frame->x = bounds.width == 0 ? 0 : x + bounds.x;
    frame->y = bounds.width == 0 ? 0 : y + bounds.y;
}

Image *sheet_canvas(Arena *arena, const SpriteSheet *sheet, uint32_t frame) {
    const SheetFrame *shown = &sheet->frames.items[frame];
    if (!shown->image) {
        return image_new(arena, sheet->width, sheet->height);
    }
    return image_crop(arena, shown->image,
                      (Rect){-shown->x, -shown->y, (int32_t)sheet->width, (int32_t)sheet->height});
}
