// What a model's tables cost, part by part.
#include "gen/c/model/model.h"
#include "model/review/describe.h"

// The sizes of the runtime's structs that hold pointers, where those have 32 bits.
enum {
    POINTER_BYTES = 4,
    MODEL_BYTES = 60,
    MESH_BYTES = 60,
    EXTRAS_BYTES = 36,
    MESH_EXTRAS_BYTES = 16,
    COMPACT_MESH_BYTES = 48,
    MORPH_BYTES = 12,
    LOOK_CLIP_BYTES = 16,
    LOOK_TRACK_BYTES = 12,
    TEXTURE_BYTES = 20,
};

static size_t skin_bytes(const Model *model) {
    size_t weights_size = model->is_compact ? sizeof(animc_compact_weights) : sizeof(animc_weights);
    size_t bytes = 0;
    for (size_t i = 0; i < model->meshes.count; i++) {
        const animc_mesh *mesh = &model->meshes.items[i];
        bytes += mesh->weights ? mesh->vertex_count * weights_size : 0;
        bytes += mesh->binding_count * sizeof(animc_binding);
    }
    return bytes;
}

static size_t colour_bytes(const Model *model) {
    size_t bytes = 0;
    for (size_t i = 0; i < model->meshes.count; i++) {
        if (model->mesh_extras.items[i].colours) {
            bytes += model->meshes.items[i].vertex_count * sizeof(animc_vertex_colour);
        }
    }
    return bytes;
}

static size_t morph_bytes(const Model *model) {
    size_t bytes = 0;
    for (size_t i = 0; i < model->morphs.count; i++) {
        const animc_morph *morph = &model->morphs.items[i];
        size_t each = sizeof(animc_morph_offset) + (morph->paints ? sizeof(animc_morph_paint) : 0);
        bytes += MORPH_BYTES + morph->offset_count * each;
    }
    return bytes;
}

static size_t look_bytes(const animc_model_extras *extras) {
    size_t bytes = extras->look_size * sizeof(float);
    for (size_t i = 0; extras->clips && i < extras->model->clip_count; i++) {
        bytes += LOOK_CLIP_BYTES;
        for (size_t t = 0; t < extras->clips[i].track_count; t++) {
            bytes +=
                LOOK_TRACK_BYTES + extras->clips[i].tracks[t].key_count * sizeof(animc_look_key);
        }
    }
    return bytes;
}

static size_t texel_bytes(const Model *model) {
    size_t bytes = model->extras.textures ? model->textures.list.count * TEXTURE_BYTES : 0;
    for (size_t i = 0; i < model->texture_set.list.count; i++) {
        bytes += texture_bytes(&model->texture_set.list.items[i]->table);
    }
    return bytes;
}

static size_t descriptor_bytes(const Model *model) {
    size_t bytes = MODEL_BYTES + model->materials.count * sizeof(animc_material) +
                   model->nodes.count * sizeof(animc_node);
    for (size_t i = 0; i < model->meshes.count; i++) {
        bytes += MESH_BYTES + model->meshes.items[i].range_count * sizeof(animc_range);
    }
    for (size_t i = 0; i < model->textures.list.count; i++) {
        bytes += POINTER_BYTES + model->textures.list.items[i].length + 1;
    }
    bytes += model->has_tips ? model->nodes.count * sizeof(float[3]) : 0;
    if (model->has_extras) {
        bytes += EXTRAS_BYTES + model->materials.count * sizeof(animc_material_extras) +
                 model->meshes.count *
                     (MESH_EXTRAS_BYTES + (model->is_compact ? (size_t)COMPACT_MESH_BYTES : 0)) +
                 model_joint_count(model) * sizeof(animc_model_joint);
    }
    return bytes;
}

void c_model_costs(Arena *arena, const Model *model, Costs *costs) {
    const char *vertices = str_counted(arena, model->vertex_count, "vertex", "vertices");
    size_t vertex_size = sizeof(animc_vertex);
    if (model->is_compact) {
        vertices = str_format(arena, "%s; %s", vertices, describe_compact_error(arena, model));
        vertex_size = sizeof(animc_compact_vertex);
    }
    const Cost parts[] = {
        {"vertices", model->vertex_count * vertex_size, vertices},
        {"indices", 3 * model->triangle_count * model->index_size,
         str_format(arena, "%s, %zu bits an index",
                    str_counted(arena, model->triangle_count, "triangle", "triangles"),
                    8 * model->index_size)},
        {"skin weights", skin_bytes(model), NULL},
        {"vertex colours", colour_bytes(model), NULL},
        {"morphs", morph_bytes(model), str_counted(arena, model->morphs.count, "morph", "morphs")},
        {"textures", texel_bytes(model),
         str_format(arena, "%s as %s",
                    str_counted(arena, model->texture_set.list.count, "image", "images"),
                    texture_format_name(model->texture_set.format))},
        {"nodes, materials, ranges", descriptor_bytes(model), NULL},
        {"skeleton and clips", model->packed->bytes,
         str_counted(arena, model->clips.clips.count, "clip", "clips")},
        {"looks", look_bytes(&model->extras), "keys of morphs, alphas, textures and switches"},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].bytes > 0) {
            VEC_PUSH(arena, costs, parts[i]);
        }
    }
}
