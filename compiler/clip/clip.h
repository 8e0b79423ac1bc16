// Bone animation in no particular format. A clip passes through these stages:
//
//     clip/file.h      what a reader gives: a file's own bones and clips
//     clip/match.h     the clips are put on a skeleton, by bone name or number; curves are baked
//     clip/pivots.h    keys about a joint's pivot become keys of a local frame, or the other way
//     clip/timing.h    a motion's clip is timed in the motion's ticks
//     clip/travel.h    a root bone's way over the ground is taken out, and handed to the game
//     clip/pack.h      the sampler's tables, which gen/c/clip/clips.h prints
//     clip/compress/   with a tolerance, the smallest or fastest form that keeps it
//
// clip/poses.h runs them in that order for the motions of a graph.
#ifndef ANIMC_CLIP_CLIP_H
#define ANIMC_CLIP_CLIP_H

#include "animc_clip.h"
#include "side/tables.h"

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

typedef VEC(ClipKey) ClipKeys;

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
    LoopType loop;    // 0 where the format has no say
    uint32_t jump;    // the frame that LOOP_JUMP returns to
    bool is_captured; // every rotation track has a key on every frame: see clip/rounding.h
    // What a model shows besides its pose (model/look.h), or NULL. These keys are never retimed:
    // a time of this clip is look_start + look_pace x time for them, where a pace of 0 means 1.
    const struct LookKeys *looks;
    float look_start;
    float look_pace;
} Clip;

typedef struct ClipBone {
    const char *name;
    uint32_t parent; // an earlier or later bone, or NAME_NONE; there is no cycle
    float joint[3];  // what it scales and turns about; zero where transforms are local frames
    animc_transform rest;
    // What files that number their bones call it, or -1. Old ones give keys not to a bone but to
    // the joint above it, and so move every bone that has that `parent_old_number`.
    int32_t number;
    int32_t parent_old_number;
    Span span; // where a file names it, or no place
} ClipBone;

// A transform can place a bone in one of two ways. clip/pivots.h converts between them.
typedef enum BoneSpace {
    // It is the bone's whole frame within its parent's, as a model's nodes have.
    BONES_IN_LOCAL_FRAMES,
    // It is a change from the rest pose, in the model's axes and about the bone's `joint`.
    BONES_ABOUT_PIVOTS,
} BoneSpace;

typedef struct ClipSet {
    VEC(ClipBone) bones;
    VEC(Clip) clips;
    BoneSpace space;
} ClipSet;

// A root at the origin whose rest is the identity.
ClipBone clip_bone_new(const char *name);

const char *clip_channel_name(ClipChannel channel);
// 4 or 3: how many floats a channel has, and where they are.
size_t clip_channel_width(ClipChannel channel);
const float *clip_channel_of(const animc_transform *transform, ClipChannel channel);

// A track's value at a time, from its keys as they are. A rotation comes out with unit length.
void clip_track_at(const ClipTrack *track, float time, float value[4]);
// The pose of every bone of `set` at a time of `clip`, before anything is quantised.
void clip_pose_at(const ClipSet *set, const Clip *clip, float time, animc_transform *bones);

// "repeat", or "jump:4" with its frame.
const char *clip_loop_text(Arena *arena, LoopType loop, uint32_t jump);

#endif
