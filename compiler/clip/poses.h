// The clips of a graph's motions, as one packed set in which clip i is motion i.
#ifndef ANIMC_CLIP_POSES_H
#define ANIMC_CLIP_POSES_H

#include "clip/match.h"
#include "clip/pack.h"
#include "clip/timing.h"
#include "clip/travel.h"

// ---- On a skeleton that the caller has ----

typedef struct MotionClip {
    const char *name;
    Span span;
    const Clip *clip;  // on the skeleton's bones; NULL for a motion that stays at rest
    ClipTiming timing; // a motion without a clip needs `frames`
    bool has_root;     // take the travel of bone `root` out of the pose
    uint32_t root;
    const Travel *travel; // filled in if it has a root: see clip_take_travel
} MotionClip;

// A set with the bones of `skeleton`, and a clip in ticks for each motion. It is cheap: nothing is
// packed. Hand it to clip_set_pack_within.
ClipSet *clip_set_of_motions(Arena *arena, const ClipSet *skeleton, MotionClip *motions,
                             size_t count, unsigned up_axis);

// ---- From the files that a graph names ----

typedef struct MotionFile {
    const char *name;
    Span span;            // where the graph names its file
    const ClipFile *file; // motions may share one. NULL is reported as an error
    ClipTiming timing;    // `frames` stretches only a clip that is timed in seconds
} MotionFile;

// `bones` may be NULL. Returns NULL after an error.
const PackedSet *clip_poses_of_files(Context *context, const MotionFile *motions, size_t count,
                                     const BoneTable *bones, const ClipTolerance *tolerance);

// ---- One file alone ----

// A bone that has keys: its name in the file, and its place in the skeleton.
typedef struct KeyedBone {
    const char *name;
    uint32_t bone;
} KeyedBone;

typedef struct LoneClip {
    const ClipFile *file;
    const PackedSet *poses; // one clip
    uint32_t frames;
    LoopType loop;
    uint32_t jump;
    VEC(KeyedBone) keyed; // in the file's order
    uint64_t fingerprint;
} LoneClip;

// The first clip of a file that has one. Returns NULL after an error.
const LoneClip *clip_alone(Context *context, const ClipFile *file, const BoneTable *bones,
                           const ClipTolerance *tolerance);

#endif
