// Turns a surface into what hardware draws: triangles sorted by material, over vertices that are
// shared wherever position, normal, texture coordinates and weights all agree.
#include "base/hash.h"
#include "model/geometry.h"
#include "model/triangulate.h"

#include <math.h>
#include <string.h>

// A point's normal is the mean of its faces', each counting by its area.
static void add_missing_normals(Arena *arena, Surface *surface) {
    double *sums = ARENA_ARRAY(arena, double, 3 * surface->points.count);
    for (size_t i = 0; i < surface->faces.count; i++) {
        Face face = surface->faces.items[i];
        double area[3];
        face_area_vector(surface, face, area);
        for (uint32_t k = 0; k < face.corner_count; k++) {
            Corner *corner = &surface->corners.items[face.first_corner + k];
            corner->normal = corner->point;
            for (size_t axis = 0; axis < 3; axis++) {
                sums[3 * (size_t)corner->point + axis] += area[axis];
            }
        }
    }
    VEC_RESERVE(arena, &surface->normals, surface->points.count);
    for (size_t i = 0; i < surface->points.count; i++) {
        const double *sum = &sums[3 * i];
        double length = sqrt(sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2]);
        Point3 normal = {{0}};
        for (size_t axis = 0; axis < 3 && length > 0; axis++) {
            normal.at[axis] = (float)(sum[axis] / length);
        }
        VEC_PUSH(arena, &surface->normals, normal);
    }
}

// ---- Merging vertices ----

typedef struct Welder {
    Arena *arena;
    const Surface *surface;
    VEC(animc_vertex) vertices;
    VEC(animc_weights) weights;
    uint32_t *slots; // open addressing: a vertex's number plus one
    size_t slot_mask;
} Welder;

// Neither type has padding, so their bytes can be hashed and compared.
typedef struct VertexKey {
    float values[sizeof(animc_vertex) / sizeof(float)];
    animc_weights weights;
} VertexKey;

static VertexKey key_of(const animc_vertex *vertex, const animc_weights *weights) {
    VertexKey key = {0};
    memcpy(key.values, vertex, sizeof key.values);
    for (size_t i = 0; i < COUNT_OF(key.values); i++) {
        key.values[i] += 0.0F; // makes the two zeroes one
    }
    if (weights) {
        key.weights = *weights;
    }
    return key;
}

static Str bytes_of(const VertexKey *key) {
    return (Str){(const char *)key, sizeof *key};
}

static uint32_t weld(Welder *welder, Corner corner) {
    const Surface *surface = welder->surface;
    const SurfacePoint *point = &surface->points.items[corner.point];
    const animc_weights *weights = surface->weights ? &surface->weights[corner.point] : NULL;
    animc_vertex vertex;
    memcpy(vertex.position, point->position, sizeof vertex.position);
    memcpy(vertex.normal, surface->normals.items[corner.normal].at, sizeof vertex.normal);
    memcpy(vertex.uv, point->uv, sizeof vertex.uv);

    VertexKey key = key_of(&vertex, weights);
    size_t slot = (size_t)hash64(bytes_of(&key)) & welder->slot_mask;
    for (; welder->slots[slot] != 0; slot = (slot + 1) & welder->slot_mask) {
        uint32_t known = welder->slots[slot] - 1;
        VertexKey other =
            key_of(&welder->vertices.items[known], weights ? &welder->weights.items[known] : NULL);
        if (str_equal(bytes_of(&key), bytes_of(&other))) {
            return known;
        }
    }
    VEC_PUSH(welder->arena, &welder->vertices, vertex);
    if (weights) {
        VEC_PUSH(welder->arena, &welder->weights, *weights);
    }
    welder->slots[slot] = (uint32_t)welder->vertices.count;
    return welder->slots[slot] - 1;
}

static Welder welder_new(Arena *arena, const Surface *surface) {
    size_t slot_count = 4;
    while (slot_count < surface->corners.count + surface->corners.count / 2) {
        slot_count *= 2;
    }
    return (Welder){.arena = arena,
                    .surface = surface,
                    .slots = ARENA_ARRAY(arena, uint32_t, slot_count),
                    .slot_mask = slot_count - 1};
}

// ---- The mesh ----

static int by_material(const void *a, const void *b) {
    return COMPARE(((const Face *)a)->material, ((const Face *)b)->material);
}

animc_mesh surface_to_mesh(Draft *draft, Surface *surface) {
    Arena *arena = draft->context->arena;
    if (surface->normals.count == 0) {
        add_missing_normals(arena, surface);
    }
    sort_stable(arena, surface->faces.items, surface->faces.count, sizeof(Face), by_material);

    VEC(uint32_t) indices = {0};
    VEC(animc_range) ranges = {0};
    for (size_t i = 0; i < surface->faces.count; i++) {
        Face face = surface->faces.items[i];
        if (face.corner_count < 3) {
            continue;
        }
        if (ranges.count == 0 || VEC_LAST(&ranges).material != face.material) {
            VEC_PUSH(arena, &ranges, (animc_range){face.material, (uint32_t)indices.count, 0});
        }
        uint32_t count = 3 * (face.corner_count - 2);
        VEC_RESERVE(arena, &indices, indices.count + count);
        face_triangulate(draft, surface, face, indices.items + indices.count);
        indices.count += count;
        VEC_LAST(&ranges).index_count += count;
    }
    Welder welder = welder_new(arena, surface);
    for (size_t i = 0; i < indices.count; i++) {
        indices.items[i] = weld(&welder, surface->corners.items[indices.items[i]]);
    }
    return (animc_mesh){
        .vertices = welder.vertices.items,
        .indices = indices.items,
        .ranges = ranges.items,
        .weights = welder.weights.items,
        .bindings = surface->bindings.items,
        .vertex_count = (uint32_t)welder.vertices.count,
        .index_count = (uint32_t)indices.count,
        .range_count = (uint16_t)ranges.count,
        .binding_count = (uint16_t)surface->bindings.count,
        .node = (uint16_t)surface->node,
        .index_size = sizeof(uint32_t),
    };
}
