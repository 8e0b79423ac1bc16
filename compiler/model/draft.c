// What the readers share as they fill a draft: limits, distinct names and warnings.
#include "model/draft.h"

#include "base/system/path.h"
#include "model/geometry.h"

bool draft_within_limit(Draft *draft, Span span, size_t count, size_t most, const char *what) {
    if (count > most && !draft->over_limit) {
        diag_error(draft->context, span, "limit", "the model has more than %zu %s", most, what);
        draft->over_limit = true;
    }
    return !draft->over_limit;
}

bool draft_count_triangles(Draft *draft, Span span, size_t count) {
    draft->triangle_count += count;
    return draft_within_limit(draft, span, draft->triangle_count, MODEL_MAX_TRIANGLES, "triangles");
}

// What a format implies that says nothing of blending. Other readers overwrite it.
static animc_material_extras extras_of(const animc_material *material) {
    bool keyed = material->flags & ANIMC_MATERIAL_COLOUR_KEY;
    uint8_t solid = keyed ? ANIMC_ALPHA_MASK : ANIMC_ALPHA_OPAQUE;
    return (animc_material_extras){
        .alpha_cutoff = keyed ? 0.5F : 0,
        .alpha_slot = ANIMC_MODEL_NONE,
        .texture_slot = ANIMC_MODEL_NONE,
        .alpha_mode = material->diffuse[3] < 1 ? ANIMC_ALPHA_BLEND : solid,
    };
}

uint32_t draft_add_node(Draft *draft, Str name, uint32_t parent) {
    Arena *arena = draft->context->arena;
    Model *model = draft->model;
    ClipBone bone = clip_bone_new(model_label_add(arena, &model->node_labels, name));
    bone.parent = parent == ANIMC_MODEL_NONE ? NAME_NONE : parent;
    VEC_PUSH(arena, &model->clips.bones, bone);
    VEC_PUSH(arena, &model->node_sources, (NodeSource){.serial = (int32_t)model->nodes.count});
    animc_node node = {.local = matrix_identity(), .parent = (uint16_t)parent};
    VEC_PUSH(arena, &model->nodes, node);
    return (uint32_t)model->nodes.count - 1;
}

void draft_set_transform(Draft *draft, uint32_t node, const animc_transform *transform) {
    const animc_skeleton lone_bone = {.bone_count = 1};
    Model *model = draft->model;
    model->clips.bones.items[node].rest = *transform;
    model->node_sources.items[node].has_transform = true;
    animc_clip_matrices(&lone_bone, transform, &model->nodes.items[node].local);
}

uint32_t draft_add_texture(Draft *draft, Str name, Span span) {
    Arena *arena = draft->context->arena;
    ModelImage image = {.named_at = span, .folder = path_folder(arena, span.source->path)};
    return model_add_texture(arena, draft->model, name, image);
}

uint32_t draft_add_material(Draft *draft, Str name, animc_material material) {
    Arena *arena = draft->context->arena;
    Model *model = draft->model;
    model_label_add(arena, &model->material_labels, name);
    VEC_PUSH(arena, &model->materials, material);
    VEC_PUSH(arena, &model->material_extras, extras_of(&material));
    return (uint32_t)model->materials.count - 1;
}

Surface *draft_add_surface(Draft *draft, Str name, uint32_t node, Span span) {
    Arena *arena = draft->context->arena;
    Surface *surface = ARENA_NEW(arena, Surface);
    *surface = (Surface){.name = str_copy(arena, name),
                         .span = span,
                         .node = node,
                         .display_switch = MODEL_NO_SWITCH};
    VEC_PUSH(arena, &draft->surfaces, surface);
    return surface;
}

void surface_morph_add(Draft *draft, const Surface *surface, SurfaceMorph *morph,
                       const PointChange *change) {
    if (!floats_finite(change->offset.position, 3) || !floats_finite(change->paint.uv, 2) ||
        !floats_finite(change->paint.rgba, 4)) {
        diag_error(draft->context, surface->span, "not-finite",
                   "a morph moves a vertex beyond the range of 32-bit numbers");
    }
    bool changes = !floats_zero(change->offset.position, 3) ||
                   !floats_zero(change->offset.normal, 3) || !floats_zero(change->paint.uv, 2) ||
                   !floats_zero(change->paint.rgba, 4);
    if (changes && draft_within_limit(draft, surface->span, ++draft->morphed_points,
                                      MODEL_MAX_MORPHED_POINTS, "vertices in its morphs")) {
        VEC_PUSH(draft->context->arena, &morph->changes, *change);
    }
}

animc_material draft_plain_material(void) {
    return (animc_material){
        .diffuse = {1, 1, 1, 1}, .texture = ANIMC_MODEL_NONE, .shading = ANIMC_SHADING_SMOOTH};
}

bool draft_read_float(Draft *draft, Span span, float *value) {
    return draft_parse_float(draft, span_text(span), span, value);
}

bool draft_parse_float(Draft *draft, Str text, Span span, float *value) {
    // Halfway between the largest float and 2^128: from here on a double rounds to infinity.
    const double too_large = 0x1.FFFFFFp127;
    double real = 0;
    bool valid = str_to_real(text, &real) && real > -too_large && real < too_large;
    *value = valid ? (float)real : 0;
    if (!valid) {
        diag_error(draft->context, span, "not-finite", "'%.*s' is not a finite 32-bit number",
                   STR_ARG(text));
    }
    return valid;
}

bool draft_first_of_kind(Draft *draft, Str kind) {
    bool added = false;
    names_add(draft->context->arena, &draft->kinds_seen, kind, &added);
    return added;
}

void draft_leave_out(Draft *draft, Span span, Str kind) {
    if (draft_first_of_kind(draft, kind)) {
        diag_warning(draft->context, span, "model-left-out", "%.*s is left out of the model",
                     STR_ARG(kind));
    }
}
