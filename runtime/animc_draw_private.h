/* Private: what the files that fill a draw list share. */
#ifndef ANIMC_DRAW_PRIVATE_H
#define ANIMC_DRAW_PRIVATE_H

#include "animc_draw.h"
#include "animc_float.h"

/* ---- animc_draw.c ---- */

void animc_draw_identity(animc_matrix *matrix);
/* `out` applies `second` after `first`, and may be `first`. */
void animc_draw_compose(const animc_matrix *second, const animc_matrix *first, animc_matrix *out);
/* `out` may not be `point`. */
void animc_draw_transform(const animc_matrix *matrix, const float point[3], float out[3]);

/* How quads on the screen are painted. */
typedef struct animc_draw_paint {
    const animc_texture *texture;
    uint32_t colour; /* 0xRRGGBB */
    int32_t object;
    uint8_t alpha;
    uint8_t blend;
    uint8_t flags; /* besides ANIMC_DRAW_SCREEN */
} animc_draw_paint;

/* The four vertices of a new quad, to be filled in pixels and texels; NULL if there is no room. If
 * the last draw is of quads that are painted alike, it takes this one too. */
animc_vertex *animc_draw_quad(animc_draw_list *list, const animc_draw_paint *paint);

/* Fills a quad from two opposite corners, each given as x, y, u, v. It runs counter-clockwise if
 * `last` is right of and below `first`. */
void animc_draw_span_quad(animc_vertex *quad, const float first[4], const float last[4]);

ANIMC_INLINE void draw_set_corner(animc_vertex *vertex, float x, float y, float u, float v) {
    vertex->position[0] = x;
    vertex->position[1] = y;
    vertex->position[2] = 0.0f;
    vertex->normal[0] = 0.0f;
    vertex->normal[1] = 0.0f;
    vertex->normal[2] = 1.0f;
    vertex->uv[0] = u;
    vertex->uv[1] = v;
}

/* From 0 to 1. Channel 0 of 0xRRGGBB is red. */
ANIMC_INLINE float draw_channel(uint32_t colour, int channel) {
    return f_div(f_of((colour >> (16 - 8 * channel)) & 0xFFu), 255.0f);
}

ANIMC_INLINE float draw_real(int32_t n) {
    return f_rounded((float)n);
}

/* ---- animc_draw_model.c ---- */

/* One range of a posed mesh, ready to be drawn. */
typedef struct animc_draw_range {
    const animc_posed *posed;
    const animc_vertex *vertices;
    const animc_vertex_colour *colours;
    animc_matrix matrix;
    unsigned mesh;
    unsigned range;
    unsigned material;
} animc_draw_range;

/* How a model's ranges become draws, which is all that a scene does differently. */
typedef struct animc_draw_style {
    void (*add)(animc_draw_list *list, const animc_draw_range *range, const void *user);
    const void *user;
    uint8_t draws_per_range;
    bool opaque_first;
} animc_draw_style;

/* Bends the meshes that need it into the list's room, and has `style` add each range. */
void animc_draw_ranges(animc_draw_list *list, const animc_posed *posed, const animc_matrix *matrix,
                       const animc_draw_style *style);

/* A draw with a range's geometry and texture, and its material's colour unlit. animc_draw_ranges
 * has seen to the room. */
animc_draw *animc_draw_add_range(animc_draw_list *list, const animc_draw_range *range);
bool animc_draw_is_two_sided(const animc_draw_range *range);

#endif
