// Threads tick neighbouring parts of one crowd, for ThreadSanitizer to watch. With an argument the
// parts overlap, which it must report.
// Compiled against: animc build ../motion/fixtures/hero.moa --clips ../motion/fixtures/hero.csv
#include "hero.h"

#include <pthread.h>

enum { THREADS = 3, PART = 1101 };

static hero_state states[THREADS * PART + 1];
static uint32_t events[THREADS * PART + 1];
static size_t count = PART;

static void *play(void *first) {
    hero_state *part = first;
    for (int tick = 0; tick < 20; tick++) {
        hero_tick_many(part, events + (part - states), count);
        uint8_t bytes[HERO_SAVE_SIZE];
        hero_play(part, hero_peek(part, HERO_EVENT_HIT), hero_pose(part).frame, true);
        hero_load(part, bytes, hero_save(part, bytes));
    }
    return NULL;
}

int main(int argc, char **argv) {
    (void)argv;
    count += argc > 1;
    for (size_t i = 0; i <= THREADS * PART; i++) {
        hero_init(&states[i]);
        events[i] = animc_mix((uint32_t)i) % 6;
    }
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        if (pthread_create(&threads[i], NULL, play, &states[i * PART]) != 0) {
            return 1;
        }
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    return 0;
}
