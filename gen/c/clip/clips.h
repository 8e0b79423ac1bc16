// Prints packed clips as C.
#ifndef ANIMC_GEN_C_CLIP_CLIPS_H
#define ANIMC_GEN_C_CLIP_CLIPS_H

#include "clip/pack.h"

// The caller declares the enums. With "HERO_BONE_" and "HIP", a bone is printed HERO_BONE_HIP.
typedef struct ClipNames {
    const char *id; // "hero"
    const char *bone_prefix;
    const char *const *bones; // by bone, as from ident_assign
    const char *clip_prefix;
    const char *const *clips;
} ClipNames;

// Defines `const animc_skeleton ID_skeleton` and, if there is a clip, `const animc_clip
// ID_clips[]`. The caller declares both. Their arrays are static: ID_joints, ID_rest, and
// ID_tracks_CLIP, ID_floats_CLIP and ID_rotations_CLIP, or for a compressed clip ID_coded_CLIP_*.
void c_clips_define(Buf *out, const PackedSet *set, const ClipNames *names);

// Finishes a line with a bone's constant and a comma, and its name if the constant obscures it.
void c_clips_bone_row(Buf *out, const PackedSet *set, const ClipNames *names, size_t bone);

#endif
