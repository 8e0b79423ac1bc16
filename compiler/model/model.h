// A model, whatever file it came from. It is held in the runtime's own types, so the compiler
// poses it with the code that will pose it in the game.
#ifndef ANIMC_MODEL_MODEL_H
#define ANIMC_MODEL_MODEL_H

#include "base/diag.h"
#include "clip/pack.h"
#include "clip/tolerance.h"
#include "image/texture.h"
#include "runtime/animc_model_extras.h"

#define MODEL_HOME_ENCODING "CP932"

// Nodes, meshes, materials, textures, clips and a mesh's bindings are numbered in 16 bits.
#define MODEL_MAX_ITEMS 65000
// Keeps the compiler within 1 GiB when no two triangles share a vertex.
#define MODEL_MAX_TRIANGLES 1000000
// Names become string literals, which C compilers need not take beyond 4,095 bytes.
#define MODEL_MAX_NAME_BYTES 1024
// Counts a vertex once for each morph that changes it.
#define MODEL_MAX_MORPHED_POINTS 4000000

// To splice into a language's list of warnings.
#define MODEL_WARNINGS                                                                             \
    {"model-left-out", "content of a model file that the output does not carry", false},           \
        {"model-approximate", "weights, keys or faces that cannot be kept exactly", false},        \
        {"missing-texture", "an image that a picture of a model has to do without", false},        \
        TEXTURE_WARNINGS, {"trailing-bytes", "bytes after the end of a file's data", false},       \
        {"model-repaired", "a slip in a model file whose meaning had to be guessed", false},       \
        {"model-empty", "a model with no triangle", false},                                        \
        {"mx-many-parts", "an MX file with more parts than HGIMG can load", false}, {              \
        "dxf-block", "a DXF block that is never inserted, or is defined twice", false              \
    }

// The distinct names of one kind of item, numbered as the items are.
typedef struct Labels {
    Names names;
    Names stems;               // the names as the file gave them
    VEC(unsigned) last_suffix; // by stem: above 1 where several items had that name
} Labels;

// Where a texture's image is. Nothing is looked for until someone asks for the pixels.
typedef struct ModelImage {
    Span named_at;
    const char *folder;    // from which the texture's name is a path; NULL if it is embedded
    const char *extension; // which the format leaves off the name, or NULL
    Str bytes;             // an embedded image file
    bool black_is_clear;   // a material that uses it has black as its colour key
} ModelImage;

// A mesh as keys refer to it: by name, or by its serial in a file that has those.
typedef struct MeshName {
    const char *name;
    int32_t serial;
} MeshName;

// What keys need in order to find a morph.
typedef struct MorphSource {
    MeshName base;
    MeshName target;
    uint32_t joint; // only keys under this node count; NAME_NONE where keys name no bone
    float rest_weight;
    uint32_t mesh; // the model's, once it has its meshes
} MorphSource;

typedef struct NodeSource {
    int32_t serial; // of a joint: where several have keys for one thing, the highest wins
    bool is_joint;
    float place[3];     // of the joint, in the node's own space
    float tip[3];       // where its bone ends, if it is the last of a limb and the file says so
    bool has_transform; // its bone's rest came from the file, and need not be found from its matrix
} NodeSource;

// The furthest that the compact form is from any vertex of the file.
typedef struct CompactError {
    float position;
    float normal_degrees;
    float uv;
    float weight;
} CompactError;

#define MODEL_AXES_COUNT (ANIMC_AXES_RIGHT_Z_UP + 1)
#define MODEL_NO_SWITCH (-1)

typedef struct Model {
    const char *format; // "MX 1.0"
    Span span;          // the start of its file
    unsigned axes;      // ANIMC_AXES_...
    bool uv_in_texels;

    VEC(animc_node) nodes;  // parents first
    VEC(animc_mesh) meshes; // their indices are uint32_t
    VEC(animc_material) materials;
    Names textures;
    ClipSet clips; // its bones are the nodes
    Labels node_labels;
    Labels mesh_labels;
    Labels material_labels;
    Labels clip_labels;

    // These run beside the arrays above.
    VEC(NodeSource) node_sources;
    VEC(animc_mesh_extras) mesh_extras;
    VEC(int32_t) mesh_switches; // the display switch of each mesh, or MODEL_NO_SWITCH
    VEC(animc_material_extras) material_extras;
    VEC(ModelImage) images; // by texture

    VEC(animc_morph) morphs;
    VEC(MorphSource) morph_sources;
    Labels morph_labels;
    bool linear_colours;
    bool has_tips;
    bool is_compact; // `meshes` then hold the compact vertices as the runtime expands them
    CompactError compact_error;
    bool textures_optional;
    ClipTolerance tolerance; // that of its settings, with the reach of its skin
    bool has_extras;         // the generated code has ID_extras; in memory every model has them

    // The rest is set by model_finish.
    const PackedSet *packed;
    animc_model runtime;
    animc_model_extras extras;
    Labels slot_labels; // of the slots of a look that follow the morphs'
    TextureSet texture_set;
    const uint32_t *texture_numbers; // by texture: its number in the set, or NAME_NONE
    size_t index_size;               // in the generated code
    size_t vertex_count;
    size_t triangle_count;
    uint64_t fingerprint;
} Model;

// A file, and the place that names it: no place for one on the command line.
typedef struct ModelFile {
    const char *path;
    Span named_at;
} ModelFile;

typedef struct ModelSettings {
    bool to_right_y_up;
    size_t least_index_size;     // in bytes; 0 for the narrowest
    const ModelFile *clip_files; // further files for the same skeleton, whose clips are added
    size_t clip_file_count;
    bool one_clip_a_file;          // as HGIMG3 does: each file's first
    animc_texture_format textures; // ANIMC_TEXTURE_NONE leaves the images unread
    bool textures_optional; // a missing image is then a warning, and its texture has no texels
    bool compact;           // the compact form of vertices
    ClipTolerance tolerance;
    bool with_extras; // generate ID_extras even for a model that has nothing to put there
} ModelSettings;

// The last stage of loading, after formats_read_model: lays the model out for the runtime.
// `packed` holds clips for its bones, or is NULL to pack the model's own. False after an error.
bool model_finish(Context *context, Model *model, const PackedSet *packed);

// The number of a texture, which is added if its name is new.
uint32_t model_add_texture(Arena *arena, Model *model, Str name, ModelImage image);

// Adds `name`, with "#2", "#3"... after it if it is taken, and returns what was added.
const char *model_label_add(Arena *arena, Labels *labels, Str name);
const char *model_label(const Labels *labels, size_t item);

// NULL for one that was not compiled in.
const Texture *model_texture(const Model *model, size_t texture);
// `mesh` is one of the model's own.
animc_vertex_colour model_vertex_colour(const Model *model, const animc_mesh *mesh, size_t vertex);
size_t model_joint_count(const Model *model);

// "left-handed, Y up, clockwise"
const char *model_axes_text(unsigned axes);
const char *model_shading_name(unsigned shading);
const char *model_alpha_mode_name(unsigned mode);
const char *model_wrap_name(unsigned wrap);

// The look at a time of a clip; see animc_model_extras.h.
const float *model_look(Arena *arena, const Model *model, unsigned clip, float milliseconds);

// The vertices of every mesh in the model's space, one mesh after another, at a time of a clip.
// A clip that the model lacks, such as MODEL_AT_REST, gives the rest pose.
#define MODEL_AT_REST ANIMC_MODEL_NONE
const animc_vertex *model_posed_vertices(Arena *arena, const Model *model, unsigned clip,
                                         float milliseconds);

#endif
