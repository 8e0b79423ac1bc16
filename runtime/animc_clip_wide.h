/* Private: one float for each of WIDE bones or characters, for AVX2, SSE2, NEON and in plain C.
 *
 * Poses are stored bone by bone, so code that works on several at a time gathers four neighbouring
 * floats from each of WIDE places into a `quad`, computes, and scatters the result. Every element
 * goes through the same operations in the same order at any width, so all widths agree bit for bit.
 */
#ifndef ANIMC_CLIP_WIDE_H
#define ANIMC_CLIP_WIDE_H

#include "animc_clip_lanes.h"

/* A vector that is passed to a function goes through memory, so helpers must not stay functions. */
#if LANES > 1 && defined(__GNUC__) && defined(__OPTIMIZE__)
#define WIDE_INLINE static inline __attribute__((always_inline, unused))
#else
#define WIDE_INLINE ANIMC_INLINE
#endif

#if defined(LANES_SSE2) && defined(__AVX2__)
#include <immintrin.h>
#define WIDE 8
typedef __m256 wide;
#else
#define WIDE LANES
typedef lanes wide;
#endif

/* A statement for each element, written out, so that small arrays can live in registers. */
#define WIDE_ONE(i, number, statement)                                                             \
    {                                                                                              \
        const size_t i = (number);                                                                 \
        statement;                                                                                 \
    }
#define WIDE_FOUR(i, first, statement)                                                             \
    WIDE_ONE(i, first, statement)                                                                  \
    WIDE_ONE(i, (first) + 1, statement)                                                            \
    WIDE_ONE(i, (first) + 2, statement) WIDE_ONE(i, (first) + 3, statement)
#if WIDE == 8
#define WIDE_EACH(i, statement)                                                                    \
    do {                                                                                           \
        WIDE_FOUR(i, 0, statement) WIDE_FOUR(i, 4, statement)                                      \
    } while (0)
#elif WIDE == 4
#define WIDE_EACH(i, statement)                                                                    \
    do {                                                                                           \
        WIDE_FOUR(i, 0, statement)                                                                 \
    } while (0)
#else
#define WIDE_EACH(i, statement)                                                                    \
    do {                                                                                           \
        WIDE_ONE(i, 0, statement)                                                                  \
    } while (0)
#endif

typedef struct quad {
    wide x, y, z, w;
} quad;

/* Where each element's data is. All must be valid: spare elements repeat another's place. */
typedef const void *wide_sources[WIDE];
typedef void *wide_targets[WIDE];

ANIMC_INLINE const float *floats_at(const void *base, size_t offset) {
    return (const float *)(const void *)((const char *)base + offset);
}

ANIMC_INLINE float *writable_floats_at(void *base, size_t offset) {
    return (float *)(void *)((char *)base + offset);
}

#if WIDE == 8

#define wide_all _mm256_set1_ps
#define wide_load _mm256_loadu_ps
#define wide_store _mm256_storeu_ps
#define wide_add _mm256_add_ps
#define wide_sub _mm256_sub_ps
#define wide_div _mm256_div_ps

WIDE_INLINE wide wide_mul(wide a, wide b) {
    wide product = _mm256_mul_ps(a, b);
    KEEP_APART(product);
    return product;
}

WIDE_INLINE wide wide_negate_if_below_zero(wide value, wide test) {
    wide below = _mm256_cmp_ps(test, _mm256_setzero_ps(), _CMP_LT_OQ);
    return _mm256_xor_ps(value, _mm256_and_ps(below, wide_all(-0.0f)));
}

WIDE_INLINE wide wide_if_above_zero(wide value, wide test) {
    return _mm256_and_ps(value, _mm256_cmp_ps(test, _mm256_setzero_ps(), _CMP_GT_OQ));
}

WIDE_INLINE wide wide_of_shorts(const int16_t *shorts) {
    __m128i bits = _mm_loadu_si128((const __m128i *)(const void *)shorts);
    return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(bits));
}

/* Transposes each half on its own. */
WIDE_INLINE void quad_transpose(wide a, wide b, wide c, wide d, quad *out) {
    wide ab_low = _mm256_shuffle_ps(a, b, 0x44);
    wide ab_high = _mm256_shuffle_ps(a, b, 0xEE);
    wide cd_low = _mm256_shuffle_ps(c, d, 0x44);
    wide cd_high = _mm256_shuffle_ps(c, d, 0xEE);
    out->x = _mm256_shuffle_ps(ab_low, cd_low, 0x88);
    out->y = _mm256_shuffle_ps(ab_low, cd_low, 0xDD);
    out->z = _mm256_shuffle_ps(ab_high, cd_high, 0x88);
    out->w = _mm256_shuffle_ps(ab_high, cd_high, 0xDD);
}

WIDE_INLINE wide wide_row(const void *const *from, size_t row, size_t offset) {
    wide low = _mm256_castps128_ps256(_mm_loadu_ps(floats_at(from[row], offset)));
    return _mm256_insertf128_ps(low, _mm_loadu_ps(floats_at(from[row + 4], offset)), 1);
}

WIDE_INLINE void wide_put_row(void *const *to, size_t row, size_t offset, wide value) {
    _mm_storeu_ps(writable_floats_at(to[row], offset), _mm256_castps256_ps128(value));
    _mm_storeu_ps(writable_floats_at(to[row + 4], offset), _mm256_extractf128_ps(value, 1));
}

#define wide_low_shorts(v)                                                                         \
    _mm256_cvtepi32_ps(_mm256_srai_epi32(_mm256_slli_epi32(_mm256_castps_si256(v), 16), 16))
#define wide_high_shorts(v) _mm256_cvtepi32_ps(_mm256_srai_epi32(_mm256_castps_si256(v), 16))

/* Each element of the arguments is two shorts. The sum of the four products is exact. */
WIDE_INLINE wide wide_dot_of_shorts(wide a0, wide b0, wide a1, wide b1) {
    __m256i first = _mm256_madd_epi16(_mm256_castps_si256(a0), _mm256_castps_si256(b0));
    __m256i second = _mm256_madd_epi16(_mm256_castps_si256(a1), _mm256_castps_si256(b1));
    return _mm256_cvtepi32_ps(_mm256_add_epi32(first, second));
}

#else

#define wide_all lanes_all
#define wide_load lanes_load
#define wide_store lanes_store
#define wide_add lanes_add
#define wide_sub lanes_sub
#define wide_mul lanes_mul
#define wide_of_shorts lanes_of_key

#if defined(LANES_SSE2)
#define wide_of_ints(ints) _mm_cvtepi32_ps(_mm_loadu_si128((const __m128i *)(const void *)(ints)))
#elif defined(LANES_NEON)
#define wide_of_ints(ints) vcvtq_f32_s32(vld1q_s32(ints))
#else
#define wide_of_ints(ints) ((float)*(ints))
#endif

#endif

#if WIDE == 4

/* It loads bytes, since keys are read through it too. */
WIDE_INLINE wide wide_row(const void *const *from, size_t row, size_t offset) {
    const uint8_t *bytes = (const uint8_t *)from[row] + offset;
#ifdef LANES_SSE2
    return _mm_castsi128_ps(_mm_loadu_si128((const __m128i *)(const void *)bytes));
#else
    return vreinterpretq_f32_u8(vld1q_u8(bytes));
#endif
}

WIDE_INLINE void wide_put_row(void *const *to, size_t row, size_t offset, wide value) {
    lanes_store(writable_floats_at(to[row], offset), value);
}

#endif

#if WIDE == 4 && defined(LANES_SSE2)

#define wide_div _mm_div_ps

WIDE_INLINE wide wide_negate_if_below_zero(wide value, wide test) {
    return _mm_xor_ps(value, _mm_and_ps(_mm_cmplt_ps(test, _mm_setzero_ps()), wide_all(-0.0f)));
}

WIDE_INLINE wide wide_if_above_zero(wide value, wide test) {
    return _mm_and_ps(value, _mm_cmpgt_ps(test, _mm_setzero_ps()));
}

WIDE_INLINE void quad_transpose(wide a, wide b, wide c, wide d, quad *out) {
    wide ab_low = _mm_shuffle_ps(a, b, 0x44);
    wide ab_high = _mm_shuffle_ps(a, b, 0xEE);
    wide cd_low = _mm_shuffle_ps(c, d, 0x44);
    wide cd_high = _mm_shuffle_ps(c, d, 0xEE);
    out->x = _mm_shuffle_ps(ab_low, cd_low, 0x88);
    out->y = _mm_shuffle_ps(ab_low, cd_low, 0xDD);
    out->z = _mm_shuffle_ps(ab_high, cd_high, 0x88);
    out->w = _mm_shuffle_ps(ab_high, cd_high, 0xDD);
}

#define wide_low_shorts(v)                                                                         \
    _mm_cvtepi32_ps(_mm_srai_epi32(_mm_slli_epi32(_mm_castps_si128(v), 16), 16))
#define wide_high_shorts(v) _mm_cvtepi32_ps(_mm_srai_epi32(_mm_castps_si128(v), 16))

WIDE_INLINE wide wide_dot_of_shorts(wide a0, wide b0, wide a1, wide b1) {
    __m128i first = _mm_madd_epi16(_mm_castps_si128(a0), _mm_castps_si128(b0));
    __m128i second = _mm_madd_epi16(_mm_castps_si128(a1), _mm_castps_si128(b1));
    return _mm_cvtepi32_ps(_mm_add_epi32(first, second));
}

#elif WIDE == 4

#define wide_div vdivq_f32
#define wide_low_shorts(v) vcvtq_f32_s32(vshrq_n_s32(vshlq_n_s32(vreinterpretq_s32_f32(v), 16), 16))
#define wide_high_shorts(v) vcvtq_f32_s32(vshrq_n_s32(vreinterpretq_s32_f32(v), 16))

WIDE_INLINE wide wide_dot_of_shorts(wide a0, wide b0, wide a1, wide b1) {
    int16x8_t a = vreinterpretq_s16_f32(a0);
    int16x8_t b = vreinterpretq_s16_f32(b0);
    int16x8_t c = vreinterpretq_s16_f32(a1);
    int16x8_t d = vreinterpretq_s16_f32(b1);
    int32x4_t low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
    low = vmlal_s16(low, vget_low_s16(c), vget_low_s16(d));
    return vcvtq_f32_s32(vpaddq_s32(low, vmlal_high_s16(vmull_high_s16(a, b), c, d)));
}

WIDE_INLINE wide wide_negate_if_below_zero(wide value, wide test) {
    return vbslq_f32(vcltzq_f32(test), vnegq_f32(value), value);
}

WIDE_INLINE wide wide_if_above_zero(wide value, wide test) {
    return vbslq_f32(vcgtzq_f32(test), value, wide_all(0.0f));
}

WIDE_INLINE void quad_transpose(wide a, wide b, wide c, wide d, quad *out) {
    wide ac_low = vzip1q_f32(a, c);
    wide ac_high = vzip2q_f32(a, c);
    wide bd_low = vzip1q_f32(b, d);
    wide bd_high = vzip2q_f32(b, d);
    out->x = vzip1q_f32(ac_low, bd_low);
    out->y = vzip2q_f32(ac_low, bd_low);
    out->z = vzip1q_f32(ac_high, bd_high);
    out->w = vzip2q_f32(ac_high, bd_high);
}

#elif WIDE == 1

#define wide_div f_div

ANIMC_INLINE wide wide_negate_if_below_zero(wide value, wide test) {
    return test < 0.0f ? -value : value;
}

ANIMC_INLINE wide wide_if_above_zero(wide value, wide test) {
    return test > 0.0f ? value : 0.0f;
}

#endif

/* For floats that were just stored one by one, which a single load would have to wait for. */
WIDE_INLINE wide wide_of_floats(const float *f) {
#if WIDE == 8
    return _mm256_setr_ps(f_rounded(f[0]), f_rounded(f[1]), f_rounded(f[2]), f_rounded(f[3]),
                          f_rounded(f[4]), f_rounded(f[5]), f_rounded(f[6]), f_rounded(f[7]));
#elif defined(LANES_SSE2)
    return _mm_setr_ps(f_rounded(f[0]), f_rounded(f[1]), f_rounded(f[2]), f_rounded(f[3]));
#else
    return wide_load(f);
#endif
}

/* ---- Four floats at `offset` bytes from each place ---- */

WIDE_INLINE void quad_gather(const void *const *from, size_t offset, quad *out) {
#if WIDE > 1
    quad_transpose(wide_row(from, 0, offset), wide_row(from, 1, offset), wide_row(from, 2, offset),
                   wide_row(from, 3, offset), out);
#else
    const float *parts = floats_at(from[0], offset);
    out->x = parts[0];
    out->y = parts[1];
    out->z = parts[2];
    out->w = parts[3];
#endif
}

WIDE_INLINE void quad_scatter(const quad *value, void *const *to, size_t offset) {
#if WIDE > 1
    quad rows;
    quad_transpose(value->x, value->y, value->z, value->w, &rows);
    wide_put_row(to, 0, offset, rows.x);
    wide_put_row(to, 1, offset, rows.y);
    wide_put_row(to, 2, offset, rows.z);
    wide_put_row(to, 3, offset, rows.w);
#else
    float *parts = writable_floats_at(to[0], offset);
    parts[0] = value->x;
    parts[1] = value->y;
    parts[2] = value->z;
    parts[3] = value->w;
#endif
}

/* ---- Sums of products ---- */

WIDE_INLINE wide wide_mix(wide a, wide a_weight, wide b, wide b_weight) {
    return wide_add(wide_mul(a, a_weight), wide_mul(b, b_weight));
}

WIDE_INLINE wide quad_dot(const quad *a, const quad *b) {
    return wide_add(wide_mix(a->x, b->x, a->y, b->y), wide_mix(a->z, b->z, a->w, b->w));
}

WIDE_INLINE void quad_mix(const quad *a, wide a_weight, const quad *b, wide b_weight, quad *out) {
    out->x = wide_mix(a->x, a_weight, b->x, b_weight);
    out->y = wide_mix(a->y, a_weight, b->y, b_weight);
    out->z = wide_mix(a->z, a_weight, b->z, b_weight);
    out->w = wide_mix(a->w, a_weight, b->w, b_weight);
}

/* ---- Rotation keys ---- */

#if WIDE > 1

/* Reads two neighbouring keys of four shorts from each place, and returns their exact dot product,
 * rounded once. */
WIDE_INLINE wide quad_gather_keys(const void *const *from, quad *first, quad *second) {
    quad pairs; /* of shorts: x and y of the first key, then z and w, then the second key's */
    quad_gather(from, 0, &pairs);
    first->x = wide_low_shorts(pairs.x);
    first->y = wide_high_shorts(pairs.x);
    first->z = wide_low_shorts(pairs.y);
    first->w = wide_high_shorts(pairs.y);
    second->x = wide_low_shorts(pairs.z);
    second->y = wide_high_shorts(pairs.z);
    second->z = wide_low_shorts(pairs.w);
    second->w = wide_high_shorts(pairs.w);
    return wide_dot_of_shorts(pairs.x, pairs.z, pairs.y, pairs.w);
}

#endif

#endif
