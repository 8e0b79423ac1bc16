// Rotations and affine maps in double precision, for the passes that reason about the model's
// space. They use only the operations that IEEE 754 fixes, so every host gets the same bits.
#ifndef ANIMC_CLIP_SPACE_H
#define ANIMC_CLIP_SPACE_H

#include "clip/clip.h"

typedef struct Quaternion {
    double x, y, z, w;
} Quaternion;

// Laid out as an animc_matrix is.
typedef struct Affine {
    double m[3][4];
} Affine;

// Scaled to unit length.
Quaternion quaternion_of(const float rotation[4]);
void quaternion_store(Quaternion q, float rotation[4]);
// Turns by `first` and then by `second`.
Quaternion quaternion_multiply(Quaternion second, Quaternion first);
Quaternion quaternion_inverse(Quaternion q);
double quaternion_dot(Quaternion a, Quaternion b);

Affine affine_identity(void);
// What a bone's transform does, about its joint.
Affine affine_of(const animc_transform *transform, const float joint[3]);
Affine affine_multiply(const Affine *second, const Affine *first);
// All zeroes for a map that flattens space.
Affine affine_inverse(const Affine *map);
// `out` may be the input. A direction is not translated.
void affine_point(const Affine *map, const double point[3], double out[3]);
void affine_direction(const Affine *map, const double direction[3], double out[3]);

// The bones' numbers in an order that has every parent before its children.
const uint32_t *clip_bones_parents_first(Arena *arena, const ClipBone *bones, size_t count);

// The nearest float, or the largest one where none is near.
float float_within_range(double value);

#endif
