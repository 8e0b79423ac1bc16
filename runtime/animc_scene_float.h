/* For generated code: arithmetic on the three floats of a vector, rounded as animc_float.h rounds.
 *
 * An animc_part is the whole vector where the processor has SIMD, and one component elsewhere.
 * ANIMC_EACH_PART repeats its statement once or three times to suit, so each formula is written
 * once. Passing structs instead could make the compiler call memcpy. */
#ifndef ANIMC_SCENE_FLOAT_H
#define ANIMC_SCENE_FLOAT_H

#include "animc_float.h"
#include "animc_scene.h"

#if defined(ANIMC_VECTOR_REGISTER) && !defined(ANIMC_NO_SIMD)
#define ANIMC_SCENE_SIMD 1
#else
#define ANIMC_SCENE_SIMD 0
#endif

/* For what must be inlined to be fast. A build that asks for small code shares it instead. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define ANIMC_SCENE_INLINE static inline __attribute__((always_inline, unused))
#else
#define ANIMC_SCENE_INLINE ANIMC_INLINE
#endif

#ifdef ANIMC_VECTOR_REGISTER
#define ANIMC_SCENE_ALIGNED __attribute__((aligned(16)))
#else
#define ANIMC_SCENE_ALIGNED
#endif

#if ANIMC_SCENE_SIMD

typedef float animc_part __attribute__((vector_size(16)));
typedef int32_t animc_part_mask __attribute__((vector_size(16)));
typedef float animc_stored_part __attribute__((vector_size(16), aligned(4)));

#define ANIMC_PARTS 1

ANIMC_INLINE animc_part animc_part_rounded(animc_part x) {
    __asm__("" : ANIMC_VECTOR_REGISTER(x));
    return x;
}

ANIMC_INLINE animc_part animc_part_load(const animc_scene_vector *vector, int part) {
    return *(const animc_stored_part *)(vector->v + part);
}

/* For a member of a struct that is ANIMC_SCENE_ALIGNED. */
ANIMC_INLINE animc_part animc_part_load_aligned(const animc_scene_vector *vector, int part) {
    return *(const animc_part *)(const void *)(vector->v + part);
}

ANIMC_INLINE void animc_part_store(animc_scene_vector *vector, int part, animc_part x) {
    *(animc_stored_part *)(vector->v + part) = x;
}

/* For an event's `value` or `next`. Four bytes of the table follow each, which are read and masked.
 */
ANIMC_INLINE animc_part animc_part_of(const float *xyz, int part) {
    const animc_part_mask three = {-1, -1, -1, 0};
    return (animc_part)((animc_part_mask) * (const animc_stored_part *)(xyz + part) & three);
}

ANIMC_INLINE animc_part animc_part_all(float x) {
    animc_part all = {x, x, x, x};
    return all;
}

ANIMC_INLINE animc_part animc_part_masked(animc_part x, animc_part kept, animc_part set) {
    return (animc_part)(((animc_part_mask)x & (animc_part_mask)kept) | (animc_part_mask)set);
}

/* Not 0 if it is. */
ANIMC_INLINE uint32_t animc_part_outside(animc_part x, animc_part low, animc_part high) {
    animc_part_mask outside = (x < low) | (x > high);
#ifdef __SSE2_MATH__
    return (uint32_t)__builtin_ia32_movmskps((animc_part)outside);
#else
    return (uint32_t)(outside[0] | outside[1] | outside[2]);
#endif
}

#else

typedef float animc_part;

#define ANIMC_PARTS 3

ANIMC_INLINE animc_part animc_part_rounded(animc_part x) {
    return f_rounded(x);
}

ANIMC_INLINE animc_part animc_part_load(const animc_scene_vector *vector, int part) {
    return vector->v[part];
}

ANIMC_INLINE animc_part animc_part_load_aligned(const animc_scene_vector *vector, int part) {
    return vector->v[part];
}

ANIMC_INLINE void animc_part_store(animc_scene_vector *vector, int part, animc_part x) {
    vector->v[part] = x;
}

ANIMC_INLINE animc_part animc_part_of(const float xyz[3], int part) {
    return xyz[part];
}

ANIMC_INLINE animc_part animc_part_all(float x) {
    return x;
}

ANIMC_INLINE animc_part animc_part_masked(animc_part x, animc_part kept, animc_part set) {
    return f_from_bits((f_bits(x) & f_bits(kept)) | f_bits(set));
}

ANIMC_INLINE uint32_t animc_part_outside(animc_part x, animc_part low, animc_part high) {
    return (uint32_t)(x < low) | (uint32_t)(x > high);
}

#endif

/* GCC would leave the loop of three rolled up at -O2. */
#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__OPTIMIZE_SIZE__) && ANIMC_PARTS > 1
#define ANIMC_EACH_PART(part) _Pragma("GCC unroll 3") for (int part = 0; part < ANIMC_PARTS; part++)
#else
#define ANIMC_EACH_PART(part) for (int part = 0; part < ANIMC_PARTS; part++)
#endif

ANIMC_INLINE animc_part animc_part_add(animc_part a, animc_part b) {
    return animc_part_rounded(a + b);
}

ANIMC_INLINE animc_part animc_part_sub(animc_part a, animc_part b) {
    return animc_part_rounded(a - b);
}

ANIMC_INLINE animc_part animc_part_mul(animc_part a, animc_part b) {
    return animc_part_rounded(a * b);
}

#endif
