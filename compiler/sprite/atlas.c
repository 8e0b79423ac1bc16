// The rectangles go on shelves, tallest first. Each width is tried, and the least area wins.
#include "sprite/atlas.h"

#include "base/vec.h"

enum { GUTTER = 1, LEAST_SIDE = 8 };

static int tallest_first(const void *a, const void *b) {
    return COMPARE((*(Rect *const *)b)->height, (*(Rect *const *)a)->height);
}

// Returns the height of the atlas, or 0 if they do not fit.
static int32_t fill_shelves(Rect **order, size_t count, int32_t width) {
    int32_t x = 0;
    int32_t shelf = 0;
    int32_t bottom = 0;
    for (size_t i = 0; i < count; i++) {
        Rect *rect = order[i];
        if (x + rect->width > width) {
            x = 0;
            shelf = bottom + GUTTER;
        }
        rect->x = x;
        rect->y = shelf;
        bottom = x == 0 ? shelf + rect->height : bottom;
        x += rect->width + GUTTER;
        if (rect->width > width || bottom > ATLAS_MAX_SIDE) {
            return 0;
        }
    }
    int32_t height = LEAST_SIDE;
    while (height < bottom) {
        height *= 2;
    }
    return height;
}

Rect atlas_pack(Arena *arena, Rect *rects, size_t count) {
    Rect **order = ARENA_ARRAY(arena, Rect *, count);
    for (size_t i = 0; i < count; i++) {
        order[i] = &rects[i];
    }
    sort_stable(arena, order, count, sizeof *order, tallest_first);
    Rect best = {0};
    for (int32_t width = LEAST_SIDE; width <= ATLAS_MAX_SIDE; width *= 2) {
        int32_t height = fill_shelves(order, count, width);
        int32_t saved = best.width * best.height - width * height;
        bool is_squarer = width + height < best.width + best.height;
        if (height != 0 && (best.width == 0 || saved > 0 || (saved == 0 && is_squarer))) {
            best = (Rect){0, 0, width, height};
        }
    }
    fill_shelves(order, count, best.width);
    return best;
}
