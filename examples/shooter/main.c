// A shooter that plays itself, and prints its last frame: `shooter [FRAMES]`.
// The script moves everything. The game steers, fires, scores and draws.
#include "shooter.h"

#include <stdio.h>
#include <stdlib.h>

enum { COLUMNS = 41, ROWS = 21, RELOAD_FRAMES = 18, GROUP_FOE = 4 };

typedef struct Score {
    int downed;
    int hurt;
} Score;

static void spawn_at(animc_scene *scene, int beside, int model, int list) {
    const float *pos = animc_scene_get(scene, beside, ANIMC_POS);
    int id = animc_scene_spawn(scene, model, 0, list);
    animc_scene_set(scene, id, ANIMC_POS, pos[0], pos[1], pos[2]); // a full pool's -1 is ignored
}

static void pilot(animc_scene *scene, long frame) {
    int foe = animc_scene_find(scene, -1, 0, GROUP_FOE);
    float gap = animc_scene_get(scene, foe, ANIMC_POS)[0] -
                animc_scene_get(scene, SHOOTER_OBJECT_SHIP, ANIMC_POS)[0];
    animc_scene_set(scene, SHOOTER_OBJECT_SHIP, ANIMC_DIR, gap < 0.0f ? -0.25f : 0.25f, 0.0f, 0.0f);
    if (frame % RELOAD_FRAMES == 0) {
        spawn_at(scene, SHOOTER_OBJECT_SHIP, SHOOTER_MODEL_BOLT, SHOOTER_LIST_SHOT);
    }
}

static void collide(animc_scene *scene, Score *score) {
    animc_scene_sweep work[ANIMC_SCENE_SWEEP_COUNT(SHOOTER_CAPACITY)];
    int32_t hits[SHOOTER_CAPACITY];
    animc_scene_hits(scene, 1.5f, work, hits);
    for (int id = 0; id < SHOOTER_CAPACITY; id++) {
        if (!animc_scene_alive(scene, hits[id])) {
            continue;
        }
        animc_scene_set_field(scene, hits[id], ANIMC_FIELD_FLAG, 0);
        if (id == SHOOTER_OBJECT_SHIP) {
            score->hurt++;
        } else {
            score->downed++;
            spawn_at(scene, id, SHOOTER_MODEL_FLASH, SHOOTER_LIST_BURST);
            animc_scene_set_field(scene, id, ANIMC_FIELD_FLAG, 0);
        }
    }
}

static void draw(const animc_scene *scene) {
    static const char inks[SHOOTER_MODEL_COUNT] = {
        [SHOOTER_MODEL_FIGHTER] = 'A', [SHOOTER_MODEL_BOLT] = '|',  [SHOOTER_MODEL_SAUCER] = 'W',
        [SHOOTER_MODEL_DOT] = 'o',     [SHOOTER_MODEL_FLASH] = '*',
    };
    char canvas[ROWS][COLUMNS] = {{0}};
    for (int id = animc_scene_next(scene, -1); id >= 0; id = animc_scene_next(scene, id)) {
        int model = animc_scene_model(scene, id);
        bool hidden = (animc_scene_field(scene, id, ANIMC_FIELD_MODE) & ANIMC_OBJ_HIDE) != 0;
        const float *pos = animc_scene_get(scene, id, ANIMC_POS);
        int column = (int)(pos[0] + 20.5f);
        int row = (int)(pos[1] + 10.5f);
        bool inside = column >= 0 && column < COLUMNS && row >= 0 && row < ROWS;
        if (model != ANIMC_NO_MODEL && animc_scene_alive(scene, id) && !hidden && inside) {
            canvas[row][column] = inks[model];
        }
    }
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            putchar(canvas[row][column] ? canvas[row][column] : '.');
        }
        putchar('\n');
    }
}

int main(int argc, char **argv) {
    long frames = argc > 1 ? strtol(argv[1], NULL, 10) : 600;
    shooter_state state;
    animc_scene scene;
    Score score = {0, 0};
    shooter_init(&state, 1);
    shooter_view(&state, &scene);
    for (long frame = 0; frame < frames; frame++) {
        pilot(&scene, frame);
        if (animc_scene_tick(&scene) != 0) {
            fputs("the pool is full\n", stderr);
            return 1;
        }
        collide(&scene, &score);
    }
    draw(&scene);
    printf("%d saucers down, hit %d times\n", score.downed, score.hurt);
    return 0;
}
