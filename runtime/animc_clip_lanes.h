/* Private: up to four neighbouring floats at a time, such as a quaternion or a matrix's row, for
 * SSE2, for NEON and in plain C. A loop that steps by LANES serves all three.
 *
 * They round after every operation and take operations in one order, so they agree bit for bit. */
#ifndef ANIMC_CLIP_LANES_H
#define ANIMC_CLIP_LANES_H

#include "animc_clip.h"
#include "animc_float.h"

#define KEY_UNIT (1.0f / (float)ANIMC_KEY_ONE)

/* Hides a vector from the optimiser, as f_rounded does a float. Without a way to, there are no
 * vectors. */
#if defined(ANIMC_VECTOR_REGISTER)
#define KEEP_APART(value) __asm__("" : ANIMC_VECTOR_REGISTER(value))
#elif defined(ANIMC_FLOAT_IS_STRICT)
#define KEEP_APART(value) (void)(value)
#else
#define LANES_PLAIN_ONLY
#endif

/* GCC's SSE header includes <stdlib.h>, which a freestanding build may lack. */
#if defined(__SSE2__) && !defined(__clang__) && defined(__has_include)
#if !__has_include(<stdlib.h>)
#define LANES_PLAIN_ONLY
#endif
#endif

#if !defined(ANIMC_NO_SIMD) && !defined(LANES_PLAIN_ONLY) &&                                       \
    (defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)))

#include <emmintrin.h>

#define LANES_SSE2
#define LANES 4
typedef __m128 lanes;
#define lanes_all _mm_set1_ps
#define lanes_load _mm_loadu_ps
#define lanes_store _mm_storeu_ps
#define lanes_add _mm_add_ps
#define lanes_sub _mm_sub_ps
#define lanes_fusable_mul _mm_mul_ps

ANIMC_INLINE lanes lanes_of_key(const int16_t *key) {
    __m128i bits = _mm_loadl_epi64((const __m128i *)(const void *)key);
    return _mm_cvtepi32_ps(_mm_srai_epi32(_mm_unpacklo_epi16(bits, bits), 16));
}

#elif !defined(ANIMC_NO_SIMD) && !defined(LANES_PLAIN_ONLY) && defined(__AARCH64EL__)

/* Not on 32-bit ARM, whose NEON flushes tiny numbers to zero, nor on big-endian ARM. */
#include <arm_neon.h>

#define LANES_NEON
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

#else

#define LANES 1
typedef float lanes;
#define lanes_all(value) (value)
#define lanes_load(from) (*(from))
#define lanes_store(to, value) (*(to) = (value))
#define lanes_add f_add
#define lanes_sub f_sub
#define lanes_mul f_mul
#define lanes_of_key(key) ((float)*(key))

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
