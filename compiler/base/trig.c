// Each function works on pairs of doubles, a value and its rounding error, which together hold
// about 100 bits. Rounding such a result once gives the nearest double.
#include "base/trig.h"

#include <math.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Wide {
    double high;
    double low;
} Wide;

static Wide exact_sum(double a, double b) {
    double sum = a + b;
    double part = sum - a;
    return (Wide){sum, (a - (sum - part)) + (b - part)};
}

static Wide halves(double x) {
    double spread = x * 134217729.0; // 2^27 + 1
    double high = spread - (spread - x);
    return (Wide){high, x - high};
}

static Wide exact_product(double a, double b) {
    Wide x = halves(a);
    Wide y = halves(b);
    double product = a * b;
    return (Wide){product,
                  ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

static Wide add(Wide a, Wide b) {
    Wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static Wide multiply(Wide a, Wide b) {
    Wide product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static Wide divide(Wide a, Wide b) {
    double guess = a.high / b.high;
    return exact_sum(guess, add(a, multiply(b, (Wide){-guess, 0})).high / b.high);
}

// The sine of the angle plus some quarter turns.
static Wide shifted_sine(double angle, unsigned quarters) {
    static const double quarter[] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54,
                                     -0x1.f1976b7ed8fbcp-110};
    if (!(fabs(angle) <= TRIG_MAX_ANGLE)) {
        return (Wide){NAN, 0};
    }
    double turns = floor(angle / quarter[0] + 0.5);
    Wide rest = {angle, 0};
    for (size_t i = 0; i < sizeof quarter / sizeof quarter[0]; i++) {
        rest = add(rest, exact_product(-turns, quarter[i]));
    }
    quarters += (unsigned)((uint64_t)(int64_t)turns & 3U);
    Wide square = multiply(rest, rest);
    Wide term = (quarters & 1U) != 0 ? (Wide){1, 0} : rest;
    Wide sum = term;
    for (int power = (quarters & 1U) != 0 ? 2 : 3; power < 26; power += 2) {
        term = divide(multiply(term, square), (Wide){-power * (power - 1), 0});
        sum = add(sum, term);
    }
    return (quarters & 2U) != 0 ? (Wide){-sum.high, -sum.low} : sum;
}

double trig_sin(double angle) {
    return shifted_sine(angle, 0).high;
}

double trig_cos(double angle) {
    return shifted_sine(angle, 1).high;
}

double trig_tan(double angle) {
    return divide(shifted_sine(angle, 0), shifted_sine(angle, 1)).high;
}

// Turns the point back by a guess, and adds the slope that remains. Each round cubes the error.
double trig_atan2(double y, double x) {
    double side = signbit(y) ? -1 : 1;
    if (y == 0) {
        return signbit(x) ? side * TRIG_PI : y;
    }
    double angle = fabs(y) > fabs(x) ? side * TRIG_PI / 2 : (x < 0 ? side * TRIG_PI : 0);
    for (int round = 0; round < 5; round++) {
        Wide sine = shifted_sine(angle, 0);
        Wide cosine = shifted_sine(angle, 1);
        Wide rise = add(multiply(cosine, (Wide){y, 0}), multiply(sine, (Wide){-x, 0}));
        Wide run = add(multiply(cosine, (Wide){x, 0}), multiply(sine, (Wide){y, 0}));
        angle = add((Wide){angle, 0}, divide(rise, run)).high;
    }
    return angle;
}

static const Wide log_of_two = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

// Splits off a power of two, and sums Taylor's series for the rest.
static double wide_exp(Wide x) {
    enum { BEYOND_RANGE = 800, TERMS = 24 };
    if (!(fabs(x.high) < BEYOND_RANGE)) {
        return x.high < 0 ? 0 : x.high * HUGE_VAL;
    }
    double twos = floor(x.high / log_of_two.high + 0.5);
    Wide rest = add(x, multiply(log_of_two, (Wide){-twos, 0}));
    Wide term = {1, 0};
    Wide sum = term;
    for (int power = 1; power < TERMS; power++) {
        term = divide(multiply(term, rest), (Wide){power, 0});
        sum = add(sum, term);
    }
    return ldexp(sum.high, (int)twos);
}

// With s = (m - 1) / (m + 1), the logarithm of m is 2 (s + s^3 / 3 + s^5 / 5 ...).
static Wide wide_log(double x) {
    enum { LAST_POWER = 43 };
    int twos = 0;
    double near_one = frexp(x, &twos);
    if (near_one < 0.7) {
        near_one *= 2;
        twos--;
    }
    Wide term = divide((Wide){near_one - 1, 0}, exact_sum(near_one, 1));
    Wide square = multiply(term, term);
    Wide sum = term;
    for (int power = 3; power <= LAST_POWER; power += 2) {
        term = multiply(term, square);
        sum = add(sum, divide(term, (Wide){power, 0}));
    }
    return add(add(sum, sum), multiply(log_of_two, (Wide){twos, 0}));
}

double trig_exp(double x) {
    return wide_exp((Wide){x, 0});
}

double trig_log(double x) {
    return wide_log(x).high;
}

double trig_pow(double base, double exponent) {
    Wide logarithm = wide_log(base);
    double rough = logarithm.high * exponent;
    // Splitting a huge exponent into halves would overflow.
    return wide_exp(fabs(exponent) < 1e290 ? multiply(logarithm, (Wide){exponent, 0})
                                           : (Wide){rough, 0});
}
