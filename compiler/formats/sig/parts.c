// Walks a .sig file:
//
//     file  header [scene settings] [count material*] part* header-of-type--1
//     part  header wanted-list ignored-list extra-texture* body
#include "formats/sig/file.h"

#define MAGIC_BASE 10203
#define SWITCH_COUNT 100
// About two seconds of work.
#define MOST_STEPS 400000000

enum {
    TYPE_END = -1,
    TYPE_ROOT = 4,
    TYPE_FIRST_JOINT = 5,
    TYPE_LAST_JOINT = 9,
    TYPE_MORPH = 10,
    TYPE_JOINT = 11,
    TYPE_FOLDER = 12,
    TYPE_VERTEX_MESH = 25,
    TYPE_CORNER_MESH = 26,
    TYPE_DELETED = 30,
    TYPE_VOLUMES = 31,
    TYPE_COLLISION = 32,
};

enum { BODY_HEAD_BYTES = 68, BODY_AT_VERTICES = 4, BODY_AT_TRIANGLES = 8 };
enum { MATERIAL_AT_EXTRA_TEXTURES = 1148, MATERIAL_AT_MOVING_TEXTURES = 1152 };

const char *sig_name(const Sig *sig, size_t at) {
    return bytes_name(sig->bytes.context->arena, sig->bytes.file, at, SIG_NAME_BYTES,
                      MODEL_HOME_ENCODING);
}

bool sig_spend(Sig *sig, const SigPart *part, size_t steps) {
    sig->work += steps;
    return sig->work <= MOST_STEPS ||
           draft_within_limit(sig->draft, span_at(sig->bytes.file, part->header, SIG_INT),
                              MOST_STEPS + 1, MOST_STEPS,
                              "steps of merging corners and computing weights");
}

static Str serial_bytes(const int32_t *serial) {
    return (Str){(const char *)serial, sizeof *serial};
}

const SigPart *sig_part_at(Sig *sig, size_t at, PartKind kind) {
    int32_t serial = bytes_i32(sig->bytes.file, at);
    uint32_t found = names_find(&sig->serials, serial_bytes(&serial));
    if (found != NAME_NONE && sig->parts.items[found].kind == kind) {
        return &sig->parts.items[found];
    }
    bytes_error(&sig->bytes, at, "serial", "no %s has the serial %d",
                kind == PART_JOINT ? "joint" : "mesh", (int)serial);
    return NULL;
}

// Where an array starts; 0 if the file does not have it.
static size_t take(Sig *sig, bool present, size_t count, size_t size, const char *what) {
    size_t at = 0;
    if (present) {
        bytes_take_array(&sig->bytes, count, size, what, &at);
    }
    return at;
}

static SigList take_list(Sig *sig, size_t count_at, const char *what) {
    size_t count = bytes_count(&sig->bytes, count_at, SIG_INT, what);
    return (SigList){take(sig, true, count, SIG_INT, what), count};
}

// ---- Meshes ----

static size_t take_weights(Sig *sig, size_t vertex_count) {
    size_t first = sig->bytes.at;
    size_t at = 0;
    for (size_t i = 0;
         i < vertex_count && bytes_take(&sig->bytes, WEIGHTS_HEAD_BYTES, "a vertex's weights", &at);
         i++) {
        size_t count = bytes_count(&sig->bytes, at, WEIGHT_BYTES, "a vertex's weights");
        if (count > MOST_WEIGHTS) {
            bytes_fail(&sig->bytes, at, "count", "a vertex has %zu weights, and can have %d", count,
                       MOST_WEIGHTS);
        }
        take(sig, true, count, WEIGHT_BYTES, "a vertex's weights");
    }
    return first;
}

static void take_vertex_arrays(Sig *sig, SigPart *part) {
    SigMesh *mesh = &part->mesh;
    size_t m = bytes_count(&sig->bytes, mesh->counts + BODY_AT_VERTICES, SIG_POINT, "vertices");
    mesh->vertex_count = m;
    mesh->positions = take(sig, true, m, SIG_POINT, "a mesh's positions");
    mesh->corner_vertices = take(sig, true, 3 * mesh->triangle_count, SIG_INT, "a mesh's corners");
    mesh->colours = take(sig, true, m, SIG_COLOUR, "a mesh's colours");
    take(sig, true, m, sig->version >= 4 ? 52 : 32, "a mesh's lighting");
    take(sig, part->flags_a & A_PADDED, m, SIG_INT, "a mesh");
    mesh->uvs = take(sig, part->flags_a & A_UVS, m, SIG_UV, "a mesh's texture coordinates");
}

static void take_corner_arrays(Sig *sig, SigPart *part) {
    SigMesh *mesh = &part->mesh;
    size_t corners = 3 * mesh->triangle_count;
    mesh->positions = take(sig, true, corners, SIG_POINT, "a mesh's positions");
    mesh->links = take(sig, true, corners, SIG_INT, "a mesh's links");
    mesh->corner_vertices =
        take(sig, part->flags_b & B_CORNER_VERTICES, corners, SIG_INT, "a mesh's corners");
    take(sig, part->flags_b & B_PADDED, corners, SIG_INT, "a mesh");
    mesh->uvs = take(sig, true, corners, SIG_UV, "a mesh's texture coordinates");
    mesh->paint = take(sig, true, mesh->triangle_count, 2 * SIG_COLOUR + SIG_INT, "a mesh's paint");
    mesh->facings = take(sig, part->flags_b & B_FACINGS, corners, SIG_POINT, "a mesh's facings");
    size_t k = bytes_take_count(&sig->bytes, SIG_INT, "vertices");
    mesh->vertex_count = k;
    mesh->colours = take(sig, true, k, SIG_INT, "a mesh's colours");
    take(sig, true, k, sig->version >= 4 ? 40 : 20, "a mesh's lighting");
    take(sig, sig->version >= 4, corners, SIG_INT, "a mesh's lighting");
    take(sig, part->flags_a & A_PADDED, corners, SIG_INT, "a mesh");
}

// All of a mesh's body but its materials.
static void take_mesh(Sig *sig, SigPart *part, bool by_corner) {
    ByteReader *bytes = &sig->bytes;
    SigMesh *mesh = &part->mesh;
    mesh->by_corner = by_corner;
    if (!bytes_take(bytes, BODY_HEAD_BYTES, "a mesh", &mesh->counts)) {
        return;
    }
    mesh->stated_vertices = bytes_u32(bytes->file, mesh->counts + BODY_AT_VERTICES);
    mesh->triangle_count =
        bytes_count(bytes, mesh->counts + BODY_AT_TRIANGLES, SIG_POINT, "triangles");
    (by_corner ? take_corner_arrays : take_vertex_arrays)(sig, part);
    mesh->weights = part->flags_a & A_WEIGHTS ? take_weights(sig, mesh->vertex_count) : 0;
    if (by_corner && part->flags_b & B_EDITOR_LIST) {
        take(sig, true, bytes_take_count(bytes, 16, "a mesh's editor records"), 16, "a mesh");
    }
    if (part->flags_b & B_TOON) {
        size_t size = sig->version >= 13 ? 184 : 128;
        take(sig, true, bytes_take_count(bytes, size, "toon materials"), size, "a toon block");
        take(sig, true, mesh->triangle_count, SIG_INT, "a toon block");
    }
}

// The editor's weighting volumes are meshes of their own, whose headers give only their type.
static void take_volumes(Sig *sig, const SigPart *part) {
    size_t count =
        bytes_count(&sig->bytes, part->header + AT_SWITCH, SIG_HEADER_BYTES, "weighting volumes");
    size_t header = 0;
    for (size_t i = 0;
         i < count && bytes_take(&sig->bytes, SIG_HEADER_BYTES, "a weighting volume", &header);
         i++) {
        int32_t type = bytes_i32(sig->bytes.file, header + AT_TYPE);
        if (type != TYPE_VERTEX_MESH && type != TYPE_CORNER_MESH) {
            bytes_fail(&sig->bytes, header + AT_TYPE, "type",
                       "a weighting volume must be a mesh, not of type %d", (int)type);
        }
        SigPart volume = {.flags_a = A_PADDED | A_UVS | A_WEIGHTS, .flags_b = part->flags_b};
        take_mesh(sig, &volume, type == TYPE_CORNER_MESH);
    }
}

// ---- Other bodies ----

static void take_joint(Sig *sig, SigPart *part) {
    take(sig, true, 1, BODY_HEAD_BYTES, "a joint");
    size_t place = take(sig, true, 1, SIG_POINT, "a joint");
    for (size_t i = 0; i < 3 && part->kind == PART_JOINT && !sig->bytes.lost; i++) {
        part->place[i] = bytes_finite(&sig->bytes, place + i * sizeof(float), "a joint's place");
    }
    take(sig, part->flags_b & B_LONG_JOINT, 1, 52, "a joint");
    take(sig, sig->version >= 7, 1, 4, "a joint");
    take(sig, sig->version >= 9, 1, 16, "a joint");
    take(sig, sig->version >= 10, 1, 48, "a joint");
}

static void take_morph(Sig *sig, SigPart *part) {
    take(sig, true, 1, BODY_HEAD_BYTES, "a morph");
    if (sig->version >= 11) {
        part->morph = take(sig, true, 3, SIG_INT, "a morph");
        part->targets = take_list(sig, part->morph + (size_t)2 * SIG_INT, "a morph's targets");
    }
}

static void take_body(Sig *sig, SigPart *part, int32_t type) {
    if (type == TYPE_JOINT || type == TYPE_FOLDER ||
        (type >= TYPE_FIRST_JOINT && type <= TYPE_LAST_JOINT)) {
        part->kind = type == TYPE_FOLDER ? PART_OTHER : PART_JOINT;
        take_joint(sig, part);
    } else if (type == TYPE_VERTEX_MESH || type == TYPE_CORNER_MESH) {
        part->kind = PART_MESH;
        take_mesh(sig, part, type == TYPE_CORNER_MESH);
        part->mesh.materials = take(sig, part->flags_b & B_MATERIALS, part->mesh.triangle_count,
                                    SIG_INT, "a mesh's materials");
    } else if (type == TYPE_MORPH) {
        part->kind = PART_MORPH;
        take_morph(sig, part);
    } else if (type == TYPE_VOLUMES) {
        part->kind = PART_VOLUMES;
        take_volumes(sig, part);
    } else if (type != TYPE_ROOT && type != TYPE_DELETED && type != TYPE_COLLISION) {
        bytes_fail(&sig->bytes, part->header + AT_TYPE, "type",
                   "part '%s' is of type %d; curves and surfaces cannot be read, so convert it "
                   "to polygons",
                   part->name, (int)type);
    }
}

// ---- Parts ----

// A part is a child of the last one whose depth is one less.
static uint32_t find_above(Sig *sig, const SigPart *part, int32_t type) {
    const Source *file = sig->bytes.file;
    if (sig->parts.count == 0) {
        if (type != TYPE_ROOT) {
            bytes_fail(&sig->bytes, part->header + AT_TYPE, "type",
                       "the first part must be the root, of type %d, not %d", TYPE_ROOT, (int)type);
        }
        return NAME_NONE;
    }
    int64_t depth = bytes_i32(file, part->header + AT_DEPTH);
    uint32_t above = (uint32_t)sig->parts.count - 1;
    int64_t last_depth = bytes_i32(file, sig->parts.items[above].header + AT_DEPTH);
    for (int64_t level = last_depth; level >= depth && above != NAME_NONE; level--) {
        above = sig->parts.items[above].above;
    }
    if (depth > last_depth + 1 || above == NAME_NONE) {
        bytes_fail(&sig->bytes, part->header + AT_DEPTH, "depth",
                   "part '%s' has depth %d after one of depth %d, so it has no parent", part->name,
                   (int)depth, (int)last_depth);
    }
    return above;
}

static void take_part(Sig *sig, size_t header, int32_t type) {
    ByteReader *bytes = &sig->bytes;
    const Source *file = bytes->file;
    SigPart part = {
        .header = header,
        .serial = bytes_i32(file, header + AT_SERIAL),
        .name = sig_name(sig, header + AT_NAME),
        .flags_a = bytes_u32(file, header + AT_FLAGS_A),
        .flags_b = bytes_u8(file, header + AT_FLAGS_B),
        .disabled = bytes_i32(file, header + AT_DISABLED) == 1,
    };
    part.above = find_above(sig, &part, type);
    bool added = false;
    names_add(bytes->context->arena, &sig->serials, serial_bytes(&part.serial), &added);
    if (!added) {
        bytes_fail(bytes, header + AT_SERIAL, "serial", "part '%s' repeats the serial %d",
                   part.name, (int)part.serial);
    }
    part.wanted = take_list(sig, header + AT_WANTED_COUNT, "wanted joints");
    part.ignored = take_list(sig, header + AT_IGNORED_COUNT, "ignored joints");
    take(sig, true, bytes_u8(file, header + AT_EXTRA_TEXTURES), SIG_NAME_BYTES, "extra textures");
    take_body(sig, &part, type);
    uint32_t display_switch = bytes_u32(file, header + AT_SWITCH);
    if ((part.kind == PART_MESH || part.kind == PART_MORPH) && display_switch >= SWITCH_COUNT) {
        bytes_error(bytes, header + AT_SWITCH, "value",
                    "part '%s' is on display switch %d, but they go from 0 to %d", part.name,
                    (int)bytes_i32(file, header + AT_SWITCH), SWITCH_COUNT - 1);
    }
    VEC_PUSH(bytes->context->arena, &sig->parts, part);
}

// ---- The file ----

static void take_materials(Sig *sig) {
    ByteReader *bytes = &sig->bytes;
    size_t size = sig->version >= 12 ? 1248 : 1172;
    size_t count = bytes_take_count(bytes, size, "materials");
    size_t at = 0;
    for (size_t i = 0; i < count && bytes_take(bytes, size, "a material", &at); i++) {
        VEC_PUSH(bytes->context->arena, &sig->materials, at);
        size_t names = bytes_count(bytes, at + MATERIAL_AT_MOVING_TEXTURES, SIG_NAME_BYTES,
                                   "a material's further textures");
        names += bytes_u8(bytes->file, at + MATERIAL_AT_EXTRA_TEXTURES);
        take(sig, true, names, SIG_NAME_BYTES, "a material's further textures");
    }
}

static void take_start(Sig *sig) {
    ByteReader *bytes = &sig->bytes;
    int64_t version = bytes->end >= SIG_INT ? (int64_t)bytes_i32(bytes->file, 0) - MAGIC_BASE : 2;
    if (version != 2 && (version < 4 || version > 14)) {
        bytes_fail(bytes, 0, "magic",
                   "not a .sig file of version 2 or 4 to 14: the magic number is %d, not %d or %d "
                   "to %d",
                   (int)(version + MAGIC_BASE), MAGIC_BASE + 2, MAGIC_BASE + 4, MAGIC_BASE + 14);
    }
    if (!bytes_take(bytes, SIG_HEADER_BYTES, "its header", NULL)) {
        return;
    }
    sig->version = (int32_t)version;
    sig->own_pivots = bytes_u8(bytes->file, AT_FLAGS_C) & C_OWN_PIVOTS;
    take(sig, version >= 4, 1, 24, "the scene's settings");
    if (bytes_u8(bytes->file, AT_FLAGS_B) & B_MATERIALS) {
        take_materials(sig);
    }
}

bool sig_read_parts(Sig *sig) {
    ByteReader *bytes = &sig->bytes;
    take_start(sig);
    size_t header = 0;
    while (bytes_take(bytes, SIG_HEADER_BYTES, "a part's header", &header)) {
        int32_t type = bytes_i32(bytes->file, header + AT_TYPE);
        if (type == TYPE_END && sig->parts.count > 0) {
            break;
        }
        // Every joint, mesh and material that is not in the table is a part, and one node is added.
        if (!draft_within_limit(sig->draft, span_at(bytes->file, header, SIG_INT),
                                sig->parts.count + sig->materials.count + 1, MODEL_MAX_ITEMS,
                                "parts and materials")) {
            return false;
        }
        take_part(sig, header, type);
    }
    if (!bytes->lost && bytes->at < bytes->end) {
        diag_warning(bytes->context, span_at(bytes->file, bytes->at, 1), "trailing-bytes",
                     "%s after the last part %s ignored",
                     str_counted(bytes->context->arena, bytes->end - bytes->at, "byte", "bytes"),
                     bytes->end - bytes->at == 1 ? "is" : "are");
    }
    return !bytes->faulty;
}
