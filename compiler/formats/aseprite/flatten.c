// Layers to one picture. The arithmetic is Aseprite's own, so a source file and the PNG that
// Aseprite exports from it agree to the bit.
#include "animc_sprite.h"
#include "base/diag.h"
#include "formats/aseprite/layers.h"

#include <string.h>

// A cel, or on a level above its own the group that holds it, with its place in the drawing order.
typedef struct Item {
    const AseCel *cel;
    uint32_t layer;
    int32_t order;
    int32_t z_index;
} Item;

typedef struct Painter {
    AseDocument *document;
    Arena *scratch;
    Rect area; // the part of the canvas that has cels, which is all that is painted
    // In an indexed sprite: for each pixel of `area`, the palette entry that was drawn last.
    uint8_t *indices;
    // By level, for groups that are composed apart.
    Image *canvases[ASE_MAX_LEVEL + 1];
} Painter;

static uint32_t multiply(uint32_t a, uint32_t b) {
    return (a * b + 127) / 255;
}

static void blend(Image *canvas, size_t x, size_t y, animc_argb colour, uint32_t opacity) {
    uint32_t alpha = multiply(ARGB_ALPHA(colour), opacity);
    if (alpha == UINT8_MAX) {
        image_set(canvas, x, y, colour);
    } else if (alpha != 0) {
        animc_argb faded = alpha << 24 | (colour & ARGB_COLOUR_BITS);
        image_set(canvas, x, y, animc_argb_blend(image_get(canvas, x, y), faded));
    }
}

static bool spend(AseDocument *document, Rect area, Span place) {
    document->pixels_drawn += (uint64_t)area.width * (uint64_t)area.height;
    if (document->pixels_drawn > ASE_MAX_PIXELS_DRAWN) {
        diag_error(document->context, place, "limit",
                   "the layers of all frames have more than %u million pixels to draw",
                   (unsigned)(ASE_MAX_PIXELS_DRAWN / 1000000));
        return false;
    }
    return true;
}

static animc_argb colour_of(const AseDocument *document, const AseLayer *layer,
                            const uint8_t *pixel) {
    switch (document->sheet->depth) {
    case ASE_DEPTH_RGBA:
        return argb_of(pixel[0], pixel[1], pixel[2], pixel[3]);
    case ASE_DEPTH_GREY:
        return argb_of(pixel[0], pixel[0], pixel[0], pixel[1]);
    default:
        return *pixel == document->transparent_index && !layer->is_background
                   ? 0
                   : document->palette[*pixel];
    }
}

static void paint_cel(Painter *painter, const AseCel *cel, Image *canvas) {
    const AseDocument *document = painter->document;
    const AseLayer *layer = &document->layers.items[cel->layer];
    uint32_t opacity = multiply(cel->opacity, layer->opacity);
    size_t size = document->sheet->depth / 8;
    Rect seen = rect_overlap(cel->area, painter->area);
    bool lacks_colour = false;
    for (int32_t y = seen.y; y < seen.y + seen.height; y++) {
        const uint8_t *row =
            cel->pixels + (size_t)(y - cel->area.y) * (size_t)cel->area.width * size;
        for (int32_t x = seen.x; x < seen.x + seen.width; x++) {
            const uint8_t *pixel = row + (size_t)(x - cel->area.x) * size;
            size_t column = (size_t)(x - painter->area.x);
            size_t line = (size_t)(y - painter->area.y);
            animc_argb colour = colour_of(document, layer, pixel);
            blend(canvas, column, line, colour, opacity);
            if (painter->indices && ARGB_ALPHA(colour) != 0 && opacity != 0) {
                painter->indices[line * canvas->width + column] = *pixel;
            }
            lacks_colour |= painter->indices && *pixel >= document->palette_count &&
                            *pixel != document->transparent_index;
        }
    }
    if (lacks_colour) {
        diag_warning(document->context, cel->span, "outside-palette",
                     "a cel of the layer '%s' uses entries beyond the palette's %zu, which are "
                     "left transparent",
                     layer->name, document->palette_count);
    }
}

static int in_drawing_order(const void *left, const void *right) {
    const Item *a = left;
    const Item *b = right;
    return a->order != b->order ? COMPARE(a->order, b->order) : COMPARE(a->z_index, b->z_index);
}

static void sort_items(const Painter *painter, Item *items, size_t count, uint32_t level) {
    const AseLayer *layers = painter->document->layers.items;
    for (Item *item = items; item < items + count; item++) {
        item->layer = item->cel->layer;
        while (painter->document->composes_groups && layers[item->layer].level > level) {
            item->layer = layers[item->layer].parent;
        }
        item->z_index = item->layer == item->cel->layer ? item->cel->z_index : 0;
        item->order = (int32_t)item->layer + item->z_index;
    }
    sort_stable(painter->scratch, items, count, sizeof *items, in_drawing_order);
}

static Image *clear_canvas(Painter *painter, uint32_t level, Span place) {
    AseDocument *document = painter->document;
    Rect area = painter->area;
    if (!spend(document, area, place)) {
        return NULL;
    }
    if (painter->canvases[level]) {
        memset(painter->canvases[level]->rgba, 0, 4 * (size_t)area.width * (size_t)area.height);
        return painter->canvases[level];
    }
    // The canvases of all levels are alive at once.
    ImageLoader alive = {.rgba_bytes = 4 * (size_t)area.width * (size_t)area.height * level};
    if (!image_reserve(document->context, &alive, (uint64_t)area.width, (uint64_t)area.height,
                       "a frame", place)) {
        return NULL;
    }
    painter->canvases[level] =
        image_new(painter->scratch, (uint32_t)area.width, (uint32_t)area.height);
    return painter->canvases[level];
}

// Paints the cels of one level, and the groups below it, on that level's canvas.
static Image *paint_level(Painter *painter, Item *items, size_t count, uint32_t level, Span place) {
    Image *canvas = clear_canvas(painter, level, place);
    sort_items(painter, items, count, level);
    for (size_t i = 0, end = 0; canvas && i < count; i = end) {
        const AseLayer *layer = &painter->document->layers.items[items[i].layer];
        for (end = i + 1; end < count && items[end].layer == items[i].layer;) {
            end++;
        }
        if (!layer->is_group) {
            if (!spend(painter->document, rect_overlap(items[i].cel->area, painter->area), place)) {
                return NULL;
            }
            paint_cel(painter, items[i].cel, canvas);
            continue;
        }
        const Image *group = paint_level(painter, items + i, end - i, level + 1, place);
        if (!group) {
            return NULL;
        }
        for (size_t y = 0; y < group->height; y++) {
            for (size_t x = 0; x < group->width; x++) {
                blend(canvas, x, y, image_get(group, x, y), layer->opacity);
            }
        }
    }
    return canvas;
}

// A picture stays indexed unless partial opacity has mixed a colour that the palette lacks.
static void keep_palette(const Painter *painter, Image *picture) {
    const AseDocument *document = painter->document;
    animc_argb *palette =
        arena_copy(painter->scratch, document->palette, IMAGE_MAX_PALETTE, sizeof *palette);
    size_t count = document->palette_count;
    if (!document->has_background) {
        palette[document->transparent_index] = 0;
        count = count > document->transparent_index ? count : document->transparent_index + 1u;
    }
    const uint8_t *index = painter->indices;
    for (size_t y = 0; y < picture->height; y++) {
        for (size_t x = 0; x < picture->width; x++, index++) {
            animc_argb colour = image_get(picture, x, y);
            bool are_clear = ARGB_ALPHA(colour | palette[*index]) == 0;
            if (*index >= count || (colour != palette[*index] && !are_clear)) {
                return;
            }
        }
    }
    picture->indices = painter->indices;
    picture->palette = palette;
    picture->palette_count = count;
}

static int by_layer(const void *a, const void *b) {
    return COMPARE(((const Item *)a)->cel->layer, ((const Item *)b)->cel->layer);
}

static bool flatten(Painter *painter, const AseCel *cels, size_t count, SheetFrame *frame) {
    AseDocument *document = painter->document;
    Context *context = document->context;
    Rect canvas = {0, 0, (int32_t)document->sheet->width, (int32_t)document->sheet->height};
    Item *items = ARENA_ARRAY(painter->scratch, Item, count);
    size_t shown = 0;
    for (size_t i = 0; i < count; i++) {
        const AseCel *cel = &cels[i];
        if (document->layers.items[cel->layer].is_shown && cel->pixels) {
            items[shown++].cel = cel;
            Rect seen = rect_overlap(cel->area, canvas);
            if (seen.width != 0) {
                painter->area = rect_with_point(painter->area, seen.x, seen.y);
                painter->area = rect_with_point(painter->area, seen.x + seen.width - 1,
                                                seen.y + seen.height - 1);
            }
        }
    }
    sort_stable(painter->scratch, items, shown, sizeof *items, by_layer);
    for (size_t i = 0; i < shown; i++) {
        if (items[i].cel->text) {
            VEC_PUSH(context->arena, &frame->texts, items[i].cel->text);
        }
    }
    size_t width = (size_t)painter->area.width;
    size_t height = (size_t)painter->area.height;
    if (!image_reserve(context, &document->pictures, width, height, "this frame", frame->span)) {
        return false;
    }
    if (document->sheet->depth == ASE_DEPTH_INDEXED) {
        painter->indices = arena_alloc(painter->scratch, width * height, 1);
        memset(painter->indices, document->transparent_index, width * height);
    }
    Image *picture = paint_level(painter, items, shown, 0, frame->span);
    if (!picture) {
        return false;
    }
    if (painter->indices) {
        keep_palette(painter, picture);
    }
    sheet_frame_set_picture(context->arena, frame, picture, painter->area.x, painter->area.y);
    return true;
}

bool ase_flatten(AseDocument *document, const AseCel *cels, size_t count, SheetFrame *frame) {
    Painter painter = {.document = document, .scratch = arena_create()};
    bool is_drawn = flatten(&painter, cels, count, frame);
    arena_destroy(painter.scratch);
    return is_drawn;
}
