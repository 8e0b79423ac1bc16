/* Private: binary32 arithmetic with exactly one rounding per operation, under any compiler flags.
 *
 * Compilers fuse a multiply and an add where the processor can, the x87 keeps extra bits, and
 * pragmas stop neither everywhere. So each result passes through something that the optimiser
 * cannot see into: an empty asm where the register class is known, which is free, else a volatile.
 */
#ifndef ANIMC_SCENE_FLOAT_H
#define ANIMC_SCENE_FLOAT_H

#include "animc_scene.h"

#if defined(__GNUC__) && defined(__SSE2_MATH__)
#define ANIMC_FLOAT_REGISTER "+x"
#define ANIMC_VECTOR_REGISTER "+x"
#elif defined(__GNUC__) && defined(__aarch64__) && defined(__ARM_NEON)
#define ANIMC_FLOAT_REGISTER "+w"
#define ANIMC_VECTOR_REGISTER "+w"
#elif defined(__GNUC__) && defined(__arm__) && defined(__SOFTFP__)
#define ANIMC_FLOAT_REGISTER "+r"
#elif defined(__GNUC__) && defined(__arm__) && defined(__ARM_FP)
#define ANIMC_FLOAT_REGISTER "+t"
#endif

#if defined(ANIMC_VECTOR_REGISTER) && !defined(ANIMC_NO_SIMD)
#define ANIMC_SCENE_SIMD 1
#else
#define ANIMC_SCENE_SIMD 0
#endif

ANIMC_INLINE float f_rounded(float x) {
#ifdef ANIMC_FLOAT_REGISTER
    __asm__("" : ANIMC_FLOAT_REGISTER(x));
    return x;
#else
    volatile float stored = x;
    return stored;
#endif
}

ANIMC_INLINE float f_add(float a, float b) {
    return f_rounded(a + b);
}

ANIMC_INLINE float f_sub(float a, float b) {
    return f_rounded(a - b);
}

ANIMC_INLINE float f_mul(float a, float b) {
    return f_rounded(a * b);
}

/* The divisor is hidden too, so that it cannot become a reciprocal. */
ANIMC_INLINE float f_div(float a, float b) {
    return f_rounded(a / f_rounded(b));
}

ANIMC_INLINE float f_of(uint32_t n) {
    return f_rounded((float)n);
}

typedef union animc_float_bits {
    float real;
    uint32_t bits;
} animc_float_bits;

#define F_SIGN UINT32_C(0x80000000)
#define F_INFINITY UINT32_C(0x7F800000)
#define F_NAN UINT32_C(0x7FC00000)

ANIMC_INLINE uint32_t f_bits(float x) {
    animc_float_bits both;
    both.real = x;
    return both.bits;
}

ANIMC_INLINE float f_from_bits(uint32_t bits) {
    animc_float_bits both;
    both.bits = bits;
    return both.real;
}

ANIMC_INLINE float f_abs(float x) {
    return f_from_bits(f_bits(x) & ~F_SIGN);
}

ANIMC_INLINE bool f_is_finite(float x) {
    return (f_bits(x) & ~F_SIGN) < F_INFINITY;
}

ANIMC_INLINE bool f_is_nan(float x) {
    return (f_bits(x) & ~F_SIGN) > F_INFINITY;
}

/* Towards zero. What does not fit saturates and NaN gives 0, where C would leave it undefined. */
ANIMC_INLINE int32_t f_truncate(float x) {
    if (f_is_nan(x)) {
        return 0;
    }
    if (f_abs(x) >= 2147483648.0f) {
        return x < 0 ? -INT32_MAX : INT32_MAX;
    }
    return (int32_t)x;
}

/* ---- Three floats at a time ----
 * The plain form works on one component, and ANIMC_EACH_PART repeats its statement for the three;
 * passing structs instead could make the compiler call memcpy. */

#if ANIMC_SCENE_SIMD

typedef float animc_part __attribute__((vector_size(16)));
typedef int32_t animc_part_mask __attribute__((vector_size(16)));
typedef float animc_stored_part __attribute__((vector_size(16), aligned(4)));

#define ANIMC_PARTS 1

ANIMC_INLINE animc_part p_rounded(animc_part x) {
    __asm__("" : ANIMC_VECTOR_REGISTER(x));
    return x;
}

ANIMC_INLINE animc_part p_load(const animc_scene_vector *vector, int part) {
    return *(const animc_stored_part *)(vector->v + part);
}

ANIMC_INLINE void p_store(animc_scene_vector *vector, int part, animc_part x) {
    *(animc_stored_part *)(vector->v + part) = x;
}

ANIMC_INLINE animc_part p_of(const float xyz[3], int part) {
    animc_part x = {xyz[part], xyz[part + 1], xyz[part + 2], 0.0f};
    return x;
}

ANIMC_INLINE animc_part p_all(float x) {
    animc_part all = {x, x, x, x};
    return all;
}

ANIMC_INLINE animc_part p_masked(animc_part x, animc_part mask) {
    return (animc_part)((animc_part_mask)x & (animc_part_mask)mask);
}

/* Not 0 if it is. */
ANIMC_INLINE uint32_t p_outside(animc_part x, animc_part low, animc_part high) {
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

ANIMC_INLINE animc_part p_rounded(animc_part x) {
    return f_rounded(x);
}

ANIMC_INLINE animc_part p_load(const animc_scene_vector *vector, int part) {
    return vector->v[part];
}

ANIMC_INLINE void p_store(animc_scene_vector *vector, int part, animc_part x) {
    vector->v[part] = x;
}

ANIMC_INLINE animc_part p_of(const float xyz[3], int part) {
    return xyz[part];
}

ANIMC_INLINE animc_part p_all(float x) {
    return x;
}

ANIMC_INLINE animc_part p_masked(animc_part x, animc_part mask) {
    return f_from_bits(f_bits(x) & f_bits(mask));
}

ANIMC_INLINE uint32_t p_outside(animc_part x, animc_part low, animc_part high) {
    return (uint32_t)(x < low) | (uint32_t)(x > high);
}

#endif

#define ANIMC_EACH_PART(part) for (int part = 0; part < ANIMC_PARTS; part++)

ANIMC_INLINE animc_part p_add(animc_part a, animc_part b) {
    return p_rounded(a + b);
}

ANIMC_INLINE animc_part p_sub(animc_part a, animc_part b) {
    return p_rounded(a - b);
}

ANIMC_INLINE animc_part p_mul(animc_part a, animc_part b) {
    return p_rounded(a * b);
}

#endif
