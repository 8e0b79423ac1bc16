// The event streams of the benchmark.
#ifndef BENCH_EVENTS_H
#define BENCH_EVENTS_H

#include "animc.h"

// The graph's event numbers, which are drawn evenly.
#ifndef KNOWN_EVENTS
#define KNOWN_EVENTS 1
#endif

// In the order in which they are played. The first leaves a new crowd idling in step; the last
// finds it spread over its motions. A burst is one event held for 1 to 16 ticks, and half of all
// bursts are of event 0.
typedef enum Pattern { ALL_IDLE, ZEROS_90, ZEROS_50, BURSTS, NO_EVENTS, PATTERN_COUNT } Pattern;

// One instance's input. All zeroes to start with.
typedef struct Keys {
    uint32_t event;
    uint32_t ticks_left;
} Keys;

static inline uint32_t next_event(Pattern pattern, Keys *keys, uint32_t *random) {
    static const uint32_t known[] = {KNOWN_EVENTS};
    static const uint32_t percent_zero[] = {100, 90, 50, 50, 100};
    if (keys->ticks_left == 0) {
        uint32_t event = known[animc_random(random) % (sizeof known / sizeof known[0])];
        keys->event = animc_random(random) % 100 < percent_zero[pattern] ? 0 : event;
        keys->ticks_left = pattern == BURSTS ? 1 + animc_random(random) % 16 : 1;
    }
    keys->ticks_left--;
    return keys->event;
}

#endif
