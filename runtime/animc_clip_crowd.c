/* Turns the poses of a crowd into matrices. See animc_rig_place in animc_clip.h.
 *
 * Every character has the same hierarchy, so each element of a vector is one character, and a
 * bone's matrix never has to wait for its neighbour's. */
#include "animc_clip_private.h"

typedef struct wide_matrix {
    quad x, y, z; /* the rows */
} wide_matrix;

WIDE_INLINE void quad_set(const float *parts, quad *out) {
    out->x = wide_all(parts[0]);
    out->y = wide_all(parts[1]);
    out->z = wide_all(parts[2]);
    out->w = wide_all(parts[3]);
}

WIDE_INLINE void rig_set(const animc_matrix *matrix, wide_matrix *out) {
    quad_set(matrix->m[0], &out->x);
    quad_set(matrix->m[1], &out->y);
    quad_set(matrix->m[2], &out->z);
}

/* Fills the first three columns. Dividing by the squared length keeps a quantised rotation from
 * scaling anything. */
WIDE_INLINE void rig_turn(const quad *q, wide_matrix *out) {
    wide length = quad_dot(q, q);
    wide twice = wide_if_above_zero(wide_div(wide_all(2.0f), length), length);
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

WIDE_INLINE wide rig_dot(const quad *row, wide x, wide y, wide z) {
    return wide_add(wide_mix(row->x, x, row->y, y), wide_mul(row->z, z));
}

WIDE_INLINE void rig_pivot_row(quad *row, const float *joint, size_t axis) {
    wide turned = rig_dot(row, wide_all(joint[0]), wide_all(joint[1]), wide_all(joint[2]));
    row->w = wide_add(wide_sub(wide_all(joint[axis]), turned), row->w);
}

/* The poses and matrices of WIDE characters, and the bone in hand. */
typedef struct rig_batch {
    wide_sources poses;
    wide_targets matrices;
    const animc_skeleton *skeleton;
} rig_batch;

WIDE_INLINE void rig_local(const rig_batch *batch, const animc_rig_step *step, size_t bone,
                           wide_matrix *out) {
    static const animc_matrix identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    const animc_skeleton *skeleton = batch->skeleton;
    size_t at = bone * sizeof(animc_transform);
    quad parts;
    rig_set(&identity, out);
    if (step->traits & ANIMC_RIG_TURNS) {
        quad_gather(batch->poses, at, &parts);
        rig_turn(&parts, out);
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
        out->x.w = wide_all(skeleton->rest[bone].translation[0]);
        out->y.w = wide_all(skeleton->rest[bone].translation[1]);
        out->z.w = wide_all(skeleton->rest[bone].translation[2]);
    }
    if (step->traits & ANIMC_RIG_PIVOTS) {
        rig_pivot_row(&out->x, skeleton->joints[step->joint].place, 0);
        rig_pivot_row(&out->y, skeleton->joints[step->joint].place, 1);
        rig_pivot_row(&out->z, skeleton->joints[step->joint].place, 2);
    }
}

/* One row of the parent's matrix times `local`, or of `local` alone in a root. `kept` may be the
 * parent's row. */
WIDE_INLINE void rig_put_row(const rig_batch *batch, const quad *parent, const wide_matrix *local,
                             const quad *own, quad *kept, size_t offset) {
    quad row;
    if (parent != NULL) {
        row.x = rig_dot(parent, local->x.x, local->y.x, local->z.x);
        row.y = rig_dot(parent, local->x.y, local->y.y, local->z.y);
        row.z = rig_dot(parent, local->x.z, local->y.z, local->z.z);
        row.w = wide_add(rig_dot(parent, local->x.w, local->y.w, local->z.w), parent->w);
        own = &row;
    }
    kept->x = own->x;
    kept->y = own->y;
    kept->z = own->z;
    kept->w = own->w;
    quad_scatter(own, batch->matrices, offset);
}

static void rig_place_batch(const animc_rig *rig, const rig_batch *batch) {
    const size_t row_size = 4 * sizeof(float);
    const animc_skeleton *skeleton = rig->skeleton;
    const animc_matrix *fixed = rig->fixed;
    wide_matrix slots[ANIMC_RIG_SLOTS];
    for (size_t i = 0; i < skeleton->bone_count; i++) {
        const animc_rig_step *step = rig->steps + i;
        size_t bone = skeleton->joints != NULL ? skeleton->joints[step->joint].bone : step->joint;
        wide_matrix local;
        if (step->traits & ANIMC_RIG_FIXED) {
            rig_set(fixed++, &local);
        } else {
            rig_local(batch, step, bone, &local);
        }
        wide_matrix *slot = slots + step->slot;
        size_t at = bone * sizeof(animc_matrix);
        if (step->traits & ANIMC_RIG_ROOT) {
            rig_put_row(batch, NULL, &local, &local.x, &slot->x, at);
            rig_put_row(batch, NULL, &local, &local.y, &slot->y, at + row_size);
            rig_put_row(batch, NULL, &local, &local.z, &slot->z, at + 2 * row_size);
        } else {
            const wide_matrix *parent = step->traits & ANIMC_RIG_BRANCHES ? slot - 1 : slot;
            rig_put_row(batch, &parent->x, &local, NULL, &slot->x, at);
            rig_put_row(batch, &parent->y, &local, NULL, &slot->y, at + row_size);
            rig_put_row(batch, &parent->z, &local, NULL, &slot->z, at + 2 * row_size);
        }
    }
}

void animc_rig_place(const animc_rig *rig, const animc_transform *bones, size_t stride,
                     animc_matrix *matrices, size_t count) {
    rig_batch batch;
    batch.skeleton = rig->skeleton;
    for (size_t first = 0; first < count; first += WIDE) {
        for (size_t i = 0; i < WIDE; i++) {
            size_t member = first + i < count ? first + i : first;
            batch.poses[i] = (const char *)bones + member * stride;
            batch.matrices[i] = matrices + member * (size_t)rig->skeleton->bone_count;
        }
        rig_place_batch(rig, &batch);
    }
}
