// The rasteriser against the formulas in animc_draw.h, worked out here in double precision.
#include "../support/unit.h"
#include "random_list.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 64, HEIGHT = 48, DRAWS = 700, VERTICES = 4 * DRAWS };

typedef struct Bench {
    animc_draw_list list;
    animc_draw draws[DRAWS];
    animc_vertex vertices[VERTICES];
    uint8_t pixels[HEIGHT][WIDTH][4];
    uint16_t depth[HEIGHT][WIDTH];
} Bench;

static Bench *bench_new(void **state) {
    Bench *bench = ARENA_NEW(*state, Bench);
    animc_draw_attach(&bench->list, bench->draws, DRAWS, bench->vertices, VERTICES);
    animc_draw_begin(&bench->list, WIDTH, HEIGHT);
    return bench;
}

static void draw_all(Bench *bench) {
    animc_target target = {bench->pixels, bench->depth[0], WIDTH, 0, HEIGHT, ANIMC_TARGET_RGBA8};
    assert_int_equal(bench->list.dropped, 0);
    animc_raster(&bench->list, &target);
}

// `corners` has x, y, z, u and v for each vertex.
static animc_draw *add_shape(Bench *bench, uint8_t shape, uint32_t count, const float *corners) {
    animc_vertex *vertices = animc_draw_vertices(&bench->list, count);
    for (size_t i = 0; i < count; i++, corners += 5) {
        vertices[i] = (animc_vertex){
            {corners[0], corners[1], corners[2]}, {0, 0, 1}, {corners[3], corners[4]}};
    }
    animc_draw *draw = animc_draw_add(&bench->list);
    draw->shape = shape;
    draw->vertices = vertices;
    draw->vertex_count = count;
    return draw;
}

// It runs clockwise, and has one texel to a pixel.
static animc_draw *add_patch(Bench *bench, float left, float top, float right, float bottom) {
    const float corners[] = {left,  top,    0, left,  top,    right, top,    0, right, top,
                             right, bottom, 0, right, bottom, left,  bottom, 0, left,  bottom};
    animc_draw *draw = add_shape(bench, ANIMC_SHAPE_QUADS, 4, corners);
    draw->flags = ANIMC_DRAW_SCREEN;
    draw->uv_offset[0] = draw->uv_offset[1] = 0.5F;
    return draw;
}

// It faces the camera, and fills the picture.
static animc_draw *add_wall(Bench *bench, float z, float red, float green) {
    const float corners[] = {-99, -99, z, 0, 0, 99,  -99, z, 1, 0,
                             99,  99,  z, 1, 1, -99, 99,  z, 0, 1};
    animc_draw *draw = add_shape(bench, ANIMC_SHAPE_QUADS, 4, corners);
    draw->colour[0] = red;
    draw->colour[1] = green;
    return draw;
}

static void assert_near(double got, double wanted, double tolerance) {
    if (!(fabs(got - wanted) <= tolerance)) {
        fail_msg("%g is not within %g of %g", got, tolerance, wanted);
    }
}

static void a_centre_on_an_edge_belongs_to_the_right_and_below(void **state) {
    Bench *bench = bench_new(state);
    add_patch(bench, 3, 2, 10, 6);
    add_patch(bench, 20, 2, 30, 6)->flags |= ANIMC_DRAW_CULL_CW;
    add_patch(bench, 40.25F, 2.25F, 42.25F, 4.25F)->flags |= ANIMC_DRAW_CULL_CCW;
    draw_all(bench);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH;
        int y = i / WIDTH;
        bool inside =
            (x >= 3 && x < 10 && y >= 2 && y < 6) || (x >= 41 && x <= 42 && y >= 3 && y <= 4);
        assert_int_equal(bench->pixels[y][x][0], inside ? 255 : 0);
    }
}

// A bumpy floor that reaches behind the camera and far to both sides. Each pixel adds 10.
static void a_clipped_mesh_covers_each_pixel_once(void **state) {
    enum { CELLS = 12 };
    for (uint32_t seed = 0; seed < 40; seed++) {
        Bench *bench = bench_new(state);
        uint32_t random = seed;
        float grid[CELLS + 1][CELLS + 1][2];
        for (int i = 0; i < 2 * (CELLS + 1) * (CELLS + 1); i++) {
            int row = i / 2 / (CELLS + 1);
            int column = i / 2 % (CELLS + 1);
            int step = (i % 2 ? row : column) - CELLS / 2;
            float jitter = (float)(animc_random(&random) % 64) / 256;
            grid[row][column][i % 2] = ((float)(step * step * step) + jitter) * 3;
        }
        for (int i = 0; i < CELLS * CELLS; i++) {
            float corners[20] = {0};
            for (size_t corner = 0; corner < 4; corner++) {
                const float *at =
                    grid[i / CELLS + (corner >= 2)][i % CELLS + (corner == 1 || corner == 2)];
                corners[5 * corner] = at[0];
                corners[5 * corner + 2] = at[1];
            }
            animc_draw *draw = add_shape(bench, ANIMC_SHAPE_QUADS, 4, corners);
            draw->flags = 0;
            draw->blend = ANIMC_BLEND_ADD;
            draw->colour[0] = 10.0F / 255;
        }
        animc_draw_look_at(&bench->list, (float[]){(float)seed / 8, 9, 11}, (float[]){0, 0, 0});
        draw_all(bench);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            assert_int_equal(bench->pixels[i / WIDTH][i % WIDTH][0], 10);
        }
    }
}

// Each texel's red and green are its own coordinates, so a pixel tells where the ray met the floor.
static void textures_and_depths_are_right_in_perspective(void **state) {
    enum { SIDE = 256 };
    Bench *bench = bench_new(state);
    uint8_t(*texels)[4] = arena_alloc(*state, (size_t)SIDE * SIDE, 4);
    for (int i = 0; i < SIDE * SIDE; i++) {
        animc_put32(texels[i], (uint32_t)(i % SIDE | i / SIDE << 8) | 0xFF000000U);
    }
    animc_texture texture = {texels[0], NULL, NULL, SIDE, SIDE, 0, ANIMC_TEXTURE_RGBA8};
    const float slope[] = {-64, -20, 64,  0,    SIDE, 64,  6,   64,  SIDE, SIDE,
                           64,  6,   -64, SIDE, 0,    -64, -20, -64, 0,    0};
    animc_draw *draw = add_shape(bench, ANIMC_SHAPE_QUADS, 4, slope);
    draw->texture = &texture;
    draw->flags |= ANIMC_DRAW_BILINEAR;
    draw_all(bench);
    int checked = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH;
        int y = i / WIDTH;
        double across = (x - WIDTH / 2.0) / bench->list.camera.focal;
        double up = (HEIGHT / 2.0 - y) / bench->list.camera.focal;
        double w = -7 / (up - across * 26 / 128);
        double u = (across * w + 64) * 2 - 0.5;
        double v = (50 - w + 64) * 2 - 0.5;
        if (w > 0 && u > 2 && u < SIDE - 3 && v > 4) {
            // What an eighth of a pixel amounts to there, and one level for rounding.
            double tolerance = 1 + w * w / 7 / bench->list.camera.focal * 2 / 8;
            assert_near(bench->pixels[y][x][0], u, tolerance);
            assert_near(bench->pixels[y][x][1], v, tolerance);
            assert_near(bench->depth[y][x], 65535 * 768 / 767.5 * (1 - 0.5 / w), 4);
            checked++;
        }
    }
    assert_true(checked > WIDTH * HEIGHT / 4);
}

static void blends_follow_their_formulas(void **state) {
    const double under = 90.0 / 255;
    for (int i = 0; i < 5 * 6 * 6; i++) {
        Bench *bench = bench_new(state);
        const double source = i / 5 % 6 / 5.0;
        const double alpha = (int)(i / 30) / 5.0;
        const double results[] = {source, source * alpha + under * (1 - alpha),
                                  fmin(under + source * alpha, 1), under * (1 - alpha),
                                  alpha > 0 ? under * (1 - source) : under};
        animc_draw *draw = add_patch(bench, 0, 0, 4, 4);
        memset(bench->list.background, 90, 3);
        draw->blend = (uint8_t)(i % 5);
        draw->colour[i % 3] = (float)source;
        draw->colour[3] = (float)alpha;
        draw_all(bench);
        assert_near(bench->pixels[1][2][i % 3], 255 * results[i % 5], 1.01);
        assert_int_equal(bench->pixels[1][2][3], 255);
    }
}

static void only_what_is_strictly_nearer_passes(void **state) {
    Bench *bench = bench_new(state);
    add_wall(bench, 0, 0.2F, 0);
    add_wall(bench, 0, 0.4F, 0);
    add_wall(bench, -5, 0.6F, 0);
    add_wall(bench, 49.6F, 1, 1); // before the near plane
    draw_all(bench);
    assert_int_equal(bench->pixels[9][9][0], 51);

    // A wall that writes no depth, and one whose pixels are all dropped, hide nothing after them.
    add_wall(bench, 20, 1, 1)->flags = ANIMC_DRAW_DEPTH_TEST;
    animc_draw *clear = add_wall(bench, 30, 1, 1);
    clear->colour[3] = 0.25F;
    clear->least_alpha = 128;
    add_wall(bench, 10, 0.8F, 0);
    draw_all(bench);
    assert_int_equal(bench->pixels[9][9][0], 204);

    add_wall(bench, -9, 0, 1)->flags = 0;
    add_wall(bench, -800, 1, 0)->flags = 0; // beyond the far plane
    draw_all(bench);
    assert_memory_equal(bench->pixels[9][9], "\0\xFF\xFF\xFF", 4);
}

static void textures_repeat_clamp_and_mirror(void **state) {
    static const uint8_t texels[] = {0, 0, 0, 255, 1, 0, 0, 255, 2, 0, 0, 255};
    static const char *const wanted[] = {"2012012012", "0000012222", "2210012210"};
    animc_texture texture = {texels, NULL, NULL, 3, 1, 0, ANIMC_TEXTURE_RGBA8};
    for (uint8_t i = 0; i < 6; i++) {
        Bench *bench = bench_new(state);
        animc_draw *draw = add_patch(bench, 0, 0, 10, 1);
        draw->texture = &texture;
        draw->uv_offset[0] -= 4;
        draw->wrap[0] = i % 3;
        draw->flags |= i < 3 ? 0 : ANIMC_DRAW_BILINEAR;
        draw_all(bench);
        for (int x = 0; x < 10; x++) {
            assert_int_equal(bench->pixels[0][x][0], wanted[i % 3][x] - '0');
        }
    }
}

static void a_line_has_its_first_pixel_and_not_its_last(void **state) {
    static const int ends[][4] = {{5, 5, 15, 5}, {15, 5, 5, 5}, {5, 20, 8, 2}, {3, 3, 13, 13}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const int *end = ends[i];
        Bench *bench = bench_new(state);
        const float corners[] = {(float)end[0], (float)end[1], 0, 0, 0,
                                 (float)end[2], (float)end[3], 0, 0, 0};
        add_shape(bench, ANIMC_SHAPE_LINES, 2, corners)->flags = ANIMC_DRAW_SCREEN;
        draw_all(bench);
        int lit = 0;
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            lit += bench->pixels[at / WIDTH][at % WIDTH][0] != 0;
        }
        assert_int_equal(lit, fmax(fabs((double)end[2] - end[0]), fabs((double)end[3] - end[1])));
        assert_int_equal(bench->pixels[end[1]][end[0]][0], 255);
        assert_int_equal(bench->pixels[end[3]][end[2]][0], 0);
    }
}

static void lights_follow_their_formulas(void **state) {
    // The wall's normal is (0, 0, 1), and its matrix doubles z.
    static const struct {
        uint8_t lighting;
        float toward;
        double t;
    } cases[] = {{ANIMC_LIGHT_NONE, 0.6F, 0},        {ANIMC_LIGHT_SMOOTH, 0.6F, 0.6},
                 {ANIMC_LIGHT_SMOOTH, -0.6F, 0},     {ANIMC_LIGHT_WRAPPED, -0.6F, -0.6},
                 {ANIMC_LIGHT_PRIMITIVE, 0.6F, 0.3}, {ANIMC_LIGHT_PRIMITIVE, -0.6F, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bench *bench = bench_new(state);
        animc_draw *draw = add_wall(bench, 0, 0.4F, 0.9F);
        draw->matrix.m[2][2] = 2;
        draw->lighting = cases[i].lighting;
        draw->light[0] = 0.8F;
        draw->light[2] = cases[i].toward;
        draw->diffuse[0] = draw->diffuse[1] = 0.5F;
        draw_all(bench);
        assert_near(bench->pixels[9][9][0], 255 * (0.4 + 0.5 * cases[i].t), 0.6);
        assert_near(bench->pixels[9][9][1], 255 * fmin(0.9 + 0.5 * cases[i].t, 1), 0.6);
    }
}

static void compare_band(animc_target *band, void *whole) {
    size_t row_size = (size_t)band->stride * (band->format == ANIMC_TARGET_RGB565 ? 2 : 4);
    assert_memory_equal(band->pixels, (uint8_t *)whole + row_size * band->top,
                        row_size * band->rows);
}

// The band is a block of memory of its own, so that a stray write is seen.
static void assert_bands_add_up(Arena *arena, const animc_draw_list *list, uint8_t format,
                                uint16_t rows) {
    size_t row_size = (size_t)list->width * (format == ANIMC_TARGET_RGB565 ? 2 : 4);
    uint8_t *whole = arena_alloc(arena, list->height, row_size);
    uint16_t *depth = ARENA_ARRAY(arena, uint16_t, (size_t)list->width * list->height);
    animc_raster(list, &(animc_target){whole, depth, list->width, 0, list->height, format});
    animc_target band = {test_malloc(row_size * rows),
                         test_malloc((size_t)2 * list->width * rows),
                         list->width,
                         0,
                         rows,
                         format};
    animc_raster_bands(list, &band, compare_band, whole);
    band.top = (uint16_t)(list->height - rows);
    animc_raster(list, &band);
    compare_band(&band, whole);
    test_free(band.pixels);
    test_free(band.depth);
}

static void bands_add_up_to_the_whole_picture(void **state) {
    RandomList *random = ARENA_NEW(*state, RandomList);
    for (uint32_t seed = 0; seed < 300; seed++) {
        random_list(random, seed);
        // Some are so tall that rows share their notes.
        random->list.height = seed % 10 == 0 ? 700 : RANDOM_HEIGHT;
        assert_bands_add_up(*state, &random->list, seed / 10 % 2, (uint16_t)(1 + seed % 13));
    }
}

static void so_they_do_with_more_draws_than_notes(void **state) {
    Bench *bench = bench_new(state);
    for (uint32_t i = 0; i < DRAWS; i++) {
        float x = (float)(animc_mix(i) % WIDTH);
        float y = (float)(animc_mix(~i) % HEIGHT);
        add_patch(bench, x, y, x + 3, y + 2)->colour[0] = (float)(i % 7) / 7;
    }
    assert_bands_add_up(*state, &bench->list, ANIMC_TARGET_RGBA8, 5);
}

// 565 texels are filtered in a way of their own, with fewer bits.
static void a_565_texture_looks_as_its_colours_do_in_rgba8(void **state) {
    uint8_t narrow[16][2];
    uint8_t wide[16][4];
    animc_texture textures[] = {{narrow[0], NULL, NULL, 4, 4, 0, ANIMC_TEXTURE_RGB565},
                                {wide[0], NULL, NULL, 4, 4, 0, ANIMC_TEXTURE_RGBA8}};
    for (unsigned i = 0; i < 16; i++) {
        animc_put16(narrow[i], i == 0 ? 0xFFFF : animc_mix(i));
        animc_argb colour = animc_texture_texel(&textures[0], i % 4, i / 4);
        memcpy(wide[i],
               (uint8_t[]){(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour, 255},
               4);
    }
    Bench *benches[2];
    for (size_t i = 0; i < 2; i++) {
        benches[i] = bench_new(state);
        animc_draw *draw = add_patch(benches[i], 0, 0, WIDTH, HEIGHT);
        draw->texture = &textures[i];
        draw->uv_scale[0] = draw->uv_scale[1] = 0.125F;
        draw->flags |= ANIMC_DRAW_BILINEAR;
        draw_all(benches[i]);
    }
    assert_memory_equal(benches[0]->pixels, "\xFF\xFF\xFF\xFF", 4);
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
        int narrow_level = benches[0]->pixels[i / 4 / WIDTH][i / 4 % WIDTH][i % 4];
        int wide_level = benches[1]->pixels[i / 4 / WIDTH][i / 4 % WIDTH][i % 4];
        assert_near(narrow_level, wide_level, 9);
    }
}

static void a_cell_is_drawn_as_the_blitter_draws_it(void **state) {
    static const uint16_t tiles[] = {2, 0, 1, 2};
    uint8_t texels[8 * 24 * 4];
    for (size_t i = 0; i < sizeof texels; i++) {
        texels[i] = i % 4 == 3 ? (i % 7 == 0 ? 0 : 255) : (uint8_t)animc_mix((uint32_t)i);
    }
    animc_texture texture = {texels, NULL, NULL, 8, 24, 0, ANIMC_TEXTURE_RGBA8};
    const animc_cell cells[] = {{&texture, NULL, -3, -9, 5, 11, 2, 7, 0},
                                {&texture, tiles, -4, 2, 13, 10, 0, 0, 0}};
    for (unsigned i = 0; i < 8; i++) {
        Bench *bench = bench_new(state);
        Bench *blitted = bench_new(state);
        animc_surface surface = {blitted->pixels, WIDTH, HEIGHT, sizeof blitted->pixels[0],
                                 ANIMC_SURFACE_RGBA8};
        draw_all(blitted);
        animc_blit(&surface, &cells[i / 4], 6, 20, i % 4, NULL);
        animc_draw_cell(&bench->list, &cells[i / 4], 6, 20, i % 4, 1);
        draw_all(bench);
        assert_int_equal(bench->list.count, 1);
        assert_memory_equal(bench->pixels, blitted->pixels, sizeof bench->pixels);
    }
}

static void a_full_list_counts_what_did_not_fit(void **state) {
    Bench *bench = bench_new(state);
    animc_draw_list *list = &bench->list;
    animc_draw_attach(list, bench->draws, 2, bench->vertices, 5);
    assert_non_null(animc_draw_add(list));
    assert_non_null(animc_draw_add(list));
    assert_null(animc_draw_add(list));
    assert_non_null(animc_draw_vertices(list, 4));
    assert_null(animc_draw_vertices(list, 2));
    assert_null(animc_draw_vertices(list, UINT32_MAX));
    assert_int_equal(list->count, 2);
    assert_int_equal(list->dropped, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_centre_on_an_edge_belongs_to_the_right_and_below),
        ARENA_TEST(a_clipped_mesh_covers_each_pixel_once),
        ARENA_TEST(textures_and_depths_are_right_in_perspective),
        ARENA_TEST(blends_follow_their_formulas),
        ARENA_TEST(only_what_is_strictly_nearer_passes),
        ARENA_TEST(textures_repeat_clamp_and_mirror),
        ARENA_TEST(a_line_has_its_first_pixel_and_not_its_last),
        ARENA_TEST(lights_follow_their_formulas),
        ARENA_TEST(bands_add_up_to_the_whole_picture),
        ARENA_TEST(so_they_do_with_more_draws_than_notes),
        ARENA_TEST(a_565_texture_looks_as_its_colours_do_in_rgba8),
        ARENA_TEST(a_cell_is_drawn_as_the_blitter_draws_it),
        ARENA_TEST(a_full_list_counts_what_did_not_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
