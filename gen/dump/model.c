// Prints a model as text and as JSON.
#include "gen/dump/model.h"

#include "gen/json.h"
#include "model/looks.h"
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

static void put_images(const Model *model, Buf *out) {
    for (uint32_t i = 0; model->extras.textures && i < model->textures.list.count; i++) {
        const animc_texture *texture = &model->extras.textures[i];
        buf_printf(out, "%simage %s: %d x %d, %s\n", i == 0 ? "\n" : "",
                   names_text(&model->textures, i), texture->width, texture->height,
                   texture_format_name(texture->format));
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
        for (size_t t = 0; model->extras.clips && t < model->extras.clips[i].track_count; t++) {
            const animc_look_track *track = &model->extras.clips[i].tracks[t];
            buf_printf(out, "\n    %s%s: %s", track->slot < model->morphs.count ? "morph " : "",
                       model_slot_name(model, track->slot),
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
    if (model->is_compact) {
        buf_printf(out, "compact vertices: %s\n", describe_compact_error(arena, model));
    }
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
    for (size_t i = 0; i < model->morphs.count; i++) {
        buf_printf(out, "%smorph %s: %s\n", i == 0 ? "\n" : "",
                   model_label(&model->morph_labels, i), describe_morph(arena, model, i));
    }
    put_images(model, out);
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

static void json_vertex(Json *json, const animc_mesh *mesh, const animc_vertex_colour *colours,
                        size_t vertex) {
    json_open_row(json);
    json_floats(json, "position", mesh->vertices[vertex].position, 3);
    json_floats(json, "normal", mesh->vertices[vertex].normal, 3);
    json_floats(json, "uv", mesh->vertices[vertex].uv, 2);
    if (colours) {
        json_open_array(json, "colour");
        for (size_t i = 0; i < 4; i++) {
            json_integer(json, NULL, colours[vertex].rgba[i]);
        }
        json_close_array(json);
    }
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
    const animc_mesh_extras *extras = &model->mesh_extras.items[number];
    if (model->has_extras) {
        json_bool(json, "hidden", extras->hidden);
        json_bool(json, "two_sided", extras->two_sided);
    }
    if (model->mesh_switches.items[number] != MODEL_NO_SWITCH) {
        json_integer(json, "switch", model->mesh_switches.items[number]);
    }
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
        json_vertex(json, mesh, extras->colours, i);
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
    if (model->node_sources.items[node].is_joint) {
        json_floats(json, "joint", model->node_sources.items[node].place, 3);
    }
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
    if (model->has_extras) {
        const animc_material_extras *extras = &model->material_extras.items[number];
        json_string(json, "alpha_mode", model_alpha_mode_name(extras->alpha_mode));
        json_float(json, "alpha_cutoff", extras->alpha_cutoff);
        json_string(json, "wrap_u", model_wrap_name(extras->wrap[0]));
        json_string(json, "wrap_v", model_wrap_name(extras->wrap[1]));
        json_bool(json, "nearest", extras->nearest);
        json_bool(json, "two_sided", extras->two_sided);
    }
}

static void json_morph(Json *json, const Model *model, size_t number) {
    const animc_morph *morph = &model->morphs.items[number];
    const MorphSource *source = &model->morph_sources.items[number];
    json_string(json, "mesh", model_label(&model->mesh_labels, source->mesh));
    json_float(json, "rest_weight", source->rest_weight);
    json_open_array(json, "offsets");
    for (size_t i = 0; i < morph->offset_count; i++) {
        json_open_row(json);
        json_integer(json, "vertex", morph->offsets[i].vertex);
        json_floats(json, "position", morph->offsets[i].position, 3);
        json_floats(json, "normal", morph->offsets[i].normal, 3);
        if (morph->paints) {
            json_floats(json, "uv", morph->paints[i].uv, 2);
            json_floats(json, "colour", morph->paints[i].rgba, 4);
        }
        json_close_object(json);
    }
    json_close_array(json);
}

// Each key is its time and its value.
static void json_looks(Json *json, const Model *model, const animc_look_clip *clip) {
    json_open_array(json, "looks");
    for (const animc_look_track *track = clip->tracks;
         track && track < clip->tracks + clip->track_count; track++) {
        json_open_row(json);
        json_string(json, "slot", model_slot_name(model, track->slot));
        json_bool(json, "stepped", track->stepped);
        json_open_array(json, "keys");
        for (size_t i = 0; i < track->key_count; i++) {
            json_floats(json, NULL, (const float[]){track->keys[i].time, track->keys[i].value}, 2);
        }
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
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
    if (model->extras.clips) {
        json_looks(json, model, &model->extras.clips[number]);
    }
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
    if (model->has_extras) {
        json_items(&json, "morphs", model, &model->morph_labels, json_morph);
    }
    json_close_object(&json);
}
