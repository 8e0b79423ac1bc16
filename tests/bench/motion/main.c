// main ROUNDS LIBRARY...: times each variant on each pattern of events, and prints one line of
// nanoseconds per instance-tick for each variant. It fails if any two disagree.
// main threads LIBRARY: the same for a large crowd, on one thread and on two.
#define _POSIX_C_SOURCE 200809L
#include "../timer.h"
#include "events.h"
#include "variant.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A round has far more events than a branch predictor can learn, and is as long as the idle motion.
enum { TICKS = 40, MOST_VARIANTS = 32, LARGE_CROWD = 200000, THREAD_ROUNDS = 60 };
#ifndef LAPS
#define LAPS 10
#endif

typedef struct Entrant {
    const char *path;
    const Variant *variant;
    void *states;
    double best[PATTERN_COUNT];
} Entrant;

static void *need(void *pointer, const char *what) {
    if (pointer == NULL) {
        fprintf(stderr, "cannot get %s\n", what);
        exit(2);
    }
    return pointer;
}

static Entrant enter(const char *path, size_t crowd) {
    const Variant *variant = need(dlsym(need(dlopen(path, RTLD_NOW), path), "variant"), path);
    void *states = NULL;
    need(posix_memalign(&states, 64, crowd * variant->state_size) == 0 ? states : NULL, "memory");
    variant->init(states, crowd);
    return (Entrant){.path = path, .variant = variant, .states = states};
}

// The events of a round, and after them its flags.
static uint32_t *make_events(Pattern pattern, size_t crowd) {
    void *memory = NULL;
    need(posix_memalign(&memory, 64, 2 * crowd * TICKS * 4) == 0 ? memory : NULL, "memory");
    uint32_t *events = memory;
    uint32_t random = animc_random_seed(pattern);
    uint32_t flag_random = animc_random_seed(PATTERN_COUNT + pattern);
    for (size_t i = 0; i < crowd; i++) {
        Keys keys = {0};
        for (size_t tick = 0; tick < TICKS; tick++) {
            events[tick * crowd + i] = next_event(pattern, &keys, &random);
            events[(TICKS + tick) * crowd + i] =
                next_flags(pattern, &keys, tick == 0, &flag_random);
        }
    }
    return events;
}

static double play_round(const Entrant *entrant, const uint32_t *events) {
    double start = bench_cpu_ns();
    for (size_t tick = 0; tick < TICKS; tick++) {
        entrant->variant->tick(entrant->states, events + tick * CROWD,
                               events + (TICKS + tick) * CROWD, CROWD);
    }
    return (bench_cpu_ns() - start) / (TICKS * CROWD);
}

static void print_best(const Entrant *entrant) {
    for (Pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        printf("%f%c", entrant->best[pattern], pattern + 1 < PATTERN_COUNT ? ' ' : '\n');
    }
}

// The first variant is the judge of the others.
static bool race(Entrant *entrants, size_t count, Pattern pattern, int rounds) {
    uint32_t *events = make_events(pattern, CROWD);
    bool agree = true;
    for (int round = 0; round < rounds && agree; round++) {
        uint32_t expected = 0;
        for (Entrant *entrant = entrants; entrant < entrants + count; entrant++) {
            double time = play_round(entrant, events);
            double *best = &entrant->best[pattern];
            *best = *best == 0 || time < *best ? time : *best;
            if (entrant->variant->checksum != NULL) {
                uint32_t sum = entrant->variant->checksum(entrant->states, CROWD);
                expected = entrant == entrants ? sum : expected;
                if (sum != expected) {
                    fprintf(stderr, "%s disagrees with %s\n", entrant->path, entrants->path);
                    agree = false;
                }
            }
        }
    }
    free(events);
    return agree;
}

typedef struct Share {
    const Entrant *entrant;
    const uint32_t *events;
    size_t first;
    size_t count;
    unsigned threads;
    atomic_uint *ticks_done; // by all the threads together
} Share;

static void *play_share(void *argument) {
    const Share *share = argument;
    const Variant *variant = share->entrant->variant;
    char *states = (char *)share->entrant->states + share->first * variant->state_size;
    for (size_t tick = 0; tick < TICKS; tick++) {
        variant->tick(states, share->events + tick * LARGE_CROWD + share->first, NULL,
                      share->count);
        // They spin, as a game's workers do: waking a thread takes as long as a tick.
        atomic_fetch_add(share->ticks_done, 1);
        while (atomic_load(share->ticks_done) < (tick + 1) * share->threads) {
        }
    }
    return NULL;
}

static double play_threads(const Entrant *entrant, const uint32_t *events, unsigned threads) {
    atomic_uint ticks_done = 0;
    size_t count = LARGE_CROWD / threads;
    Share shares[] = {{entrant, events, 0, count, threads, &ticks_done},
                      {entrant, events, count, count, threads, &ticks_done}};
    pthread_t second = pthread_self();
    double start = bench_wall_ns();
    if (threads == 2 && pthread_create(&second, NULL, play_share, &shares[1]) != 0) {
        need(NULL, "a thread");
    }
    play_share(&shares[0]);
    if (threads == 2) {
        pthread_join(second, NULL);
    }
    return (bench_wall_ns() - start) / (TICKS * LARGE_CROWD);
}

static int race_threads(const char *path) {
    Entrant entrants[] = {enter(path, LARGE_CROWD), enter(path, LARGE_CROWD)};
    for (Pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        uint32_t *events = make_events(pattern, LARGE_CROWD);
        for (unsigned round = 0; round < 2 * THREAD_ROUNDS; round++) {
            double time = play_threads(&entrants[round % 2], events, round % 2 + 1);
            double *best = &entrants[round % 2].best[pattern];
            *best = round < 2 || time < *best ? time : *best;
        }
        free(events);
    }
    for (size_t i = 0; i < 2; i++) {
        print_best(&entrants[i]);
    }
    uint32_t (*checksum)(const void *, size_t) = entrants->variant->checksum;
    return checksum(entrants[0].states, LARGE_CROWD) != checksum(entrants[1].states, LARGE_CROWD);
}

int main(int argc, char **argv) {
    if (argc < 3 || argc - 2 > MOST_VARIANTS) {
        return 2;
    }
    if (strcmp(argv[1], "threads") == 0) {
        return race_threads(argv[2]);
    }
    Entrant entrants[MOST_VARIANTS];
    size_t count = (size_t)argc - 2;
    for (size_t i = 0; i < count; i++) {
        entrants[i] = enter(argv[i + 2], CROWD);
    }
    // Laps spread each pattern's rounds over the run, so that one busy spell cannot spoil them all.
    for (int lap = 0; lap < LAPS; lap++) {
        for (size_t i = 0; i < count; i++) {
            entrants[i].variant->init(entrants[i].states, CROWD);
        }
        for (Pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
            if (!race(entrants, count, pattern, (int)strtol(argv[1], NULL, 10))) {
                return 1;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        print_best(&entrants[i]);
    }
    return 0;
}
