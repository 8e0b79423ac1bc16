// Compares two models: first as wholes, then item by item.
#include "model/review/diff.h"

#include "model/review/describe.h"
#include "model/review/differ.h"

#include <string.h>

// Past this a list tells a reviewer nothing more.
#define MOST_CHANGES 500

void differ_compare(Differ *differ, const char *subject, const char *before, const char *after) {
    if (before && after && strcmp(before, after) == 0) {
        return;
    }
    if (differ->changes->list.count < MOST_CHANGES) {
        VEC_PUSH(differ->arena, &differ->changes->list,
                 (Change){.subject = subject, .before = before, .after = after});
    } else {
        differ->changes->omitted++;
    }
}

void differ_compare_part(Differ *differ, const char *subject, const char *part, const char *before,
                         const char *after) {
    if (strcmp(before, after) != 0) {
        differ_compare(differ, str_format(differ->arena, "%s, %s", subject, part), before, after);
    }
}

static void compare_counts(Differ *differ, const char *subject, size_t before, size_t after) {
    differ_compare(differ, subject, str_format(differ->arena, "%zu", before),
                   str_format(differ->arena, "%zu", after));
}

static void compare_wholes(Differ *differ) {
    const Model *before = differ->before;
    const Model *after = differ->after;
    differ_compare(differ, "axes", model_axes_text(before->axes), model_axes_text(after->axes));
    differ_compare(differ, "texture coordinates",
                   before->uv_in_texels ? "in texels" : "from 0 to 1",
                   after->uv_in_texels ? "in texels" : "from 0 to 1");
    compare_counts(differ, "vertices", before->vertex_count, after->vertex_count);
    compare_counts(differ, "triangles", before->triangle_count, after->triangle_count);
    differ_compare(differ, "bounds", describe_bounds(differ->arena, &before->runtime.bounds),
                   describe_bounds(differ->arena, &after->runtime.bounds));
}

// ---- Items that both models have ----

static const char *axes_of(Arena *arena, const animc_matrix *matrix) {
    return str_format(arena, "%s %s %s", describe_floats(arena, matrix->m[0], 3),
                      describe_floats(arena, matrix->m[1], 3),
                      describe_floats(arena, matrix->m[2], 3));
}

static void compare_nodes(Differ *differ, const char *subject, size_t before, size_t after) {
    Arena *arena = differ->arena;
    const char *old_parent = model_parent_name(differ->before, before);
    const char *new_parent = model_parent_name(differ->after, after);
    differ_compare_part(differ, subject, "parent", old_parent ? old_parent : "(none)",
                        new_parent ? new_parent : "(none)");
    const animc_transform *old_rest = &differ->before->clips.bones.items[before].rest;
    const animc_transform *new_rest = &differ->after->clips.bones.items[after].rest;
    bool axes_explained = false;
    for (ClipChannel channel = 0; channel < CLIP_CHANNEL_COUNT; channel++) {
        size_t width = clip_channel_width(channel);
        const char *was = describe_floats(arena, clip_channel_of(old_rest, channel), width);
        const char *now = describe_floats(arena, clip_channel_of(new_rest, channel), width);
        differ_compare_part(differ, subject, clip_channel_name(channel), was, now);
        axes_explained |= channel != CLIP_TRANSLATION && strcmp(was, now) != 0;
    }
    if (!axes_explained) {
        differ_compare_part(differ, subject, "matrix",
                            axes_of(arena, &differ->before->nodes.items[before].local),
                            axes_of(arena, &differ->after->nodes.items[after].local));
    }
}

static void compare_materials(Differ *differ, const char *subject, size_t before, size_t after) {
    differ_compare(differ, subject, describe_material(differ->arena, differ->before, before),
                   describe_material(differ->arena, differ->after, after));
}

// ---- Matching by name ----

typedef struct Kind {
    const char *name;
    const Names *before;
    const Names *after;
    const char *(*describe)(Arena *arena, const Model *model, size_t item);
    void (*compare)(Differ *differ, const char *subject, size_t before, size_t after);
} Kind;

static void compare_kind(Differ *differ, Kind kind) {
    Arena *arena = differ->arena;
    for (size_t i = 0; i < kind.before->list.count; i++) {
        Str name = kind.before->list.items[i];
        const char *subject = str_format(arena, "%s %s", kind.name, name.data);
        uint32_t match = names_find(kind.after, name);
        if (match == NAME_NONE) {
            differ_compare(differ, subject, kind.describe(arena, differ->before, i), NULL);
        } else {
            kind.compare(differ, subject, i, match);
        }
    }
    for (size_t i = 0; i < kind.after->list.count; i++) {
        Str name = kind.after->list.items[i];
        if (names_find(kind.before, name) == NAME_NONE) {
            differ_compare(differ, str_format(arena, "%s %s", kind.name, name.data), NULL,
                           kind.describe(arena, differ->after, i));
        }
    }
}

void model_diff(Arena *arena, const Model *before, const Model *after, Changes *changes) {
    if (before->fingerprint == after->fingerprint) {
        return;
    }
    const Kind kinds[] = {
        {"node", &before->node_labels.names, &after->node_labels.names, describe_node,
         compare_nodes},
        {"mesh", &before->mesh_labels.names, &after->mesh_labels.names, describe_mesh,
         differ_compare_meshes},
        {"material", &before->material_labels.names, &after->material_labels.names,
         describe_material, compare_materials},
        {"clip", &before->clip_labels.names, &after->clip_labels.names, describe_clip,
         differ_compare_clips},
    };
    Differ differ = {arena, before, after, changes};
    compare_wholes(&differ);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        compare_kind(&differ, kinds[i]);
    }
    if (changes->list.count == 0) {
        VEC_PUSH(arena, &changes->notes,
                 "the two draw the same, but their tables differ, as when items change order");
    }
}
