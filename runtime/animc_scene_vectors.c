/* HSP's vector commands. */
#include "animc_scene_pool.h"

void animc_fv_set(float fv[3], float x, float y, float z) {
    fv[0] = x;
    fv[1] = y;
    fv[2] = z;
}

void animc_fv_add(float fv[3], float x, float y, float z) {
    animc_fv_set(fv, f_add(fv[0], x), f_add(fv[1], y), f_add(fv[2], z));
}

void animc_fv_sub(float fv[3], float x, float y, float z) {
    animc_fv_set(fv, f_sub(fv[0], x), f_sub(fv[1], y), f_sub(fv[2], z));
}

void animc_fv_mul(float fv[3], float x, float y, float z) {
    animc_fv_set(fv, f_mul(fv[0], x), f_mul(fv[1], y), f_mul(fv[2], z));
}

void animc_fv_div(float fv[3], float x, float y, float z) {
    animc_fv_set(fv, f_div(fv[0], x), f_div(fv[1], y), f_div(fv[2], z));
}

void animc_fv_min(float fv[3], float x, float y, float z) {
    animc_fv_set(fv, fv[0] < x ? x : fv[0], fv[1] < y ? y : fv[1], fv[2] < z ? z : fv[2]);
}

void animc_fv_max(float fv[3], float x, float y, float z) {
    animc_fv_set(fv, fv[0] > x ? x : fv[0], fv[1] > y ? y : fv[1], fv[2] > z ? z : fv[2]);
}

void animc_fv_outer(float fv[3], float x, float y, float z) {
    animc_fv_set(fv, f_sub(f_mul(fv[1], z), f_mul(fv[2], y)),
                 f_sub(f_mul(fv[2], x), f_mul(fv[0], z)), f_sub(f_mul(fv[0], y), f_mul(fv[1], x)));
}

float animc_fv_inner(const float fv[3], float x, float y, float z) {
    return f_add(f_add(f_mul(fv[0], x), f_mul(fv[1], y)), f_mul(fv[2], z));
}

void animc_fv_unit(float fv[3]) {
    float length = animc_scene_sqrt(animc_fv_inner(fv, fv[0], fv[1], fv[2]));
    if (length < f_rounded(1e-5f)) {
        animc_fv_set(fv, 1.0f, 0.0f, 0.0f);
    } else {
        animc_fv_div(fv, length, length, length);
    }
}

void animc_fv_face(float fv[3], float x, float y, float z) {
    animc_fv_sub(fv, x, y, z);
    float level = animc_scene_sqrt(f_add(f_mul(fv[0], fv[0]), f_mul(fv[2], fv[2])));
    animc_fv_set(fv, -animc_scene_atan2(fv[1], level), -animc_scene_atan2(fv[0], fv[2]), 0.0f);
}

/* The three rotations are one, on the two other axes in cyclic order. */
void animc_fv_turn(float fv[3], int axis, float angle) {
    int first = axis == 2 ? 0 : axis + 1;
    int second = axis == 0 ? 2 : axis - 1;
    float sine = animc_scene_sin(angle);
    float cosine = animc_scene_cos(angle);
    float a = fv[first];
    float b = fv[second];
    fv[first] = f_add(f_mul(cosine, a), f_mul(sine, b));
    fv[second] = f_sub(f_mul(cosine, b), f_mul(sine, a));
}

void animc_fv_dir(float fv[3], float x, float y, float z, int order) {
    static const uint8_t axes[3][3] = {{0, 1, 2}, {2, 1, 0}, {2, 0, 1}};
    float angles[3];
    animc_fv_copy(angles, fv);
    animc_fv_set(fv, x, y, z);
    for (int i = 0; i < 3 && (unsigned)order < 3; i++) {
        animc_fv_turn(fv, axes[order][i], angles[axes[order][i]]);
    }
}
