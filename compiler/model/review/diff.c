// Compares two models: first as wholes, then item by item.
#include "model/review/diff.h"

#include "model/review/compare.h"
#include "model/review/describe.h"

#include <string.h>

// Past this a list tells a reviewer nothing more.
#define MOST_CHANGES 500

void model_diff_texts(ModelDiff *diff, const char *subject, const char *before, const char *after) {
    if (before && after && strcmp(before, after) == 0) {
        return;
    }
    changes_add(diff->arena, diff->changes,
                (Change){.subject = subject, .before = before, .after = after});
}

void model_diff_part(ModelDiff *diff, const char *subject, const char *part, const char *before,
                     const char *after) {
    if (strcmp(before, after) != 0) {
        model_diff_texts(diff, str_format(diff->arena, "%s, %s", subject, part), before, after);
    }
}

static void compare_counts(ModelDiff *diff, const char *subject, size_t before, size_t after) {
    model_diff_texts(diff, subject, str_format(diff->arena, "%zu", before),
                     str_format(diff->arena, "%zu", after));
}

static void compare_wholes(ModelDiff *diff) {
    const Model *before = diff->before;
    const Model *after = diff->after;
    model_diff_texts(diff, "axes", model_axes_text(before->axes), model_axes_text(after->axes));
    model_diff_texts(diff, "texture coordinates",
                     before->uv_in_texels ? "in texels" : "from 0 to 1",
                     after->uv_in_texels ? "in texels" : "from 0 to 1");
    model_diff_texts(diff, "colours", before->linear_colours ? "linear" : "sRGB",
                     after->linear_colours ? "linear" : "sRGB");
    model_diff_texts(diff, "form of vertices", before->is_compact ? "compact" : "float",
                     after->is_compact ? "compact" : "float");
    model_diff_texts(diff, "format of textures", texture_format_name(before->texture_set.format),
                     texture_format_name(after->texture_set.format));
    compare_counts(diff, "vertices", before->vertex_count, after->vertex_count);
    compare_counts(diff, "triangles", before->triangle_count, after->triangle_count);
    model_diff_texts(diff, "bounds", describe_bounds(diff->arena, &before->runtime.bounds),
                     describe_bounds(diff->arena, &after->runtime.bounds));
}

// ---- Items that both models have ----

static const char *axes_of(Arena *arena, const animc_matrix *matrix) {
    return str_format(arena, "%s %s %s", describe_floats(arena, matrix->m[0], 3),
                      describe_floats(arena, matrix->m[1], 3),
                      describe_floats(arena, matrix->m[2], 3));
}

static const char *joint_text(Arena *arena, const NodeSource *source) {
    return source->is_joint ? str_format(arena, "at %s", describe_floats(arena, source->place, 3))
                            : "none";
}

static void compare_nodes(ModelDiff *diff, const char *subject, size_t before, size_t after) {
    Arena *arena = diff->arena;
    const char *old_parent = model_parent_name(diff->before, before);
    const char *new_parent = model_parent_name(diff->after, after);
    model_diff_part(diff, subject, "parent", old_parent ? old_parent : "(none)",
                    new_parent ? new_parent : "(none)");
    const animc_transform *old_rest = &diff->before->clips.bones.items[before].rest;
    const animc_transform *new_rest = &diff->after->clips.bones.items[after].rest;
    bool axes_explained = false;
    for (ClipChannel channel = 0; channel < CLIP_CHANNEL_COUNT; channel++) {
        size_t width = clip_channel_width(channel);
        const char *was = describe_floats(arena, clip_channel_of(old_rest, channel), width);
        const char *now = describe_floats(arena, clip_channel_of(new_rest, channel), width);
        model_diff_part(diff, subject, clip_channel_name(channel), was, now);
        axes_explained |= channel != CLIP_TRANSLATION && strcmp(was, now) != 0;
    }
    const NodeSource *old_source = &diff->before->node_sources.items[before];
    const NodeSource *new_source = &diff->after->node_sources.items[after];
    model_diff_part(diff, subject, "joint", joint_text(arena, old_source),
                    joint_text(arena, new_source));
    model_diff_part(diff, subject, "tip", describe_floats(arena, old_source->tip, 3),
                    describe_floats(arena, new_source->tip, 3));
    if (!axes_explained) {
        model_diff_part(diff, subject, "matrix",
                        axes_of(arena, &diff->before->nodes.items[before].local),
                        axes_of(arena, &diff->after->nodes.items[after].local));
    }
}

static void compare_materials(ModelDiff *diff, const char *subject, size_t before, size_t after) {
    model_diff_texts(diff, subject, describe_material(diff->arena, diff->before, before),
                     describe_material(diff->arena, diff->after, after));
}

// ---- Matching by name ----

typedef struct Kind {
    const char *name;
    const Names *before;
    const Names *after;
    const char *(*describe)(Arena *arena, const Model *model, size_t item);
    void (*compare)(ModelDiff *diff, const char *subject, size_t before, size_t after);
} Kind;

static void compare_kind(ModelDiff *diff, Kind kind) {
    Arena *arena = diff->arena;
    for (size_t i = 0; i < kind.before->list.count; i++) {
        Str name = kind.before->list.items[i];
        const char *subject = str_format(arena, "%s %s", kind.name, name.data);
        uint32_t match = names_find(kind.after, name);
        if (match == NAME_NONE) {
            model_diff_texts(diff, subject, kind.describe(arena, diff->before, i), NULL);
        } else {
            kind.compare(diff, subject, i, match);
        }
    }
    for (size_t i = 0; i < kind.after->list.count; i++) {
        Str name = kind.after->list.items[i];
        if (names_find(kind.before, name) == NAME_NONE) {
            model_diff_texts(diff, str_format(arena, "%s %s", kind.name, name.data), NULL,
                             kind.describe(arena, diff->after, i));
        }
    }
}

void model_diff(Arena *arena, const Model *before, const Model *after, Changes *changes) {
    ModelDiff diff = {arena, before, after, changes};
    size_t listed = changes->list.count;
    changes->most_listed = changes->most_listed > 0 ? changes->most_listed : MOST_CHANGES;
    if (before->fingerprint == after->fingerprint) {
        model_diff_images(&diff);
        return;
    }
    const Kind kinds[] = {
        {"node", &before->node_labels.names, &after->node_labels.names, describe_node,
         compare_nodes},
        {"mesh", &before->mesh_labels.names, &after->mesh_labels.names, describe_mesh,
         model_diff_meshes},
        {"morph", &before->morph_labels.names, &after->morph_labels.names, describe_morph,
         model_diff_morphs},
        {"material", &before->material_labels.names, &after->material_labels.names,
         describe_material, compare_materials},
        {"clip", &before->clip_labels.names, &after->clip_labels.names, describe_clip,
         model_diff_clips},
    };
    compare_wholes(&diff);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        compare_kind(&diff, kinds[i]);
    }
    model_diff_images(&diff);
    if (changes->list.count == listed) {
        VEC_PUSH(arena, &changes->notes,
                 "the two draw the same, but their tables differ, as when items change order");
    }
}
