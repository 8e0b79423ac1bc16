// Keys that hold a bone's whole pose and may ease along curves, and how they become straight
// tracks. The curves are those of the Easy3D player: see clip/curve.h.
#ifndef ANIMC_CLIP_BAKE_H
#define ANIMC_CLIP_BAKE_H

#include "clip/clip.h"

// Two keys can span 65,000 frames, so the work is limited apart from the size of the files.
// It counts the frames inside curved segments, once for each channel that moves there.
#define CLIP_MAX_CURVED_FRAMES 2000000

// Shapes one end of a curve: its point lies `along` the straight way, and `aside` from it.
typedef struct CurveHandle {
    float along;
    float aside;
} CurveHandle;

// The stored handles of one channel's three curves. They count only when locked.
typedef struct CurveHandles {
    bool locked;
    CurveHandle start[3];
    CurveHandle end[3];
} CurveHandles;

typedef struct PoseKey {
    uint32_t frame;
    uint32_t offset;             // in its file
    animc_transform pose;        // its rotation has unit length
    bool curved;                 // the way to the next key
    const CurveHandles *handles; // by channel; NULL unless curved with a locked channel
} PoseKey;

// The keys are on distinct, rising frames. Before the first, the bone is at rest.
typedef struct PoseTrack {
    uint32_t bone;
    const PoseKey *keys;
    size_t key_count;
} PoseTrack;

// What lasts from bone to bone of one asset. It starts as all zeroes.
typedef struct Baking {
    size_t curved_frames;
    ClipKeys scratch;
} Baking;

// Fills `tracks`, by channel. False, with an error at the key in `source`, past the limit.
bool clip_bake(Context *context, const Source *source, const PoseTrack *bone, Baking *baking,
               ClipTrack tracks[CLIP_CHANNEL_COUNT]);

#endif
