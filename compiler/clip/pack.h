// Lays clips out as the sampler's tables. Rotations are quantised, keys that repeat their
// neighbours and tracks that stay at rest are dropped, and equal clips share their arrays.
#ifndef ANIMC_CLIP_PACK_H
#define ANIMC_CLIP_PACK_H

#include "clip/clip.h"
#include "clip/tolerance.h"

// The lengths of an animc_clip's arrays, in elements.
typedef struct PackedLengths {
    size_t tracks;
    size_t floats;
    size_t rotations;
    size_t owner; // the first clip that has these very arrays
} PackedLengths;

// `skeleton` and `clips` can be handed to the runtime as they are.
typedef struct PackedSet {
    const ClipSet *source;
    const struct PackedSet *exact; // the same clips without a tolerance; may be this very set
    animc_skeleton skeleton;
    const animc_clip *clips;
    const PackedLengths *lengths; // by clip
    size_t clip_count;
    size_t bytes;         // of all tables, with 32-bit pointers
    uint64_t fingerprint; // of the tables and the bones' names
} PackedSet;

// Reports a limit that is passed, and then returns NULL. The set must outlive the result.
const PackedSet *clip_set_pack(Context *context, const ClipSet *set);
// The same, but each clip takes the best form that stays within the tolerance, if there is one.
const PackedSet *clip_set_pack_within(Context *context, const ClipSet *set,
                                      const ClipTolerance *tolerance);

// What a clip's own arrays cost: nothing if it shares another's.
size_t clip_packed_bytes(const PackedSet *set, size_t clip);

// One group of a packed clip, with its part of each array.
typedef struct PackedGroup {
    ClipChannel channel;
    size_t key_count;
    size_t bone_count;
    const uint16_t *bones;
    const float *times;       // NULL for a single key
    const float *vectors;     // NULL for rotations
    const int16_t *rotations; // NULL for other channels
} PackedGroup;

// Takes the first group off `rest`, a copy of a clip. False when there is none.
bool clip_next_group(animc_clip *rest, PackedGroup *group);

#endif
