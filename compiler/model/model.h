// A model, whatever file it came from. It is held in the runtime's own types, so the compiler
// poses it with the code that will pose it in the game.
#ifndef ANIMC_MODEL_MODEL_H
#define ANIMC_MODEL_MODEL_H

#include "base/diag.h"
#include "clip/pack.h"
#include "runtime/animc_model.h"

#define MODEL_HOME_ENCODING "CP932"

// Nodes, meshes, materials, textures, clips and a mesh's bindings are numbered in 16 bits.
#define MODEL_MAX_ITEMS 65000
// Keeps the compiler within 1 GiB when no two triangles share a vertex.
#define MODEL_MAX_TRIANGLES 1000000

// To splice into a language's list of warnings.
#define MODEL_WARNINGS                                                                             \
    {"model-left-out", "content of a model file that the output does not carry", false},           \
        {"model-approximate", "weights, keys or faces that cannot be kept exactly", false},        \
        {"model-empty", "a model with no triangle", false},                                        \
        {"mx-many-parts", "an MX file with more parts than HGIMG can load", false}, {              \
        "dxf-block", "a DXF face inside a block, whose insertions are not applied", false          \
    }

// The distinct names of one kind of item, numbered as the items are.
typedef struct Labels {
    Names names;
    Names stems;               // the names as the file gave them
    VEC(unsigned) last_suffix; // by stem: above 1 where several items had that name
} Labels;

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

    const PackedSet *packed;
    animc_model runtime; // all of the above, but for the textures' names
    size_t index_size;   // in the generated code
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
    const ModelFile *clip_files; // further .x files of the same skeleton, whose clips are added
    size_t clip_file_count;
    bool one_clip_a_file; // as HGIMG3 does: each file's first
} ModelSettings;

// Reads .mx, .x or .dxf, by its extension. Returns NULL after an error.
const Model *model_load(Context *context, ModelFile file, const ModelSettings *settings);

// Adds `name`, with "#2", "#3"... after it if it is taken, and returns what was added.
const char *model_label_add(Arena *arena, Labels *labels, Str name);
const char *model_label(const Labels *labels, size_t item);

// "left-handed, Y up, clockwise"
const char *model_axes_text(unsigned axes);
const char *model_shading_name(unsigned shading);

// The vertices of every mesh in the model's space, one mesh after another, at a time of a clip.
// A clip that the model lacks, such as MODEL_AT_REST, gives the rest pose.
#define MODEL_AT_REST ANIMC_MODEL_NONE
const animc_vertex *model_posed_vertices(Arena *arena, const Model *model, unsigned clip,
                                         float milliseconds);

#endif
