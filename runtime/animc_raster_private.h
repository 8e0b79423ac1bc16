/* Private: what the rasteriser's three stages share.
 *
 *     animc_raster.c           projects, lights and clips a draw's vertices into corners, with the
 *                              constants that animc_raster_setup.c works out for each draw
 *     animc_raster_triangle.c  finds the pixels of a triangle that pass the depth test, and queues
 *                              them as fragments
 *     animc_raster_pixels.c    textures and blends the queue whenever it fills
 *
 * A character's triangles cover a few pixels each. The queue lets the costly last stage run in long
 * loops all the same, and each of its loops serves any combination of the others, so that the code
 * stays small. Floats end with the second stage: a fragment holds only integers. */
#ifndef ANIMC_RASTER_PRIVATE_H
#define ANIMC_RASTER_PRIVATE_H

#include "animc_raster.h"
#include "animc_raster_vector.h"

/* Large processors spend about 30 KB of stack to go faster, and small ones about 6 KB. Neither
 * number changes a pixel. The first is a power of two. */
#if UINTPTR_MAX > 0xFFFFFFFFu
#define RASTER_CACHED_CORNERS 512u
#define RASTER_QUEUE_SIZE 128u
#else
#define RASTER_CACHED_CORNERS 32u
#define RASTER_QUEUE_SIZE 40u
#endif

/* Corners snap to 16ths of a pixel. A triangle is clipped only where it reaches further than the
 * guard band beyond the picture; within it, the spans are cut short. */
#define RASTER_SUBPIXEL_BITS 4
#define RASTER_SUBPIXELS 16
#define RASTER_GUARD_BAND 1024

/* The most fragments that are queued at once. */
#define RASTER_MOST_RUN 32

/* Bits after the point in a fragment's texel and depth. */
#define RASTER_TEXEL_BITS 12
#define RASTER_DEPTH_BITS 8
#define RASTER_FARTHEST 0xFFFFu

/* A channel of level n is stored as bias + n * level. The bias keeps rounding errors from carrying
 * it into its neighbour. The level is a trace over 256, so that a light which rounds to just under
 * 1 still leaves a texel as it is. */
#define RASTER_LEVEL_BIAS 128.0f
#define RASTER_LEVEL 256.0625f

/* What is interpolated besides the colour. */
enum { RASTER_U, RASTER_V, RASTER_DEPTH, RASTER_INVERSE_W };

/* A vertex on the screen. Its floats are already in a fragment's units. */
typedef struct raster_corner {
    float values[4];
    float colour[4];
    int32_t x; /* in subpixels, from the guard band's top left, and so never negative */
    int32_t y;
    uint32_t vertex; /* which one of the draw this is, in the cache */
    uint8_t outside; /* a bit for each clipping plane that it is beyond */
    bool is_shaded;  /* else only its place and depth have been worked out */
} raster_corner;

/* Values share a word so that one addition steps them all. */
typedef struct raster_fragment {
    /* U is the lower half and V the upper. A negative U takes one from V, a 4096th of a texel. */
    uint64_t texel;
    uint64_t colour; /* 16 bits a channel, red lowest */
    uint32_t level;  /* its depth, as it is stored */
    uint32_t index;  /* of its pixel in the target */
} raster_fragment;

typedef struct raster_state {
    raster_fragment queue[RASTER_QUEUE_SIZE];
    uint32_t queued;

    const animc_target *target;
    int32_t right; /* the pixels that may be drawn; the ends are not included */
    int32_t top;
    int32_t bottom;

    const animc_draw *draw;
    const animc_texture *texture; /* NULL if the draw's has no texels */
    uint16_t *depth;              /* NULL if the draw neither tests nor writes it */
    uint32_t depth_slack;         /* added to the stored depth: above RASTER_FARTHEST, all pass */
    uint32_t least_alpha;         /* pixels below it are dropped */
    /* A draw that may drop pixels learns only in the last stage where to write its depth. */
    bool writes_depth_early;
    bool writes_depth_late;
} raster_state;

/* A place before the division by w. The pixel (x / w, y / w) counts subpixels from the guard band's
 * top left, and z / w is the depth in a fragment's units. */
enum { RASTER_X, RASTER_Y, RASTER_Z, RASTER_W };

/* What a draw does to each of its vertices. Matrices are stored as v4_transform takes them. */
typedef struct raster_setup {
    float to_screen[16];
    float to_light[16]; /* gives the normal in draw space, and then N . light */
    float colour[4];
    float diffuse[4];
    float uv_origin[4];
    float u_step[4];
    float v_step[4];
    float near_plane;
    float far_plane;
    float right_plane; /* the guard band's far sides, in subpixels */
    float bottom_plane;
    unsigned culled; /* ANIMC_DRAW_CULL_ bits */
} raster_setup;

/* The pixels whose centres lie within a triangle's bounds, and which may be drawn. */
typedef struct raster_box {
    int32_t left;
    int32_t top;
    int32_t right;
    int32_t bottom;
    int32_t size; /* the longer side, before it was cut to the band */
} raster_box;

void animc_raster_set_up(raster_setup *setup, raster_state *state, const animc_draw_list *list,
                         const animc_draw *draw);

/* The corners run clockwise on the screen, and `area` is twice the triangle's, in subpixels. */
void animc_raster_triangle(raster_state *state, const raster_corner *const corners[3],
                           const raster_box *box, int64_t area);

/* Empties the queue into the target. */
void animc_raster_flush(raster_state *state);
void animc_raster_clear(const raster_state *state, const animc_draw_list *list);

#endif
