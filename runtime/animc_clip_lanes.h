/* Private to the sampler: its arithmetic, for SSE2, for NEON and in plain C.
 *
 * All three round after every operation and take operations in one order, so they agree bit for
 * bit. A `lanes` value holds one float for each of LANES bones. A `pair` is two rotation keys. */
#ifndef ANIMC_CLIP_LANES_H
#define ANIMC_CLIP_LANES_H

#include "animc_clip.h"

#include <float.h>

#define KEY_UNIT (1.0f / (float)ANIMC_KEY_ONE)

/* Hides a product from the optimiser, which would fuse it with an addition and round once. */
#if defined(__GNUC__) && defined(__SSE2_MATH__)
#define KEEP_APART(value) __asm__("" : "+x"(value))
#elif defined(__GNUC__) && defined(__aarch64__)
#define KEEP_APART(value) __asm__("" : "+w"(value))
#elif defined(__GNUC__) && defined(__ARM_FP)
#define KEEP_APART(value) __asm__("" : "+t"(value))
#elif defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#define KEEP_APART(value) (void)(value)
#elif defined(__SOFTFP__)
#define KEEP_APART(value) (void)(value)
#endif

/* On any other target, such as the x87 with its wider registers, results pass through memory. */
#ifdef KEEP_APART
typedef float rounded;
#else
#define KEEP_APART(value) (void)0
#define LANES_PLAIN_ONLY
typedef volatile float rounded;
#endif

ANIMC_INLINE float float_add(float a, float b) {
    rounded sum = a + b;
    return sum;
}

ANIMC_INLINE float float_sub(float a, float b) {
    rounded difference = a - b;
    return difference;
}

ANIMC_INLINE float float_mul(float a, float b) {
    rounded product = a * b;
    KEEP_APART(product);
    return product;
}

ANIMC_INLINE float float_div(float a, float b) {
    rounded quotient = a / b;
    return quotient;
}

ANIMC_INLINE float float_mix(float a, float a_weight, float b, float b_weight) {
    return float_add(float_mul(a, a_weight), float_mul(b, b_weight));
}

/* GCC's SSE header includes <stdlib.h>, which a freestanding build may lack. */
#if defined(__SSE2__) && !defined(__clang__) && defined(__has_include)
#if !__has_include(<stdlib.h>)
#define LANES_PLAIN_ONLY
#endif
#endif

#if !defined(ANIMC_NO_SIMD) && !defined(LANES_PLAIN_ONLY) &&                                       \
    (defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)))

#include <emmintrin.h>

#define LANES 4
typedef __m128 lanes;
#define lanes_all _mm_set1_ps
#define lanes_load _mm_loadu_ps
#define lanes_store _mm_storeu_ps
#define lanes_add _mm_add_ps
#define lanes_sub _mm_sub_ps
#define lanes_fusable_mul _mm_mul_ps

ANIMC_INLINE __m128i key_bits(const int16_t *key) {
    return _mm_loadl_epi64((const __m128i *)(const void *)key);
}

ANIMC_INLINE lanes lanes_of_key(const int16_t *key) {
    __m128i bits = key_bits(key);
    return _mm_cvtepi32_ps(_mm_srai_epi32(_mm_unpacklo_epi16(bits, bits), 16));
}

ANIMC_INLINE float pair_dot(const int16_t *pair) {
    __m128i halves = _mm_madd_epi16(key_bits(pair), key_bits(pair + 4));
    return _mm_cvtss_f32(_mm_cvtepi32_ps(_mm_add_epi32(halves, _mm_srli_epi64(halves, 32))));
}

#elif !defined(ANIMC_NO_SIMD) && defined(__aarch64__) && defined(__ARM_NEON)

/* Not on 32-bit ARM, whose NEON flushes tiny numbers to zero. */
#include <arm_neon.h>

#define LANES 4
typedef float32x4_t lanes;
#define lanes_all vdupq_n_f32
#define lanes_load vld1q_f32
#define lanes_store vst1q_f32
#define lanes_add vaddq_f32
#define lanes_sub vsubq_f32
#define lanes_fusable_mul vmulq_f32

ANIMC_INLINE lanes lanes_of_key(const int16_t *key) {
    return vcvtq_f32_s32(vmovl_s16(vld1_s16(key)));
}

ANIMC_INLINE float pair_dot(const int16_t *pair) {
    return (float)vaddvq_s32(vmull_s16(vld1_s16(pair), vld1_s16(pair + 4)));
}

#else

#define LANES 1
typedef float lanes;
#define lanes_all(value) (value)
#define lanes_load(from) (*(from))
#define lanes_store(to, value) (*(to) = (value))
#define lanes_add float_add
#define lanes_sub float_sub
#define lanes_mul float_mul
#define lanes_of_key(key) ((float)*(key))

ANIMC_INLINE float pair_dot(const int16_t *pair) {
    rounded dot = (float)((int32_t)pair[0] * pair[4] + (int32_t)pair[1] * pair[5] +
                          (int32_t)pair[2] * pair[6] + (int32_t)pair[3] * pair[7]);
    return dot;
}

#endif

#if LANES > 1
ANIMC_INLINE lanes lanes_mul(lanes a, lanes b) {
    lanes product = lanes_fusable_mul(a, b);
    KEEP_APART(product);
    return product;
}
#endif

ANIMC_INLINE lanes lanes_mix(lanes a, float a_weight, lanes b, float b_weight) {
    return lanes_add(lanes_mul(a, lanes_all(a_weight)), lanes_mul(b, lanes_all(b_weight)));
}

#endif
