// Times the runtime beside the plain interpreter, and the collision sweep beside getcoli.
// It prints one line for each workload: its name, the objects, and nanoseconds for each object.
// Compiled against: animc build patterns.hsp --objects 12000
#define _POSIX_C_SOURCE 200809L

#include "../timer.h"
#include "interpreter.h"
#include "patterns.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    OBJECTS = 10000,
    LOOPING_LISTS = 12,
    FOUNTAINS = 530,
    WARM_UP = 200,
    ROUNDS = 150,
    FRAMES = 20
};

typedef struct Bench {
    patterns_state state;
    animc_scene scene;
    PlainObject objects[PATTERNS_CAPACITY];
    uint32_t used[PATTERNS_CAPACITY / 32 + 1];
    PlainWorld plain;
    uint32_t random;
} Bench;

static uint32_t below(Bench *bench, uint32_t limit) {
    return animc_random(&bench->random) % limit;
}

static void restart(Bench *bench) {
    memset(bench, 0, sizeof *bench);
    patterns_init(&bench->state, 1);
    patterns_view(&bench->state, &bench->scene);
    bench->plain = (PlainWorld){.script = &patterns_script,
                                .objects = bench->objects,
                                .used = bench->used,
                                .capacity = PATTERNS_CAPACITY,
                                .random = animc_random_seed(1)};
    plain_spawn(&bench->plain, 0, ANIMC_NO_LIST);
    plain_spawn(&bench->plain, 0, ANIMC_NO_LIST);
}

static void add_object(Bench *bench, uint32_t mode) {
    int id = animc_scene_spawn(&bench->scene, 0, mode, ANIMC_NO_LIST);
    plain_spawn(&bench->plain, mode, ANIMC_NO_LIST);
    float *pos = bench->objects[id].groups[ANIMC_POS];
    for (int k = 0; k < 3; k++) {
        pos[k] = (float)below(bench, 1200) / 10 - 60;
    }
    animc_scene_set(&bench->scene, id, ANIMC_POS, pos[0], pos[1], pos[2]);
}

static void start(Bench *bench, int id, int list, int slot) {
    animc_scene_start(&bench->scene, id, list, slot);
    plain_start(&bench->plain, id, list, slot);
}

static void tick_both(Bench *bench) {
    animc_scene_tick(&bench->scene);
    plain_tick(&bench->plain);
}

// Runs of `volley` neighbours share a mode, a list and a starting frame. One run in ten has a
// second list.
static void fill_with_patterns(Bench *bench, int volley) {
    static const uint32_t modes[] = {0, ANIMC_OBJ_MOVE,
                                     ANIMC_OBJ_MOVE | ANIMC_OBJ_BORDER | ANIMC_OBJ_FLIP,
                                     ANIMC_OBJ_MOVE | ANIMC_OBJ_BORDER | ANIMC_OBJ_FLIP};
    uint32_t mode = 0;
    for (int i = 0; i < OBJECTS; i++) {
        mode = i % volley == 0 ? modes[below(bench, 4)] : mode;
        add_object(bench, mode);
    }
    for (uint32_t frame = 0; frame < WARM_UP; frame++) {
        for (int i = 0; i < OBJECTS; i++) {
            uint32_t dice = animc_mix((uint32_t)(i / volley) + 1);
            if (dice % WARM_UP == frame) {
                start(bench, 2 + i, (int)((dice >> 10) % LOOPING_LISTS), 0);
                start(bench, 2 + i, (dice >> 20) % 10 == 0 ? PATTERNS_LIST_PULSE : ANIMC_NO_LIST,
                      1);
            }
        }
        tick_both(bench);
    }
}

static void fill_with_fountains(Bench *bench) {
    for (int frame = 0; frame < 3 * WARM_UP; frame++) {
        for (int i = 0; i < 2 && 2 * frame < FOUNTAINS; i++) {
            int id = animc_scene_spawn(&bench->scene, 0, 0, PATTERNS_LIST_FOUNTAIN);
            if (id != plain_spawn(&bench->plain, 0, PATTERNS_LIST_FOUNTAIN)) {
                exit(1);
            }
        }
        tick_both(bench);
    }
}

// Gives the number of objects. Ends the program if the two worlds differ.
static int check_equal(const Bench *bench) {
    int count = 0;
    for (int id = 2; id < PATTERNS_CAPACITY; id++) {
        const PlainObject *object = &bench->objects[id];
        bool same = object->exists == animc_scene_exists(&bench->scene, id);
        for (int part = 0; object->exists && part < 3 * ANIMC_GROUP_COUNT; part++) {
            same &= object->groups[part / 3][part % 3] ==
                    animc_scene_get(&bench->scene, id, part / 3)[part % 3];
        }
        if (!same) {
            fprintf(stderr, "object %d differs\n", id);
            exit(1);
        }
        count += object->exists;
    }
    return count;
}

static double least(double a, double b) {
    return a < b ? a : b;
}

static void time_ticks(Bench *bench, const char *name) {
    double plain = 1e18;
    double ours = 1e18;
    for (int round = 0; round < ROUNDS; round++) {
        double begin = bench_cpu_ns();
        for (int frame = 0; frame < FRAMES; frame++) {
            plain_tick(&bench->plain);
        }
        double middle = bench_cpu_ns();
        for (int frame = 0; frame < FRAMES; frame++) {
            animc_scene_tick(&bench->scene);
        }
        ours = least(ours, bench_cpu_ns() - middle);
        plain = least(plain, middle - begin);
    }
    int count = check_equal(bench);
    printf("%s %d %.2f %.2f\n", name, count, plain / FRAMES / count, ours / FRAMES / count);
}

// Everything looks for everything, at one density for every size.
static void time_collisions(Bench *bench, int count, float distance) {
    static animc_scene_sweep work[ANIMC_SCENE_SWEEP_COUNT(PATTERNS_CAPACITY)];
    static int32_t hits[PATTERNS_CAPACITY];
    restart(bench);
    for (int i = 0; i < count; i++) {
        add_object(bench, 0);
        animc_scene_set_groups(&bench->scene, 2 + i, 1, 1);
    }
    double each = 1e18;
    double swept = 1e18;
    for (int round = 0; round < 3; round++) {
        double begin = bench_cpu_ns();
        animc_scene_hits(&bench->scene, distance, work, hits);
        double middle = bench_cpu_ns();
        for (int id = 0; id < count + 2; id++) {
            if (animc_scene_hit(&bench->scene, id, distance, 0) != hits[id]) {
                exit(1);
            }
        }
        each = least(each, bench_cpu_ns() - middle);
        swept = least(swept, middle - begin);
    }
    printf("collision %d %.0f %.0f\n", count, each / count, swept / count);
}

int main(int argc, char **argv) {
    static Bench bench;
    if (argc > 1 && strcmp(argv[1], "collision") == 0) {
        time_collisions(&bench, OBJECTS / 10, 4.3F);
        time_collisions(&bench, OBJECTS, 2.0F);
        return 0;
    }
    restart(&bench);
    fill_with_patterns(&bench, 1);
    time_ticks(&bench, "mixed");
    restart(&bench);
    fill_with_patterns(&bench, 16);
    time_ticks(&bench, "volleys");
    restart(&bench);
    fill_with_fountains(&bench);
    time_ticks(&bench, "fountains");
    return 0;
}
