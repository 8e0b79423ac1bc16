// Works out masks and additive clips.
#include "clip/layers.h"

#include "base/hash.h"
#include "clip/space.h"

BoneMask clip_mask(Arena *arena, const ClipSet *skeleton, const char *name, const MaskRoot *roots,
                   size_t count) {
    const ClipBone *bones = skeleton->bones.items;
    float *weights = ARENA_ARRAY(arena, float, skeleton->bones.count);
    bool *is_root = ARENA_ARRAY(arena, bool, skeleton->bones.count);
    for (size_t i = 0; i < count; i++) {
        weights[roots[i].bone] = roots[i].weight;
        is_root[roots[i].bone] = true;
    }
    const uint32_t *order = clip_bones_parents_first(arena, bones, skeleton->bones.count);
    for (const uint32_t *bone = order; bone < order + skeleton->bones.count; bone++) {
        if (!is_root[*bone] && bones[*bone].parent != NAME_NONE) {
            weights[*bone] = weights[bones[*bone].parent];
        }
    }
    return (BoneMask){name, weights};
}

// The inverse of what animc_layer_add does. Such a change of a straight track is straight too.
static void subtract(ClipChannel channel, const float *start, float *value) {
    if (channel == CLIP_ROTATION) {
        Quaternion back = quaternion_inverse(quaternion_of(start));
        quaternion_store(quaternion_multiply(back, quaternion_of(value)), value);
        return;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        double ratio = start[axis] != 0 ? (double)value[axis] / start[axis] : 1;
        double difference = (double)value[axis] - start[axis];
        value[axis] = float_within_range(channel == CLIP_SCALE ? ratio : difference);
    }
}

static Clip change_from_start(Arena *arena, Clip clip) {
    ClipTrack *tracks = arena_copy(arena, clip.tracks, clip.track_count, sizeof *tracks);
    for (ClipTrack *track = tracks; track < tracks + clip.track_count; track++) {
        if (track->key_count == 0) {
            continue;
        }
        float start[4];
        clip_track_at(track, 0, start);
        ClipKey *keys = arena_copy(arena, track->keys, track->key_count, sizeof *keys);
        for (size_t i = 0; i < track->key_count; i++) {
            subtract(track->channel, start, keys[i].value);
        }
        track->keys = keys;
    }
    clip.tracks = tracks;
    return clip;
}

const PackedSet *clip_additives_pack(Context *context, const ClipSet *set) {
    Arena *arena = context->arena;
    // On bones that rest at the identity, a channel without keys is no change.
    ClipSet *changes = ARENA_NEW(arena, ClipSet);
    for (size_t i = 0; i < set->bones.count; i++) {
        VEC_PUSH(arena, &changes->bones, clip_bone_new(set->bones.items[i].name));
    }
    for (size_t i = 0; i < set->clips.count; i++) {
        VEC_PUSH(arena, &changes->clips, change_from_start(arena, set->clips.items[i]));
    }
    return clip_set_pack(context, changes);
}

uint64_t clip_layers_fingerprint(Arena *arena, const PackedSet *poses, const PoseLayers *layers) {
    if (layers->mask_count == 0 && layers->additives == NULL) {
        return poses->fingerprint;
    }
    Hasher *hasher = hasher_new(arena);
    hasher_integer(hasher, (int64_t)poses->fingerprint);
    hasher_integer(hasher, layers->additives != NULL ? (int64_t)layers->additives->fingerprint : 0);
    for (size_t i = 0; i < layers->mask_count; i++) {
        hasher_text(hasher, layers->masks[i].name);
        for (size_t bone = 0; bone < poses->skeleton.bone_count; bone++) {
            hasher_float(hasher, layers->masks[i].weights[bone]);
        }
    }
    return hasher_result(hasher);
}
