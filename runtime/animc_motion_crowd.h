/* Ticking a crowd of one-word states. For generated code.
 *
 * It goes block by block, in three passes: list the instances that have an event, and deal with
 * each; move every clock on in vectors, and list those that are due; deal with each of those. No
 * jump then depends on what a single instance does. Where there are no events it leaves out the
 * first pass. */
#ifndef ANIMC_MOTION_CROWD_H
#define ANIMC_MOTION_CROWD_H

#include "animc_motion_step.h"

/* Without vectors a plain loop is faster, and needs none of a small core's flash or stack. */
#if defined(__SSE2__) || defined(__ARM_NEON) || defined(__wasm_simd128__) || defined(_M_IX86) ||   \
    UINTPTR_MAX > 0xFFFFFFFFu
#define ANIMC_CROWD_SWEEPS 1
#else
#define ANIMC_CROWD_SWEEPS 0
#endif

/* Keeps a value that has been worked out from being moved behind a jump, so that a choice between
 * two of them becomes a conditional move. */
#if defined(__GNUC__) && ANIMC_CROWD_SWEEPS
#define ANIMC_SETTLE(value) __asm__("" : "+r"(value))
#else
#define ANIMC_SETTLE(value) (void)0
#endif

ANIMC_MOTION_HOT uint32_t animc_pick(bool first, uint32_t a, uint32_t b) {
    ANIMC_SETTLE(a);
    ANIMC_SETTLE(b);
    a = first ? a : b;
    ANIMC_SETTLE(a);
    return a;
}

/* A mask of all bits, or of none. */
ANIMC_MOTION_HOT uint32_t animc_all_if(bool condition) {
    return 0u - (uint32_t)condition;
}

#define ANIMC_CROWD_GROUP 32u   /* a block is made of whole groups */
#define ANIMC_CROWD_BLOCK 1024u /* long enough that leaving a list's loop costs little */
#define ANIMC_CROWD_SPARE 8u    /* a list is written eight entries at a time */
#define ANIMC_CROWD_LIST (ANIMC_CROWD_BLOCK + ANIMC_CROWD_SPARE)

/* The size of the next block; 0 once less than a group is left. */
ANIMC_MOTION_HOT size_t animc_crowd_block(size_t left) {
    return left < ANIMC_CROWD_BLOCK ? left - left % ANIMC_CROWD_GROUP : ANIMC_CROWD_BLOCK;
}

/* A motion that stays on its last frame (a clamp idle, or a held one) is due on every tick, and yet
 * nothing happens to it. A sweep does not list a due clock whose bits under a mask are those of
 * either pattern: the first is for idle, and the second for held motions. */
typedef struct animc_crowd_rests {
    uint32_t masks[2];
    uint32_t bits[2];
} animc_crowd_rests;

ANIMC_MOTION_HOT void animc_crowd_no_rests(animc_crowd_rests *rests) {
    rests->masks[0] = rests->masks[1] = 0;
    rests->bits[0] = rests->bits[1] = 1;
}

/* Takes note of a clock that a tick without an event leaves as it is. */
ANIMC_MOTION_HOT void animc_crowd_add_rest(animc_crowd_rests *rests, uint32_t clock) {
    size_t kind = (clock & ANIMC_CLOCK_HOLD) != 0;
    rests->masks[kind] = ~ANIMC_CLOCK_BACK;
    rests->bits[kind] = clock & ~ANIMC_CLOCK_BACK;
}

/* Each fills `lanes` and returns the end of that list. The first lists the words that are not 0.
 * The second moves every clock on, except those that are due or that event 0 sends to idle. It
 * lists those, unless they are at rest. */
uint16_t *animc_crowd_list(uint16_t *lanes, const uint32_t *words, size_t size);
uint16_t *animc_crowd_sweep(uint16_t *lanes, uint32_t *clocks, const uint32_t *events, size_t size,
                            const animc_crowd_rests *rests);

/* Sweeps as many groups as have no event, sets *end, and returns how many instances that was. */
size_t animc_crowd_sweep_silent(uint16_t *lanes, uint16_t **end, uint32_t *clocks,
                                const uint32_t *events, size_t size,
                                const animc_crowd_rests *rests);

typedef unsigned animc_stepper(uint32_t *words, uint32_t event);
typedef void animc_crowd_stepper(uint32_t *states, const uint32_t *events, size_t count);

/* Ticks a crowd of either width, and lists those that switched. */
size_t animc_crowd_changes(const animc_motion_shape *shape, animc_crowd_stepper *step_many,
                           animc_stepper *step, uint32_t *states, const uint32_t *events,
                           size_t count, animc_change *changes);

/* A crowd of any layout, given its whole tick. */
ANIMC_MOTION_HOT void animc_crowd_tick(unsigned (*tick)(uint32_t *word, uint32_t event),
                                       uint32_t *clocks, const uint32_t *events, size_t count) {
#if ANIMC_CROWD_SWEEPS
    uint16_t with_event[ANIMC_CROWD_LIST];
    uint16_t due[ANIMC_CROWD_LIST];
    uint32_t ticked[ANIMC_CROWD_BLOCK];
    animc_crowd_rests rests;
    animc_crowd_no_rests(&rests);
    for (size_t size; (size = animc_crowd_block(count)) != 0; count -= size) {
        uint16_t *end;
        size_t event_count = 0;
        size_t silent_count = animc_crowd_sweep_silent(due, &end, clocks, events, size, &rests);
        if (silent_count != 0) {
            size = silent_count;
        } else {
            event_count = (size_t)(animc_crowd_list(with_event, events, size) - with_event);
            for (size_t i = 0; i < event_count; i++) {
                ticked[i] = clocks[with_event[i]];
                tick(&ticked[i], events[with_event[i]]);
                clocks[with_event[i]] = ANIMC_CLOCK_STILL | 1u; /* which the sweep passes over */
            }
            end = animc_crowd_sweep(due, clocks, events, size, &rests);
        }
        for (const uint16_t *lane = due; lane != end; lane++) {
            uint32_t before = clocks[*lane];
            tick(&clocks[*lane], 0);
            if (clocks[*lane] == before) {
                animc_crowd_add_rest(&rests, before);
            }
        }
        for (size_t i = 0; i < event_count; i++) {
            clocks[with_event[i]] = ticked[i];
        }
        clocks += size;
        events += size;
    }
#endif
    for (size_t i = 0; i < count; i++) {
        if (animc_clock_quiet(clocks[i], events[i])) {
            clocks[i] = animc_clock_next(clocks[i]);
        } else {
            tick(&clocks[i], events[i]);
        }
    }
}

#endif
