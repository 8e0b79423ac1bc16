// The numerical work behind splines: principal axes, and least-squares control points.
#ifndef ANIMC_CLIP_COMPRESS_FIT_H
#define ANIMC_CLIP_COMPRESS_FIT_H

#include "clip/compress/meter.h"

// The three directions in which a cloud of points spreads independently, as unit rows.
void fit_principal_axes(double *const columns[3], size_t count, double axes[3][3]);

// Evenly spaced control points over a timeline, ready to be fitted to any channel.
typedef struct Basis {
    uint32_t segments;
    bool is_curved;
    size_t point_count;
    size_t time_count;
    uint32_t *first;      // by time: the first of the three points that count there
    double (*weights)[3]; // by time
    double (*factors)[3]; // by point: the normal equations, factorised
} Basis;

Basis basis_new(Arena *arena, const Timeline *timeline, uint32_t segments, bool is_curved);

// `points` has room for BASIS_SPARE_POINTS more than the basis has, which are set to 0.
#define BASIS_SPARE_POINTS 2
void basis_fit(const Basis *basis, const double *values, double *points);

static inline double basis_value(const Basis *basis, const double *points, size_t time) {
    const double *at = points + basis->first[time];
    const double *weights = basis->weights[time];
    return at[0] * weights[0] + at[1] * weights[1] + at[2] * weights[2];
}

#endif
