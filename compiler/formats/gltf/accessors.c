// Checks an accessor once, and then decodes any of its elements.
#include "base/bytes.h"
#include "formats/gltf/reader.h"

#include <math.h>

// A million triangles with skins and several morphs stay below this.
#define MOST_ELEMENTS_READ 100000000

// The numbers are OpenGL's.
enum { INT8 = 5120, UINT8 = 5121, INT16 = 5122, UINT16 = 5123, UINT32 = 5125, FLOAT = 5126 };

// 0 for an unknown type.
static size_t component_size(int64_t type) {
    return type == INT8 || type == UINT8     ? 1
           : type == INT16 || type == UINT16 ? 2
           : type == UINT32 || type == FLOAT ? 4
                                             : 0;
}

static bool is_unsigned(unsigned type) {
    return type == UINT8 || type == UINT16 || type == UINT32;
}

static uint32_t unsigned_at(const Source *file, size_t at, unsigned type) {
    return type == UINT8    ? bytes_u8(file, at)
           : type == UINT16 ? bytes_u16(file, at)
                            : bytes_u32(file, at);
}

static uint32_t sparse_index(const Accessor *accessor, size_t entry) {
    const GltfBytes *indices = &accessor->sparse_indices;
    return unsigned_at(indices->file, indices->at + entry * indices->stride,
                       accessor->sparse_index_type);
}

// ---- Checking ----

static unsigned read_component_type(Gltf *gltf, const JsonValue *object) {
    const JsonValue *json = json_need(gltf->context, object, "componentType", JSON_NUMBER);
    int64_t type = json_as_integer(gltf->context, json, 0, INT32_MAX, FLOAT);
    if (component_size(type) == 0) {
        diag_error(gltf->context, json->span, "model-value",
                   "%d is no component type; they are 5120 to 5123, 5125 and 5126", (int)type);
        return UINT8; // the smallest, so that no error of size follows from this one
    }
    return (unsigned)type;
}

// The matrices that glTF has no use for count as 0.
static size_t read_width(Gltf *gltf, const JsonValue *accessor) {
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    const char *type = json_need_text(gltf->context, accessor, "type");
    for (size_t width = 0; width < COUNT_OF(types); width++) {
        if (types[width] && strcmp(type, types[width]) == 0) {
            return width;
        }
    }
    return 0;
}

// The bytes of `count` elements, from the view and offset that `object` names. The result always
// has a stride. The last element has no padding after it.
static GltfBytes locate(Gltf *gltf, const JsonValue *object, size_t count, size_t element_size) {
    Context *context = gltf->context;
    GltfBytes bytes = gltf_view(gltf, json_need(context, object, "bufferView", JSON_NUMBER));
    uint64_t offset =
        (uint64_t)json_as_integer(context, json_get(object, "byteOffset"), 0, INT32_MAX, 0);
    bytes.stride = bytes.stride > 0 ? bytes.stride : element_size;
    uint64_t end = offset + (uint64_t)(count - 1) * bytes.stride + element_size;
    if (bytes.file && bytes.stride < element_size) {
        diag_error(context, object->span, "gltf-buffer",
                   "these elements have %zu bytes, but their view's stride is %zu", element_size,
                   bytes.stride);
    } else if (bytes.file && end > bytes.length) {
        diag_error(context, object->span, "gltf-buffer",
                   "these %zu elements end at byte %.0f, but their view has %zu", count,
                   (double)end, bytes.length);
    } else {
        bytes.at += (size_t)offset;
        return bytes;
    }
    return (GltfBytes){0};
}

static bool read_sparse(Gltf *gltf, const JsonValue *sparse, Accessor *accessor) {
    Context *context = gltf->context;
    size_t count = (size_t)json_need_integer(context, sparse, "count", 1, (int64_t)accessor->count);
    const JsonValue *indices = json_need(context, sparse, "indices", JSON_OBJECT);
    const JsonValue *values = json_need(context, sparse, "values", JSON_OBJECT);
    accessor->sparse_index_type = read_component_type(gltf, indices);
    accessor->sparse_indices =
        locate(gltf, indices, count, component_size(accessor->sparse_index_type));
    accessor->sparse_values =
        locate(gltf, values, count, accessor->width * component_size(accessor->component_type));
    if (!accessor->sparse_indices.file || !accessor->sparse_values.file ||
        !gltf_spend(gltf, sparse->span, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!is_unsigned(accessor->sparse_index_type) ||
            sparse_index(accessor, i) >= accessor->count ||
            (i > 0 && sparse_index(accessor, i) <= sparse_index(accessor, i - 1))) {
            diag_error(
                context, indices->span, "model-index",
                "sparse indices must be unsigned, rise, and stay below %zu; number %zu does not",
                accessor->count, i);
            return false;
        }
    }
    accessor->sparse_count = count;
    return true;
}

static Accessor read_accessor(Gltf *gltf, const JsonValue *json) {
    Context *context = gltf->context;
    size_t errors = diag_error_count(context);
    Accessor accessor = {.json = json, .valid = true};
    accessor.count = (size_t)json_need_integer(context, json, "count", 1, INT32_MAX);
    accessor.width = read_width(gltf, json);
    accessor.component_type = read_component_type(gltf, json);
    accessor.normalised = json_as_bool(context, json_get(json, "normalized"), false);
    if (json_get(json, "bufferView") && accessor.width > 0) {
        accessor.data = locate(gltf, json, accessor.count,
                               accessor.width * component_size(accessor.component_type));
        accessor.valid = accessor.data.file != NULL;
    }
    const JsonValue *sparse = json_optional(context, json, "sparse", JSON_OBJECT);
    if (sparse && accessor.width > 0) {
        accessor.valid &= read_sparse(gltf, sparse, &accessor);
    }
    accessor.valid &= diag_error_count(context) == errors;
    return accessor;
}

const Accessor *gltf_accessor(Gltf *gltf, const JsonValue *index, AccessorUse use) {
    size_t number = 0;
    const JsonValue *json = gltf_item(gltf, "accessors", index, &number);
    if (!json) {
        return NULL;
    }
    Accessor *accessor = &gltf->accessors[number];
    if (!accessor->json) {
        *accessor = read_accessor(gltf, json);
    }
    if (!accessor->valid) {
        return NULL;
    }
    if (accessor->width < use.least_width || accessor->width > use.most_width) {
        diag_error(gltf->context, index->span, "model-value",
                   "accessor %zu is of type %.20s, but %s need %s", number,
                   json_get(json, "type")->string.data, use.what,
                   str_counted(gltf->context->arena, use.most_width, "component", "components"));
        return NULL;
    }
    if (use.whole_numbers && (!is_unsigned(accessor->component_type) || accessor->normalised)) {
        diag_error(gltf->context, index->span, "model-value",
                   "accessor %zu must hold unsigned whole numbers, since they are %s", number,
                   use.what);
        return NULL;
    }
    return accessor;
}

// ---- Decoding ----

bool gltf_spend(Gltf *gltf, Span span, size_t elements) {
    gltf->elements_read += elements < MOST_ELEMENTS_READ ? elements : MOST_ELEMENTS_READ + 1;
    return draft_within_limit(gltf->draft, span, gltf->elements_read, MOST_ELEMENTS_READ,
                              "accessor elements, counting each use");
}

// Where an element lies; without a file if it is zero.
static GltfBytes find_element(const Accessor *accessor, size_t element) {
    GltfBytes bytes = accessor->data;
    size_t entry = element;
    for (size_t low = 0, end = accessor->sparse_count; low < end;) {
        size_t middle = low + (end - low) / 2;
        uint32_t index = sparse_index(accessor, middle);
        if (index == element) {
            bytes = accessor->sparse_values;
            entry = middle;
            break;
        }
        *(index < element ? &low : &end) = index < element ? middle + 1 : middle;
    }
    bytes.at += entry * bytes.stride;
    return bytes;
}

uint32_t accessor_integer(const Accessor *accessor, size_t element, size_t component) {
    GltfBytes bytes = find_element(accessor, element);
    size_t at = bytes.at + component * component_size(accessor->component_type);
    return bytes.file ? unsigned_at(bytes.file, at, accessor->component_type) : 0;
}

static float float_at(const Accessor *accessor, const Source *file, size_t at) {
    unsigned type = accessor->component_type;
    if (type == FLOAT) {
        return bytes_float(file, at);
    }
    double value = type == INT8    ? (int8_t)bytes_u8(file, at)
                   : type == INT16 ? bytes_i16(file, at)
                                   : (double)unsigned_at(file, at, type);
    double one = type == INT8     ? INT8_MAX
                 : type == UINT8  ? UINT8_MAX
                 : type == INT16  ? INT16_MAX
                 : type == UINT16 ? UINT16_MAX
                                  : (double)UINT32_MAX;
    return (float)(accessor->normalised ? fmax(value / one, -1) : value);
}

void accessor_floats(Gltf *gltf, const Accessor *accessor, size_t element, float *out) {
    GltfBytes bytes = find_element(accessor, element);
    size_t size = component_size(accessor->component_type);
    for (size_t i = 0; i < accessor->width; i++) {
        out[i] = bytes.file ? float_at(accessor, bytes.file, bytes.at + i * size) : 0;
        if (!isfinite(out[i])) {
            if (!gltf_failed(gltf)) {
                diag_error(gltf->context, accessor->json->span, "not-finite",
                           "element %zu of this accessor holds %s", element,
                           isnan(out[i]) ? "a NaN" : "an infinity");
            }
            out[i] = 0;
        }
    }
}
