// `program save` prints a saved state of each script. Without an argument it loads those lines,
// plays on, and prints the objects with the names of their models and lists.
// Compiled against: animc build assets/scales.hsp assets/numbers.hsp assets/emitter.hsp
// Compiled against: animc build assets/art.hsp --models
#include "art.h"
#include "emitter.h"
#include "numbers.h"
#include "scales.h"

#include <stdio.h>
#include <stdlib.h>

enum { CAPACITY = 32, FRAMES_BEFORE = 12, FRAMES_AFTER = 9 };

typedef struct Script {
    const animc_script *tables;
    const char *(*model_name)(int model);
    const char *(*list_name)(int list);
} Script;

static uint8_t bytes[ANIMC_SCENE_SAVE_MAX(2 * CAPACITY)];

static void play(animc_scene *scene, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        animc_scene_tick(scene);
    }
}

static void save(animc_scene *scene) {
    animc_scene_reset(scene, 7);
    play(scene, FRAMES_BEFORE);
    size_t size = animc_scene_save(scene, bytes, sizeof bytes);
    for (size_t i = 0; i < size; i++) {
        printf("%02x", bytes[i]);
    }
    putchar('\n');
}

static size_t read_line(void) {
    size_t size = 0;
    for (int high = getchar(); high != '\n' && high != EOF && size < sizeof bytes;
         high = getchar()) {
        char digits[3] = {(char)high, (char)getchar(), '\0'};
        bytes[size++] = (uint8_t)strtoul(digits, NULL, 16);
    }
    return size;
}

static void resume(animc_scene *scene, const Script *script) {
    puts(animc_scene_load(scene, bytes, read_line()) ? "loaded" : "refused");
    play(scene, FRAMES_AFTER);
    for (int id = animc_scene_next(scene, -1); id >= 0; id = animc_scene_next(scene, id)) {
        const char *model = script->model_name(animc_scene_model(scene, id));
        const char *list = script->list_name(animc_scene_running(scene, id, 0));
        printf("%d %s %s", id, model != NULL ? model : "-", list != NULL ? list : "-");
        for (int part = 0; part < 3 * ANIMC_WORK; part++) {
            printf(" %g", (double)animc_scene_get(scene, id, part / 3)[part % 3]);
        }
        putchar('\n');
    }
}

int main(int argc, char **argv) {
    static const Script scripts[] = {{&scales_script, scales_model_name, scales_list_name},
                                     {&numbers_script, numbers_model_name, numbers_list_name},
                                     {&emitter_script, emitter_model_name, emitter_list_name},
                                     {&art_script, art_model_name, art_list_name}};
    (void)argv;
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        static struct { ANIMC_SCENE_POOL(CAPACITY); } pool;
        animc_scene scene;
        animc_scene_attach(&scene, scripts[i].tables, &pool, CAPACITY);
        animc_scene_reset(&scene, 1);
        if (argc > 1) {
            save(&scene);
        } else {
            resume(&scene, &scripts[i]);
        }
    }
    return 0;
}
