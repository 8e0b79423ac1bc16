/* Turns the poses of a crowd into matrices. See animc_rig_place in animc_clip.h.
 *
 * Every character has the same hierarchy, so each element of a vector is one character, and no
 * element waits for another. A bone's way from quaternion to matrix is one long chain of operations
 * that would keep the processor waiting, so the start of it is done ahead for a run of bones. */
#include "animc_clip_private.h"

#define RIG_RUN (WIDE > 1 ? 16 : 1)

typedef struct wide_matrix {
    quad x, y, z; /* the rows */
} wide_matrix;

/* The poses and matrices of WIDE characters. */
typedef struct rig_batch {
    wide_sources poses;
    wide_targets matrices;
    const animc_skeleton *skeleton;
    const animc_matrix *fixed; /* the next one */
} rig_batch;

/* What is read ahead of one bone. */
typedef struct rig_bone {
    quad rotation;
    wide twice; /* 2 over the rotation's squared length */
    size_t number;
} rig_bone;

WIDE_INLINE void quad_set(const float *parts, quad *out) {
    out->x = wide_all(parts[0]);
    out->y = wide_all(parts[1]);
    out->z = wide_all(parts[2]);
    out->w = wide_all(parts[3]);
}

WIDE_INLINE void quad_copy(const quad *from, quad *to) {
    to->x = from->x;
    to->y = from->y;
    to->z = from->z;
    to->w = from->w;
}

WIDE_INLINE void rig_set(const animc_matrix *matrix, wide_matrix *out) {
    quad_set(matrix->m[0], &out->x);
    quad_set(matrix->m[1], &out->y);
    quad_set(matrix->m[2], &out->z);
}

WIDE_INLINE wide rig_dot(const quad *row, wide x, wide y, wide z) {
    return wide_add(wide_mix(row->x, x, row->y, y), wide_mul(row->z, z));
}

/* ---- Local matrices ---- */

/* Dividing by the squared length keeps a quantised rotation from scaling anything. That length is
 * within 0.001 of 1, where 1 / x is as good as 2 - x. */
WIDE_INLINE void rig_read_ahead(const rig_batch *batch, rig_bone *bone) {
    quad_gather(batch->poses, bone->number * sizeof(animc_transform), &bone->rotation);
    wide length = quad_dot(&bone->rotation, &bone->rotation);
    bone->twice = wide_sub(wide_all(4.0f), wide_add(length, length));
}

/* Fills the first three columns. */
WIDE_INLINE void rig_turn(const quad *q, wide twice, wide_matrix *out) {
    wide x = wide_mul(q->x, twice);
    wide y = wide_mul(q->y, twice);
    wide z = wide_mul(q->z, twice);
    wide xx = wide_mul(q->x, x);
    wide yy = wide_mul(q->y, y);
    wide zz = wide_mul(q->z, z);
    wide xy = wide_mul(q->x, y);
    wide wz = wide_mul(q->w, z);
    out->x.y = wide_sub(xy, wz);
    out->y.x = wide_add(xy, wz);
    wide xz = wide_mul(q->x, z);
    wide wy = wide_mul(q->w, y);
    out->x.z = wide_add(xz, wy);
    out->z.x = wide_sub(xz, wy);
    wide yz = wide_mul(q->y, z);
    wide wx = wide_mul(q->w, x);
    out->y.z = wide_sub(yz, wx);
    out->z.y = wide_add(yz, wx);
    wide rest = wide_sub(wide_all(1.0f), xx);
    out->x.x = wide_sub(wide_sub(wide_all(1.0f), yy), zz);
    out->y.y = wide_sub(rest, zz);
    out->z.z = wide_sub(rest, yy);
}

/* `scale` holds the factors in y, z and w. */
WIDE_INLINE void rig_scale_row(quad *row, const quad *scale) {
    row->x = wide_mul(row->x, scale->y);
    row->y = wide_mul(row->y, scale->z);
    row->z = wide_mul(row->z, scale->w);
}

WIDE_INLINE void rig_pivot(const float *place, wide_matrix *out) {
    wide x = wide_all(place[0]);
    wide y = wide_all(place[1]);
    wide z = wide_all(place[2]);
    out->x.w = wide_sub(wide_add(out->x.w, x), rig_dot(&out->x, x, y, z));
    out->y.w = wide_sub(wide_add(out->y.w, y), rig_dot(&out->y, x, y, z));
    out->z.w = wide_sub(wide_add(out->z.w, z), rig_dot(&out->z, x, y, z));
}

WIDE_INLINE void rig_local(const rig_batch *batch, const animc_rig_step *step, const rig_bone *bone,
                           wide_matrix *out) {
    static const animc_matrix identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    const animc_skeleton *skeleton = batch->skeleton;
    size_t at = bone->number * sizeof(animc_transform);
    quad parts;
    rig_set(&identity, out);
    if (step->traits & ANIMC_RIG_TURNS) {
        rig_turn(&bone->rotation, bone->twice, out);
    }
    if (step->traits & ANIMC_RIG_SCALES) {
        quad_gather(batch->poses, at + AT_SCALE - sizeof(float), &parts);
        rig_scale_row(&out->x, &parts);
        rig_scale_row(&out->y, &parts);
        rig_scale_row(&out->z, &parts);
    }
    if (step->traits & ANIMC_RIG_MOVES) {
        quad_gather(batch->poses, at + AT_TRANSLATION, &parts);
        out->x.w = parts.x;
        out->y.w = parts.y;
        out->z.w = parts.z;
    } else if (skeleton->rest != NULL) {
        out->x.w = wide_all(skeleton->rest[bone->number].translation[0]);
        out->y.w = wide_all(skeleton->rest[bone->number].translation[1]);
        out->z.w = wide_all(skeleton->rest[bone->number].translation[2]);
    }
    if (step->traits & ANIMC_RIG_PIVOTS) {
        rig_pivot(skeleton->joints[step->joint].place, out);
    }
}

/* ---- Into the model's space ---- */

/* `out` may be the parent's row. */
WIDE_INLINE void rig_multiply_row(const quad *parent, const wide_matrix *local, quad *out) {
    quad row;
    row.x = rig_dot(parent, local->x.x, local->y.x, local->z.x);
    row.y = rig_dot(parent, local->x.y, local->y.y, local->z.y);
    row.z = rig_dot(parent, local->x.z, local->y.z, local->z.z);
    row.w = wide_add(rig_dot(parent, local->x.w, local->y.w, local->z.w), parent->w);
    quad_copy(&row, out);
}

#if WIDE == 8

/* The halves of x, y and z are the rows of two characters. Two rows go in one store. */
WIDE_INLINE void rig_store_pair(void *const *to, size_t offset, wide x, wide y, wide z) {
    float *low = writable_floats_at(to[0], offset);
    float *high = writable_floats_at(to[4], offset);
    wide_store(low, _mm256_insertf128_ps(x, _mm256_castps256_ps128(y), 1));
    _mm_storeu_ps(low + 8, _mm256_castps256_ps128(z));
    wide_store(high, _mm256_permute2f128_ps(x, y, 0x31));
    _mm_storeu_ps(high + 8, _mm256_extractf128_ps(z, 1));
}

WIDE_INLINE void rig_store(const wide_matrix *matrix, void *const *to, size_t offset) {
    wide_matrix rows;
    quad_transpose(matrix->x.x, matrix->x.y, matrix->x.z, matrix->x.w, &rows.x);
    quad_transpose(matrix->y.x, matrix->y.y, matrix->y.z, matrix->y.w, &rows.y);
    quad_transpose(matrix->z.x, matrix->z.y, matrix->z.z, matrix->z.w, &rows.z);
    rig_store_pair(to, offset, rows.x.x, rows.y.x, rows.z.x);
    rig_store_pair(to + 1, offset, rows.x.y, rows.y.y, rows.z.y);
    rig_store_pair(to + 2, offset, rows.x.z, rows.y.z, rows.z.z);
    rig_store_pair(to + 3, offset, rows.x.w, rows.y.w, rows.z.w);
}

#else

WIDE_INLINE void rig_store(const wide_matrix *matrix, void *const *to, size_t offset) {
    const size_t row_size = 4 * sizeof(float);
    quad_scatter(&matrix->x, to, offset);
    quad_scatter(&matrix->y, to, offset + row_size);
    quad_scatter(&matrix->z, to, offset + 2 * row_size);
}

#endif

WIDE_INLINE void rig_place_bone(rig_batch *batch, const animc_rig_step *step, const rig_bone *bone,
                                wide_matrix *slots) {
    wide_matrix local;
    wide_matrix *slot = slots + step->slot;
    size_t offset = bone->number * sizeof(animc_matrix);
    if (step->traits & ANIMC_RIG_FIXED) {
        rig_set(batch->fixed++, &local);
    } else {
        rig_local(batch, step, bone, &local);
    }
    if (step->traits & ANIMC_RIG_ROOT) {
        quad_copy(&local.x, &slot->x);
        quad_copy(&local.y, &slot->y);
        quad_copy(&local.z, &slot->z);
    } else {
        const wide_matrix *parent = step->traits & ANIMC_RIG_BRANCHES ? slot - 1 : slot;
        rig_multiply_row(&parent->x, &local, &slot->x);
        rig_multiply_row(&parent->y, &local, &slot->y);
        rig_multiply_row(&parent->z, &local, &slot->z);
    }
    rig_store(slot, batch->matrices, offset);
}

WIDE_INLINE void rig_place_run(rig_batch *batch, const animc_rig_step *steps, size_t count,
                               wide_matrix *slots) {
    const animc_joint *joints = batch->skeleton->joints;
    rig_bone run[RIG_RUN];
    for (size_t i = 0; i < count; i++) {
        run[i].number = joints != NULL ? joints[steps[i].joint].bone : steps[i].joint;
        if (steps[i].traits & ANIMC_RIG_TURNS) {
            rig_read_ahead(batch, run + i);
        }
    }
    for (size_t i = 0; i < count; i++) {
        rig_place_bone(batch, steps + i, run + i, slots);
    }
}

void animc_rig_place(const animc_rig *rig, const animc_transform *bones, size_t stride,
                     animc_matrix *matrices, size_t count) {
    size_t bone_count = rig->skeleton->bone_count;
    wide_matrix slots[ANIMC_RIG_SLOTS];
    for (size_t first = 0; first < count; first += WIDE) {
        rig_batch batch;
        size_t last = count - 1 - first;
        batch.skeleton = rig->skeleton;
        batch.fixed = rig->fixed;
        WIDE_EACH(i,
                  batch.poses[i] = (const char *)bones + (first + (i < last ? i : last)) * stride);
        WIDE_EACH(i, batch.matrices[i] = matrices + (first + (i < last ? i : last)) * bone_count);
        for (size_t done = 0; done < bone_count; done += RIG_RUN) {
            size_t left = bone_count - done;
            rig_place_run(&batch, rig->steps + done, left < RIG_RUN ? left : RIG_RUN, slots);
        }
    }
}
