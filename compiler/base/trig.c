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
