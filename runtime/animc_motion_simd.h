/* The only intrinsics of the motion runtime: a quiet tick for one group of a crowd, in AVX2, SSE2
 * and NEON. Each does what animc_sweep_group does in plain C, at the end of this file.
 *
 * It copies 32 clocks to `before` and moves them on. Bit i of *heard is set if instance i has an
 * event, and bit i of *due if the tick would not be quiet even though that event matched nothing.
 */
#ifndef ANIMC_MOTION_SIMD_H
#define ANIMC_MOTION_SIMD_H

#include "animc_motion_crowd.h"

/* GCC's x86 headers would include <stdlib.h> for this one, and a freestanding build may lack it. */
#if !__STDC_HOSTED__ && !defined(_MM_MALLOC_H_INCLUDED)
#define _MM_MALLOC_H_INCLUDED
#endif

#if !defined(ANIMC_NO_SIMD) && defined(__AVX2__)
#define ANIMC_MOTION_SIMD "AVX2"
#include <immintrin.h>

/* The sign bits of 32 lanes. Packing works on halves, which the permutation puts back in order. */
ANIMC_MOTION_HOT uint32_t animc_signs(const __m256i *lanes) {
    __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(lanes[0], lanes[1]),
                                       _mm256_packs_epi32(lanes[2], lanes[3]));
    __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    return (uint32_t)_mm256_movemask_epi8(_mm256_permutevar8x32_epi32(bytes, order));
}

ANIMC_MOTION_HOT void animc_sweep_vector(uint32_t *clocks, const uint32_t *events, uint32_t *before,
                                         __m256i *silent, __m256i *due) {
    __m256i zero = _mm256_setzero_si256();
    __m256i clock = _mm256_loadu_si256((const __m256i *)(const void *)clocks);
    __m256i pace = _mm256_add_epi32(_mm256_srli_epi32(clock, 30), _mm256_set1_epi32(-1));
    __m256i gap = _mm256_slli_epi32(_mm256_xor_si256(clock, _mm256_srli_epi32(clock, 24)), 26);
    *silent = _mm256_cmpeq_epi32(_mm256_loadu_si256((const __m256i *)(const void *)events), zero);
    *due = _mm256_or_si256(_mm256_cmpeq_epi32(gap, zero),
                           _mm256_and_si256(*silent, _mm256_slli_epi32(clock, 8)));
    _mm256_storeu_si256((__m256i *)(void *)before, clock);
    _mm256_storeu_si256((__m256i *)(void *)clocks, _mm256_add_epi32(clock, pace));
}

ANIMC_MOTION_HOT void animc_sweep_group(uint32_t *clocks, const uint32_t *events, uint32_t *before,
                                        uint32_t *heard, uint32_t *due) {
    __m256i silent[4];
    __m256i dues[4];
    animc_sweep_vector(clocks, events, before, &silent[0], &dues[0]);
    animc_sweep_vector(clocks + 8, events + 8, before + 8, &silent[1], &dues[1]);
    animc_sweep_vector(clocks + 16, events + 16, before + 16, &silent[2], &dues[2]);
    animc_sweep_vector(clocks + 24, events + 24, before + 24, &silent[3], &dues[3]);
    *heard = ~animc_signs(silent);
    *due = animc_signs(dues);
}

#elif !defined(ANIMC_NO_SIMD) && (defined(__SSE2__) || defined(_M_X64))
#define ANIMC_MOTION_SIMD "SSE2"
#include <emmintrin.h>

ANIMC_MOTION_HOT uint32_t animc_signs(const __m128i *lanes) {
    return (uint32_t)_mm_movemask_epi8(
        _mm_packs_epi16(_mm_packs_epi32(lanes[0], lanes[1]), _mm_packs_epi32(lanes[2], lanes[3])));
}

ANIMC_MOTION_HOT void animc_sweep_vector(uint32_t *clocks, const uint32_t *events, uint32_t *before,
                                         __m128i *silent, __m128i *due) {
    __m128i zero = _mm_setzero_si128();
    __m128i clock = _mm_loadu_si128((const __m128i *)(const void *)clocks);
    __m128i pace = _mm_add_epi32(_mm_srli_epi32(clock, 30), _mm_set1_epi32(-1));
    __m128i gap = _mm_slli_epi32(_mm_xor_si128(clock, _mm_srli_epi32(clock, 24)), 26);
    *silent = _mm_cmpeq_epi32(_mm_loadu_si128((const __m128i *)(const void *)events), zero);
    *due =
        _mm_or_si128(_mm_cmpeq_epi32(gap, zero), _mm_and_si128(*silent, _mm_slli_epi32(clock, 8)));
    _mm_storeu_si128((__m128i *)(void *)before, clock);
    _mm_storeu_si128((__m128i *)(void *)clocks, _mm_add_epi32(clock, pace));
}

ANIMC_MOTION_HOT void animc_sweep_group(uint32_t *clocks, const uint32_t *events, uint32_t *before,
                                        uint32_t *heard, uint32_t *due) {
    *heard = 0;
    *due = 0;
    for (unsigned at = 0; at < ANIMC_CROWD_GROUP; at += 16) {
        __m128i silent[4];
        __m128i dues[4];
        animc_sweep_vector(clocks + at, events + at, before + at, &silent[0], &dues[0]);
        animc_sweep_vector(clocks + at + 4, events + at + 4, before + at + 4, &silent[1], &dues[1]);
        animc_sweep_vector(clocks + at + 8, events + at + 8, before + at + 8, &silent[2], &dues[2]);
        animc_sweep_vector(clocks + at + 12, events + at + 12, before + at + 12, &silent[3],
                           &dues[3]);
        *heard |= (animc_signs(silent) ^ 0xFFFFu) << at;
        *due |= animc_signs(dues) << at;
    }
}

#elif !defined(ANIMC_NO_SIMD) && defined(__aarch64__) && defined(__ARM_NEON)
#define ANIMC_MOTION_SIMD "NEON"
#include <arm_neon.h>

ANIMC_MOTION_HOT void animc_sweep_group(uint32_t *clocks, const uint32_t *events, uint32_t *before,
                                        uint32_t *heard, uint32_t *due) {
    static const uint32_t first_bits[4] = {1, 2, 4, 8};
    uint32x4_t bits = vld1q_u32(first_bits);
    uint32x4_t heard_bits = vdupq_n_u32(0);
    uint32x4_t due_bits = vdupq_n_u32(0);
    for (unsigned at = 0; at < ANIMC_CROWD_GROUP; at += 4, bits = vshlq_n_u32(bits, 4)) {
        uint32x4_t clock = vld1q_u32(clocks + at);
        uint32x4_t silent = vceqzq_u32(vld1q_u32(events + at));
        uint32x4_t early = vtstq_u32(veorq_u32(clock, vshrq_n_u32(clock, 24)), vdupq_n_u32(63));
        uint32x4_t leaves = vandq_u32(silent, vtstq_u32(clock, vdupq_n_u32(ANIMC_CLOCK_EV0IDLE)));
        vst1q_u32(before + at, clock);
        vst1q_u32(clocks + at, vsubq_u32(vsraq_n_u32(clock, clock, 30), vdupq_n_u32(1)));
        heard_bits = vorrq_u32(heard_bits, vbicq_u32(bits, silent));
        due_bits = vorrq_u32(due_bits, vandq_u32(bits, vornq_u32(leaves, early)));
    }
    *heard = vaddvq_u32(heard_bits);
    *due = vaddvq_u32(due_bits);
}

#else
#define ANIMC_MOTION_SIMD "portable"

/* Compilers vectorise this at -O2: the count is fixed, and the bits come from a table. */
ANIMC_MOTION_HOT void animc_sweep_group(uint32_t *restrict clocks, const uint32_t *restrict events,
                                        uint32_t *restrict before, uint32_t *heard, uint32_t *due) {
#define ANIMC_BITS(n) n, n << 1, n << 2, n << 3, n << 4, n << 5, n << 6, n << 7
    static const uint32_t bits[ANIMC_CROWD_GROUP] = {
        ANIMC_BITS(UINT32_C(0x1)), ANIMC_BITS(UINT32_C(0x100)), ANIMC_BITS(UINT32_C(0x10000)),
        ANIMC_BITS(UINT32_C(0x1000000))};
    uint32_t silent_bits = 0;
    uint32_t due_bits = 0;
    for (size_t i = 0; i < ANIMC_CROWD_GROUP; i++) {
        uint32_t clock = clocks[i];
        uint32_t silent = 0u - (uint32_t)(events[i] == 0);
        uint32_t leaves = silent & (0u - ((clock << 8) >> 31));
        before[i] = clock;
        clocks[i] = animc_clock_next(clock);
        silent_bits |= bits[i] & silent;
        due_bits |= bits[i] & (leaves | (0u - (uint32_t)animc_clock_due(clock)));
    }
    *heard = ~silent_bits;
    *due = due_bits;
}
#endif

#endif
