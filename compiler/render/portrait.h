// A camera that frames a rig by itself. Show it every pose that must fit, and then paint any of
// them: the camera stands still, so that movement can be seen.
#ifndef ANIMC_RENDER_PORTRAIT_H
#define ANIMC_RENDER_PORTRAIT_H

#include "render/canvas.h"
#include "render/rig.h"

// Left, right, bottom and top, and then back and front.
enum { PORTRAIT_SIDE_COUNT = 6 };

typedef struct Portrait {
    View view;
    Canvas *canvas;
    double axes[3][3];                 // the camera's right, up and back
    double reach[PORTRAIT_SIDE_COUNT]; // see portrait.c
    double most_reach[PORTRAIT_SIDE_COUNT];
    const Rig *rig; // while it is being drawn
} Portrait;

Portrait *portrait_new(Arena *arena, const View *view);

// Widens the frame to hold the rig as it is posed now.
void portrait_include(Portrait *portrait, const Rig *rig);
// Includes a few moments of a clip, and leaves the rig in the last.
void portrait_include_clip(Portrait *portrait, Rig *rig, size_t clip, size_t moments);
// From now on the frame grows by at most half on each side, so that one motion which flies far
// cannot make the rig tiny in all the others.
void portrait_limit_growth(Portrait *portrait);

void portrait_paint(Portrait *portrait, const Rig *rig, uint8_t *rgba);

#endif
