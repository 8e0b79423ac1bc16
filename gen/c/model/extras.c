// Prints what a model has beyond the released tables: see runtime/animc_model_extras.h.
#include "gen/c/image/textures.h"
#include "gen/c/model/parts.h"

static void open_array(const CModel *c, const char *type, const char *field, const char *suffix,
                       const char *columns) {
    buf_printf(&c->files->source, "static const %s %s_%s_%s[] = { /* %s */\n", type, c->files->id,
               field, suffix, columns);
}

static void open_row(Buf *out, const CEnum *kind, size_t item) {
    buf_printf(out, "    [%s%s] = {", kind->prefix, kind->suffixes[item]);
}

static void put_bytes(Buf *out, const uint8_t bytes[4]) {
    for (size_t i = 0; i < 4; i++) {
        buf_put(out, i == 0 ? "{" : ", ");
        buf_integer(out, bytes[i]);
    }
    buf_char(out, '}');
}

// ---- Meshes ----

static void put_colours(const CModel *c, size_t mesh, Buf *out) {
    open_array(c, "animc_vertex_colour", "colours", c->meshes.suffixes[mesh],
               "by vertex: red, green, blue, alpha");
    for (size_t i = 0; i < c->model->meshes.items[mesh].vertex_count; i++) {
        buf_put(out, "    {");
        put_bytes(out, c->model->extras.meshes[mesh].colours[i].rgba);
        buf_put(out, "},\n");
    }
    buf_put(out, "};\n\n");
}

static void put_compact_arrays(const CModel *c, size_t mesh, Buf *out) {
    const animc_compact_mesh *compact = c->model->extras.meshes[mesh].compact;
    size_t count = c->model->meshes.items[mesh].vertex_count;
    open_array(c, "animc_compact_vertex", "vertices", c->meshes.suffixes[mesh],
               "position, uv, normal");
    for (const animc_compact_vertex *v = compact->vertices; v < compact->vertices + count; v++) {
        buf_printf(out, "    {{%d, %d, %d}, {%d, %d}, {%d, %d}},\n", v->position[0], v->position[1],
                   v->position[2], v->uv[0], v->uv[1], v->normal[0], v->normal[1]);
    }
    buf_put(out, "};\n\n");
    if (!compact->weights) {
        return;
    }
    open_array(c, "animc_compact_weights", "weights", c->meshes.suffixes[mesh],
               "by vertex: bindings, weights");
    for (size_t i = 0; i < count; i++) {
        buf_put(out, "    {");
        put_bytes(out, compact->weights[i].binding);
        buf_put(out, ", ");
        put_bytes(out, compact->weights[i].weight);
        buf_put(out, "},\n");
    }
    buf_put(out, "};\n\n");
}

static void put_compact(const CModel *c, size_t mesh, Buf *out) {
    const animc_compact_mesh *compact = c->model->extras.meshes[mesh].compact;
    const char *id = c->files->id;
    const char *suffix = c->meshes.suffixes[mesh];
    put_compact_arrays(c, mesh, out);
    buf_printf(out, "static const animc_compact_mesh %s_compact_%s = {\n", id, suffix);
    buf_printf(out, "    .vertices = %s_vertices_%s,\n", id, suffix);
    if (compact->weights) {
        buf_printf(out, "    .weights = %s_weights_%s,\n", id, suffix);
    }
    buf_put(out, "    .position_least = ");
    c_model_put_floats(out, compact->position_least, 3);
    buf_put(out, ",\n    .position_step = ");
    c_model_put_floats(out, compact->position_step, 3);
    buf_put(out, ",\n    .uv_least = ");
    c_model_put_floats(out, compact->uv_least, 2);
    buf_put(out, ", .uv_step = ");
    c_model_put_floats(out, compact->uv_step, 2);
    buf_put(out, ",\n};\n\n");
}

static void put_mesh_row(const CModel *c, size_t mesh, Buf *out) {
    const animc_mesh_extras *extras = &c->model->extras.meshes[mesh];
    open_row(out, &c->meshes, mesh);
    if (extras->colours) {
        buf_printf(out, ".colours = %s_colours_%s, ", c->files->id, c->meshes.suffixes[mesh]);
    }
    if (extras->compact) {
        buf_printf(out, ".compact = &%s_compact_%s, ", c->files->id, c->meshes.suffixes[mesh]);
    }
    if (extras->morph_count > 0) {
        buf_put(out, ".first_morph = ");
        c_model_put_constant(out, &c->morphs, extras->first_morph);
        buf_printf(out, ", .morph_count = %d, ", extras->morph_count);
    }
    buf_put(out, ".switch_slot = ");
    c_model_put_slot(out, c, extras->switch_slot);
    buf_put(out, extras->hidden ? ", .hidden = true" : "");
    buf_put(out, extras->two_sided ? ", .two_sided = true},\n" : "},\n");
}

static void put_meshes(const CModel *c, Buf *out) {
    for (size_t i = 0; i < c->meshes.count; i++) {
        if (c->model->extras.meshes[i].compact) {
            put_compact(c, i, out);
        }
        if (c->model->extras.meshes[i].colours) {
            put_colours(c, i, out);
        }
    }
    c_template(c->files, out, "static const animc_mesh_extras $id_mesh_extras[] = {\n");
    for (size_t i = 0; i < c->meshes.count; i++) {
        put_mesh_row(c, i, out);
    }
    buf_put(out, "};\n\n");
}

// ---- Morphs ----

static void put_morph_arrays(const CModel *c, size_t number, Buf *out) {
    const animc_morph *morph = &c->model->morphs.items[number];
    open_array(c, "animc_morph_offset", "offsets", c->morphs.suffixes[number],
               "vertex, position, normal");
    for (size_t i = 0; i < morph->offset_count; i++) {
        buf_printf(out, "    {%u, ", (unsigned)morph->offsets[i].vertex);
        c_model_put_floats(out, morph->offsets[i].position, 3);
        buf_put(out, ", ");
        c_model_put_floats(out, morph->offsets[i].normal, 3);
        buf_put(out, "},\n");
    }
    buf_put(out, "};\n\n");
    if (!morph->paints) {
        return;
    }
    open_array(c, "animc_morph_paint", "paints", c->morphs.suffixes[number],
               "by offset: uv, colour");
    for (size_t i = 0; i < morph->offset_count; i++) {
        buf_put(out, "    {");
        c_model_put_floats(out, morph->paints[i].uv, 2);
        buf_put(out, ", ");
        c_model_put_floats(out, morph->paints[i].rgba, 4);
        buf_put(out, "},\n");
    }
    buf_put(out, "};\n\n");
}

static void put_morphs(const CModel *c, Buf *out) {
    const char *id = c->files->id;
    for (size_t i = 0; i < c->morphs.count; i++) {
        if (c->model->morphs.items[i].offset_count > 0) {
            put_morph_arrays(c, i, out);
        }
    }
    c_template(c->files, out, "static const animc_morph $id_morphs[] = {\n");
    for (size_t i = 0; i < c->morphs.count; i++) {
        const animc_morph *morph = &c->model->morphs.items[i];
        open_row(out, &c->morphs, i);
        if (morph->offset_count > 0) {
            buf_printf(out, ".offsets = %s_offsets_%s, ", id, c->morphs.suffixes[i]);
        }
        if (morph->paints) {
            buf_printf(out, ".paints = %s_paints_%s, ", id, c->morphs.suffixes[i]);
        }
        buf_printf(out, ".offset_count = %u},\n", (unsigned)morph->offset_count);
    }
    buf_put(out, "};\n\n");
}

// ---- Materials and textures ----

static void put_material(const CModel *c, const animc_material_extras *extras, Buf *out) {
    Arena *arena = out->arena;
    buf_printf(out, "\n        .alpha_mode = ANIMC_ALPHA_%s,",
               str_upper(arena, str_of(model_alpha_mode_name(extras->alpha_mode))));
    if (extras->alpha_cutoff != 0) {
        buf_put(out, " .alpha_cutoff = ");
        c_float(out, extras->alpha_cutoff);
        buf_char(out, ',');
    }
    buf_put(out, extras->two_sided ? " .two_sided = true," : "");
    buf_put(out, extras->nearest ? " .nearest = true," : "");
    if (extras->wrap[0] != ANIMC_WRAP_REPEAT || extras->wrap[1] != ANIMC_WRAP_REPEAT) {
        buf_printf(out, "\n        .wrap = {ANIMC_WRAP_%s, ANIMC_WRAP_%s},",
                   str_upper(arena, str_of(model_wrap_name(extras->wrap[0]))),
                   str_upper(arena, str_of(model_wrap_name(extras->wrap[1]))));
    }
    buf_put(out, "\n        .alpha_slot = ");
    c_model_put_slot(out, c, extras->alpha_slot);
    buf_put(out, ", .texture_slot = ");
    c_model_put_slot(out, c, extras->texture_slot);
    buf_put(out, ",\n    },\n");
}

static void put_materials(const CModel *c, Buf *out) {
    c_template(c->files, out, "static const animc_material_extras $id_material_extras[] = {\n");
    for (size_t i = 0; i < c->materials.count; i++) {
        open_row(out, &c->materials, i);
        put_material(c, &c->model->extras.materials[i], out);
    }
    buf_put(out, "};\n\n");
}

static void put_textures(const CModel *c, Buf *out) {
    const Model *model = c->model;
    const char **rows = c_textures(out, c->files->id, &model->texture_set);
    c_template(c->files, out, "static const animc_texture $id_images[] = {\n");
    for (size_t i = 0; i < c->textures.count; i++) {
        buf_printf(out, "    [%s%s] = %s,\n", c->textures.prefix, c->textures.suffixes[i],
                   model_texture(model, i) ? rows[model->texture_numbers[i]] : "{.texels = NULL}");
    }
    buf_put(out, "};\n\n");
}

// ---- The descriptor ----

static void put_joints(const CModel *c, Buf *out) {
    c_template(c->files, out, "const animc_model_joint $id_model_joints[] = { /* node, place */\n");
    for (size_t i = 0; i < c->nodes.count; i++) {
        const NodeSource *source = &c->model->node_sources.items[i];
        if (source->is_joint) {
            buf_printf(out, "    {%s%s, ", c->nodes.prefix, c->nodes.suffixes[i]);
            c_model_put_floats(out, source->place, 3);
            buf_put(out, "},\n");
        }
    }
    buf_put(out, "};\n\n");
}

void c_model_extras(const CModel *c) {
    Buf *out = &c->files->source;
    const animc_model_extras *extras = &c->model->extras;
    const struct {
        bool present;
        void (*put_arrays)(const CModel *c, Buf *out);
        const char *fields;
    } parts[] = {
        {c->meshes.count > 0, put_meshes, "    .meshes = $id_mesh_extras,\n"},
        {c->materials.count > 0, put_materials, "    .materials = $id_material_extras,\n"},
        {c->morphs.count > 0, put_morphs,
         "    .morphs = $id_morphs, .morph_count = $ID_MORPH_COUNT,\n"},
        {extras->textures != NULL, put_textures, "    .textures = $id_images,\n"},
        {extras->look_size > 0, c_model_looks,
         "    .rest_look = $id_rest_look, .look_size = $ID_LOOK_SIZE,\n"},
        {extras->clips != NULL, NULL, "    .clips = $id_looks,\n"},
        {extras->linear_colours, NULL, "    .linear_colours = true,\n"},
        {model_joint_count(c->model) > 0, put_joints, ""},
    };
    buf_char(out, '\n');
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].present && parts[i].put_arrays) {
            parts[i].put_arrays(c, out);
        }
    }
    c_template(c->files, out,
               "const animc_model_extras $id_extras = {\n    .model = &$id_model,\n");
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        c_template(c->files, out, parts[i].present ? parts[i].fields : "");
    }
    buf_put(out, "};\n");
}
