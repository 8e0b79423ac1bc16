// The layout of MX 1.0 and 2.0: a header that points at arrays of parts, polygons, texture names
// and materials. Private to check.c, which makes every read here safe, and read.c.
#ifndef ANIMC_FORMATS_MX_FILE_H
#define ANIMC_FORMATS_MX_FILE_H

#include "base/bytes.h"
#include "model/draft.h"

enum { VERSION_1 = 0x100, VERSION_2 = 0x200, HEADER_1_SIZE = 32, HEADER_2_SIZE = 48 };
enum { PART_SIZE = 60, POLYGON_SIZE = 168, TEXTURE_SIZE = 16, MATERIAL_SIZE = 64 };

// Where each field lies in its record.
enum { HEADER_VERSION = 4, HEADER_PARTS = 8, HEADER_POLYGONS = 16, HEADER_TEXTURES = 24 };
enum { HEADER_FLAGS = 32, HEADER_TEXTURE_BASE = 36, HEADER_MATERIALS = 40 };
enum { PART_MOVE = 0, PART_TURN = 16, PART_SCALE = 32, PART_IS_ROOT = 48, PART_POLYGONS = 50 };
enum { PART_FIRST_POLYGON = 52, PART_CHILD = 56, PART_SIBLING = 58 };
enum { POLYGON_NORMALS = 64, POLYGON_UVS = 128, POLYGON_COLOUR = 160, POLYGON_TEXTURE = 164 };
enum { POLYGON_ATTRIBUTES = 166, MATERIAL_SHADING = 2, MATERIAL_ALPHA = 12 };
enum { VECTOR_SIZE = 16, UV_SIZE = 8 };

enum { FLAG_SCENE_TEXTURES = 1, FLAG_UNIT_UVS = 2, FLAGS_NEVER_IMPLEMENTED = 4 | 8 | 16 };
enum { SHADING_BITS = 7, MATERIAL_BITS = 0x3FF, HAS_MATERIAL = 0x400, HAS_COLOUR_KEY = 0x8000 };

typedef struct Array {
    size_t offset;
    size_t count;
    size_t record_size;
} Array;

typedef struct Mx {
    Draft *draft;
    const Source *file;
    int32_t version;
    int32_t flags;
    int32_t texture_base;
    Array parts;
    Array polygons;
    Array textures;
    Array materials;
    uint32_t *texture_numbers; // in the model, where a name that is listed twice stands once
    Names looks;               // the model's materials, by name
} Mx;

// Reads the header, and checks every array, number and link. False after an error.
bool mx_check(Mx *mx);

// ---- Fields ----

static inline size_t record(Array array, size_t index) {
    return array.offset + index * array.record_size;
}

static inline void read_floats(const Mx *mx, size_t at, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] = bytes_float(mx->file, at + i * sizeof(float));
    }
}

static inline uint32_t read_attributes(const Mx *mx, size_t polygon) {
    return mx->version == VERSION_1 ? 0 : bytes_u16(mx->file, polygon + POLYGON_ATTRIBUTES);
}

static inline Span place(const Mx *mx, size_t at) {
    return span_at(mx->file, at, 1);
}

// Of the material that the polygon names, if it names one. Returns where it stands in the file.
static inline size_t read_shading(const Mx *mx, size_t polygon, unsigned *shading) {
    uint32_t attributes = read_attributes(mx, polygon);
    if (!(attributes & HAS_MATERIAL)) {
        *shading = attributes & SHADING_BITS;
        return polygon + POLYGON_ATTRIBUTES;
    }
    size_t at = record(mx->materials, attributes & MATERIAL_BITS) + MATERIAL_SHADING;
    *shading = bytes_u8(mx->file, at);
    return at;
}

#endif
