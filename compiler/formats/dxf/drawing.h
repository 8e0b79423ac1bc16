// A DXF drawing, between its three steps: read.c cuts the file into entities, entities.c turns each
// into polygons or an insertion of a block, and place.c expands the blocks into one surface.
// Coordinates are doubles until the last step, because drawings often lie far from their origin.
#ifndef ANIMC_FORMATS_DXF_DRAWING_H
#define ANIMC_FORMATS_DXF_DRAWING_H

#include "model/draft.h"

typedef struct DxfGroup {
    int code;
    Str value;
} DxfGroup;

// A group of code 0, and those that follow it.
typedef struct DxfEntity {
    Str kind;
    VEC(DxfGroup) groups;
} DxfEntity;

typedef struct DxfPoint {
    double at[3];
} DxfPoint;

// A colour is 0xRRGGBB, or one of these.
enum { DXF_BY_LAYER = -1, DXF_BY_BLOCK = -2, DXF_WHITE = 0xFFFFFF };

// The layer named "0". What stands on it within a block takes the layer of the insertion.
enum { DXF_DEFAULT_LAYER = 0 };

typedef struct DxfLook {
    int32_t colour;
    uint32_t layer;
} DxfLook;

// `columns` x `rows` copies of a block. Each is scaled, then turned about Z, then moved to
// `origin`, all in the plane that `normal` stands on.
typedef struct DxfInsertion {
    uint32_t block;
    DxfPoint origin;
    DxfPoint scale;
    DxfPoint normal;
    double degrees;
    uint32_t columns;
    uint32_t rows;
    double column_step;
    double row_step;
} DxfInsertion;

// A polygon, or with `insertion` a copy of a block.
typedef struct DxfItem {
    Str place;
    DxfLook look;
    uint32_t first_corner; // in the drawing's `corners`
    uint32_t corner_count;
    const DxfInsertion *insertion;
} DxfItem;

typedef struct DxfBlock {
    Str name;        // as it was first written
    bool is_defined; // an insertion may come first, or name a block of another file
    bool is_inserted;
    DxfPoint base;
    VEC(DxfItem) items;
} DxfBlock;

// The block that holds what stands outside all others.
enum { DXF_MODEL_SPACE = 0 };

// A POLYLINE whose VERTEX entities are being read.
typedef struct DxfPolyline {
    Str place; // empty if none is open
    DxfLook look;
    int64_t flags;
    int64_t sizes[4]; // groups 71 to 74: M and N of the grid, and of its smoothed form
    VEC(DxfPoint) points;
    VEC(DxfPoint) smoothed_points;
    VEC(struct DxfFaceRecord) faces;
} DxfPolyline;

typedef struct DxfDrawing {
    Draft *draft;
    const Source *file;
    bool failed;       // nothing more can be read
    Names layer_names; // in lower case, as are the blocks'
    VEC(int32_t) layer_colours;
    Names block_names;
    VEC(DxfBlock) blocks;
    uint32_t open_block;
    DxfPolyline polyline;
    VEC(DxfPoint) corners;
    size_t triangles_read;
    VEC(Str) left_out; // the kind of each entity that has no faces
} DxfDrawing;

static inline Span dxf_span(const DxfDrawing *drawing, Str text) {
    return span_between(drawing->file, text.data, text.data + text.length);
}

// ---- values.c: the groups of one entity. A value that is no number is reported. ----

// The first group of this code, or NULL.
const DxfGroup *dxf_find(const DxfEntity *entity, int code);
double dxf_as_real(DxfDrawing *drawing, const DxfGroup *group, double otherwise);
int64_t dxf_as_integer(DxfDrawing *drawing, const DxfGroup *group, int64_t otherwise);
// From the groups `code`, `code` + `step` and `code` + 2 `step`.
DxfPoint dxf_point(DxfDrawing *drawing, const DxfEntity *entity, int code, int step,
                   DxfPoint otherwise);
// Each gives the number of a name, and adds it if it is new.
uint32_t dxf_layer(DxfDrawing *drawing, Str name);
uint32_t dxf_block(DxfDrawing *drawing, Str name);
// The entity's layer and colour. It takes from `otherwise` what it does not state.
DxfLook dxf_look(DxfDrawing *drawing, const DxfEntity *entity, DxfLook otherwise);

// ---- entities.c ----

void dxf_add_entity(DxfDrawing *drawing, const DxfEntity *entity);
// Ends the open POLYLINE, if there is one.
void dxf_end_polyline(DxfDrawing *drawing);

// ---- place.c ----

// Adds the node, the materials and the surface to the draft.
void dxf_place(DxfDrawing *drawing);

#endif
