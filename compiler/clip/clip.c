// Small helpers on the clip form.
#include "clip/clip.h"

#include <math.h>
#include <string.h>

ClipBone clip_bone_new(const char *name) {
    return (ClipBone){
        .name = name,
        .parent = NAME_NONE,
        .rest = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
        .number = -1,
        .parent_old_number = -1,
    };
}

const char *clip_channel_name(ClipChannel channel) {
    if (channel == CLIP_ROTATION) {
        return "rotation";
    }
    return channel == CLIP_TRANSLATION ? "translation" : "scale";
}

size_t clip_channel_width(ClipChannel channel) {
    return channel == CLIP_ROTATION ? 4 : 3;
}

const float *clip_channel_of(const animc_transform *transform, ClipChannel channel) {
    if (channel == CLIP_ROTATION) {
        return transform->rotation;
    }
    return channel == CLIP_TRANSLATION ? transform->translation : transform->scale;
}

static animc_transform transform_of_key(const ClipKey *key, ClipChannel channel) {
    animc_transform transform = {.rotation = {0, 0, 0, 1}};
    const float *value = key->value;
    if (channel != CLIP_ROTATION) {
        memcpy(transform.translation, value, sizeof transform.translation);
        return transform;
    }
    double length = sqrt((double)value[0] * value[0] + (double)value[1] * value[1] +
                         (double)value[2] * value[2] + (double)value[3] * value[3]);
    for (size_t i = 0; i < 4; i++) {
        transform.rotation[i] = (float)(value[i] / length);
    }
    return transform;
}

void clip_track_at(const ClipTrack *track, float time, float value[4]) {
    size_t key = 0; // the last one at or before `time`, or else the first
    for (size_t left = track->key_count; left > 1; left -= left / 2) {
        key += track->keys[key + left / 2].time <= time ? left / 2 : 0;
    }
    const ClipKey *from = &track->keys[key];
    animc_transform pose = transform_of_key(from, track->channel);
    if (key + 1 < track->key_count && time > from->time) {
        animc_transform to = transform_of_key(from + 1, track->channel);
        animc_clip_blend(&pose, &to, (time - from->time) / (from[1].time - from->time), 1, &pose);
    }
    value[3] = 0;
    memcpy(value, track->channel == CLIP_ROTATION ? pose.rotation : pose.translation,
           clip_channel_width(track->channel) * sizeof(float));
}

void clip_pose_at(const ClipSet *set, const Clip *clip, float time, animc_transform *bones) {
    for (size_t i = 0; i < set->bones.count; i++) {
        bones[i] = set->bones.items[i].rest;
    }
    for (size_t i = 0; i < clip->track_count; i++) {
        const ClipTrack *track = &clip->tracks[i];
        animc_transform *bone = &bones[track->bone];
        float *const channels[] = {bone->rotation, bone->translation, bone->scale};
        if (track->key_count > 0) {
            float value[4];
            clip_track_at(track, time, value);
            memcpy(channels[track->channel], value,
                   clip_channel_width(track->channel) * sizeof(float));
        }
    }
}

const char *clip_loop_text(Arena *arena, LoopType loop, uint32_t jump) {
    const char *name = loop_type_name(loop);
    return loop == LOOP_JUMP ? str_format(arena, "%s:%u", name, (unsigned)jump) : name;
}
