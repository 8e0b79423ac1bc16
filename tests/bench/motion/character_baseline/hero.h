// The baseline offers what a character's hero.h does, so that one program can measure either.
#ifndef CHARACTER_BASELINE_HERO_H
#define CHARACTER_BASELINE_HERO_H

#include "animc_motion.h"

typedef struct hero_state {
    uint8_t motion;
    uint8_t frame; // during a blend, its step
    uint8_t resume;
    uint8_t blend;
    uint8_t marks;
    uint8_t buffered;
    uint8_t buffer_ticks;
    uint8_t is_new_frame;
} hero_state;

void hero_init(hero_state *state);
unsigned hero_tick_if(hero_state *state, uint32_t event, uint32_t flags);
void hero_tick_many_if(hero_state *states, const uint32_t *events, const uint32_t *flags,
                       size_t count);
animc_pose hero_pose(const hero_state *state);

#endif
