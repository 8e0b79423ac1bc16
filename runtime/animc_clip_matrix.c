/* Turns transforms into matrices for skinning. See animc_clip.h. */
#include "animc_clip_lanes.h"

static float row_dot(const float *row, float x, float y, float z) {
    return f_add(f_mix(row[0], x, row[1], y), f_mul(row[2], z));
}

static void local_matrix(const animc_transform *bone, const float *joint, animc_matrix *out) {
    const float *q = bone->rotation;
    /* Dividing by the squared length keeps a quantised rotation from scaling anything. */
    float length = f_add(f_mix(q[0], q[0], q[1], q[1]), f_mix(q[2], q[2], q[3], q[3]));
    float twice = length > 0.0f ? f_div(2.0f, length) : 0.0f;
    for (size_t i = 0; i < 3; i++) {
        size_t j = i == 2 ? 0 : i + 1;
        size_t k = 3 - i - j;
        float *row = out->m[i];
        row[i] = f_sub(1.0f, f_mul(twice, f_mix(q[j], q[j], q[k], q[k])));
        row[j] = f_mul(twice, f_mix(q[i], q[j], -q[k], q[3]));
        row[k] = f_mul(twice, f_mix(q[i], q[k], q[j], q[3]));
        for (size_t axis = 0; axis < 3; axis++) {
            row[axis] = f_mul(row[axis], bone->scale[axis]);
        }
        row[3] = f_add(f_sub(joint[i], row_dot(row, joint[0], joint[1], joint[2])),
                       bone->translation[i]);
    }
}

void animc_matrix_multiply(const animc_matrix *second, const animc_matrix *first,
                           animc_matrix *out) {
    lanes product[3][4 / LANES];
    static const float origin[4] = {0.0f, 0.0f, 0.0f, 1.0f};
    for (size_t i = 0; i < 3; i++) {
        const float *row = second->m[i];
        for (size_t at = 0; at < 4; at += LANES) {
            product[i][at / LANES] = lanes_add(
                lanes_mix(lanes_load(first->m[0] + at), row[0], lanes_load(first->m[1] + at),
                          row[1]),
                lanes_mix(lanes_load(first->m[2] + at), row[2], lanes_load(origin + at), row[3]));
        }
    }
    for (size_t i = 0; i < 3; i++) {
        for (size_t at = 0; at < 4; at += LANES) {
            /* Adding zero keeps this loop from becoming a call to memcpy. */
            lanes_store(out->m[i] + at, lanes_add(product[i][at / LANES], lanes_all(0.0f)));
        }
    }
}

void animc_clip_matrices(const animc_skeleton *skeleton, const animc_transform *bones,
                         animc_matrix *matrices) {
    static const float origin[3] = {0.0f, 0.0f, 0.0f};
    for (size_t i = 0; i < skeleton->bone_count; i++) {
        if (skeleton->joints == NULL) {
            local_matrix(bones + i, origin, matrices + i);
            continue;
        }
        const animc_joint *joint = skeleton->joints + i;
        animc_matrix *matrix = matrices + joint->bone;
        local_matrix(bones + joint->bone, joint->place, matrix);
        if (joint->parent != ANIMC_NO_BONE) {
            animc_matrix_multiply(matrices + joint->parent, matrix, matrix);
        }
    }
}
