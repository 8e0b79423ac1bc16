// Draw lists that use every feature of the rasteriser, made from a seed. Every float is a whole
// number times a power of two, so that each target makes the very same list.
#ifndef ANIMC_TESTS_DRAW_RANDOM_LIST_H
#define ANIMC_TESTS_DRAW_RANDOM_LIST_H

#include "animc_raster.h"

enum { RANDOM_WIDTH = 56, RANDOM_HEIGHT = 40, RANDOM_DRAWS = 6, RANDOM_CORNERS = 8 };
enum { RANDOM_INDICES = 12, RANDOM_MOST_SIDE = 8, RANDOM_PALETTE = 12 };

typedef struct RandomList {
    animc_draw_list list;
    animc_draw draws[RANDOM_DRAWS];
    animc_vertex vertices[RANDOM_DRAWS * RANDOM_CORNERS];
    animc_vertex_colour colours[RANDOM_CORNERS];
    uint8_t indices[RANDOM_INDICES];
    animc_texture textures[RANDOM_DRAWS];
    animc_argb palette[RANDOM_PALETTE];
    uint8_t texels[4 * RANDOM_MOST_SIDE * RANDOM_MOST_SIDE];
    uint32_t state;
} RandomList;

static inline uint8_t random_below(RandomList *random, uint32_t limit) {
    return (uint8_t)(animc_random(&random->state) % limit);
}

// Between -reach and reach, where that is a power of two.
static inline float random_real(RandomList *random, float reach) {
    return (float)((int32_t)(animc_random(&random->state) % 2049) - 1024) * (reach / 1024);
}

// Triangles of a pixel or two, of a dozen pixels, and such as pass behind the camera.
static inline void random_geometry(RandomList *random, animc_draw *draw) {
    static const float reaches[4] = {2, 8, 32, 4096};
    animc_vertex *vertices = animc_draw_vertices(&random->list, RANDOM_CORNERS);
    float reach = reaches[random_below(random, 4)];
    for (int i = 0; i < RANDOM_CORNERS * 3; i++) {
        vertices[i / 3].position[i % 3] = random_real(random, reach);
        vertices[i / 3].normal[i % 3] = random_real(random, 1);
        vertices[i / 3].uv[i % 3 % 2] = random_real(random, 2);
    }
    for (int i = 0; i < 12; i++) {
        draw->matrix.m[i / 4][i % 4] += random_real(random, i % 4 == 3 ? 8.0F : 0.5F);
    }
    draw->vertices = vertices;
    draw->vertex_count = RANDOM_CORNERS;
    draw->indices = random->indices;
    draw->index_count = RANDOM_INDICES;
    draw->index_size = 1;
    draw->shape = random_below(random, 3);
    draw->outline = random_below(random, 4) == 0 ? 0.5F : 0.0F;
}

static inline void random_surface(RandomList *random, animc_draw *draw, animc_texture *texture) {
    texture->texels = random->texels;
    texture->mask = random_below(random, 4) == 0 ? random->texels : NULL;
    texture->palette = random->palette;
    texture->palette_count = RANDOM_PALETTE;
    texture->width = (uint16_t)(1 + random_below(random, RANDOM_MOST_SIDE));
    texture->height = (uint16_t)(1 + random_below(random, RANDOM_MOST_SIDE));
    texture->format = random_below(random, ANIMC_TEXTURE_INDEXED1 + 1);
    draw->texture = texture;
    draw->colours = random_below(random, 2) ? random->colours : NULL;
    for (int i = 0; i < 3; i++) {
        draw->uv_scale[i % 2] = random_real(random, 8);
        draw->uv_offset[i % 2] = random_real(random, 8);
        draw->wrap[i % 2] = random_below(random, 3);
        draw->colour[i] = 0.625F + random_real(random, 0.5F);
        draw->diffuse[i] = random_real(random, 1);
        draw->light[i] = random_real(random, 1);
    }
    draw->colour[3] = 0.75F + random_real(random, 0.5F);
    draw->blend = random_below(random, ANIMC_BLEND_FILTER + 1);
    draw->lighting = random_below(random, ANIMC_LIGHT_TOON + 1);
    draw->least_alpha = random_below(random, 4) == 0 ? 100 : 0;
    draw->flags = random_below(random, 2 * ANIMC_DRAW_BILINEAR);
    draw->flags &=
        (uint8_t)(random_below(random, 4) == 0 ? 0xFF : ~(ANIMC_DRAW_SCREEN | ANIMC_DRAW_CULL_CW));
}

static inline const animc_draw_list *random_list(RandomList *random, uint32_t seed) {
    random->state = animc_random_seed(seed);
    for (size_t i = 0; i < sizeof random->texels; i++) {
        random->texels[i] = random_below(random, i % 8 < 4 ? 256 : RANDOM_PALETTE);
    }
    for (int i = 0; i < 4 * RANDOM_CORNERS; i++) {
        random->colours[i / 4].rgba[i % 4] = random_below(random, 256);
        random->indices[i % RANDOM_INDICES] = random_below(random, RANDOM_CORNERS);
        random->palette[i % RANDOM_PALETTE] = animc_random(&random->state);
    }
    animc_draw_attach(&random->list, random->draws, RANDOM_DRAWS, random->vertices,
                      RANDOM_DRAWS * RANDOM_CORNERS);
    animc_draw_begin(&random->list, RANDOM_WIDTH, RANDOM_HEIGHT);
    animc_put32(random->list.background, animc_random(&random->state));
    for (int i = 0; i < RANDOM_DRAWS; i++) {
        animc_draw *draw = animc_draw_add(&random->list);
        random_geometry(random, draw);
        random_surface(random, draw, &random->textures[i]);
    }
    return &random->list;
}

#endif
