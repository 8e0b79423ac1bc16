/* Decodes splines. See animc_clip_coded.h.
 *
 * At the share t of a segment whose control points are a, b and c, a channel's value in steps is
 *
 *     a + (k + t) (b - a) + k t^2 (a - 2 b + c)
 *
 * which is the quadratic B-spline where k is 1/2, and the straight line from a to b where it is 0.
 */
#include "animc_clip_dense.h"

/* The segments of WIDE channels at one time. */
typedef struct spline_segments {
    wide a, b, c;
    wide t;
    wide k;
    wide step;
} spline_segments;

#if WIDE == 8

WIDE_INLINE __m128 spline_two_loads(const uint8_t *points, const uint32_t *bytes) {
    __m128i first = _mm_loadl_epi64((const __m128i *)(const void *)(points + bytes[0]));
    return _mm_loadh_pi(_mm_castsi128_ps(first), (const __m64 *)(const void *)(points + bytes[1]));
}

WIDE_INLINE wide spline_four_loads(const uint8_t *points, const uint32_t *bytes) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(spline_two_loads(points, bytes)),
                                spline_two_loads(points, bytes + 4), 1);
}

/* The bits of high:low from `shift` on, which is below 32. A shift by 32 gives 0. */
WIDE_INLINE __m256i spline_bits(__m256i low, __m256i high, __m256i shift) {
    __m256i word = _mm256_set1_epi32(32);
    return _mm256_or_si256(_mm256_srlv_epi32(low, shift),
                           _mm256_sllv_epi32(high, _mm256_sub_epi32(word, shift)));
}

/* Eight plain loads are faster than a gather. */
WIDE_INLINE void spline_fetch(const animc_splines *clip, size_t first, float phase,
                              spline_segments *out) {
    __m256i layout = _mm256_loadu_si256((const __m256i *)(const void *)(clip->layouts + first));
    __m256i pace = _mm256_loadu_si256((const __m256i *)(const void *)(clip->paces + first));
    __m256i segments = _mm256_and_si256(pace, _mm256_set1_epi32(ANIMC_SPLINE_SEGMENTS_MASK));
    __m256i width = _mm256_and_si256(layout, _mm256_set1_epi32(ANIMC_SPLINE_WIDTH_MASK));
    wide position = wide_mul(_mm256_cvtepi32_ps(segments), wide_all(phase));
    __m256i segment = _mm256_cvttps_epi32(position);
    __m256i bit = _mm256_mullo_epi32(segment, width);
    uint32_t bytes[WIDE];
    _mm256_storeu_si256((__m256i *)(void *)bytes,
                        _mm256_add_epi32(_mm256_srli_epi32(layout, ANIMC_SPLINE_BYTE_SHIFT),
                                         _mm256_srli_epi32(bit, 3)));
#ifdef __GNUC__
    /* Reading them back from memory is faster than taking them out of the vector. */
    __asm__("" : "+m"(bytes));
#endif
    wide some = spline_four_loads(clip->points, bytes);
    wide others = spline_four_loads(clip->points, bytes + 2);
    __m256i low = _mm256_castps_si256(_mm256_shuffle_ps(some, others, 0x88));
    __m256i high = _mm256_castps_si256(_mm256_shuffle_ps(some, others, 0xDD));

    /* Each shift is at most 24, and moves the next point to the bottom. */
    __m256i shift = _mm256_and_si256(bit, _mm256_set1_epi32(7));
    __m256i beyond = _mm256_sllv_epi32(_mm256_set1_epi32(-1), width);
    low = spline_bits(low, high, shift);
    high = _mm256_srlv_epi32(high, shift);
    out->a = _mm256_cvtepi32_ps(_mm256_andnot_si256(beyond, low));
    low = spline_bits(low, high, width);
    high = _mm256_srlv_epi32(high, width);
    out->b = _mm256_cvtepi32_ps(_mm256_andnot_si256(beyond, low));
    out->c = _mm256_cvtepi32_ps(_mm256_andnot_si256(beyond, spline_bits(low, high, width)));

    __m256i is_curved =
        _mm256_srai_epi32(_mm256_slli_epi32(layout, 32 - ANIMC_SPLINE_BYTE_SHIFT), 31);
    out->t = wide_sub(position, _mm256_cvtepi32_ps(segment));
    out->k = _mm256_and_ps(_mm256_castsi256_ps(is_curved), wide_all(0.5f));
    out->step = _mm256_castsi256_ps(_mm256_xor_si256(pace, segments));
}

#else

/* Compilers make one load of this where the target has one. */
ANIMC_INLINE uint64_t spline_load(const uint8_t *bytes) {
    return animc_get32(bytes) | (uint64_t)animc_get32(bytes + 4) << 32;
}

/* Without shifts that differ from element to element, each channel is fetched by itself. */
WIDE_INLINE void spline_fetch(const animc_splines *clip, size_t first, float phase,
                              spline_segments *out) {
    float values[6][WIDE];
    for (size_t i = 0; i < WIDE; i++) {
        uint32_t layout = clip->layouts[first + i];
        uint32_t pace = clip->paces[first + i];
        uint32_t width = layout & ANIMC_SPLINE_WIDTH_MASK;
        uint32_t mask = (UINT32_C(1) << width) - 1;
        float position = f_mul((float)(int32_t)(pace & ANIMC_SPLINE_SEGMENTS_MASK), phase);
        int32_t segment = (int32_t)position;
        uint32_t bit = (uint32_t)segment * width;
        uint64_t bits =
            spline_load(clip->points + (layout >> ANIMC_SPLINE_BYTE_SHIFT) + bit / 8) >> bit % 8;
        values[0][i] = (float)(int32_t)((uint32_t)bits & mask);
        values[1][i] = (float)(int32_t)((uint32_t)(bits >> width) & mask);
        values[2][i] = (float)(int32_t)((uint32_t)(bits >> 2 * width) & mask);
        values[3][i] = f_sub(position, (float)segment);
        values[4][i] = layout & ANIMC_SPLINE_CURVED ? 0.5f : 0.0f;
        values[5][i] = f_from_bits(pace & ~ANIMC_SPLINE_SEGMENTS_MASK);
    }
    out->a = wide_load(values[0]);
    out->b = wide_load(values[1]);
    out->c = wide_load(values[2]);
    out->t = wide_load(values[3]);
    out->k = wide_load(values[4]);
    out->step = wide_load(values[5]);
}

#endif

WIDE_INLINE wide spline_values(const animc_splines *clip, size_t first, float phase) {
    spline_segments at;
    spline_fetch(clip, first, phase, &at);
    wide rise = wide_sub(at.b, at.a);
    wide bend = wide_sub(wide_sub(at.c, at.b), rise);
    wide sum = wide_mix(wide_add(at.k, at.t), rise, wide_mul(wide_mul(at.k, at.t), at.t), bend);
    return wide_mul(wide_add(at.a, sum), at.step);
}

/* Moves the WIDE turns from `first` on along each of their axes. */
WIDE_INLINE void spline_turns(const animc_splines *clip, size_t first, float phase, quad *sum) {
    static const float element_numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    const uint16_t *counts = clip->axis_counts;
    size_t channels = (size_t)counts[0] + counts[1] + counts[2];
    size_t channel = first;
    sum->x = sum->y = sum->z = wide_all(0.0f);
    for (size_t axis = 0; axis < 3 && first < counts[axis]; channel += counts[axis++]) {
        /* The last vector runs on into the channels of the next axis, which must not count. */
        wide left =
            wide_sub(wide_all((float)(int32_t)(counts[axis] - first)), wide_load(element_numbers));
        wide value = wide_if_above_zero(spline_values(clip, channel, phase), left);
        const int16_t *direction = clip->axes + channel;
        sum->x = wide_add(sum->x, wide_mul(value, wide_of_shorts(direction)));
        sum->y = wide_add(sum->y, wide_mul(value, wide_of_shorts(direction + channels)));
        sum->z = wide_add(sum->z, wide_mul(value, wide_of_shorts(direction + 2 * channels)));
    }
}

void animc_splines_decode(const animc_codec *codec, float time, unsigned only,
                          animc_transform *bones) {
    const animc_splines *clip = (const animc_splines *)(const void *)codec;
    const animc_dense_targets *targets = &clip->targets;
    float phase = dense_phase(targets, time);
    for (size_t i = 0; i < targets->turn_count; i += WIDE) {
        if (only == ANIMC_NO_BONE || dense_has_turn(targets, i, only)) {
            quad sum;
            spline_turns(clip, i, phase, &sum);
            dense_put_turns(targets, i, sum.x, sum.y, sum.z, only, bones);
        }
    }
    size_t first = (size_t)clip->axis_counts[0] + clip->axis_counts[1] + clip->axis_counts[2];
    for (size_t i = 0; i < targets->part_count; i += WIDE) {
        dense_put_parts(targets, i, spline_values(clip, first + i, phase), only, bones);
    }
    dense_finish_spins(targets, only, bones);
}
