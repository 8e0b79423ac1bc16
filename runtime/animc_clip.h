/* The animc runtime: the sampler, which turns compiled bone keys into transforms and matrices.
 *
 * It plays the clips of every format, in every compressed form. Generated code wraps these calls
 * with its own tables; call them directly to share one piece of code between several assets.
 * animc_clip_layers.h and animc_clip_ik.h change a pose once it is sampled.
 *
 * Results are the same bit for bit on every target with IEEE floats, with AVX2, SSE2, NEON or
 * none (define ANIMC_NO_SIMD). That does not hold under -ffast-math or flush-to-zero. */
#ifndef ANIMC_CLIP_H
#define ANIMC_CLIP_H

#include "animc.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Relative to the bone's parent: scale, then turn, both about the joint, then translate. */
typedef struct animc_transform {
    float rotation[4]; /* the quaternion x, y, z, w */
    float translation[3];
    float scale[3];
} animc_transform;

/* A point p goes to m[i][0] p.x + m[i][1] p.y + m[i][2] p.z + m[i][3], for each axis i. */
typedef struct animc_matrix {
    float m[3][4];
} animc_matrix;

/* ---- Tables ---- */

#define ANIMC_NO_BONE 0xFFFFu

typedef struct animc_joint {
    uint16_t bone;
    uint16_t parent; /* or ANIMC_NO_BONE */
    float place[3];
} animc_joint;

typedef struct animc_skeleton {
    uint32_t bone_count;
    const animc_joint *joints;   /* one for each bone, parents first; NULL: roots at the origin */
    const animc_transform *rest; /* by bone, for channels without keys; NULL: the identity */
} animc_skeleton;

enum {
    ANIMC_TRACKS_END,
    ANIMC_TRACKS_ROTATE,
    ANIMC_TRACKS_TRANSLATE,
    ANIMC_TRACKS_SCALE,
    ANIMC_TRACKS_CODED /* the whole clip is compressed: see animc_clip_coded.h */
};

/* A rotation key is x, y, z, w times this, on the same side of the sphere as the key before. */
#define ANIMC_KEY_ONE 32767

/* Tracks of one channel that have keys at the same times form a group, which is searched once.
 * The arrays are read from the front, group by group, and are NULL when empty:
 *
 *     tracks     the channel, the number of keys, the number of bones, and the bones
 *     floats     the times, if there are several; then x, y, z of each key of each bone
 *     rotations  in place of those x, y, z for a group of rotations */
typedef struct animc_clip {
    float duration;         /* the time of the last frame */
    float ticks_per_second; /* the unit of time; 0 where time counts frames */
    const uint16_t *tracks;
    const float *floats;
    const int16_t *rotations;
} animc_clip;

/* ---- Sampling. Each array has one element for each bone. ---- */

/* A track holds its first key at any earlier time (or NaN), and its last at any later one.
 * A NULL clip gives the rest pose. */
void animc_clip_sample(const animc_skeleton *skeleton, const animc_clip *clip, float time,
                       animc_transform *bones);

/* Weight 0 or less gives `from`, and 1 or more `to`. Rotations take the shorter arc at an even
 * speed. `out` may be either input. */
void animc_clip_blend(const animc_transform *from, const animc_transform *to, float weight,
                      size_t count, animc_transform *out);

/* Multiplies each transform into its parents'. Where joints have places, as from --bones, the
 * result takes a vertex from the rest pose to this pose. Where transforms are whole local
 * frames, as in a model, it takes the bone's space to the model's. */
void animc_clip_matrices(const animc_skeleton *skeleton, const animc_transform *bones,
                         animc_matrix *matrices);

/* `out` applies `second` after `first`, and may be either. */
void animc_matrix_multiply(const animc_matrix *second, const animc_matrix *first,
                           animc_matrix *out);

/* ---- One bone alone. A wrong bone gives the identity. ---- */

/* The element that animc_clip_sample would give for `bone`, bit for bit. */
void animc_clip_sample_bone(const animc_skeleton *skeleton, const animc_clip *clip, float time,
                            unsigned bone, animc_transform *transform);

/* The matrix that animc_clip_matrices would give for `bone`, but for rounding. Both touch only the
 * bones above it: the first takes them from a pose, and the second samples them. */
void animc_clip_bone_matrix(const animc_skeleton *skeleton, const animc_transform *bones,
                            unsigned bone, animc_matrix *matrix);
void animc_clip_sample_bone_matrix(const animc_skeleton *skeleton, const animc_clip *clip,
                                   float time, unsigned bone, animc_matrix *matrix);

/* ---- Crowds. Only generated code fills a rig in. ---- */

/* What the compiler knows of a bone. A channel whose flag is clear is at rest in every clip, and is
 * not read from the pose. */
enum {
    ANIMC_RIG_TURNS = 1,    /* its rotation may be other than none */
    ANIMC_RIG_MOVES = 2,    /* its translation may leave the rest pose's */
    ANIMC_RIG_SCALES = 4,   /* its scale may be other than 1 */
    ANIMC_RIG_PIVOTS = 8,   /* its joint is not at the origin */
    ANIMC_RIG_FIXED = 16,   /* the next of the rig's `fixed` matrices stands for its transform */
    ANIMC_RIG_ROOT = 32,    /* it has no parent */
    ANIMC_RIG_BRANCHES = 64 /* its parent's matrix is in the slot before its own, not in its own */
};

#define ANIMC_RIG_SLOTS 16

typedef struct animc_rig_step {
    uint16_t joint; /* in the skeleton's joints, or the bone where there are none */
    uint8_t slot;   /* where its matrix waits for its children */
    uint8_t traits;
} animc_rig_step;

typedef struct animc_rig {
    const animc_skeleton *skeleton;
    const animc_rig_step *steps; /* one for each bone, parents first */
    const animc_matrix *fixed;
} animc_rig;

/* So many characters fill the widest vectors. */
#define ANIMC_RIG_BATCH 8

/* animc_clip_matrices for `count` poses that lie `stride` bytes apart, several at a time. Their
 * matrices follow each other. */
void animc_rig_place(const animc_rig *rig, const animc_transform *bones, size_t stride,
                     animc_matrix *matrices, size_t count);

/* ---- Following a motion graph ---- */

/* What a graph wants shown. */
typedef struct animc_playhead {
    uint32_t motion;
    uint32_t frame;       /* during a fill-up, the frame that it blends to */
    int32_t heading;      /* 1, -1 or 0: where the frame goes next; 0 before a loop's jump */
    uint32_t fill_step;   /* from 0 */
    uint32_t fill_length; /* 0 outside a fill-up */
} animc_playhead;

/* What was shown last. All zeroes: nothing yet. */
typedef struct animc_shown {
    uint32_t phase;
    uint32_t motion;
    uint32_t frame;
    uint32_t fill_step;
} animc_shown;

/* Brings `bones` from the pose last shown to that of `playhead`, `between` (0 to 1) of the way to
 * the next tick. When a fill-up begins, the pose last shown is kept in `from`. Call it any number
 * of times a tick, or not at all. */
void animc_clip_follow(const animc_skeleton *skeleton, const animc_clip *clip,
                       const animc_playhead *playhead, float between, animc_shown *shown,
                       animc_transform *from, animc_transform *bones);

#ifdef __cplusplus
}
#endif

#endif
