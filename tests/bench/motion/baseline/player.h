// A motion player as one would write it by hand. The baselines share it, and differ in look_up.
// The file that includes this defines IDLE, FILL and MOTIONS first, and the two tables after.
#ifndef BASELINE_PLAYER_H
#define BASELINE_PLAYER_H

#include "hero.h"

#ifndef MOTIONS
enum { MOTIONS = 1, IDLE = 0, FILL = 10 };
#endif

typedef struct Timing {
    BASELINE_NUMBER last;
    BASELINE_NUMBER jump;
    uint8_t loop;
    bool ev0idle;
} Timing;

enum { FILLING = 1, HOLD = 2, BACKWARDS = 4, FRESH = 8 };

// A match is one word, and 0 is none.
#define MATCH(target, start, fill, hold) ((start) << 20 | (target) << 4 | 8 | (hold) << 1 | (fill))

static const Timing timings[MOTIONS];
static uint32_t look_up(unsigned motion, unsigned frame, uint32_t event);

static inline void enter(hero_state *state, uint32_t match) {
    unsigned target = (match >> 4) & 0xFFFF;
    unsigned start = match >> 20;
    unsigned last = timings[target].last;
    state->motion = (BASELINE_NUMBER)target;
    state->flags = (uint8_t)((state->flags & BACKWARDS) | (match & (FILLING | HOLD)));
    state->frame = (BASELINE_NUMBER)(match & FILLING ? 0 : start);
    state->resume = (BASELINE_NUMBER)(start + FILL < last ? start + FILL : last);
}

static inline unsigned advance(hero_state *state, const Timing *timing) {
    if (state->flags & (FRESH | FILLING)) {
        if (state->flags & FRESH) {
            state->flags &= (uint8_t)~FRESH;
        } else if (++state->frame == FILL) {
            state->flags &= (uint8_t)~FILLING;
            state->frame = state->resume;
        }
        return 0;
    }
    if (timing->loop == ANIMC_LOOP_ROUNDTRIP && (state->flags & BACKWARDS)) {
        if (state->frame > 0) {
            state->frame--;
            return 0;
        }
    } else if (state->frame < timing->last) {
        state->frame = (BASELINE_NUMBER)(state->frame + (timing->loop != ANIMC_LOOP_STOP));
        return 0;
    }
    switch (timing->loop) {
    case ANIMC_LOOP_STOP:
        return 0;
    case ANIMC_LOOP_CLAMP:
        if ((state->flags & HOLD) || state->motion == IDLE) {
            return 0;
        }
        enter(state, MATCH(IDLE, 0, 1, 0));
        return ANIMC_ENDED | ANIMC_SWITCHED;
    case ANIMC_LOOP_ROUNDTRIP:
        state->flags ^= BACKWARDS;
        return ANIMC_LOOPED;
    default:
        state->frame = timing->jump;
        return ANIMC_LOOPED;
    }
}

static inline __attribute__((always_inline)) unsigned tick(hero_state *state, uint32_t event) {
    const Timing *timing = &timings[state->motion];
    unsigned what = 0;
    if (event != 0) {
        unsigned frame = state->frame;
        frame += (state->flags & FILLING) && state->resume > FILL ? state->resume - FILL + 0U : 0;
        uint32_t match = look_up(state->motion, frame, event);
        if (match != 0 && ((match >> 4) & 0xFFFF) != state->motion) {
            enter(state, match);
            return ANIMC_MATCHED | ANIMC_SWITCHED;
        }
        if (match != 0) {
            state->flags = (uint8_t)((state->flags & (uint8_t)~HOLD) | (match & HOLD));
            what = ANIMC_MATCHED;
        }
    } else if (timing->ev0idle) {
        enter(state, MATCH(IDLE, 0, 1, 0));
        return ANIMC_SWITCHED;
    }
    return what | advance(state, timing);
}

void hero_init(hero_state *state) {
    state->motion = IDLE;
    state->frame = 0;
    state->resume = 0;
    state->flags = FRESH;
}

unsigned hero_tick(hero_state *state, uint32_t event) {
    return tick(state, event);
}

// Left out where size is measured, so that the compiler sees a single caller of each helper.
#ifndef BASELINE_TICK_ONLY
void hero_tick_many(hero_state *states, const uint32_t *events, size_t count) {
    for (size_t i = 0; i < count; i++) {
        tick(&states[i], events[i]);
    }
}
#endif

animc_pose hero_pose(const hero_state *state) {
    bool filling = state->flags & FILLING;
    return (animc_pose){.motion = state->motion,
                        .frame = state->frame,
                        .fill_length = filling ? FILL : 0,
                        .fill_step = state->frame};
}

#endif
