// Hands each rotation key's rounding error down to the bones below, which undo it.
#include "clip/rounding.h"

#include "clip/space.h"

#include <math.h>

// A bone's direction in the model's space: as in the source, and as the rounded keys give it.
typedef struct Directions {
    Quaternion wanted;
    Quaternion rounded;
} Directions;

// As packing will round it.
static Quaternion rounded(Quaternion q) {
    return quaternion_of(
        (float[]){(float)round(q.x * ANIMC_KEY_ONE), (float)round(q.y * ANIMC_KEY_ONE),
                  (float)round(q.z * ANIMC_KEY_ONE), (float)round(q.w * ANIMC_KEY_ONE)});
}

static bool moves(const ClipTrack *track) {
    for (size_t i = 1; i < track->key_count; i++) {
        for (size_t part = 0; part < 4; part++) {
            if (track->keys[i].value[part] != track->keys[0].value[part]) {
                return true;
            }
        }
    }
    return false;
}

// `key` is NULL for a bone that stands still, which keeps its single key.
static Directions turn_bone(Directions parent, const float *rotation, ClipKey *key) {
    Directions own = {.wanted = quaternion_multiply(parent.wanted, quaternion_of(rotation))};
    Quaternion local = quaternion_of(rotation);
    if (key != NULL) {
        local = quaternion_multiply(quaternion_inverse(parent.rounded), own.wanted);
    }
    local = rounded(local);
    if (key != NULL) {
        quaternion_store(local, key->value);
    }
    own.rounded = quaternion_multiply(parent.rounded, local);
    return own;
}

const ClipTrack *clip_offset_rounding(Arena *arena, const ClipSet *set, const Clip *clip) {
    const ClipBone *bones = set->bones.items;
    size_t count = set->bones.count;
    ClipTrack *tracks = arena_copy(arena, clip->tracks, clip->track_count, sizeof *tracks);
    ClipKey **moving = ARENA_ARRAY(arena, ClipKey *, count);
    const float **still = ARENA_ARRAY(arena, const float *, count);
    size_t frames = 0;
    for (ClipTrack *track = tracks; track < tracks + clip->track_count; track++) {
        if (track->channel == CLIP_ROTATION && moves(track)) {
            frames = track->key_count;
            track->keys = moving[track->bone] =
                arena_copy(arena, track->keys, frames, sizeof(ClipKey));
        } else if (track->channel == CLIP_ROTATION && track->key_count > 0) {
            still[track->bone] = track->keys[0].value;
        }
    }
    const uint32_t *order = clip_bones_parents_first(arena, bones, count);
    Directions *directions = ARENA_ARRAY(arena, Directions, count);
    for (size_t frame = 0; frame < frames; frame++) {
        for (const uint32_t *bone = order; bone < order + count; bone++) {
            uint32_t parent = bones[*bone].parent;
            ClipKey *key = moving[*bone] != NULL ? &moving[*bone][frame] : NULL;
            const float *rotation =
                still[*bone] != NULL ? still[*bone] : bones[*bone].rest.rotation;
            directions[*bone] = turn_bone(parent != NAME_NONE ? directions[parent]
                                                              : (Directions){{.w = 1}, {.w = 1}},
                                          key != NULL ? key->value : rotation, key);
        }
    }
    return tracks;
}
