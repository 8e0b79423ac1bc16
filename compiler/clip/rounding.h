// Keeps the rounding of rotation keys from adding up along a limb.
#ifndef ANIMC_CLIP_ROUNDING_H
#define ANIMC_CLIP_ROUNDING_H

#include "clip/clip.h"

// For a clip whose `is_captured` is set. Each moving bone is turned back by the error that rounding
// has left in its parent's direction, so its own direction is off by one rounding and not by the
// sum of all above it. Returns the clip's tracks, with those keys changed.
const ClipTrack *clip_offset_rounding(Arena *arena, const ClipSet *set, const Clip *clip);

#endif
