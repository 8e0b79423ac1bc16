// What the three readers produce: a model's content as its file arranges it, checked but not yet
// triangulated, merged or converted. compiler/model/load.c makes a Model of it.
#ifndef ANIMC_MODEL_DRAFT_H
#define ANIMC_MODEL_DRAFT_H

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
} Surface;

typedef struct Draft {
    Context *context;
    Model *model; // a reader fills its format, axes, nodes, materials, textures and clips
    VEC(Surface *) surfaces;
    bool one_clip_a_file;
    size_t triangle_count;
    size_t concave_work; // spent on cutting concave faces
    Names kinds_seen;
    bool over_limit;
} Draft;

// Each reports what is wrong with the file; the caller then discards the draft.
void mx_read(Draft *draft, const Source *file);
void x_read(Draft *draft, const Source *file);
void dxf_read(Draft *draft, const Source *file);
// Adds the clips of a further .x file, whose frames must be nodes of the draft.
void x_read_clips(Draft *draft, const Source *file);

// Cuts a surface into triangles, merges equal vertices and sorts by material.
animc_mesh surface_to_mesh(Draft *draft, Surface *surface);

// Reports a count above `most`, once for a model, and returns whether it is within it.
bool draft_within_limit(Draft *draft, Span span, size_t count, size_t most, const char *what);
// Call before storing faces, so that a file past the limit is refused before it costs memory.
bool draft_count_triangles(Draft *draft, Span span, size_t count);

// Each returns the new item's number. A name that is taken gets "#2", "#3" and so on.
uint32_t draft_add_node(Draft *draft, Str name, uint32_t parent);
uint32_t draft_add_material(Draft *draft, Str name, animc_material material);
Surface *draft_add_surface(Draft *draft, Str name, uint32_t node, Span span);

// White, opaque and lit, with no texture.
animc_material draft_plain_material(void);

// The number that `span` covers. If it is none, or no float holds it, reports that and gives 0.
bool draft_read_float(Draft *draft, Span span, float *value);

// True the first time that it is asked about `kind`: for warnings that are given once.
bool draft_first_of_kind(Draft *draft, Str kind);
// Warns, once for each `kind`, of content that the output does not carry.
void draft_leave_out(Draft *draft, Span span, Str kind);

#endif
