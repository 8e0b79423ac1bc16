// Times a clip in the ticks of the motion that plays it, so that time N is the motion's frame N.
#ifndef ANIMC_CLIP_TIMING_H
#define ANIMC_CLIP_TIMING_H

#include "clip/clip.h"

#define CLIP_DEFAULT_RATE 60

// Each zero stands for the default.
typedef struct ClipTiming {
    uint32_t rate;   // ticks a second, for a clip that is timed in seconds
    uint32_t frames; // the length to stretch it to
    double speed;    // negative plays it backwards; with `frames`, only the sign counts
    LoopType loop;   // the motion's, where it overrides the clip's own
} ClipTiming;

// The motion's loop type: that of `timing`, else the clip's own, else clamp.
LoopType clip_loop(const Clip *clip, ClipTiming timing);

// The motion's length: at least 1, and CLIP_MAX_FRAMES + 1 for any that is too long. It needs no
// tracks. The last frame shows the clip's end, except where a clip that is timed in seconds
// repeats: its end is its start again, so a loop of one second takes exactly `rate` ticks.
uint32_t clip_length_in_ticks(const Clip *clip, ClipTiming timing);

// The frame that the clip's own jump leads to.
uint32_t clip_jump_in_ticks(const Clip *clip, ClipTiming timing);

// A clip that needs no change keeps its very tracks.
Clip clip_in_ticks(Arena *arena, const Clip *clip, ClipTiming timing);

#endif
