// Prints a model as text and as JSON.
#include "gen/dump/model.h"

#include "gen/json.h"
#include "model/review/describe.h"

#include <inttypes.h>

// ---- Text ----

static void put_meshes(const Model *model, Buf *out) {
    Arena *arena = out->arena;
    for (size_t i = 0; i < model->meshes.count; i++) {
        const animc_mesh *mesh = &model->meshes.items[i];
        buf_printf(out, "%smesh %s: %s\n    bounds %s\n", i == 0 ? "\n" : "",
                   model_label(&model->mesh_labels, i), describe_mesh(arena, model, i),
                   describe_bounds(arena, &mesh->bounds));
        for (size_t r = 0; r < mesh->range_count; r++) {
            buf_printf(out, "    %s of %s\n",
                       str_counted(arena, mesh->ranges[r].index_count / 3, "triangle", "triangles"),
                       model_label(&model->material_labels, mesh->ranges[r].material));
        }
    }
}

static void put_clips(const Model *model, Buf *out) {
    for (size_t i = 0; i < model->clips.clips.count; i++) {
        const Clip *clip = &model->clips.clips.items[i];
        buf_printf(out, "\nclip %s: %s", clip->name, describe_clip(out->arena, model, i));
        for (size_t t = 0; t < clip->track_count; t++) {
            const ClipTrack *track = &clip->tracks[t];
            if (t == 0 || track[-1].bone != track->bone) {
                buf_printf(out, "\n    %s:", model_label(&model->node_labels, track->bone));
            } else {
                buf_char(out, ',');
            }
            buf_printf(out, " %s %s", clip_channel_name(track->channel),
                       str_counted(out->arena, track->key_count, "key", "keys"));
        }
        buf_char(out, '\n');
    }
}

void model_dump_text(const Model *model, Buf *out) {
    Arena *arena = out->arena;
    buf_printf(out, "model (%s): %s\n", model->format, describe_model(arena, model));
    buf_printf(out, "axes: %s\n", model_axes_text(model->axes));
    buf_printf(out, "texture coordinates: %s\n", model->uv_in_texels ? "in texels" : "from 0 to 1");
    buf_printf(out, "indices: %zu bits\n", 8 * model->index_size);
    buf_printf(out, "bounds: %s\n", describe_bounds(arena, &model->runtime.bounds));
    buf_printf(out, "fingerprint: %016" PRIX64 "\n\n", model->fingerprint);
    for (size_t i = 0; i < model->nodes.count; i++) {
        const char *parent = model_parent_name(model, i);
        buf_printf(out, "node %s%s%s: %s\n", model_label(&model->node_labels, i),
                   parent ? " in " : "", parent ? parent : "", describe_node(arena, model, i));
    }
    put_meshes(model, out);
    for (size_t i = 0; i < model->materials.count; i++) {
        buf_printf(out, "%smaterial %s: %s\n", i == 0 ? "\n" : "",
                   model_label(&model->material_labels, i), describe_material(arena, model, i));
    }
    put_clips(model, out);
}

// ---- JSON ----

static void json_floats(Json *json, const char *key, const float *values, size_t count) {
    json_open_array(json, key);
    json_one_line(json);
    for (size_t i = 0; i < count; i++) {
        json_float(json, NULL, values[i]);
    }
    json_close_array(json);
}

static void json_matrix(Json *json, const char *key, const animc_matrix *matrix) {
    json_open_array(json, key);
    json_one_line(json);
    for (size_t row = 0; row < 3; row++) {
        json_floats(json, NULL, matrix->m[row], 4);
    }
    json_close_array(json);
}

static void json_bounds(Json *json, const animc_bounds *bounds) {
    json_open_object(json, "bounds");
    json_one_line(json);
    json_floats(json, "least", bounds->least, 3);
    json_floats(json, "most", bounds->most, 3);
    json_close_object(json);
}

static void json_open_row(Json *json) {
    json_open_object(json, NULL);
    json_one_line(json);
}

static void json_vertex(Json *json, const animc_mesh *mesh, size_t vertex) {
    json_open_row(json);
    json_floats(json, "position", mesh->vertices[vertex].position, 3);
    json_floats(json, "normal", mesh->vertices[vertex].normal, 3);
    json_floats(json, "uv", mesh->vertices[vertex].uv, 2);
    if (mesh->weights) {
        const animc_weights *weights = &mesh->weights[vertex];
        size_t count = 0;
        json_open_array(json, "bindings");
        for (; count < 4 && weights->weight[count] > 0; count++) {
            json_integer(json, NULL, weights->binding[count]);
        }
        json_close_array(json);
        json_floats(json, "weights", weights->weight, count);
    }
    json_close_object(json);
}

static void json_range(Json *json, const Model *model, const animc_mesh *mesh, animc_range range) {
    json_open_object(json, NULL);
    json_string(json, "material", model_label(&model->material_labels, range.material));
    json_open_array(json, "triangles");
    for (uint32_t at = 0; at < range.index_count; at += 3) {
        json_open_array(json, NULL);
        json_one_line(json);
        for (uint32_t i = 0; i < 3; i++) {
            json_integer(json, NULL, animc_mesh_index(mesh, range.first_index + at + i));
        }
        json_close_array(json);
    }
    json_close_array(json);
    json_close_object(json);
}

static void json_mesh(Json *json, const Model *model, size_t number) {
    const animc_mesh *mesh = &model->meshes.items[number];
    json_string(json, "node", model_label(&model->node_labels, mesh->node));
    json_bounds(json, &mesh->bounds);
    json_open_array(json, "bindings");
    for (size_t i = 0; i < mesh->binding_count; i++) {
        json_open_row(json);
        json_string(json, "node", model_label(&model->node_labels, mesh->bindings[i].node));
        json_matrix(json, "offset", &mesh->bindings[i].offset);
        json_close_object(json);
    }
    json_close_array(json);
    json_open_array(json, "vertices");
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        json_vertex(json, mesh, i);
    }
    json_close_array(json);
    json_open_array(json, "ranges");
    for (size_t i = 0; i < mesh->range_count; i++) {
        json_range(json, model, mesh, mesh->ranges[i]);
    }
    json_close_array(json);
}

static void json_node(Json *json, const Model *model, size_t node) {
    json_string(json, "parent", model_parent_name(model, node));
    json_matrix(json, "matrix", &model->nodes.items[node].local);
    json_bool(json, "sheared", model->nodes.items[node].sheared);
}

static void json_material(Json *json, const Model *model, size_t number) {
    const animc_material *material = &model->materials.items[number];
    json_floats(json, "diffuse", material->diffuse, 4);
    json_floats(json, "specular", material->specular, 3);
    json_float(json, "power", material->power);
    json_floats(json, "emissive", material->emissive, 3);
    json_string(json, "texture", model_texture_name(model, material));
    if (material->flags & ANIMC_MATERIAL_SCENE_TEXTURE) {
        json_integer(json, "scene_texture", material->texture);
    }
    json_string(json, "shading", model_shading_name(material->shading));
    json_bool(json, "colour_key", material->flags & ANIMC_MATERIAL_COLOUR_KEY);
}

static void json_clip(Json *json, const Model *model, size_t number) {
    const Clip *clip = &model->clips.clips.items[number];
    json_float(json, "ticks", clip->duration);
    json_float(json, "ticks_per_second", clip->ticks_per_second);
    json_open_array(json, "tracks");
    for (size_t i = 0; i < clip->track_count; i++) {
        json_open_row(json);
        json_string(json, "node", model_label(&model->node_labels, clip->tracks[i].bone));
        json_string(json, "channel", clip_channel_name(clip->tracks[i].channel));
        json_integer(json, "keys", (int64_t)clip->tracks[i].key_count);
        json_close_object(json);
    }
    json_close_array(json);
}

static void json_items(Json *json, const char *key, const Model *model, const Labels *labels,
                       void (*put_fields)(Json *json, const Model *model, size_t item)) {
    json_open_array(json, key);
    for (size_t i = 0; i < labels->names.list.count; i++) {
        json_open_object(json, NULL);
        json_string(json, "name", model_label(labels, i));
        put_fields(json, model, i);
        json_close_object(json);
    }
    json_close_array(json);
}

void model_dump_json(const Model *model, Buf *out) {
    Json json = json_new(out);
    json_open_object(&json, NULL);
    json_string(&json, "language", "model");
    json_string(&json, "format", model->format);
    json_string(&json, "fingerprint", str_format(out->arena, "%016" PRIX64, model->fingerprint));
    json_string(&json, "axes", model_axes_text(model->axes));
    json_bool(&json, "uv_in_texels", model->uv_in_texels);
    json_integer(&json, "index_bits", (int64_t)(8 * model->index_size));
    json_integer(&json, "vertex_count", (int64_t)model->vertex_count);
    json_integer(&json, "triangle_count", (int64_t)model->triangle_count);
    json_bounds(&json, &model->runtime.bounds);
    json_open_array(&json, "textures");
    for (uint32_t i = 0; i < model->textures.list.count; i++) {
        json_string(&json, NULL, names_text(&model->textures, i));
    }
    json_close_array(&json);
    json_items(&json, "nodes", model, &model->node_labels, json_node);
    json_items(&json, "materials", model, &model->material_labels, json_material);
    json_items(&json, "clips", model, &model->clip_labels, json_clip);
    json_items(&json, "meshes", model, &model->mesh_labels, json_mesh);
    json_close_object(&json);
}
