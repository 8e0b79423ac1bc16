// The C for compiled poses: beside a motion graph, or for one file alone.
#ifndef ANIMC_GEN_C_CLIP_POSES_H
#define ANIMC_GEN_C_CLIP_POSES_H

#include "animc_model.h"
#include "clip/layers.h"
#include "clip/poses.h"
#include "gen/c/file.h"

typedef struct CPoses {
    const PackedSet *poses;     // clip i is motion i
    const char *const *motions; // the suffix of each motion's constant
    PoseLayers layers;
    // The nodes of a model that is printed before this, with these very clips; or NULL. It has then
    // defined ID_skeleton and ID_clips.
    const animc_node *nodes;
    bool without_graph; // there is no ID_state, and so no figure
} CPoses;

// Appends to a header, which must still be open, and to its source. It claims the constants BONE_*
// and POSES_*, with layers also MASK_* and ADDITIVE_*, and the names ID_{animate, animate_many,
// sample, skin, figure, bone_*, clip_of, playhead_of, rig*, layer, masks, add, additive*}.
void c_poses(CFiles *files, const CPoses *poses);
// The same for poses alone.
void c_poses_graph(CFiles *files, const PackedSet *poses, const char *const *motions);

// Writes all of the files.
void c_poses_motion(CFiles *files, const LoneClip *motion);

#endif
