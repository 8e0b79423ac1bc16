// Opens a .gltf or .glb file, and checks that nothing is required of us that we lack.
//
//     .glb   "glTF" version length chunk*
//     chunk  length type bytes: first "JSON", then perhaps "BIN\0", which is buffer 0
#include "base/bytes.h"
#include "formats/gltf/reader.h"
#include "formats/readers.h"

enum { GLB_HEADER_BYTES = 12, GLB_AT_VERSION = 4, GLB_AT_LENGTH = 8, CHUNK_HEADER_BYTES = 8 };

bool gltf_failed(const Gltf *gltf) {
    return diag_error_count(gltf->context) > gltf->errors_before;
}

const JsonValue *gltf_item(Gltf *gltf, const char *array, const JsonValue *index, size_t *number) {
    int64_t wanted = json_as_integer(gltf->context, index, 0, INT32_MAX, -1);
    if (wanted < 0) {
        return NULL;
    }
    const JsonValue *items = json_optional(gltf->context, gltf->top, array, JSON_ARRAY);
    if ((size_t)wanted >= json_count(items)) {
        diag_error(gltf->context, index->span, "model-index",
                   "index %d is out of range: '%s' has %zu", (int)wanted, array, json_count(items));
        return NULL;
    }
    if (number) {
        *number = (size_t)wanted;
    }
    return json_as(gltf->context, json_at(items, (size_t)wanted), JSON_OBJECT);
}

Str gltf_name(Gltf *gltf, const JsonValue *object, const char *kind, size_t index) {
    const JsonValue *json = json_get(object, "name");
    Str name = str_of(json_as_text(gltf->context, json, ""));
    if (name.length > MODEL_MAX_NAME_BYTES) {
        diag_error(gltf->context, json->span, "limit", "a name cannot be longer than %d bytes",
                   MODEL_MAX_NAME_BYTES);
        name.length = 0;
    }
    return name.length > 0 ? name : str_of(str_format(gltf->context->arena, "%s%zu", kind, index));
}

void gltf_leave_out(Gltf *gltf, const char *what) {
    names_add(gltf->context->arena, &gltf->left_out, str_of(what), NULL);
}

// ---- The container ----

static bool take_chunk(ByteReader *bytes, const char *type, GltfBytes *chunk) {
    size_t header = 0;
    size_t at = 0;
    if (!bytes_take(bytes, CHUNK_HEADER_BYTES, "a chunk's header", &header) ||
        !bytes_take(bytes, bytes_u32(bytes->file, header), "a chunk", &at)) {
        return false;
    }
    bool is_wanted = memcmp(bytes->file->text + header + 4, type, 4) == 0;
    if (is_wanted) {
        *chunk = (GltfBytes){.file = bytes->file, .at = at, .length = bytes->at - at};
    }
    return is_wanted;
}

static const JsonValue *open_binary(Gltf *gltf) {
    const Source *file = gltf->file;
    ByteReader bytes = bytes_reader(gltf->context, file, "glb");
    if (!bytes_take(&bytes, GLB_HEADER_BYTES, "its header", NULL)) {
        return NULL;
    }
    if (bytes_u32(file, GLB_AT_VERSION) != 2) {
        bytes_fail(&bytes, GLB_AT_VERSION, "version",
                   "this is binary glTF of version %u; export it again as glTF 2.0",
                   (unsigned)bytes_u32(file, GLB_AT_VERSION));
    }
    size_t length = bytes_u32(file, GLB_AT_LENGTH);
    if (length > file->length || length < GLB_HEADER_BYTES) {
        bytes_fail(&bytes, GLB_AT_LENGTH, "truncated",
                   "the header states %zu bytes, but the file has %u", length,
                   (unsigned)file->length);
        return NULL;
    }
    bytes.end = length;
    GltfBytes text = {0};
    if (!take_chunk(&bytes, "JSON", &text)) {
        bytes_fail(&bytes, GLB_HEADER_BYTES + 4, "chunk", "the first chunk must be of type JSON");
    } else if (bytes.at < bytes.end) {
        take_chunk(&bytes, "BIN", &gltf->binary_chunk);
    }
    // The chunk should be padded with spaces, but some exporters use zeroes.
    while (text.length > 0 && bytes_u8(file, text.at + text.length - 1) == 0) {
        text.length--;
    }
    return bytes.faulty ? NULL : json_parse(gltf->context, span_at(file, text.at, text.length));
}

// The content decides, since files are often given the other one's extension.
static const JsonValue *open_file(Gltf *gltf) {
    Str bytes = {gltf->file->text, gltf->file->length};
    if (str_starts_with(bytes, "glTF")) {
        gltf->draft->model->format = "glTF 2.0, binary";
        return open_binary(gltf);
    }
    gltf->draft->model->format = "glTF 2.0";
    const Source *text = source_decode(gltf->context, gltf->file->path, bytes,
                                       (TextRules){.home_encoding = "UTF-8"});
    if (!text) {
        return NULL;
    }
    gltf->draft->model->span = span_at(text, 0, 0);
    return json_parse(gltf->context, span_at(text, 0, text->length));
}

static void check_version(Gltf *gltf) {
    const JsonValue *asset = json_get(gltf->top, "asset");
    if (!asset) {
        diag_error(gltf->context, gltf->draft->model->span, "model-format",
                   "this JSON is not glTF: it has no 'asset'");
        return;
    }
    if (json_is(json_get(asset, "version"), JSON_NUMBER)) { // as early exporters wrote it
        diag_error(gltf->context, json_get(asset, "version")->span, "model-format",
                   "this file is of an older glTF; export it again as glTF 2.0");
        return;
    }
    const JsonValue *version = json_need(gltf->context, asset, "version", JSON_STRING);
    const JsonValue *least = json_optional(gltf->context, asset, "minVersion", JSON_STRING);
    const JsonValue *wrong = version && !str_starts_with(version->string, "2.") ? version
                             : least && !str_is(least->string, "2.0")           ? least
                                                                                : NULL;
    if (wrong) {
        diag_error(gltf->context, wrong->span, "model-format",
                   "this file needs a reader of glTF %.20s; export it again as glTF 2.0",
                   wrong->string.data);
    }
}

// ---- Extensions ----

typedef struct Extension {
    const char *name;
    const char *remedy; // NULL for one that may be required
} Extension;

static const Extension extensions[] = {
    {"KHR_mesh_quantization", NULL},
    {"KHR_texture_transform", NULL},
    {"KHR_materials_unlit", NULL},
    {"KHR_lights_punctual", NULL}, // Blender requires it of any file that has a light
    {"KHR_draco_mesh_compression", "turn off Draco mesh compression (in Blender, Compression)"},
    {"EXT_meshopt_compression", "turn off meshopt compression (run gltfpack without -c)"},
    {"KHR_meshopt_compression", "turn off meshopt compression (run gltfpack without -c)"},
    {"KHR_texture_basisu", "turn off KTX2 textures, and write PNG or JPEG"},
    {"EXT_texture_webp", "turn off WebP textures, and write PNG or JPEG"},
    {"EXT_texture_avif", "turn off AVIF textures, and write PNG or JPEG"},
    {"EXT_mesh_gpu_instancing", "turn off GPU instances"},
    {"KHR_animation_pointer", "turn off animation pointers"},
    {"KHR_materials_pbrSpecularGlossiness", "write metallic-roughness materials"},
};

// NULL if the extension is understood.
static const char *remedy_for(const char *name) {
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (strcmp(name, extensions[i].name) == 0) {
            return extensions[i].remedy;
        }
    }
    return "turn that extension off";
}

static void check_extensions(Gltf *gltf) {
    Context *context = gltf->context;
    const JsonValue *required = json_optional(context, gltf->top, "extensionsRequired", JSON_ARRAY);
    for (size_t i = 0; i < json_count(required); i++) {
        const char *name = json_as_text(context, json_at(required, i), NULL);
        if (name && remedy_for(name)) {
            diag_error(context, json_at(required, i)->span, "gltf-extension",
                       "the file requires %.80s, which animc lacks; in the exporter, %s", name,
                       remedy_for(name));
        }
    }
    const JsonValue *used = json_optional(context, gltf->top, "extensionsUsed", JSON_ARRAY);
    for (size_t i = 0; i < json_count(used); i++) {
        const char *name = json_as_text(context, json_at(used, i), NULL);
        if (name && remedy_for(name)) {
            gltf_leave_out(gltf, str_format(context->arena, "%.80s", name));
        }
    }
}

static void warn_of_left_out(Gltf *gltf) {
    const size_t most_named = 20;
    if (json_count(json_get(gltf->top, "cameras")) > 0) {
        gltf_leave_out(gltf, "cameras");
    }
    if (json_get(json_get(gltf->top, "extensions"), "KHR_lights_punctual")) {
        gltf_leave_out(gltf, "lights");
    }
    Buf list = buf_new(gltf->context->arena);
    for (uint32_t i = 0; i < gltf->left_out.list.count && i <= most_named; i++) {
        buf_printf(&list, "%s%s", i > 0 ? ", " : "",
                   i < most_named ? names_text(&gltf->left_out, i) : "and more");
    }
    if (list.length > 0) {
        diag_warning(gltf->context, gltf->draft->model->span, "model-left-out",
                     "left out of the model: %s", buf_text(&list));
    }
}

void gltf_read(Draft *draft, const Source *file) {
    Context *context = draft->context;
    Gltf gltf = {.draft = draft,
                 .context = context,
                 .file = file,
                 .errors_before = diag_error_count(context)};
    gltf.top = json_as(context, open_file(&gltf), JSON_OBJECT);
    if (gltf.top) {
        check_version(&gltf);
        check_extensions(&gltf);
    }
    if (gltf_failed(&gltf)) {
        return;
    }
    draft->model->axes = ANIMC_AXES_RIGHT_Y_UP;
    draft->model->has_extras = draft->model->linear_colours = true;
    gltf.buffers =
        ARENA_ARRAY(context->arena, GltfBytes, json_count(json_get(gltf.top, "buffers")));
    gltf.accessors =
        ARENA_ARRAY(context->arena, Accessor, json_count(json_get(gltf.top, "accessors")));
    gltf_read_nodes(&gltf);
    if (gltf_failed(&gltf)) {
        return;
    }
    if (!draft->clips_only) {
        gltf_read_materials(&gltf);
    }
    for (size_t i = 0; i < gltf.node_count && !draft->clips_only && !draft->over_limit; i++) {
        gltf_read_mesh(&gltf, &gltf.nodes[gltf.node_order[i]]);
    }
    gltf_read_animations(&gltf);
    if (!draft->clips_only && !gltf_failed(&gltf)) {
        warn_of_left_out(&gltf);
    }
}
