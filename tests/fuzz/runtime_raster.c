// libFuzzer entry: the rasteriser stays within its buffers and ends, for any vertices, matrices,
// camera and modes; and a band has the pixels of the whole picture.
#include "animc_raster.h"

#include <stdlib.h>
#include <string.h>

enum { VERTICES = 6, INDICES = 9, MOST_SIDE = 40 };

typedef struct Input {
    uint8_t stride, top, rows, format;
    uint16_t width, height;
    uint8_t texture_width, texture_height, texture_format, has;
    uint16_t indices[INDICES];
    animc_camera camera;
    animc_draw draw;
    animc_vertex vertices[VERTICES];
    animc_vertex_colour colours[VERTICES];
} Input;

enum { HAS_TEXTURE = 1, HAS_MASK = 2, HAS_COLOURS = 4, HAS_DEPTH = 8 };

// In memory of just its size, so that the sanitizer sees any step beyond it.
static void *copy_of(const void *from, size_t size) {
    void *copy = calloc(size + (size == 0), 1);
    return from ? memcpy(copy, from, size) : copy;
}

static animc_target target_new(const Input *input, unsigned rows) {
    size_t count = (size_t)input->stride * rows;
    return (animc_target){copy_of(NULL, count * (input->format ? 2 : 4)),
                          (input->has & HAS_DEPTH) ? copy_of(NULL, 2 * count) : NULL,
                          input->stride,
                          0,
                          (uint16_t)rows,
                          input->format};
}

static void compare_band(animc_target *band, void *user) {
    const animc_target *whole = user;
    size_t row_size = (size_t)band->stride * (band->format ? 2 : 4);
    if (band->top + band->rows <= whole->rows &&
        memcmp((uint8_t *)whole->pixels + row_size * band->top, band->pixels,
               row_size * band->rows) != 0) {
        abort();
    }
}

// The list may be far larger than the target, which then shows only its top left.
static void draw_both_ways(const animc_draw_list *list, const Input *input) {
    animc_target whole = target_new(input, (unsigned)input->top + input->rows);
    animc_target band = target_new(input, input->rows);
    animc_raster(list, &whole);
    band.top = input->top;
    animc_raster(list, &band);
    compare_band(&band, &whole);
    if (list->height <= 8 * input->rows) {
        animc_raster_bands(list, &band, compare_band, &whole);
    }
    free(whole.pixels);
    free(whole.depth);
    free(band.pixels);
    free(band.depth);
}

// The fuzzer's bytes flip bits of this, which draws two textured and lit triangles. From zeros it
// would take long to find anything that is seen.
static void start_sound(Input *input) {
    static const animc_vertex vertices[VERTICES] = {
        {{-9, -9, 0}, {0, 0, 1}, {0, 0}}, {{9, -9, 3}, {0, 1, 0}, {6, 0}},
        {{9, 9, 0}, {1, 0, 0}, {6, 6}},   {{-90, 9, 60}, {0, 0, 1}, {-2, 9}},
        {{1, 2, 3}, {0, 0, 1}, {1, 1}},   {{3, 1, 2}, {0, 0, 1}, {2, 2}}};
    static const uint16_t indices[INDICES] = {0, 1, 2, 0, 2, 3, 4, 5, 0};
    memset(input, 0, sizeof *input);
    input->stride = 24;
    input->top = input->rows = 8;
    input->width = input->height = 24;
    input->texture_width = input->texture_height = 4;
    input->texture_format = ANIMC_TEXTURE_RGBA8;
    input->has = HAS_TEXTURE | HAS_DEPTH;
    memcpy(input->vertices, vertices, sizeof vertices);
    memcpy(input->indices, indices, sizeof indices);
    animc_draw_list list;
    animc_draw_attach(&list, &input->draw, 1, NULL, 0);
    animc_draw_begin(&list, input->width, input->height);
    input->camera = list.camera;
    animc_draw_add(&list)->lighting = ANIMC_LIGHT_SMOOTH;
    input->draw.vertex_count = VERTICES;
    input->draw.index_count = INDICES;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const animc_argb palette[2] = {0xFF102030, 0x80FFFFFF};
    Input input;
    start_sound(&input);
    for (size_t i = 0; i < size && i < sizeof input; i++) {
        ((uint8_t *)&input)[i] ^= data[i];
    }
    input.stride %= MOST_SIDE;
    input.top %= MOST_SIDE;
    input.rows %= MOST_SIDE;
    input.format %= 2;
    animc_texture texture = {.palette = palette,
                             .palette_count = 2,
                             .width = input.texture_width % 6,
                             .height = input.texture_height % 6,
                             .format = input.texture_format};
    size_t texel_bytes =
        texture.height * animc_texture_stride(texture.width, animc_texture_bits(texture.format));
    uint8_t *texels = copy_of(input.vertices, texel_bytes);
    uint8_t *mask = copy_of(input.vertices, texture.height);
    texture.texels = texels;
    texture.mask = (input.has & HAS_MASK) ? mask : NULL;

    animc_draw *draw = &input.draw;
    draw->vertex_count %= VERTICES + 1;
    draw->index_count %=
        sizeof input.indices /
            (draw->index_size == 2 || draw->index_size == 4 ? draw->index_size : 1) +
        1;
    animc_vertex *vertices = copy_of(input.vertices, draw->vertex_count * sizeof *vertices);
    animc_vertex_colour *colours = copy_of(input.colours, draw->vertex_count * sizeof *colours);
    void *indices = copy_of(input.indices, sizeof input.indices);
    draw->vertices = vertices;
    draw->indices = indices;
    draw->colours = (input.has & HAS_COLOURS) ? colours : NULL;
    draw->texture = (input.has & HAS_TEXTURE) ? &texture : NULL;

    animc_draw_list list;
    animc_draw_attach(&list, draw, 1, NULL, 0);
    animc_draw_begin(&list, input.width, input.height);
    list.count = 1;
    list.camera = input.camera;
    draw_both_ways(&list, &input);
    free(texels);
    free(mask);
    free(vertices);
    free(colours);
    free(indices);
    return 0;
}
