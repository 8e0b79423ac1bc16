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
    uint32_t flags;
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

// The flags of tests/support/bench_character.py are drawn anew every 16 ticks or so. Each of the
// first five is then set with a chance of 1 in 8, and the last, which is death, of 1 in 128.
static inline uint32_t next_flags(Pattern pattern, Keys *keys, bool is_first, uint32_t *random) {
    if (pattern != ALL_IDLE && (is_first || animc_random(random) % 16 == 0)) {
        uint32_t draw = animc_random(random);
        keys->flags = (draw & draw >> 5 & draw >> 10 & 0x1F) | (draw >> 25 == 0 ? 0x20 : 0);
    }
    return keys->flags;
}

#endif
