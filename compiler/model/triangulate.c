// A convex face becomes a fan from its first corner. A concave one loses an ear at a time: a
// corner whose triangle holds no other corner.
#include "model/triangulate.h"

#include <math.h>

// Finding ears takes quadratic time or worse, so a model gets this many point tests in all.
#define CONCAVE_WORK_BUDGET 50000000

// A face seen along the axis that it most nearly faces, turning left.
typedef struct Outline {
    const Surface *surface;
    Face face;
    int across;
    int up;
} Outline;

static const float *position_of(const Surface *surface, Face face, uint32_t corner) {
    return surface->points.items[surface->corners.items[face.first_corner + corner].point].position;
}

void face_area_vector(const Surface *surface, Face face, double vector[3]) {
    vector[0] = vector[1] = vector[2] = 0;
    for (uint32_t i = 2; i < face.corner_count; i++) {
        const float *origin = position_of(surface, face, 0);
        const float *a = position_of(surface, face, i - 1);
        const float *b = position_of(surface, face, i);
        for (int axis = 0; axis < 3; axis++) {
            int u = (axis + 1) % 3;
            int v = (axis + 2) % 3;
            vector[axis] += ((double)a[u] - origin[u]) * ((double)b[v] - origin[v]) -
                            ((double)a[v] - origin[v]) * ((double)b[u] - origin[u]);
        }
    }
}

static Outline outline_of(const Surface *surface, Face face) {
    double normal[3];
    face_area_vector(surface, face, normal);
    int facing = fabs(normal[1]) > fabs(normal[0]) ? 1 : 0;
    facing = fabs(normal[2]) > fabs(normal[facing]) ? 2 : facing;
    int first = (facing + 1) % 3;
    int second = (facing + 2) % 3;
    return normal[facing] < 0 ? (Outline){surface, face, second, first}
                              : (Outline){surface, face, first, second};
}

// Positive if the way from corner a through b to c turns left.
static double turn(const Outline *outline, uint32_t a, uint32_t b, uint32_t c) {
    const float *p = position_of(outline->surface, outline->face, a);
    const float *q = position_of(outline->surface, outline->face, b);
    const float *r = position_of(outline->surface, outline->face, c);
    int u = outline->across;
    int v = outline->up;
    return ((double)q[u] - p[u]) * ((double)r[v] - p[v]) -
           ((double)q[v] - p[v]) * ((double)r[u] - p[u]);
}

static bool is_convex(const Outline *outline) {
    uint32_t count = outline->face.corner_count;
    for (uint32_t i = 0; i < count; i++) {
        if (turn(outline, i, (i + 1) % count, (i + 2) % count) < 0) {
            return false;
        }
    }
    return true;
}

// Whether the corner after `a` is an ear. `next` links the corners that are left.
static bool is_ear(const Outline *outline, const uint32_t *next, uint32_t a, size_t *work) {
    uint32_t b = next[a];
    uint32_t c = next[b];
    ++*work;
    if (turn(outline, a, b, c) < 0) {
        return false;
    }
    for (uint32_t other = next[c]; other != a; other = next[other]) {
        ++*work;
        double sides[3] = {turn(outline, a, b, other), turn(outline, b, c, other),
                           turn(outline, c, a, other)};
        // On two sides at once is on a corner, as where an outline goes out to a hole and back.
        bool on_corner = (sides[0] == 0) + (sides[1] == 0) + (sides[2] == 0) > 1;
        if (sides[0] >= 0 && sides[1] >= 0 && sides[2] >= 0 && !on_corner) {
            return false;
        }
    }
    return true;
}

static void cut_ears(Draft *draft, const Outline *outline, uint32_t *corners) {
    uint32_t left = outline->face.corner_count;
    uint32_t *next = ARENA_ARRAY(draft->context->arena, uint32_t, left);
    for (uint32_t i = 0; i < left; i++) {
        next[i] = (i + 1) % left;
    }
    bool gave_up = false;
    uint32_t at = 0;
    for (; left >= 3; left--) {
        uint32_t misses = 0;
        while (left > 3 && !gave_up && !is_ear(outline, next, at, &draft->concave_work)) {
            at = next[at];
            gave_up = ++misses == left || draft->concave_work > CONCAVE_WORK_BUDGET;
        }
        gave_up = gave_up || (left > 3 && draft->concave_work > CONCAVE_WORK_BUDGET);
        *corners++ = outline->face.first_corner + at;
        *corners++ = outline->face.first_corner + next[at];
        *corners++ = outline->face.first_corner + next[next[at]];
        next[at] = next[next[at]];
    }
    if (gave_up) {
        diag_warning(draft->context, outline->surface->span, "model-approximate",
                     "a face crosses itself or is too intricate to cut exactly; "
                     "export the mesh as triangles");
    }
}

void face_triangulate(Draft *draft, const Surface *surface, Face face, uint32_t *corners) {
    if (face.corner_count > 3) {
        Outline outline = outline_of(surface, face);
        if (!is_convex(&outline)) {
            cut_ears(draft, &outline, corners);
            return;
        }
    }
    for (uint32_t i = 2; i < face.corner_count; i++) {
        *corners++ = face.first_corner;
        *corners++ = face.first_corner + i - 1;
        *corners++ = face.first_corner + i;
    }
}
