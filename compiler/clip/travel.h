// Root motion: takes a bone's travel over the ground out of a clip, so that the game can move the
// character by it instead.
#ifndef ANIMC_CLIP_TRAVEL_H
#define ANIMC_CLIP_TRAVEL_H

#include "clip/clip.h"

// How far the bone has come since frame 0, in the model's space. It is 0 along the up axis.
typedef struct Travel {
    float by[3];
} Travel;

// `clip` is timed in ticks (clip/timing.h). Its bone keeps its height and its turning, and stays
// over the place where it starts. `up_axis` is 0, 1 or 2 for x, y or z. Returns an element for each
// frame, and one more for the tick after the last, which is where a loop starts again.
const Travel *clip_take_travel(Arena *arena, const ClipSet *set, Clip *clip, uint32_t bone,
                               unsigned up_axis);

#endif
