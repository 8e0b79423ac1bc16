/* The only intrinsics of the motion runtime: the steps over a group of 32 instances, in AVX2, SSE2
 * and NEON. The plain C at the end of this file defines what they do. */
#ifndef ANIMC_MOTION_SIMD_H
#define ANIMC_MOTION_SIMD_H

#include "animc_motion_crowd.h"

/* GCC's x86 headers would include <stdlib.h> for this one, and a freestanding build may lack it. */
#if !__STDC_HOSTED__ && !defined(_MM_MALLOC_H_INCLUDED)
#define _MM_MALLOC_H_INCLUDED
#endif

#if !defined(ANIMC_NO_SIMD) && defined(__AVX2__)
#include <immintrin.h>

/* The sign bits of 32 lanes. Packing works on halves, which the permutation puts back in order. */
ANIMC_MOTION_HOT uint32_t animc_lanes_signs(__m256i a, __m256i b, __m256i c, __m256i d) {
    __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
    __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    return (uint32_t)_mm256_movemask_epi8(_mm256_permutevar8x32_epi32(bytes, order));
}

ANIMC_MOTION_HOT __m256i animc_lanes_silent(const uint32_t *events) {
    return _mm256_cmpeq_epi32(_mm256_loadu_si256((const void *)events), _mm256_setzero_si256());
}

ANIMC_MOTION_HOT __m256i animc_lanes_rest(__m256i clock, const animc_crowd_rests *rests,
                                          size_t kind) {
    return _mm256_cmpeq_epi32(_mm256_and_si256(clock, _mm256_set1_epi32((int)rests->masks[kind])),
                              _mm256_set1_epi32((int)rests->bits[kind]));
}

/* Only the sign of each lane of the result counts. */
ANIMC_MOTION_HOT __m256i animc_lanes_sweep(uint32_t *clocks, const uint32_t *events,
                                           const animc_crowd_rests *rests) {
    __m256i clock = _mm256_loadu_si256((const void *)clocks);
    __m256i top = _mm256_srli_epi32(clock, ANIMC_ALARM_SHIFT);
    __m256i gap =
        _mm256_and_si256(_mm256_xor_si256(clock, top), _mm256_set1_epi32(ANIMC_ALARM_MASK));
    __m256i due =
        _mm256_or_si256(_mm256_cmpeq_epi32(gap, _mm256_setzero_si256()),
                        _mm256_and_si256(animc_lanes_silent(events),
                                         _mm256_slli_epi32(clock, 31 - ANIMC_EV0IDLE_SHIFT)));
    __m256i pace =
        _mm256_add_epi32(_mm256_srli_epi32(clock, ANIMC_PACE_SHIFT), _mm256_set1_epi32(-1));
    __m256 next = _mm256_castsi256_ps(_mm256_add_epi32(clock, pace));
    next = _mm256_blendv_ps(next, _mm256_castsi256_ps(clock), _mm256_castsi256_ps(due));
    _mm256_storeu_si256((void *)clocks, _mm256_castps_si256(next));
    return _mm256_andnot_si256(
        _mm256_or_si256(animc_lanes_rest(clock, rests, 0), animc_lanes_rest(clock, rests, 1)), due);
}

#define HAS_SILENCE_TEST
ANIMC_MOTION_HOT bool animc_group_is_silent(const uint32_t *events) {
    const __m256i *vectors = (const void *)events;
    __m256i any = _mm256_or_si256(
        _mm256_or_si256(_mm256_loadu_si256(vectors), _mm256_loadu_si256(vectors + 1)),
        _mm256_or_si256(_mm256_loadu_si256(vectors + 2), _mm256_loadu_si256(vectors + 3)));
    return _mm256_testz_si256(any, any);
}

ANIMC_MOTION_HOT uint32_t animc_group_nonzero(const uint32_t *events) {
    return ~animc_lanes_signs(animc_lanes_silent(events), animc_lanes_silent(events + 8),
                              animc_lanes_silent(events + 16), animc_lanes_silent(events + 24));
}

ANIMC_MOTION_HOT uint32_t animc_group_sweep(uint32_t *clocks, const uint32_t *events,
                                            const animc_crowd_rests *rests) {
    return animc_lanes_signs(animc_lanes_sweep(clocks, events, rests),
                             animc_lanes_sweep(clocks + 8, events + 8, rests),
                             animc_lanes_sweep(clocks + 16, events + 16, rests),
                             animc_lanes_sweep(clocks + 24, events + 24, rests));
}

#elif !defined(ANIMC_NO_SIMD) && (defined(__SSE2__) || defined(_M_X64))
#include <emmintrin.h>

ANIMC_MOTION_HOT uint32_t animc_lanes_signs(__m128i a, __m128i b, __m128i c, __m128i d) {
    return (uint32_t)_mm_movemask_epi8(
        _mm_packs_epi16(_mm_packs_epi32(a, b), _mm_packs_epi32(c, d)));
}

ANIMC_MOTION_HOT __m128i animc_lanes_silent(const uint32_t *events) {
    return _mm_cmpeq_epi32(_mm_loadu_si128((const void *)events), _mm_setzero_si128());
}

ANIMC_MOTION_HOT __m128i animc_lanes_rest(__m128i clock, const animc_crowd_rests *rests,
                                          size_t kind) {
    return _mm_cmpeq_epi32(_mm_and_si128(clock, _mm_set1_epi32((int)rests->masks[kind])),
                           _mm_set1_epi32((int)rests->bits[kind]));
}

ANIMC_MOTION_HOT __m128i animc_lanes_sweep(uint32_t *clocks, const uint32_t *events,
                                           const animc_crowd_rests *rests) {
    __m128i clock = _mm_loadu_si128((const void *)clocks);
    __m128i top = _mm_srli_epi32(clock, ANIMC_ALARM_SHIFT);
    __m128i gap = _mm_and_si128(_mm_xor_si128(clock, top), _mm_set1_epi32(ANIMC_ALARM_MASK));
    __m128i ev0idle = _mm_srai_epi32(_mm_slli_epi32(clock, 31 - ANIMC_EV0IDLE_SHIFT), 31);
    __m128i due = _mm_or_si128(_mm_cmpeq_epi32(gap, _mm_setzero_si128()),
                               _mm_and_si128(animc_lanes_silent(events), ev0idle));
    __m128i pace = _mm_add_epi32(_mm_srli_epi32(clock, ANIMC_PACE_SHIFT), _mm_set1_epi32(-1));
    _mm_storeu_si128((void *)clocks, _mm_add_epi32(clock, _mm_andnot_si128(due, pace)));
    return _mm_andnot_si128(
        _mm_or_si128(animc_lanes_rest(clock, rests, 0), animc_lanes_rest(clock, rests, 1)), due);
}

ANIMC_MOTION_HOT uint32_t animc_lanes_silent_half(const uint32_t *events) {
    return animc_lanes_signs(animc_lanes_silent(events), animc_lanes_silent(events + 4),
                             animc_lanes_silent(events + 8), animc_lanes_silent(events + 12));
}

ANIMC_MOTION_HOT uint32_t animc_lanes_sweep_half(uint32_t *clocks, const uint32_t *events,
                                                 const animc_crowd_rests *rests) {
    return animc_lanes_signs(animc_lanes_sweep(clocks, events, rests),
                             animc_lanes_sweep(clocks + 4, events + 4, rests),
                             animc_lanes_sweep(clocks + 8, events + 8, rests),
                             animc_lanes_sweep(clocks + 12, events + 12, rests));
}

ANIMC_MOTION_HOT uint32_t animc_group_nonzero(const uint32_t *events) {
    return ~(animc_lanes_silent_half(events) | animc_lanes_silent_half(events + 16) << 16);
}

ANIMC_MOTION_HOT uint32_t animc_group_sweep(uint32_t *clocks, const uint32_t *events,
                                            const animc_crowd_rests *rests) {
    return animc_lanes_sweep_half(clocks, events, rests) |
           animc_lanes_sweep_half(clocks + 16, events + 16, rests) << 16;
}

#else
/* Lane i's bit. Taking it from a table, not from a shift, lets every vector unit do it. */
#define BITS_8(n) n, n << 1, n << 2, n << 3, n << 4, n << 5, n << 6, n << 7
static const uint32_t lane_bits[ANIMC_CROWD_GROUP] = {
    BITS_8(UINT32_C(0x1)), BITS_8(UINT32_C(0x100)), BITS_8(UINT32_C(0x10000)),
    BITS_8(UINT32_C(0x1000000))};

#if !defined(ANIMC_NO_SIMD) && defined(__aarch64__) && defined(__ARM_NEON)
#include <arm_neon.h>

ANIMC_MOTION_HOT uint32_t animc_group_nonzero(const uint32_t *events) {
    uint32x4_t nonzero = vdupq_n_u32(0);
    for (size_t at = 0; at < ANIMC_CROWD_GROUP; at += 4) {
        nonzero = vbslq_u32(vceqzq_u32(vld1q_u32(events + at)), nonzero,
                            vorrq_u32(nonzero, vld1q_u32(lane_bits + at)));
    }
    return vaddvq_u32(nonzero);
}

ANIMC_MOTION_HOT uint32_t animc_group_sweep(uint32_t *clocks, const uint32_t *events,
                                            const animc_crowd_rests *rests) {
    uint32x4_t listed = vdupq_n_u32(0);
    for (size_t at = 0; at < ANIMC_CROWD_GROUP; at += 4) {
        uint32x4_t clock = vld1q_u32(clocks + at);
        uint32x4_t gap = veorq_u32(clock, vshrq_n_u32(clock, ANIMC_ALARM_SHIFT));
        uint32x4_t leaves = vandq_u32(vceqzq_u32(vld1q_u32(events + at)),
                                      vtstq_u32(clock, vdupq_n_u32(ANIMC_CLOCK_EV0IDLE)));
        uint32x4_t due = vornq_u32(leaves, vtstq_u32(gap, vdupq_n_u32(ANIMC_ALARM_MASK)));
        uint32x4_t next = vsubq_u32(vsraq_n_u32(clock, clock, ANIMC_PACE_SHIFT), vdupq_n_u32(1));
        vst1q_u32(clocks + at, vbslq_u32(due, clock, next));
        for (size_t kind = 0; kind < 2; kind++) {
            due = vbicq_u32(due, vceqq_u32(vandq_u32(clock, vdupq_n_u32(rests->masks[kind])),
                                           vdupq_n_u32(rests->bits[kind])));
        }
        listed = vorrq_u32(listed, vandq_u32(due, vld1q_u32(lane_bits + at)));
    }
    return vaddvq_u32(listed);
}

#else /* Portable. The counts are fixed, so compilers vectorise these loops at -O2. */

/* A bit for each word that is not 0. */
ANIMC_MOTION_HOT uint32_t animc_group_nonzero(const uint32_t *events) {
    uint32_t nonzero = 0;
    for (size_t i = 0; i < ANIMC_CROWD_GROUP; i++) {
        nonzero |= lane_bits[i] & (0u - (uint32_t)(events[i] != 0));
    }
    return nonzero;
}

/* A bit for each clock that is due or that event 0 sends to idle, unless it is at rest. Those that
 * are neither move on. */
ANIMC_MOTION_HOT uint32_t animc_group_sweep(uint32_t *restrict clocks,
                                            const uint32_t *restrict events,
                                            const animc_crowd_rests *rests) {
    uint32_t listed = 0;
    for (size_t i = 0; i < ANIMC_CROWD_GROUP; i++) {
        uint32_t clock = clocks[i];
        uint32_t leaves = 0u - (uint32_t)((events[i] | (~clock & ANIMC_CLOCK_EV0IDLE)) == 0);
        uint32_t due = leaves | (0u - (uint32_t)animc_clock_due(clock));
        clocks[i] = clock + (((clock >> ANIMC_PACE_SHIFT) - 1u) & ~due);
        uint32_t at_rest = animc_all_if((clock & rests->masks[0]) == rests->bits[0]) |
                           animc_all_if((clock & rests->masks[1]) == rests->bits[1]);
        listed |= lane_bits[i] & due & ~at_rest;
    }
    return listed;
}
#endif
#endif

#ifndef HAS_SILENCE_TEST
ANIMC_MOTION_HOT bool animc_group_is_silent(const uint32_t *events) {
    return animc_group_nonzero(events) == 0;
}
#endif

#endif
