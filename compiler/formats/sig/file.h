// Private to the reader of .sig files, the skeletons and meshes that .qua motions move.
//
// parts.c walks the layout and notes where everything lies, which makes every later read safe.
// shape.c decodes a mesh's vertices, weights.c ties them to joints, and read.c fills the draft.
#ifndef ANIMC_FORMATS_SIG_FILE_H
#define ANIMC_FORMATS_SIG_FILE_H

#include "base/bytes.h"
#include "model/draft.h"

enum { SIG_NAME_BYTES = 256, SIG_INT = 4, SIG_POINT = 12, SIG_UV = 8, SIG_COLOUR = 16 };

// Where each field lies in a part's header.
enum {
    AT_SERIAL = 0,
    AT_TYPE = 4,
    AT_NAME = 8,
    AT_DEPTH = 268,
    AT_SIDES = 272,
    AT_TEXTURE = 284,
    AT_TRANSPARENCY = 548,
    AT_ALPHA = 560,
    AT_MAPPING = 568,
    AT_DISABLED = 572,
    AT_WANTED_COUNT = 576,
    AT_IGNORED_COUNT = 580,
    AT_FLAGS_A = 584,
    AT_SWITCH = 588,
    AT_EXTRA_TEXTURES = 595,
    AT_FLAGS_B = 606,
    AT_FLAGS_C = 607,
    AT_CREASE = 608,
    SIG_HEADER_BYTES = 612,
};

// A header has three sets of flags: A, B and C.
enum { A_RIGID = 1, A_PADDED = 2, A_STEERS_WEIGHTS = 16, A_UVS = 32, A_WEIGHTS = 128 };
enum { B_FACINGS = 1, B_EDITOR_LIST = 2, B_CORNER_VERTICES = 4, B_PADDED = 8, B_TOON = 16 };
enum { B_MATERIALS = 64, B_LONG_JOINT = 128 };
enum { C_OWN_PIVOTS = 2, C_HIDDEN = 4 };

// A vertex's stored weights are a count, some unused bytes, and a record for each.
enum { WEIGHTS_HEAD_BYTES = 16, WEIGHT_BYTES = 36, MOST_WEIGHTS = 4 };

typedef enum PartKind { PART_OTHER, PART_JOINT, PART_MESH, PART_MORPH, PART_VOLUMES } PartKind;

// Where the arrays of a mesh start; 0 for one that it lacks.
typedef struct SigMesh {
    bool by_corner; // it stores each corner of each triangle, and these are merged into vertices
    size_t counts;  // the start of its body
    size_t stated_vertices; // the first of its counts, which only morphs compare
    size_t vertex_count;
    size_t triangle_count;
    size_t positions;
    size_t links;
    size_t corner_vertices;
    size_t uvs;
    size_t paint;
    size_t facings;
    size_t colours;
    size_t weights;
    size_t materials;
} SigMesh;

// A run of ints.
typedef struct SigList {
    size_t at;
    size_t count;
} SigList;

typedef struct SigPart {
    PartKind kind;
    size_t header;
    int32_t serial;
    const char *name;
    uint32_t above; // the part whose child it is, or NAME_NONE
    uint32_t flags_a;
    unsigned flags_b;
    bool disabled;
    SigList wanted;  // the joints that may move a mesh whose weights are computed...
    SigList ignored; // ...and those that may not

    float place[3]; // of a joint
    uint32_t node;  // that of the nearest joint at or above it that is not disabled, or NAME_NONE
    SigMesh mesh;
    uint32_t own_material; // of a mesh without B_MATERIALS
    size_t morph;          // where a morph's base and joint are; 0 if it names none
    SigList targets;
} SigPart;

// A joint that is not disabled. Its number is that of its node.
typedef struct SigJoint {
    const SigPart *part;
    uint32_t parent; // or NAME_NONE
    float pivot[3];
    int32_t old_number; // -1 for one without children
} SigJoint;

typedef struct Sig {
    ByteReader bytes;
    Draft *draft;
    int32_t version;
    bool own_pivots;
    VEC(size_t) materials; // where each starts
    Names material_numbers;
    VEC(uint32_t) numbered_materials; // by number: the model's material
    VEC(SigPart) parts;
    Names serials; // by part
    VEC(SigJoint) joints;
    uint32_t root_node; // carries what no joint moves
    uint64_t work;
} Sig;

// ---- parts.c ----

// False after an error.
bool sig_read_parts(Sig *sig);
// The part whose serial stands at `at`. Reports one that is missing or of another kind.
const SigPart *sig_part_at(Sig *sig, size_t at, PartKind kind);
// Merging corners and computing weights can take the square of a file's size, so their steps are
// counted. False, with an error at `part`, past the limit.
bool sig_spend(Sig *sig, const SigPart *part, size_t steps);
const char *sig_name(const Sig *sig, size_t at);

// ---- materials.c ----

void sig_read_materials(Sig *sig);
// NAME_NONE after an error.
uint32_t sig_triangle_material(Sig *sig, const SigPart *part, size_t triangle);

// ---- shape.c ----

typedef struct SigVertex {
    animc_vertex vertex;
    animc_vertex_colour colour;
} SigVertex;

typedef struct SigShape {
    SigVertex *vertices;
    uint32_t *corner_vertices; // three for each triangle
} SigShape;

// The normals are those of the side from which the corners look clockwise. False after an error.
bool sig_read_shape(Sig *sig, Arena *arena, const SigPart *part, SigShape *shape);

// ---- weights.c ----

// By vertex, with nodes in place of bindings. A weight may be 0, and they are in no order.
// NULL after an error.
const animc_weights *sig_read_weights(Sig *sig, Arena *arena, const SigPart *part,
                                      const SigShape *shape);

#endif
