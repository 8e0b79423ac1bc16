// Frames a sprite by itself, as portrait.h does a rig: show it every frame and box that must fit,
// and then paint any of them. The pivot stays on one pixel.
#ifndef ANIMC_RENDER_FLAT_H
#define ANIMC_RENDER_FLAT_H

#include "render/canvas.h"
#include "sprite/cells.h"

typedef struct FlatBox {
    Rect area; // from the pivot
    uint32_t series;
} FlatBox;

typedef struct Flat {
    Arena *arena;
    View view;
    const Sprite *sprite;
    animc_cell *cells; // by frame of the sheet
    int64_t least[2];  // of all that is included, from the pivot
    int64_t most[2];

    // Set by flat_open.
    Canvas *canvas;
    float zoom;
    int32_t pivot[2];

    // What is painted. Whoever paints fills these.
    uint32_t frame; // of the sheet, or NAME_NONE
    VEC(FlatBox) boxes;
} Flat;

// Frames are drawn from `tables`, and from the sheet where those are NULL or have no pixels.
Flat *flat_new(Arena *arena, const Sprite *sprite, const CellTables *tables, const View *view);

void flat_include_frame(Flat *flat, uint32_t frame);
void flat_include_area(Flat *flat, Rect area);

// Fixes the size and the zoom.
void flat_open(Flat *flat);
void flat_paint(Flat *flat, uint8_t *rgba);

#endif
