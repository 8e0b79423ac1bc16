/* A root and three angle functions, built from integers and single binary32 operations, so that
 * they give the same bits everywhere. No two C libraries do. */
#include "animc_scene_float.h"

#define SCENE_IMPLIED_BIT UINT32_C(0x800000)
#define SCENE_QUARTER_TURN 1.57079637f
#define SCENE_QUARTER_REST (-4.37113883e-8f) /* what the constant above lacks of pi / 2 */

float animc_scene_radians(int32_t steps) {
    return f_mul(f_rounded((float)steps), 6.2831855f / 256.0f);
}

/* One bit of the root for each turn of the loop, and one more to round by. */
float animc_scene_sqrt(float x) {
    uint32_t bits = f_bits(x);
    if ((bits & ~F_SIGN) == 0 || bits == F_INFINITY) {
        return x;
    }
    if (bits > F_INFINITY) {
        return f_from_bits(F_NAN);
    }
    /* The exponent carries twice its bias, so that halving it leaves one. */
    uint32_t exponent = (bits >> 23) + 127;
    uint32_t rest = bits & (SCENE_IMPLIED_BIT - 1);
    if (bits >= SCENE_IMPLIED_BIT) {
        rest |= SCENE_IMPLIED_BIT;
    } else {
        for (exponent++; rest < SCENE_IMPLIED_BIT; rest <<= 1) {
            exponent--;
        }
    }
    rest <<= 1 + (exponent & 1u);
    uint32_t root = 0;
    for (uint32_t bit = SCENE_IMPLIED_BIT << 1; bit != 0; bit >>= 1) {
        uint32_t trial = 2 * root + bit;
        uint32_t fits = 0u - (uint32_t)(trial <= rest);
        rest = (rest - (trial & fits)) << 1;
        root += bit & fits;
    }
    return f_from_bits(((exponent / 2 - 1) << 23) + (root + 1) / 2);
}

/* terms[0] + terms[1] x + terms[2] x^2 ... */
static float evaluate_series(const float *terms, int count, float x) {
    float sum = terms[count - 1];
    for (int i = count - 2; i >= 0; i--) {
        sum = f_add(f_mul(sum, x), terms[i]);
    }
    return sum;
}

/* x + x^3 (terms[0] + terms[1] x^2 ...) */
static float odd_series(const float *terms, int count, float x) {
    float square = f_mul(x, x);
    return f_add(x, f_mul(f_mul(x, square), evaluate_series(terms, count, square)));
}

/* The fraction of a turn, in 64 bits, of an angle of at least 1/2. Angles are never wrapped, so
 * this must hold for any size: it multiplies by just those bits of 1 / (2 pi) that matter. */
static uint64_t turn_fraction(uint32_t bits) {
    static const uint32_t per_radian[8] = {0,          0x28BE60DB, 0x9391054A, 0x7F09D5F4,
                                           0x7D4D3770, 0x36D8A566, 0x4F10E410, 0x7F9458EA};
    uint64_t digits = (bits & (SCENE_IMPLIED_BIT - 1)) | SCENE_IMPLIED_BIT;
    uint32_t skipped = (bits >> 23) - 150 + 32;
    uint64_t product = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t *words = &per_radian[skipped / 32 + i];
        uint32_t word = (words[0] << (skipped % 32)) | (words[1] >> 1 >> (31 - skipped % 32));
        product = i < 2 ? (product << 32) + digits * word : product + ((digits * word) >> 32);
    }
    return product;
}

/* Splits an angle that is not negative into quarter turns and a rest of at most an eighth. */
static uint32_t reduce_to_octant(float angle, float *rest) {
    if (angle < 0.78125f) {
        *rest = angle;
        return 0;
    }
    uint64_t fraction = turn_fraction(f_bits(angle));
    uint64_t within = fraction << 2;
    uint32_t backwards = (uint32_t)(within >> 63);
    within = backwards != 0 ? 0 - within : within;
    /* Times pi / 2, which is 0xC90FDAA2 / 2^31, giving units of 2^-63. */
    within = (within >> 32) * 0xC90FDAA2u + (((within & UINT32_MAX) * 0xC90FDAA2u) >> 32);
    float high = f_mul(f_of((uint32_t)(within >> 39)), f_from_bits((UINT32_C(127) - 24) << 23));
    float low = f_mul(f_of((uint32_t)(within >> 7)), f_from_bits((UINT32_C(127) - 56) << 23));
    *rest = backwards != 0 ? -f_add(high, low) : f_add(high, low);
    return (uint32_t)(fraction >> 62) + backwards;
}

/* The sine of |angle| plus some quarter turns, by Taylor's series. */
static float sine_after_quarters(float angle, uint32_t quarters) {
    static const float sine[4] = {-0.166666672f, 8.33333377e-3f, -1.98412701e-4f, 2.75573188e-6f};
    static const float cosine[6] = {1.0f,           -0.5f,          4.16666679e-2f, -1.38888892e-3f,
                                    2.48015876e-5f, -2.75573200e-7f};
    if (!f_is_finite(angle)) {
        return f_from_bits(F_NAN);
    }
    float rest;
    quarters += reduce_to_octant(f_abs(angle), &rest);
    float value = (quarters & 1u) != 0 ? evaluate_series(cosine, 6, f_mul(rest, rest))
                                       : odd_series(sine, 4, rest);
    return (quarters & 2u) != 0 ? -value : value;
}

float animc_scene_sin(float angle) {
    return sine_after_quarters(angle, (f_bits(angle) & F_SIGN) != 0 ? 2 : 0);
}

float animc_scene_cos(float angle) {
    return sine_after_quarters(angle, 1);
}

/* The angle of a slope from 0 to 1. Above 1/2 it is measured from the diagonal. */
static float gentle_angle(float slope) {
    static const float terms[11] = {-0.333333343f,   0.200000003f,    -0.142857149f,
                                    0.111111112f,    -9.09090936e-2f, 7.69230798e-2f,
                                    -6.66666701e-2f, 5.88235296e-2f,  -5.26315793e-2f,
                                    4.76190485e-2f,  -4.34782617e-2f};
    if (slope <= 0.5f) {
        return odd_series(terms, 11, slope);
    }
    float offset = odd_series(terms, 11, f_div(f_sub(slope, 1.0f), f_add(slope, 1.0f)));
    return f_add(0.5f * SCENE_QUARTER_TURN, f_add(offset, 0.5f * SCENE_QUARTER_REST));
}

float animc_scene_atan2(float y, float x) {
    if (f_is_nan(x) || f_is_nan(y)) {
        return f_from_bits(F_NAN);
    }
    float rise = f_abs(y);
    float run = f_abs(x);
    bool behind = (f_bits(x) & F_SIGN) != 0;
    float angle;
    if (rise > run) {
        angle = gentle_angle(f_div(run, rise));
        angle = f_add(SCENE_QUARTER_TURN, f_add(behind ? angle : -angle, SCENE_QUARTER_REST));
    } else {
        float diagonal = rise == 0.0f ? 0.0f : 1.0f; /* for 0 / 0 and for two infinities */
        angle = gentle_angle(rise == run ? diagonal : f_div(rise, run));
        angle =
            behind ? f_add(2 * SCENE_QUARTER_TURN, f_sub(2 * SCENE_QUARTER_REST, angle)) : angle;
    }
    return (f_bits(y) & F_SIGN) != 0 ? -angle : angle;
}
