// Measures a bone's way over the ground, and subtracts it from the bone's translation.
#include "clip/travel.h"

#include "clip/space.h"

#include <string.h>

// The bone and those above it as a skeleton of their own, each the child of the next, so that the
// work does not grow with the rest of the model.
typedef struct Chain {
    ClipSet set;
    Clip clip;
    animc_transform *pose;
    const ClipTrack *translation; // the bone's own, or NULL
    bool is_carried;              // a bone above it moves
    double start[3];
    unsigned up_axis;
} Chain;

static Chain chain_of(Arena *arena, const ClipSet *set, const Clip *clip, uint32_t bone) {
    Chain chain = {0};
    uint32_t *links = ARENA_ARRAY(arena, uint32_t, set->bones.count); // by bone, counted from 1
    for (uint32_t at = bone; at != NAME_NONE; at = set->bones.items[at].parent) {
        VEC_PUSH(arena, &chain.set.bones, set->bones.items[at]);
        links[at] = (uint32_t)chain.set.bones.count;
    }
    ClipTrack *tracks = ARENA_ARRAY(arena, ClipTrack, clip->track_count);
    chain.clip.tracks = tracks;
    for (const ClipTrack *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        if (links[track->bone] == 0 || track->key_count == 0) {
            continue;
        }
        tracks[chain.clip.track_count] = *track;
        tracks[chain.clip.track_count++].bone = links[track->bone] - 1;
        chain.is_carried |= track->bone != bone && track->key_count > 1;
        if (track->bone == bone && track->channel == CLIP_TRANSLATION) {
            chain.translation = track;
        }
    }
    chain.pose = ARENA_ARRAY(arena, animc_transform, chain.set.bones.count);
    return chain;
}

// From the space of the bone's parent to the model's. Leaves the pose at that time in the chain.
static Affine parent_map(const Chain *chain, float time) {
    clip_pose_at(&chain->set, &chain->clip, time, chain->pose);
    Affine map = affine_identity();
    for (size_t i = 1; i < chain->set.bones.count; i++) {
        Affine local = affine_of(&chain->pose[i], chain->set.bones.items[i].joint);
        map = affine_multiply(&local, &map);
    }
    return map;
}

static void travel_of(const Chain *chain, const Affine *parent, const float *translation,
                      double by[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        by[axis] = (double)chain->set.bones.items[0].joint[axis] + translation[axis];
    }
    affine_point(parent, by, by);
    for (size_t axis = 0; axis < 3; axis++) {
        by[axis] = axis == chain->up_axis ? 0 : by[axis] - chain->start[axis];
    }
}

static ClipKey key_in_place(const Chain *chain, const Affine *parent, float time,
                            const float *translation) {
    double by[3];
    travel_of(chain, parent, translation, by);
    Affine into_parent = affine_inverse(parent);
    affine_direction(&into_parent, by, by);
    ClipKey key = {.time = time};
    for (size_t axis = 0; axis < 3; axis++) {
        key.value[axis] = float_within_range(translation[axis] - by[axis]);
    }
    return key;
}

// Under parents that stand still, the bone's own keys suffice. Otherwise each frame gets one.
static ClipKeys keys_in_place(Arena *arena, const Chain *chain, uint32_t frames) {
    ClipKeys keys = {0};
    if (chain->is_carried || chain->translation == NULL) {
        for (uint32_t frame = 0; frame < (chain->is_carried ? frames : 1); frame++) {
            Affine parent = parent_map(chain, (float)frame);
            VEC_PUSH(arena, &keys,
                     key_in_place(chain, &parent, (float)frame, chain->pose[0].translation));
        }
        return keys;
    }
    Affine parent = parent_map(chain, 0);
    for (size_t i = 0; i < chain->translation->key_count; i++) {
        const ClipKey *key = &chain->translation->keys[i];
        VEC_PUSH(arena, &keys, key_in_place(chain, &parent, key->time, key->value));
    }
    return keys;
}

const Travel *clip_take_travel(Arena *arena, const ClipSet *set, Clip *clip, uint32_t bone,
                               unsigned up_axis) {
    uint32_t frames = (uint32_t)clip->duration + 1;
    Chain chain = chain_of(arena, set, clip, bone);
    chain.up_axis = up_axis;
    Travel *travel = ARENA_ARRAY(arena, Travel, frames + 1);
    for (uint32_t frame = 0; frame <= frames; frame++) {
        double by[3];
        Affine parent = parent_map(&chain, (float)frame);
        travel_of(&chain, &parent, chain.pose[0].translation, by);
        if (frame == 0) {
            memcpy(chain.start, by, sizeof by);
            continue;
        }
        for (size_t axis = 0; axis < 3; axis++) {
            travel[frame].by[axis] = float_within_range(by[axis]);
        }
    }

    ClipKeys keys = keys_in_place(arena, &chain, frames);
    ClipTrack *tracks = ARENA_ARRAY(arena, ClipTrack, clip->track_count + 1);
    size_t count = 0;
    for (size_t i = 0; i < clip->track_count; i++) {
        if (clip->tracks[i].bone != bone || clip->tracks[i].channel != CLIP_TRANSLATION) {
            tracks[count++] = clip->tracks[i];
        }
    }
    tracks[count++] = (ClipTrack){bone, CLIP_TRANSLATION, keys.items, keys.count};
    clip->tracks = tracks;
    clip->track_count = count;
    return travel;
}
