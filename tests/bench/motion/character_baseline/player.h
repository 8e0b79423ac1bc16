// An interpreter of a character's rules, as a careful programmer would write it by hand: groups and
// events are masks, a condition is a pair of masks (an `or` is two rules), and the rules for the
// end are in lists of their own. The file that includes this defines MOTIONS, IDLE, BLEND and
// EVENTS first, and the tables after.
#ifndef CHARACTER_BASELINE_PLAYER_H
#define CHARACTER_BASELINE_PLAYER_H

#include "hero.h"

#ifndef MOTIONS
enum { MOTIONS = 1, IDLE = 0, BLEND = 4, EVENTS = 1 };
#endif

enum { HOLD = 1, RESTART = 2, TAKES_EVENT = 4, BACKWARDS = 2, FRESH = 4 };

typedef struct Rule {
    uint32_t events; // bit 0 is no event
    uint8_t set, clear, first, last, target, start, blend, how;
} Rule;

typedef struct SharedRule {
    uint64_t motions;
    Rule rule;
} SharedRule;

typedef struct Motion {
    const Rule *rules;
    uint8_t rule_count, end_count; // the rules for the end follow the others
    uint8_t last, jump, loop;
} Motion;

static const Motion motions[MOTIONS];
static const uint8_t buffers[EVENTS + 1];
static const Rule *find_shared(unsigned motion, unsigned frame, uint32_t events, uint32_t flags);

static inline bool holds(const Rule *rule, unsigned frame, uint32_t events, uint32_t flags) {
    return (rule->events & events) && (flags & (rule->set | rule->clear)) == rule->set &&
           frame >= rule->first && frame <= rule->last;
}

static inline const Rule *find(const Rule *rules, size_t count, unsigned frame, uint32_t events,
                               uint32_t flags) {
    for (size_t i = 0; i < count; i++) {
        if (holds(&rules[i], frame, events, flags)) {
            return &rules[i];
        }
    }
    return NULL;
}

// True if it switched.
static inline bool obey(hero_state *state, const Rule *rule) {
    state->marks = (uint8_t)((state->marks & ~HOLD) | (rule->how & HOLD));
    if (rule->target == state->motion && !(rule->how & RESTART)) {
        return false;
    }
    unsigned last = motions[rule->target].last;
    unsigned resume = rule->start + rule->blend;
    state->motion = rule->target;
    state->blend = rule->blend;
    state->frame = rule->blend != 0 ? 0 : rule->start;
    state->resume = (uint8_t)(resume < last ? resume : last);
    state->marks &= (uint8_t)~FRESH;
    state->is_new_frame = true;
    return true;
}

static inline unsigned advance(hero_state *state, const Motion *motion, uint32_t flags) {
    static const Rule to_idle = {.target = IDLE, .blend = BLEND};
    state->is_new_frame = true;
    if (state->marks & FRESH) {
        state->marks &= (uint8_t)~FRESH;
    } else if (state->blend != 0) {
        if (++state->frame == state->blend) {
            state->blend = 0;
            state->frame = state->resume;
        }
    } else if (motion->loop == ANIMC_LOOP_STOP) {
        state->is_new_frame = false;
    } else if (motion->loop == ANIMC_LOOP_ROUNDTRIP) {
        bool back = state->marks & BACKWARDS;
        if (state->frame == (back ? 0 : motion->last)) {
            state->marks ^= BACKWARDS;
            state->is_new_frame = false;
            return ANIMC_LOOPED;
        }
        state->frame = (uint8_t)(state->frame + (back ? -1 : 1));
    } else if (state->frame < motion->last) {
        state->frame++;
    } else if (motion->loop != ANIMC_LOOP_CLAMP) {
        state->frame = motion->jump;
        return ANIMC_LOOPED;
    } else {
        state->is_new_frame = false;
        if (!(state->marks & HOLD)) {
            const Rule *rule = find(motion->rules + motion->rule_count, motion->end_count,
                                    state->frame, UINT32_MAX, flags);
            return obey(state, rule != NULL ? rule : &to_idle) ? ANIMC_ENDED | ANIMC_SWITCHED : 0;
        }
    }
    return 0;
}

static inline __attribute__((always_inline)) unsigned tick(hero_state *state, uint32_t event,
                                                           uint32_t flags) {
    const Motion *motion = &motions[state->motion];
    unsigned frame = state->frame;
    frame +=
        state->blend != 0 && state->resume > state->blend ? state->resume - state->blend + 0U : 0;
    uint32_t events = event != 0 ? UINT32_C(1) << event : 1U | UINT32_C(1) << state->buffered;
    const Rule *rule = find_shared(state->motion, frame, events, flags);
    rule = rule != NULL ? rule : find(motion->rules, motion->rule_count, frame, events, flags);
    unsigned what = rule != NULL && (rule->how & TAKES_EVENT) ? ANIMC_MATCHED : 0;
    if (what != 0) {
        state->buffered = 0;
    } else if (buffers[event] != 0) {
        state->buffered = (uint8_t)event;
        state->buffer_ticks = buffers[event];
    } else if (state->buffered != 0 && --state->buffer_ticks == 0) {
        state->buffered = 0;
    }
    if (rule != NULL && obey(state, rule)) {
        return what | ANIMC_SWITCHED;
    }
    return what | advance(state, motion, flags);
}

void hero_init(hero_state *state) {
    state->motion = IDLE;
    state->frame = 0;
    state->blend = 0;
    state->buffered = 0;
    state->marks = FRESH;
}

unsigned hero_tick_if(hero_state *state, uint32_t event, uint32_t flags) {
    return tick(state, event, flags);
}

void hero_tick_many_if(hero_state *states, const uint32_t *events, const uint32_t *flags,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        tick(&states[i], events[i], flags[i]);
    }
}

animc_pose hero_pose(const hero_state *state) {
    return (animc_pose){.motion = state->motion,
                        .frame = state->frame,
                        .fill_length = state->blend,
                        .fill_step = state->frame};
}

#endif
