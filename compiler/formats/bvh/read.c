// Reads a BVH file as a model without meshes: a node for each joint, and one clip whose ticks are
// the file's frames.
#include "base/system/path.h"
#include "base/trig.h"
#include "clip/space.h"
#include "formats/bvh/syntax.h"
#include "formats/readers.h"

#include <math.h>
#include <string.h>

// One sine is enough, since the cosine of an angle of at most 45 degrees follows well from it.
static Quaternion turn_about(size_t axis, double degrees) {
    double half = remainder(degrees, 360) / 2;
    bool is_steep = fabs(half) > 45;
    double small = trig_sin((is_steep ? 90 - fabs(half) : half) * (TRIG_PI / 180));
    double large = sqrt(1 - small * small);
    double sine = is_steep ? copysign(large, half) : small;
    return (Quaternion){axis == 0 ? sine : 0, axis == 1 ? sine : 0, axis == 2 ? sine : 0,
                        is_steep ? small : large};
}

// Rotations multiply in the order listed, so the last one acts first.
static void read_rotation(const BvhJoint *joint, const float *numbers, float *value) {
    Quaternion rotation = {0, 0, 0, 1};
    for (size_t i = 0; i < joint->channel_count; i++) {
        if (joint->channels[i].is_rotation && numbers[i] != 0) {
            rotation =
                quaternion_multiply(rotation, turn_about(joint->channels[i].axis, numbers[i]));
        }
    }
    quaternion_store(rotation, value);
}

// A position channel replaces its part of the offset.
static void read_translation(const BvhJoint *joint, const float *numbers, float *value) {
    memcpy(value, joint->offset, sizeof joint->offset);
    for (size_t i = 0; i < joint->channel_count; i++) {
        if (!joint->channels[i].is_rotation) {
            value[joint->channels[i].axis] = numbers[i];
        }
    }
}

static bool has_channel(const BvhJoint *joint, ClipChannel channel) {
    for (size_t i = 0; i < joint->channel_count; i++) {
        if (joint->channels[i].is_rotation == (channel == CLIP_ROTATION)) {
            return true;
        }
    }
    return false;
}

// `column` is that of the joint's first channel.
static ClipTrack read_track(Arena *arena, const BvhSyntax *syntax, uint32_t bone, size_t column,
                            ClipChannel channel) {
    ClipKey *keys = ARENA_ARRAY(arena, ClipKey, syntax->frame_count);
    for (uint32_t frame = 0; frame < syntax->frame_count; frame++) {
        keys[frame].time = (float)frame;
        (channel == CLIP_ROTATION ? read_rotation : read_translation)(
            &syntax->joints.items[bone],
            syntax->numbers.items + frame * syntax->channel_count + column, keys[frame].value);
    }
    return (ClipTrack){bone, channel, keys, syntax->frame_count};
}

static bool is_zero(const float *vector) {
    return vector[0] == 0 && vector[1] == 0 && vector[2] == 0;
}

// A few tools mean position channels to be added to the offset, and fill them with zeros.
static bool collapses_bone(const BvhJoint *joint, const ClipTrack *track) {
    bool collapses = joint->parent != NAME_NONE && !is_zero(joint->offset);
    for (size_t i = 0; i < track->key_count; i++) {
        collapses = collapses && is_zero(track->keys[i].value);
    }
    return collapses && track->channel == CLIP_TRANSLATION;
}

static void add_clip(Draft *draft, const BvhSyntax *syntax) {
    Arena *arena = draft->context->arena;
    VEC(ClipTrack) tracks = {0};
    size_t column = 0;
    for (uint32_t bone = 0; bone < syntax->joints.count; bone++) {
        const BvhJoint *joint = &syntax->joints.items[bone];
        for (ClipChannel channel = CLIP_ROTATION; channel <= CLIP_TRANSLATION; channel++) {
            if (!has_channel(joint, channel)) {
                continue;
            }
            VEC_PUSH(arena, &tracks, read_track(arena, syntax, bone, column, channel));
            if (collapses_bone(joint, &VEC_LAST(&tracks)) &&
                draft_first_of_kind(draft, str_of("zero positions"))) {
                diag_warning(draft->context, joint->name, "model-approximate",
                             "the position channels of '%.*s' are always 0, which puts it on its "
                             "parent: they replace its OFFSET, and are not added to it",
                             STR_ARG(span_text(joint->name)));
            }
        }
        column += joint->channel_count;
    }
    Model *model = draft->model;
    const char *stem = path_stem(arena, model->span.source->path);
    Clip clip = {.name = model_label_add(arena, &model->clip_labels, str_of(stem)),
                 .span = syntax->frame_count_span,
                 .duration = (float)(syntax->frame_count - 1),
                 .ticks_per_second = (float)(1 / syntax->frame_time),
                 .tracks = tracks.items,
                 .track_count = tracks.count,
                 .is_captured = true};
    VEC_PUSH(arena, &model->clips.clips, clip);
}

static void add_node(Draft *draft, const BvhJoint *joint) {
    Model *model = draft->model;
    uint32_t node = draft_add_node(draft, span_text(joint->name),
                                   joint->parent == NAME_NONE ? ANIMC_MODEL_NONE : joint->parent);
    animc_transform rest = clip_bone_new("").rest;
    memcpy(rest.translation, joint->offset, sizeof rest.translation);
    draft_set_transform(draft, node, &rest);
    model->clips.bones.items[node].span = joint->name;
    memcpy(model->node_sources.items[node].tip, joint->tip, sizeof joint->tip);
    model->has_tips |= joint->has_tip;
}

void bvh_read(Draft *draft, const Source *file) {
    const Source *source =
        source_decode(draft->context, file->path, (Str){file->text, file->length},
                      (TextRules){.home_encoding = MODEL_HOME_ENCODING});
    BvhSyntax syntax;
    if (source == NULL || !bvh_parse(draft->context, source, &syntax)) {
        return;
    }
    draft->is_skeleton = true;
    draft->model->format = "BVH";
    // The format does not say which way is up. Nearly every file has Y.
    draft->model->axes = ANIMC_AXES_RIGHT_Y_UP;
    draft->model->span = span_at(source, 0, 0);
    for (size_t i = 0; i < syntax.joints.count; i++) {
        add_node(draft, &syntax.joints.items[i]);
    }
    if (syntax.frame_count > 0) {
        add_clip(draft, &syntax);
    }
}
