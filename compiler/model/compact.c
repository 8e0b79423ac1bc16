// Quantises vertices: positions and texture coordinates to 16 bits of their mesh's range, normals
// to two bytes, and weights to one byte each.
#include "model/compact.h"

#include "base/trig.h"
#include "model/geometry.h"

#include <math.h>

// A compact vertex names a binding in one byte.
#define MAX_COMPACT_BINDINGS 256

// The even steps that cover one coordinate of all vertices.
static void measure_range(const animc_mesh *mesh, bool of_uv, int axis, float *least, float *step) {
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        double value = of_uv ? mesh->vertices[i].uv[axis] : mesh->vertices[i].position[axis];
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    *least = (float)low + 0.0F;
    *step = (float)((high - low) / UINT16_MAX);
}

static uint16_t quantise(float value, float least, float step) {
    double steps = step > 0 ? floor(((double)value - least) / step + 0.5) : 0;
    return (uint16_t)(steps < UINT16_MAX ? steps : UINT16_MAX);
}

// The angle between two directions; 0 if either is zero.
static double degrees_between(const float *a, const float *b) {
    double along = 0;
    double across = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        double cross = (double)a[i] * b[j] - (double)a[j] * b[i];
        along += (double)a[i] * b[i];
        across += cross * cross;
    }
    return across > 0 || along < 0 ? trig_atan2(sqrt(across), along) * 180 / TRIG_PI : 0;
}

// The inverse of expand_normal in runtime/animc_model_morph.c.
static void pack_normal(const float normal[3], int8_t packed[2]) {
    double sum = fabs((double)normal[0]) + fabs((double)normal[1]) + fabs((double)normal[2]);
    for (int i = 0; i < 2; i++) {
        double value = sum > 0 ? normal[i] / sum : 0;
        if (normal[2] < 0) {
            value = (1 - fabs(normal[1 - i] / sum)) * (normal[i] < 0 ? -1 : 1);
        }
        packed[i] = (int8_t)floor(value * ANIMC_COMPACT_NORMAL_ONE + 0.5);
    }
}

// Rounds down, and hands what is left to the weights that lost most. That keeps their order.
static animc_compact_weights pack_weights(const animc_weights *weights) {
    animc_compact_weights packed = {{0}, {0}};
    double lost[4];
    int left = ANIMC_COMPACT_WEIGHT_ONE;
    for (int i = 0; i < 4; i++) {
        double exact = (double)weights->weight[i] * ANIMC_COMPACT_WEIGHT_ONE;
        packed.weight[i] = (uint8_t)(exact < left ? exact : left);
        lost[i] = exact - packed.weight[i];
        left -= packed.weight[i];
    }
    for (; left > 0; left--) {
        int most = 0;
        for (int i = 1; i < 4; i++) {
            most = lost[i] > lost[most] ? i : most;
        }
        packed.weight[most]++;
        lost[most] -= 1;
    }
    for (int i = 0; i < 4; i++) {
        packed.binding[i] = packed.weight[i] > 0 ? (uint8_t)weights->binding[i] : 0;
    }
    return packed;
}

static const animc_compact_mesh *pack_mesh(Arena *arena, const animc_mesh *mesh) {
    animc_compact_mesh *compact = ARENA_NEW(arena, animc_compact_mesh);
    for (int axis = 0; axis < 3; axis++) {
        measure_range(mesh, false, axis, &compact->position_least[axis],
                      &compact->position_step[axis]);
    }
    for (int axis = 0; axis < 2; axis++) {
        measure_range(mesh, true, axis, &compact->uv_least[axis], &compact->uv_step[axis]);
    }
    animc_compact_vertex *vertices = ARENA_ARRAY(arena, animc_compact_vertex, mesh->vertex_count);
    animc_compact_weights *weights =
        mesh->weights ? ARENA_ARRAY(arena, animc_compact_weights, mesh->vertex_count) : NULL;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const animc_vertex *vertex = &mesh->vertices[i];
        for (int axis = 0; axis < 3; axis++) {
            vertices[i].position[axis] =
                quantise(vertex->position[axis], compact->position_least[axis],
                         compact->position_step[axis]);
        }
        for (int axis = 0; axis < 2; axis++) {
            vertices[i].uv[axis] =
                quantise(vertex->uv[axis], compact->uv_least[axis], compact->uv_step[axis]);
        }
        pack_normal(vertex->normal, vertices[i].normal);
        if (weights) {
            weights[i] = pack_weights(&mesh->weights[i]);
        }
    }
    compact->vertices = vertices;
    compact->weights = weights;
    return compact;
}

static void widen(float *error, const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *error = fmaxf(*error, fabsf(a[i] - b[i]));
    }
}

static void expand_mesh(Arena *arena, const animc_compact_mesh *compact, animc_mesh *mesh,
                        CompactError *error) {
    animc_vertex *vertices = ARENA_ARRAY(arena, animc_vertex, mesh->vertex_count);
    animc_weights *weights =
        mesh->weights ? ARENA_ARRAY(arena, animc_weights, mesh->vertex_count) : NULL;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const animc_vertex *exact = &mesh->vertices[i];
        animc_compact_expand(compact, i, &vertices[i], weights ? &weights[i] : NULL);
        widen(&error->position, exact->position, vertices[i].position, 3);
        widen(&error->uv, exact->uv, vertices[i].uv, 2);
        error->normal_degrees =
            fmaxf(error->normal_degrees, (float)degrees_between(exact->normal, vertices[i].normal));
        if (weights) {
            widen(&error->weight, mesh->weights[i].weight, weights[i].weight, 4);
        }
    }
    mesh->vertices = vertices;
    mesh->weights = weights;
}

void model_make_compact(Context *context, Model *model) {
    model->is_compact = true;
    for (size_t i = 0; i < model->meshes.count; i++) {
        animc_mesh *mesh = &model->meshes.items[i];
        if (mesh->binding_count > MAX_COMPACT_BINDINGS) {
            diag_error(context, model->span, "limit",
                       "mesh '%s' has %d bones, and a compact mesh can have %d",
                       model_label(&model->mesh_labels, i), mesh->binding_count,
                       MAX_COMPACT_BINDINGS);
            continue;
        }
        model->mesh_extras.items[i].compact = pack_mesh(context->arena, mesh);
        expand_mesh(context->arena, model->mesh_extras.items[i].compact, mesh,
                    &model->compact_error);
    }
    if (!floats_finite(&model->compact_error.position, 1) ||
        !floats_finite(&model->compact_error.uv, 1)) {
        diag_error(context, model->span, "not-finite",
                   "a mesh spans more than a 32-bit number can hold, so it cannot be compact");
    }
}
