// Converts tracks between the two ways of placing a bone (BoneSpace in clip/clip.h).
//
// A key about a pivot is a change from the rest pose, in the model's axes. A key in a local frame
// is the bone's whole place within its parent. With P the parent's rest frame in the model's space,
// and the bone's own origin as the pivot:
//
//     local rotation    = inverse(P) * rotation * P * rest rotation
//     local translation = rest translation + inverse(P) * translation
//     local scale       = rest scale * scale
//
// The last is exact where the scale is the same on all axes, or the bone's axes at rest are the
// model's. Otherwise it would need a shear, which no transform has.
#ifndef ANIMC_CLIP_PIVOTS_H
#define ANIMC_CLIP_PIVOTS_H

#include "clip/space.h"

// A bone of a skeleton in local frames, at rest.
typedef struct RestFrame {
    animc_transform local;
    Affine parent; // from the parent's space to the model's
    Quaternion parent_rotation;
} RestFrame;

// By bone.
const RestFrame *clip_rest_frames(Arena *arena, const ClipSet *set);

ClipTrack clip_track_to_local_frame(Arena *arena, const ClipTrack *track, const RestFrame *frame);
ClipTrack clip_track_to_pivot(Arena *arena, const ClipTrack *track, const RestFrame *frame);

#endif
