// What a character lays over its motions: masks, which pick bones, and additive clips.
#ifndef ANIMC_COMPILER_CLIP_LAYERS_H
#define ANIMC_COMPILER_CLIP_LAYERS_H

#include "clip/pack.h"

typedef struct BoneMask {
    const char *name;
    const float *weights; // by bone
} BoneMask;

// Gives a bone, and every bone below it, a weight from 0 to 1. Of several above one bone the
// nearest counts, so a weight of 0 cuts a branch out again.
typedef struct MaskRoot {
    uint32_t bone;
    float weight;
} MaskRoot;

BoneMask clip_mask(Arena *arena, const ClipSet *skeleton, const char *name, const MaskRoot *roots,
                   size_t count);

// Packs each clip of `set` as its change from its own start, which animc_layer_add lays on any
// pose. Returns NULL after an error.
const PackedSet *clip_additives_pack(Context *context, const ClipSet *set);

// All zeroes is none of either.
typedef struct PoseLayers {
    const BoneMask *masks;
    size_t mask_count;
    const PackedSet *additives; // or NULL
} PoseLayers;

// That of `poses` where there are no layers.
uint64_t clip_layers_fingerprint(Arena *arena, const PackedSet *poses, const PoseLayers *layers);

#endif
