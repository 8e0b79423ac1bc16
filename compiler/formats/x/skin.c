// Reads a mesh's SkinWeights. The file lists the vertices of each bone; hardware wants the bones
// of each vertex, four at most, with weights that add up to 1.
#include "formats/x/reader.h"
#include "model/geometry.h"

#include <math.h>

#define SLOTS 4
// Weights whose sum is this near to 1 keep the bits that the file gave them.
#define SUM_TOLERANCE 1e-5
// Past this, scaling them is worth a warning.
#define SUM_WARNING_TOLERANCE 1e-2

// Keeps the heaviest, and among equals the earliest. False if one had to go.
static bool insert_weight(animc_weights *weights, uint16_t binding, float weight) {
    bool had_room = weights->weight[SLOTS - 1] == 0;
    for (int slot = SLOTS - 1; slot >= 0 && weights->weight[slot] < weight; slot--) {
        if (slot < SLOTS - 1) {
            weights->weight[slot + 1] = weights->weight[slot];
            weights->binding[slot + 1] = weights->binding[slot];
        }
        weights->weight[slot] = weight;
        weights->binding[slot] = binding;
    }
    return had_room;
}

// SkinWeights: the frame's name; count; the vertices; their weights; the offset matrix.
// False if a weight had to go.
static bool read_bone(XReader *reader, const XObject *object, Surface *surface) {
    Arena *arena = reader->context->arena;
    XValues values = x_values(reader, object);
    Str name = x_string(&values);
    uint32_t node = values.failed ? NAME_NONE : x_find_node(reader, name, values.last);
    uint32_t count = x_count(&values, 2, "weights");
    uint32_t *points = ARENA_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = x_index(&values, surface->points.count, "vertex");
    }
    bool kept_all = true;
    for (uint32_t i = 0; i < count; i++) {
        float weight = 0;
        x_floats(&values, &weight, 1);
        if (weight < 0) {
            x_values_fail(&values, "model-value", "a weight cannot be negative");
        } else if (weight > 0) {
            uint16_t binding = (uint16_t)surface->bindings.count;
            kept_all &= insert_weight(&surface->weights[points[i]], binding, weight);
        }
    }
    animc_binding binding = {(uint16_t)node, x_matrix(&values)};
    VEC_PUSH(arena, &surface->bindings, binding);
    x_values_end(&values);
    return kept_all;
}

// A vertex that no bone claims follows the mesh's own node. False if a sum was far from 1.
static bool complete_weights(Arena *arena, Surface *surface) {
    size_t own_binding = surface->bindings.count;
    bool near_one = true;
    for (size_t i = 0; i < surface->points.count; i++) {
        animc_weights *weights = &surface->weights[i];
        double sum = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            sum += weights->weight[slot];
        }
        if (sum == 0) {
            insert_weight(weights, (uint16_t)own_binding, 1);
            if (surface->bindings.count == own_binding) {
                animc_binding binding = {(uint16_t)surface->node, matrix_identity()};
                VEC_PUSH(arena, &surface->bindings, binding);
            }
        } else if (fabs(sum - 1) > SUM_TOLERANCE) {
            near_one = near_one && fabs(sum - 1) <= SUM_WARNING_TOLERANCE;
            for (int slot = 0; slot < SLOTS; slot++) {
                weights->weight[slot] = (float)(weights->weight[slot] / sum);
            }
        }
    }
    return near_one;
}

void x_read_skin(XReader *reader, const XObject *mesh, Surface *surface) {
    Context *context = reader->context;
    size_t errors = diag_error_count(context);
    bool kept_all = true;
    for (const XObject *child = mesh->first_child; child; child = child->next) {
        if (x_is(child, "SkinWeights") &&
            draft_within_limit(reader->draft, x_place(reader, child), surface->bindings.count + 1,
                               MODEL_MAX_ITEMS, "bones in one skin")) {
            if (!surface->weights) {
                surface->weights =
                    ARENA_ARRAY(context->arena, animc_weights, surface->points.count);
            }
            kept_all &= read_bone(reader, child, surface);
        }
    }
    if (!surface->weights || diag_error_count(context) > errors) {
        return;
    }
    bool near_one = complete_weights(context->arena, surface);
    if (!kept_all) {
        diag_warning(context, surface->span, "model-approximate",
                     "some vertices have more than four weights; the four heaviest are kept");
    } else if (!near_one) {
        diag_warning(context, surface->span, "model-approximate",
                     "the weights of some vertices do not add up to 1, and are scaled so they do");
    }
}
