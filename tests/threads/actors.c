// Each thread has an actor and a scene of its own, for ThreadSanitizer to watch. With an argument
// they share one, which it must report.
// Compiled against: animc build ../../examples/sentry/sentry.set
// Compiled against: animc build ../../examples/shooter/shooter.hsp --objects 200
#include "sentry.h"
#include "shooter.h"

#include <pthread.h>

enum { THREADS = 2 };

typedef struct Game {
    sentry_state actor;
    shooter_state pool;
} Game;

static void *play(void *argument) {
    Game *game = argument;
    animc_scene scene;
    sentry_facts facts = {0};
    sentry_init(&game->actor, 1);
    shooter_init(&game->pool, 1);
    shooter_view(&game->pool, &scene);
    for (unsigned frame = 0; frame < 200; frame++) {
        sentry_set(&facts, frame % SENTRY_FACT_COUNT, frame % 3 == 0);
        sentry_select(&game->actor, frame % SENTRY_REQ_COUNT, &facts);
        sentry_elapse(&game->actor, 16);
        animc_scene_spawn(&scene, SHOOTER_MODEL_SAUCER, 0, SHOOTER_LIST_SWOOP);
        animc_scene_tick(&scene);
        animc_scene_hit(&scene, SHOOTER_OBJECT_SHIP, 1, 0);
    }
    return NULL;
}

int main(int argc, char **argv) {
    static Game games[THREADS];
    pthread_t threads[THREADS];
    (void)argv;
    for (size_t i = 0; i < THREADS; i++) {
        if (pthread_create(&threads[i], NULL, play, &games[argc > 1 ? 0 : i]) != 0) {
            return 1;
        }
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    return 0;
}
