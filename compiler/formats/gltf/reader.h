// Private to the reader of glTF 2.0. A file is a JSON tree whose objects refer to each other by
// their index in top-level arrays, and whose numbers lie in binary buffers behind "accessors".
//
// read.c opens the file, buffers.c and accessors.c reach the numbers, and nodes.c, materials.c,
// meshes.c and animations.c fill the draft. Only what the model uses is read and checked.
#ifndef ANIMC_FORMATS_GLTF_READER_H
#define ANIMC_FORMATS_GLTF_READER_H

#include "model/draft.h"
#include "json/json.h"

// A run of bytes of a file, or of data that was embedded as text.
typedef struct GltfBytes {
    const Source *file; // NULL after an error
    size_t at;
    size_t length;
    size_t stride; // of a view that states one; else 0
} GltfBytes;

// A list of vectors. Elements are decoded when they are asked for, so that one large accessor
// which many primitives share costs each only what it uses.
typedef struct Accessor {
    const JsonValue *json;
    bool valid;
    size_t count;
    size_t width; // components in an element
    unsigned component_type;
    bool normalised;
    GltfBytes data; // without a file, the elements are zeroes
    // Elements that replace those of `data`.
    size_t sparse_count;
    unsigned sparse_index_type;
    GltfBytes sparse_indices;
    GltfBytes sparse_values;
} Accessor;

typedef struct GltfNode {
    const JsonValue *json;
    uint32_t parent; // an index of the file's, or NAME_NONE
    uint32_t number; // in the model
    bool in_scene;
    animc_matrix world;        // at rest
    const char **target_names; // of its mesh's morph targets, all different
    size_t target_count;
} GltfNode;

// Where a material's base colour takes its texture coordinates from.
typedef struct UvSource {
    int64_t set;
    bool is_moved;
    double map[2][3]; // from u, v, 1
} UvSource;

typedef struct Gltf {
    Draft *draft;
    Context *context;
    const Source *file;
    const JsonValue *top;
    GltfBytes binary_chunk;
    GltfBytes *buffers;  // by index; each is loaded when it is first used
    Accessor *accessors; // likewise
    GltfNode *nodes;
    uint32_t *node_order; // their indices, parents first
    size_t node_count;
    VEC(UvSource) uv_sources;  // by material
    uint32_t *image_textures;  // by index: its texture plus one, once it is used
    uint32_t default_material; // plus one, likewise
    Labels image_labels;
    Names left_out;
    size_t errors_before;
    size_t elements_read;
    size_t key_count;
    size_t target_count;
} Gltf;

// ---- read.c ----

bool gltf_failed(const Gltf *gltf);
// The object of a top-level array that `index` names. It gives NULL for NULL, and reports an index
// that names none. `number` may be NULL.
const JsonValue *gltf_item(Gltf *gltf, const char *array, const JsonValue *index, size_t *number);
// The object's own name, or else `kind` and its index.
Str gltf_name(Gltf *gltf, const JsonValue *object, const char *kind, size_t index);
// Adds to the one warning about what the model does not carry.
void gltf_leave_out(Gltf *gltf, const char *what);

// ---- buffers.c ----

// What a URI stands for: embedded bytes, or else the path of a local file. False after an error.
typedef struct Resource {
    Str bytes;
    const char *path;
} Resource;

bool gltf_resource(Gltf *gltf, const JsonValue *uri, Resource *resource);
GltfBytes gltf_view(Gltf *gltf, const JsonValue *index);

// ---- accessors.c ----

// What an accessor must hold for one use.
typedef struct AccessorUse {
    const char *what;
    size_t least_width;
    size_t most_width;
    bool whole_numbers;
} AccessorUse;

// NULL for NULL, and after an error.
const Accessor *gltf_accessor(Gltf *gltf, const JsonValue *index, AccessorUse use);
// Counts elements that are about to be read, since a small file can ask for any number of zeroes.
bool gltf_spend(Gltf *gltf, Span span, size_t elements);
// Writes `width` floats. A value that is not finite is reported, and gives 0.
void accessor_floats(Gltf *gltf, const Accessor *accessor, size_t element, float *out);
uint32_t accessor_integer(const Accessor *accessor, size_t element, size_t component);

// ---- nodes.c, materials.c, meshes.c, animations.c ----

void gltf_read_nodes(Gltf *gltf);
void gltf_read_materials(Gltf *gltf);
// The model's material for a primitive.
uint32_t gltf_material_of(Gltf *gltf, const JsonValue *primitive);
void gltf_read_mesh(Gltf *gltf, const GltfNode *node);
void gltf_read_animations(Gltf *gltf);

#endif
