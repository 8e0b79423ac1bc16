// Converts between quaternions and angles.
#include "clip/angles.h"

#include "base/trig.h"

#include <math.h>
#include <stddef.h>

#define RADIANS_A_DEGREE (TRIG_PI / 180)

// Reducing the angle in degrees keeps the sine of a half turn exactly 0.
static double sine(double degrees) {
    double near = remainder(degrees, 360);
    if (fabs(near) > 90) {
        near = copysign(180, near) - near;
    }
    return trig_sin(near * RADIANS_A_DEGREE);
}

// In degrees. Adding zero turns -0 into 0, so that a half turn is always +180.
static double arc_tangent(double y, double x) {
    return trig_atan2(y + 0.0, x) / RADIANS_A_DEGREE;
}

static void principal_angles(const float rotation[4], double angles[3]) {
    double x = rotation[0];
    double y = rotation[1];
    double z = rotation[2];
    double w = rotation[3];
    double z_sine = 2 * (x * y + z * w);
    double z_cosine = w * w + y * y - x * x - z * z;
    double x_cosine = sqrt(z_sine * z_sine + z_cosine * z_cosine);
    angles[0] = arc_tangent(2 * (x * w - y * z), x_cosine);
    if (x_cosine > 1e-6) {
        angles[1] = arc_tangent(2 * (x * z + y * w), w * w + z * z - x * x - y * y);
        angles[2] = arc_tangent(z_sine, z_cosine);
    } else {
        // At a quarter turn about X the other two axes are one, and Y takes all of the turn.
        angles[1] = arc_tangent(2 * (y * w - x * z), w * w + x * x - y * y - z * z);
        angles[2] = 0;
    }
}

// Moves each angle by whole turns, and gives the sum of the squared distances that remain.
static double move_near(double angles[3], const double previous[3]) {
    double distance = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        angles[axis] += 360 * rint((previous[axis] - angles[axis]) / 360);
        distance += (angles[axis] - previous[axis]) * (angles[axis] - previous[axis]);
    }
    return distance;
}

void angles_of_rotation(const float rotation[4], const double previous[3], double angles[3]) {
    principal_angles(rotation, angles);
    double other[3] = {180 - angles[0], angles[1] + 180, angles[2] + 180};
    // The other form wins a tie, which rounding must not break.
    if (move_near(other, previous) <= move_near(angles, previous) + 1e-6) {
        for (size_t axis = 0; axis < 3; axis++) {
            angles[axis] = other[axis];
        }
    }
}

void angles_to_rotation(const double angles[3], float rotation[4]) {
    double s[3];
    double c[3];
    for (size_t axis = 0; axis < 3; axis++) {
        double half = remainder(angles[axis] / 2, 360);
        s[axis] = sine(half);
        c[axis] = sine(90 - half);
    }
    rotation[0] = (float)(c[1] * s[0] * c[2] + s[1] * c[0] * s[2]);
    rotation[1] = (float)(s[1] * c[0] * c[2] - c[1] * s[0] * s[2]);
    rotation[2] = (float)(c[1] * c[0] * s[2] - s[1] * s[0] * c[2]);
    rotation[3] = (float)(c[1] * c[0] * c[2] + s[1] * s[0] * s[2]);
}
