// Reads normals and texture coordinates from the two objects in which Direct3D's own tools keep a
// mesh's further vertex data: DeclData and the older FVFData. Both end in a list of 32-bit words,
// the same number for each vertex, in which a float is written as the integer with its bits.
#include "formats/x/reader.h"

#include <math.h>
#include <string.h>

#define NOWHERE SIZE_MAX

// Where things lie among the words of one vertex.
typedef struct VertexLayout {
    size_t words;
    size_t normal;
    size_t uv;
    bool has_more;
} VertexLayout;

// DeclData: count; for each element its type, method, usage and the index of that usage.
static VertexLayout read_declaration(XValues *values) {
    enum { TYPE_FLOAT2 = 1, TYPE_FLOAT3 = 2, USAGE_NORMAL = 3, USAGE_TEXCOORD = 5 };
    static const uint8_t words_of_type[] = {1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2, 0};
    VertexLayout layout = {.normal = NOWHERE, .uv = NOWHERE};
    for (uint32_t left = x_count(values, 4, "elements"); left > 0; left--) {
        uint32_t type = x_index(values, COUNT_OF(words_of_type), "element type");
        x_integer(values);
        uint32_t usage = x_integer(values);
        bool is_first = x_integer(values) == 0;
        if (is_first && usage == USAGE_NORMAL && type == TYPE_FLOAT3) {
            layout.normal = layout.words;
        } else if (is_first && usage == USAGE_TEXCOORD && type >= TYPE_FLOAT2 &&
                   type <= TYPE_FLOAT3) {
            layout.uv = layout.words;
        } else {
            layout.has_more = true;
        }
        layout.words += words_of_type[type];
    }
    return layout;
}

// FVFData: Direct3D's flags for a vertex. The position that they name is the Mesh's own.
static VertexLayout read_flags(XValues *values) {
    enum { NORMAL = 0x10, POINT_SIZE = 0x20, DIFFUSE = 0x40, SPECULAR = 0x80 };
    enum { UV_COUNT_SHIFT = 8, UV_FORMAT_SHIFT = 16, MOST_UV_SETS = 8 };
    static const uint8_t words_of_format[] = {2, 3, 4, 1};
    uint32_t flags = x_integer(values);
    VertexLayout layout = {.normal = flags & NORMAL ? 0 : NOWHERE, .uv = NOWHERE};
    layout.words = (flags & NORMAL ? 3U : 0U) + (flags & POINT_SIZE ? 1U : 0U) +
                   (flags & DIFFUSE ? 1U : 0U) + (flags & SPECULAR ? 1U : 0U);
    uint32_t sets = flags >> UV_COUNT_SHIFT & 0xF;
    for (uint32_t set = 0; set < sets && set < MOST_UV_SETS; set++) {
        size_t words = words_of_format[flags >> (UV_FORMAT_SHIFT + 2 * set) & 3];
        layout.uv = set == 0 && words >= 2 ? layout.words : layout.uv;
        layout.words += words;
    }
    layout.has_more = flags & (POINT_SIZE | DIFFUSE | SPECULAR) || sets > 1;
    return layout;
}

// Puts a word among `count` floats, if it is one of those from `first` on.
static void store_word(XValues *values, uint32_t bits, size_t word, size_t first, size_t count,
                       float *out) {
    if (first != NOWHERE && word >= first && word < first + count) {
        memcpy(&out[word - first], &bits, sizeof bits);
        if (!isfinite(out[word - first])) {
            x_values_fail(values, "not-finite", "%u has the bits of no finite number",
                          (unsigned)bits);
        }
    }
}

void x_read_declared(XReader *reader, const XObject *object, Surface *surface, bool *has_uvs) {
    XValues values = x_values(reader, object);
    VertexLayout layout = (x_is(object, "DeclData") ? read_declaration : read_flags)(&values);
    layout.normal = surface->normals.count == 0 ? layout.normal : NOWHERE;
    layout.uv = *has_uvs ? NOWHERE : layout.uv;
    uint64_t count = x_count(&values, 1, "words");
    // Some exporters repeat the position at the start of each vertex.
    size_t skipped =
        x_is(object, "FVFData") && count == (uint64_t)(layout.words + 3) * surface->points.count
            ? 3
            : 0;
    if (count != (uint64_t)(layout.words + skipped) * surface->points.count) {
        x_values_fail(&values, "model-count",
                      "the Mesh has %zu vertices of %zu words each here, not %u words",
                      surface->points.count, layout.words, (unsigned)count);
    }
    for (size_t i = 0; i < surface->points.count && !values.failed; i++) {
        Point3 normal = {{0}};
        for (size_t word = 0; word < skipped + layout.words; word++) {
            uint32_t bits = x_integer(&values);
            if (word >= skipped) {
                store_word(&values, bits, word - skipped, layout.normal, 3, normal.at);
                store_word(&values, bits, word - skipped, layout.uv, 2,
                           surface->points.items[i].uv);
            }
        }
        if (layout.normal != NOWHERE) {
            VEC_PUSH(reader->context->arena, &surface->normals, normal);
        }
    }
    for (size_t i = 0; layout.normal != NOWHERE && i < surface->corners.count; i++) {
        surface->corners.items[i].normal = surface->corners.items[i].point;
    }
    *has_uvs |= layout.uv != NOWHERE;
    if (x_values_end(&values) && layout.has_more) {
        draft_leave_out(
            reader->draft, x_place(reader, object),
            str_of("vertex data other than a normal and one set of texture coordinates"));
    }
}
