/* Decodes splines. See animc_clip_coded.h.
 *
 * At the share t of a segment whose control points are a, b and c, a channel's value in steps is
 *
 *     a + (k + t) (b - a) + k t^2 (a - 2 b + c)
 *
 * which is the quadratic B-spline where k is 1/2, and the straight line from a to b where it is 0.
 */
#include "animc_clip_dense.h"

/* From a channel's words to its value is one long chain of operations, with a load from anywhere in
 * the clip halfway. So a run of channels is first located, and then evaluated. */
#define SPLINE_RUN (WIDE > 1 ? 32 : 1)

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

typedef struct spline_run {
    uint32_t bytes[SPLINE_RUN]; /* where each segment's first point starts */
    uint32_t shifts[SPLINE_RUN];
    float t[SPLINE_RUN];
} spline_run;

#define spline_words(from) _mm256_loadu_si256((const __m256i *)(const void *)(from))
#define spline_masked(words, mask) _mm256_and_si256(words, _mm256_set1_epi32(mask))

WIDE_INLINE void spline_locate(const animc_splines *clip, size_t channel, float phase,
                               spline_run *run, size_t at) {
    __m256i layout = spline_words(clip->layouts + channel);
    __m256i segments =
        spline_masked(spline_words(clip->paces + channel), ANIMC_SPLINE_SEGMENTS_MASK);
    wide position = wide_mul(_mm256_cvtepi32_ps(segments), wide_all(phase));
    __m256i segment = _mm256_cvttps_epi32(position);
    __m256i bit = _mm256_mullo_epi32(segment, spline_masked(layout, ANIMC_SPLINE_WIDTH_MASK));
    _mm256_storeu_si256((__m256i *)(void *)(run->bytes + at),
                        _mm256_add_epi32(_mm256_srli_epi32(layout, ANIMC_SPLINE_BYTE_SHIFT),
                                         _mm256_srli_epi32(bit, 3)));
    _mm256_storeu_si256((__m256i *)(void *)(run->shifts + at), spline_masked(bit, 7));
    wide_store(run->t + at, wide_sub(position, _mm256_cvtepi32_ps(segment)));
}

/* Eight plain loads are faster than a gather. */
WIDE_INLINE void spline_fetch(const animc_splines *clip, size_t channel, const spline_run *run,
                              size_t at, spline_segments *out) {
    const uint32_t *bytes = run->bytes + at;
    __m256i layout = spline_words(clip->layouts + channel);
    __m256i width = spline_masked(layout, ANIMC_SPLINE_WIDTH_MASK);
    wide some = spline_four_loads(clip->points, bytes);
    wide others = spline_four_loads(clip->points, bytes + 2);
    __m256i low = _mm256_castps_si256(_mm256_shuffle_ps(some, others, 0x88));
    __m256i high = _mm256_castps_si256(_mm256_shuffle_ps(some, others, 0xDD));

    /* Each shift is at most 24, and moves the next point to the bottom. */
    __m256i shift = spline_words(run->shifts + at);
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
    out->t = wide_load(run->t + at);
    out->k = _mm256_and_ps(_mm256_castsi256_ps(is_curved), wide_all(0.5f));
    out->step = _mm256_castsi256_ps(_mm256_andnot_si256(
        _mm256_set1_epi32(ANIMC_SPLINE_SEGMENTS_MASK), spline_words(clip->paces + channel)));
}

#else

/* Compilers make one load of this where the target has one. */
ANIMC_INLINE uint64_t spline_load(const uint8_t *bytes) {
    return animc_get32(bytes) | (uint64_t)animc_get32(bytes + 4) << 32;
}

typedef struct spline_run {
    int32_t points[3][SPLINE_RUN];
    int32_t segment[SPLINE_RUN];
    int32_t is_curved[SPLINE_RUN];
    float position[SPLINE_RUN];
    float step[SPLINE_RUN];
} spline_run;

/* Without shifts that differ from element to element, each channel is taken apart by itself. */
WIDE_INLINE void spline_locate(const animc_splines *clip, size_t channel, float phase,
                               spline_run *run, size_t at) {
    for (size_t end = at + WIDE; at < end; at++, channel++) {
        uint32_t layout = clip->layouts[channel];
        uint32_t pace = clip->paces[channel];
        uint32_t width = layout & ANIMC_SPLINE_WIDTH_MASK;
        uint32_t mask = (UINT32_C(1) << width) - 1;
        float position = f_mul((float)(int32_t)(pace & ANIMC_SPLINE_SEGMENTS_MASK), phase);
        int32_t segment = (int32_t)position;
        uint32_t bit = (uint32_t)segment * width;
        uint64_t bits = spline_load(clip->points + (layout >> ANIMC_SPLINE_BYTE_SHIFT) + bit / 8);
        run->points[0][at] = (int32_t)((uint32_t)(bits >>= bit % 8) & mask);
        run->points[1][at] = (int32_t)((uint32_t)(bits >>= width) & mask);
        run->points[2][at] = (int32_t)((uint32_t)(bits >> width) & mask);
        run->segment[at] = segment;
        run->is_curved[at] = (int32_t)(layout & ANIMC_SPLINE_CURVED);
        run->position[at] = position;
        run->step[at] = f_from_bits(pace & ~ANIMC_SPLINE_SEGMENTS_MASK);
    }
}

WIDE_INLINE void spline_fetch(const animc_splines *clip, size_t channel, const spline_run *run,
                              size_t at, spline_segments *out) {
    (void)clip;
    (void)channel;
    out->a = wide_of_ints(run->points[0] + at);
    out->b = wide_of_ints(run->points[1] + at);
    out->c = wide_of_ints(run->points[2] + at);
    out->t = wide_sub(wide_load(run->position + at), wide_of_ints(run->segment + at));
    out->k = wide_mul(wide_of_ints(run->is_curved + at), wide_all(0.5f / ANIMC_SPLINE_CURVED));
    out->step = wide_load(run->step + at);
}

#endif

/* The values of up to SPLINE_RUN channels. The last vector runs on into channels that do not count.
 */
static void spline_evaluate(const animc_splines *clip, size_t first, size_t count, float phase,
                            float *values) {
    spline_run run;
    for (size_t i = 0; i < count; i += WIDE) {
        spline_locate(clip, first + i, phase, &run, i);
    }
    for (size_t i = 0; i < count; i += WIDE) {
        spline_segments at;
        spline_fetch(clip, first + i, &run, i, &at);
        wide rise = wide_sub(at.b, at.a);
        wide bend = wide_sub(wide_sub(at.c, at.b), rise);
        wide sum = wide_mix(wide_add(at.k, at.t), rise, wide_mul(wide_mul(at.k, at.t), at.t), bend);
        wide_store(values + i, wide_mul(wide_add(at.a, sum), at.step));
    }
}

ANIMC_INLINE size_t spline_run_length(size_t first, size_t count) {
    return first >= count ? 0 : count - first < SPLINE_RUN ? count - first : SPLINE_RUN;
}

/* Moves a run of turns along each of their axes. */
WIDE_INLINE void spline_turns(const animc_splines *clip, size_t first, float phase, unsigned only,
                              animc_transform *bones) {
    static const float element_numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    const uint16_t *counts = clip->axis_counts;
    size_t channels = (size_t)counts[0] + counts[1] + counts[2];
    size_t length = spline_run_length(first, clip->targets.turn_count);
    float values[3][SPLINE_RUN];
    for (size_t axis = 0, channel = first; axis < 3; channel += counts[axis++]) {
        spline_evaluate(clip, channel, spline_run_length(first, counts[axis]), phase, values[axis]);
    }
    for (size_t i = 0; i < length; i += WIDE) {
        wide x = wide_all(0.0f);
        wide y = x;
        wide z = x;
        size_t turn = first + i;
        for (size_t axis = 0, at = turn; axis < 3 && turn < counts[axis]; at += counts[axis++]) {
            wide left = wide_sub(wide_all((float)(int32_t)(counts[axis] - turn)),
                                 wide_load(element_numbers));
            wide value = wide_if_above_zero(wide_load(values[axis] + i), left);
            x = wide_add(x, wide_mul(value, wide_of_shorts(clip->axes + at)));
            y = wide_add(y, wide_mul(value, wide_of_shorts(clip->axes + channels + at)));
            z = wide_add(z, wide_mul(value, wide_of_shorts(clip->axes + 2 * channels + at)));
        }
        dense_put_turns(&clip->targets, turn, x, y, z, only, bones);
    }
}

void animc_splines_decode(const animc_codec *codec, float time, unsigned only,
                          animc_transform *bones) {
    const animc_splines *clip = (const animc_splines *)(const void *)codec;
    const animc_dense_targets *targets = &clip->targets;
    size_t first_part = (size_t)clip->axis_counts[0] + clip->axis_counts[1] + clip->axis_counts[2];
    float phase = dense_phase(targets, time);
    for (size_t first = 0; first < targets->part_count; first += SPLINE_RUN) {
        size_t length = spline_run_length(first, targets->part_count);
        float values[SPLINE_RUN];
        spline_evaluate(clip, first_part + first, length, phase, values);
        for (size_t i = 0; i < length; i += WIDE) {
            dense_put_parts(targets, first + i, wide_load(values + i), only, bones);
        }
    }
    for (size_t first = 0; first < targets->turn_count; first += SPLINE_RUN) {
        if (only == ANIMC_NO_BONE || dense_has_turn(targets, first, SPLINE_RUN, only)) {
            spline_turns(clip, first, phase, only, bones);
        }
    }
    dense_finish_spins(targets, only, bones);
}
