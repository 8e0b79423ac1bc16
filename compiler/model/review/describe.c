// Puts a model's parts into words.
#include "model/review/describe.h"

#include "base/real.h"
#include "model/geometry.h"

#include <math.h>

const char *describe_floats(Arena *arena, const float *values, size_t count) {
    Buf out = buf_new(arena);
    for (size_t i = 0; i < count; i++) {
        buf_put(&out, i == 0 ? "(" : ", ");
        real_put_float(&out, values[i] + 0.0F);
    }
    buf_char(&out, ')');
    return buf_text(&out);
}

const char *describe_float(Arena *arena, float value) {
    Buf out = buf_new(arena);
    real_put_float(&out, value + 0.0F);
    return buf_text(&out);
}

const char *describe_time(Arena *arena, const Clip *clip, float ticks) {
    const char *number = describe_float(arena, ticks);
    return clip->ticks_per_second == 1
               ? str_format(arena, "%s s", number)
               : str_format(arena, "%s %s", clip->ticks_per_second == 0 ? "frame" : "tick", number);
}

const char *describe_bounds(Arena *arena, const animc_bounds *bounds) {
    return str_format(arena, "%s to %s", describe_floats(arena, bounds->least, 3),
                      describe_floats(arena, bounds->most, 3));
}

const char *describe_model(Arena *arena, const Model *model) {
    return str_format(arena, "%s, %s, %s, %s, %s, %s, %s",
                      str_counted(arena, model->nodes.count, "node", "nodes"),
                      str_counted(arena, model->meshes.count, "mesh", "meshes"),
                      str_counted(arena, model->vertex_count, "vertex", "vertices"),
                      str_counted(arena, model->triangle_count, "triangle", "triangles"),
                      str_counted(arena, model->materials.count, "material", "materials"),
                      str_counted(arena, model->textures.list.count, "texture", "textures"),
                      str_counted(arena, model->clips.clips.count, "clip", "clips"));
}

const char *model_parent_name(const Model *model, size_t node) {
    uint16_t parent = model->nodes.items[node].parent;
    return parent == ANIMC_MODEL_NONE ? NULL : model_label(&model->node_labels, parent);
}

const char *model_texture_name(const Model *model, const animc_material *material) {
    bool named =
        material->texture != ANIMC_MODEL_NONE && !(material->flags & ANIMC_MATERIAL_SCENE_TEXTURE);
    return named ? names_text(&model->textures, material->texture) : NULL;
}

const char *describe_node(Arena *arena, const Model *model, size_t node) {
    const animc_transform *rest = &model->clips.bones.items[node].rest;
    const animc_transform identity = clip_bone_new(NULL).rest;
    Buf out = buf_new(arena);
    buf_printf(&out, "at %s", describe_floats(arena, rest->translation, 3));
    if (!floats_equal(rest->rotation, identity.rotation, 4)) {
        buf_printf(&out, ", rotation %s", describe_floats(arena, rest->rotation, 4));
    }
    if (!floats_equal(rest->scale, identity.scale, 3)) {
        buf_printf(&out, ", scale %s", describe_floats(arena, rest->scale, 3));
    }
    buf_put(&out, model->nodes.items[node].sheared ? ", sheared" : "");
    return buf_text(&out);
}

const char *describe_mesh(Arena *arena, const Model *model, size_t mesh) {
    const animc_mesh *item = &model->meshes.items[mesh];
    Buf out = buf_new(arena);
    buf_printf(&out, "%s, %s, on node %s",
               str_counted(arena, item->vertex_count, "vertex", "vertices"),
               str_counted(arena, item->index_count / 3, "triangle", "triangles"),
               model_label(&model->node_labels, item->node));
    if (item->binding_count > 0) {
        buf_printf(&out, ", skinned to %s",
                   str_counted(arena, item->binding_count, "node", "nodes"));
    }
    const animc_mesh_extras *extras = &model->mesh_extras.items[mesh];
    buf_put(&out, extras->colours ? ", coloured" : "");
    buf_put(&out, extras->two_sided ? ", two-sided" : "");
    buf_put(&out, extras->hidden ? ", hidden" : "");
    if (model->mesh_switches.items[mesh] > 0) {
        buf_printf(&out, ", on switch %d", (int)model->mesh_switches.items[mesh]);
    }
    return buf_text(&out);
}

const char *describe_morph(Arena *arena, const Model *model, size_t morph) {
    const animc_morph *item = &model->morphs.items[morph];
    const MorphSource *source = &model->morph_sources.items[morph];
    float furthest = 0;
    for (size_t i = 0; i < 3 * (size_t)item->offset_count; i++) {
        furthest = fmaxf(furthest, fabsf(item->offsets[i / 3].position[i % 3]));
    }
    Buf out = buf_new(arena);
    buf_printf(&out, "%s %s of %s by up to %s along an axis",
               item->paints ? "moves and repaints" : "moves",
               str_counted(arena, item->offset_count, "vertex", "vertices"),
               model_label(&model->mesh_labels, source->mesh), describe_float(arena, furthest));
    if (source->rest_weight != 0) {
        buf_printf(&out, ", weight %s at rest", describe_float(arena, source->rest_weight));
    }
    return buf_text(&out);
}

static void put_material_extras(Buf *out, const animc_material_extras *extras) {
    if (extras->alpha_mode != ANIMC_ALPHA_OPAQUE) {
        buf_printf(out, ", alpha mode %s", model_alpha_mode_name(extras->alpha_mode));
    }
    if (extras->alpha_cutoff != 0) {
        buf_printf(out, ", clear below %s", describe_float(out->arena, extras->alpha_cutoff));
    }
    if (extras->wrap[0] != ANIMC_WRAP_REPEAT || extras->wrap[1] != ANIMC_WRAP_REPEAT) {
        buf_printf(out, ", wrap %s and %s", model_wrap_name(extras->wrap[0]),
                   model_wrap_name(extras->wrap[1]));
    }
    buf_put(out, extras->nearest ? ", nearest texel" : "");
    buf_put(out, extras->two_sided ? ", two-sided" : "");
}

const char *describe_material(Arena *arena, const Model *model, size_t material) {
    const animc_material *item = &model->materials.items[material];
    const float black[3] = {0};
    Buf out = buf_new(arena);
    buf_printf(&out, "%s, diffuse %s", model_shading_name(item->shading),
               describe_floats(arena, item->diffuse, 4));
    if (!floats_equal(item->specular, black, 3) || item->power != 0) {
        buf_printf(&out, ", specular %s, power ", describe_floats(arena, item->specular, 3));
        real_put_float(&out, item->power + 0.0F);
    }
    if (!floats_equal(item->emissive, black, 3)) {
        buf_printf(&out, ", emissive %s", describe_floats(arena, item->emissive, 3));
    }
    if (item->flags & ANIMC_MATERIAL_SCENE_TEXTURE) {
        buf_printf(&out, ", scene texture %u", (unsigned)item->texture);
    } else if (item->texture != ANIMC_MODEL_NONE) {
        buf_printf(&out, ", texture %s", model_texture_name(model, item));
    }
    buf_put(&out, item->flags & ANIMC_MATERIAL_COLOUR_KEY ? ", colour key" : "");
    if (model->has_extras) {
        put_material_extras(&out, &model->material_extras.items[material]);
    }
    return buf_text(&out);
}

const char *describe_clip(Arena *arena, const Model *model, size_t clip) {
    const Clip *item = &model->clips.clips.items[clip];
    if (item->ticks_per_second == 0) {
        return str_counted(arena, (size_t)item->duration + 1, "frame", "frames");
    }
    if (item->ticks_per_second == 1 &&
        (model->has_extras || item->duration != floorf(item->duration))) {
        return describe_time(arena, item, item->duration);
    }
    return str_format(arena, "%s at %.0f a second (%.0f ms)",
                      str_counted(arena, (size_t)item->duration, "tick", "ticks"),
                      (double)item->ticks_per_second,
                      (double)animc_model_milliseconds(&model->runtime, (unsigned)clip));
}

// To two digits, and never less than the truth.
static const char *rounded_up(Arena *arena, float error) {
    const double two_digits_may_lose = 1.05;
    const char *nearest = str_format(arena, "%.2g", (double)error);
    double value = 0;
    str_to_real(str_of(nearest), &value);
    return value >= error ? nearest : str_format(arena, "%.2g", error * two_digits_may_lose);
}

const char *describe_compact_error(Arena *arena, const Model *model) {
    const CompactError *error = &model->compact_error;
    return str_format(arena, "positions within %s, normals %s degrees, uv %s, weights %s",
                      rounded_up(arena, error->position), rounded_up(arena, error->normal_degrees),
                      rounded_up(arena, error->uv), rounded_up(arena, error->weight));
}
