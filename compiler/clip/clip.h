// Bone animation in no particular format. A reader fills a ClipSet, clip/pack.h turns it into the
// sampler's tables, and gen/c/clip/clips.h prints those.
#ifndef ANIMC_CLIP_CLIP_H
#define ANIMC_CLIP_CLIP_H

#include "animc_clip.h"
#include "base/source.h"

// Tables hold both in 16 bits.
#define CLIP_MAX_BONES 65000
#define CLIP_MAX_TRACK_KEYS 65535

typedef enum ClipChannel {
    CLIP_ROTATION,
    CLIP_TRANSLATION,
    CLIP_SCALE,
    CLIP_CHANNEL_COUNT,
} ClipChannel;

// A rotation is x, y, z, w: not zero, of any length and sign. Other channels use x, y, z.
typedef struct ClipKey {
    float time;
    float value[4];
} ClipKey;

// Values go straight from key to key, and hold before the first and after the last.
// Times are finite and never fall. Two keys at one time make a step.
typedef struct ClipTrack {
    uint32_t bone;
    ClipChannel channel;
    const ClipKey *keys;
    size_t key_count;
} ClipTrack;

// At most one track for each bone and channel, in any order. A channel without one is at rest.
typedef struct Clip {
    const char *name;
    Span span;
    float duration;
    float ticks_per_second; // 0 where time counts frames
    const ClipTrack *tracks;
    size_t track_count;
} Clip;

typedef struct ClipBone {
    const char *name;
    uint32_t parent; // an earlier or later bone, or NAME_NONE; there is no cycle
    float joint[3];  // what it scales and turns about; zero where transforms are local frames
    animc_transform rest;
} ClipBone;

typedef struct ClipSet {
    VEC(ClipBone) bones;
    VEC(Clip) clips;
} ClipSet;

// A root at the origin whose rest is the identity.
ClipBone clip_bone_new(const char *name);

const char *clip_channel_name(ClipChannel channel);
// 4 or 3: how many floats a channel has, and where they are.
size_t clip_channel_width(ClipChannel channel);
const float *clip_channel_of(const animc_transform *transform, ClipChannel channel);

#endif
