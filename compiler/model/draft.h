// What a reader produces: a model's content as its file arranges it, checked but not yet
// triangulated, merged or converted. model/build.c makes a Model of it.
#ifndef ANIMC_MODEL_DRAFT_H
#define ANIMC_MODEL_DRAFT_H

#include "clip/match.h"
#include "model/model.h"

// The node of a mesh that stands outside any hierarchy.
#define MODEL_ROOT_NAME "(root)"

typedef struct Corner {
    uint32_t point;
    uint32_t normal; // unused in a surface that has no normals
} Corner;

// A polygon of three corners or more.
typedef struct Face {
    uint32_t first_corner;
    uint32_t corner_count;
    uint32_t material;
} Face;

typedef struct Point3 {
    float at[3];
} Point3;

typedef struct SurfacePoint {
    float position[3];
    float uv[2];
} SurfacePoint;

// What a morph does to one point at weight 1. `offset.vertex` is the point's number.
typedef struct PointChange {
    animc_morph_offset offset;
    animc_morph_paint paint;
} PointChange;

typedef struct SurfaceMorph {
    MorphSource source;
    VEC(PointChange) changes; // at most one for each point
} SurfaceMorph;

typedef struct Surface {
    const char *name;
    Span span;
    uint32_t node;
    VEC(SurfacePoint) points;
    VEC(Point3) normals; // empty: they are worked out from the faces
    VEC(Corner) corners;
    VEC(Face) faces;
    animc_weights *weights; // one for each point, or NULL
    VEC(animc_binding) bindings;
    bool dropped_weights;
    animc_vertex_colour *colours; // one for each point, or NULL
    VEC(SurfaceMorph) morphs;
    int32_t display_switch; // or MODEL_NO_SWITCH
    bool hidden;
    bool two_sided;
} Surface;

typedef struct Draft {
    Context *context;
    Model *model; // a reader fills its format, axes, nodes, materials, textures and clips
    VEC(Surface *) surfaces;
    bool one_clip_a_file;
    bool clips_only; // only its nodes and clips are wanted, so a reader may pass over the rest
    size_t triangle_count;
    size_t morphed_points;
    size_t concave_work; // spent on cutting concave faces
    Names kinds_seen;
    bool is_skeleton;                        // its format has no meshes, so none is missed
    BoneMatcher *matchers[MODEL_AXES_COUNT]; // by the axes of the files whose clips are added
    bool over_limit;
} Draft;

// ---- From a draft to a model, in this order; model_finish comes last ----

// Makes each node a bone, so that clips from other files can be matched to them.
void draft_make_bones(Draft *draft);
// Adds the clips of a file that has some, which must not be in the axes of DXF.
void draft_add_clips(Draft *draft, const ClipFile *file, unsigned file_axes);
// Makes the meshes, and converts the axes if that is asked for.
void draft_make_meshes(Draft *draft, const ModelSettings *settings);

// Cuts a surface into triangles, merges equal vertices, sorts by material, and adds the mesh and
// its morphs to the model. A surface without triangles adds nothing.
void draft_add_mesh(Draft *draft, Surface *surface);

// ---- For readers. One that reports an error has its draft discarded. ----

// Reports a count above `most`, once for a model, and returns whether it is within it.
bool draft_within_limit(Draft *draft, Span span, size_t count, size_t most, const char *what);
// Call before storing faces, so that a file past the limit is refused before it costs memory.
bool draft_count_triangles(Draft *draft, Span span, size_t count);

// Each returns the new item's number. A name that is taken gets "#2", "#3" and so on.
uint32_t draft_add_node(Draft *draft, Str name, uint32_t parent);
uint32_t draft_add_material(Draft *draft, Str name, animc_material material);
// A texture that is a file, named from the folder of the file that `span` is in.
uint32_t draft_add_texture(Draft *draft, Str name, Span span);
// For a node that its file places by a transform and not by a matrix.
void draft_set_transform(Draft *draft, uint32_t node, const animc_transform *transform);
Surface *draft_add_surface(Draft *draft, Str name, uint32_t node, Span span);

// Lists a change, unless it changes nothing. It reports one that is not finite, and too many.
void surface_morph_add(Draft *draft, const Surface *surface, SurfaceMorph *morph,
                       const PointChange *change);

// White, opaque and lit, with no texture.
animc_material draft_plain_material(void);

// The number that `span` covers. If it is none, or no float holds it, reports that and gives 0.
bool draft_read_float(Draft *draft, Span span, float *value);
// The same for text that is not what the file has at `span`.
bool draft_parse_float(Draft *draft, Str text, Span span, float *value);

// True the first time that it is asked about `kind`: for warnings that are given once.
bool draft_first_of_kind(Draft *draft, Str kind);
// Warns, once for each `kind`, of content that the output does not carry.
void draft_leave_out(Draft *draft, Span span, Str kind);

#endif
