// What read.c takes from a source file's chunks, and flatten.c turns into each frame's picture.
#ifndef ANIMC_FORMATS_ASEPRITE_LAYERS_H
#define ANIMC_FORMATS_ASEPRITE_LAYERS_H

#include "image/load.h"
#include "sprite/sheet.h"

// Groups are drawn by recursion.
#define ASE_MAX_LEVEL 256
// Links let a small file draw one large cel any number of times.
#define ASE_MAX_PIXELS_DRAWN ((uint64_t)1 << 30)

enum { ASE_DEPTH_INDEXED = 8, ASE_DEPTH_GREY = 16, ASE_DEPTH_RGBA = 32 };

typedef struct AseLayer {
    const char *name;
    uint32_t level;  // how many groups it is in
    uint32_t parent; // unless the level is 0
    bool is_group;
    bool is_shown; // it and all groups around it are visible, and it is no reference
    bool is_background;
    uint8_t opacity;
} AseLayer;

// One layer's picture on one frame.
typedef struct AseCel {
    uint32_t layer;
    Rect area; // on the canvas, which it may overhang
    uint8_t opacity;
    int32_t z_index;
    const uint8_t *pixels; // at the file's depth; NULL for a tilemap's
    const char *text;      // or NULL
    Span span;
} AseCel;

typedef struct AseDocument {
    Context *context;
    SpriteSheet *sheet;
    bool composes_groups; // a group is drawn on a canvas of its own, and then blended like a cel
    uint8_t transparent_index;
    bool has_background; // one that is shown
    animc_argb palette[IMAGE_MAX_PALETTE];
    size_t palette_count;
    VEC(AseLayer) layers;
    ImageLoader pictures; // holds the flat pictures to the limit on images
    uint64_t pixels_drawn;
} AseDocument;

// Draws a frame's cels under the palette as it now stands, and gives the frame the result and the
// texts of the cels that are shown. False if a limit was passed.
bool ase_flatten(AseDocument *document, const AseCel *cels, size_t count, SheetFrame *frame);

#endif
