// Small helpers on the clip form.
#include "clip/clip.h"

ClipBone clip_bone_new(const char *name) {
    return (ClipBone){
        .name = name,
        .parent = NAME_NONE,
        .rest = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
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
