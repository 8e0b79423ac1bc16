// Quantises tracks and drops the keys that they do not need.
#include "clip/reduce.h"

#include <math.h>
#include <string.h>

static double dot(const float *a, const float *b) {
    return (double)a[0] * b[0] + (double)a[1] * b[1] + (double)a[2] * b[2] + (double)a[3] * b[3];
}

static bool same_value(const float *a, const float *b) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3];
}

// Adding zero turns -0 into 0.
static void quantise(const float *rotation, double sign, float *out) {
    double factor = sign * ANIMC_KEY_ONE / sqrt(dot(rotation, rotation));
    for (size_t i = 0; i < 4; i++) {
        out[i] = (float)(round(rotation[i] * factor) + 0.0);
    }
}

// Of q and -q, a track starts with the one whose last non-zero part is positive.
static double first_sign(const float *rotation) {
    float parts[4];
    quantise(rotation, 1, parts);
    size_t last = 3;
    while (last > 0 && parts[last] == 0) {
        last--;
    }
    return parts[last] < 0 ? -1 : 1;
}

// The shorter way is chosen before quantising, which could tip a half turn to the other side.
static void store_rotations(const ClipKey *keys, size_t count, ClipKey *out) {
    double sign = first_sign(keys[0].value);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && dot(keys[i - 1].value, keys[i].value) < 0) {
            sign = -sign;
        }
        out[i].time = keys[i].time + 0.0f;
        quantise(keys[i].value, sign, out[i].value);
    }
}

static void store(const ClipKey *keys, size_t count, ClipChannel channel, ClipKey *out) {
    if (channel == CLIP_ROTATION) {
        store_rotations(keys, count, out);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const float *value = keys[i].value;
        out[i] =
            (ClipKey){keys[i].time + 0.0f, {value[0] + 0.0f, value[1] + 0.0f, value[2] + 0.0f}};
    }
}

size_t clip_keys_drop_repeats(ClipKey *keys, size_t count) {
    size_t kept = 0;
    bool same_as_earlier = true;
    for (size_t i = 0; i < count; i++) {
        bool same_as_later = i + 1 == count || same_value(keys[i].value, keys[i + 1].value);
        if (!same_as_earlier || !same_as_later) {
            keys[kept++] = keys[i];
        }
        same_as_earlier = same_as_later;
    }
    if (kept == 0) {
        keys[kept++].time = 0;
    }
    return kept;
}

static bool is_at_rest(const ClipKey *stored, ClipChannel channel, const animc_transform *rest) {
    ClipKey given = {0};
    ClipKey resting;
    memcpy(given.value, clip_channel_of(rest, channel),
           clip_channel_width(channel) * sizeof(float));
    store(&given, 1, channel, &resting);
    return same_value(stored->value, resting.value);
}

ClipTrack clip_track_reduce(Arena *arena, const ClipTrack *track, const animc_transform *rest) {
    ClipTrack reduced = *track;
    if (track->key_count == 0) {
        return reduced;
    }
    ClipKey *keys = ARENA_ARRAY(arena, ClipKey, track->key_count);
    store(track->keys, track->key_count, track->channel, keys);
    reduced.keys = keys;
    reduced.key_count = clip_keys_drop_repeats(keys, track->key_count);
    if (reduced.key_count == 1 && is_at_rest(keys, track->channel, rest)) {
        reduced.key_count = 0;
    }
    return reduced;
}

// ---- Thinning ----

typedef struct Nearness {
    float tolerance;
    bool is_relative; // for values above 1
} Nearness;

static bool is_near(const float *got, const float *wanted, ClipChannel channel, Nearness near) {
    double sign = channel == CLIP_ROTATION && dot(got, wanted) < 0 ? -1 : 1;
    for (size_t i = 0; i < clip_channel_width(channel); i++) {
        double size = near.is_relative ? fabs((double)wanted[i]) : 1;
        if (fabs(sign * got[i] - wanted[i]) > near.tolerance * (size > 1 ? size : 1)) {
            return false;
        }
    }
    return true;
}

static animc_transform transform_of(const ClipKey *key) {
    animc_transform transform = {0};
    memcpy(transform.rotation, key->value, sizeof transform.rotation);
    memcpy(transform.translation, key->value, sizeof transform.translation);
    return transform;
}

// Asks the runtime, so that the error measured is the one that users get.
static bool is_straight(const ClipKey *keys, size_t span, ClipChannel channel, Nearness near) {
    // Near a half turn, rounding could send the two ends round the other way.
    if (channel == CLIP_ROTATION && fabs(dot(keys[0].value, keys[span].value)) < 0.01) {
        return false;
    }
    animc_transform from = transform_of(&keys[0]);
    animc_transform to = transform_of(&keys[span]);
    for (size_t i = 1; i < span; i++) {
        animc_transform got;
        float weight = (keys[i].time - keys[0].time) / (keys[span].time - keys[0].time);
        animc_clip_blend(&from, &to, weight, 1, &got);
        if (!is_near(channel == CLIP_ROTATION ? got.rotation : got.translation, keys[i].value,
                     channel, near)) {
            return false;
        }
    }
    return true;
}

// Doubles the span while it holds and then bisects, which keeps thinning near linear.
static size_t longest_straight_span(const ClipKey *keys, size_t most, ClipChannel channel,
                                    Nearness near) {
    size_t good = 1;
    while (2 * good < most && is_straight(keys, 2 * good, channel, near)) {
        good *= 2;
    }
    if (2 * good >= most && is_straight(keys, most, channel, near)) {
        return most;
    }
    size_t bad = 2 * good < most ? 2 * good : most;
    while (bad - good > 1 + good / 8) {
        size_t middle = good + (bad - good) / 2;
        if (is_straight(keys, middle, channel, near)) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    return good;
}

static size_t thin(ClipKey *keys, size_t count, ClipChannel channel, Nearness near) {
    size_t kept = count > 0 ? 1 : 0;
    for (size_t at = 0; at + 1 < count;) {
        at += longest_straight_span(keys + at, count - 1 - at, channel, near);
        keys[kept++] = keys[at];
    }
    return kept;
}

size_t clip_keys_thin(ClipKey *keys, size_t count, ClipChannel channel, float tolerance) {
    return thin(keys, count, channel, (Nearness){tolerance, true});
}

size_t clip_keys_thin_within(ClipKey *keys, size_t count, ClipChannel channel, float distance) {
    return thin(keys, count, channel, (Nearness){distance, false});
}
