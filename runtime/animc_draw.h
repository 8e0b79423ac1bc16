/* The animc runtime: a draw list, which says what one frame shows and belongs to no graphics API.
 *
 *     static animc_draw draws[256];
 *     static animc_vertex vertices[4096];        for skins, sprites and text
 *     animc_draw_list list;
 *     animc_draw_attach(&list, draws, 256, vertices, 4096);
 *
 *     animc_draw_begin(&list, 320, 240);         once a frame; then add scenes, models and text
 *     animc_raster(&list, &target);              or walk `list.draws` with your own GPU code
 *
 * Draw space is right-handed, with X right and Y up. Pixels count from the top left, and their
 * centres lie on whole numbers. Nothing is copied but what goes into `vertices`, so meshes and
 * textures must outlive the list. */
#ifndef ANIMC_DRAW_H
#define ANIMC_DRAW_H

#include "animc_model_extras.h"
#include "animc_sprite.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- One draw ---- */

enum {
    ANIMC_SHAPE_TRIANGLES, /* three indices each */
    ANIMC_SHAPE_QUADS,     /* no indices: every four vertices are the triangles 0,1,2 and 0,2,3 */
    ANIMC_SHAPE_LINES      /* no indices: every two vertices are a line, one pixel wide */
};

/* S is the texel times the vertex colour, A its alpha, and D the picture so far. Except in a copy,
 * a pixel whose A is 0 is dropped, and so writes no depth. */
enum {
    ANIMC_BLEND_COPY,   /* S */
    ANIMC_BLEND_MIX,    /* S * A + D * (1 - A) */
    ANIMC_BLEND_ADD,    /* D + S * A */
    ANIMC_BLEND_DARKEN, /* D * (1 - A) */
    ANIMC_BLEND_FILTER  /* D * (1 - S) */
};

/* A lit vertex has the colour min(1, colour + diffuse * t), where t is N . light. */
enum {
    ANIMC_LIGHT_NONE,      /* t = 0 */
    ANIMC_LIGHT_SMOOTH,    /* N goes through the matrix and is normalised; t is at least 0 */
    ANIMC_LIGHT_WRAPPED,   /* the same, but t runs down to -1 */
    ANIMC_LIGHT_PRIMITIVE, /* N goes through the inverse transpose as it is; t is kept in 0..1 */
    ANIMC_LIGHT_TOON       /* t as when wrapped, but it picks the texel: the UV is (t + 1, 0) */
};

enum {
    ANIMC_DRAW_SCREEN = 1,      /* the matrix gives pixels; no camera, and no depth */
    ANIMC_DRAW_DEPTH_TEST = 2,  /* only where it is strictly nearer */
    ANIMC_DRAW_DEPTH_WRITE = 4, /* also without the test */
    ANIMC_DRAW_CULL_CW = 8,     /* drop triangles that run clockwise on the screen */
    ANIMC_DRAW_CULL_CCW = 16,
    ANIMC_DRAW_BILINEAR = 32 /* else the nearest texel */
};

typedef struct animc_draw {
    const animc_vertex *vertices;
    const animc_vertex_colour *colours; /* one for each vertex, to multiply by; or NULL */
    const void *indices;                /* of `index_size` bytes each */
    const animc_texture *texture;       /* or NULL, which is white */
    uint32_t vertex_count;
    uint32_t index_count;
    animc_matrix matrix; /* from the vertices' space to draw space */
    float uv_scale[2];   /* a vertex shows the texel at uv * uv_scale + uv_offset */
    float uv_offset[2];
    float colour[4]; /* red, green, blue and alpha, from 0 to 1 */
    float diffuse[3];
    float light[3];  /* toward the light, in draw space */
    float outline;   /* each vertex first moves this far along its normal */
    float far_plane; /* in place of the camera's, unless it is 0 */
    int32_t object;  /* the scene's object that it shows, or -1 */
    uint8_t index_size;
    uint8_t shape;
    uint8_t blend;
    uint8_t lighting;
    uint8_t flags;
    uint8_t least_alpha; /* a pixel whose A is below this many 255ths is dropped, even in a copy */
    uint8_t wrap[2];     /* an ANIMC_WRAP_ constant for U and for V */
} animc_draw;

/* ---- The list ---- */

/* With v = view * p and w = -v.z, a point lies at
 *
 *     x = width / 2 + focal * v.x / w      y = height / 2 - focal * v.y / w
 *
 * and at the depth far_plane / (far_plane - near_plane) * (1 - near_plane / w). */
typedef struct animc_camera {
    animc_matrix view;
    float focal;
    float near_plane;
    float far_plane;
} animc_camera;

typedef struct animc_light {
    float direction[3]; /* toward the light, of length 1 */
    float colour[3];
    float ambient[3];
} animc_light;

typedef struct animc_draw_list {
    animc_draw *draws;
    uint32_t count;
    uint32_t dropped; /* draws that did not fit in `draws` or `vertices` */

    /* animc_draw_begin sets these, and the game may change them. */
    uint16_t width;
    uint16_t height;
    bool clears;           /* else the last frame stays. The depth is always cleared */
    uint8_t background[4]; /* red, green, blue, alpha */
    animc_camera camera;
    animc_light light; /* for the models that are added from now on */

    /* The caller's room. */
    animc_vertex *vertices;
    uint32_t capacity;
    uint32_t vertex_capacity;
    uint32_t vertex_count;
} animc_draw_list;

void animc_draw_attach(animc_draw_list *list, animc_draw *draws, uint32_t capacity,
                       animc_vertex *vertices, uint32_t vertex_capacity);

/* Empties the list. The background is black, the camera stands at (0, 0, 50) and looks along -Z as
 * HGIMG3's does, and a white light shines from above its left shoulder. */
void animc_draw_begin(animc_draw_list *list, unsigned width, unsigned height);

/* Enlarges or shrinks all that the list shows about its middle, by the ratio of the heights. */
void animc_draw_resize(animc_draw_list *list, unsigned width, unsigned height);

/* Turns the camera, which keeps Y up unless it looks straight along it. */
void animc_draw_look_at(animc_draw_list *list, const float eye[3], const float target[3]);

/* ---- Draws of your own. These two give NULL, and count a dropped draw, if there is no room. ----
 */

/* A draw with no vertices yet: white, unlit triangles that are copied where they are nearer. */
animc_draw *animc_draw_add(animc_draw_list *list);

/* Room for vertices, which lasts until the next animc_draw_begin. */
animc_vertex *animc_draw_vertices(animc_draw_list *list, uint32_t count);

/* ---- Models, in animc_draw_model.c ---- */

/* A posed model. A model without ID_extras can be given as `animc_model_extras plain = {&model}`.
 */
typedef struct animc_posed {
    const animc_model_extras *extras;
    const animc_matrix *world; /* from animc_model_place */
    const float *look;         /* or NULL */
    animc_matrix *palette;     /* working room for ID_MAX_BINDINGS; NULL if it has no skin */
} animc_posed;

/* Adds a draw for each range of each mesh that is shown, the opaque ones first, lit by list->light.
 * Whatever the model's axes, it stands upright and is not mirrored. `place` then moves it within
 * draw space, and may be NULL. It is added whole or not at all. */
void animc_draw_model(animc_draw_list *list, const animc_posed *posed, const animc_matrix *place);

/* The most that one call takes of a list's room. */
uint32_t animc_draw_model_draws(const animc_model_extras *extras);
uint32_t animc_draw_model_vertices(const animc_model_extras *extras);

/* From a model's space to draw space. */
const animc_matrix *animc_draw_axes(const animc_model *model);

/* Sets the camera to show the whole of a model that stands at the origin, from its front. */
void animc_draw_frame_model(animc_draw_list *list, const animc_model *model);

/* ---- Sprites, in animc_draw_sprite.c ---- */

/* Adds what animc_blit would draw, `zoom` times as large, with the pivot at the top left corner of
 * pixel (x, y). Cells of one texture that follow each other share a draw. */
void animc_draw_cell(animc_draw_list *list, const animc_cell *cell, int32_t x, int32_t y,
                     unsigned flips, float zoom);

#ifdef __cplusplus
}
#endif

#endif
