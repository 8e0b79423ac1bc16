// Trigonometry for everything that the compiler works out ahead of time. C libraries differ in the
// last bit, and generated tables must be the same on every host, so no pass calls libm's sin, cos,
// tan or atan2. These give the nearest double, which is what a good C library gives too.
#ifndef ANIMC_BASE_TRIG_H
#define ANIMC_BASE_TRIG_H

#define TRIG_PI 0x1.921fb54442d18p+1

// Angles are in radians. Up to this size they are reduced exactly; a larger one gives NaN.
#define TRIG_MAX_ANGLE 1e9

double trig_sin(double angle);
double trig_cos(double angle);
double trig_tan(double angle);
// Both arguments must be finite.
double trig_atan2(double y, double x);

// e to the power x, the natural logarithm, and a power. The last two need finite arguments, of
// which the first is above 0.
double trig_exp(double x);
double trig_log(double x);
double trig_pow(double base, double exponent);

#endif
