// Reads a mesh's SkinWeights, which list the vertices of each bone.
#include "model/skin.h"
#include "formats/x/reader.h"
#include "model/geometry.h"

// SkinWeights: the frame's name; count; the vertices; their weights; the offset matrix.
static void read_bone(XReader *reader, const XObject *object, Surface *surface) {
    Arena *arena = reader->context->arena;
    XValues values = x_values(reader, object);
    Str name = x_string(&values);
    uint32_t node = values.failed ? NAME_NONE
                                  : x_find_node(reader, name, values.last,
                                                "its vertices stay where they are in the mesh");
    uint32_t count = x_count(&values, 2, "weights");
    uint32_t *points = ARENA_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = x_index(&values, surface->points.count, "vertex");
    }
    for (uint32_t i = 0; i < count; i++) {
        float weight = 0;
        x_floats(&values, &weight, 1);
        if (weight < 0) {
            x_values_fail(&values, "model-value", "a weight cannot be negative");
        } else if (weight > 0 && !values.failed) {
            surface_add_weight(surface, points[i], surface->bindings.count, weight);
        }
    }
    animc_binding binding = {(uint16_t)node, x_matrix(&values)};
    if (node == NAME_NONE) {
        binding = (animc_binding){(uint16_t)surface->node, matrix_identity()};
    }
    VEC_PUSH(arena, &surface->bindings, binding);
    x_values_end(&values);
}

void x_read_skin(XReader *reader, const XObject *mesh, Surface *surface) {
    Context *context = reader->context;
    size_t errors = diag_error_count(context);
    for (const XObject *child = mesh->first_child; child; child = child->next) {
        if (x_is(child, "SkinWeights") &&
            draft_within_limit(reader->draft, x_place(reader, child), surface->bindings.count + 1,
                               MODEL_MAX_ITEMS, "bones in one skin")) {
            if (!surface->weights) {
                surface->weights =
                    ARENA_ARRAY(context->arena, animc_weights, surface->points.count);
            }
            read_bone(reader, child, surface);
        }
    }
    if (surface->weights && diag_error_count(context) == errors) {
        surface_complete_weights(context, surface);
    }
}
