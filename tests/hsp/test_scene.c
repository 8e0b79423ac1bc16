// The calls that a game makes on a scene. What lists do is the property test's.
#include "animc_scene_pool.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { CAPACITY = 200, ROBOT = 0, RISE = 0, PAUSE = 1, FINGERPRINT = 7 };
enum { WORLD_END = ANIMC_SAVE_HEAD + 35, OBJECT_BYTES = 248 };

static const animc_scene_event events[] = {
    {.op = ANIMC_DO_END},
    {.op = ANIMC_DO_ADD, .group = ANIMC_POS, .value = {0, 1, 0}},
    {.op = ANIMC_DO_WAIT, .number = 9},
    {.op = ANIMC_DO_END},
    {.op = ANIMC_DO_PLAY, .number = 1, .ordered = 1},
    {.op = ANIMC_DO_EPRIM},
    {.op = ANIMC_DO_WAIT, .number = 9},
    {.op = ANIMC_DO_END},
};
static const uint32_t list_rows[] = {1, 4};
static const float clip_lengths[] = {40, 100};
static const animc_scene_model_row models[] = {{.reach = {1, 1, 1}, .speed = 15, .clip_count = 2}};
static const animc_scene_opening opening[] = {
    {.id = 0, .model = ANIMC_NO_MODEL, .lists = {-1, -1, -1, -1}},
    {.id = 1, .model = ANIMC_NO_MODEL, .lists = {-1, -1, -1, -1}},
};
static const animc_script script = {
    .fingerprint = FINGERPRINT,
    .events = events,
    .event_count = 8,
    .list_rows = list_rows,
    .list_count = 2,
    .models = models,
    .model_count = 1,
    .clip_lengths = clip_lengths,
    .objects = opening,
    .object_count = 2,
};

typedef struct Pool {
    ANIMC_SCENE_POOL(CAPACITY);
} Pool;

typedef struct Game {
    animc_scene scene;
    Pool pool;
    uint8_t saved[ANIMC_SCENE_SAVE_MAX(CAPACITY)];
} Game;

static int set_up(void **state) {
    Game *game = test_malloc(sizeof *game);
    animc_scene_attach(&game->scene, &script, &game->pool, CAPACITY);
    *state = game;
    return !animc_scene_reset(&game->scene, 1);
}

static int tear_down(void **state) {
    test_free(*state);
    return 0;
}

static void assert_group(const animc_scene *scene, int id, int group, float x, float y, float z) {
    assert_memory_equal(animc_scene_get(scene, id, group), ((float[]){x, y, z}), 3 * sizeof x);
}

static void tick(animc_scene *scene, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        animc_scene_tick(scene);
    }
}

static void change_everything(animc_scene *scene, int id) {
    animc_scene_delete(scene, id);
    animc_scene_set(scene, id, ANIMC_POS, 1, 2, 3);
    animc_scene_add(scene, id, ANIMC_POS, 1, 2, 3);
    animc_scene_set_mode(scene, id, 1, ANIMC_BITS_ON);
    animc_scene_set_groups(scene, id, 1, 1);
    animc_scene_set_reach(scene, id, 1, 2, 3);
    animc_scene_set_parent(scene, id, 0);
    animc_scene_set_cells(scene, id, 2, 2);
    animc_scene_play(scene, id, 1, false);
    animc_scene_set_speed(scene, id, 1);
}

static void wrong_ids_read_as_nothing_and_change_nothing(void **state) {
    Game *game = *state;
    animc_scene *scene = &game->scene;
    Pool *before = test_malloc(sizeof *before);
    *before = game->pool;
    const int ids[] = {-1, 2, CAPACITY, INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < sizeof ids / sizeof *ids; i++) {
        int id = ids[i];
        change_everything(scene, id);
        assert_false(animc_scene_exists(scene, id) || animc_scene_alive(scene, id) ||
                     animc_scene_clip_ended(scene, id));
        assert_int_equal(animc_scene_start(scene, id, RISE, 0), -1);
        assert_int_equal(animc_scene_running(scene, id, 0), ANIMC_NO_LIST);
        assert_int_equal(animc_scene_model(scene, id), ANIMC_NO_MODEL);
        assert_int_equal(animc_scene_hit(scene, id, 9, 1), -1);
        assert_int_equal(animc_scene_field(scene, id, ANIMC_FIELD_FLAG), 0);
        assert_int_equal(animc_scene_uv(scene, id)[1] | animc_scene_cell(scene, id), 0);
        assert_int_equal(animc_scene_clip(scene, id) | animc_scene_clip_elapsed(scene, id), 0);
        assert_true(animc_scene_clip_time(scene, id) == 0);
        assert_group(scene, id, ANIMC_SCALE, 0, 0, 0);
    }
    animc_scene_set(scene, 0, ANIMC_GROUP_COUNT, 1, 2, 3);
    animc_scene_set_field(scene, 0, ANIMC_FIELD_COUNT, 1);
    animc_scene_set_border(scene, 1, 2, 3, 3);
    animc_scene_play(scene, 0, 32768, false);
    assert_int_equal(animc_scene_field(scene, 0, -1), 0);
    assert_int_equal(animc_scene_start(scene, 0, 2, 0), -1);
    assert_int_equal(animc_scene_start(scene, 0, RISE, ANIMC_SLOT_COUNT), -1);
    assert_int_equal(animc_scene_running(scene, 0, ANIMC_SLOT_COUNT), ANIMC_NO_LIST);
    assert_memory_equal(before, &game->pool, sizeof *before);
    test_free(before);
}

static void the_lowest_free_id_is_taken_until_the_pool_is_full(void **state) {
    Game *game = *state;
    animc_scene *scene = &game->scene;
    const uint32_t capacities[] = {CAPACITY, 64, 33};
    for (size_t i = 0; i < sizeof capacities / sizeof *capacities; i++) {
        animc_scene_attach(scene, &script, &game->pool, capacities[i]);
        assert_true(animc_scene_reset(scene, 1));
        for (uint32_t id = 2; id < capacities[i]; id++) {
            assert_int_equal(animc_scene_spawn(scene, 65535, 0, ANIMC_NO_LIST), id);
        }
        assert_int_equal(animc_scene_spawn(scene, ROBOT, 0, ANIMC_NO_LIST), -1);
        assert_int_equal(animc_scene_model(scene, 2), ANIMC_NO_MODEL);
        animc_scene_delete(scene, 32);
        animc_scene_delete(scene, 5);
        assert_int_equal(animc_scene_next(scene, 4), 6);
        assert_int_equal(animc_scene_spawn(scene, ROBOT, 0, ANIMC_NO_LIST), 5);
        assert_int_equal(animc_scene_spawn(scene, ROBOT, 0, ANIMC_NO_LIST), 32);
    }
    animc_scene_attach(scene, &script, &game->pool, 1);
    assert_false(animc_scene_reset(scene, 1));
    animc_scene_delete(scene, 0);
    assert_int_equal(animc_scene_next(scene, -1), -1);
}

static void slots_fill_up_and_empty(void **state) {
    animc_scene *scene = *state;
    for (int slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
        assert_int_equal(animc_scene_start(scene, 0, RISE, ANIMC_ANY_SLOT), slot);
    }
    assert_int_equal(animc_scene_start(scene, 0, RISE, ANIMC_ANY_SLOT), -1);
    animc_scene_start(scene, 0, ANIMC_NO_LIST, 2);
    assert_int_equal(animc_scene_start(scene, 0, PAUSE, ANIMC_ANY_SLOT), 2);
    animc_scene_add(scene, 0, ANIMC_POS, 1, 0.5F, 0);
    tick(scene, 20);
    assert_group(scene, 0, ANIMC_POS, 1, 30.5F, 0);
    assert_int_equal(animc_scene_running(scene, 0, 3), ANIMC_NO_LIST);
}

static void clips_loop_queue_and_freeze(void **state) {
    animc_scene *scene = *state;
    int id = animc_scene_spawn(scene, ROBOT, 0, ANIMC_NO_LIST);
    tick(scene, 2);
    assert_false(animc_scene_clip_ended(scene, id));
    tick(scene, 1);
    assert_true(animc_scene_clip_ended(scene, id) && animc_scene_clip_time(scene, id) == 5);
    assert_int_equal(animc_scene_clip_elapsed(scene, id), 45);

    animc_scene_play(scene, id, 1, true);
    animc_scene_set_speed(scene, id, 17.5F);
    tick(scene, 1);
    assert_true(!animc_scene_clip_ended(scene, id) && animc_scene_clip(scene, id) == 0);
    tick(scene, 2);
    assert_true(animc_scene_clip(scene, id) == 1 && animc_scene_clip_time(scene, id) == 15);

    animc_scene_play(scene, id, -1, true);
    tick(scene, 20);
    assert_true(animc_scene_clip(scene, id) == 1 && animc_scene_clip_time(scene, id) == 100);

    animc_scene_play(scene, id, 2, false); // the model has no such clip, so it never ends
    tick(scene, 10);
    animc_scene_play(scene, id, -1, false);
    tick(scene, 10);
    assert_true(!animc_scene_clip_ended(scene, id) && animc_scene_clip_time(scene, id) == 150);
}

static void an_event_with_no_speed_plays_at_the_models(void **state) {
    animc_scene *scene = *state;
    int id = animc_scene_spawn(scene, ROBOT, 0, PAUSE);
    tick(scene, 2);
    assert_true(animc_scene_clip(scene, id) == 1 && animc_scene_clip_time(scene, id) == 30);
}

static void elapsed_time_saturates(void **state) {
    animc_scene *scene = *state;
    const float speeds[] = {1e30F, -1e30F, NAN};
    const int32_t elapsed[] = {INT32_MAX, -INT32_MAX, 0};
    for (size_t i = 0; i < sizeof speeds / sizeof *speeds; i++) {
        int id = animc_scene_spawn(scene, ROBOT, 0, ANIMC_NO_LIST);
        animc_scene_set_speed(scene, id, speeds[i]);
        tick(scene, 1);
        assert_int_equal(animc_scene_clip_elapsed(scene, id), elapsed[i]);
    }
}

static void a_corrupt_cursor_empties_its_slot(void **state) {
    Game *game = *state;
    game->pool.cores[0].slot.cursor = 1000;
    tick(&game->scene, 1);
    assert_int_equal(game->pool.cores[0].slot.cursor, 0);
}

static void objects_at_no_finite_place_touch_nothing(void **state) {
    animc_scene *scene = *state;
    animc_scene_sweep work[ANIMC_SCENE_SWEEP_COUNT(CAPACITY)];
    animc_scene_set_groups(scene, 0, 1, 0);
    animc_scene_set_reach(scene, 0, 1, 1, 1);
    animc_scene_set_groups(scene, 1, 0, 1);
    for (int axis = 0; axis < 4; axis++) {
        animc_scene_set(scene, 1, ANIMC_POS, axis == 0 ? NAN : 0, axis == 1 ? INFINITY : 0,
                        axis == 2 ? -INFINITY : 0);
        assert_int_equal(animc_scene_pairs(scene, 1, work, NULL, 0), axis == 3);
    }
}

static void absurd_speeds_keep_the_time_inside_the_clip(void **state) {
    animc_scene *scene = *state;
    int id = animc_scene_spawn(scene, ROBOT, 0, ANIMC_NO_LIST);
    for (int step = 0; step < 3000; step++) {
        animc_scene_set_speed(scene, id, ldexpf(1 + (float)step / 3001, 20 + step % 120));
        tick(scene, 1);
        assert_true(animc_scene_clip_time(scene, id) >= 0 && animc_scene_clip_time(scene, id) < 40);
    }
}

// There are enough objects for batches, which must not change what a child sees.
static void a_landed_object_follows_its_parent_in_order_of_id(void **state) {
    animc_scene *scene = *state;
    int child = animc_scene_spawn(scene, ROBOT, ANIMC_OBJ_LAND, ANIMC_NO_LIST);
    while (animc_scene_spawn(scene, ROBOT, ANIMC_OBJ_MOVE, RISE) >= 0) {
    }
    animc_scene_set(scene, 150, ANIMC_DIR, 1, 0, 2);
    animc_scene_set_ground(scene, 7);
    animc_scene_set_parent(scene, child, 150);
    tick(scene, 3);
    assert_group(scene, child, ANIMC_POS, 2, 7, 4);
    animc_scene_set_parent(scene, child, -1);
    tick(scene, 3);
    assert_group(scene, child, ANIMC_POS, 2, 7, 4);
}

static void borders_wrap_and_kill(void **state) {
    animc_scene *scene = *state;
    int id = animc_scene_spawn(scene, ROBOT, ANIMC_OBJ_MOVE, ANIMC_NO_LIST);
    animc_scene_set_mode(scene, id, ANIMC_OBJ_BORDER, ANIMC_BITS_ON);
    animc_scene_set(scene, id, ANIMC_DIR, 2, -1, 0);
    animc_scene_set_border(scene, 10, 10, 10, ANIMC_BORDER_SIZE);
    animc_scene_set_wrap(scene, 1);
    tick(scene, 3);
    assert_group(scene, id, ANIMC_POS, -4, -3, 0);
    animc_scene_set_border(scene, -9, -4, -9, ANIMC_BORDER_LOW);
    animc_scene_set_border(scene, -3, 9, 9, ANIMC_BORDER_HIGH);
    tick(scene, 1);
    assert_group(scene, id, ANIMC_POS, -8, -4, 0);
    assert_true(animc_scene_alive(scene, id));
    tick(scene, 1);
    assert_true(animc_scene_exists(scene, id) && !animc_scene_alive(scene, id));
    tick(scene, 1);
    assert_false(animc_scene_exists(scene, id));
}

static void searches_skip_the_dead_and_the_excluded(void **state) {
    animc_scene *scene = *state;
    for (int i = 0; i < 4; i++) {
        animc_scene_set_groups(scene, animc_scene_spawn(scene, ROBOT, 0, -1), i == 3 ? 4 : 2, 2);
    }
    animc_scene_set_field(scene, 2, ANIMC_FIELD_FLAG, 0);
    animc_scene_set_field(scene, 3, ANIMC_FIELD_MODE, ANIMC_OBJ_HIDE);
    assert_int_equal(animc_scene_find(scene, -1, 0, 6), 3);
    assert_int_equal(animc_scene_find(scene, -1, ANIMC_OBJ_HIDE, 6), 4);
    assert_int_equal(animc_scene_find(scene, 4, 0, 2), -1);
    assert_int_equal(animc_scene_find(scene, -1, 0, 0), -1);

    animc_scene_set(scene, 5, ANIMC_POS, 3, 0, 0);
    assert_int_equal(animc_scene_hit(scene, 4, 1, 0), 3);
    assert_int_equal(animc_scene_hit(scene, 4, 3, 4), -1);
    animc_scene_set_reach(scene, 5, 1.5F, 1, 1);
    assert_int_equal(animc_scene_hit(scene, 4, 3, 4), 5);

    animc_scene_sweep work[ANIMC_SCENE_SWEEP_COUNT(CAPACITY)];
    animc_scene_pair pairs[2] = {{0, 0}, {9, 9}};
    size_t count = animc_scene_pairs(scene, 1, work, pairs, 1);
    assert_true(count > 1 && pairs[0].seeker != 0 && pairs[1].seeker == 9);
}

static void assert_refused(Game *game, size_t size, size_t at, uint8_t value) {
    uint8_t old = game->saved[at];
    game->saved[at] = value;
    animc_save_seal(game->saved, size, ANIMC_SAVED_SCENE, game->saved[1], FINGERPRINT);
    assert_false(animc_scene_load(&game->scene, game->saved, size));
    assert_true(animc_scene_exists(&game->scene, 3));
    game->saved[at] = old;
    animc_save_seal(game->saved, size, ANIMC_SAVED_SCENE, 1, FINGERPRINT);
}

static void loading_refuses_what_no_save_wrote(void **state) {
    Game *game = *state;
    animc_scene *scene = &game->scene;
    animc_scene_spawn(scene, ROBOT, 0, RISE);
    animc_scene_start(scene, 2, PAUSE, 1);
    animc_scene_set_parent(scene, 2, 0);
    size_t size = animc_scene_save(scene, game->saved, sizeof game->saved);
    assert_int_equal(size, ANIMC_SCENE_SAVE_MAX(3));
    assert_int_equal(animc_scene_save(scene, game->saved, size - 1), 0);
    animc_scene_spawn(scene, ROBOT, 0, RISE);

    size_t last = WORLD_END + 2 * OBJECT_BYTES;
    assert_refused(game, size, 1, 2);             // a later version
    assert_refused(game, size, WORLD_END - 2, 2); // a count that is not the size's
    assert_refused(game, size, last, 1);          // an id twice
    assert_refused(game, size, last, CAPACITY);   // an id beyond the pool
    assert_refused(game, size, last + 2, 3);      // no such list
    assert_refused(game, size, last + 4, 3);      // an event beyond its list
    assert_refused(game, size, last + 14, 4);     // the same in the last list
    assert_false(animc_scene_load(scene, game->saved, 20));
    assert_true(animc_scene_load(scene, game->saved, size));
    assert_false(animc_scene_exists(scene, 3));
    assert_int_equal(scene->world->followers, 1);
}

static void every_nan_is_saved_as_one(void **state) {
    Game *game = *state;
    uint8_t other[ANIMC_SCENE_SAVE_MAX(2)];
    animc_scene_set_ground(&game->scene, NAN);
    animc_scene_save(&game->scene, game->saved, sizeof other);
    animc_scene_set_ground(&game->scene, -NAN);
    assert_int_equal(animc_scene_save(&game->scene, other, sizeof other), sizeof other);
    assert_memory_equal(game->saved, other, sizeof other);
}

static void children_are_freed_with_their_parent(void **state) {
    Game *game = *state;
    animc_scene *scene = &game->scene;
    for (int i = 0; i < 4; i++) {
        animc_scene_spawn(scene, ROBOT, 0, ANIMC_NO_LIST);
    }
    assert_true(animc_scene_add_child(scene, 4, 3) && animc_scene_add_child(scene, 3, 2));
    assert_false(animc_scene_add_child(scene, 2, 4) || animc_scene_add_child(scene, 5, 2));
    animc_scene_set_parent(scene, 5, 4);
    assert_true(animc_scene_load(scene, game->saved,
                                 animc_scene_save(scene, game->saved, sizeof game->saved)));
    animc_scene_delete(scene, 4);
    assert_int_equal(animc_scene_next(scene, 1), 5);
    assert_int_equal(animc_scene_parent(scene, 5), 4);
}

static void a_drawn_scene_keeps_the_view_that_its_frame_began_with(void **state) {
    static const animc_scene_code code = {.play = animc_scene_interpret,
                                          .advance_clip = animc_scene_advance_clip,
                                          .fix_view = animc_scene_fix_view};
    Game *game = *state;
    animc_scene *scene = &game->scene;
    animc_script drawn = script;
    drawn.code = &code;
    animc_scene_attach(scene, &drawn, &game->pool, CAPACITY);
    int target = animc_scene_spawn(scene, ROBOT, 0, ANIMC_NO_LIST);
    int lamp = animc_scene_spawn_light(scene);
    animc_scene_set(scene, target, ANIMC_POS, -5, 0, 0);
    animc_scene_set(scene, ANIMC_CAMERA, ANIMC_POS, 0, -5 * sqrtf(2), 5);
    animc_scene_set(scene, ANIMC_CAMERA, ANIMC_EFX, 1, 1, 9);
    animc_scene_set_camera_mode(scene, ANIMC_CAMERA_LOOK_AT_OBJECT, target);
    animc_scene_set_light(scene, target, lamp, 1U << ANIMC_LIGHT_COLOUR);
    animc_scene_set_sees_far(scene, target, true);
    animc_scene_start(scene, ANIMC_CAMERA, RISE, 0);
    tick(scene, 1);
    animc_scene_set_field(scene, target, ANIMC_FIELD_FLAG, ANIMC_FLAG_ENTRY);
    size_t size = animc_scene_save(scene, game->saved, sizeof game->saved);
    assert_int_equal(size, ANIMC_SCENE_LONG_SAVE_MAX(4));
    assert_true(animc_scene_reset(scene, 1) && animc_scene_load(scene, game->saved, size));

    const float *angles = animc_scene_view(scene, ANIMC_ANG);
    assert_true(fabsf(angles[0] + 0.7853982F) < 1e-6F && fabsf(angles[1] - 0.7853982F) < 1e-6F);
    assert_true(animc_scene_view(scene, ANIMC_POS)[1] == -5 * sqrtf(2));
    assert_true(animc_scene_get(scene, ANIMC_CAMERA, ANIMC_POS)[1] == 1 - 5 * sqrtf(2));
    assert_int_equal(animc_scene_light(scene, target, ANIMC_LIGHT_COLOUR), lamp);
    assert_int_equal(animc_scene_light(scene, target, ANIMC_LIGHT_AMBIENT), ANIMC_LIGHT);
    assert_true(animc_scene_sees_far(scene, target) && animc_scene_shown(scene, target));
    tick(scene, 1);
    assert_false(animc_scene_shown(scene, target) || animc_scene_shown(scene, lamp));
}

#define GAME_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(wrong_ids_read_as_nothing_and_change_nothing),
        GAME_TEST(the_lowest_free_id_is_taken_until_the_pool_is_full),
        GAME_TEST(slots_fill_up_and_empty),
        GAME_TEST(clips_loop_queue_and_freeze),
        GAME_TEST(an_event_with_no_speed_plays_at_the_models),
        GAME_TEST(elapsed_time_saturates),
        GAME_TEST(a_corrupt_cursor_empties_its_slot),
        GAME_TEST(objects_at_no_finite_place_touch_nothing),
        GAME_TEST(absurd_speeds_keep_the_time_inside_the_clip),
        GAME_TEST(a_landed_object_follows_its_parent_in_order_of_id),
        GAME_TEST(borders_wrap_and_kill),
        GAME_TEST(searches_skip_the_dead_and_the_excluded),
        GAME_TEST(loading_refuses_what_no_save_wrote),
        GAME_TEST(children_are_freed_with_their_parent),
        GAME_TEST(a_drawn_scene_keeps_the_view_that_its_frame_began_with),
        GAME_TEST(every_nan_is_saved_as_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
