/* Private: single vectors and quaternions, for layers and inverse kinematics. */
#ifndef ANIMC_CLIP_MATH_H
#define ANIMC_CLIP_MATH_H

#include "animc_clip_private.h"

/* 1 / sqrt(x) for a normal x above 0. Halving the exponent gives a first guess within 4%, and each
 * of Newton's steps then doubles the good digits. */
ANIMC_INLINE float f_inverse_root(float x) {
    float root = f_from_bits(UINT32_C(0x5F375A86) - (f_bits(x) >> 1));
    for (int step = 0; step < 3; step++) {
        root = f_mul(root, f_sub(1.5f, f_mul(f_mul(f_mul(0.5f, x), root), root)));
    }
    return root;
}

ANIMC_INLINE float floats_dot(const float *a, const float *b, size_t count) {
    float sum = 0.0f;
    for (size_t i = 0; i < count; i++) {
        sum = f_add(sum, f_mul(a[i], b[i]));
    }
    return sum;
}

/* Scales to length 1, and returns the length that there was. What is too short or too long to
 * scale, or is no number, stays as it is and gives 0. */
ANIMC_INLINE float floats_normalise(float *values, size_t count) {
    float square = floats_dot(values, values, count);
    if (!(square > 1e-30f && square < 1e30f)) {
        return 0.0f;
    }
    float factor = f_inverse_root(square);
    for (size_t i = 0; i < count; i++) {
        values[i] = f_mul(values[i], factor);
    }
    return f_mul(square, factor);
}

/* `out` may be neither input. */
ANIMC_INLINE void vector_cross(const float *a, const float *b, float *out) {
    out[0] = f_mix(a[1], b[2], -a[2], b[1]);
    out[1] = f_mix(a[2], b[0], -a[0], b[2]);
    out[2] = f_mix(a[0], b[1], -a[1], b[0]);
}

/* Turns by `first` and then by `second`. `out` may be either. */
ANIMC_INLINE void rotation_multiply(const float *second, const float *first, float *out) {
    float product[4];
    vector_cross(second, first, product);
    for (size_t i = 0; i < 3; i++) {
        product[i] = f_add(product[i], f_mix(second[i], first[3], first[i], second[3]));
    }
    product[3] = f_sub(f_mul(second[3], first[3]), floats_dot(second, first, 3));
    floats_copy(product, 4, out);
}

#endif
