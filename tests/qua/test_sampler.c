// The sampler against libm, and the packer on clips that no .qua file can hold.
#include "base/diag.h"
#include "clip/reduce.h"
#include "gen/c/clip/clips.h"

#include <math.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

#define PI 3.14159265358979323846

static int start(void **state) {
    *state = context_new(arena_create());
    return 0;
}

static int finish(void **state) {
    arena_destroy(((Context *)*state)->arena);
    return 0;
}

static void assert_near(double got, double wanted, double tolerance) {
    if (!(fabs(got - wanted) <= tolerance)) {
        fail_msg("got %.9g, wanted %.9g", got, wanted);
    }
}

static const double axis[3] = {2.0 / 7, -3.0 / 7, 6.0 / 7};

static ClipKey turned(float time, double degrees) {
    double half = degrees * PI / 360;
    return (ClipKey){time,
                     {(float)(axis[0] * sin(half)), (float)(axis[1] * sin(half)),
                      (float)(axis[2] * sin(half)), (float)cos(half)}};
}

static void assert_turned(const float *rotation, double degrees, double tolerance) {
    ClipKey wanted = turned(0, degrees);
    double dot = 0;
    for (size_t i = 0; i < 4; i++) {
        dot += (double)rotation[i] * wanted.value[i];
    }
    for (size_t i = 0; i < 4; i++) {
        assert_near(dot < 0 ? -rotation[i] : rotation[i], wanted.value[i], tolerance);
    }
}

static ClipSet *set_of(Context *context, size_t bones, const ClipTrack *tracks, size_t count) {
    ClipSet *set = ARENA_NEW(context->arena, ClipSet);
    for (size_t i = 0; i < bones; i++) {
        VEC_PUSH(context->arena, &set->bones, clip_bone_new("bone"));
    }
    VEC_PUSH(context->arena, &set->clips,
             (Clip){.name = "clip", .duration = 64, .tracks = tracks, .track_count = count});
    return set;
}

// A bone for each arc up to a half turn, which is also more bones than one batch holds.
static void sampled_arcs_keep_the_stated_error(void **state) {
    enum { ARCS = 181 };
    ClipKey keys[ARCS][2];
    ClipTrack tracks[ARCS];
    for (uint32_t i = 0; i < ARCS; i++) {
        keys[i][0] = turned(0, 7.0 * i);
        keys[i][1] = turned(64, 7.0 * i + 0.999999 * i + (i % 2 ? 360 : 0));
        tracks[i] = (ClipTrack){i, CLIP_ROTATION, keys[i], 2};
    }
    const PackedSet *packed = clip_set_pack(*state, set_of(*state, ARCS, tracks, ARCS));
    for (int time = 0; time <= 64; time++) {
        animc_transform bones[ARCS];
        animc_clip_sample(&packed->skeleton, packed->clips, (float)time, bones);
        for (uint32_t i = 0; i < ARCS; i++) {
            assert_turned(bones[i].rotation, 7.0 * i + 0.999999 * i * time / 64,
                          time % 64 == 0 ? 0.00002 : 0.00005);
        }
    }
}

static void blends_take_the_shorter_arc_and_may_work_in_place(void **state) {
    (void)state;
    enum { ARCS = 180 };
    for (int step = 1; step < 20; step++) {
        animc_transform from[ARCS];
        animc_transform to[ARCS];
        for (int i = 0; i < ARCS; i++) {
            from[i] = (animc_transform){.translation = {20, 0, -20}, .scale = {1, 2, 3}};
            to[i] = (animc_transform){.translation = {0, 40, 0}, .scale = {3, 2, 1}};
            memcpy(from[i].rotation, turned(0, 30).value, sizeof from[i].rotation);
            memcpy(to[i].rotation, turned(0, 30 - i + i % 2 * 360).value, sizeof to[i].rotation);
        }
        animc_transform *out = step % 2 ? from : to;
        animc_clip_blend(from, to, (float)step / 20, ARCS, out);
        for (int i = 0; i < ARCS; i++) {
            assert_turned(out[i].rotation, 30 - i * step / 20.0, 0.00002);
            assert_near(out[i].translation[1], 2 * step, 1e-5);
            assert_near(out[i].scale[2], 3 - step / 10.0, 1e-6);
        }
    }
}

static void blends_give_their_ends_exactly(void **state) {
    (void)state;
    const animc_transform from = {{0.6f, 0, 0, 0.8f}, {1, 2, 3}, {4, 5, 6}};
    const animc_transform to = {{0, -0.6f, 0, -0.8f}, {7, 8, 9}, {-1, -2, -3}};
    const float weights[] = {NAN, -3, 0, 1, INFINITY};
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        animc_transform out;
        animc_clip_blend(&from, &to, weights[i], 1, &out);
        assert_memory_equal(&out, weights[i] >= 1 ? &to : &from, sizeof out);
    }
}

static void tracks_hold_their_ends_and_step_between_keys_at_one_time(void **state) {
    const ClipKey keys[] = {{10, {1}}, {10, {2}},     {20, {4}},
                            {20, {8}}, {30.5f, {29}}, {30.5f, {0}}};
    const ClipTrack track = {0, CLIP_TRANSLATION, keys, COUNT_OF(keys)};
    const PackedSet *packed = clip_set_pack(*state, set_of(*state, 1, &track, 1));
    const float cases[][2] = {{NAN, 1}, {-INFINITY, 1}, {9.9f, 1},  {10, 2},    {15, 3},
                              {20, 8},  {30, 28},       {30.5f, 0}, {1e30f, 0}, {INFINITY, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        animc_transform bone;
        animc_clip_sample(&packed->skeleton, packed->clips, cases[i][0], &bone);
        assert_near(bone.translation[0], cases[i][1], 1e-5);
    }
}

static void channels_without_keys_take_the_skeletons_rest(void **state) {
    const ClipKey five = {3, {5, 5, 5}};
    const ClipKey one = {3, {1, 1, 1}};
    const ClipTrack tracks[] = {
        {0, CLIP_SCALE, &five, 1}, {1, CLIP_SCALE, &one, 1}, {1, CLIP_ROTATION, NULL, 0}};
    ClipSet *set = set_of(*state, 2, tracks, COUNT_OF(tracks));
    const animc_transform rest = {{0.6f, 0, 0, 0.8f}, {1, 2, 3}, {5, 5, 5}};
    set->bones.items[0].rest = set->bones.items[1].rest = rest;
    const PackedSet *packed = clip_set_pack(*state, set);
    assert_int_equal(packed->lengths[0].floats, 3);

    animc_transform bones[2];
    animc_clip_sample(&packed->skeleton, packed->clips, 0, bones);
    assert_memory_equal(&bones[0], &rest, sizeof rest);
    assert_near(bones[1].scale[0], 1, 0);
    assert_near(bones[1].translation[2], 3, 0);
    animc_clip_sample(&packed->skeleton, NULL, 0, bones);
    assert_memory_equal(&bones[1], &rest, sizeof rest);

    const char *const suffixes[] = {"A", "B"};
    Buf code = buf_new(((Context *)*state)->arena);
    c_clips_define(&code, packed, &(ClipNames){"m", "M_", suffixes, "M_CLIP_", suffixes});
    assert_non_null(strstr(buf_text(&code), "[M_B] = {{0.6f, 0.0f, 0.0f, 0.8f}, "
                                            "{1.0f, 2.0f, 3.0f}, {5.0f, 5.0f, 5.0f}},"));
    assert_non_null(strstr(buf_text(&code), "m_skeleton = {2, NULL, m_rest};"));
}

static void thinning_leaves_no_arc_whose_way_is_in_doubt(void **state) {
    (void)state;
    for (size_t degrees = 170; degrees <= 180; degrees += 10) {
        ClipKey keys[11];
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            keys[i] = turned((float)i, (double)(degrees * i) / 10);
        }
        assert_int_equal(clip_keys_thin(keys, COUNT_OF(keys), CLIP_ROTATION, 0.0001f),
                         degrees == 180 ? 3 : 2);
    }
}

static void a_track_may_have_65535_keys(void **state) {
    Context *context = *state;
    ClipKey *keys = ARENA_ARRAY(context->arena, ClipKey, CLIP_MAX_TRACK_KEYS + 1);
    for (size_t i = 0; i <= CLIP_MAX_TRACK_KEYS; i++) {
        keys[i] = (ClipKey){(float)i, {(float)(i % 7)}};
    }
    ClipTrack track = {0, CLIP_SCALE, keys, CLIP_MAX_TRACK_KEYS};
    const PackedSet *packed = clip_set_pack(context, set_of(context, 1, &track, 1));
    animc_transform bone;
    animc_clip_sample(&packed->skeleton, packed->clips, 65531.5f, &bone);
    assert_near(bone.scale[0], 4.5, 0);
    track.key_count++;
    assert_null(clip_set_pack(context, set_of(context, 1, &track, 1)));
    assert_string_equal(context->diagnostics->list.items[0].code, "too-many-keys");
}

static void matrices_ignore_a_rotations_length(void **state) {
    (void)state;
    const animc_skeleton skeleton = {.bone_count = 2};
    const animc_transform bones[] = {{{0, 0, 3, 3}, {7, 8, 9}, {2, 4, 6}}, {.scale = {1, 1, 1}}};
    const animc_matrix wanted[] = {{{{0, -4, 0, 7}, {2, 0, 0, 8}, {0, 0, 6, 9}}},
                                   {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}};
    animc_matrix got[2];
    animc_clip_matrices(&skeleton, bones, got);
    for (size_t i = 0; i < 24; i++) {
        assert_near(got[i / 12].m[i / 4 % 3][i % 4], wanted[i / 12].m[i / 4 % 3][i % 4], 1e-6);
    }
}

static void a_child_follows_a_parent_that_is_listed_after_it(void **state) {
    const ClipKey quarter_turn = {0, {0, 0, 1, 1}};
    const ClipTrack track = {1, CLIP_ROTATION, &quarter_turn, 1};
    ClipSet *set = set_of(*state, 2, &track, 1);
    set->bones.items[0].parent = 1;
    set->bones.items[1].joint[0] = 5;
    VEC_PUSH(((Context *)*state)->arena, &set->clips, (Clip){.name = "no keys"});
    const PackedSet *packed = clip_set_pack(*state, set);
    for (size_t clip = 0; clip < 2; clip++) {
        animc_transform bones[2];
        animc_matrix matrices[2];
        animc_clip_sample(&packed->skeleton, &packed->clips[clip], 0, bones);
        animc_clip_matrices(&packed->skeleton, bones, matrices);
        assert_near(matrices[0].m[0][3], clip == 0 ? 5 : 0, 1e-5);
        assert_near(matrices[0].m[1][3], clip == 0 ? -5 : 0, 1e-5);
    }
}

// The bone's x is the frame.
static void following_survives_ticks_that_are_skipped_or_drawn_twice(void **state) {
    const ClipKey keys[] = {{0, {0}}, {64, {64}}};
    const ClipTrack track = {0, CLIP_TRANSLATION, keys, 2};
    const PackedSet *packed = clip_set_pack(*state, set_of(*state, 1, &track, 1));
    const struct {
        animc_playhead playhead; // motion, frame, heading, step, length
        float between;
        float x;
    } calls[] = {
        {{0, 40, 0, 2, 5}, 0, 40},       // nothing was on screen to blend from
        {{0, 8, 1, 0, 0}, 0.25f, 8.25f}, // playing
        {{0, 8, -1, 0, 0}, 7, 7},        // backwards, and at most a tick
        {{0, 8, 1, 0, 0}, NAN, 8},
        {{1, 40, 0, 0, 5}, 0.5f, 12}, // a fill-up from 8...
        {{1, 40, 0, 0, 5}, 0, 8},     // ...which a second look does not restart
        {{1, 40, 0, 2, 5}, 0, 24},
        {{1, 40, 0, 1, 5}, 0, 28},     // the same one again from 24, its step 0 not drawn
        {{2, 40, 0, 2, 5}, 0, 34},     // another motion
        {{2, 2, 0, 2, 5}, 0, 18},      // another target frame
        {{2, 2, 1, 4, 5}, 0.5f, 2.5f}, // the last step plays on
        {{3, 30, 0, 0, 1}, 0, 30},     // a single step is the last
    };
    animc_shown shown = {0};
    animc_transform from = {0};
    animc_transform bone = {0};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        animc_clip_follow(&packed->skeleton, packed->clips, &calls[i].playhead, calls[i].between,
                          &shown, &from, &bone);
        assert_near(bone.translation[0], calls[i].x, 1e-5);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(sampled_arcs_keep_the_stated_error),
        TEST(blends_take_the_shorter_arc_and_may_work_in_place),
        TEST(blends_give_their_ends_exactly),
        TEST(tracks_hold_their_ends_and_step_between_keys_at_one_time),
        TEST(channels_without_keys_take_the_skeletons_rest),
        TEST(thinning_leaves_no_arc_whose_way_is_in_doubt),
        TEST(a_track_may_have_65535_keys),
        TEST(matrices_ignore_a_rotations_length),
        TEST(a_child_follows_a_parent_that_is_listed_after_it),
        TEST(following_survives_ticks_that_are_skipped_or_drawn_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
