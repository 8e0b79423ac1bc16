// Converts tracks between pivots and local frames. See pivots.h for the formulas.
#include "clip/pivots.h"

const RestFrame *clip_rest_frames(Arena *arena, const ClipSet *set) {
    const ClipBone *bones = set->bones.items;
    const uint32_t *order = clip_bones_parents_first(arena, bones, set->bones.count);
    RestFrame *frames = ARENA_ARRAY(arena, RestFrame, set->bones.count);
    for (size_t i = 0; i < set->bones.count; i++) {
        const ClipBone *bone = &bones[order[i]];
        RestFrame *frame = &frames[order[i]];
        *frame = (RestFrame){bone->rest, affine_identity(), {0, 0, 0, 1}};
        if (bone->parent != NAME_NONE) {
            const RestFrame *above = &frames[bone->parent];
            Affine local = affine_of(&above->local, bones[bone->parent].joint);
            frame->parent = affine_multiply(&above->parent, &local);
            frame->parent_rotation =
                quaternion_multiply(above->parent_rotation, quaternion_of(above->local.rotation));
        }
    }
    return frames;
}

// Each key becomes before * key * after.
static void turn_keys(ClipKey *keys, size_t count, Quaternion before, Quaternion after) {
    for (size_t i = 0; i < count; i++) {
        Quaternion key = quaternion_of(keys[i].value);
        quaternion_store(quaternion_multiply(before, quaternion_multiply(key, after)),
                         keys[i].value);
    }
}

static void map_keys(ClipKey *keys, size_t count, const Affine *map) {
    for (size_t i = 0; i < count; i++) {
        double value[3] = {keys[i].value[0], keys[i].value[1], keys[i].value[2]};
        affine_point(map, value, value);
        for (size_t axis = 0; axis < 3; axis++) {
            keys[i].value[axis] = float_within_range(value[axis]);
        }
    }
}

// The map from a translation or scale about the pivot to the one in the local frame.
static Affine vector_to_local(const RestFrame *frame, ClipChannel channel) {
    Affine map = channel == CLIP_SCALE ? (Affine){0} : affine_inverse(&frame->parent);
    for (size_t axis = 0; axis < 3; axis++) {
        if (channel == CLIP_SCALE) {
            map.m[axis][axis] = frame->local.scale[axis];
        } else {
            map.m[axis][3] = frame->local.translation[axis];
        }
    }
    return map;
}

static ClipTrack convert(Arena *arena, const ClipTrack *track, const RestFrame *frame,
                         BoneSpace wanted) {
    ClipKey *keys = arena_copy(arena, track->keys, track->key_count, sizeof *keys);
    if (track->channel == CLIP_ROTATION) {
        Quaternion parent = frame->parent_rotation;
        Quaternion own = quaternion_multiply(parent, quaternion_of(frame->local.rotation));
        if (wanted == BONES_IN_LOCAL_FRAMES) {
            turn_keys(keys, track->key_count, quaternion_inverse(parent), own);
        } else {
            turn_keys(keys, track->key_count, parent, quaternion_inverse(own));
        }
    } else {
        Affine map = vector_to_local(frame, track->channel);
        map = wanted == BONES_IN_LOCAL_FRAMES ? map : affine_inverse(&map);
        map_keys(keys, track->key_count, &map);
    }
    ClipTrack converted = *track;
    converted.keys = keys;
    return converted;
}

ClipTrack clip_track_to_local_frame(Arena *arena, const ClipTrack *track, const RestFrame *frame) {
    return convert(arena, track, frame, BONES_IN_LOCAL_FRAMES);
}

ClipTrack clip_track_to_pivot(Arena *arena, const ClipTrack *track, const RestFrame *frame) {
    return convert(arena, track, frame, BONES_ABOUT_PIVOTS);
}
