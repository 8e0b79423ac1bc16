/* The rasteriser's first stage: it walks the list, and projects, lights and clips each draw's
 * vertices. animc_raster_private.h describes the whole. */
#include "animc_raster_private.h"

/* A texel coordinate is kept within this, in a fragment's units, so that differences fit too. */
#define RASTER_MOST_TEXEL 1073741824.0f
#define RASTER_NO_VERTEX UINT32_MAX

enum {
    RASTER_NEAR,
    RASTER_FAR,
    RASTER_LEFT,
    RASTER_RIGHT,
    RASTER_TOP,
    RASTER_BOTTOM,
    RASTER_PLANE_COUNT,
    /* Each plane adds at most one corner to a triangle. */
    RASTER_MOST_CORNERS = 3 + RASTER_PLANE_COUNT
};

typedef struct raster_work {
    raster_state state;
    raster_setup setup;
    /* The rows of the picture that triangles have reached, whether in this band or not. */
    int32_t highest;
    int32_t lowest;
    /* A vertex has one place here, by its low bits. Two spares serve a triangle whose own vertices
     * want the same place. */
    raster_corner cache[RASTER_CACHED_CORNERS + 2];
} raster_work;

/* ---- Vertices ---- */

/* A first guess from the exponent, and two steps of Newton's method: within 5 parts in a million.
 */
RASTER_HOT float raster_inverse_root(float x) {
    float root = f_from_bits(UINT32_C(0x5F375A86) - ((f_bits(x) & ~F_SIGN) >> 1));
    float half = f_mul(x, 0.5f);
    root = f_mul(root, f_sub(1.5f, f_mul(f_mul(half, root), root)));
    return f_mul(root, f_sub(1.5f, f_mul(f_mul(half, root), root)));
}

RASTER_HOT void place_vertex(const raster_work *work, const animc_vertex *vertex, float *place) {
    float outline = work->state.draw->outline;
    if (outline == 0.0f) {
        v4_transform(place, work->setup.to_screen, vertex->position);
        return;
    }
    float distance = f_mul(outline, raster_inverse_root(v3_dot(vertex->normal, vertex->normal)));
    float moved[3];
    for (int axis = 0; axis < 3; axis++) {
        moved[axis] = f_add(vertex->position[axis], f_mul(vertex->normal[axis], distance));
    }
    v4_transform(place, work->setup.to_screen, moved);
}

RASTER_HOT float light_vertex(const raster_setup *setup, unsigned lighting, const float *normal) {
    float turned[4];
    v4_transform(turned, setup->to_light, normal);
    float facing = lighting == ANIMC_LIGHT_PRIMITIVE
                       ? turned[3]
                       : f_mul(turned[3], raster_inverse_root(v3_dot(turned, turned)));
    float least = lighting == ANIMC_LIGHT_WRAPPED || lighting == ANIMC_LIGHT_TOON ? -1.0f : 0.0f;
    facing = facing > least ? facing : least;
    return facing < 1.0f ? facing : 1.0f;
}

/* Gives the texel in the first two of `texel`, and the colour, in a fragment's units. */
ANIMC_INLINE void shade_vertex(const raster_work *work, uint32_t index, float *texel,
                               float *colour) {
    static const float half_level[4] = {RASTER_LEVEL_BIAS, RASTER_LEVEL_BIAS, RASTER_LEVEL_BIAS,
                                        RASTER_LEVEL_BIAS};
    const raster_setup *setup = &work->setup;
    const animc_draw *draw = work->state.draw;
    const animc_vertex *vertex = &draw->vertices[index];
    bool is_toon = draw->lighting == ANIMC_LIGHT_TOON;
    float facing = draw->lighting == ANIMC_LIGHT_NONE
                       ? 0.0f
                       : light_vertex(setup, draw->lighting, vertex->normal);
    v4_add_scaled(texel, setup->uv_origin, setup->u_step,
                  is_toon ? f_add(facing, 1.0f) : vertex->uv[0]);
    v4_add_scaled(texel, texel, setup->v_step, is_toon ? 0.0f : vertex->uv[1]);
    v4_clamp(texel, texel, -RASTER_MOST_TEXEL, RASTER_MOST_TEXEL);
    v4_add_scaled(colour, setup->colour, setup->diffuse, facing);
    v4_clamp(colour, colour, 0.0f, 1.0f);
    if (draw->colours != NULL) {
        const uint8_t *own = draw->colours[index].rgba;
        float levels[4];
        v4_set(levels, own[0], own[1], own[2], own[3]);
        v4_mul(colour, colour, levels);
    }
    v4_add_scaled(colour, half_level, colour,
                  draw->colours != NULL ? RASTER_LEVEL : 255.0f * RASTER_LEVEL);
}

/* Positive on the side that is kept. */
ANIMC_INLINE float plane_distance(const raster_setup *setup, const float *place, unsigned plane) {
    switch (plane) {
    case RASTER_NEAR:
        return f_sub(place[RASTER_W], setup->near_plane);
    case RASTER_FAR:
        return f_sub(setup->far_plane, place[RASTER_W]);
    case RASTER_LEFT:
        return place[RASTER_X];
    case RASTER_RIGHT:
        return f_sub(f_mul(setup->right_plane, place[RASTER_W]), place[RASTER_X]);
    case RASTER_TOP:
        return place[RASTER_Y];
    default:
        return f_sub(f_mul(setup->bottom_plane, place[RASTER_W]), place[RASTER_Y]);
    }
}

/* NaN is beyond every plane. */
static uint8_t planes_beyond(const raster_setup *setup, const float *place) {
    unsigned outside = 0;
    for (unsigned plane = 0; plane < RASTER_PLANE_COUNT; plane++) {
        outside |= plane_distance(setup, place, plane) >= 0.0f ? 0u : 1u << plane;
    }
    return (uint8_t)outside;
}

/* Divides by w. Rounding may carry a clipped corner over its plane, so the pixel is clamped. */
RASTER_HOT void project(const float *place, raster_corner *corner) {
    static const float rounding[4] = {0.5f, 0.5f, 0.0f, 0.0f};
    const float most = (float)(ANIMC_RASTER_MAX_SIDE + 2 * RASTER_GUARD_BAND) * RASTER_SUBPIXELS;
    float inverse_w = f_div(1.0f, place[RASTER_W]);
    float divided[4];
    uint32_t whole[4];
    v4_add_scaled(divided, rounding, place, inverse_w);
    v4_set(corner->values, 0.0f, 0.0f, divided[RASTER_Z], inverse_w);
    v4_clamp(divided, divided, 0.0f, most);
    v4_truncate(whole, divided);
    corner->x = (int32_t)whole[RASTER_X];
    corner->y = (int32_t)whole[RASTER_Y];
}

static void fill_corner(const raster_work *work, uint32_t index, raster_corner *corner) {
    const raster_setup *setup = &work->setup;
    float place[4];
    place_vertex(work, &work->state.draw->vertices[index], place);
    project(place, corner);
    /* Nearly every vertex is well inside, which its pixel shows sooner than the planes do. */
    bool is_inside = place[RASTER_W] >= setup->near_plane && place[RASTER_W] <= setup->far_plane &&
                     corner->x > 0 && corner->y > 0 && (float)corner->x < setup->right_plane &&
                     (float)corner->y < setup->bottom_plane;
    corner->outside = is_inside ? 0 : planes_beyond(setup, place);
    corner->vertex = index;
    corner->is_shaded = false;
}

/* Vertices are lit only once a triangle of theirs turns out to be seen. */
static void shade_corner(const raster_work *work, raster_corner *corner) {
    float texel[4];
    shade_vertex(work, corner->vertex, texel, corner->colour);
    v4_set(corner->values, texel[RASTER_U], texel[RASTER_V], corner->values[RASTER_DEPTH],
           corner->values[RASTER_INVERSE_W]);
    corner->is_shaded = true;
}

/* ---- Triangles ---- */

/* The first pixel whose centre is at or after a subpixel. */
RASTER_HOT int32_t pixel_from(int32_t subpixel) {
    return ((subpixel + RASTER_SUBPIXELS - 1) >> RASTER_SUBPIXEL_BITS) - RASTER_GUARD_BAND;
}

RASTER_HOT int32_t lesser(int32_t a, int32_t b) {
    return a < b ? a : b;
}

RASTER_HOT int32_t greater(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* False if it is empty. */
RASTER_HOT bool find_box(raster_work *work, const raster_corner *a, const raster_corner *b,
                         const raster_corner *c, raster_box *box) {
    int32_t left = pixel_from(lesser(a->x, lesser(b->x, c->x)));
    int32_t right = pixel_from(greater(a->x, greater(b->x, c->x)));
    int32_t top = pixel_from(lesser(a->y, lesser(b->y, c->y)));
    int32_t bottom = pixel_from(greater(a->y, greater(b->y, c->y)));
    const raster_state *state = &work->state;
    work->highest = lesser(work->highest, top);
    work->lowest = greater(work->lowest, bottom);
    box->size = greater(right - left, bottom - top);
    box->left = greater(left, 0);
    box->right = lesser(right, state->right);
    box->top = greater(top, state->top);
    box->bottom = lesser(bottom, state->bottom);
    return lesser(box->right - box->left, box->bottom - box->top) > 0;
}

static void draw_corners(raster_work *work, raster_corner *a, raster_corner *b, raster_corner *c) {
    int64_t area = (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(c->x - a->x) * (b->y - a->y);
    unsigned winding = area > 0 ? ANIMC_DRAW_CULL_CW : ANIMC_DRAW_CULL_CCW;
    raster_box box;
    if (area == 0 || (work->setup.culled & winding) || !find_box(work, a, b, c, &box)) {
        return;
    }
    if (!a->is_shaded) {
        shade_corner(work, a);
    }
    if (!b->is_shaded) {
        shade_corner(work, b);
    }
    if (!c->is_shaded) {
        shade_corner(work, c);
    }
    const raster_corner *corners[3];
    corners[0] = a;
    corners[1] = area > 0 ? b : c;
    corners[2] = area > 0 ? c : b;
    animc_raster_triangle(&work->state, corners, &box, area > 0 ? area : -area);
}

/* ---- Clipping ---- */

/* A vertex before the division by w, where all of it changes evenly along a side. */
typedef struct raster_point {
    float place[4];
    float texel[4];
    float colour[4];
} raster_point;

static void fill_point(const raster_work *work, uint32_t index, raster_point *point) {
    place_vertex(work, &work->state.draw->vertices[index], point->place);
    shade_vertex(work, index, point->texel, point->colour);
}

static void mix_four(float *out, const float *from, const float *to, float share) {
    float difference[4];
    v4_sub(difference, to, from);
    v4_add_scaled(out, from, difference, share);
}

static void mix_points(raster_point *out, const raster_point *from, const raster_point *to,
                       float share) {
    mix_four(out->place, from->place, to->place, share);
    mix_four(out->texel, from->texel, to->texel, share);
    mix_four(out->colour, from->colour, to->colour, share);
}

/* Where a side crosses a plane. It is always measured from the end that is kept, so that two
 * triangles which share the side get the same point. */
static void cross_plane(const raster_setup *setup, unsigned plane, const raster_point *kept,
                        const raster_point *lost, raster_point *out) {
    float inside = plane_distance(setup, kept->place, plane);
    float beyond = plane_distance(setup, lost->place, plane);
    mix_points(out, kept, lost, f_div(inside, f_sub(inside, beyond)));
}

/* Rounding can make a polygon cross a plane more than twice, so the room is checked. */
static unsigned clip_polygon(const raster_setup *setup, unsigned plane, const raster_point *points,
                             unsigned count, raster_point *out) {
    unsigned kept = 0;
    for (unsigned i = 0; i < count && kept < RASTER_MOST_CORNERS; i++) {
        const raster_point *from = &points[i];
        const raster_point *to = &points[i + 1 < count ? i + 1 : 0];
        bool keeps_from = plane_distance(setup, from->place, plane) >= 0.0f;
        bool keeps_to = plane_distance(setup, to->place, plane) >= 0.0f;
        if (keeps_from) {
            mix_points(&out[kept++], from, from, 0.0f);
        }
        if (keeps_from != keeps_to && kept < RASTER_MOST_CORNERS) {
            cross_plane(setup, plane, keeps_from ? from : to, keeps_from ? to : from, &out[kept++]);
        }
    }
    return kept;
}

static void corner_of_point(const raster_point *point, raster_corner *corner) {
    project(point->place, corner);
    corner->values[RASTER_U] = point->texel[RASTER_U];
    corner->values[RASTER_V] = point->texel[RASTER_V];
    v4_copy(corner->colour, point->colour);
    corner->is_shaded = true;
}

static bool is_finite_point(const raster_point *point) {
    return f_is_finite(point->place[RASTER_X]) && f_is_finite(point->place[RASTER_Y]) &&
           f_is_finite(point->place[RASTER_Z]) && f_is_finite(point->place[RASTER_W]);
}

static ANIMC_APART void draw_clipped(raster_work *work, uint32_t a, uint32_t b, uint32_t c) {
    raster_point points[2][RASTER_MOST_CORNERS];
    fill_point(work, a, &points[0][0]);
    fill_point(work, b, &points[0][1]);
    fill_point(work, c, &points[0][2]);
    bool is_finite = is_finite_point(&points[0][0]) && is_finite_point(&points[0][1]) &&
                     is_finite_point(&points[0][2]);
    unsigned count = is_finite ? 3 : 0;
    for (unsigned plane = 0; plane < RASTER_PLANE_COUNT; plane++) {
        count =
            clip_polygon(&work->setup, plane, points[plane % 2], count, points[(plane + 1) % 2]);
    }
    const raster_point *fan = points[RASTER_PLANE_COUNT % 2];
    for (unsigned i = 2; i < count; i++) {
        raster_corner corners[3];
        corner_of_point(&fan[0], &corners[0]);
        corner_of_point(&fan[i - 1], &corners[1]);
        corner_of_point(&fan[i], &corners[2]);
        draw_corners(work, &corners[0], &corners[1], &corners[2]);
    }
}

/* ---- Shapes ---- */

RASTER_HOT raster_corner *corner_at(raster_work *work, uint32_t index, uint32_t slot) {
    raster_corner *corner = &work->cache[slot];
    if (corner->vertex != index) {
        fill_corner(work, index, corner);
    }
    return corner;
}

RASTER_HOT void draw_triangle(raster_work *work, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t count = work->state.draw->vertex_count;
    if (a >= count || b >= count || c >= count) {
        return;
    }
    uint32_t a_slot = a % RASTER_CACHED_CORNERS;
    uint32_t b_slot = b % RASTER_CACHED_CORNERS;
    uint32_t c_slot = c % RASTER_CACHED_CORNERS;
    c_slot = c_slot == a_slot || c_slot == b_slot ? RASTER_CACHED_CORNERS + 1 : c_slot;
    b_slot = b_slot == a_slot ? RASTER_CACHED_CORNERS : b_slot;
    raster_corner *first = corner_at(work, a, a_slot);
    raster_corner *second = corner_at(work, b, b_slot);
    raster_corner *third = corner_at(work, c, c_slot);
    if ((first->outside | second->outside | third->outside) == 0) {
        draw_corners(work, first, second, third);
    } else if ((first->outside & second->outside & third->outside) == 0) {
        draw_clipped(work, a, b, c);
    }
}

RASTER_HOT uint32_t index_at(const animc_draw *draw, uint32_t at) {
    /* The two triangles of a quad. */
    static const uint8_t corners[6] = {0, 1, 2, 0, 2, 3};
    if (draw->shape == ANIMC_SHAPE_QUADS) {
        return at / 6 * 4 + corners[at % 6];
    }
    if (draw->index_size == sizeof(uint16_t)) {
        return ((const uint16_t *)draw->indices)[at];
    }
    return draw->index_size == sizeof(uint32_t) ? ((const uint32_t *)draw->indices)[at]
                                                : ((const uint8_t *)draw->indices)[at];
}

static bool clip_line(const raster_setup *setup, raster_point ends[2]) {
    for (unsigned plane = 0; plane < RASTER_PLANE_COUNT; plane++) {
        bool keeps_first = plane_distance(setup, ends[0].place, plane) >= 0.0f;
        bool keeps_last = plane_distance(setup, ends[1].place, plane) >= 0.0f;
        if (!keeps_first && !keeps_last) {
            return false;
        }
        if (keeps_first != keeps_last) {
            cross_plane(setup, plane, &ends[keeps_last], &ends[keeps_first], &ends[keeps_first]);
        }
    }
    return is_finite_point(&ends[0]) && is_finite_point(&ends[1]);
}

/* A line is a strip that is one pixel across along the axis in which it moves less. It has its
 * first pixel and not its last, so a line that runs backwards is nudged forwards. */
static ANIMC_APART void draw_line(raster_work *work, uint32_t first) {
    raster_point ends[2];
    raster_corner corners[4];
    fill_point(work, first, &ends[0]);
    fill_point(work, first + 1, &ends[1]);
    if (!clip_line(&work->setup, ends)) {
        return;
    }
    for (unsigned i = 0; i < 4; i++) {
        corner_of_point(&ends[i / 2], &corners[i]);
    }
    int32_t across = corners[2].x - corners[0].x;
    int32_t down = corners[2].y - corners[0].y;
    bool is_steep = greater(down, -down) > greater(across, -across);
    int32_t nudge = (is_steep ? down : across) < 0;
    for (unsigned i = 0; i < 4; i++) {
        int32_t side = i % 2 == 0 ? -RASTER_SUBPIXELS / 2 : RASTER_SUBPIXELS / 2;
        corners[i].x = greater(corners[i].x + (is_steep ? side : nudge), 0);
        corners[i].y = greater(corners[i].y + (is_steep ? nudge : side), 0);
    }
    for (unsigned i = 0; i < 2; i++) {
        draw_corners(work, &corners[i], &corners[i + 1], &corners[i + 2]);
    }
}

/* ---- Draws ---- */

/* Its triangles or lines. */
static uint32_t count_primitives(const animc_draw *draw) {
    if (draw->vertices == NULL) {
        return 0;
    }
    if (draw->shape == ANIMC_SHAPE_QUADS || draw->shape == ANIMC_SHAPE_LINES) {
        return draw->shape == ANIMC_SHAPE_QUADS ? draw->vertex_count / 4 * 2
                                                : draw->vertex_count / 2;
    }
    return draw->indices != NULL ? draw->index_count / 3 : 0;
}

static void start_draw(raster_work *work, const animc_draw_list *list, const animc_draw *draw) {
    animc_raster_set_up(&work->setup, &work->state, list, draw);
    for (uint32_t i = 0; i < draw->vertex_count && i < RASTER_CACHED_CORNERS; i++) {
        work->cache[i].vertex = RASTER_NO_VERTEX;
    }
    work->cache[RASTER_CACHED_CORNERS].vertex = RASTER_NO_VERTEX;
    work->cache[RASTER_CACHED_CORNERS + 1].vertex = RASTER_NO_VERTEX;
}

static void draw_primitives(raster_work *work, const animc_draw *draw, uint32_t first,
                            uint32_t end) {
    for (; draw->shape == ANIMC_SHAPE_LINES && first < end; first++) {
        draw_line(work, 2 * first);
    }
    for (uint32_t at = 3 * first; first < end; first++, at += 3) {
        draw_triangle(work, index_at(draw, at), index_at(draw, at + 1), index_at(draw, at + 2));
    }
}

/* ---- Bands ---- */

/* The first band projects every primitive. It notes which rows each group of them reaches, so that
 * the other bands can pass over most groups. Groups beyond the last note are drawn in every band.
 */
#define RASTER_NOTE_COUNT 512u

typedef struct raster_notes {
    uint8_t rows[RASTER_NOTE_COUNT][2]; /* the first and the last, shifted right by `shift` */
    uint32_t group_size;
    unsigned shift;
    bool are_taken;
} raster_notes;

static void start_notes(raster_notes *notes, const animc_draw_list *list) {
    /* Each draw starts a new group, so the draws take up to half of the notes. */
    uint32_t share = RASTER_NOTE_COUNT -
                     (list->count < RASTER_NOTE_COUNT / 2 ? list->count : RASTER_NOTE_COUNT / 2);
    uint32_t total = 0;
    for (uint32_t i = 0; i < list->count && i < list->capacity; i++) {
        total += count_primitives(&list->draws[i]);
    }
    notes->group_size = total / share + 2;
    notes->are_taken = false;
    for (notes->shift = 0; list->height >> notes->shift >= UINT8_MAX;) {
        notes->shift++;
    }
}

static void take_note(const raster_work *work, raster_notes *notes, uint32_t group) {
    bool is_seen = work->highest < work->lowest && work->lowest > 0;
    int32_t first = is_seen ? greater(work->highest, 0) >> notes->shift : UINT8_MAX;
    notes->rows[group][0] = (uint8_t)lesser(first, UINT8_MAX);
    notes->rows[group][1] =
        (uint8_t)(is_seen ? lesser((work->lowest - 1) >> notes->shift, UINT8_MAX) : 0);
}

static bool misses_band(const raster_state *state, const raster_notes *notes, uint32_t group) {
    return notes != NULL && notes->are_taken && group < RASTER_NOTE_COUNT &&
           (notes->rows[group][0] > (state->bottom - 1) >> notes->shift ||
            notes->rows[group][1] < state->top >> notes->shift);
}

/* `group` is the number of the draw's first group, and the result that of the next draw's. */
static uint32_t draw_one(raster_work *work, const animc_draw_list *list, const animc_draw *draw,
                         raster_notes *notes, uint32_t group) {
    const uint32_t count = count_primitives(draw);
    bool has_started = false;
    for (uint32_t first = 0, end; first < count; first = end, group++) {
        end =
            notes != NULL && notes->group_size < count - first ? first + notes->group_size : count;
        if (misses_band(&work->state, notes, group)) {
            continue;
        }
        if (!has_started) {
            start_draw(work, list, draw);
            has_started = true;
        }
        work->highest = INT32_MAX;
        work->lowest = 0;
        draw_primitives(work, draw, first, end);
        if (notes != NULL && !notes->are_taken && group < RASTER_NOTE_COUNT) {
            take_note(work, notes, group);
        }
    }
    if (work->state.queued != 0) {
        animc_raster_flush(&work->state);
    }
    return group;
}

static void draw_band(const animc_draw_list *list, const animc_target *target,
                      raster_notes *notes) {
    raster_work work;
    int32_t width = lesser(list->width, ANIMC_RASTER_MAX_SIDE);
    int32_t height = lesser(list->height, ANIMC_RASTER_MAX_SIDE);
    work.state.target = target;
    work.state.queued = 0;
    work.state.right = lesser(width, target->stride);
    work.state.top = target->top;
    work.state.bottom = lesser(height, (int32_t)target->top + target->rows);
    work.setup.right_plane = (float)((width + 2 * RASTER_GUARD_BAND) * RASTER_SUBPIXELS);
    work.setup.bottom_plane = (float)((height + 2 * RASTER_GUARD_BAND) * RASTER_SUBPIXELS);
    if (target->pixels == NULL || target->format > ANIMC_TARGET_RGB565 ||
        work.state.bottom <= work.state.top) {
        return;
    }
    animc_raster_clear(&work.state, list);
    for (uint32_t i = 0, group = 0; i < list->count && i < list->capacity; i++) {
        group = draw_one(&work, list, &list->draws[i], notes, group);
    }
    if (notes != NULL) {
        notes->are_taken = true;
    }
}

void animc_raster(const animc_draw_list *list, const animc_target *target) {
    draw_band(list, target, NULL);
}

void animc_raster_bands(const animc_draw_list *list, animc_target *band, animc_band_sink *sink,
                        void *user) {
    const uint16_t rows = band->rows;
    raster_notes notes;
    start_notes(&notes, list);
    for (uint32_t top = 0; rows != 0 && top < list->height; top += rows) {
        band->top = (uint16_t)top;
        band->rows = (uint16_t)(list->height - top < rows ? list->height - top : rows);
        draw_band(list, band, &notes);
        sink(band, user);
    }
    band->top = 0;
    band->rows = rows;
}
