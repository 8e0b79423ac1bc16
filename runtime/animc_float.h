/* Private: binary32 arithmetic with exactly one rounding for each operation, under any compiler
 * flags but -ffast-math. Every part of the runtime that computes with floats goes through it, so
 * that results are the same bit for bit on every target.
 *
 * Compilers fuse a multiplication and an addition where the processor can, the x87 keeps extra
 * bits, and no pragma stops both everywhere. So a result passes through something that the
 * optimiser cannot see into: an empty asm where the register class is known, which costs nothing,
 * and otherwise a volatile variable. */
#ifndef ANIMC_FLOAT_H
#define ANIMC_FLOAT_H

#include "animc.h"

/* The asm constraints for a register that holds one float, and for one that holds several. */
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
#elif defined(_MSC_VER) && !defined(__clang__) && (defined(_M_X64) || defined(_M_ARM64))
/* This compiler has no such asm, but here its pragma is enough. */
#pragma fp_contract(off)
#define ANIMC_FLOAT_IS_STRICT
#endif

/* `x`, rounded to binary32 and hidden from the optimiser. */
ANIMC_INLINE float f_rounded(float x) {
#if defined(ANIMC_FLOAT_REGISTER)
    __asm__("" : ANIMC_FLOAT_REGISTER(x));
    return x;
#elif defined(ANIMC_FLOAT_IS_STRICT)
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

ANIMC_INLINE float f_mix(float a, float a_weight, float b, float b_weight) {
    return f_add(f_mul(a, a_weight), f_mul(b, b_weight));
}

ANIMC_INLINE float f_of(uint32_t n) {
    return f_rounded((float)n);
}

/* ---- Bits ---- */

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

#endif
