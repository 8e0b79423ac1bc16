// Prints a model as C: enums in the header, and in the source one descriptor over constant arrays.
#include "base/text/ident.h"
#include "gen/c/clip/clips.h"
#include "gen/c/model/parts.h"
#include "gen/escape.h"
#include "model/review/describe.h"

static CEnum enum_of(const CFiles *files, const char *word, const Names *names) {
    static const char *const reserved[] = {"COUNT", NULL};
    Arena *arena = files->source.arena;
    size_t count = names->list.count;
    const char **texts = ARENA_ARRAY(arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        texts[i] = names->list.items[i].data;
    }
    const char *prefix = str_format(arena, "%s_%s_", files->upper, str_upper(arena, str_of(word)));
    return (CEnum){word, prefix, names, ident_assign(arena, texts, count, reserved), count};
}

// ---- The header ----

// `first` is what follows the first constant: nothing, or an equals sign and its value.
static void put_constants(Buf *out, const CEnum *kind, const char *first) {
    for (size_t i = 0; i < kind->count; i++) {
        Str name = kind->names->list.items[i];
        buf_printf(out, "    %s%s%s,", kind->prefix, kind->suffixes[i], i == 0 ? first : "");
        if (!str_is_any_case(name, kind->suffixes[i])) {
            buf_put(out, " /* ");
            escape_c_comment(out, name.data);
            buf_put(out, " */");
        }
        buf_char(out, '\n');
    }
}

static void put_enum(Buf *out, const CEnum *kind) {
    buf_put(out, "enum {\n");
    put_constants(out, kind, "");
    buf_printf(out, "    %sCOUNT\n};\n\n", kind->prefix);
}

const char *c_model_runtime_header(const Model *model) {
    return model->has_extras ? "animc_model_extras.h" : "animc_model.h";
}

static void declare_extras(const CModel *c, Buf *out) {
    const CFiles *files = c->files;
    const Model *model = c->model;
    c_template(files, out,
               "/* Vertex colours, morphs, textures and what a frame shows. Bend the meshes with\n"
               " * animc_model_deform, which takes this. */\n"
               "extern const animc_model_extras $id_extras;\n\n");
    if (model->is_compact) {
        buf_printf(out, "/* The vertices are compact:\n * %s. */\n\n",
                   describe_compact_error(out->arena, model));
    }
    buf_put(out,
            "/* The slots of a look: a weight for each morph, then what else can change. */\n");
    put_enum(out, &c->morphs);
    if (c->slots.count > 0) {
        buf_put(out, "enum {\n");
        put_constants(out, &c->slots, str_format(out->arena, " = %sCOUNT", c->morphs.prefix));
        buf_put(out, "};\n\n");
    }
    buf_printf(out, "#define %s_LOOK_SIZE %d\n\n", files->upper,
               model->extras.look_size > 0 ? model->extras.look_size : 1);
    c_template(files, out, "const char *$id_morph_name(unsigned morph);\n\n");
    size_t joints = model_joint_count(model);
    buf_printf(out, "#define %s_JOINT_COUNT %zu\n", files->upper, joints);
    c_template(files, out,
               joints > 0 ? "extern const animc_model_joint $id_model_joints[];\n\n" : "\n");
}

CRoom c_model_room(CRoom room, const Model *model) {
    for (size_t i = 0; i < model->meshes.count; i++) {
        const animc_mesh *mesh = &model->meshes.items[i];
        room.vertices = mesh->vertex_count > room.vertices ? mesh->vertex_count : room.vertices;
        room.bindings = mesh->binding_count > room.bindings ? mesh->binding_count : room.bindings;
    }
    return room;
}

static void put_header(const CModel *c) {
    CFiles *files = c->files;
    Buf *out = &files->header;
    const Model *model = c->model;
    CRoom room = c_model_room(C_LEAST_ROOM, model);
    buf_printf(out, "/* The model is %s. Texture coordinates %s. */\n",
               model_axes_text(model->axes),
               model->uv_in_texels ? "are in texels" : "run from 0 to 1");
    c_template(files, out, "extern const animc_model $id_model;\n\n");
    buf_printf(out, "typedef uint%zu_t %s_index;\n\n", 8 * model->index_size, files->id);
    buf_put(out, "/* Room for any one mesh, as animc_mesh_deform needs it. */\n");
    buf_printf(out, "#define %s_MAX_VERTICES %u\n", files->upper, room.vertices);
    buf_printf(out, "#define %s_MAX_BINDINGS %u\n\n", files->upper, room.bindings);
    const CEnum *kinds[] = {&c->nodes, &c->meshes, &c->materials, &c->textures, &c->clips};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        put_enum(out, kinds[i]);
    }
    c_template(files, out, "extern const animc_skeleton $id_skeleton;\n");
    c_template(files, out, c->clips.count > 0 ? "extern const animc_clip $id_clips[];\n" : "");
    c_template(files, out,
               "\n/* UTF-8, or NULL for an unknown number. They cost nothing unless called. */\n"
               "const char *$id_node_name(unsigned node);\n"
               "const char *$id_mesh_name(unsigned mesh);\n"
               "const char *$id_material_name(unsigned material);\n"
               "const char *$id_clip_name(unsigned clip);\n\n");
    if (model->has_tips) {
        c_template(
            files, out,
            "/* By node: where the last bone of a limb ends, in its own space; else zeroes. */\n"
            "extern const float $id_tips[$ID_NODE_COUNT][3];\n\n");
    }
    if (model->has_extras) {
        declare_extras(c, out);
    }
}

// ---- The source ----

static void put_nodes(const CModel *c, Buf *out) {
    c_template(c->files, out,
               "static const animc_node $id_nodes[] = { /* parent, sheared, matrix by rows */\n");
    for (size_t i = 0; i < c->nodes.count; i++) {
        const animc_node *node = &c->model->nodes.items[i];
        buf_printf(out, "    [%s%s] = {", c->nodes.prefix, c->nodes.suffixes[i]);
        c_model_put_constant(out, &c->nodes, node->parent);
        buf_put(out, node->sheared ? ", true, " : ", false, ");
        c_model_put_matrix(out, &node->local);
        buf_put(out, "},\n");
    }
    buf_put(out, "};\n");
}

static void put_tips(const CModel *c, Buf *out) {
    c_template(c->files, out, "\nconst float $id_tips[$ID_NODE_COUNT][3] = {\n");
    for (size_t i = 0; i < c->nodes.count; i++) {
        buf_printf(out, "    [%s%s] = ", c->nodes.prefix, c->nodes.suffixes[i]);
        c_model_put_floats(out, c->model->node_sources.items[i].tip, 3);
        buf_put(out, ",\n");
    }
    buf_put(out, "};\n");
}

static void put_material(const CModel *c, const animc_material *material, Buf *out) {
    buf_put(out, "        .diffuse = ");
    c_model_put_floats(out, material->diffuse, 4);
    buf_put(out, ",\n        .specular = ");
    c_model_put_floats(out, material->specular, 3);
    buf_put(out, ", .power = ");
    c_float(out, material->power);
    buf_put(out, ",\n        .emissive = ");
    c_model_put_floats(out, material->emissive, 3);
    buf_put(out, ",\n        .texture = ");
    bool of_scene = material->flags & ANIMC_MATERIAL_SCENE_TEXTURE;
    bool keyed = material->flags & ANIMC_MATERIAL_COLOUR_KEY;
    if (of_scene) {
        buf_integer(out, material->texture);
    } else {
        c_model_put_constant(out, &c->textures, material->texture);
    }
    buf_printf(out, ", .shading = ANIMC_SHADING_%s,\n",
               str_upper(out->arena, str_of(model_shading_name(material->shading))));
    if (keyed || of_scene) {
        buf_printf(out, "        .flags = %s%s%s,\n", keyed ? "ANIMC_MATERIAL_COLOUR_KEY" : "",
                   keyed && of_scene ? " | " : "", of_scene ? "ANIMC_MATERIAL_SCENE_TEXTURE" : "");
    }
}

static void put_materials(const CModel *c, Buf *out) {
    if (c->materials.count == 0) {
        return;
    }
    c_template(c->files, out, "static const animc_material $id_materials[] = {\n");
    for (size_t i = 0; i < c->materials.count; i++) {
        buf_printf(out, "    [%s%s] = {\n", c->materials.prefix, c->materials.suffixes[i]);
        put_material(c, &c->model->materials.items[i], out);
        buf_put(out, "    },\n");
    }
    buf_put(out, "};\n\n");
}

// As literals they would share a section with all the other names, and keep those in the program.
static void put_textures(const CModel *c, Buf *out) {
    const CEnum *kind = &c->textures;
    if (kind->count == 0) {
        return;
    }
    for (size_t i = 0; i < kind->count; i++) {
        buf_printf(out, "static const char %s_texture_%s[] = ", c->files->id, kind->suffixes[i]);
        escape_c_string(out, kind->names->list.items[i].data);
        buf_put(out, ";\n");
    }
    c_template(c->files, out, "\nstatic const char *const $id_textures[] = {\n");
    for (size_t i = 0; i < kind->count; i++) {
        buf_printf(out, "    [%s%s] = %s_texture_%s,\n", kind->prefix, kind->suffixes[i],
                   c->files->id, kind->suffixes[i]);
    }
    buf_put(out, "};\n\n");
}

static void put_name_function(const CModel *c, const CEnum *kind, Buf *out) {
    const char *word = kind->word;
    buf_printf(out, "\nconst char *%s_%s_name(unsigned %s) {\n", c->files->id, word, word);
    if (kind->count == 0) {
        buf_printf(out, "    (void)%s;\n    return NULL;\n}\n", word);
        return;
    }
    buf_put(out, "    static const char *const names[] = {\n");
    for (size_t i = 0; i < kind->count; i++) {
        buf_printf(out, "        [%s%s] = ", kind->prefix, kind->suffixes[i]);
        escape_c_string(out, kind->names->list.items[i].data);
        buf_put(out, ",\n");
    }
    buf_printf(out, "    };\n    return %s < %sCOUNT ? names[%s] : NULL;\n}\n", word, kind->prefix,
               word);
}

static void put_array_fields(const CModel *c, const CEnum *kind, const char *field, Buf *out) {
    if (kind->count > 0) {
        buf_printf(out, "    .%s = %s_%s, .%s_count = %sCOUNT,\n", field, c->files->id, field,
                   kind->word, kind->prefix);
    }
}

static void put_descriptor(const CModel *c, Buf *out) {
    static const char *const axes[] = {
        [ANIMC_AXES_RIGHT_Y_UP] = "RIGHT_Y_UP",
        [ANIMC_AXES_LEFT_Y_UP] = "LEFT_Y_UP",
        [ANIMC_AXES_LEFT_Y_DOWN] = "LEFT_Y_DOWN",
        [ANIMC_AXES_RIGHT_Z_UP] = "RIGHT_Z_UP",
    };
    c_template(c->files, out, "\nconst animc_model $id_model = {\n");
    put_array_fields(c, &c->meshes, "meshes", out);
    put_array_fields(c, &c->nodes, "nodes", out);
    put_array_fields(c, &c->materials, "materials", out);
    put_array_fields(c, &c->textures, "textures", out);
    put_array_fields(c, &c->clips, "clips", out);
    c_template(c->files, out, "    .skeleton = &$id_skeleton,\n");
    buf_printf(out, "    .axes = ANIMC_AXES_%s, .uv_in_texels = %s,\n    .bounds = ",
               axes[c->model->axes], c->model->uv_in_texels ? "true" : "false");
    c_model_put_bounds(out, &c->model->runtime.bounds);
    buf_put(out, ",\n};\n");
}

void c_model(CFiles *files, const Model *model) {
    const CModel c = {
        .files = files,
        .model = model,
        .nodes = enum_of(files, "node", &model->node_labels.names),
        .meshes = enum_of(files, "mesh", &model->mesh_labels.names),
        .materials = enum_of(files, "material", &model->material_labels.names),
        .textures = enum_of(files, "texture", &model->textures),
        .clips = enum_of(files, "clip", &model->clip_labels.names),
        .morphs = enum_of(files, "morph", &model->morph_labels.names),
        .slots = enum_of(files, "look", &model->slot_labels.names),
    };
    put_header(&c);

    Buf *out = &files->source;
    c_model_meshes(&c);
    put_textures(&c, out);
    put_materials(&c, out);
    put_nodes(&c, out);
    if (model->has_tips) {
        put_tips(&c, out);
    }
    const ClipNames names = {files->id, c.nodes.prefix, c.nodes.suffixes, c.clips.prefix,
                             c.clips.suffixes};
    c_clips_define(out, model->packed, &names);
    put_descriptor(&c, out);
    const CEnum *named[] = {&c.nodes, &c.meshes, &c.materials, &c.clips};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        put_name_function(&c, named[i], out);
    }
    if (model->has_extras) {
        c_model_extras(&c);
        put_name_function(&c, &c.morphs, out);
    }
}
