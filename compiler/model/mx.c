// Reads MX 1.0 and 2.0: a header that points at arrays of parts, polygons, texture names and
// materials. Every array, number and link is checked first, and only then is anything built.
#include "base/encoding.h"
#include "model/draft.h"
#include "model/geometry.h"

#include <math.h>
#include <string.h>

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

// HGIMG's own loader has room for no more.
#define HGIMG_MAX_PARTS 256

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

// ---- Fields ----

static size_t record(Array array, size_t index) {
    return array.offset + index * array.record_size;
}

static const uint8_t *bytes_at(const Mx *mx, size_t at) {
    return (const uint8_t *)mx->file->text + at;
}

static int32_t read_i16(const Mx *mx, size_t at) {
    return (int16_t)animc_get16(bytes_at(mx, at));
}

static int32_t read_i32(const Mx *mx, size_t at) {
    return (int32_t)animc_get32(bytes_at(mx, at));
}

static void read_floats(const Mx *mx, size_t at, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = animc_get32(bytes_at(mx, at + i * sizeof bits));
        memcpy(&values[i], &bits, sizeof bits);
    }
}

static uint32_t read_attributes(const Mx *mx, size_t polygon) {
    return mx->version == VERSION_1 ? 0 : animc_get16(bytes_at(mx, polygon + POLYGON_ATTRIBUTES));
}

static Span place(const Mx *mx, size_t at) {
    return span_at(mx->file, at, 1);
}

// ---- Checks ----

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
    int32_t size = read_i32(mx, at);
    int32_t offset = read_i32(mx, at + 4);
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
    mx->version = length < HEADER_1_SIZE ? 0 : read_i32(mx, HEADER_VERSION);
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
        mx->flags = read_i32(mx, HEADER_FLAGS);
        mx->texture_base = read_i16(mx, HEADER_TEXTURE_BASE);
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
    int32_t count = read_i16(mx, part + PART_POLYGONS);
    int32_t first = read_i32(mx, part + PART_FIRST_POLYGON);
    if (count < 0 ||
        (count > 0 && (first < 0 || (size_t)first + (size_t)count > mx->polygons.count))) {
        diag_error(mx->draft->context, place(mx, part + PART_POLYGONS), "model-index",
                   "%d polygons from index %d are out of range: the file has %zu", (int)count,
                   (int)first, mx->polygons.count);
    }
    check_index(mx, part + PART_CHILD, read_i16(mx, part + PART_CHILD), mx->parts, "child part");
    check_index(mx, part + PART_SIBLING, read_i16(mx, part + PART_SIBLING), mx->parts,
                "sibling part");
}

// Of the material that the polygon names, if it names one. Returns where it stands in the file.
static size_t read_shading(const Mx *mx, size_t polygon, unsigned *shading) {
    uint32_t attributes = read_attributes(mx, polygon);
    if (!(attributes & HAS_MATERIAL)) {
        *shading = attributes & SHADING_BITS;
        return polygon + POLYGON_ATTRIBUTES;
    }
    size_t at = record(mx->materials, attributes & MATERIAL_BITS) + MATERIAL_SHADING;
    *shading = *bytes_at(mx, at);
    return at;
}

static void check_look(const Mx *mx, size_t polygon) {
    int32_t texture = read_i16(mx, polygon + POLYGON_TEXTURE);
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
        int32_t target = read_i16(mx, at);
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

// ---- Building ----

static void add_textures(Mx *mx) {
    Arena *arena = mx->draft->context->arena;
    mx->texture_numbers = ARENA_ARRAY(arena, uint32_t, mx->textures.count);
    for (size_t i = 0; i < mx->textures.count; i++) {
        const char *bytes = mx->file->text + record(mx->textures, i);
        const char *end = memchr(bytes, 0, TEXTURE_SIZE);
        Str stored = {bytes, end ? (size_t)(end - bytes) : TEXTURE_SIZE};
        Str name = str_of(encoding_name_to_utf8(arena, stored, MODEL_HOME_ENCODING));
        mx->texture_numbers[i] = names_add(arena, &mx->draft->model->textures, name, NULL);
    }
}

// A polygon carries its own look. Each distinct look becomes a material, named for what it is.
static animc_material read_look(const Mx *mx, size_t polygon, Buf *name) {
    animc_material look = draft_plain_material();
    int32_t texture = read_i16(mx, polygon + POLYGON_TEXTURE);
    if (texture < 0) {
        uint32_t colour = (uint32_t)read_i32(mx, polygon + POLYGON_COLOUR) & 0xFFFFFF;
        for (unsigned i = 0; i < 3; i++) {
            look.diffuse[i] = (float)((colour >> (16 - 8 * i)) & 0xFF) / 255.0F;
        }
        buf_printf(name, "colour %06x", (unsigned)colour);
    } else if (mx->flags & FLAG_SCENE_TEXTURES) {
        look.texture = (uint16_t)(texture + mx->texture_base);
        look.flags |= ANIMC_MATERIAL_SCENE_TEXTURE;
        buf_printf(name, "scene texture %u", (unsigned)look.texture);
    } else {
        look.texture = (uint16_t)mx->texture_numbers[texture];
        buf_printf(name, "texture %s", names_text(&mx->draft->model->textures, look.texture));
    }
    unsigned shading = 0;
    read_shading(mx, polygon, &shading);
    look.shading = (uint8_t)shading;
    uint32_t attributes = read_attributes(mx, polygon);
    if (attributes & HAS_MATERIAL) {
        uint32_t material = attributes & MATERIAL_BITS;
        read_floats(mx, record(mx->materials, material) + MATERIAL_ALPHA, &look.diffuse[3], 1);
        buf_printf(name, " material %u", (unsigned)material);
    } else if (shading != ANIMC_SHADING_UNLIT) {
        buf_printf(name, " %s", model_shading_name(shading));
    }
    if (attributes & HAS_COLOUR_KEY) {
        look.flags |= ANIMC_MATERIAL_COLOUR_KEY;
        buf_put(name, " keyed");
    }
    return look;
}

static uint32_t material_of(Mx *mx, size_t polygon) {
    Arena *arena = mx->draft->context->arena;
    // The bytes of its colour, texture and attributes, less those that play no part.
    int32_t texture = read_i16(mx, polygon + POLYGON_TEXTURE);
    uint32_t attributes = read_attributes(mx, polygon);
    uint32_t used_bits = HAS_MATERIAL | HAS_COLOUR_KEY |
                         (uint32_t)(attributes & HAS_MATERIAL ? MATERIAL_BITS : SHADING_BITS);
    uint32_t key[3] = {NAME_NONE, 0, attributes & used_bits};
    if (texture < 0) {
        key[1] = (uint32_t)read_i32(mx, polygon + POLYGON_COLOUR) & 0xFFFFFF;
    } else {
        key[0] = mx->flags & FLAG_SCENE_TEXTURES ? (uint32_t)texture : mx->texture_numbers[texture];
    }
    bool added = false;
    uint32_t number = names_add(arena, &mx->looks, (Str){(const char *)key, sizeof key}, &added);
    if (added && draft_within_limit(mx->draft, place(mx, polygon + POLYGON_COLOUR), number + 1,
                                    MODEL_MAX_ITEMS, "materials")) {
        Buf name = buf_new(arena);
        animc_material look = read_look(mx, polygon, &name);
        draft_add_material(mx->draft, buf_str(&name), look);
    }
    return number;
}

static void add_polygon(Mx *mx, Surface *surface, size_t polygon) {
    Arena *arena = mx->draft->context->arena;
    SurfacePoint points[4];
    for (size_t i = 0; i < 4; i++) {
        read_floats(mx, polygon + i * VECTOR_SIZE, points[i].position, 3);
        read_floats(mx, polygon + POLYGON_UVS + i * UV_SIZE, points[i].uv, 2);
    }
    uint32_t count = floats_equal(points[2].position, points[3].position, 3) ? 3 : 4;
    if (!draft_count_triangles(mx->draft, surface->span, count - 2)) {
        return;
    }
    uint32_t first = (uint32_t)surface->points.count;
    VEC_PUSH(arena, &surface->faces, (Face){first, count, material_of(mx, polygon)});
    for (uint32_t i = 0; i < count; i++) {
        Point3 normal;
        read_floats(mx, polygon + POLYGON_NORMALS + (size_t)i * VECTOR_SIZE, normal.at, 3);
        VEC_PUSH(arena, &surface->points, points[i]);
        VEC_PUSH(arena, &surface->normals, normal);
        VEC_PUSH(arena, &surface->corners, (Corner){first + i, first + i});
    }
}

static uint32_t add_part(Mx *mx, size_t index, uint32_t parent) {
    Draft *draft = mx->draft;
    size_t part = record(mx->parts, index);
    Str name = str_of(str_format(draft->context->arena, "part%zu", index));
    uint32_t node = draft_add_node(draft, name, parent);
    float move[3];
    float turn[3];
    float scale[3];
    read_floats(mx, part + PART_MOVE, move, 3);
    read_floats(mx, part + PART_TURN, turn, 3);
    read_floats(mx, part + PART_SCALE, scale, 3);
    draft->model->nodes.items[node].local = matrix_from_hgimg(move, turn, scale);

    size_t count = (size_t)read_i16(mx, part + PART_POLYGONS);
    size_t first = (size_t)read_i32(mx, part + PART_FIRST_POLYGON);
    Surface *surface = draft_add_surface(draft, name, node, place(mx, part));
    for (size_t i = 0; i < count && !draft->over_limit; i++) {
        add_polygon(mx, surface, record(mx->polygons, first + i));
    }
    return node;
}

// Depth first from the root, so that parents come before their children.
static void add_parts(Mx *mx, size_t root) {
    typedef struct Waiting {
        size_t part;
        uint32_t parent;
    } Waiting;
    Context *context = mx->draft->context;
    bool *reached = ARENA_ARRAY(context->arena, bool, mx->parts.count);
    VEC(Waiting) stack = {0};
    VEC_PUSH(context->arena, &stack, (Waiting){root, ANIMC_MODEL_NONE});
    while (stack.count > 0) {
        Waiting next = stack.items[--stack.count];
        reached[next.part] = true;
        uint32_t node = add_part(mx, next.part, next.parent);
        int32_t sibling = read_i16(mx, record(mx->parts, next.part) + PART_SIBLING);
        int32_t child = read_i16(mx, record(mx->parts, next.part) + PART_CHILD);
        if (sibling != 0) {
            VEC_PUSH(context->arena, &stack, (Waiting){(size_t)sibling, next.parent});
        }
        if (child != 0) {
            VEC_PUSH(context->arena, &stack, (Waiting){(size_t)child, node});
        }
    }
    for (size_t i = 0; i < mx->parts.count; i++) {
        if (!reached[i]) {
            diag_warning(context, place(mx, record(mx->parts, i)), "model-left-out",
                         "part %zu is left out: it does not hang from the first root, part %zu", i,
                         root);
        }
    }
}

static void add_model(Mx *mx) {
    Context *context = mx->draft->context;
    size_t root = 0;
    while (root < mx->parts.count && read_i16(mx, record(mx->parts, root) + PART_IS_ROOT) == 0) {
        root++;
    }
    if (root == mx->parts.count) {
        diag_error(context, place(mx, mx->parts.offset), "model-links", "no part is a root");
        return;
    }
    if (mx->parts.count > HGIMG_MAX_PARTS) {
        diag_warning(context, place(mx, HEADER_PARTS), "mx-many-parts",
                     "the file has %zu parts, and HGIMG itself can load only %d", mx->parts.count,
                     HGIMG_MAX_PARTS);
    }
    if (mx->flags & FLAGS_NEVER_IMPLEMENTED) {
        diag_warning(context, place(mx, HEADER_FLAGS), "model-left-out",
                     "the flags for vertex colours and bone weights are ignored, as in HGIMG");
    }
    Model *model = mx->draft->model;
    model->format = mx->version == VERSION_1 ? "MX 1.0" : "MX 2.0";
    model->axes = ANIMC_AXES_LEFT_Y_DOWN;
    model->uv_in_texels = !(mx->flags & FLAG_UNIT_UVS);
    add_textures(mx);
    add_parts(mx, root);
}

void mx_read(Draft *draft, const Source *file) {
    Mx mx = {.draft = draft, .file = file};
    size_t errors = diag_error_count(draft->context);
    read_header(&mx);
    if (diag_error_count(draft->context) > errors) {
        return;
    }
    for (size_t i = 0; i < mx.parts.count; i++) {
        check_part(&mx, record(mx.parts, i));
    }
    if (diag_error_count(draft->context) == errors) {
        check_links(&mx);
    }
    for (size_t i = 0; i < mx.polygons.count; i++) {
        check_polygon(&mx, record(mx.polygons, i));
    }
    if (diag_error_count(draft->context) == errors) {
        add_model(&mx);
    }
}
