// Turns a checked MX file into a draft: parts become nodes, and their polygons surfaces.
#include "formats/mx/file.h"
#include "formats/readers.h"
#include "model/geometry.h"

// HGIMG's own loader has room for no more.
#define HGIMG_MAX_PARTS 256

static void add_textures(Mx *mx) {
    Arena *arena = mx->draft->context->arena;
    mx->texture_numbers = ARENA_ARRAY(arena, uint32_t, mx->textures.count);
    for (size_t i = 0; i < mx->textures.count; i++) {
        Str name = str_of(bytes_name(arena, mx->file, record(mx->textures, i), TEXTURE_SIZE,
                                     MODEL_HOME_ENCODING));
        mx->texture_numbers[i] =
            draft_add_texture(mx->draft, name, place(mx, record(mx->textures, i)));
        mx->draft->model->images.items[mx->texture_numbers[i]].extension = ".bmp";
    }
}

// A polygon carries its own look. Each distinct look becomes a material, named for what it is.
static animc_material read_look(const Mx *mx, size_t polygon, Buf *name) {
    animc_material look = draft_plain_material();
    int32_t texture = bytes_i16(mx->file, polygon + POLYGON_TEXTURE);
    if (texture < 0) {
        uint32_t colour = (uint32_t)bytes_i32(mx->file, polygon + POLYGON_COLOUR) & 0xFFFFFF;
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
        mx->draft->model->images.items[look.texture].black_is_clear |=
            (read_attributes(mx, polygon) & HAS_COLOUR_KEY) != 0;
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
    int32_t texture = bytes_i16(mx->file, polygon + POLYGON_TEXTURE);
    uint32_t attributes = read_attributes(mx, polygon);
    uint32_t used_bits = HAS_MATERIAL | HAS_COLOUR_KEY |
                         (uint32_t)(attributes & HAS_MATERIAL ? MATERIAL_BITS : SHADING_BITS);
    uint32_t key[3] = {NAME_NONE, 0, attributes & used_bits};
    if (texture < 0) {
        key[1] = (uint32_t)bytes_i32(mx->file, polygon + POLYGON_COLOUR) & 0xFFFFFF;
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

    size_t count = (size_t)bytes_i16(mx->file, part + PART_POLYGONS);
    size_t first = (size_t)bytes_i32(mx->file, part + PART_FIRST_POLYGON);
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
        int32_t sibling = bytes_i16(mx->file, record(mx->parts, next.part) + PART_SIBLING);
        int32_t child = bytes_i16(mx->file, record(mx->parts, next.part) + PART_CHILD);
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
    while (root < mx->parts.count &&
           bytes_i16(mx->file, record(mx->parts, root) + PART_IS_ROOT) == 0) {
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
    if (mx_check(&mx)) {
        add_model(&mx);
    }
}
