// Finds the bytes behind a URI, a buffer and a view of one. Nothing is ever fetched: a URI is
// embedded data or a file on this machine.
#include "base/system/files.h"
#include "base/system/path.h"
#include "base/text/encoding.h"
#include "formats/gltf/reader.h"

#include <string.h>

// ---- URIs ----

static int digit_in(const char *digits, char character) {
    const char *found = character != '\0' ? strchr(digits, character) : NULL;
    return found ? (int)(found - digits) : -1;
}

static bool decode_base64(Arena *arena, Str text, Str *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    int values[UINT8_MAX + 1];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = digit_in(digits, (char)i);
    }
    while (str_ends_with(text, "=")) {
        text.length--;
    }
    char *out = ARENA_ARRAY(arena, char, text.length);
    size_t length = 0;
    uint32_t bits = 0;
    unsigned bit_count = 0;
    for (size_t i = 0; i < text.length; i++) {
        int value = values[(uint8_t)text.data[i]];
        if (value < 0) {
            return false;
        }
        bits = (bits & 0xFFU) << 6 | (uint32_t)value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            out[length++] = (char)(bits >> bit_count & 0xFF);
        }
    }
    *bytes = (Str){out, length};
    return text.length % 4 != 1;
}

// "%20" is a space. A percent sign without two digits, or a raw space, stands for itself.
static const char *decode_percents(Arena *arena, const char *text) {
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    Buf path = buf_new(arena);
    for (; *text; text++) {
        int high = *text == '%' ? digit_in(digits, text[1]) % 16 : -1;
        int low = high >= 0 ? digit_in(digits, text[2]) % 16 : -1;
        bool escaped = low >= 0 && high + low > 0;
        buf_char(&path, escaped ? (char)(16 * high + low) : *text);
        text += escaped ? 2 : 0;
    }
    return encoding_name_to_utf8(arena, buf_str(&path), MODEL_HOME_ENCODING);
}

// It has a scheme, as in "https:", or a host, as in "//server". One letter is a Windows drive.
static bool is_remote(const char *uri) {
    size_t scheme = strcspn(uri, ":/\\");
    return (uri[scheme] == ':' && scheme > 1) || strspn(uri, "/\\") > 1;
}

bool gltf_resource(Gltf *gltf, const JsonValue *uri, Resource *resource) {
    Context *context = gltf->context;
    const char *text = json_as_text(context, uri, NULL);
    *resource = (Resource){{0}, NULL};
    if (!text) {
        return false;
    }
    const char *fault = NULL;
    if (str_starts_with(uri->string, "data:")) {
        const char *comma = strchr(text, ',');
        if (!comma || !str_ends_with((Str){text, (size_t)(comma - text)}, ";base64") ||
            !decode_base64(context->arena, str_of(comma + 1), &resource->bytes)) {
            fault = "embedded data must be valid base64, after 'data:...;base64,'";
        }
    } else if (uri->string.length == 0 || uri->string.length > MODEL_MAX_NAME_BYTES) {
        fault = "this URI is empty, or too long for the name of a file";
    } else {
        resource->path = decode_percents(context->arena, text);
        fault =
            is_remote(resource->path)
                ? "a URI must be embedded data or a relative path; copy the file beside the model"
                : NULL;
    }
    if (fault) {
        diag_error(context, span_at(uri->span.source, uri->span.offset, 1), "gltf-uri", "%s",
                   fault);
    }
    return !fault;
}

// ---- Buffers and views ----

static const Source *load_file(Gltf *gltf, const JsonValue *uri, const char *name) {
    Context *context = gltf->context;
    const char *folder = path_folder(context->arena, gltf->file->path);
    const char *path = NULL;
    Lookup lookup =
        files_find(context, folder, str_of(name), MODEL_HOME_ENCODING, uri->span, &path);
    if (lookup == LOOKUP_MISSING) {
        diag_error(context, uri->span, "model-missing", "cannot find '%s' in '%s'", name, folder);
        diag_suggest(context, files_list(context, folder), str_of(name));
    }
    return lookup == LOOKUP_FOUND ? source_load_binary(context, path, uri->span) : NULL;
}

static GltfBytes load_buffer(Gltf *gltf, const JsonValue *buffer, size_t number) {
    const JsonValue *uri = json_get(buffer, "uri");
    Resource resource;
    if (!uri && (number > 0 || !gltf->binary_chunk.file)) {
        diag_error(gltf->context, buffer->span, "gltf-buffer",
                   "buffer %zu has no 'uri', and is not the binary chunk of a .glb", number);
    }
    if (!uri) {
        return number == 0 ? gltf->binary_chunk : (GltfBytes){0};
    }
    if (!gltf_resource(gltf, uri, &resource)) {
        return (GltfBytes){0};
    }
    const Source *file = resource.path
                             ? load_file(gltf, uri, resource.path)
                             : arena_copy(gltf->context->arena,
                                          &(Source){.path = gltf->file->path,
                                                    .text = resource.bytes.data,
                                                    .length = (uint32_t)resource.bytes.length},
                                          1, sizeof(Source));
    return (GltfBytes){.file = file, .length = file ? file->length : 0};
}

static GltfBytes find_buffer(Gltf *gltf, const JsonValue *index) {
    size_t number = 0;
    const JsonValue *json = gltf_item(gltf, "buffers", index, &number);
    if (!json) {
        return (GltfBytes){0};
    }
    // A buffer has no stride, so that field marks one that has been tried.
    GltfBytes *buffer = &gltf->buffers[number];
    if (buffer->stride == 0) {
        *buffer = load_buffer(gltf, json, number);
        size_t stated = (size_t)json_need_integer(gltf->context, json, "byteLength", 0, INT32_MAX);
        if (buffer->file && stated > buffer->length) {
            diag_error(gltf->context, json_get(json, "byteLength")->span, "gltf-buffer",
                       "buffer %zu should have %zu bytes, but has only %zu", number, stated,
                       buffer->length);
            buffer->file = NULL;
        }
        buffer->length = stated;
        buffer->stride = 1;
    }
    return *buffer;
}

GltfBytes gltf_view(Gltf *gltf, const JsonValue *index) {
    const int64_t longest_stride = 252;
    Context *context = gltf->context;
    size_t errors = diag_error_count(context);
    const JsonValue *view = gltf_item(gltf, "bufferViews", index, NULL);
    GltfBytes bytes = find_buffer(gltf, json_need(context, view, "buffer", JSON_NUMBER));
    size_t offset = (size_t)json_as_integer(context, json_get(view, "byteOffset"), 0, INT32_MAX, 0);
    size_t length = (size_t)json_need_integer(context, view, "byteLength", 0, INT32_MAX);
    bytes.stride =
        (size_t)json_as_integer(context, json_get(view, "byteStride"), 0, longest_stride, 0);
    if (bytes.file && offset + length > bytes.length) {
        diag_error(context, view->span, "gltf-buffer",
                   "this view ends at byte %zu, but its buffer has %zu", offset + length,
                   bytes.length);
    }
    bytes.at += offset;
    bytes.length = length;
    return diag_error_count(context) == errors ? bytes : (GltfBytes){0};
}
