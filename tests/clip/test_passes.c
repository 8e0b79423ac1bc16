// Timing, root travel, pivots, rigs and compression, on random skeletons that no fixture has.
#include "base/diag.h"
#include "clip/pivots.h"
#include "clip/poses.h"
#include "clip/rig.h"

#include <math.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

enum { MOST_BONES = 80 };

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

static float random_real(uint32_t *random) {
    return (float)(animc_random(random) % 2001) / 1000 - 1;
}

static void random_value(uint32_t *random, ClipChannel channel, float *value) {
    float size = 1 + random_real(random) / 8;
    for (size_t i = 0; i < clip_channel_width(channel); i++) {
        value[i] = channel == CLIP_SCALE ? size : random_real(random);
    }
    if (channel == CLIP_ROTATION) {
        quaternion_store(quaternion_of(value), value);
    }
}

// Parents come first. The clip moves about half of the channels, with keys on frames 0 to 12.
static ClipSet *random_set(Arena *arena, uint32_t *random, uint32_t count) {
    ClipSet *set = ARENA_NEW(arena, ClipSet);
    VEC(ClipTrack) tracks = {0};
    for (uint32_t i = 0; i < count; i++) {
        ClipBone bone = clip_bone_new(str_format(arena, "b%u", (unsigned)i));
        bone.parent = i == 0 || i == 9 ? NAME_NONE : animc_random(random) % i;
        random_value(random, CLIP_ROTATION, bone.rest.rotation);
        random_value(random, CLIP_TRANSLATION, bone.rest.translation);
        random_value(random, CLIP_SCALE, bone.rest.scale);
        VEC_PUSH(arena, &set->bones, bone);
        for (ClipChannel channel = CLIP_ROTATION; channel < CLIP_CHANNEL_COUNT; channel++) {
            ClipTrack track = {i, channel, NULL, 1 + animc_random(random) % 5};
            ClipKey *keys = ARENA_ARRAY(arena, ClipKey, track.key_count);
            for (size_t at = 0; at < track.key_count; at++) {
                keys[at].time = 3 * (float)at;
                random_value(random, channel, keys[at].value);
            }
            track.keys = keys;
            if (animc_random(random) % 2 == 0) {
                VEC_PUSH(arena, &tracks, track);
            }
        }
    }
    VEC_PUSH(
        arena, &set->clips,
        (Clip){.name = "c", .duration = 12, .tracks = tracks.items, .track_count = tracks.count});
    return set;
}

static void place(const ClipSet *set, const Clip *clip, float time, Affine *world) {
    animc_transform pose[MOST_BONES];
    clip_pose_at(set, clip, time, pose);
    for (size_t i = 0; i < set->bones.count; i++) {
        const ClipBone *bone = &set->bones.items[i];
        world[i] = affine_of(&pose[i], bone->joint);
        if (bone->parent != NAME_NONE) {
            world[i] = affine_multiply(&world[bone->parent], &world[i]);
        }
    }
}

// ---- Timing ----

static void lengths_follow_rate_speed_and_loop(void **state) {
    (void)state;
    const Clip second = {.duration = 4800, .ticks_per_second = 4800};
    const Clip frames = {.duration = 20, .loop = LOOP_JUMP, .jump = 5};
    assert_int_equal(clip_length_in_ticks(&second, (ClipTiming){0}), 61);
    assert_int_equal(clip_length_in_ticks(&second, (ClipTiming){.loop = LOOP_REPEAT}), 60);
    assert_int_equal(clip_length_in_ticks(&second, (ClipTiming){.rate = 30, .speed = -2}), 16);
    assert_int_equal(clip_length_in_ticks(&second, (ClipTiming){.speed = 1e-30}),
                     CLIP_MAX_FRAMES + 1);
    assert_int_equal(clip_length_in_ticks(&frames, (ClipTiming){.loop = LOOP_REPEAT}), 21);
    assert_int_equal(clip_jump_in_ticks(&frames, (ClipTiming){.frames = 41}), 10);
    assert_int_equal(clip_jump_in_ticks(&frames, (ClipTiming){.speed = -1}), 15);
}

static void a_stretched_or_reversed_clip_shows_the_same_poses(void **state) {
    Arena *arena = ((Context *)*state)->arena;
    uint32_t random = 1;
    const ClipSet *set = random_set(arena, &random, 12);
    Clip timed = clip_in_ticks(arena, set->clips.items, (ClipTiming){.frames = 37, .speed = -1});
    assert_near(timed.duration, 36, 0);
    for (int frame = 0; frame <= 36; frame++) {
        Affine wanted[MOST_BONES];
        Affine got[MOST_BONES];
        place(set, set->clips.items, (float)(36 - frame) / 3, wanted);
        place(set, &timed, (float)frame, got);
        assert_near(timed.look_start + timed.look_pace * (float)frame, (36 - frame) / 3.0, 1e-5);
        for (size_t i = 0; i < set->bones.count * 12; i++) {
            assert_near(got[i / 12].m[i % 12 / 4][i % 4], wanted[i / 12].m[i % 12 / 4][i % 4],
                        1e-4);
        }
    }
}

// ---- Root travel ----

static void the_pose_in_place_and_its_travel_make_up_the_clip(void **state) {
    Arena *arena = ((Context *)*state)->arena;
    uint32_t random = 2;
    for (uint32_t round = 0; round < 60; round++) {
        const ClipSet *set = random_set(arena, &random, 5);
        Clip in_place = set->clips.items[0];
        uint32_t bone = round % 5;
        unsigned up = round % 3;
        const Travel *travel = clip_take_travel(arena, set, &in_place, bone, up);
        Affine first[MOST_BONES];
        place(set, set->clips.items, 0, first);
        for (size_t frame = 0; frame <= 12; frame++) {
            Affine wanted[MOST_BONES];
            Affine got[MOST_BONES];
            place(set, set->clips.items, (float)frame, wanted);
            place(set, &in_place, (float)frame, got);
            for (size_t axis = 0; axis < 3; axis++) {
                double at = got[bone].m[axis][3];
                assert_near(at + travel[frame].by[axis], wanted[bone].m[axis][3], 1e-4);
                assert_near(at, (axis == up ? wanted : first)[bone].m[axis][3], 1e-4);
            }
        }
    }
}

// ---- Pivots ----

static void keys_about_pivots_carry_the_rest_pose_to_the_same_places(void **state) {
    Arena *arena = ((Context *)*state)->arena;
    uint32_t random = 3;
    const ClipSet *local = random_set(arena, &random, 20);
    const Clip *clip = local->clips.items;
    const RestFrame *frames = clip_rest_frames(arena, local);
    Affine rest[MOST_BONES];
    place(local, &(Clip){0}, 0, rest);
    ClipSet pivots = {.space = BONES_ABOUT_PIVOTS};
    for (size_t i = 0; i < local->bones.count; i++) {
        ClipBone bone = clip_bone_new("");
        bone.parent = local->bones.items[i].parent;
        for (size_t axis = 0; axis < 3; axis++) {
            bone.joint[axis] = (float)rest[i].m[axis][3];
        }
        VEC_PUSH(arena, &pivots.bones, bone);
    }
    ClipTrack there[3 * MOST_BONES];
    ClipTrack back[3 * MOST_BONES];
    for (size_t i = 0; i < clip->track_count; i++) {
        there[i] = clip_track_to_pivot(arena, &clip->tracks[i], &frames[clip->tracks[i].bone]);
        back[i] = clip_track_to_local_frame(arena, &there[i], &frames[there[i].bone]);
    }
    Affine wanted[MOST_BONES];
    Affine skin[MOST_BONES];
    Affine again[MOST_BONES];
    place(local, clip, 4, wanted);
    place(&pivots, &(Clip){.tracks = there, .track_count = clip->track_count}, 4, skin);
    place(local, &(Clip){.tracks = back, .track_count = clip->track_count}, 4, again);
    for (size_t bone = 0; bone < local->bones.count; bone++) {
        Affine got = affine_multiply(&skin[bone], &rest[bone]);
        for (size_t i = 0; i < 12; i++) {
            assert_near(got.m[i / 4][i % 4], wanted[bone].m[i / 4][i % 4], 2e-4);
            assert_near(again[bone].m[i / 4][i % 4], wanted[bone].m[i / 4][i % 4], 2e-4);
        }
    }
}

// ---- Rigs ----

static void a_rig_places_a_crowd_as_the_exact_call_does(void **state) {
    enum { CROWD = 11 };
    Context *context = *state;
    uint32_t random = 4;
    for (uint32_t count = 1; count < MOST_BONES; count += 3) {
        ClipSet *set = random_set(context->arena, &random, count);
        animc_node nodes[MOST_BONES] = {0};
        for (size_t i = 0; i < count; i++) {
            nodes[i].parent = (uint16_t)set->bones.items[i].parent;
            nodes[i].sheared = i == 2;
            random_value(&random, CLIP_TRANSLATION, nodes[i].local.m[i % 3]);
            if (count % 2 == 0) {
                random_value(&random, CLIP_TRANSLATION, set->bones.items[i].joint);
            }
        }
        const PackedSet *packed = clip_set_pack(context, set);
        const animc_model model = {.nodes = nodes, .node_count = (uint16_t)count};
        const animc_rig rig = {&packed->skeleton,
                               clip_rig_steps(context->arena, packed, count % 2 ? nodes : NULL),
                               &nodes[2].local};
        static animc_transform poses[CROWD][MOST_BONES];
        static animc_matrix got[CROWD * MOST_BONES];
        for (size_t i = 0; i < CROWD; i++) {
            animc_clip_sample(&packed->skeleton, packed->clips, (float)i, poses[i]);
        }
        animc_rig_place(&rig, poses[0], sizeof poses[0], got, CROWD);
        for (size_t member = 0; member < CROWD; member++) {
            animc_matrix wanted[MOST_BONES];
            if (count % 2) {
                animc_model_place(&model, poses[member], wanted);
            } else {
                animc_clip_matrices(&packed->skeleton, poses[member], wanted);
            }
            for (size_t i = 0; i < (size_t)12 * count; i++) {
                assert_near(got[member * count + i / 12].m[i % 12 / 4][i % 4],
                            wanted[i / 12].m[i % 12 / 4][i % 4], 2e-5);
            }
        }
    }
}

static void the_bushiest_skeleton_has_slots_enough(void **state) {
    Context *context = *state;
    ClipSet set = {0};
    for (uint32_t i = 0; i < CLIP_MAX_BONES; i++) {
        VEC_PUSH(context->arena, &set.bones, clip_bone_new(""));
        VEC_LAST(&set.bones).parent = i > 0 ? (i - 1) / 2 : NAME_NONE;
    }
    const animc_rig_step *steps =
        clip_rig_steps(context->arena, clip_set_pack(context, &set), NULL);
    for (size_t i = 0; i < CLIP_MAX_BONES; i++) {
        assert_in_range(steps[i].slot, 0, ANIMC_RIG_SLOTS - 1);
    }
}

// ---- Compression ----

static void assert_within(const ClipSet *set, const PackedSet *packed, const ClipTolerance *bound) {
    for (int frame = 0; frame <= 12; frame++) {
        Affine wanted[MOST_BONES];
        animc_transform pose[MOST_BONES];
        animc_matrix got[MOST_BONES];
        place(set, set->clips.items, (float)frame, wanted);
        animc_clip_sample(&packed->skeleton, packed->clips, (float)frame, pose);
        animc_clip_matrices(&packed->skeleton, pose, got);
        for (size_t bone = 0; bone < set->bones.count; bone++) {
            animc_transform alone;
            animc_clip_sample_bone(&packed->skeleton, packed->clips, (float)frame, (unsigned)bone,
                                   &alone);
            assert_memory_equal(&alone, &pose[bone], sizeof alone);
            for (size_t row = 0; row < 3; row++) {
                assert_near(got[bone].m[row][3], wanted[bone].m[row][3], bound->distance);
            }
        }
    }
}

static void every_form_holds_on_skeletons_of_any_size(void **state) {
    Context *context = *state;
    uint32_t random = 5;
    size_t forms[CLIP_FORM_FLAT + 1] = {0};
    for (uint32_t count = 1; count < MOST_BONES; count += 1 + count / 3) {
        const ClipSet *set = random_set(context->arena, &random, count);
        // The last is finer than the keys of the plain form.
        const ClipTolerance bounds[] = {{.distance = 0.05, .reach = 1},
                                        {.distance = 0.01, .reach = 1, .prefer_speed = true},
                                        {.distance = 0.0002, .reach = 1}};
        for (const ClipTolerance *bound = bounds; bound < bounds + COUNT_OF(bounds); bound++) {
            const PackedSet *packed = clip_set_pack_within(context, set, bound);
            assert_non_null(packed);
            assert_within(set, packed, bound);
            assert_true(bound->prefer_speed || packed->bytes <= packed->exact->bytes);
            forms[clip_form(packed, 0)]++;
        }
    }
    assert_true(forms[CLIP_FORM_SHORT_KEYS] > 0 && forms[CLIP_FORM_FLAT] > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_follow_rate_speed_and_loop),
        cmocka_unit_test(a_stretched_or_reversed_clip_shows_the_same_poses),
        cmocka_unit_test(the_pose_in_place_and_its_travel_make_up_the_clip),
        cmocka_unit_test(keys_about_pivots_carry_the_rest_pose_to_the_same_places),
        cmocka_unit_test(a_rig_places_a_crowd_as_the_exact_call_does),
        cmocka_unit_test(the_bushiest_skeleton_has_slots_enough),
        cmocka_unit_test(every_form_holds_on_skeletons_of_any_size),
    };
    return cmocka_run_group_tests(tests, start, finish);
}
