// Poses a graph's state inside the compiler, for `render`, `report` and `play`. It calls the
// runtime functions that a generated ID_animate calls, so the bits are the game's.
#ifndef ANIMC_CLIP_PLAY_H
#define ANIMC_CLIP_PLAY_H

#include "animc_figure.h"
#include "clip/pack.h"

// One character's pose on screen, as in a generated ID_figure.
typedef struct Figure {
    const PackedSet *poses; // clip i is motion i
    animc_transform *bones;
    animc_transform *from;
    animc_shown shown;
    animc_playhead playhead; // of the last call of figure_animate
} Figure;

Figure *figure_new(Arena *arena, const PackedSet *poses);

// Brings figure->bones to `pose`, blending from what it showed last. `frames` is the length of the
// pose's motion, and `between` is 0 on a tick.
void figure_animate(Figure *figure, animc_pose pose, unsigned frames, float between);

// Shows a frame of a clip, with no blend.
void figure_sample(Figure *figure, size_t clip, float frame);

#endif
