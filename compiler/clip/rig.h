// Plans how the runtime turns a crowd's poses into matrices: see animc_rig in animc_clip.h.
#ifndef ANIMC_CLIP_RIG_H
#define ANIMC_CLIP_RIG_H

#include "animc_model.h"
#include "clip/pack.h"

// One step for each bone. `nodes` is NULL, or the model's: a sheared one is ANIMC_RIG_FIXED.
const animc_rig_step *clip_rig_steps(Arena *arena, const PackedSet *poses, const animc_node *nodes);

#endif
