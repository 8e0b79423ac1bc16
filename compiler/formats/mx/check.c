// Checks all of an MX file before anything is built from it.
#include "formats/mx/file.h"

#include <math.h>

static void check_finite(const Mx *mx, size_t at, size_t count, const char *what) {
    float values[3];
    read_floats(mx, at, values, count);
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            diag_error(mx->draft->context, place(mx, at + i * sizeof(float)), "not-finite",
                       "%s holds %s", what, isnan(values[i]) ? "a NaN" : "an infinity");
        }
    }
}

static bool check_index(const Mx *mx, size_t at, int32_t index, Array array, const char *what) {
    bool valid = index >= 0 && (size_t)index < array.count;
    if (!valid) {
        diag_error(mx->draft->context, place(mx, at), "model-index",
                   "%s %d is out of range: the file has %zu", what, (int)index, array.count);
    }
    return valid;
}

static Array read_array(const Mx *mx, size_t at, size_t record_size, const char *what) {
    Context *context = mx->draft->context;
    int32_t size = bytes_i32(mx->file, at);
    int32_t offset = bytes_i32(mx->file, at + 4);
    if (size < 0 || (size_t)size % record_size != 0) {
        diag_error(context, place(mx, at), "model-count",
                   "the %s take %d bytes, which is not a whole number of %zu-byte records", what,
                   (int)size, record_size);
    } else if (offset < 0 || (int64_t)offset + size > (int64_t)mx->file->length) {
        diag_error(context, place(mx, at), "model-count",
                   "the %s (%d bytes from offset %d) lie outside the file's %u bytes", what,
                   (int)size, (int)offset, (unsigned)mx->file->length);
    } else {
        return (Array){(size_t)offset, (size_t)size / record_size, record_size};
    }
    return (Array){0};
}

static void read_header(Mx *mx) {
    Context *context = mx->draft->context;
    size_t length = mx->file->length;
    if (length < 4 || memcmp(mx->file->text, "MXF", 4) != 0) {
        diag_error(context, place(mx, 0), "model-format",
                   "not an MX file: it should start with 'MXF' and a zero byte");
        return;
    }
    mx->version = length < HEADER_1_SIZE ? 0 : bytes_i32(mx->file, HEADER_VERSION);
    if (length < (mx->version == VERSION_2 ? HEADER_2_SIZE : HEADER_1_SIZE)) {
        diag_error(context, place(mx, length), "model-format", "the file ends inside its header");
        return;
    }
    if (mx->version != VERSION_1 && mx->version != VERSION_2) {
        diag_error(context, place(mx, HEADER_VERSION), "model-format",
                   "unknown MX version 0x%x: 0x100 and 0x200 can be read", (unsigned)mx->version);
        return;
    }
    mx->parts = read_array(mx, HEADER_PARTS, PART_SIZE, "parts");
    mx->polygons = read_array(mx, HEADER_POLYGONS, POLYGON_SIZE, "polygons");
    mx->textures = read_array(mx, HEADER_TEXTURES, TEXTURE_SIZE, "texture names");
    if (mx->version == VERSION_2) {
        mx->flags = bytes_i32(mx->file, HEADER_FLAGS);
        mx->texture_base = bytes_i16(mx->file, HEADER_TEXTURE_BASE);
        mx->materials = read_array(mx, HEADER_MATERIALS, MATERIAL_SIZE, "materials");
    }
    draft_within_limit(mx->draft, place(mx, HEADER_PARTS), mx->parts.count, MODEL_MAX_ITEMS,
                       "parts");
    draft_within_limit(mx->draft, place(mx, HEADER_TEXTURES), mx->textures.count, MODEL_MAX_ITEMS,
                       "textures");
}

static void check_part(const Mx *mx, size_t part) {
    check_finite(mx, part + PART_MOVE, 3, "a part's translation");
    check_finite(mx, part + PART_TURN, 3, "a part's rotation");
    check_finite(mx, part + PART_SCALE, 3, "a part's scale");
    int32_t count = bytes_i16(mx->file, part + PART_POLYGONS);
    int32_t first = bytes_i32(mx->file, part + PART_FIRST_POLYGON);
    if (count < 0 ||
        (count > 0 && (first < 0 || (size_t)first + (size_t)count > mx->polygons.count))) {
        diag_error(mx->draft->context, place(mx, part + PART_POLYGONS), "model-index",
                   "%d polygons from index %d are out of range: the file has %zu", (int)count,
                   (int)first, mx->polygons.count);
    }
    check_index(mx, part + PART_CHILD, bytes_i16(mx->file, part + PART_CHILD), mx->parts,
                "child part");
    check_index(mx, part + PART_SIBLING, bytes_i16(mx->file, part + PART_SIBLING), mx->parts,
                "sibling part");
}

static void check_look(const Mx *mx, size_t polygon) {
    int32_t texture = bytes_i16(mx->file, polygon + POLYGON_TEXTURE);
    if (texture >= 0 && !(mx->flags & FLAG_SCENE_TEXTURES)) {
        check_index(mx, polygon + POLYGON_TEXTURE, texture, mx->textures, "texture");
    } else if (texture >= 0 && texture + mx->texture_base < 0) {
        diag_error(mx->draft->context, place(mx, polygon + POLYGON_TEXTURE), "model-index",
                   "texture %d is negative once the header's base is added", (int)texture);
    }
    uint32_t attributes = read_attributes(mx, polygon);
    if (attributes & HAS_MATERIAL) {
        uint32_t material = attributes & MATERIAL_BITS;
        if (!check_index(mx, polygon + POLYGON_ATTRIBUTES, (int32_t)material, mx->materials,
                         "material")) {
            return;
        }
        check_finite(mx, record(mx->materials, material) + MATERIAL_ALPHA, 1, "a material's alpha");
    }
    unsigned shading = 0;
    size_t at = read_shading(mx, polygon, &shading);
    if (shading > ANIMC_SHADING_SMOOTH && shading != ANIMC_SHADING_WIREFRAME) {
        diag_error(mx->draft->context, place(mx, at), "model-value",
                   "unknown shading %u: it should be 0, 1, 2 or 4", shading);
    }
}

static void check_polygon(const Mx *mx, size_t polygon) {
    for (size_t corner = 0; corner < 4; corner++) {
        check_finite(mx, polygon + corner * VECTOR_SIZE, 3, "a vertex");
        check_finite(mx, polygon + POLYGON_NORMALS + corner * VECTOR_SIZE, 3, "a normal");
        check_finite(mx, polygon + POLYGON_UVS + corner * UV_SIZE, 2, "a texture coordinate");
    }
    check_look(mx, polygon);
}

// The links form trees if no part has two links to it and following them backwards always ends.
static void check_links(const Mx *mx) {
    Context *context = mx->draft->context;
    size_t count = mx->parts.count;
    size_t *link_to = ARENA_ARRAY(context->arena, size_t, count); // its offset; 0 for none
    for (size_t link = 0; link < 2 * count; link++) {
        size_t at = record(mx->parts, link / 2) + (link % 2 ? PART_SIBLING : PART_CHILD);
        int32_t target = bytes_i16(mx->file, at);
        if (target != 0 && link_to[target] != 0) {
            diag_error(context, place(mx, at), "model-links",
                       "a second link to part %d makes a cycle or gives it two parents",
                       (int)target);
            return;
        }
        link_to[target] = target != 0 ? at : 0;
    }
    size_t *walk_of = ARENA_ARRAY(context->arena, size_t, count);
    for (size_t walk = 1; walk < count; walk++) {
        size_t part = walk;
        while (link_to[part] != 0 && walk_of[part] == 0) {
            walk_of[part] = walk;
            part = (link_to[part] - mx->parts.offset) / PART_SIZE;
        }
        if (walk_of[part] == walk) {
            diag_error(context, place(mx, link_to[part]), "model-links",
                       "this link to part %zu makes a cycle", part);
        }
    }
}

bool mx_check(Mx *mx) {
    size_t errors = diag_error_count(mx->draft->context);
    read_header(mx);
    if (diag_error_count(mx->draft->context) > errors) {
        return false;
    }
    for (size_t i = 0; i < mx->parts.count; i++) {
        check_part(mx, record(mx->parts, i));
    }
    if (diag_error_count(mx->draft->context) == errors) {
        check_links(mx);
    }
    for (size_t i = 0; i < mx->polygons.count; i++) {
        check_polygon(mx, record(mx->polygons, i));
    }
    return diag_error_count(mx->draft->context) == errors;
}
