// Random scripts go through the whole compiler and the runtime, and must match the naive reference
// bit for bit, on every frame.
#include "reference.h"

#include "hsp/run.h"

#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { SEEDS = 400, FRAMES = 110, CROWD = 6000, CROWD_SCRIPTS = 12, CROWD_FRAMES = 20 };

typedef struct Trial {
    uint32_t seed;
    int frame;
    World world;
    animc_scene *scene;
    double eprim_sum;
    size_t pairs;
} Trial;

#define REQUIRE(trial, id, condition)                                                              \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("seed %u, frame %d, object %d: %s", (unsigned)(trial)->seed, (trial)->frame,  \
                     id, #condition);                                                              \
        }                                                                                          \
    } while (0)

static void hear_eprim(void *user, int id, int model, int parameter, float value) {
    (void)id;
    Trial *trial = user;
    trial->eprim_sum = trial->eprim_sum / 2 + value + model + 8 * parameter;
}

static bool same_float(float a, float b) {
    return (isnan(a) && isnan(b)) || (a == b && signbit(a) == signbit(b));
}

static void compare_object(const Trial *trial, int id) {
    const Object *object = &trial->world.objects[id];
    const animc_scene *scene = trial->scene;
    REQUIRE(trial, id, animc_scene_exists(scene, id) == object->exists);
    if (!object->exists) {
        return;
    }
    REQUIRE(trial, id, animc_scene_model(scene, id) == object->model);
    REQUIRE(trial, id, animc_scene_cell(scene, id) == object->cell);
    REQUIRE(trial, id, animc_scene_uv(scene, id)[0] == object->uv[0]);
    REQUIRE(trial, id, animc_scene_uv(scene, id)[1] == object->uv[1]);
    for (int i = 0; i < 6; i++) {
        REQUIRE(trial, id, animc_scene_field(scene, id, i) == object->fields[i]);
        for (int k = 0; k < 3; k++) {
            REQUIRE(trial, id, same_float(animc_scene_get(scene, id, i)[k], object->groups[i][k]));
        }
    }
    for (int slot = 0; slot < 4; slot++) {
        const List *list = object->slots[slot].list;
        REQUIRE(trial, id,
                animc_scene_running(scene, id, slot) == (list ? list - trial->world.lists : -1));
    }
}

static void compare_collisions(Trial *trial, float distance) {
    static animc_scene_sweep work[ANIMC_SCENE_SWEEP_COUNT(MOST_OBJECTS)];
    static animc_scene_pair pairs[MOST_OBJECTS * MOST_OBJECTS];
    static uint8_t listed[MOST_OBJECTS][MOST_OBJECTS];
    int32_t hits[MOST_OBJECTS];
    size_t count = animc_scene_pairs(trial->scene, distance, work, pairs, COUNT_OF(pairs));
    animc_scene_hits(trial->scene, distance, work, hits);
    memset(listed, 0, sizeof listed);
    for (size_t i = 0; i < count; i++) {
        listed[pairs[i].seeker][pairs[i].found]++;
    }
    for (int id = 0; id < trial->world.capacity; id++) {
        int lowest = -1;
        for (int other = trial->world.capacity - 1; other >= 0; other--) {
            bool near = reference_near(&trial->world, id, other, distance);
            REQUIRE(trial, id, listed[id][other] == near);
            lowest = near ? other : lowest;
        }
        REQUIRE(trial, id, animc_scene_hit(trial->scene, id, distance, 0) == lowest);
        REQUIRE(trial, id, hits[id] == lowest);
    }
    trial->pairs += count;
}

// The run goes on from the loaded state, so whatever the saved form lost would show later.
static void save_and_load(const Trial *trial) {
    static uint8_t bytes[ANIMC_SCENE_SAVE_MAX(MOST_OBJECTS)];
    size_t size = animc_scene_save(trial->scene, bytes, sizeof bytes);
    memset(trial->scene->vectors, 0xA5, ANIMC_SCENE_BYTES(trial->scene->capacity));
    REQUIRE(trial, -1, animc_scene_load(trial->scene, bytes, size));
}

static const HspScript *compile(Context *context, Buf *text) {
    const char *folder = getenv("ANIMC_BUILD_DIR");
    const char *path = str_format(context->arena, "%s/hsp_property.hsp", folder ? folder : ".");
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(buf_text(text), file) >= 0 && fclose(file) == 0);
    const HspScript *script = hsp_load(context, path, &(HspSettings){0});
    assert_int_equal(remove(path), 0);
    return script;
}

static void random_scripts_match_the_reference(void **unused) {
    (void)unused;
    static Trial trial;
    const char *scale = getenv("ANIMC_TEST_SCALE");
    uint32_t seeds = SEEDS * (uint32_t)(scale ? strtoul(scale, NULL, 10) : 1);
    unsigned hangs = 0;
    unsigned failed_spawns = 0;
    for (trial.seed = 1; trial.seed <= seeds; trial.seed++) {
        Context *context = context_new(arena_create());
        Buf text = buf_new(context->arena);
        random_script(trial.seed, &trial.world, &text);
        const HspScript *script = compile(context, &text);
        REQUIRE(&trial, -1, (script == NULL) == reference_hangs(&trial.world));
        hangs += script == NULL;
        if (script != NULL) {
            trial.scene = hsp_scene_new(context->arena, script);
            trial.scene->on_eprim = hear_eprim;
            trial.scene->user = &trial;
            trial.eprim_sum = 0;
            assert_true(animc_scene_reset(trial.scene, trial.seed));
        }
        for (trial.frame = 0; script != NULL && trial.frame < FRAMES; trial.frame++) {
            reference_frame(&trial.world);
            REQUIRE(&trial, -1, animc_scene_tick(trial.scene) == trial.world.failed_spawns);
            REQUIRE(&trial, -1, trial.eprim_sum == trial.world.eprim_sum);
            for (int id = 0; id < trial.world.capacity; id++) {
                compare_object(&trial, id);
            }
            if (trial.frame % 37 == 0) {
                compare_collisions(&trial, (float)(1 + trial.frame % 5));
                save_and_load(&trial);
            }
            failed_spawns += trial.world.failed_spawns;
        }
        arena_destroy(context->arena);
    }
    // The scripts reach what they are meant to.
    assert_in_range(hangs, 1, seeds / 8);
    assert_true(failed_spawns > 1000 && trial.pairs > 10000);
}

// The same crowd in every pool: any mode, and in most objects several lists.
static animc_scene crowd(Arena *arena, const animc_script *script, uint32_t seed) {
    animc_scene scene;
    animc_scene_attach(&scene, script, arena_alloc(arena, 1, ANIMC_SCENE_BYTES(CROWD)), CROWD);
    animc_scene_reset(&scene, seed);
    animc_scene_set_border(&scene, 40, 40, 40, ANIMC_BORDER_SIZE);
    uint32_t dice = animc_random_seed(seed);
    for (int i = 0; i < CROWD - 500; i++) {
        uint32_t mode = animc_random(&dice) & (i % 8 == 0 ? UINT32_MAX : 0xE0);
        int id = animc_scene_spawn(&scene, 0, mode, ANIMC_NO_LIST);
        animc_scene_set(&scene, id, ANIMC_POS, -0.0F, (float)(i % 41 - 20), 1);
        animc_scene_set(&scene, id, ANIMC_DIR, 0, 0.5F, (float)(i % 3));
        for (int slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
            uint32_t list = animc_random(&dice) % (2 * script->list_count);
            animc_scene_start(&scene, id, (int)list, slot);
        }
    }
    return scene;
}

// The reference's pools are too small to fill a bin, or the list of objects with later slots.
static void a_crowd_in_batches_is_a_crowd_in_order(void **unused) {
    (void)unused;
    static World world;
    static uint8_t saved[2][ANIMC_SCENE_SAVE_MAX(CROWD)];
    for (uint32_t seed = 1, tried = 0; tried < CROWD_SCRIPTS; seed++) {
        Context *context = context_new(arena_create());
        Buf text = buf_new(context->arena);
        random_script(seed, &world, &text);
        const HspScript *script = compile(context, &text);
        if (script != NULL && !script->tables.watches) {
            animc_script in_order = script->tables;
            in_order.watches = true;
            animc_scene first = crowd(context->arena, &script->tables, seed);
            animc_scene second = crowd(context->arena, &in_order, seed);
            for (int frame = 0; frame < CROWD_FRAMES; frame++) {
                assert_int_equal(animc_scene_tick(&first), animc_scene_tick(&second));
            }
            size_t size = animc_scene_save(&first, saved[0], sizeof saved[0]);
            assert_int_equal(size, animc_scene_save(&second, saved[1], sizeof saved[1]));
            assert_true(memcmp(saved[0], saved[1], size) == 0);
            tried++;
        }
        arena_destroy(context->arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scripts_match_the_reference),
        cmocka_unit_test(a_crowd_in_batches_is_a_crowd_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
