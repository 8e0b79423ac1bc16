/* Inverse kinematics without trigonometry. See animc_clip_ik.h.
 *
 * Every change is one step: turn a bone so that one direction becomes another. A limb takes three:
 * the knee bends until the limb is as long as the way to the target, the hip swings the limb onto
 * that line, and it rolls about the line until the knee faces the pole. */
#include "animc_clip_ik.h"

#include "animc_clip_math.h"

/* Unit directions whose sum or cross product is shorter than this lie on one line. */
#define IK_ON_A_LINE 0.001f

typedef struct ik_pose {
    const animc_skeleton *skeleton;
    animc_transform *bones;
} ik_pose;

/* NULL in a skeleton without joints. */
static const animc_joint *ik_joint(const animc_skeleton *skeleton, unsigned bone) {
    for (size_t i = 0; skeleton->joints != NULL && i < skeleton->bone_count; i++) {
        if (skeleton->joints[i].bone == bone) {
            return skeleton->joints + i;
        }
    }
    return NULL;
}

static bool ik_is_below(const animc_skeleton *skeleton, unsigned bone, unsigned above) {
    const animc_joint *joint = ik_joint(skeleton, bone);
    while (joint != NULL && joint->parent != ANIMC_NO_BONE && joint->parent != above) {
        joint = ik_joint(skeleton, joint->parent);
    }
    return joint != NULL && joint->parent == above && above != ANIMC_NO_BONE;
}

/* ---- Directions ---- */

/* Where a bone's joint is in the model's space. */
static void ik_place(const ik_pose *pose, unsigned bone, float *out) {
    const animc_joint *joint = ik_joint(pose->skeleton, bone);
    animc_matrix matrix;
    animc_clip_bone_matrix(pose->skeleton, pose->bones, bone, &matrix);
    for (size_t i = 0; i < 3; i++) {
        float turned = joint != NULL ? floats_dot(matrix.m[i], joint->place, 3) : 0.0f;
        out[i] = f_add(turned, matrix.m[i][3]);
    }
}

/* The unit direction from one point to another. Returns their distance, or 0 if there is none. */
static float ik_way(const float *from, const float *to, float *way) {
    for (size_t i = 0; i < 3; i++) {
        way[i] = f_sub(to[i], from[i]);
    }
    return floats_normalise(way, 3);
}

/* The unit part of `direction` that is square to the unit `line`. False if it has none. */
static bool ik_aside(const float *direction, const float *line, float *aside) {
    floats_copy(direction, 3, aside);
    bool has_one = floats_normalise(aside, 3) > 0.0f;
    /* Scaling a short part up also scales what rounding left along the line, so it is done twice.
     */
    for (int round = 0; round < 2 && has_one; round++) {
        float along = floats_dot(aside, line, 3);
        for (size_t i = 0; i < 3; i++) {
            aside[i] = f_sub(aside[i], f_mul(line[i], along));
        }
        has_one = floats_normalise(aside, 3) > IK_ON_A_LINE;
    }
    return has_one;
}

static void ik_any_aside(const float *line, float *aside) {
    static const float axes[2][3] = {{1, 0, 0}, {0, 1, 0}};
    ik_aside(axes[f_abs(line[0]) > 0.5f], line, aside);
}

/* From the model's space into a matrix's own. The transpose is the inverse but for a factor. */
static void ik_into(const animc_matrix *matrix, const float *direction, float *out) {
    for (size_t i = 0; i < 3; i++) {
        out[i] = f_add(f_mix(matrix->m[0][i], direction[0], matrix->m[1][i], direction[1]),
                       f_mul(matrix->m[2][i], direction[2]));
    }
    floats_normalise(out, 3);
}

/* The unit direction in the model's space of one in a bone's own axes. False if it has none. */
static bool ik_out_of(const ik_pose *pose, unsigned bone, const float *direction, float *out) {
    animc_matrix matrix;
    animc_clip_bone_matrix(pose->skeleton, pose->bones, bone, &matrix);
    for (size_t i = 0; i < 3; i++) {
        out[i] = floats_dot(matrix.m[i], direction, 3);
    }
    return floats_normalise(out, 3) > 0.0f;
}

/* ---- Turning ---- */

/* The shortest turn between two unit directions that are at most a right angle apart. */
static void ik_arc(const float *from, const float *to, float *turn) {
    vector_cross(from, to, turn);
    turn[3] = f_add(1.0f, floats_dot(from, to, 3));
}

/* A unit direction on the way between two others, at most a right angle from either. `axis` is
 * NULL, or square to both. */
static void ik_halfway(const float *from, const float *to, const float *axis, float *halfway) {
    if (axis != NULL && floats_dot(from, to, 3) < 0.0f) {
        vector_cross(axis, from, halfway);
        if (floats_dot(halfway, to, 3) < 0.0f) {
            vector_cross(from, axis, halfway);
        }
        return;
    }
    for (size_t i = 0; i < 3; i++) {
        halfway[i] = f_add(from[i], to[i]);
    }
    if (floats_normalise(halfway, 3) < IK_ON_A_LINE) {
        ik_any_aside(from, halfway);
    }
}

/* Turns a bone so that the unit direction `from` becomes `to`, about `axis`, or by the shortest way
 * if that is NULL. The turn is made in two parts, because the arc between nearly opposite
 * directions cannot be found accurately in one. */
static void ik_turn(const ik_pose *pose, unsigned bone, const float *from, const float *to,
                    const float *axis) {
    float halfway[3];
    ik_halfway(from, to, axis, halfway);
    const animc_joint *joint = ik_joint(pose->skeleton, bone);
    animc_matrix parent;
    float stops[3][3];
    animc_clip_bone_matrix(pose->skeleton, pose->bones,
                           joint != NULL ? joint->parent : ANIMC_NO_BONE, &parent);
    ik_into(&parent, from, stops[0]);
    ik_into(&parent, halfway, stops[1]);
    ik_into(&parent, to, stops[2]);
    float turned[4];
    floats_copy(pose->bones[bone].rotation, 4, turned);
    for (size_t half = 0; half < 2; half++) {
        float turn[4];
        ik_arc(stops[half], stops[half + 1], turn);
        rotation_multiply(turn, turned, turned);
    }
    if (floats_normalise(turned, 4) > 0.0f) {
        floats_copy(turned, 4, pose->bones[bone].rotation);
    }
}

/* Rolls a bone about `line` until `direction` is nearest to `pole`. */
static void ik_roll(const ik_pose *pose, unsigned bone, const float *line, const float *direction,
                    const float *pole) {
    float from[3];
    float to[3];
    if (pole != NULL && ik_aside(direction, line, from) && ik_aside(pole, line, to)) {
        ik_turn(pose, bone, from, to, line);
    }
}

/* Keeps only the share `weight` of the turn that a bone has made since `before`. */
static void ik_weigh(animc_transform *before, float weight, animc_transform *bone) {
    animc_clip_blend(before, bone, weight, 1, before);
    floats_copy(before->rotation, 4, bone->rotation);
}

/* ---- Limbs ---- */

typedef struct ik_triangle {
    float hip[3];
    float thigh[3]; /* unit directions, from the hip down */
    float shin[3];
    float line[3]; /* from the hip to the end */
    float thigh_length;
    float shin_length;
    float length;
} ik_triangle;

static void ik_measure(const ik_pose *pose, const animc_limb *limb, ik_triangle *out) {
    float knee[3];
    float end[3];
    ik_place(pose, limb->upper, out->hip);
    ik_place(pose, limb->lower, knee);
    ik_place(pose, limb->end, end);
    out->thigh_length = ik_way(out->hip, knee, out->thigh);
    out->shin_length = ik_way(knee, end, out->shin);
    out->length = ik_way(out->hip, end, out->line);
}

/* The law of cosines gives the angle between thigh and shin. The shin stays in the plane that it
 * is in; a straight limb folds away from the pole. */
static void ik_bend(const ik_pose *pose, const animc_limb *limb, const ik_triangle *now,
                    float distance, const float *pole) {
    float a = now->thigh_length;
    float b = now->shin_length;
    float cosine =
        f_div(f_sub(f_mul(distance, distance), f_mix(a, a, b, b)), f_mul(f_mul(2.0f, a), b));
    cosine = cosine < 1.0f ? (cosine > -1.0f ? cosine : -1.0f) : 1.0f;
    float square = f_mul(f_sub(1.0f, cosine), f_add(1.0f, cosine));
    float sine = square > 0.0f ? f_mul(square, f_inverse_root(square)) : 0.0f;
    float fold[3];
    if (!ik_aside(now->shin, now->thigh, fold)) {
        sine = -sine;
        if (pole == NULL || !ik_aside(pole, now->thigh, fold)) {
            ik_any_aside(now->thigh, fold);
        }
    }
    float shin[3];
    float hinge[3];
    for (size_t i = 0; i < 3; i++) {
        shin[i] = f_mix(now->thigh[i], cosine, fold[i], sine);
    }
    vector_cross(now->thigh, fold, hinge);
    ik_turn(pose, limb->lower, now->shin, shin, hinge);
}

bool animc_ik_reach(const animc_skeleton *skeleton, animc_transform *bones, const animc_limb *limb,
                    const float target[3], const float pole[3], float weight) {
    if (!ik_is_below(skeleton, limb->end, limb->lower) ||
        !ik_is_below(skeleton, limb->lower, limb->upper)) {
        return false;
    }
    ik_pose pose;
    pose.skeleton = skeleton;
    pose.bones = bones;
    ik_triangle now;
    float line[3];
    ik_measure(&pose, limb, &now);
    float distance = ik_way(now.hip, target, line);
    if (distance == 0.0f || now.thigh_length == 0.0f || now.shin_length == 0.0f) {
        return false;
    }
    bool reaches = distance <= f_add(now.thigh_length, now.shin_length) &&
                   distance >= f_abs(f_sub(now.thigh_length, now.shin_length));
    animc_transform before[2];
    transforms_copy(bones + limb->upper, 1, &before[0]);
    transforms_copy(bones + limb->lower, 1, &before[1]);

    ik_bend(&pose, limb, &now, distance, pole);
    ik_measure(&pose, limb, &now);
    ik_turn(&pose, limb->upper, now.length > 0.0f ? now.line : now.thigh, line, NULL);
    ik_measure(&pose, limb, &now);
    ik_roll(&pose, limb->upper, line, now.thigh, pole);

    ik_weigh(&before[0], weight, bones + limb->upper);
    ik_weigh(&before[1], weight, bones + limb->lower);
    return reaches;
}

/* ---- Aiming ---- */

bool animc_ik_aim(const animc_skeleton *skeleton, animc_transform *bones, const animc_sight *sight,
                  const float target[3], const float pole[3], float weight) {
    if (sight->bone >= skeleton->bone_count) {
        return false;
    }
    ik_pose pose;
    pose.skeleton = skeleton;
    pose.bones = bones;
    float place[3];
    float line[3];
    float direction[3];
    ik_place(&pose, sight->bone, place);
    if (ik_way(place, target, line) == 0.0f ||
        !ik_out_of(&pose, sight->bone, sight->forward, direction)) {
        return false;
    }
    animc_transform before;
    transforms_copy(bones + sight->bone, 1, &before);
    ik_turn(&pose, sight->bone, direction, line, NULL);
    if (ik_out_of(&pose, sight->bone, sight->up, direction)) {
        ik_roll(&pose, sight->bone, line, direction, pole);
    }
    ik_weigh(&before, weight, bones + sight->bone);
    return true;
}
