// The C for compiled poses: beside a motion graph, or for one .qua file alone.
#ifndef ANIMC_GEN_C_CLIP_POSES_H
#define ANIMC_GEN_C_CLIP_POSES_H

#include "clip/poses.h"
#include "gen/c/file.h"

// Appends to a graph's header, which must still be open, and to its source. `motions` has the
// suffix of each motion's constant. It claims the constants BONE_* and POSES_*.
void c_poses_graph(CFiles *files, const PackedSet *poses, const char *const *motions);

// Writes all of the files.
void c_poses_motion(CFiles *files, const LoneClip *motion);

#endif
