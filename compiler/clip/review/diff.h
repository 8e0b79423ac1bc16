// Compares clips by the poses that they show, whatever format they came from.
#ifndef ANIMC_CLIP_REVIEW_DIFF_H
#define ANIMC_CLIP_REVIEW_DIFF_H

#include "clip/poses.h"
#include "review/changes.h"

// One clip of a set.
typedef struct ClipVersion {
    const PackedSet *set;
    size_t clip;
} ClipVersion;

// Lists each channel that moves otherwise, under `subject` ("clip walk"). Bones are matched by
// name. The clips' lengths, and channels that both leave at rest, are the caller's to compare.
void clip_diff(Arena *arena, const char *subject, ClipVersion before, ClipVersion after,
               Changes *changes);

// Lists each bone that was added, removed, or given another parent, joint or rest pose.
void clip_skeleton_diff(Arena *arena, const ClipSet *before, const ClipSet *after,
                        Changes *changes);

// Two files alone: their lengths, loops, bones and poses.
void lone_clip_diff(Context *context, const LoneClip *before, const LoneClip *after,
                    Changes *changes);

#endif
