// Arithmetic on points and matrices. It uses only operations that IEEE 754 defines to the last
// bit, so generated code is the same on every host.
#ifndef ANIMC_MODEL_GEOMETRY_H
#define ANIMC_MODEL_GEOMETRY_H

#include "runtime/animc_model_extras.h"

// By value: the two zeroes are equal.
bool floats_equal(const float *a, const float *b, size_t count);
bool floats_zero(const float *values, size_t count);
bool floats_finite(const float *values, size_t count);

// Scales to length 1. Zero stays zero.
void vector_normalise(float vector[3]);
// (b - a) x (c - a) at length 1, or zero.
void triangle_normal(const float a[3], const float b[3], const float c[3], float normal[3]);

// Scales a quaternion to length 1, unless it is that but for rounding. False if it is zero.
bool rotation_normalise(float rotation[4]);

// Each channel is clamped to the range 0 to 1.
animc_vertex_colour vertex_colour_of(const float rgba[4]);

animc_bounds bounds_of(const animc_vertex *vertices, size_t count);

animc_matrix matrix_identity(void);
// Scales, turns about X, then Y, then Z in HGIMG's sense (radians), and moves.
animc_matrix matrix_from_hgimg(const float move[3], const float turn[3], const float scale[3]);

// From the 4 x 4 form of OpenGL and Direct3D. False if it has a perspective, which is left out.
bool matrix_from_columns(const float columns[16], animc_matrix *matrix);
bool matrix_finite(const animc_matrix *matrix);
// Whether it turns a right hand into a left.
bool matrix_mirrors(const animc_matrix *matrix);

// The transform nearest to a matrix. False if the matrix shears, which no transform does.
bool matrix_to_transform(const animc_matrix *matrix, animc_transform *transform);

#endif
