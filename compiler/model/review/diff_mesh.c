// Compares two versions of a mesh: its counts, its bounds, and what its corners hold.
#include "model/digest.h"
#include "model/review/describe.h"
#include "model/review/differ.h"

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
    case MESH_SKIN:
        return weights_text(arena, walk, index);
    default:
        return describe_floats(arena, vertex->position, 3);
    }
}

// The meshes have as many corners, and differ in this aspect. Shows the first corner that does.
static void show_corners(Differ *differ, const char *subject, CornerWalk before, CornerWalk after,
                         MeshAspect aspect) {
    static const char *const aspects[] = {"positions", "normals", "texture coordinates",
                                          "materials", "skin weights"};
    Arena *arena = differ->arena;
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
    differ_compare(differ, str_format(arena, "%s, %s%s", subject, aspects[aspect], others), was,
                   now);
}

void differ_compare_meshes(Differ *differ, const char *subject, size_t before, size_t after) {
    Arena *arena = differ->arena;
    const animc_mesh *old_mesh = &differ->before->meshes.items[before];
    const animc_mesh *new_mesh = &differ->after->meshes.items[after];
    differ_compare(differ, subject, describe_mesh(arena, differ->before, before),
                   describe_mesh(arena, differ->after, after));
    differ_compare_part(differ, subject, "bounds", describe_bounds(arena, &old_mesh->bounds),
                        describe_bounds(arena, &new_mesh->bounds));
    if (old_mesh->index_count != new_mesh->index_count) {
        return;
    }
    for (MeshAspect aspect = 0; aspect < MESH_ASPECT_COUNT; aspect++) {
        if (digest_mesh(differ->before, old_mesh, aspect) !=
            digest_mesh(differ->after, new_mesh, aspect)) {
            show_corners(differ, subject,
                         (CornerWalk){differ->before, old_mesh, old_mesh->ranges, 0},
                         (CornerWalk){differ->after, new_mesh, new_mesh->ranges, 0}, aspect);
            // The other aspects are tied to positions, and cannot be told apart once those move.
            if (aspect == MESH_POSITIONS) {
                break;
            }
        }
    }
}
