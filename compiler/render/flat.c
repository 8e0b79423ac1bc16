#include "render/flat.h"

#include "review/page.h"

#include <math.h>

// Without --size or --zoom, pixels are enlarged until the longer side is about this long.
enum { WANTED_SIDE = 360, MOST_DEFAULT_ZOOM = 8, MARGIN = 2 };

static animc_cell cell_of_sheet(Arena *arena, const Sprite *sprite, size_t frame) {
    const SheetFrame *source = &sprite->sheet->frames.items[frame];
    if (!source->image || source->image->width == 0) {
        return (animc_cell){0};
    }
    animc_texture *texture = ARENA_NEW(arena, animc_texture);
    *texture = (animc_texture){.texels = source->image->rgba,
                               .width = (uint16_t)source->image->width,
                               .height = (uint16_t)source->image->height,
                               .format = ANIMC_TEXTURE_RGBA8};
    return (animc_cell){.texture = texture,
                        .x = (int16_t)(source->x - sprite->frames[frame].pivot_x),
                        .y = (int16_t)(source->y - sprite->frames[frame].pivot_y),
                        .w = texture->width,
                        .h = texture->height};
}

Flat *flat_new(Arena *arena, const Sprite *sprite, const CellTables *tables, const View *view) {
    Flat *flat = ARENA_NEW(arena, Flat);
    size_t count = sprite->sheet->frames.count;
    *flat = (Flat){.arena = arena,
                   .view = *view,
                   .sprite = sprite,
                   .cells = ARENA_ARRAY(arena, animc_cell, count),
                   .least = {INT32_MAX, INT32_MAX},
                   .most = {INT32_MIN, INT32_MIN},
                   .frame = NAME_NONE};
    for (size_t i = 0; i < count; i++) {
        bool is_compiled = tables && tables->cells[i].is_used && tables->cells[i].cell.texture;
        flat->cells[i] = is_compiled ? tables->cells[i].cell : cell_of_sheet(arena, sprite, i);
    }
    return flat;
}

void flat_include_area(Flat *flat, Rect area) {
    const int64_t start[2] = {area.x, area.y};
    const int64_t end[2] = {start[0] + area.width, start[1] + area.height};
    for (size_t i = 0; area.width > 0 && area.height > 0 && i < 2; i++) {
        flat->least[i] = start[i] < flat->least[i] ? start[i] : flat->least[i];
        flat->most[i] = end[i] > flat->most[i] ? end[i] : flat->most[i];
    }
}

void flat_include_frame(Flat *flat, uint32_t frame) {
    if (frame < flat->sprite->sheet->frames.count) {
        const animc_cell *cell = &flat->cells[frame];
        flat_include_area(flat, (Rect){cell->x, cell->y, cell->w, cell->h});
    }
}

// A whole factor where the picture has room for one, so that all pixels are of one size.
static double choose_zoom(const View *view, const double size[2]) {
    if (view->zoom != 0) {
        return view->zoom;
    }
    if (view->width == 0) {
        return fmin(fmax(floor(WANTED_SIDE / fmax(size[0], size[1])), 1), MOST_DEFAULT_ZOOM);
    }
    double fitting = fmin(view->width / size[0], view->height / size[1]);
    return fitting >= 1 ? floor(fitting) : fitting;
}

void flat_open(Flat *flat) {
    if (flat->least[0] > flat->most[0]) {
        flat_include_area(flat, (Rect){0, 0, 1, 1});
    }
    double size[2];
    for (size_t i = 0; i < 2; i++) {
        size[i] = (double)(flat->most[i] - flat->least[i]) + 2 * MARGIN;
    }
    double zoom = choose_zoom(&flat->view, size);
    uint32_t sides[2] = {flat->view.width, flat->view.height};
    for (size_t i = 0; i < 2; i++) {
        sides[i] = sides[i] != 0 ? sides[i] : (uint32_t)fmin(ceil(size[i] * zoom), VIEW_MAX_SIDE);
        double pivot = round((sides[i] - (double)(flat->least[i] + flat->most[i]) * zoom) / 2);
        flat->pivot[i] = (int32_t)fmin(fmax(pivot, INT32_MIN), INT32_MAX);
    }
    flat->zoom = (float)zoom;
    flat->canvas = canvas_new(flat->arena, sides[0], sides[1], false);
}

// `edges` are left, top, right and bottom, on the lines between the picture's pixels.
static void add_patch(animc_draw_list *list, const float edges[4], uint32_t colour, float alpha) {
    animc_vertex *quad = animc_draw_vertices(list, 4);
    animc_draw *draw = quad ? animc_draw_add(list) : NULL;
    if (!draw) {
        return;
    }
    for (size_t i = 0; i < 4; i++) {
        quad[i] = (animc_vertex){
            .position = {edges[i < 2 ? 0 : 2] - 0.5f, edges[i == 0 || i == 3 ? 1 : 3] - 0.5f, 0}};
        draw->colour[i] = i < 3 ? (float)(colour >> (16 - 8 * i) & 0xFF) / 255 : alpha;
    }
    draw->shape = ANIMC_SHAPE_QUADS;
    draw->vertices = quad;
    draw->vertex_count = 4;
    draw->blend = ANIMC_BLEND_MIX;
    draw->flags = ANIMC_DRAW_SCREEN;
}

static void add_box(const Flat *flat, const FlatBox *box, animc_draw_list *list) {
    uint32_t colour = series_colour(box->series);
    float left = (float)flat->pivot[0] + (float)box->area.x * flat->zoom;
    float top = (float)flat->pivot[1] + (float)box->area.y * flat->zoom;
    float right = left + (float)box->area.width * flat->zoom;
    float bottom = top + (float)box->area.height * flat->zoom;
    add_patch(list, (float[]){left, top, right, bottom}, colour, 0.25f);
    add_patch(list, (float[]){left, top, right, top + 1}, colour, 1);
    add_patch(list, (float[]){left, bottom - 1, right, bottom}, colour, 1);
    add_patch(list, (float[]){left, top, left + 1, bottom}, colour, 1);
    add_patch(list, (float[]){right - 1, top, right, bottom}, colour, 1);
}

static void fill_flat(const void *self, animc_draw_list *list) {
    const Flat *flat = self;
    animc_draw_begin(list, flat->canvas->width, flat->canvas->height);
    canvas_set_background(list, &flat->view);
    if (flat->frame < flat->sprite->sheet->frames.count) {
        animc_draw_cell(list, &flat->cells[flat->frame], flat->pivot[0], flat->pivot[1], 0,
                        flat->zoom);
    }
    for (size_t i = 0; i < flat->boxes.count; i++) {
        add_box(flat, &flat->boxes.items[i], list);
    }
}

void flat_paint(Flat *flat, uint8_t *rgba) {
    canvas_fill(flat->canvas, (Subject){fill_flat, flat});
    canvas_draw(flat->canvas, rgba);
}
