// Compares two versions of a mesh: its counts, its bounds, what its corners hold, and its morphs.
#include "model/digest.h"
#include "model/review/compare.h"
#include "model/review/describe.h"

#include <string.h>

// A corner of a triangle, as a walk through a mesh's ranges reaches it.
typedef struct CornerWalk {
    const Model *model;
    const animc_mesh *mesh;
    const animc_range *range;
    uint32_t at;
} CornerWalk;

static uint64_t step_to(CornerWalk *walk, uint32_t at, MeshAspect aspect) {
    walk->at = at;
    if (at == walk->range->first_index + walk->range->index_count) {
        walk->range++;
    }
    return digest_corner(walk->model, walk->mesh, aspect, walk->range, at);
}

static const char *weights_text(Arena *arena, CornerWalk walk, uint32_t vertex) {
    const animc_mesh *mesh = walk.mesh;
    Buf out = buf_new(arena);
    buf_put(&out, mesh->weights ? "" : "none");
    for (size_t i = 0; i < 4 && mesh->weights && mesh->weights[vertex].weight[i] > 0; i++) {
        const animc_binding *binding = &mesh->bindings[mesh->weights[vertex].binding[i]];
        buf_printf(&out, "%s%s %s", i > 0 ? " + " : "",
                   model_label(&walk.model->node_labels, binding->node),
                   describe_floats(arena, &mesh->weights[vertex].weight[i], 1));
    }
    return buf_text(&out);
}

static const char *colour_name(Arena *arena, animc_vertex_colour colour) {
    return str_format(arena, "(%d, %d, %d, %d)", colour.rgba[0], colour.rgba[1], colour.rgba[2],
                      colour.rgba[3]);
}

static const char *corner_text(Arena *arena, CornerWalk walk, MeshAspect aspect) {
    uint32_t index = animc_mesh_index(walk.mesh, walk.at);
    const animc_vertex *vertex = &walk.mesh->vertices[index];
    switch (aspect) {
    case MESH_NORMALS:
        return describe_floats(arena, vertex->normal, 3);
    case MESH_UVS:
        return describe_floats(arena, vertex->uv, 2);
    case MESH_MATERIALS:
        return model_label(&walk.model->material_labels, walk.range->material);
    case MESH_COLOURS:
        return colour_name(arena, model_vertex_colour(walk.model, walk.mesh, index));
    case MESH_SKIN:
        return weights_text(arena, walk, index);
    default:
        return describe_floats(arena, vertex->position, 3);
    }
}

// The meshes have as many corners, and differ in this aspect. Shows the first corner that does.
static void show_corners(ModelDiff *diff, const char *subject, CornerWalk before, CornerWalk after,
                         MeshAspect aspect) {
    static const char *const aspects[] = {"positions", "normals",      "texture coordinates",
                                          "materials", "skin weights", "vertex colours"};
    Arena *arena = diff->arena;
    const char *was = "in one arrangement";
    const char *now = "in another";
    size_t count = 0;
    for (uint32_t at = 0; at < before.mesh->index_count; at++) {
        if (step_to(&before, at, aspect) != step_to(&after, at, aspect) && count++ == 0) {
            was = corner_text(arena, before, aspect);
            now = corner_text(arena, after, aspect);
        }
    }
    if (strcmp(was, now) == 0) { // only a skin can differ in more than its text shows
        now = "the same with another inverse bind matrix";
    }
    const char *others = count > 1 ? str_format(arena, " (the first of %zu corners)", count) : "";
    model_diff_texts(diff, str_format(arena, "%s, %s%s", subject, aspects[aspect], others), was,
                     now);
}

void model_diff_meshes(ModelDiff *diff, const char *subject, size_t before, size_t after) {
    Arena *arena = diff->arena;
    const animc_mesh *old_mesh = &diff->before->meshes.items[before];
    const animc_mesh *new_mesh = &diff->after->meshes.items[after];
    model_diff_texts(diff, subject, describe_mesh(arena, diff->before, before),
                     describe_mesh(arena, diff->after, after));
    model_diff_part(diff, subject, "bounds", describe_bounds(arena, &old_mesh->bounds),
                    describe_bounds(arena, &new_mesh->bounds));
    if (old_mesh->index_count != new_mesh->index_count) {
        return;
    }
    for (MeshAspect aspect = 0; aspect < MESH_ASPECT_COUNT; aspect++) {
        if (digest_mesh(diff->before, old_mesh, aspect) !=
            digest_mesh(diff->after, new_mesh, aspect)) {
            show_corners(diff, subject, (CornerWalk){diff->before, old_mesh, old_mesh->ranges, 0},
                         (CornerWalk){diff->after, new_mesh, new_mesh->ranges, 0}, aspect);
            // The other aspects are tied to positions, and cannot be told apart once those move.
            if (aspect == MESH_POSITIONS) {
                break;
            }
        }
    }
}

void model_diff_morphs(ModelDiff *diff, const char *subject, size_t before, size_t after) {
    const char *was = describe_morph(diff->arena, diff->before, before);
    const char *now = describe_morph(diff->arena, diff->after, after);
    if (strcmp(was, now) == 0 &&
        digest_morph(diff->before, before) != digest_morph(diff->after, after)) {
        now = "as many, but other vertices or other ways";
    }
    model_diff_texts(diff, subject, was, now);
}
