#include "render/canvas.h"

#include "animc_raster.h"

#include <string.h>

enum {
    FIRST_DRAWS = 64,
    FIRST_VERTICES = 1024,
    // Together about a gigabyte. What lies beyond is left out of the picture.
    MOST_DRAWS = 1 << 21,
    MOST_VERTICES = 1 << 24,
    // Larger pictures are drawn in bands, so that their depth and oversampling cost little memory.
    MOST_BAND_PIXELS = 1 << 22,
};

static uint32_t band_rows(const Canvas *canvas) {
    uint32_t samples = canvas->oversampling * canvas->oversampling;
    uint32_t rows = MOST_BAND_PIXELS / (canvas->width * samples);
    return rows < canvas->height ? rows : canvas->height;
}

static void give_room(Canvas *canvas, uint32_t draws, uint32_t vertices) {
    animc_draw_list *list = &canvas->list;
    animc_draw_attach(
        list, draws != list->capacity ? ARENA_ARRAY(canvas->arena, animc_draw, draws) : list->draws,
        draws,
        vertices != list->vertex_capacity ? ARENA_ARRAY(canvas->arena, animc_vertex, vertices)
                                          : list->vertices,
        vertices);
}

Canvas *canvas_new(Arena *arena, uint32_t width, uint32_t height, bool smooth) {
    Canvas *canvas = ARENA_NEW(arena, Canvas);
    bool has_room = width <= VIEW_MAX_SIDE / 2 && height <= VIEW_MAX_SIDE / 2;
    *canvas = (Canvas){.arena = arena,
                       .width = width,
                       .height = height,
                       .oversampling = smooth && has_room ? 2 : 1};
    size_t samples =
        (size_t)width * band_rows(canvas) * canvas->oversampling * canvas->oversampling;
    canvas->depth = ARENA_ARRAY(arena, uint16_t, samples);
    canvas->large = canvas->oversampling > 1 ? arena_alloc(arena, samples, 4) : NULL;
    give_room(canvas, FIRST_DRAWS, FIRST_VERTICES);
    return canvas;
}

animc_draw_list *canvas_fill(Canvas *canvas, Subject subject) {
    animc_draw_list *list = &canvas->list;
    for (;;) {
        subject.fill(subject.self, list);
        bool may_lack_draws =
            list->dropped > list->capacity - list->count && list->capacity < MOST_DRAWS;
        if (list->dropped == 0 || (!may_lack_draws && list->vertex_capacity >= MOST_VERTICES)) {
            return list;
        }
        give_room(canvas, list->capacity * (may_lack_draws ? 2 : 1),
                  list->vertex_capacity * (may_lack_draws ? 1 : 2));
    }
}

// Averages squares of four pixels.
static void shrink(const uint8_t *large, size_t width, size_t rows, uint8_t *out) {
    for (size_t y = 0; y < rows; y++) {
        const uint8_t *upper = large + 16 * width * y;
        const uint8_t *lower = upper + 8 * width;
        for (size_t x = 0; x < width; x++, upper += 8, lower += 8, out += 4) {
            for (size_t i = 0; i < 4; i++) {
                out[i] = (uint8_t)((upper[i] + upper[i + 4] + lower[i] + lower[i + 4] + 2) / 4);
            }
        }
    }
}

// Blending onto a clear background leaves colours that are multiplied by their alpha.
static void divide_by_alpha(uint8_t *rgba, size_t count) {
    for (uint8_t *pixel = rgba; pixel < rgba + 4 * count; pixel += 4) {
        for (size_t i = 0; pixel[3] != 0 && pixel[3] != UINT8_MAX && i < 3; i++) {
            int level = (pixel[i] * UINT8_MAX + pixel[3] / 2) / pixel[3];
            pixel[i] = (uint8_t)(level < UINT8_MAX ? level : UINT8_MAX);
        }
    }
}

void canvas_draw(Canvas *canvas, uint8_t *rgba) {
    animc_draw_list *list = &canvas->list;
    uint32_t factor = canvas->oversampling;
    if (list->width != canvas->width * factor || list->height != canvas->height * factor) {
        animc_draw_resize(list, canvas->width * factor, canvas->height * factor);
    }
    for (uint32_t top = 0; top < canvas->height; top += band_rows(canvas)) {
        uint32_t left = canvas->height - top;
        uint32_t rows = left < band_rows(canvas) ? left : band_rows(canvas);
        uint8_t *out = rgba + (size_t)4 * canvas->width * top;
        animc_target band = {factor > 1 ? canvas->large : out,
                             canvas->depth,
                             list->width,
                             (uint16_t)(top * factor),
                             (uint16_t)(rows * factor),
                             ANIMC_TARGET_RGBA8};
        animc_raster(list, &band);
        if (factor > 1) {
            shrink(canvas->large, canvas->width, rows, out);
        }
    }
    if (list->background[3] != UINT8_MAX) {
        divide_by_alpha(rgba, (size_t)canvas->width * canvas->height);
    }
}

void canvas_set_background(animc_draw_list *list, const View *view) {
    static const uint8_t grey[4] = {0xC8, 0xD0, 0xDA, UINT8_MAX};
    memcpy(list->background, view->has_background ? view->background : grey, sizeof grey);
}
