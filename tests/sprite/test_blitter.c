// The blitter against a model that looks at one pixel at a time, on random textures, places, flips
// and surfaces. Guard bytes around the surface show a write outside it.
#include "../support/unit.h"
#include "animc_sprite.h"

#include <string.h>

enum { SIDE = 40, GUARD = 64, ROUNDS = 10000, TILES = SIDE / 8 };

typedef struct Scene {
    uint32_t random;
    uint8_t texels[SIDE * SIDE * 4];
    uint8_t mask[SIDE * SIDE / 8];
    animc_argb palettes[2][256];
    uint16_t tiles[TILES * TILES];
    animc_texture texture;
    animc_cell cell;
} Scene;

typedef union Pixels {
    uint8_t bytes[GUARD + SIDE * (SIDE * 4 + 4) + GUARD];
    uint16_t alignment;
} Pixels;

static unsigned below(Scene *scene, unsigned count) {
    return animc_random(&scene->random) % count;
}

static void fill(Scene *scene, void *bytes, size_t size) {
    static const uint8_t edges[] = {0, 255, 255, 127, 128};
    for (size_t i = 0; i < size; i++) {
        unsigned value = below(scene, 512);
        ((uint8_t *)bytes)[i] = value < 256 ? (uint8_t)value : edges[value % sizeof edges];
    }
}

static void make_cell(Scene *scene) {
    bool is_tiled = below(scene, 3) == 0;
    animc_texture *texture = &scene->texture;
    animc_cell *cell = &scene->cell;
    *texture = (animc_texture){.texels = scene->texels, .palette = scene->palettes[0]};
    texture->mask = below(scene, 2) ? scene->mask : NULL;
    texture->width = (uint16_t)(is_tiled ? 8 : 1 + below(scene, SIDE));
    texture->height = SIDE;
    texture->palette_count = (uint16_t)(below(scene, 2) ? 256 : below(scene, 70));
    texture->format = (uint8_t)(1 + below(scene, ANIMC_TEXTURE_INDEXED1));
    *cell = (animc_cell){.texture = texture, .tiles = is_tiled ? scene->tiles : NULL};
    cell->u = (uint16_t)(is_tiled ? 0 : below(scene, texture->width));
    cell->v = (uint16_t)(is_tiled ? 0 : below(scene, SIDE));
    cell->w = (uint16_t)(1 + below(scene, is_tiled ? SIDE : (unsigned)texture->width - cell->u));
    cell->h = (uint16_t)(1 + below(scene, SIDE - (unsigned)cell->v));
    cell->x = (int16_t)((int)below(scene, 30) - 20);
    cell->y = (int16_t)((int)below(scene, 30) - 20);
    for (size_t i = 0; i < COUNT_OF(scene->tiles); i++) {
        scene->tiles[i] = (uint16_t)below(scene, TILES);
    }
}

static animc_argb blended(animc_argb under, animc_argb over) {
    int share = (int)(over >> 24);
    int alpha = share + (int)(under >> 24) - (int)((under >> 24) * (over >> 24) / 255.0 + 0.5);
    animc_argb result = (uint32_t)alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        int from = (int)(under >> shift & 255);
        result |= (uint32_t)(from + ((int)(over >> shift & 255) - from) * share / alpha) << shift;
    }
    return result;
}

static void put(const animc_surface *surface, size_t x, size_t y, animc_argb colour,
                unsigned entry) {
    uint8_t *row = (uint8_t *)surface->pixels + y * surface->stride;
    bool is_light = (colour >> 16 & 255) * 5 + (colour >> 8 & 255) * 9 + (colour & 255) * 2 >= 2048;
    uint16_t word = 0;
    if (colour >> 24 < (surface->format > ANIMC_SURFACE_RGB565_BE ? 128u : 1u)) {
        return;
    }
    switch (surface->format) {
    case ANIMC_SURFACE_RGBA8:
        row += 4 * x;
        colour = blended((uint32_t)row[3] << 24 | (uint32_t)(row[0] << 16 | row[1] << 8 | row[2]),
                         colour);
        memcpy(row,
               (uint8_t[]){(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour,
                           (uint8_t)(colour >> 24)},
               4);
        break;
    case ANIMC_SURFACE_RGB565:
        memcpy(&word, row + 2 * x, 2);
        word = animc_argb_to_565(blended(animc_argb_of_565(word), colour));
        memcpy(row + 2 * x, &word, 2);
        break;
    case ANIMC_SURFACE_RGB565_BE:
        word = animc_argb_to_565(
            blended(animc_argb_of_565(row[2 * x] * 256u + row[2 * x + 1]), colour));
        memcpy(row + 2 * x, (uint8_t[]){(uint8_t)(word >> 8), (uint8_t)word}, 2);
        break;
    case ANIMC_SURFACE_INDEXED8:
        row[x] = (uint8_t)entry;
        break;
    case ANIMC_SURFACE_MONO:
        row[x / 8] = (uint8_t)((row[x / 8] & ~(128 >> x % 8)) | (is_light * 128 >> x % 8));
        break;
    case ANIMC_SURFACE_MONO_PAGES:
        row = (uint8_t *)surface->pixels + y / 8 * surface->stride;
        row[x] = (uint8_t)((row[x] & ~(1 << y % 8)) | is_light << y % 8);
    }
}

static void model(const animc_surface *surface, const animc_cell *cell, int x, int y,
                  unsigned flips, const animc_argb *palette) {
    animc_texture texture = *cell->texture;
    unsigned bits = animc_texture_bits(texture.format);
    texture.palette = palette ? palette : texture.palette;
    for (unsigned i = 0; i < (unsigned)cell->w * cell->h; i++) {
        unsigned u = i % cell->w;
        unsigned v = i / cell->w;
        int to_x = flips & ANIMC_FLIP_X ? x - (cell->x + (int)u) - 1 : x + cell->x + (int)u;
        int to_y = flips & ANIMC_FLIP_Y ? y - (cell->y + (int)v) - 1 : y + cell->y + (int)v;
        if (to_x < 0 || to_y < 0 || to_x >= surface->width || to_y >= surface->height ||
            (surface->format == ANIMC_SURFACE_INDEXED8 && bits > 8)) {
            continue;
        }
        v = cell->tiles ? cell->tiles[v / 8 * ((cell->w + 7u) / 8) + u / 8] * 8u + v % 8
                        : v + cell->v;
        u = cell->tiles ? u % 8 : u + cell->u;
        const uint8_t *row = texture.texels + v * animc_texture_stride(texture.width, bits);
        put(surface, (size_t)to_x, (size_t)to_y, animc_texture_texel(&texture, u, v),
            bits <= 8 ? animc_texture_index(row, u, bits) : 0);
    }
}

static void it_draws_what_the_model_does(void **state) {
    Scene *scene = ARENA_NEW(*state, Scene);
    Pixels *pixels = ARENA_ARRAY(*state, Pixels, 3);
    fill(scene, scene->texels, sizeof scene->texels);
    fill(scene, scene->mask, sizeof scene->mask);
    fill(scene, scene->palettes, sizeof scene->palettes);
    fill(scene, &pixels[2], sizeof *pixels);
    // Without partial alpha a palette takes the quickest loops.
    for (size_t i = 0; i < COUNT_OF(scene->palettes[1]); i++) {
        scene->palettes[1][i] = i % 5 == 0 ? 0 : scene->palettes[1][i] | 0xFF000000;
    }
    unsigned drawn = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        make_cell(scene);
        pixels[0] = pixels[1] = pixels[2];
        animc_surface surface = {.pixels = pixels[0].bytes + GUARD,
                                 .stride = SIDE * 4 + 2 * below(scene, 3)};
        surface.width = (uint16_t)below(scene, SIDE + 1);
        surface.height = (uint16_t)below(scene, SIDE + 1);
        surface.format = (animc_surface_format)below(scene, ANIMC_SURFACE_MONO_PAGES + 1);
        int x = (int)below(scene, SIDE) - 4;
        int y = (int)below(scene, SIDE) - 4;
        unsigned flips = below(scene, 4);
        const animc_argb *palette = below(scene, 2) ? scene->palettes[1] : NULL;
        animc_blit(&surface, &scene->cell, x, y, flips, palette);
        surface.pixels = pixels[1].bytes + GUARD;
        model(&surface, &scene->cell, x, y, flips, palette);
        assert_int_equal(memcmp(pixels[0].bytes, pixels[1].bytes, sizeof pixels->bytes), 0);
        drawn += memcmp(pixels[0].bytes, pixels[2].bytes, sizeof pixels->bytes) != 0;
    }
    assert_true(drawn > ROUNDS / 5);
}

static void far_places_and_empty_cells_draw_nothing(void **state) {
    static const int32_t far[] = {INT32_MIN, -65536, 65536, INT32_MAX};
    const animc_texture white = {.texels = (const uint8_t *)"\xFF\xFF",
                                 .width = 1,
                                 .height = 1,
                                 .format = ANIMC_TEXTURE_RGB565};
    const animc_cell dot = {.texture = &white, .w = 1, .h = 1};
    uint16_t *pixel = ARENA_NEW(*state, uint16_t);
    animc_surface surface = {pixel, 1, 1, 2, ANIMC_SURFACE_RGB565};
    for (unsigned i = 0; i < 16; i++) {
        animc_blit(&surface, &dot, far[i % 4], 0, i / 4, NULL);
        animc_blit(&surface, &dot, 0, far[i % 4], i / 4, NULL);
    }
    animc_blit(&surface, NULL, 0, 0, 0, NULL);
    animc_blit(&surface, &(animc_cell){.w = 1, .h = 1}, 0, 0, 0, NULL);
    assert_int_equal(*pixel, 0);
    animc_blit(&surface, &dot, 1, 1, ANIMC_FLIP_X | ANIMC_FLIP_Y, NULL);
    assert_int_equal(*pixel, 0xFFFF);
}

static void narrowing_a_colour_undoes_widening(void **state) {
    (void)state;
    for (uint32_t texel = 0; texel <= UINT16_MAX; texel++) {
        assert_int_equal(animc_argb_to_565(animc_argb_of_565(texel)), texel);
        assert_int_equal(animc_argb_to_1555(animc_argb_of_1555(texel)), texel);
    }
    assert_int_equal(animc_argb_of_565(0x841F), 0xFF8482FF);
    assert_int_equal(animc_argb_of_1555(0x7E01), 0x00FF8408);
}

// The first two rows of the second tile hold the entries 1, 2, 0, 0, 0, 0, 4, 15 and 8, 0, 0...
static void tiles_convert_to_each_machine(void **state) {
    (void)state;
    static const uint8_t texels[64] = {[32] = 0x12, [35] = 0x4F, [36] = 0x80};
    static const uint8_t expected[][32] = {
        [ANIMC_TILE_LOW_FIRST] = {0x21, 0, 0, 0xF4, 0x08},
        [ANIMC_TILE_PLANES] = {[0] = 0x81, [8] = 0x41, [16] = 0x03, [24] = 0x01, [25] = 0x80},
        [ANIMC_TILE_PLANE_PAIRS] = {[0] = 0x81, [1] = 0x41, [16] = 0x03, [17] = 0x01, [19] = 0x80},
        [ANIMC_TILE_PLANE_ROWS] = {0x81, 0x41, 0x03, 0x01, [7] = 0x80},
    };
    animc_texture tiles = {
        .texels = texels, .width = 8, .height = 16, .format = ANIMC_TEXTURE_INDEXED4};
    uint8_t out[32];
    for (unsigned layout = 0; layout < COUNT_OF(expected); layout++) {
        memset(out, 0xEE, sizeof out);
        assert_int_equal(animc_tile_convert(&tiles, 1, (animc_tile_layout)layout, out), sizeof out);
        assert_memory_equal(out, expected[layout], sizeof out);
    }
    assert_int_equal(animc_tile_convert(&tiles, 2, ANIMC_TILE_PLANES, out), 0);
    tiles.format = ANIMC_TEXTURE_RGB565;
    assert_int_equal(animc_tile_convert(&tiles, 0, ANIMC_TILE_PLANES, out), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(it_draws_what_the_model_does),
        ARENA_TEST(far_places_and_empty_cells_draw_nothing),
        ARENA_TEST(tiles_convert_to_each_machine),
        ARENA_TEST(narrowing_a_colour_undoes_widening),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
