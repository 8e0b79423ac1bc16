// Rotations and affine maps in double precision.
#include "clip/space.h"

#include <float.h>
#include <math.h>
#include <string.h>

Quaternion quaternion_of(const float rotation[4]) {
    Quaternion q = {rotation[0], rotation[1], rotation[2], rotation[3]};
    double length = sqrt(quaternion_dot(q, q));
    if (!(length > 0)) {
        return (Quaternion){0, 0, 0, 1};
    }
    return (Quaternion){q.x / length, q.y / length, q.z / length, q.w / length};
}

void quaternion_store(Quaternion q, float rotation[4]) {
    rotation[0] = (float)q.x;
    rotation[1] = (float)q.y;
    rotation[2] = (float)q.z;
    rotation[3] = (float)q.w;
}

Quaternion quaternion_multiply(Quaternion second, Quaternion first) {
    Quaternion a = second;
    Quaternion b = first;
    return (Quaternion){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

Quaternion quaternion_inverse(Quaternion q) {
    return (Quaternion){-q.x, -q.y, -q.z, q.w};
}

double quaternion_dot(Quaternion a, Quaternion b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

Affine affine_identity(void) {
    return (Affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

Affine affine_of(const animc_transform *transform, const float joint[3]) {
    Quaternion q = quaternion_of(transform->rotation);
    Affine map = {{
        {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y - q.w * q.z), 2 * (q.x * q.z + q.w * q.y)},
        {2 * (q.x * q.y + q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z - q.w * q.x)},
        {2 * (q.x * q.z - q.w * q.y), 2 * (q.y * q.z + q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)},
    }};
    for (size_t row = 0; row < 3; row++) {
        map.m[row][3] = (double)joint[row] + transform->translation[row];
        for (size_t column = 0; column < 3; column++) {
            map.m[row][column] *= transform->scale[column];
            map.m[row][3] -= map.m[row][column] * joint[column];
        }
    }
    return map;
}

Affine affine_multiply(const Affine *second, const Affine *first) {
    Affine product;
    for (size_t row = 0; row < 3; row++) {
        const double *a = second->m[row];
        for (size_t column = 0; column < 4; column++) {
            product.m[row][column] = a[0] * first->m[0][column] + a[1] * first->m[1][column] +
                                     a[2] * first->m[2][column];
        }
        product.m[row][3] += a[3];
    }
    return product;
}

Affine affine_inverse(const Affine *map) {
    Affine inverse = {0};
    for (size_t row = 0; row < 3; row++) {
        const double *a = map->m[(row + 1) % 3];
        const double *b = map->m[(row + 2) % 3];
        inverse.m[0][row] = a[1] * b[2] - a[2] * b[1];
        inverse.m[1][row] = a[2] * b[0] - a[0] * b[2];
        inverse.m[2][row] = a[0] * b[1] - a[1] * b[0];
    }
    double determinant = map->m[0][0] * inverse.m[0][0] + map->m[0][1] * inverse.m[1][0] +
                         map->m[0][2] * inverse.m[2][0];
    if (!isnormal(determinant)) {
        return (Affine){0};
    }
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            inverse.m[row][column] /= determinant;
            inverse.m[row][3] -= inverse.m[row][column] * map->m[column][3];
        }
    }
    return inverse;
}

void affine_direction(const Affine *map, const double direction[3], double out[3]) {
    double turned[3];
    for (size_t row = 0; row < 3; row++) {
        const double *a = map->m[row];
        turned[row] = a[0] * direction[0] + a[1] * direction[1] + a[2] * direction[2];
    }
    memcpy(out, turned, sizeof turned);
}

void affine_point(const Affine *map, const double point[3], double out[3]) {
    affine_direction(map, point, out);
    for (size_t row = 0; row < 3; row++) {
        out[row] += map->m[row][3];
    }
}

// Bones keep their order, but for parents, which are pulled ahead of their children.
const uint32_t *clip_bones_parents_first(Arena *arena, const ClipBone *bones, size_t count) {
    uint32_t *order = ARENA_ARRAY(arena, uint32_t, count);
    bool *placed = ARENA_ARRAY(arena, bool, count);
    size_t filled = 0;
    for (uint32_t bone = 0; bone < count; bone++) {
        for (uint32_t at = bone; at != NAME_NONE && !placed[at]; at = bones[at].parent) {
            filled++;
        }
        size_t slot = filled;
        for (uint32_t at = bone; at != NAME_NONE && !placed[at]; at = bones[at].parent) {
            order[--slot] = at;
            placed[at] = true;
        }
    }
    return order;
}

float float_within_range(double value) {
    return (float)fmax(-FLT_MAX, fmin(FLT_MAX, value));
}
