// Principal axes by Jacobi's method, and splines by banded least squares.
#include "clip/compress/fit.h"

#include <math.h>
#include <string.h>

// ---- Principal axes ----

static void find_covariance(double *const columns[3], size_t count, double covariance[3][3]) {
    double mean[3] = {0};
    for (size_t i = 0; i < 3 * count; i++) {
        mean[i % 3] += columns[i % 3][i / 3] / (double)count;
    }
    for (size_t at = 0; at < 9; at++) {
        size_t a = at / 3;
        size_t b = at % 3;
        covariance[a][b] = 0;
        for (size_t i = 0; i < count; i++) {
            covariance[a][b] += (columns[a][i] - mean[a]) * (columns[b][i] - mean[b]);
        }
    }
}

static void rotate_pair(double *a, double *b, double cosine, double sine) {
    double first = *a;
    *a = cosine * first - sine * *b;
    *b = sine * first + cosine * *b;
}

void fit_principal_axes(double *const columns[3], size_t count, double axes[3][3]) {
    enum { ROTATIONS = 24 };
    double m[3][3];
    find_covariance(columns, count, m);
    memcpy(axes, (double[3][3]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, sizeof m);
    // Each rotation clears one element off the diagonal, and shrinks the others in turn.
    for (size_t step = 0; step < ROTATIONS; step++) {
        size_t p = step % 3;
        size_t q = (p + 1) % 3;
        if (fabs(m[p][q]) <= 1e-14 * (m[0][0] + m[1][1] + m[2][2])) {
            continue;
        }
        double cotangent = (m[q][q] - m[p][p]) / (2 * m[p][q]);
        double tangent =
            copysign(1, cotangent) / (fabs(cotangent) + sqrt(cotangent * cotangent + 1));
        double cosine = 1 / sqrt(tangent * tangent + 1);
        for (size_t i = 0; i < 3; i++) {
            rotate_pair(&m[i][p], &m[i][q], cosine, tangent * cosine);
        }
        for (size_t i = 0; i < 3; i++) {
            rotate_pair(&m[p][i], &m[q][i], cosine, tangent * cosine);
            rotate_pair(&axes[p][i], &axes[q][i], cosine, tangent * cosine);
        }
    }
}

// ---- Splines ----

// A slight pull between neighbouring points settles those that no time decides.
#define STIFFNESS 1e-9

// In floats, as the runtime finds it.
static double position_of(const Timeline *timeline, size_t time, uint32_t segments) {
    float phase = timeline->times[time] < timeline->end ? timeline->times[time] / timeline->end : 1;
    float position = phase * (float)segments;
    return position;
}

// Row i holds the elements (i, i), (i, i + 1) and (i, i + 2). Elimination leaves the upper
// triangle.
static void factorise(double (*rows)[3], size_t count) {
    for (size_t i = 0; i + 1 < count; i++) {
        rows[i][0] += STIFFNESS;
        rows[i][1] -= STIFFNESS;
        rows[i + 1][0] += STIFFNESS;
    }
    for (size_t i = 0; i < count; i++) {
        rows[i + 1][0] -= rows[i][1] * rows[i][1] / rows[i][0];
        rows[i + 1][1] -= rows[i][1] * rows[i][2] / rows[i][0];
        rows[i + 2][0] -= rows[i][2] * rows[i][2] / rows[i][0];
    }
}

Basis basis_new(Arena *arena, const Timeline *timeline, uint32_t segments, bool is_curved) {
    Basis basis = {.segments = segments,
                   .is_curved = is_curved,
                   .point_count = segments + (is_curved ? 2 : 1),
                   .time_count = timeline->count};
    basis.first = ARENA_ARRAY(arena, uint32_t, timeline->count);
    basis.weights = arena_alloc(arena, timeline->count, sizeof *basis.weights);
    basis.factors =
        arena_alloc(arena, basis.point_count + BASIS_SPARE_POINTS, sizeof *basis.factors);
    for (size_t time = 0; time < timeline->count; time++) {
        double position = position_of(timeline, time, segments);
        double t = position - floor(position);
        double *weights = basis.weights[time];
        basis.first[time] = (uint32_t)position;
        weights[0] = is_curved ? (1 - t) * (1 - t) / 2 : 1 - t;
        weights[2] = is_curved ? t * t / 2 : 0;
        weights[1] = 1 - weights[0] - weights[2];
        for (size_t a = 0; a < 3; a++) {
            for (size_t b = a; b < 3; b++) {
                basis.factors[basis.first[time] + a][b - a] += weights[a] * weights[b];
            }
        }
    }
    factorise(basis.factors, basis.point_count);
    return basis;
}

void basis_fit(const Basis *basis, const double *values, double *points) {
    size_t count = basis->point_count;
    memset(points, 0, (count + BASIS_SPARE_POINTS) * sizeof *points);
    for (size_t time = 0; time < basis->time_count; time++) {
        for (size_t i = 0; i < 3; i++) {
            points[basis->first[time] + i] += basis->weights[time][i] * values[time];
        }
    }
    for (size_t i = 0; i < count; i++) {
        points[i] /= basis->factors[i][0];
        points[i + 1] -= basis->factors[i][1] * points[i];
        points[i + 2] -= basis->factors[i][2] * points[i];
    }
    points[count] = points[count + 1] = 0;
    for (size_t i = count; i-- > 0;) {
        const double *row = basis->factors[i];
        points[i] -= (row[1] * points[i + 1] + row[2] * points[i + 2]) / row[0];
    }
}
