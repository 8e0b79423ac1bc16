// Turns a bone's keys into three straight tracks. A curved segment is worked out on each of its
// frames, and then thinned to the keys that straight blends need.
#include "clip/bake.h"

#include "base/diag.h"
#include "clip/angles.h"
#include "clip/curve.h"
#include "clip/reduce.h"

#include <float.h>
#include <math.h>
#include <string.h>

// With quantising on top, a baked curve stays within 0.0002.
#define THINNING_TOLERANCE 0.00015f

// A key's three eased values in one channel.
typedef double Eased[3];

typedef struct Baker {
    Context *context;
    const PoseTrack *bone;
    ClipChannel channel;
    Eased *eased; // by key; NULL if no key is curved
    ClipKeys *out;
} Baker;

static ClipKey clip_key(const animc_transform *pose, ClipChannel channel, uint32_t frame) {
    ClipKey key = {.time = (float)frame};
    memcpy(key.value, clip_channel_of(pose, channel), clip_channel_width(channel) * sizeof(float));
    return key;
}

static Eased *eased_values(Arena *arena, const PoseTrack *bone, ClipChannel channel) {
    bool has_curve = false;
    for (size_t i = 0; i + 1 < bone->key_count; i++) {
        has_curve = has_curve || bone->keys[i].curved;
    }
    if (!has_curve) {
        return NULL;
    }
    static const Eased unturned = {0, 0, 0};
    Eased *eased = ARENA_ARRAY(arena, Eased, bone->key_count);
    for (size_t i = 0; i < bone->key_count; i++) {
        const float *value = clip_channel_of(&bone->keys[i].pose, channel);
        if (channel == CLIP_ROTATION) {
            angles_of_rotation(value, i > 0 ? (const double *)eased[i - 1] : unturned, eased[i]);
            continue;
        }
        for (size_t axis = 0; axis < 3; axis++) {
            eased[i][axis] = value[axis];
        }
    }
    return eased;
}

static const CurveHandles *locked_handles(const PoseKey *key, ClipChannel channel) {
    return key->handles != NULL && key->handles[channel].locked ? &key->handles[channel] : NULL;
}

// How many frames of the segment that starts at key `i` must be worked out.
static size_t frames_to_bake(const Baker *baker, size_t i) {
    const PoseKey *key = &baker->bone->keys[i];
    if (i + 1 == baker->bone->key_count || !key->curved) {
        return 0;
    }
    bool moves = locked_handles(key, baker->channel) != NULL;
    for (size_t axis = 0; axis < 3; axis++) {
        moves = moves || baker->eased[i][axis] != baker->eased[i + 1][axis];
    }
    return moves ? key[1].frame - key->frame - 1 : 0;
}

static Curve segment_curve(const Baker *baker, size_t i, size_t axis) {
    const PoseKey *key = &baker->bone->keys[i];
    Eased *eased = baker->eased;
    bool has_next = i + 2 < baker->bone->key_count;
    return curve_of(&(CurveSegment){
        .channel = baker->channel,
        .axis = axis,
        .start = {key[0].frame, eased[i][axis]},
        .end = {key[1].frame, eased[i + 1][axis]},
        .rise_before = i > 0 ? eased[i][axis] - eased[i - 1][axis] : 0,
        .rise_after = has_next ? eased[i + 2][axis] - eased[i + 1][axis] : 0,
        .locked = locked_handles(key, baker->channel),
    });
}

static ClipKey key_on_curves(const Curve *curves, ClipChannel channel, uint32_t frame) {
    ClipKey key = {.time = (float)frame};
    Eased values;
    for (size_t axis = 0; axis < 3; axis++) {
        // Wild locked handles can throw a curve past what a float holds.
        values[axis] = fmax(-FLT_MAX, fmin(FLT_MAX, curve_value(&curves[axis], frame)));
        key.value[axis] = (float)values[axis];
    }
    if (channel == CLIP_ROTATION) {
        angles_to_rotation(values, key.value);
    }
    return key;
}

// Key `i` is the last one out. Adds what lies between it and the next.
static void bake_segment(Baker *baker, size_t i) {
    Arena *arena = baker->context->arena;
    const PoseKey *key = &baker->bone->keys[i];
    const Curve curves[3] = {segment_curve(baker, i, 0), segment_curve(baker, i, 1),
                             segment_curve(baker, i, 2)};
    size_t first = baker->out->count - 1;
    for (uint32_t frame = key[0].frame + 1; frame < key[1].frame; frame++) {
        VEC_PUSH(arena, baker->out, key_on_curves(curves, baker->channel, frame));
    }
    VEC_PUSH(arena, baker->out, clip_key(&key[1].pose, baker->channel, key[1].frame));
    size_t kept = clip_keys_thin(baker->out->items + first, baker->out->count - first,
                                 baker->channel, THINNING_TOLERANCE);
    baker->out->count = first + kept - 1;
}

bool clip_bake(Context *context, const Source *source, const PoseTrack *bone, Baking *baking,
               ClipTrack tracks[CLIP_CHANNEL_COUNT]) {
    Arena *arena = context->arena;
    ClipKeys *out = &baking->scratch;
    const animc_transform rest = clip_bone_new("").rest;
    for (ClipChannel channel = CLIP_ROTATION; channel < CLIP_CHANNEL_COUNT; channel++) {
        Baker baker = {context, bone, channel, eased_values(arena, bone, channel), out};
        out->count = 0;
        for (size_t i = 0; i < bone->key_count; i++) {
            const PoseKey *key = &bone->keys[i];
            if (i == 0 && key->frame > 0) {
                VEC_PUSH(arena, out, clip_key(&rest, channel, key->frame));
            }
            VEC_PUSH(arena, out, clip_key(&key->pose, channel, key->frame));
            size_t frames = frames_to_bake(&baker, i);
            baking->curved_frames += frames;
            if (baking->curved_frames > CLIP_MAX_CURVED_FRAMES) {
                diag_error(context, span_at(source, key->offset, 4), "too-many-curves",
                           "curved keys span more than %d frames, over all bones and channels",
                           CLIP_MAX_CURVED_FRAMES);
                return false;
            }
            if (frames > 0) {
                bake_segment(&baker, i);
            }
        }
        tracks[channel] =
            (ClipTrack){.bone = bone->bone,
                        .channel = channel,
                        .keys = arena_copy(arena, out->items, out->count, sizeof(ClipKey)),
                        .key_count = out->count};
    }
    return true;
}
