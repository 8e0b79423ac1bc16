// Cubic curves through keys with tangents, as glTF has them, and the straight keys that they
// become.
#ifndef ANIMC_CLIP_HERMITE_H
#define ANIMC_CLIP_HERMITE_H

#include "clip/clip.h"

// Times are in seconds, and the tangents are changes a second.
typedef struct HermiteKey {
    ClipKey key;
    float tangent_in[4];
    float tangent_out[4];
} HermiteKey;

// Adds straight keys along the curve between two keys, but for those two themselves. A rotation is
// not made of unit length, and may be zero.
void clip_bake_hermite(Arena *arena, const HermiteKey *from, const HermiteKey *to,
                       ClipChannel channel, ClipKeys *keys);

#endif
