/* Private to the rasteriser: arithmetic on four floats at once, for SSE2 and in plain C. Both round
 * after every operation, so they agree bit for bit. `out` may be any of the inputs. */
#ifndef ANIMC_RASTER_VECTOR_H
#define ANIMC_RASTER_VECTOR_H

#include "animc_float.h"

/* GCC's SSE header includes <stdlib.h>, which a freestanding build may lack. */
#if defined(ANIMC_NO_SIMD) || !(defined(__SSE2_MATH__) || (defined(_M_X64) && !defined(_M_ARM64EC)))
#define ANIMC_RASTER_SSE2 0
#elif defined(__GNUC__) && !defined(__clang__) && defined(__has_include)
#if __has_include(<stdlib.h>)
#define ANIMC_RASTER_SSE2 1
#else
#define ANIMC_RASTER_SSE2 0
#endif
#else
#define ANIMC_RASTER_SSE2 1
#endif

/* For what runs once a vertex or a pixel. The compiler's own guess leaves too many calls there. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define RASTER_HOT static inline __attribute__((always_inline, unused))
#else
#define RASTER_HOT ANIMC_INLINE
#endif

/* The largest float that an int32_t holds. */
#define V4_MOST_WHOLE 2147483520.0f

#if ANIMC_RASTER_SSE2

#include <emmintrin.h>

RASTER_HOT __m128 v4_product(__m128 a, __m128 b) {
    __m128 product = _mm_mul_ps(a, b);
#ifdef ANIMC_VECTOR_REGISTER
    __asm__("" : ANIMC_VECTOR_REGISTER(product));
#endif
    return product;
}

RASTER_HOT void v4_set(float *out, float a, float b, float c, float d) {
    _mm_storeu_ps(out, _mm_setr_ps(a, b, c, d));
}

RASTER_HOT void v4_sub(float *out, const float *a, const float *b) {
    _mm_storeu_ps(out, _mm_sub_ps(_mm_loadu_ps(a), _mm_loadu_ps(b)));
}

RASTER_HOT void v4_mul(float *out, const float *a, const float *b) {
    _mm_storeu_ps(out, v4_product(_mm_loadu_ps(a), _mm_loadu_ps(b)));
}

RASTER_HOT void v4_scale(float *out, const float *a, float factor) {
    _mm_storeu_ps(out, v4_product(_mm_loadu_ps(a), _mm_set1_ps(factor)));
}

RASTER_HOT void v4_add_scaled(float *out, const float *a, const float *b, float factor) {
    __m128 product = v4_product(_mm_loadu_ps(b), _mm_set1_ps(factor));
    _mm_storeu_ps(out, _mm_add_ps(_mm_loadu_ps(a), product));
}

RASTER_HOT void v4_clamp(float *out, const float *a, float least, float most) {
    __m128 raised = _mm_max_ps(_mm_loadu_ps(a), _mm_set1_ps(least));
    _mm_storeu_ps(out, _mm_min_ps(raised, _mm_set1_ps(most)));
}

/* The instruction gives INT32_MIN for whatever does not fit. */
RASTER_HOT void v4_truncate(uint32_t *out, const float *a) {
    _mm_storeu_si128((__m128i *)(void *)out, _mm_cvttps_epi32(_mm_loadu_ps(a)));
}

#else

RASTER_HOT void v4_set(float *out, float a, float b, float c, float d) {
    out[0] = a;
    out[1] = b;
    out[2] = c;
    out[3] = d;
}

RASTER_HOT void v4_sub(float *out, const float *a, const float *b) {
    v4_set(out, f_sub(a[0], b[0]), f_sub(a[1], b[1]), f_sub(a[2], b[2]), f_sub(a[3], b[3]));
}

RASTER_HOT void v4_mul(float *out, const float *a, const float *b) {
    v4_set(out, f_mul(a[0], b[0]), f_mul(a[1], b[1]), f_mul(a[2], b[2]), f_mul(a[3], b[3]));
}

RASTER_HOT void v4_scale(float *out, const float *a, float factor) {
    v4_set(out, f_mul(a[0], factor), f_mul(a[1], factor), f_mul(a[2], factor), f_mul(a[3], factor));
}

RASTER_HOT void v4_add_scaled(float *out, const float *a, const float *b, float factor) {
    v4_set(out, f_add(a[0], f_mul(b[0], factor)), f_add(a[1], f_mul(b[1], factor)),
           f_add(a[2], f_mul(b[2], factor)), f_add(a[3], f_mul(b[3], factor)));
}

/* NaN gives `least`. */
RASTER_HOT float v1_clamp(float a, float least, float most) {
    float raised = a > least ? a : least;
    return raised < most ? raised : most;
}

RASTER_HOT void v4_clamp(float *out, const float *a, float least, float most) {
    v4_set(out, v1_clamp(a[0], least, most), v1_clamp(a[1], least, most),
           v1_clamp(a[2], least, most), v1_clamp(a[3], least, most));
}

/* Towards zero, in two's complement. What does not fit, NaN included, gives INT32_MIN. */
RASTER_HOT uint32_t v1_truncate(float a) {
    return f_bits(a) << 1 <= f_bits(V4_MOST_WHOLE) << 1 ? (uint32_t)(int32_t)a : F_SIGN;
}

RASTER_HOT void v4_truncate(uint32_t *out, const float *a) {
    out[0] = v1_truncate(a[0]);
    out[1] = v1_truncate(a[1]);
    out[2] = v1_truncate(a[2]);
    out[3] = v1_truncate(a[3]);
}

#endif

RASTER_HOT void v4_copy(float *out, const float *a) {
#if ANIMC_RASTER_SSE2
    _mm_storeu_ps(out, _mm_loadu_ps(a));
#else
    /* Hiding each keeps the compiler from calling memcpy. */
    v4_set(out, f_rounded(a[0]), f_rounded(a[1]), f_rounded(a[2]), f_rounded(a[3]));
#endif
}

RASTER_HOT float v3_dot(const float *a, const float *b) {
    return f_add(f_mix(a[0], b[0], a[1], b[1]), f_mul(a[2], b[2]));
}

/* columns[0] x + columns[1] y + columns[2] z + columns[3], each column being four floats. */
RASTER_HOT void v4_transform(float *out, const float *columns, const float *point) {
    float sum[4];
    v4_add_scaled(sum, columns + 12, columns, point[0]);
    v4_add_scaled(sum, sum, columns + 4, point[1]);
    v4_add_scaled(out, sum, columns + 8, point[2]);
}

#endif
