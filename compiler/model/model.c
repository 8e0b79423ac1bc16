// Questions that anyone may ask of a loaded model.
#include "model/model.h"

const char *model_label_add(Arena *arena, Labels *labels, Str name) {
    bool added = false;
    uint32_t stem = names_add(arena, &labels->stems, name, &added);
    if (added) {
        VEC_PUSH(arena, &labels->last_suffix, 1);
    }
    uint32_t number = names_add(arena, &labels->names, name, &added);
    while (!added) {
        unsigned suffix = ++labels->last_suffix.items[stem];
        const char *numbered = str_format(arena, "%.*s#%u", STR_ARG(name), suffix);
        number = names_add(arena, &labels->names, str_of(numbered), &added);
    }
    return names_text(&labels->names, number);
}

const char *model_label(const Labels *labels, size_t item) {
    return names_text(&labels->names, (uint32_t)item);
}

uint32_t model_add_texture(Arena *arena, Model *model, Str name, ModelImage image) {
    bool added = false;
    uint32_t number = names_add(arena, &model->textures, name, &added);
    if (added) {
        VEC_PUSH(arena, &model->images, image);
    }
    model->images.items[number].black_is_clear |= image.black_is_clear;
    return number;
}

const char *model_axes_text(unsigned axes) {
    static const char *const texts[] = {
        [ANIMC_AXES_RIGHT_Y_UP] = "right-handed, Y up, counter-clockwise",
        [ANIMC_AXES_LEFT_Y_UP] = "left-handed, Y up, clockwise",
        [ANIMC_AXES_LEFT_Y_DOWN] = "left-handed, Y down, counter-clockwise",
        [ANIMC_AXES_RIGHT_Z_UP] = "right-handed, Z up, counter-clockwise",
    };
    return texts[axes];
}

const char *model_shading_name(unsigned shading) {
    static const char *const names[] = {
        [ANIMC_SHADING_UNLIT] = "unlit",
        [ANIMC_SHADING_FLAT] = "flat",
        [ANIMC_SHADING_SMOOTH] = "smooth",
        [ANIMC_SHADING_WIREFRAME] = "wireframe",
    };
    return names[shading];
}

const char *model_alpha_mode_name(unsigned mode) {
    static const char *const names[] = {
        [ANIMC_ALPHA_OPAQUE] = "opaque",         [ANIMC_ALPHA_MASK] = "mask",
        [ANIMC_ALPHA_BLEND] = "blend",           [ANIMC_ALPHA_ADD] = "add",
        [ANIMC_ALPHA_ADD_SCALED] = "add_scaled",
    };
    return names[mode];
}

const char *model_wrap_name(unsigned wrap) {
    static const char *const names[] = {
        [ANIMC_WRAP_REPEAT] = "repeat",
        [ANIMC_WRAP_CLAMP] = "clamp",
        [ANIMC_WRAP_MIRROR] = "mirror",
    };
    return names[wrap];
}

const Texture *model_texture(const Model *model, size_t texture) {
    bool compiled = model->texture_numbers && model->texture_numbers[texture] != NAME_NONE;
    return compiled ? model->texture_set.list.items[model->texture_numbers[texture]] : NULL;
}

animc_vertex_colour model_vertex_colour(const Model *model, const animc_mesh *mesh, size_t vertex) {
    const animc_vertex_colour *colours =
        model->mesh_extras.items[mesh - model->meshes.items].colours;
    return colours ? colours[vertex] : (animc_vertex_colour){{255, 255, 255, 255}};
}

size_t model_joint_count(const Model *model) {
    size_t count = 0;
    for (size_t i = 0; i < model->node_sources.count; i++) {
        count += model->node_sources.items[i].is_joint;
    }
    return count;
}

const float *model_look(Arena *arena, const Model *model, unsigned clip, float milliseconds) {
    float *look = ARENA_ARRAY(arena, float, model->extras.look_size);
    animc_look_sample(&model->extras, clip, milliseconds, look);
    return look;
}

const animc_vertex *model_posed_vertices(Arena *arena, const Model *model, unsigned clip,
                                         float milliseconds) {
    animc_matrix *world = ARENA_ARRAY(arena, animc_matrix, model->nodes.count);
    animc_transform *bones = NULL;
    if (clip < model->runtime.clip_count) {
        bones = ARENA_ARRAY(arena, animc_transform, model->nodes.count);
        animc_model_sample(&model->runtime, clip, milliseconds, bones);
    }
    animc_model_place(&model->runtime, bones, world);

    animc_vertex *vertices = ARENA_ARRAY(arena, animc_vertex, model->vertex_count);
    animc_vertex *next = vertices;
    const float *look = model_look(arena, model, clip, milliseconds);
    for (unsigned i = 0; i < model->meshes.count; i++) {
        const animc_mesh *mesh = &model->meshes.items[i];
        animc_matrix *palette = ARENA_ARRAY(arena, animc_matrix, mesh->binding_count);
        animc_model_deform(&model->extras, i, world, look, palette, next);
        next += mesh->vertex_count;
    }
    return vertices;
}
