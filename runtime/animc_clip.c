/* Samples clips and blends poses. See animc_clip.h.
 *
 * Both turn rotations in three passes over a batch of bones: find the cosine of each arc, work
 * out the weights of its two ends for several bones at once, and mix the ends. */
#include "animc_clip_lanes.h"

#define BATCH ((size_t)8 * LANES)

/* ---- Spherical interpolation ---- */

/* Before arcs_weigh an arc has its ends' dot product in `start` and the share of the way in `end`;
 * after it, the weights of its ends. The extra room fills the last set of lanes. */
typedef struct arcs {
    float start[BATCH + LANES];
    float end[BATCH + LANES];
} arcs;

static inline lanes horner(lanes sum, lanes x, float coefficient) {
    return lanes_add(lanes_mul(sum, x), lanes_all(coefficient));
}

static inline lanes end_weight(lanes t, lanes p0, lanes p1, lanes p2) {
    lanes square = lanes_mul(t, t);
    lanes sum = lanes_add(p0, lanes_mul(square, lanes_add(p1, lanes_mul(square, p2))));
    return lanes_add(t, lanes_mul(lanes_mul(t, lanes_sub(lanes_all(1.0f), square)), sum));
}

/* At share t of an arc of angle a, the far end weighs sin(t a) / sin(a). With y = 1 - cos(a) that
 * is t + t (1 - t^2) (p0 + p1 t^2 + p2 t^4), where the p are polynomials in y: a minimax fit for y
 * in [0, 1], good to 0.00001 and exact where t is 0 or 1. Both ends share the p. `unit` scales them
 * to length 1. */
static void arcs_weigh(arcs *batch, size_t count, float unit) {
    lanes square_unit = lanes_all(float_mul(unit, unit));
    lanes_store(batch->start + count, lanes_all(0.0f));
    lanes_store(batch->end + count, lanes_all(0.0f));
    for (size_t i = 0; i < count; i += LANES) {
        lanes y = lanes_sub(lanes_all(1.0f), lanes_mul(lanes_load(batch->start + i), square_unit));
        lanes y2 = lanes_mul(y, y);
        lanes p0 = horner(horner(lanes_all(0.065859567f), y, -0.056003051f), y, 0.10485834f);
        lanes p1 = horner(horner(lanes_all(-0.0272742f), y, 0.01992734f), y, -0.038085382f);
        p0 = lanes_mul(horner(horner(p0, y, 0.12188631f), y, 0.33415909f), y);
        p1 = lanes_mul(horner(p1, y, -0.02961017f), y2);
        lanes p2 = lanes_mul(horner(lanes_all(0.0067388291f), y, -0.0024819542f), y2);

        lanes t = lanes_load(batch->end + i);
        lanes start = end_weight(lanes_sub(lanes_all(1.0f), t), p0, p1, p2);
        lanes_store(batch->start + i, lanes_mul(start, lanes_all(unit)));
        lanes_store(batch->end + i, lanes_mul(end_weight(t, p0, p1, p2), lanes_all(unit)));
    }
}

static void vector_mix(const float *a, const float *b, float t, float *out) {
    float rest = float_sub(1.0f, t);
    for (size_t axis = 0; axis < 3; axis++) {
        out[axis] = float_mix(a[axis], rest, b[axis], t);
    }
}

/* A loop that only copies may become a call to memcpy. */
static void floats_copy(const float *from, size_t count, float *to) {
    for (size_t i = 0; i < count; i++) {
        rounded value = from[i];
        KEEP_APART(value);
        to[i] = value;
    }
}

static void transform_copy(const animc_transform *from, animc_transform *to) {
    floats_copy(from->rotation, 4, to->rotation);
    floats_copy(from->translation, 3, to->translation);
    floats_copy(from->scale, 3, to->scale);
}

/* ---- Sampling ---- */

/* Rotations that wait for their weights. They come from any number of groups. */
typedef struct turns {
    arcs weights;
    const int16_t *pair[BATCH];
    float *out[BATCH];
} turns;

static void turns_finish(turns *batch, size_t count) {
    arcs_weigh(&batch->weights, count, KEY_UNIT);
    for (size_t i = 0; i < count; i++) {
        const int16_t *pair = batch->pair[i];
        float *out = batch->out[i];
        float start = batch->weights.start[i];
        float end = batch->weights.end[i];
        for (size_t part = 0; part < 4; part += LANES) {
            lanes_store(out + part, lanes_mix(lanes_of_key(pair + part), start,
                                              lanes_of_key(pair + 4 + part), end));
        }
    }
}

static void set_rest(const animc_skeleton *skeleton, animc_transform *bones) {
    size_t count = skeleton->bone_count;
    if (skeleton->rest != NULL) {
        for (size_t i = 0; i < count; i++) {
            transform_copy(skeleton->rest + i, bones + i);
        }
        return;
    }
    for (animc_transform *bone = bones; count > 0; count--, bone++) {
        bone->rotation[0] = bone->rotation[1] = bone->rotation[2] = 0.0f;
        bone->rotation[3] = 1.0f;
        bone->translation[0] = bone->translation[1] = bone->translation[2] = 0.0f;
        bone->scale[0] = bone->scale[1] = bone->scale[2] = 1.0f;
    }
}

/* The earlier of the two keys around `time`, and the share of the way to the later. */
static size_t find_key(const float *times, size_t count, float time, float *share) {
    size_t key = 0;
    for (size_t left = count - 1; left > 1;) {
        size_t half = left / 2;
        key += times[key + half] <= time ? half : 0;
        left -= half;
    }
    if (time >= times[key + 1]) {
        *share = 1.0f;
    } else if (time > times[key]) {
        *share = float_div(float_sub(time, times[key]), float_sub(times[key + 1], times[key]));
    } else {
        *share = 0.0f;
    }
    return key;
}

typedef struct group {
    unsigned channel;
    size_t key_count;
    size_t bone_count;
    const uint16_t *bones;
    size_t key;
    float share;
} group;

static void sample_vectors(const group *tracks, const float *keys, animc_transform *bones) {
    for (size_t i = 0; i < tracks->bone_count; i++) {
        animc_transform *bone = bones + tracks->bones[i];
        const float *key = keys + 3 * (i * tracks->key_count + tracks->key);
        vector_mix(key, tracks->key_count > 1 ? key + 3 : key, tracks->share,
                   tracks->channel == ANIMC_TRACKS_SCALE ? bone->scale : bone->translation);
    }
}

static void set_rotations(const group *tracks, const int16_t *keys, animc_transform *bones) {
    for (size_t i = 0; i < tracks->bone_count; i++) {
        float *out = bones[tracks->bones[i]].rotation;
        for (size_t part = 0; part < 4; part += LANES) {
            lanes_store(out + part,
                        lanes_mul(lanes_of_key(keys + 4 * i + part), lanes_all(KEY_UNIT)));
        }
    }
}

/* Returns how many rotations now wait. */
static size_t queue_rotations(const group *tracks, const int16_t *keys, animc_transform *bones,
                              turns *batch, size_t waiting) {
    for (size_t i = 0; i < tracks->bone_count; i++) {
        if (waiting == BATCH) {
            turns_finish(batch, BATCH);
            waiting = 0;
        }
        const int16_t *pair = keys + 4 * (i * tracks->key_count + tracks->key);
        batch->weights.start[waiting] = pair_dot(pair);
        batch->weights.end[waiting] = tracks->share;
        batch->pair[waiting] = pair;
        batch->out[waiting] = bones[tracks->bones[i]].rotation;
        waiting++;
    }
    return waiting;
}

void animc_clip_sample(const animc_skeleton *skeleton, const animc_clip *clip, float time,
                       animc_transform *bones) {
    set_rest(skeleton, bones);
    if (clip == NULL || clip->tracks == NULL) {
        return;
    }
    const float *floats = clip->floats;
    const int16_t *rotations = clip->rotations;
    turns batch;
    size_t waiting = 0;
    for (const uint16_t *next = clip->tracks; next[0] != ANIMC_TRACKS_END; next += 3u + next[2]) {
        group tracks = {next[0], next[1], next[2], next + 3, 0, 0.0f};
        size_t keys = tracks.key_count * tracks.bone_count;
        if (tracks.key_count > 1) {
            tracks.key = find_key(floats, tracks.key_count, time, &tracks.share);
            floats += tracks.key_count;
        }
        if (tracks.channel != ANIMC_TRACKS_ROTATE) {
            sample_vectors(&tracks, floats, bones);
            floats += 3 * keys;
            continue;
        }
        if (tracks.key_count > 1) {
            waiting = queue_rotations(&tracks, rotations, bones, &batch, waiting);
        } else {
            set_rotations(&tracks, rotations, bones);
        }
        rotations += 4 * keys;
    }
    turns_finish(&batch, waiting);
}

/* ---- Blending ---- */

static void blend_batch(const animc_transform *from, const animc_transform *to, float weight,
                        size_t count, animc_transform *out) {
    arcs weights;
    bool opposed[BATCH];
    for (size_t i = 0; i < count; i++) {
        const float *a = from[i].rotation;
        const float *b = to[i].rotation;
        float dot = float_add(float_mix(a[0], b[0], a[1], b[1]), float_mix(a[2], b[2], a[3], b[3]));
        opposed[i] = dot < 0.0f;
        weights.start[i] = opposed[i] ? -dot : dot;
        weights.end[i] = weight;
    }
    arcs_weigh(&weights, count, 1.0f);
    for (size_t i = 0; i < count; i++) {
        float end = opposed[i] ? -weights.end[i] : weights.end[i];
        for (size_t part = 0; part < 4; part += LANES) {
            lanes_store(out[i].rotation + part,
                        lanes_mix(lanes_load(from[i].rotation + part), weights.start[i],
                                  lanes_load(to[i].rotation + part), end));
        }
        vector_mix(from[i].translation, to[i].translation, weight, out[i].translation);
        vector_mix(from[i].scale, to[i].scale, weight, out[i].scale);
    }
}

void animc_clip_blend(const animc_transform *from, const animc_transform *to, float weight,
                      size_t count, animc_transform *out) {
    if (weight > 0.0f && weight < 1.0f) {
        for (size_t done = 0; done < count; done += BATCH) {
            size_t left = count - done;
            blend_batch(from + done, to + done, weight, left < BATCH ? left : BATCH, out + done);
        }
        return;
    }
    const animc_transform *whole = weight >= 1.0f ? to : from;
    for (size_t i = 0; i < count; i++) {
        transform_copy(whole + i, out + i);
    }
}
