// Decodes the vertices of a .sig mesh and works out their normals, which the file does not store.
//
// One kind of mesh lists vertices and triangles over them. The other lists each triangle's own
// corners, each with a link to an earlier corner at the same position. Its colours and weights
// are stored by vertex, so the corners must be merged exactly as the player merges them.
#include "base/trig.h"
#include "formats/sig/file.h"
#include "model/geometry.h"

#include <math.h>

typedef struct Decoder {
    Sig *sig;
    Arena *arena;
    const SigPart *part;
    const SigMesh *mesh;
    SigShape *shape;
    size_t corner_count;
    Point3 *positions;        // by corner
    Point3 *triangle_normals; // of unit length, or zero
    // The rest is for a mesh of corners.
    Point3 *facings;
    uint32_t *links; // NAME_NONE for none
    bool all_smooth;
    double least_smooth_dot;
} Decoder;

static void read_floats(Decoder *decoder, size_t array, size_t index, size_t width, float *out,
                        const char *what) {
    for (size_t i = 0; i < width; i++) {
        out[i] =
            bytes_finite(&decoder->sig->bytes, array + (index * width + i) * sizeof(float), what);
    }
}

static bool read_corner_vertices(Decoder *decoder) {
    ByteReader *bytes = &decoder->sig->bytes;
    for (size_t i = 0; i < decoder->corner_count; i++) {
        size_t at = decoder->mesh->corner_vertices + i * SIG_INT;
        decoder->shape->corner_vertices[i] = bytes_u32(bytes->file, at);
        if (decoder->shape->corner_vertices[i] >= decoder->mesh->vertex_count) {
            bytes_error(bytes, at, "index", "vertex %d is out of range: mesh '%s' has %zu",
                        (int)bytes_i32(bytes->file, at), decoder->part->name,
                        decoder->mesh->vertex_count);
            return false;
        }
    }
    return true;
}

static void find_triangle_normals(Decoder *decoder) {
    decoder->triangle_normals = ARENA_ARRAY(decoder->arena, Point3, decoder->mesh->triangle_count);
    for (size_t i = 0; i < decoder->mesh->triangle_count; i++) {
        const Point3 *corners = &decoder->positions[3 * i];
        triangle_normal(corners[0].at, corners[1].at, corners[2].at,
                        decoder->triangle_normals[i].at);
    }
}

static void add_normal(SigVertex *vertex, const Point3 *normal) {
    for (size_t axis = 0; axis < 3; axis++) {
        vertex->vertex.normal[axis] += normal->at[axis];
    }
}

// ---- A mesh of vertices ----

static bool decode_vertices(Decoder *decoder) {
    const SigMesh *mesh = decoder->mesh;
    SigShape *shape = decoder->shape;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        SigVertex *vertex = &shape->vertices[i];
        read_floats(decoder, mesh->positions, i, 3, vertex->vertex.position, "a vertex");
        read_floats(decoder, mesh->uvs, i, mesh->uvs ? 2 : 0, vertex->vertex.uv,
                    "a texture coordinate");
        float rgba[4] = {0, 0, 0, 1}; // the file's alpha comes first, and is not drawn
        read_floats(decoder, mesh->colours + i * SIG_COLOUR + sizeof(float), 0, 3, rgba,
                    "a colour");
        vertex->colour = vertex_colour_of(rgba);
    }
    if (!read_corner_vertices(decoder)) {
        return false;
    }
    for (size_t i = 0; i < decoder->corner_count; i++) {
        memcpy(decoder->positions[i].at, shape->vertices[shape->corner_vertices[i]].vertex.position,
               sizeof decoder->positions[i].at);
    }
    find_triangle_normals(decoder);
    for (size_t i = 0; i < decoder->corner_count; i++) {
        add_normal(&shape->vertices[shape->corner_vertices[i]], &decoder->triangle_normals[i / 3]);
    }
    return true;
}

// ---- A mesh of corners ----

static bool read_links(Decoder *decoder) {
    ByteReader *bytes = &decoder->sig->bytes;
    decoder->links = ARENA_ARRAY(decoder->arena, uint32_t, decoder->corner_count);
    for (size_t i = 0; i < decoder->corner_count; i++) {
        size_t at = decoder->mesh->links + i * SIG_INT;
        int32_t link = bytes_i32(bytes->file, at);
        if (link >= 0 && (size_t)link >= i) {
            bytes_error(bytes, at, "index",
                        "corner %zu of mesh '%s' links to corner %d, which is not before it", i,
                        decoder->part->name, (int)link);
            return false;
        }
        decoder->links[i] = link < 0 ? NAME_NONE : (uint32_t)link;
    }
    return true;
}

static void read_facings(Decoder *decoder) {
    float crease =
        bytes_finite(&decoder->sig->bytes, decoder->part->header + AT_CREASE, "the crease angle");
    decoder->all_smooth = crease == 0;
    decoder->least_smooth_dot = trig_cos(remainder(crease + 180.0, 360) * TRIG_PI / 180);
    decoder->facings = ARENA_ARRAY(decoder->arena, Point3, decoder->corner_count);
    for (size_t i = 0; i < decoder->corner_count; i++) {
        decoder->facings[i] = decoder->triangle_normals[i / 3];
        read_floats(decoder, decoder->mesh->facings, i, decoder->mesh->facings ? 3 : 0,
                    decoder->facings[i].at, "a facing");
    }
}

static bool are_smooth(const Decoder *decoder, size_t corner, size_t other) {
    const float *a = decoder->facings[corner].at;
    const float *b = decoder->facings[other].at;
    return decoder->all_smooth || (double)a[0] * b[0] + (double)a[1] * b[1] + (double)a[2] * b[2] >
                                      decoder->least_smooth_dot;
}

static bool records_equal(const Source *file, size_t array, size_t size, size_t a, size_t b) {
    for (size_t at = array; at < array + size; at += sizeof(float)) {
        if (bytes_float(file, at + a * size) != bytes_float(file, at + b * size)) {
            return false;
        }
    }
    return true;
}

// A triangle's paint is its record in each of three arrays: diffuse, ambient and specular.
static bool can_share(const Decoder *decoder, size_t a, size_t b) {
    const Source *file = decoder->sig->bytes.file;
    const SigMesh *mesh = decoder->mesh;
    size_t colours_size = mesh->triangle_count * SIG_COLOUR;
    return records_equal(file, mesh->uvs, SIG_UV, a, b) &&
           records_equal(file, mesh->paint, SIG_COLOUR, a / 3, b / 3) &&
           records_equal(file, mesh->paint + colours_size, SIG_COLOUR, a / 3, b / 3) &&
           records_equal(file, mesh->paint + 2 * colours_size, sizeof(float), a / 3, b / 3) &&
           are_smooth(decoder, a, b);
}

// A corner shares the vertex of the first corner along its links that is like it.
static bool number_vertices(Decoder *decoder) {
    uint32_t *vertices = decoder->shape->corner_vertices;
    uint32_t count = 0;
    for (size_t i = 0; i < decoder->corner_count; i++) {
        uint32_t other = decoder->links[i];
        size_t steps = 0;
        for (; other != NAME_NONE && !can_share(decoder, i, other); steps++) {
            other = decoder->links[other];
        }
        vertices[i] = other != NAME_NONE ? vertices[other] : count++;
        if (!sig_spend(decoder->sig, decoder->part, steps)) {
            return false;
        }
    }
    if (count != decoder->mesh->vertex_count) {
        bytes_error(&decoder->sig->bytes, decoder->mesh->colours - SIG_INT, "count",
                    "mesh '%s' states %zu vertices, but its corners make %u", decoder->part->name,
                    decoder->mesh->vertex_count, (unsigned)count);
        return false;
    }
    return true;
}

// By corner: the next in a ring of all those that links join it to.
static const uint32_t *join_corners(const Decoder *decoder) {
    uint32_t *next = ARENA_ARRAY(decoder->arena, uint32_t, decoder->corner_count);
    for (uint32_t i = 0; i < decoder->corner_count; i++) {
        uint32_t link = decoder->links[i];
        next[i] = link != NAME_NONE ? next[link] : i;
        if (link != NAME_NONE) {
            next[link] = i;
        }
    }
    return next;
}

// A vertex is its first corner. Its normal is that of each joined triangle that it is smooth with.
static bool make_vertex(Decoder *decoder, size_t corner, const uint32_t *ring) {
    const Source *file = decoder->sig->bytes.file;
    uint32_t number = decoder->shape->corner_vertices[corner];
    SigVertex *vertex = &decoder->shape->vertices[number];
    memcpy(vertex->vertex.position, decoder->positions[corner].at, sizeof vertex->vertex.position);
    read_floats(decoder, decoder->mesh->uvs, corner, 2, vertex->vertex.uv, "a texture coordinate");
    size_t bgra = decoder->mesh->colours + (size_t)number * SIG_INT;
    vertex->colour = (animc_vertex_colour){
        {bytes_u8(file, bgra + 2), bytes_u8(file, bgra + 1), bytes_u8(file, bgra), UINT8_MAX}};
    add_normal(vertex, &decoder->triangle_normals[corner / 3]);
    size_t steps = 0;
    for (size_t other = ring[corner]; other != corner; other = ring[other], steps++) {
        if (are_smooth(decoder, corner, other - other % 3)) {
            add_normal(vertex, &decoder->triangle_normals[other / 3]);
        }
    }
    return sig_spend(decoder->sig, decoder->part, steps);
}

static bool decode_corners(Decoder *decoder) {
    for (size_t i = 0; i < decoder->corner_count; i++) {
        read_floats(decoder, decoder->mesh->positions, i, 3, decoder->positions[i].at, "a vertex");
    }
    find_triangle_normals(decoder);
    read_facings(decoder);
    if (!read_links(decoder) ||
        !(decoder->mesh->corner_vertices ? read_corner_vertices : number_vertices)(decoder)) {
        return false;
    }
    const uint32_t *ring = join_corners(decoder);
    bool *made = ARENA_ARRAY(decoder->arena, bool, decoder->mesh->vertex_count);
    for (size_t i = 0; i < decoder->corner_count; i++) {
        uint32_t number = decoder->shape->corner_vertices[i];
        if (!made[number] && !make_vertex(decoder, i, ring)) {
            return false;
        }
        made[number] = true;
    }
    return true;
}

bool sig_read_shape(Sig *sig, Arena *arena, const SigPart *part, SigShape *shape) {
    const SigMesh *mesh = &part->mesh;
    Decoder decoder = {.sig = sig,
                       .arena = arena,
                       .part = part,
                       .mesh = mesh,
                       .shape = shape,
                       .corner_count = 3 * mesh->triangle_count};
    size_t errors = diag_error_count(sig->bytes.context);
    if (!draft_count_triangles(sig->draft, span_at(sig->bytes.file, mesh->counts, SIG_INT),
                               mesh->triangle_count) ||
        !sig_spend(sig, part, mesh->vertex_count)) {
        return false;
    }
    shape->vertices = ARENA_ARRAY(arena, SigVertex, mesh->vertex_count);
    shape->corner_vertices = ARENA_ARRAY(arena, uint32_t, decoder.corner_count);
    decoder.positions = ARENA_ARRAY(arena, Point3, decoder.corner_count);
    if (!(mesh->by_corner ? decode_corners : decode_vertices)(&decoder)) {
        return false;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vector_normalise(shape->vertices[i].vertex.normal);
    }
    return diag_error_count(sig->bytes.context) == errors;
}
