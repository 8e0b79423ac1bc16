// Arithmetic on points and matrices. It uses only operations that IEEE 754 defines to the last
// bit, so generated code is the same on every host.
#ifndef ANIMC_MODEL_GEOMETRY_H
#define ANIMC_MODEL_GEOMETRY_H

#include "runtime/animc_model.h"

// By value: the two zeroes are equal.
bool floats_equal(const float *a, const float *b, size_t count);
bool floats_finite(const float *values, size_t count);

animc_bounds bounds_of(const animc_vertex *vertices, size_t count);

animc_matrix matrix_identity(void);
// Scales, turns about X, then Y, then Z in HGIMG's sense (radians), and moves.
animc_matrix matrix_from_hgimg(const float move[3], const float turn[3], const float scale[3]);

// The transform nearest to a matrix. False if the matrix shears, which no transform does.
bool matrix_to_transform(const animc_matrix *matrix, animc_transform *transform);

#endif
