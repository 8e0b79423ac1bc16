// The baselines offer what a generated hero.h does, so that one program can measure either.
#ifndef BASELINE_HERO_H
#define BASELINE_HERO_H

#include "animc_motion.h"

// Bytes where the graph allows, as a careful programmer would have it.
#ifndef BASELINE_NUMBER
#define BASELINE_NUMBER uint8_t
#endif

typedef struct hero_state {
    BASELINE_NUMBER motion;
    BASELINE_NUMBER frame; // during a fill-up, its step
    BASELINE_NUMBER resume;
    uint8_t flags;
} hero_state;

void hero_init(hero_state *state);
unsigned hero_tick(hero_state *state, uint32_t event);
void hero_tick_many(hero_state *states, const uint32_t *events, size_t count);
animc_pose hero_pose(const hero_state *state);

#endif
