// libFuzzer entry: the scene runtime stays in bounds for any call, pool bytes and saved bytes.
// Compiled against: animc build ../hsp/fixtures/scene.hsp --objects 160
#include "animc_scene_pool.h"
#include "scene.h"

#include <stdlib.h>
#include <string.h>

#define SAVE_ROOM ANIMC_SCENE_LONG_SAVE_MAX(SCENE_CAPACITY)

enum { CALL_BYTES = 8, MOST_CALLS = 64, PAIR_ROOM = 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static void query(const animc_scene *scene, int id, int small, float real) {
    animc_scene_sweep work[ANIMC_SCENE_SWEEP_COUNT(SCENE_CAPACITY)];
    animc_scene_pair pairs[PAIR_ROOM];
    int32_t hits[SCENE_CAPACITY];
    animc_scene_pairs(scene, real, work, pairs, PAIR_ROOM);
    animc_scene_hits(scene, real, work, hits);
    require(animc_scene_hit(scene, id, real, (uint16_t)small) < SCENE_CAPACITY);
    require(animc_scene_find(scene, id, 0, (uint16_t)small) < SCENE_CAPACITY);
    require(animc_scene_running(scene, id, small) < SCENE_LIST_COUNT);
    require(animc_scene_get(scene, id, small) != NULL && animc_scene_uv(scene, id) != NULL);
    animc_scene_clip_elapsed(scene, id);
}

static void call(animc_scene *scene, const uint8_t *bytes) {
    int id = bytes[1] - 8;
    int small = bytes[2] % 16 - 2;
    int other = bytes[3] - 8;
    uint32_t word = animc_get32(bytes + 4);
    float real = 0.0f;
    memcpy(&real, &word, sizeof real);
    switch (bytes[0] % 14) {
    case 0:
        for (int i = 0; i < id; i++) {
            animc_scene_spawn(scene, other, word, small);
        }
        break;
    case 1:
        animc_scene_delete(scene, id);
        break;
    case 2:
        animc_scene_set(scene, id, small, real, (float)other, real);
        break;
    case 3:
        animc_scene_set_field(scene, id, small, word);
        break;
    case 4:
        animc_scene_start(scene, id, other, small);
        break;
    case 5:
        animc_scene_set_parent(scene, id, other);
        break;
    case 6:
        animc_scene_play(scene, id, small, other > 0);
        animc_scene_set_speed(scene, id, real);
        break;
    case 7:
        animc_scene_set_reach(scene, id, real, (float)other, real);
        animc_scene_set_border(scene, real, real, (float)other, small);
        break;
    case 8:
        query(scene, id, small, real);
        break;
    case 9:
        animc_scene_add_child(scene, id, other);
        animc_scene_set_model(scene, other, small);
        require(animc_scene_light(scene, id, small) < SCENE_CAPACITY &&
                animc_scene_view(scene, small) != NULL);
        break;
    case 10: {
        animc_scene_emitter emitter = {.mode = bytes[2],
                                       .count = id,
                                       .more = (int32_t)word,
                                       .speed = real,
                                       .turns = {real, 1, 0},
                                       .model = other,
                                       .model_choices = small,
                                       .list = small,
                                       .list_choices = other,
                                       .object_mode = word};
        animc_scene_emit_with(scene, &emitter, emitter.turns);
        animc_scene_set_emitter(scene, id, small);
        break;
    }
    case 11: { // corruption, anywhere in the pool
        uint8_t *pool = (uint8_t *)scene->vectors;
        pool[sizeof(scene_state) - 1 - word % sizeof(scene_state)] = bytes[1];
        break;
    }
    default:
        animc_scene_tick(scene);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const float clip_lengths[SCENE_CLIP_COUNT] = {40.0f, 100.0f};
    scene_state *state = malloc(sizeof *state);
    uint8_t *saved = malloc(SAVE_ROOM);
    require(state != NULL && saved != NULL);
    // The fixture aims at an object, which rules out batches; for bounds, order does not matter.
    // So some inputs get the interpreter, which has them, with the view of a script that is drawn.
    static const animc_scene_code drawn = {.play = animc_scene_interpret,
                                           .play_batch = animc_scene_interpret_batch,
                                           .look_at = animc_scene_look_at,
                                           .advance_clip = animc_scene_advance_clip,
                                           .emit = animc_scene_emit_with,
                                           .fix_view = animc_scene_fix_view};
    animc_script script = scene_script;
    script.code = size % 4 < 2 ? &drawn : script.code;
    script.watches = size % 2 != 0;
    animc_scene scene;
    animc_scene_attach(&scene, &script, state, SCENE_CAPACITY);
    scene.clip_lengths = clip_lengths;
    animc_scene_reset(&scene, 1);
    animc_scene_load(&scene, data, size);
    for (size_t i = 0; i < size / CALL_BYTES && i < MOST_CALLS; i++) {
        call(&scene, data + i * CALL_BYTES);
    }

    // Damage that the checksum does not give away.
    size_t length = animc_scene_save(&scene, saved, SAVE_ROOM);
    require(length != 0);
    if (size >= 3) {
        saved[animc_get16(data + size - 3) % length] = data[size - 1];
        animc_save_seal(saved, length, ANIMC_SAVED_SCENE, saved[1], SCENE_FINGERPRINT);
    }
    animc_scene_load(&scene, saved, length);
    animc_scene_tick(&scene);
    free(saved);
    free(state);
    return 0;
}
