// Turns a surface into what hardware draws: triangles sorted by material, over vertices that are
// shared wherever position, normal, texture coordinates, weights, colour and morphs all agree.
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
    VEC(uint32_t) points;  // by vertex: the point that it was made from
    const uint32_t *kinds; // by point: equal where colours and morphs are; NULL if all are
    uint32_t *slots;       // open addressing: a vertex's number plus one
    size_t slot_mask;
} Welder;

// Neither type has padding, so their bytes can be hashed and compared.
typedef struct VertexKey {
    float values[sizeof(animc_vertex) / sizeof(float)];
    animc_weights weights;
    uint32_t kind;
} VertexKey;

// Numbers the points so that two have one number if they have the same colour and every morph does
// the same to both. Each thing that is learnt of a point turns its number into a new one.
static const uint32_t *number_kinds(Arena *arena, const Surface *surface) {
    if (!surface->colours && surface->morphs.count == 0) {
        return NULL;
    }
    uint32_t *kinds = ARENA_ARRAY(arena, uint32_t, surface->points.count);
    Arena *scratch = arena_create();
    Names seen = {0};
    names_add(scratch, &seen, str_of(""), NULL); // 0 is a point of which nothing is known
    for (size_t i = 0; surface->colours && i < surface->points.count; i++) {
        Str colour = {(const char *)&surface->colours[i], sizeof *surface->colours};
        kinds[i] = names_add(scratch, &seen, colour, NULL);
    }
    for (uint32_t m = 0; m < surface->morphs.count; m++) {
        const SurfaceMorph *morph = &surface->morphs.items[m];
        for (size_t i = 0; i < morph->changes.count; i++) {
            struct {
                uint32_t morph;
                PointChange change;
            } step = {m, morph->changes.items[i]};
            uint32_t *kind = &kinds[step.change.offset.vertex];
            step.change.offset.vertex = *kind;
            *kind = names_add(scratch, &seen, (Str){(const char *)&step, sizeof step}, NULL);
        }
    }
    arena_destroy(scratch);
    return kinds;
}

static VertexKey key_of(const Welder *welder, const animc_vertex *vertex, uint32_t point) {
    VertexKey key = {.kind = welder->kinds ? welder->kinds[point] : 0};
    memcpy(key.values, vertex, sizeof key.values);
    for (size_t i = 0; i < COUNT_OF(key.values); i++) {
        key.values[i] += 0.0F; // makes the two zeroes one
    }
    if (welder->surface->weights) {
        key.weights = welder->surface->weights[point];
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

    VertexKey key = key_of(welder, &vertex, corner.point);
    size_t slot = (size_t)hash64(bytes_of(&key)) & welder->slot_mask;
    for (; welder->slots[slot] != 0; slot = (slot + 1) & welder->slot_mask) {
        uint32_t known = welder->slots[slot] - 1;
        VertexKey other =
            key_of(welder, &welder->vertices.items[known], welder->points.items[known]);
        if (str_equal(bytes_of(&key), bytes_of(&other))) {
            return known;
        }
    }
    VEC_PUSH(welder->arena, &welder->vertices, vertex);
    VEC_PUSH(welder->arena, &welder->points, corner.point);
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
                    .kinds = number_kinds(arena, surface),
                    .slots = ARENA_ARRAY(arena, uint32_t, slot_count),
                    .slot_mask = slot_count - 1};
}

// ---- Colours and morphs ----

// NULL if all are white, which is what a mesh without colours means.
static const animc_vertex_colour *colours_of(const Welder *welder) {
    static const animc_vertex_colour white = {{255, 255, 255, 255}};
    if (!welder->surface->colours) {
        return NULL;
    }
    size_t count = welder->points.count;
    animc_vertex_colour *colours = ARENA_ARRAY(welder->arena, animc_vertex_colour, count);
    bool all_white = true;
    for (size_t i = 0; i < count; i++) {
        colours[i] = welder->surface->colours[welder->points.items[i]];
        all_white = all_white && memcmp(&colours[i], &white, sizeof white) == 0;
    }
    return all_white ? NULL : colours;
}

// The vertices that were made from each point, as linked lists of their numbers plus one.
typedef struct PointVertices {
    uint32_t *first; // by point
    uint32_t *next;  // by vertex
} PointVertices;

static int by_vertex(const void *a, const void *b) {
    return COMPARE(((const PointChange *)a)->offset.vertex,
                   ((const PointChange *)b)->offset.vertex);
}

static animc_morph morph_of(Arena *arena, const SurfaceMorph *morph, PointVertices vertices) {
    Arena *scratch = arena_create();
    VEC(PointChange) changes = {0};
    bool repaints = false;
    for (size_t i = 0; i < morph->changes.count; i++) {
        PointChange change = morph->changes.items[i];
        for (uint32_t link = vertices.first[change.offset.vertex]; link != 0;
             link = vertices.next[link - 1]) {
            change.offset.vertex = link - 1;
            VEC_PUSH(scratch, &changes, change);
            repaints |= !floats_zero(change.paint.uv, 2) || !floats_zero(change.paint.rgba, 4);
        }
    }
    sort_stable(scratch, changes.items, changes.count, sizeof *changes.items, by_vertex);
    animc_morph_offset *offsets = ARENA_ARRAY(arena, animc_morph_offset, changes.count);
    animc_morph_paint *paints =
        repaints ? ARENA_ARRAY(arena, animc_morph_paint, changes.count) : NULL;
    for (size_t i = 0; i < changes.count; i++) {
        offsets[i] = changes.items[i].offset;
        if (paints) {
            paints[i] = changes.items[i].paint;
        }
    }
    arena_destroy(scratch);
    return (animc_morph){offsets, paints, (uint32_t)changes.count};
}

static void add_morphs(Model *model, const Welder *welder) {
    Arena *arena = welder->arena;
    const Surface *surface = welder->surface;
    if (surface->morphs.count == 0) {
        return;
    }
    PointVertices vertices = {ARENA_ARRAY(arena, uint32_t, surface->points.count),
                              ARENA_ARRAY(arena, uint32_t, welder->points.count)};
    for (uint32_t i = 0; i < welder->points.count; i++) {
        vertices.next[i] = vertices.first[welder->points.items[i]];
        vertices.first[welder->points.items[i]] = i + 1;
    }
    for (size_t i = 0; i < surface->morphs.count; i++) {
        const SurfaceMorph *morph = &surface->morphs.items[i];
        model_label_add(arena, &model->morph_labels, str_of(morph->source.target.name));
        VEC_PUSH(arena, &model->morph_sources, morph->source);
        VEC_LAST(&model->morph_sources).mesh = (uint32_t)model->meshes.count - 1;
        VEC_PUSH(arena, &model->morphs, morph_of(arena, morph, vertices));
    }
}

// ---- The mesh ----

static void add_extras(Draft *draft, const Welder *welder) {
    Model *model = draft->model;
    const Surface *surface = welder->surface;
    animc_mesh_extras extras = {
        .colours = colours_of(welder),
        .first_morph = (uint16_t)(surface->morphs.count > 0 ? model->morphs.count : 0),
        .morph_count = (uint16_t)surface->morphs.count,
        .switch_slot = ANIMC_MODEL_NONE,
        .hidden = surface->hidden,
        .two_sided = surface->two_sided,
    };
    VEC_PUSH(welder->arena, &model->mesh_extras, extras);
    VEC_PUSH(welder->arena, &model->mesh_switches, surface->display_switch);
    if (draft_within_limit(draft, surface->span, model->morphs.count + surface->morphs.count,
                           MODEL_MAX_ITEMS, "morphs")) {
        add_morphs(model, welder);
    }
}

static int by_material(const void *a, const void *b) {
    return COMPARE(((const Face *)a)->material, ((const Face *)b)->material);
}

void draft_add_mesh(Draft *draft, Surface *surface) {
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
    if (indices.count == 0) {
        return;
    }
    Welder welder = welder_new(arena, surface);
    for (size_t i = 0; i < indices.count; i++) {
        indices.items[i] = weld(&welder, surface->corners.items[indices.items[i]]);
    }
    animc_mesh mesh = {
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
    model_label_add(arena, &draft->model->mesh_labels, str_of(surface->name));
    VEC_PUSH(arena, &draft->model->meshes, mesh);
    add_extras(draft, &welder);
}
