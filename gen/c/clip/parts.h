// Private to the files that print clips and poses as C.
#ifndef ANIMC_GEN_C_CLIP_PARTS_H
#define ANIMC_GEN_C_CLIP_PARTS_H

#include "gen/c/clip/clips.h"
#include "gen/c/clip/poses.h"

// With commas between them.
void c_clips_floats(Buf *out, const float *values, size_t count);
// A bone's constant, or ANIMC_NO_BONE.
void c_clips_bone(Buf *out, const ClipNames *names, size_t bone);

// ID_coded_CLIP_clip, a compressed clip, and its arrays ID_coded_CLIP_*.
void c_clips_coded(Buf *out, const PackedSet *set, size_t clip, const ClipNames *names);

// Defines ID_animate_many and its rig.
void c_poses_crowd(CFiles *files, const CPoses *poses, const ClipNames *names);
// Declares and defines the masks, the additive clips and their calls, if there are any.
void c_poses_layers(CFiles *files, const CPoses *poses, const ClipNames *names);

#endif
