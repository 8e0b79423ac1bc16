// Plays each script in every form of its generated code, and holds them to the same saved bytes.
// The reference is the interpreter, taking the objects one at a time.
#include "animc_scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMS = 3, CAPACITY = 400, FRAMES = 60, RELOAD_EVERY = 29 };

// test_forms.py writes these.
extern const animc_script *const scripts[][FORMS];
extern const size_t script_count;

static uint8_t expected[ANIMC_SCENE_LONG_SAVE_MAX(CAPACITY)];
static uint8_t found[sizeof expected];

static void require(bool holds, const char *what, size_t script, int form, int frame) {
    if (!holds) {
        printf("script %u, form %d, frame %d: %s\n", (unsigned)script, form, frame, what);
        exit(1);
    }
}

static void open_scene(animc_scene *scene, const animc_script *script) {
    animc_scene_attach(scene, script, malloc(animc_scene_bytes(script, CAPACITY)), CAPACITY);
    animc_scene_reset(scene, 5);
}

// Loading must give back every byte of the pool, or memcmp could not compare two states.
static bool reloads_exactly(animc_scene *scene, size_t size) {
    size_t bytes = animc_scene_bytes(scene->script, CAPACITY);
    void *before = memcpy(malloc(bytes), scene->vectors, bytes);
    memset(scene->vectors, 0xA5, bytes);
    bool same =
        animc_scene_load(scene, expected, size) && memcmp(before, scene->vectors, bytes) == 0;
    free(before);
    return same;
}

static void compare_forms(size_t number, const animc_script *const forms[FORMS]) {
    animc_script in_order = *forms[0];
    in_order.watches = true;
    animc_scene reference;
    animc_scene scenes[FORMS];
    open_scene(&reference, &in_order);
    for (int form = 0; form < FORMS; form++) {
        open_scene(&scenes[form], forms[form]);
    }
    size_t size = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        uint32_t failures = animc_scene_tick(&reference);
        size = animc_scene_save(&reference, expected, sizeof expected);
        for (int form = 0; form < FORMS; form++) {
            require(animc_scene_tick(&scenes[form]) == failures, "failed spawns", number, form,
                    frame);
            require(animc_scene_save(&scenes[form], found, sizeof found) == size &&
                        memcmp(found, expected, size) == 0,
                    "saved bytes", number, form, frame);
            require(frame % RELOAD_EVERY != 0 || reloads_exactly(&scenes[form], size), "reload",
                    number, form, frame);
        }
    }
    printf("%u %u\n", (unsigned)(animc_scene_bytes(forms[FORMS - 1], CAPACITY) / CAPACITY),
           (unsigned)size);
    for (int form = 0; form < FORMS; form++) {
        free(scenes[form].vectors);
    }
    free(reference.vectors);
}

int main(void) {
    for (size_t i = 0; i < script_count; i++) {
        compare_forms(i, scripts[i]);
    }
    return 0;
}
