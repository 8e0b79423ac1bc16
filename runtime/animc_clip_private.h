/* Private: what the files of the sampler share. */
#ifndef ANIMC_CLIP_PRIVATE_H
#define ANIMC_CLIP_PRIVATE_H

#include "animc_clip_coded.h"
#include "animc_clip_wide.h"

/* A transform is ten floats in a row. These are the bytes at which its channels start. */
#define TRANSFORM_FLOATS 10
#define AT_TRANSLATION offsetof(animc_transform, translation)
#define AT_SCALE offsetof(animc_transform, scale)

/* ---- Copying. A loop that only copies floats may become a call to memcpy. ---- */

ANIMC_INLINE void floats_copy(const float *from, size_t count, float *to) {
    for (size_t i = 0; i < count; i++) {
        to[i] = f_rounded(from[i]);
    }
}

WIDE_INLINE void wide_copy(const void *from, size_t offset, void *to) {
    wide value = wide_load(floats_at(from, offset));
#if WIDE > 1
    KEEP_APART(value);
#else
    value = f_rounded(value);
#endif
    wide_store(writable_floats_at(to, offset), value);
}

/* The last vector may overlap the one before, which is harmless, and every transform fills one. */
WIDE_INLINE void transforms_copy(const animc_transform *from, size_t count, animc_transform *to) {
    size_t size = count * sizeof *to;
    size_t at = 0;
#if WIDE > 1 || !defined(__OPTIMIZE_SIZE__)
    for (; at + 4 * sizeof(wide) <= size; at += 4 * sizeof(wide)) {
        wide_copy(from, at, to);
        wide_copy(from, at + sizeof(wide), to);
        wide_copy(from, at + 2 * sizeof(wide), to);
        wide_copy(from, at + 3 * sizeof(wide), to);
    }
#endif
    for (; at < size; at += sizeof(wide)) {
        wide_copy(from, WIDE > 1 && at > size - sizeof(wide) ? size - sizeof(wide) : at, to);
    }
}

ANIMC_INLINE void transform_set_identity(animc_transform *bone) {
    bone->rotation[0] = bone->rotation[1] = bone->rotation[2] = 0.0f;
    bone->rotation[3] = 1.0f;
    bone->translation[0] = bone->translation[1] = bone->translation[2] = 0.0f;
    bone->scale[0] = bone->scale[1] = bone->scale[2] = 1.0f;
}

/* ---- Between two keys ---- */

#define KEYS_COUNTED 9

/* The earlier of the two keys around `time`, and the share of the way to the later. */
ANIMC_INLINE size_t keys_find(const float *times, size_t count, float time, float *share) {
    size_t key = 0;
    size_t left = count - 1;
    /* Each halving waits for the one before, so the last few keys are faster to count. */
    for (; left > (WIDE > 1 ? KEYS_COUNTED : 1); left -= left / 2) {
        key += times[key + left / 2] <= time ? left / 2 : 0;
    }
    for (const float *later = times + key + 1; WIDE > 1 && left > 1; left--) {
        key += *later++ <= time;
    }
    if (time >= times[key + 1]) {
        *share = 1.0f;
    } else if (time > times[key]) {
        *share = f_div(f_sub(time, times[key]), f_sub(times[key + 1], times[key]));
    } else {
        *share = 0.0f;
    }
    return key;
}

ANIMC_INLINE void vector_mix(const float *a, const float *b, float t, float *out) {
    float rest = f_sub(1.0f, t);
#if WIDE > 1 || !defined(__OPTIMIZE_SIZE__)
    float x = f_mix(a[0], rest, b[0], t);
    float y = f_mix(a[1], rest, b[1], t);
    out[2] = f_mix(a[2], rest, b[2], t);
    out[1] = y;
    out[0] = x;
#else
    for (size_t axis = 0; axis < 3; axis++) {
        out[axis] = f_mix(a[axis], rest, b[axis], t);
    }
#endif
}

WIDE_INLINE wide wide_horner(wide sum, wide x, float coefficient) {
    return wide_add(wide_mul(sum, x), wide_all(coefficient));
}

WIDE_INLINE wide arc_end_weight(wide t, wide p0, wide p1, wide p2) {
    wide square = wide_mul(t, t);
    wide sum = wide_add(p0, wide_mul(square, wide_add(p1, wide_mul(square, p2))));
    return wide_add(t, wide_mul(wide_mul(t, wide_sub(wide_all(1.0f), square)), sum));
}

/* Spherical interpolation without a sine. At share t of an arc of angle a, the far end weighs
 * sin(t a) / sin(a). With y = 1 - cos(a) that is t + t (1 - t^2) (p0 + p1 t^2 + p2 t^4), where the
 * p are polynomials in y: a minimax fit for y in [0, 1], good to 0.00001 and exact where t is 0 or
 * 1. Both ends share the p. */
WIDE_INLINE void arc_weigh(wide cosine, wide t, wide *start, wide *end) {
    wide y = wide_sub(wide_all(1.0f), cosine);
    wide y2 = wide_mul(y, y);
    wide p0 = wide_horner(wide_horner(wide_all(0.065859567f), y, -0.056003051f), y, 0.10485834f);
    wide p1 = wide_horner(wide_horner(wide_all(-0.0272742f), y, 0.01992734f), y, -0.038085382f);
    wide p2 = wide_mul(wide_horner(wide_all(0.0067388291f), y, -0.0024819542f), y2);
    p0 = wide_mul(wide_horner(wide_horner(p0, y, 0.12188631f), y, 0.33415909f), y);
    p1 = wide_mul(wide_horner(p1, y, -0.02961017f), y2);
    *start = arc_end_weight(wide_sub(wide_all(1.0f), t), p0, p1, p2);
    *end = arc_end_weight(t, p0, p1, p2);
}

/* Share `t` of the shorter arc between two rotations. */
WIDE_INLINE void quad_slerp(const quad *from, const quad *to, wide t, quad *out) {
    wide dot = quad_dot(from, to);
    wide start;
    wide end;
    arc_weigh(wide_negate_if_below_zero(dot, dot), t, &start, &end);
    quad_mix(from, start, to, wide_negate_if_below_zero(end, dot), out);
}

/* ---- Compressed clips ---- */

/* NULL for a clip of plain keys. */
ANIMC_INLINE const animc_codec *clip_codec_of(const animc_clip *clip) {
    bool is_coded = clip->tracks[0] == ANIMC_TRACKS_CODED;
    return is_coded ? (const animc_codec *)(const void *)clip->tracks : NULL;
}

/* The rotation whose stereographic parts are x, y and z. */
WIDE_INLINE void quad_of_stereographic(wide x, wide y, wide z, quad *out) {
    wide square = wide_add(wide_mix(x, x, y, y), wide_add(wide_mul(z, z), wide_all(1.0f)));
    wide factor = wide_div(wide_all(2.0f), square);
    out->x = wide_mul(x, factor);
    out->y = wide_mul(y, factor);
    out->z = wide_mul(z, factor);
    out->w = wide_sub(factor, wide_all(1.0f));
}

#endif
