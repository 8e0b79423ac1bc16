/* The rasteriser's second stage: from a triangle to the fragments that pass the depth test.
 *
 * Coverage is exact, so triangles that share an edge leave no gap and draw no pixel twice. Every
 * value at a pixel depends on the triangle and that pixel alone, never on where the band starts. */
#include "animc_raster_private.h"

/* Perspective may be ignored where that moves nothing by more than an eighth of a pixel. Over a
 * length L in which 1 / w changes by a share S, the shift is at most L * S / 4. */
#define RASTER_MOST_WARP 0.5f

/* ---- Coverage ---- */

/* A pixel is inside an edge if value + x_step * (pixels right of the box's left) >= 0. */
typedef struct raster_edge {
    int32_t value; /* on the present row */
    int32_t y_step;
    int32_t width;     /* the size of x_step, and at least 1 */
    int32_t is_left;   /* all ones if x_step is positive, so that the edge starts the span */
    int32_t not_right; /* INT32_MAX, or 0 if it is negative and the edge ends the span */
} raster_edge;

/* A centre that lies on an edge belongs to the triangle on its right. Level edges are left to the
 * box, which gives such a centre to the triangle below. */
RASTER_HOT void start_edge(raster_edge *edge, const raster_corner *from, const raster_corner *to,
                           int32_t x, int32_t y) {
    int32_t x_step = from->y - to->y;
    int32_t y_step = to->x - from->x;
    int64_t value =
        (int64_t)x_step * (x - from->x) + (int64_t)y_step * (y - from->y) - (x_step < 0);
    /* Rounds down. The offset keeps a negative number from being shifted. */
    const int64_t offset = (int64_t)1 << 40;
    edge->value =
        (int32_t)(((value + offset) >> RASTER_SUBPIXEL_BITS) - (offset >> RASTER_SUBPIXEL_BITS));
    edge->y_step = y_step;
    edge->width = (x_step < 0 ? -x_step : x_step) + (x_step == 0);
    edge->is_left = -(int32_t)(x_step > 0);
    edge->not_right = x_step < 0 ? 0 : INT32_MAX;
}

/* Narrows a span to the inside of an edge, and moves the edge to the next row. It has no branch,
 * since no processor can guess which way a small triangle's edges lean. */
RASTER_HOT void cross_edge(raster_edge *edge, int32_t *start, int32_t *end) {
    /* A left edge needs (width - 1 - value) / width, and a right one (value + width) / width. */
    int32_t crossing = ((edge->value ^ edge->is_left) + edge->width) / edge->width;
    int32_t least = crossing & edge->is_left;
    int32_t most = (crossing & ~-(int32_t)(edge->not_right != 0)) | edge->not_right;
    *start = least > *start ? least : *start;
    *end = most < *end ? most : *end;
    edge->value += edge->y_step;
}

/* ---- Runs of fragments ---- */

/* A fragment, or the step from one to the next. Steps may be negative: sums wrap around. */
typedef struct raster_fixed {
    uint64_t texel;
    uint64_t colour;
    uint32_t depth;
} raster_fixed;

RASTER_HOT uint64_t widen(uint32_t twos_complement) {
    return (uint64_t)(twos_complement ^ F_SIGN) - F_SIGN;
}

RASTER_HOT void to_fixed(raster_fixed *out, const float *values, const float *colour) {
    uint32_t wholes[4];
    uint32_t channels[4];
    v4_truncate(wholes, values);
    v4_truncate(channels, colour);
    out->texel = widen(wholes[RASTER_U]) + ((uint64_t)wholes[RASTER_V] << 32);
    out->colour = widen(channels[0]) + (widen(channels[1]) << 16) +
                  ((uint64_t)(channels[2] + (channels[3] << 16)) << 32);
    out->depth = wholes[RASTER_DEPTH];
}

RASTER_HOT void advance(raster_fixed *out, const raster_fixed *from, const raster_fixed *step,
                        int32_t times) {
    out->texel = from->texel + step->texel * (uint64_t)(int64_t)times;
    out->colour = from->colour + step->colour * (uint64_t)(int64_t)times;
    out->depth = from->depth + step->depth * (uint32_t)times;
}

/* 1 if a fragment passes the depth test, and else 0. It has no branch either. */
RASTER_HOT uint32_t test_depth(uint16_t *stored, uint32_t level, uint32_t slack, uint32_t writes) {
    uint32_t old = *stored;
    uint32_t passes = level < old + slack;
    *stored = (uint16_t)((passes & writes) != 0 ? level : old);
    return passes;
}

/* Queues up to RASTER_MOST_RUN pixels from `index` on. Each is stored whether it passes or not, and
 * the next overwrites one that failed. */
RASTER_HOT void queue_run(raster_state *state, const raster_fixed *first, const raster_fixed *step,
                          uint32_t index, int32_t count) {
    if (state->queued + (uint32_t)count > RASTER_QUEUE_SIZE) {
        animc_raster_flush(state);
    }
    raster_fragment *next = &state->queue[state->queued];
    uint16_t *depths = state->depth;
    const uint32_t slack = state->depth_slack;
    const uint32_t writes = state->writes_depth_early;
    const uint64_t texel_step = step->texel;
    const uint64_t colour_step = step->colour;
    const uint32_t depth_step = step->depth;
    uint64_t texel = first->texel;
    uint64_t colour = first->colour;
    uint32_t depth = first->depth;
    for (uint32_t end = index + (uint32_t)count; index != end; index++) {
        uint32_t level = (depth >> RASTER_DEPTH_BITS) & RASTER_FARTHEST;
        next->texel = texel;
        next->colour = colour;
        next->level = level;
        next->index = index;
        next += depths != NULL ? test_depth(&depths[index], level, slack, writes) : 1;
        texel += texel_step;
        colour += colour_step;
        depth += depth_step;
    }
    state->queued = (uint32_t)(next - state->queue);
}

/* ---- Interpolation ---- */

/* Four values that change evenly across the screen. */
typedef struct raster_plane {
    float origin[4]; /* at the pixel nearest to corner 0 */
    float x_step[4];
    float y_step[4];
} raster_plane;

/* What turns the differences along two sides into a plane. */
typedef struct raster_basis {
    float x_weights[2];
    float y_weights[2];
    float to_origin[2]; /* in pixels, from corner 0 */
    int32_t origin_x;
    int32_t origin_y;
} raster_basis;

RASTER_HOT void find_basis(raster_basis *basis, const raster_corner *const corners[3],
                           int64_t area) {
    /* Small processors convert 32 bits by an instruction, and 64 by a routine. */
    float size = f_rounded(area <= INT32_MAX ? (float)(int32_t)area : (float)area);
    float scale = f_div((float)RASTER_SUBPIXELS, size);
    int32_t x = corners[0]->x;
    int32_t y = corners[0]->y;
    basis->x_weights[0] = f_mul((float)(corners[2]->y - y), scale);
    basis->x_weights[1] = f_mul((float)(y - corners[1]->y), scale);
    basis->y_weights[0] = f_mul((float)(x - corners[2]->x), scale);
    basis->y_weights[1] = f_mul((float)(corners[1]->x - x), scale);
    int32_t column = (x + RASTER_SUBPIXELS / 2) >> RASTER_SUBPIXEL_BITS;
    int32_t row = (y + RASTER_SUBPIXELS / 2) >> RASTER_SUBPIXEL_BITS;
    basis->to_origin[0] = f_mul((float)(column * RASTER_SUBPIXELS - x), 1.0f / RASTER_SUBPIXELS);
    basis->to_origin[1] = f_mul((float)(row * RASTER_SUBPIXELS - y), 1.0f / RASTER_SUBPIXELS);
    basis->origin_x = column - RASTER_GUARD_BAND;
    basis->origin_y = row - RASTER_GUARD_BAND;
}

RASTER_HOT void find_plane(raster_plane *plane, const raster_basis *basis, const float *a,
                           const float *b, const float *c) {
    float to_b[4];
    float to_c[4];
    v4_sub(to_b, b, a);
    v4_sub(to_c, c, a);
    v4_scale(plane->x_step, to_b, basis->x_weights[0]);
    v4_add_scaled(plane->x_step, plane->x_step, to_c, basis->x_weights[1]);
    v4_scale(plane->y_step, to_b, basis->y_weights[0]);
    v4_add_scaled(plane->y_step, plane->y_step, to_c, basis->y_weights[1]);
    v4_add_scaled(plane->origin, a, plane->x_step, basis->to_origin[0]);
    v4_add_scaled(plane->origin, plane->origin, plane->y_step, basis->to_origin[1]);
}

RASTER_HOT uint32_t index_of(const raster_state *state, int32_t x, int32_t y) {
    return (uint32_t)(y - state->top) * state->target->stride + (uint32_t)x;
}

RASTER_HOT void find_span(raster_edge edges[3], const raster_box *box, int32_t *start,
                          int32_t *end) {
    *start = 0;
    *end = box->right - box->left;
    cross_edge(&edges[0], start, end);
    cross_edge(&edges[1], start, end);
    cross_edge(&edges[2], start, end);
}

/* A small triangle is stepped in integers from one origin, with no regard for perspective. */
static void fill_small(raster_state *state, const raster_corner *const corners[3],
                       const raster_box *box, const raster_basis *basis, raster_edge edges[3]) {
    raster_plane values;
    raster_plane colour;
    raster_fixed row;
    raster_fixed x_step;
    raster_fixed y_step;
    find_plane(&values, basis, corners[0]->values, corners[1]->values, corners[2]->values);
    find_plane(&colour, basis, corners[0]->colour, corners[1]->colour, corners[2]->colour);
    to_fixed(&row, values.origin, colour.origin);
    to_fixed(&x_step, values.x_step, colour.x_step);
    to_fixed(&y_step, values.y_step, colour.y_step);
    advance(&row, &row, &x_step, box->left - basis->origin_x);
    advance(&row, &row, &y_step, box->top - basis->origin_y);
    for (int32_t y = box->top; y < box->bottom; y++) {
        int32_t start;
        int32_t end;
        find_span(edges, box, &start, &end);
        if (start < end) {
            raster_fixed first;
            advance(&first, &row, &x_step, start);
            queue_run(state, &first, &x_step, index_of(state, box->left + start, y), end - start);
        }
        advance(&row, &row, &y_step, 1);
    }
}

/* In a large triangle, texel / w and colour / w change evenly, as do the depth and 1 / w. */
typedef struct raster_perspective {
    raster_plane values;
    raster_plane colour;
    float row_values[4]; /* in the origin's column, on the present row */
    float row_colour[4];
} raster_perspective;

/* The true values at a pixel `x` to the right of the origin. */
RASTER_HOT void evaluate(const raster_perspective *planes, int32_t x, float *values,
                         float *colour) {
    float factors[4];
    v4_add_scaled(values, planes->row_values, planes->values.x_step, (float)x);
    v4_add_scaled(colour, planes->row_colour, planes->colour.x_step, (float)x);
    float w = f_div(1.0f, values[RASTER_INVERSE_W]);
    v4_set(factors, w, w, 1.0f, 0.0f);
    v4_mul(values, values, factors);
    v4_scale(colour, colour, w);
    v4_clamp(colour, colour, RASTER_LEVEL_BIAS, RASTER_LEVEL_BIAS + 255.0f * RASTER_LEVEL);
}

/* Divides at the ends of each run, and steps evenly between them. */
static void fill_span(raster_state *state, const raster_perspective *planes, int32_t x,
                      uint32_t index, int32_t count, int32_t run) {
    float values[4];
    float colour[4];
    evaluate(planes, x, values, colour);
    while (count > 0) {
        /* The last run is measured to its own last pixel, which is still within the triangle. */
        int32_t length = count > run ? run : count;
        int32_t reach = count > run ? run : count - 1;
        float values_step[4];
        float colour_step[4];
        raster_fixed first;
        raster_fixed step;
        to_fixed(&first, values, colour);
        v4_copy(values_step, values);
        v4_copy(colour_step, colour);
        evaluate(planes, x + reach, values, colour);
        float share = f_div(1.0f, (float)(reach + (reach == 0)));
        v4_sub(values_step, values, values_step);
        v4_sub(colour_step, colour, colour_step);
        v4_scale(values_step, values_step, share);
        v4_scale(colour_step, colour_step, share);
        to_fixed(&step, values_step, colour_step);
        queue_run(state, &first, &step, index, length);
        x += length;
        index += (uint32_t)length;
        count -= length;
    }
}

/* The longest run over which perspective may be ignored, on a row where 1 / w is at least this. */
static int32_t longest_run(const raster_perspective *planes, int32_t first, int32_t last) {
    float step = planes->values.x_step[RASTER_INVERSE_W];
    float least = f_add(planes->row_values[RASTER_INVERSE_W],
                        f_mul(step, (float)(step < 0.0f ? last : first)));
    float allowed = f_mul(least, RASTER_MOST_WARP);
    int32_t run = RASTER_MOST_RUN;
    while (run > 2 && f_mul(f_abs(step), (float)(run * run)) > allowed) {
        run /= 2;
    }
    return run;
}

static ANIMC_APART void fill_large(raster_state *state, const raster_corner *const corners[3],
                                   const raster_box *box, const raster_basis *basis,
                                   raster_edge edges[3]) {
    float values[3][4];
    float colours[3][4];
    for (int i = 0; i < 3; i++) {
        float factors[4];
        float inverse_w = corners[i]->values[RASTER_INVERSE_W];
        v4_set(factors, inverse_w, inverse_w, 1.0f, 1.0f);
        v4_mul(values[i], corners[i]->values, factors);
        v4_scale(colours[i], corners[i]->colour, inverse_w);
    }
    raster_perspective planes;
    find_plane(&planes.values, basis, values[0], values[1], values[2]);
    find_plane(&planes.colour, basis, colours[0], colours[1], colours[2]);
    for (int32_t y = box->top; y < box->bottom; y++) {
        int32_t start;
        int32_t end;
        find_span(edges, box, &start, &end);
        if (start < end) {
            float down = (float)(y - basis->origin_y);
            int32_t x = box->left + start - basis->origin_x;
            v4_add_scaled(planes.row_values, planes.values.origin, planes.values.y_step, down);
            v4_add_scaled(planes.row_colour, planes.colour.origin, planes.colour.y_step, down);
            fill_span(state, &planes, x, index_of(state, box->left + start, y), end - start,
                      longest_run(&planes, x, x + end - start - 1));
        }
    }
}

static bool is_small(const raster_corner *const corners[3], const raster_box *box) {
    float a = corners[0]->values[RASTER_INVERSE_W];
    float b = corners[1]->values[RASTER_INVERSE_W];
    float c = corners[2]->values[RASTER_INVERSE_W];
    float least = a < b ? a : b;
    float most = a > b ? a : b;
    least = least < c ? least : c;
    most = most > c ? most : c;
    return box->size <= RASTER_MOST_RUN &&
           f_mul(f_sub(most, least), (float)box->size) <= f_mul(least, RASTER_MOST_WARP);
}

void animc_raster_triangle(raster_state *state, const raster_corner *const corners[3],
                           const raster_box *box, int64_t area) {
    int32_t x = (box->left + RASTER_GUARD_BAND) * RASTER_SUBPIXELS;
    int32_t y = (box->top + RASTER_GUARD_BAND) * RASTER_SUBPIXELS;
    raster_edge edges[3];
    start_edge(&edges[0], corners[0], corners[1], x, y);
    start_edge(&edges[1], corners[1], corners[2], x, y);
    start_edge(&edges[2], corners[2], corners[0], x, y);
    raster_basis basis;
    find_basis(&basis, corners, area);
    if (is_small(corners, box)) {
        fill_small(state, corners, box, &basis, edges);
    } else {
        fill_large(state, corners, box, &basis, edges);
    }
}
