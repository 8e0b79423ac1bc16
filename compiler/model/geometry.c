// Bounds, vectors, HGIMG's rotations, and the way back from a matrix to a transform.
#include "model/geometry.h"

#include <math.h>

#define TURN 6.283185307179586476925

// Files print matrices with six decimals. What strays by more than this is meant.
#define SHEAR_TOLERANCE 1e-3
#define UNIT_SCALE_TOLERANCE 2e-6
// How far the last row of a 4 x 4 matrix may stray from 0, 0, 0, 1.
#define AFFINE_TOLERANCE 1e-3F

bool floats_equal(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i]) {
            return false;
        }
    }
    return true;
}

bool floats_zero(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (values[i] != 0) {
            return false;
        }
    }
    return true;
}

bool floats_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            return false;
        }
    }
    return true;
}

animc_vertex_colour vertex_colour_of(const float rgba[4]) {
    animc_vertex_colour colour;
    for (int i = 0; i < 4; i++) {
        double level = rgba[i] < 0 ? 0 : rgba[i] > 1 ? 1 : rgba[i];
        colour.rgba[i] = (uint8_t)floor(level * UINT8_MAX + 0.5);
    }
    return colour;
}

animc_bounds bounds_of(const animc_vertex *vertices, size_t count) {
    animc_bounds bounds = {{0}, {0}};
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            float value = vertices[i].position[axis];
            if (i == 0 || value < bounds.least[axis]) {
                bounds.least[axis] = value;
            }
            if (i == 0 || value > bounds.most[axis]) {
                bounds.most[axis] = value;
            }
        }
    }
    return bounds;
}

animc_matrix matrix_identity(void) {
    return (animc_matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

bool matrix_from_columns(const float columns[16], animc_matrix *matrix) {
    bool affine = true;
    for (size_t column = 0; column < 4; column++) {
        for (size_t row = 0; row < 3; row++) {
            matrix->m[row][column] = columns[4 * column + row];
        }
        affine &= fabsf(columns[4 * column + 3] - (column == 3 ? 1.0F : 0.0F)) <= AFFINE_TOLERANCE;
    }
    return affine;
}

bool matrix_finite(const animc_matrix *matrix) {
    return floats_finite(matrix->m[0], 4) && floats_finite(matrix->m[1], 4) &&
           floats_finite(matrix->m[2], 4);
}

// ---- Rotations ----

bool rotation_normalise(float rotation[4]) {
    double square = 0;
    for (int i = 0; i < 4; i++) {
        square += (double)rotation[i] * rotation[i];
    }
    for (int i = 0; i < 4 && square > 0 && fabs(square - 1) > UNIT_SCALE_TOLERANCE; i++) {
        rotation[i] = (float)(rotation[i] / sqrt(square));
    }
    return square > 0;
}

// By Taylor's series, since C libraries differ in the last bit of theirs. base/trig.h is more exact
// near right angles, but its last digits there would change code that was generated from MX files.
static void sine_and_cosine(double angle, double *sine, double *cosine) {
    double x = remainder(angle, TURN);
    *sine = 1;
    *cosine = 1;
    for (int n = 30; n > 0; n -= 2) {
        *sine = 1 - *sine * x * x / (n * (n + 1));
        *cosine = 1 - *cosine * x * x / (n * (n - 1));
    }
    *sine *= x;
}

animc_matrix matrix_from_hgimg(const float move[3], const float turn[3], const float scale[3]) {
    double m[3][3] = {{scale[0], 0, 0}, {0, scale[1], 0}, {0, 0, scale[2]}};
    for (int axis = 0; axis < 3; axis++) {
        double sine = 0;
        double cosine = 0;
        sine_and_cosine(turn[axis], &sine, &cosine);
        double *a = m[(axis + 1) % 3];
        double *b = m[(axis + 2) % 3];
        for (int column = 0; column < 3; column++) {
            double turned = cosine * a[column] + sine * b[column];
            b[column] = cosine * b[column] - sine * a[column];
            a[column] = turned;
        }
    }
    animc_matrix matrix;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            matrix.m[row][column] = (float)m[row][column] + 0.0F; // never a negative zero
        }
        matrix.m[row][3] = move[row];
    }
    return matrix;
}

// ---- Vectors ----

typedef struct Axes {
    double of[3][3]; // where the unit vectors X, Y and Z go
} Axes;

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double *a, const double *b, double *out) {
    for (int i = 0; i < 3; i++) {
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

static double normalise(double *vector) {
    double length = sqrt(dot(vector, vector));
    for (int i = 0; i < 3 && length > 0; i++) {
        vector[i] /= length;
    }
    return length;
}

static void store_direction(double *exact, float *out) {
    normalise(exact);
    for (int i = 0; i < 3; i++) {
        out[i] = (float)exact[i] + 0.0F;
    }
}

void vector_normalise(float vector[3]) {
    double exact[3] = {vector[0], vector[1], vector[2]};
    store_direction(exact, vector);
}

void triangle_normal(const float a[3], const float b[3], const float c[3], float normal[3]) {
    double sides[2][3];
    double exact[3];
    for (int i = 0; i < 3; i++) {
        sides[0][i] = (double)b[i] - a[i];
        sides[1][i] = (double)c[i] - a[i];
    }
    cross(sides[0], sides[1], exact);
    store_direction(exact, normal);
}

bool matrix_mirrors(const animc_matrix *matrix) {
    double rows[3][3];
    double upright[3];
    for (int i = 0; i < 9; i++) {
        rows[i / 3][i % 3] = matrix->m[i / 3][i % 3];
    }
    cross(rows[1], rows[2], upright);
    return dot(rows[0], upright) < 0;
}

// ---- From a matrix to a transform ----

// An axis that is scaled to nothing may point anywhere. Point it so that the three make a rotation.
static void restore_flat_axes(Axes *axes) {
    for (int i = 0; i < 3; i++) {
        double *axis = axes->of[i];
        const double *next = axes->of[(i + 1) % 3];
        const double *last = axes->of[(i + 2) % 3];
        if (normalise(axis) > 0) {
            continue;
        }
        cross(next, last, axis);
        const double *other = dot(next, next) > 0 ? next : last;
        for (int attempt = 0; attempt < 3 && normalise(axis) == 0; attempt++) {
            int unit = (i + attempt) % 3;
            for (int k = 0; k < 3; k++) {
                axis[k] = (k == unit) - other[unit] * other[k];
            }
        }
        normalise(axis);
    }
}

// Each row of `products` is the quaternion times four of one of its components. The row of the
// largest component is the one that rounding spoils least.
static void rotation_of(const Axes *axes, float rotation[4]) {
    const double *x = axes->of[0];
    const double *y = axes->of[1];
    const double *z = axes->of[2];
    const double products[4][4] = {
        {1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]},
        {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
        {x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
        {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]},
    };
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = products[i][i] > products[best][best] ? i : best;
    }
    const double *row = products[best];
    double length = sqrt(dot(row, row) + row[3] * row[3]);
    for (int i = 0; i < 4; i++) {
        rotation[i] = (float)(row[i] / length) + 0.0F;
    }
}

bool matrix_to_transform(const animc_matrix *matrix, animc_transform *transform) {
    Axes axes;
    for (int i = 0; i < 3; i++) {
        for (int row = 0; row < 3; row++) {
            axes.of[i][row] = matrix->m[row][i];
        }
        double length = normalise(axes.of[i]);
        transform->scale[i] = fabs(length - 1) < UNIT_SCALE_TOLERANCE ? 1.0F : (float)length;
        transform->translation[i] = matrix->m[i][3];
    }
    restore_flat_axes(&axes);
    double upright[3];
    cross(axes.of[1], axes.of[2], upright);
    if (dot(axes.of[0], upright) < 0) {
        transform->scale[0] = -transform->scale[0];
        for (int row = 0; row < 3; row++) {
            axes.of[0][row] = -axes.of[0][row];
        }
    }
    rotation_of(&axes, transform->rotation);
    bool square = true;
    for (int i = 0; i < 3; i++) {
        square = square && fabs(dot(axes.of[i], axes.of[(i + 1) % 3])) < SHEAR_TOLERANCE;
    }
    return square;
}
