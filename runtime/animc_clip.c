/* Samples clips and blends poses. See animc_clip.h. */
#include "animc_clip_private.h"

/* ---- The rest pose ---- */

static void set_rest(const animc_skeleton *skeleton, animc_transform *bones) {
    size_t count = skeleton->bone_count;
    if (skeleton->rest != NULL) {
        transforms_copy(skeleton->rest, count, bones);
        return;
    }
#if WIDE > 1
    /* Five vectors hold a whole number of transforms. */
    static const float identities[4][TRANSFORM_FLOATS] = {{0, 0, 0, 1, 0, 0, 0, 1, 1, 1},
                                                          {0, 0, 0, 1, 0, 0, 0, 1, 1, 1},
                                                          {0, 0, 0, 1, 0, 0, 0, 1, 1, 1},
                                                          {0, 0, 0, 1, 0, 0, 0, 1, 1, 1}};
    const size_t at_a_time = 5 * WIDE / TRANSFORM_FLOATS;
    if (count >= at_a_time) {
        wide a = wide_load(floats_at(identities, 0));
        wide b = wide_load(floats_at(identities, sizeof(wide)));
        wide c = wide_load(floats_at(identities, 2 * sizeof(wide)));
        wide d = wide_load(floats_at(identities, 3 * sizeof(wide)));
        wide e = wide_load(floats_at(identities, 4 * sizeof(wide)));
        for (size_t i = 0; i < count; i += at_a_time) {
            animc_transform *to = bones + (i + at_a_time < count ? i : count - at_a_time);
            wide_store(writable_floats_at(to, 0), a);
            wide_store(writable_floats_at(to, sizeof(wide)), b);
            wide_store(writable_floats_at(to, 2 * sizeof(wide)), c);
            wide_store(writable_floats_at(to, 3 * sizeof(wide)), d);
            wide_store(writable_floats_at(to, 4 * sizeof(wide)), e);
        }
        return;
    }
#endif
    for (; count > 0; count--) {
        transform_set_identity(bones++);
    }
}

/* ---- Rotations ---- */

#define KEY_UNIT_SQUARED f_mul(KEY_UNIT, KEY_UNIT)
#define QUEUE_LENGTH (WIDE > 1 ? 32 : 8)

/* Rotations from any number of groups wait here, so that they can be worked out WIDE at a time. */
typedef struct turn_queue {
    const void *keys[QUEUE_LENGTH]; /* the earlier key, which the later follows */
    void *out[QUEUE_LENGTH];
    float share[QUEUE_LENGTH];
    float spare[4];
} turn_queue;

/* Fills the vector from `first` on with elements that do no harm, before it is known how many of
 * them will be replaced: a loop over just the spare ones would often be mispredicted. */
WIDE_INLINE void turns_pad(turn_queue *queue, size_t first) {
    static const int16_t no_keys[8] = {0};
    WIDE_EACH(i, queue->keys[first + i] = no_keys);
    WIDE_EACH(i, queue->out[first + i] = queue->spare);
    WIDE_EACH(i, queue->share[first + i] = 0.0f);
}

#if WIDE > 1

WIDE_INLINE void turns_mix(const void *const *keys, wide share, void *const *out) {
    quad first;
    quad second;
    wide start;
    wide end;
    wide dot = quad_gather_keys(keys, &first, &second);
    arc_weigh(wide_mul(dot, wide_all(KEY_UNIT_SQUARED)), share, &start, &end);
    quad_mix(&first, wide_mul(start, wide_all(KEY_UNIT)), &second,
             wide_mul(end, wide_all(KEY_UNIT)), &first);
    quad_scatter(&first, out, 0);
}

static void turns_finish(const turn_queue *queue, size_t count) {
    for (size_t i = 0; i < count; i += WIDE) {
        turns_mix(queue->keys + i, wide_of_floats(queue->share + i), queue->out + i);
    }
}

#else

/* Exact, and then rounded once. */
static float keys_dot(const int16_t *pair) {
    return f_rounded((float)((int32_t)pair[0] * pair[4] + (int32_t)pair[1] * pair[5] +
                             (int32_t)pair[2] * pair[6] + (int32_t)pair[3] * pair[7]));
}

/* The same in three passes, so that a processor can work on several rotations at once. */
static void turns_finish(const turn_queue *queue, size_t count) {
    float starts[QUEUE_LENGTH];
    float ends[QUEUE_LENGTH];
    for (size_t i = 0; i < count; i++) {
        starts[i] = f_mul(keys_dot((const int16_t *)queue->keys[i]), KEY_UNIT_SQUARED);
    }
    for (size_t i = 0; i < count; i++) {
        arc_weigh(starts[i], queue->share[i], starts + i, ends + i);
    }
    for (size_t i = 0; i < count; i++) {
        const int16_t *pair = (const int16_t *)queue->keys[i];
        float *out = (float *)queue->out[i];
        float start = f_mul(starts[i], KEY_UNIT);
        float end = f_mul(ends[i], KEY_UNIT);
        for (size_t part = 0; part < 4; part++) {
            out[part] = f_mix((float)pair[part], start, (float)pair[4 + part], end);
        }
    }
}

#endif

/* ---- Sampling ---- */

typedef struct track_group {
    unsigned channel;
    size_t key_count;
    size_t bone_count;
    const uint16_t *bones;
    size_t key;
    float share;
} track_group;

static void sample_vectors(const track_group *group, const float *keys, animc_transform *bones) {
    for (size_t i = 0; i < group->bone_count; i++) {
        animc_transform *bone = bones + group->bones[i];
        const float *key = keys + 3 * (i * group->key_count + group->key);
        vector_mix(key, group->key_count > 1 ? key + 3 : key, group->share,
                   group->channel == ANIMC_TRACKS_SCALE ? bone->scale : bone->translation);
    }
}

static void set_rotations(const track_group *group, const int16_t *keys, animc_transform *bones) {
    for (size_t i = 0; i < group->bone_count; i++) {
        float *out = bones[group->bones[i]].rotation;
        for (size_t part = 0; part < 4; part += LANES) {
            lanes_store(out + part,
                        lanes_mul(lanes_of_key(keys + 4 * i + part), lanes_all(KEY_UNIT)));
        }
    }
}

/* Returns how many rotations now wait. */
static size_t queue_rotations(const track_group *group, const int16_t *keys, animc_transform *bones,
                              turn_queue *queue, size_t waiting) {
    size_t i = 0;
#if WIDE > 1
    /* Those that fill a vector need not wait. */
    for (; i + WIDE <= group->bone_count; i += WIDE) {
        wide_sources pairs;
        wide_targets out;
        WIDE_EACH(at, pairs[at] = keys + 4 * ((i + at) * group->key_count + group->key));
        WIDE_EACH(at, out[at] = bones + group->bones[i + at]);
        turns_mix(pairs, wide_all(group->share), out);
    }
#endif
    for (; i < group->bone_count; i++) {
        if (waiting == QUEUE_LENGTH) {
            turns_finish(queue, QUEUE_LENGTH);
            waiting = 0;
        }
        if (WIDE > 1 && waiting % WIDE == 0) {
            turns_pad(queue, waiting);
        }
        queue->keys[waiting] = keys + 4 * (i * group->key_count + group->key);
        queue->share[waiting] = group->share;
        queue->out[waiting] = bones[group->bones[i]].rotation;
        waiting++;
    }
    return waiting;
}

static void sample_keys(const animc_clip *clip, float time, animc_transform *bones) {
    const float *floats = clip->floats;
    const int16_t *rotations = clip->rotations;
    turn_queue queue;
    size_t waiting = 0;
    for (const uint16_t *next = clip->tracks; next[0] != ANIMC_TRACKS_END; next += 3u + next[2]) {
        track_group group = {next[0], next[1], next[2], next + 3, 0, 0.0f};
        size_t keys = group.key_count * group.bone_count;
        if (group.key_count > 1) {
            group.key = keys_find(floats, group.key_count, time, &group.share);
            floats += group.key_count;
        }
        if (group.channel != ANIMC_TRACKS_ROTATE) {
            sample_vectors(&group, floats, bones);
            floats += 3 * keys;
            continue;
        }
        if (group.key_count > 1) {
            waiting = queue_rotations(&group, rotations, bones, &queue, waiting);
        } else {
            set_rotations(&group, rotations, bones);
        }
        rotations += 4 * keys;
    }
    turns_finish(&queue, waiting);
}

void animc_clip_sample(const animc_skeleton *skeleton, const animc_clip *clip, float time,
                       animc_transform *bones) {
    set_rest(skeleton, bones);
    if (clip == NULL || clip->tracks == NULL) {
        return;
    }
    const animc_codec *codec = clip_codec_of(clip);
    if (codec != NULL) {
        codec->decode(codec, time, ANIMC_NO_BONE, bones);
    } else {
        sample_keys(clip, time, bones);
    }
}

/* ---- Blending ---- */

/* Element i is bone `bones[i]` of each pose. */
WIDE_INLINE void blend_turns(const animc_transform *from, const animc_transform *to, wide weight,
                             const size_t *bones, animc_transform *out) {
    wide_sources starts;
    wide_sources ends;
    wide_targets results;
    quad start;
    quad end;
    WIDE_EACH(i, starts[i] = from + bones[i]);
    WIDE_EACH(i, ends[i] = to + bones[i]);
    WIDE_EACH(i, results[i] = out + bones[i]);
    quad_gather(starts, 0, &start);
    quad_gather(ends, 0, &end);
    quad_slerp(&start, &end, weight, &start);
    quad_scatter(&start, results, 0);
}

static void blend_rotations(const animc_transform *from, const animc_transform *to, float weight,
                            size_t count, animc_transform *out) {
    size_t bones[WIDE];
    WIDE_EACH(i, bones[i] = i);
    for (; count >= WIDE; count -= WIDE, from += WIDE, to += WIDE, out += WIDE) {
        blend_turns(from, to, wide_all(weight), bones, out);
    }
    if (WIDE > 1 && count > 0) {
        WIDE_EACH(i, bones[i] = i < count ? i : 0);
        blend_turns(from, to, wide_all(weight), bones, out);
    }
}

/* The six floats of translation and scale, as two vectors that overlap. */
static void blend_vectors(const animc_transform *from, const animc_transform *to, float weight,
                          animc_transform *out) {
#if LANES > 1
    const size_t at_last = sizeof *out - sizeof(lanes);
    float rest = f_sub(1.0f, weight);
    lanes first = lanes_mix(lanes_load(floats_at(from, AT_TRANSLATION)), rest,
                            lanes_load(floats_at(to, AT_TRANSLATION)), weight);
    lanes last = lanes_mix(lanes_load(floats_at(from, at_last)), rest,
                           lanes_load(floats_at(to, at_last)), weight);
    lanes_store(writable_floats_at(out, AT_TRANSLATION), first);
    lanes_store(writable_floats_at(out, at_last), last);
#else
    vector_mix(from->translation, to->translation, weight, out->translation);
    vector_mix(from->scale, to->scale, weight, out->scale);
#endif
}

void animc_clip_blend(const animc_transform *from, const animc_transform *to, float weight,
                      size_t count, animc_transform *out) {
    if (!(weight > 0.0f && weight < 1.0f)) {
        transforms_copy(weight >= 1.0f ? to : from, count, out);
        return;
    }
    blend_rotations(from, to, weight, count, out);
    for (size_t i = 0; i < count; i++) {
        blend_vectors(from + i, to + i, weight, out + i);
    }
}
