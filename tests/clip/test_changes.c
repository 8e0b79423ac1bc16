// Layers, masks and inverse kinematics, against values that are worked out here in doubles.
#include "animc_clip_ik.h"
#include "animc_clip_layers.h"
#include "base/diag.h"
#include "clip/layers.h"
#include "clip/space.h"

#include <math.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

#define PI 3.14159265358979323846

enum { HIPS, THIGH, TWIST, SHIN, FOOT, HEAD, BONES };

// One figure in both ways of placing bones. Its thigh is 4 long and its shin 3, in a straight line.
static const animc_joint pivots[BONES] = {
    {HIPS, ANIMC_NO_BONE, {0, 9, 0}}, {THIGH, HIPS, {1, 8, 0}}, {TWIST, THIGH, {1, 6, 0}},
    {SHIN, TWIST, {1, 4, 0}},         {FOOT, SHIN, {1, 1, 0}},  {HEAD, HIPS, {0, 14, 0}}};
static const animc_joint frames[BONES] = {{HIPS, ANIMC_NO_BONE, {0}}, {THIGH, HIPS, {0}},
                                          {TWIST, THIGH, {0}},        {SHIN, TWIST, {0}},
                                          {FOOT, SHIN, {0}},          {HEAD, HIPS, {0}}};
static const animc_transform offsets[BONES] = {
    {{0, 0, 0, 1}, {0, 9, 0}, {1, 1, 1}},  {{0, 0, 0, 1}, {1, -1, 0}, {1, 1, 1}},
    {{0, 0, 0, 1}, {0, -2, 0}, {1, 1, 1}}, {{0, 0, 0, 1}, {0, -2, 0}, {1, 1, 1}},
    {{0, 0, 0, 1}, {0, -3, 0}, {1, 1, 1}}, {{0, 0, 0, 1}, {0, 5, 0}, {1, 1, 1}}};
static const animc_skeleton skeletons[] = {{BONES, pivots, NULL}, {BONES, frames, offsets}};
static const animc_limb leg = {THIGH, SHIN, FOOT};

static void assert_near(double got, double wanted, double tolerance) {
    if (!(fabs(got - wanted) <= tolerance)) {
        fail_msg("got %.9g, wanted %.9g", got, wanted);
    }
}

static animc_transform about_z(double degrees, float x, float scale) {
    double half = degrees * PI / 360;
    return (animc_transform){{0, 0, (float)sin(half), (float)cos(half)}, {x, 0, 0}, {scale, 1, 1}};
}

static void assert_about_z(const animc_transform *got, double degrees, double x, double scale) {
    animc_transform wanted = about_z(degrees, 0, 1);
    double sign = quaternion_dot(quaternion_of(got->rotation), quaternion_of(wanted.rotation));
    for (size_t i = 0; i < 4; i++) {
        assert_near(got->rotation[i] * copysign(1, sign), wanted.rotation[i], 0.0001);
    }
    assert_near(got->translation[0], x, 0.00001);
    assert_near(got->scale[0], scale, 0.00001);
}

static void fill(animc_transform *pose, animc_transform value) {
    for (size_t i = 0; i < BONES; i++) {
        pose[i] = value;
    }
}

// ---- Layers ----

static void a_layer_covers_the_bones_of_its_mask(void **state) {
    (void)state;
    float mask[BONES] = {0};
    animc_mask_branch(&skeletons[0], THIGH, 1, mask);
    animc_mask_branch(&skeletons[0], SHIN, 0.5F, mask);
    animc_mask_branch(&skeletons[0], BONES, 1, mask);
    assert_memory_equal(mask, ((float[]){0, 1, 1, 0.5F, 0.5F, 0}), sizeof mask);
    animc_transform pose[BONES];
    animc_transform layer[BONES];
    fill(pose, about_z(0, 0, 1));
    fill(layer, about_z(120, 8, 3));
    animc_layer_over(pose, layer, NAN, NULL, BONES);
    animc_layer_over(pose, layer, 0.5F, mask, BONES);
    for (size_t i = 0; i < BONES; i++) {
        assert_about_z(&pose[i], 60.0 * mask[i], 4.0 * mask[i], 1.0 + mask[i]);
    }
}

static void a_mean_weighs_its_layers_whatever_their_signs(void **state) {
    (void)state;
    const float mask[BONES] = {1, 0, 3, 0, 0, 0};
    const float no_head[BONES] = {1, 1, 1, 1, 1, 0};
    animc_transform a[BONES];
    animc_transform b[BONES];
    fill(a, about_z(10, 0, 1));
    fill(b, about_z(360 + 50, 4, 2));
    const animc_layer layers[] = {{a, 0.2F, no_head}, {b, 0.2F, mask}, {b, -1, NULL}};
    animc_layers_blend(&skeletons[1], layers, COUNT_OF(layers), a);
    assert_about_z(&a[HIPS], 30, 2, 1.5);
    assert_about_z(&a[THIGH], 10, 0, 1);
    double half = atan2(sin(PI / 36) + 3 * sin(5 * PI / 36), cos(PI / 36) + 3 * cos(5 * PI / 36));
    assert_about_z(&a[TWIST], half * 360 / PI, 3, 1.75);
    assert_memory_equal(&a[HEAD], &offsets[HEAD], sizeof *a);
}

static void a_difference_added_to_its_reference_gives_the_pose(void **state) {
    (void)state;
    animc_transform base = {{0.5F, 0.5F, -0.5F, 0.5F}, {1, 2, 3}, {2, 2, 2}};
    const animc_transform pose = about_z(70, 5, 3);
    animc_transform change;
    animc_layer_difference(&base, &pose, 1, &change);
    animc_layer_add(&base, &change, 7, NULL, 1);
    assert_about_z(&base, 70, 5, 3);
}

static void an_additive_clip_is_its_change_since_its_start(void **state) {
    (void)state;
    Context *context = context_new(arena_create());
    const ClipKey turns[] = {{0, {0, 0, (float)sin(PI / 18), (float)cos(PI / 18)}},
                             {8, {0, 0, (float)sin(5 * PI / 18), (float)cos(5 * PI / 18)}}};
    const ClipKey moves[] = {{0, {5}}, {8, {9}}};
    const ClipKey grows[] = {{0, {2, 1, 1}}, {8, {6, 1, 1}}};
    const ClipTrack tracks[] = {
        {0, CLIP_ROTATION, turns, 2}, {0, CLIP_TRANSLATION, moves, 2}, {0, CLIP_SCALE, grows, 2}};
    ClipSet set = {0};
    VEC_PUSH(context->arena, &set.bones, clip_bone_new("a"));
    VEC_PUSH(context->arena, &set.clips, (Clip){.name = "nod", .tracks = tracks, .track_count = 3});
    const PackedSet *packed = clip_additives_pack(context, &set);
    animc_transform change;
    animc_transform pose = about_z(5, 100, 10);
    animc_clip_sample(&packed->skeleton, packed->clips, 8, &change);
    animc_layer_add(&pose, &change, 0.5F, (float[]){0.5F}, 1);
    assert_about_z(&pose, 25, 101, 15);
    arena_destroy(context->arena);
}

// ---- Inverse kinematics ----

static double random_real(uint32_t *random) {
    return animc_random(random) / (double)(UINT32_MAX / 2) - 1;
}

static void random_direction(uint32_t *random, double length, float *out) {
    double v[3] = {random_real(random), random_real(random), random_real(random)};
    for (size_t i = 0; i < 3; i++) {
        out[i] = (float)(v[i] * length / sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]));
    }
}

// Every third pose is the rest pose, whose leg is straight. The others are twice the size, and half
// of them are mirrored. Returns the size.
static double random_pose(uint32_t *random, size_t round, const animc_skeleton *skeleton,
                          animc_transform *pose) {
    animc_clip_sample(skeleton, NULL, 0, pose);
    if (round % 3 == 0) {
        return 1;
    }
    for (size_t bone = 0; bone < BONES; bone++) {
        float q[4] = {0, 0, 0, (float)random_real(random)};
        random_direction(random, bone == TWIST ? 0 : 1, q);
        quaternion_store(quaternion_of(q), pose[bone].rotation);
    }
    memcpy(pose[HIPS].scale, (float[]){round % 3 == 1 ? 2 : -2, 2, 2}, sizeof pose->scale);
    return 2;
}

static void place_of(const animc_skeleton *skeleton, const animc_transform *pose, unsigned bone,
                     const float *offset, double *place) {
    for (size_t i = 0; i < 3; i++) {
        place[i] = (double)skeleton->joints[bone].place[i] + (offset != NULL ? offset[i] : 0);
    }
    for (; bone != ANIMC_NO_BONE; bone = skeleton->joints[bone].parent) {
        Affine map = affine_of(&pose[bone], skeleton->joints[bone].place);
        affine_point(&map, place, place);
    }
}

// The cosine between the parts of `point - from` and of `pole` that are square to the unit `line`.
static double facing(const double *from, const double *point, const float *line,
                     const float *pole) {
    double a[3] = {point[0] - from[0], point[1] - from[1], point[2] - from[2]};
    double sums[5] = {0};
    for (size_t i = 0; i < 3; i++) {
        const double terms[] = {a[i] * pole[i], a[i] * line[i], (double)pole[i] * line[i],
                                a[i] * a[i], (double)pole[i] * pole[i]};
        for (size_t at = 0; at < COUNT_OF(terms); at++) {
            sums[at] += terms[at];
        }
    }
    return (sums[0] - sums[1] * sums[2]) /
           sqrt((sums[3] - sums[1] * sums[1]) * (sums[4] - sums[2] * sums[2]));
}

static void a_limb_reaches_its_target_with_the_knee_to_the_pole(void **state) {
    (void)state;
    uint32_t random = 1;
    for (size_t round = 0; round < 3000; round++) {
        const animc_skeleton *skeleton = &skeletons[round % 2];
        animc_transform pose[BONES];
        double size = random_pose(&random, round, skeleton, pose);
        double distance = size * (4.3 + 4 * random_real(&random));
        double reached = fmax(size, fmin(7 * size, distance));
        double hip[3];
        double knee[3];
        double foot[3];
        float line[3];
        float pole[3];
        float target[3];
        place_of(skeleton, pose, THIGH, NULL, hip);
        random_direction(&random, 1, line);
        random_direction(&random, 5, pole);
        for (size_t i = 0; i < 3; i++) {
            target[i] = (float)(hip[i] + distance * line[i]);
        }
        assert_int_equal(animc_ik_reach(skeleton, pose, &leg, target, pole, 1),
                         reached == distance);
        place_of(skeleton, pose, SHIN, NULL, knee);
        place_of(skeleton, pose, FOOT, NULL, foot);
        for (size_t i = 0; i < 3; i++) {
            assert_near(foot[i], hip[i] + reached * line[i], 0.0005);
        }
        if (distance > 1.01 * size && distance < 6.99 * size) {
            assert_near(facing(hip, knee, line, pole), 1, 0.0001);
        }
    }
}

static void a_knee_stays_a_hinge_and_weight_takes_part_of_the_change(void **state) {
    (void)state;
    // Sides of 4 and 3 reach 5 at a right angle.
    static const float target[3] = {1, 8, 5};
    static const float weights[] = {1, 0.5F, 0};
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        animc_transform pose[BONES];
        animc_clip_sample(&skeletons[0], NULL, 0, pose);
        pose[SHIN] = about_z(30, 0, 1);
        assert_true(animc_ik_reach(&skeletons[0], pose, &leg, target, NULL, weights[i]));
        assert_about_z(&pose[SHIN], 30 + 60.0 * weights[i], 0, 1);
    }
}

static void a_bone_aims_forward_and_rolls_upright(void **state) {
    (void)state;
    static const animc_sight eye = {HEAD, {0, 0, 1}, {0, 1, 0}};
    static const float sky[3] = {0, 1, 0};
    uint32_t random = 2;
    for (size_t round = 0; round < 600; round++) {
        const animc_skeleton *skeleton = &skeletons[round % 2];
        animc_transform pose[BONES];
        double size = random_pose(&random, round, skeleton, pose);
        double head[3];
        double nose[3];
        double crown[3];
        float line[3] = {0, 0, -1}; // at first straight behind it
        if (round > 0) {
            random_direction(&random, 1, line);
        }
        place_of(skeleton, pose, HEAD, NULL, head);
        const float target[] = {(float)head[0] + 9 * line[0], (float)head[1] + 9 * line[1],
                                (float)head[2] + 9 * line[2]};
        assert_true(animc_ik_aim(skeleton, pose, &eye, target, sky, 1));
        place_of(skeleton, pose, HEAD, eye.forward, nose);
        place_of(skeleton, pose, HEAD, eye.up, crown);
        for (size_t i = 0; i < 3; i++) {
            assert_near(nose[i], head[i] + size * line[i], 0.0002);
        }
        assert_near(facing(head, crown, line, sky), 1, 0.0001);
    }
}

static void what_makes_no_sense_changes_nothing(void **state) {
    (void)state;
    static const float good[3] = {1, 4, 2};
    static const float bad[3] = {1, NAN, 2};
    static const animc_limb wrong[] = {{SHIN, THIGH, FOOT},
                                       {THIGH, SHIN, HEAD},
                                       {THIGH, SHIN, BONES},
                                       {ANIMC_NO_BONE, HIPS, HEAD}};
    const animc_skeleton *skeleton = &skeletons[1];
    animc_transform pose[BONES];
    animc_clip_sample(skeleton, NULL, 0, pose);
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(animc_ik_reach(skeleton, pose, &wrong[i], good, NULL, 1));
    }
    assert_false(animc_ik_reach(skeleton, pose, &leg, bad, NULL, 1));
    assert_false(animc_ik_aim(skeleton, pose, &(animc_sight){HEAD, {0, 0, 1}, {0}}, bad, NULL, 1));
    assert_false(animc_ik_aim(skeleton, pose, &(animc_sight){HEAD, {0}, {0}}, good, NULL, 1));
    assert_false(animc_ik_aim(skeleton, pose, &(animc_sight){BONES, {1}, {0}}, good, NULL, 1));
    assert_memory_equal(pose, offsets, sizeof pose);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layer_covers_the_bones_of_its_mask),
        cmocka_unit_test(a_mean_weighs_its_layers_whatever_their_signs),
        cmocka_unit_test(a_difference_added_to_its_reference_gives_the_pose),
        cmocka_unit_test(an_additive_clip_is_its_change_since_its_start),
        cmocka_unit_test(a_limb_reaches_its_target_with_the_knee_to_the_pole),
        cmocka_unit_test(a_knee_stays_a_hinge_and_weight_takes_part_of_the_change),
        cmocka_unit_test(a_bone_aims_forward_and_rolls_upright),
        cmocka_unit_test(what_makes_no_sense_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
