/* Ticking a crowd of one-word states. For generated code.
 *
 * It goes block by block: list the instances that have an event and deal with each; give all a
 * quiet tick at once; list those for which that would not do, and deal with each. While there are
 * no events it coasts, which is the last two steps alone. */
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

#define ANIMC_CROWD_GROUP 32u   /* a block is made of whole groups */
#define ANIMC_CROWD_BLOCK 1024u /* long enough that leaving a list's loop costs little */
#define ANIMC_CROWD_LIST (ANIMC_CROWD_BLOCK + 8u)

/* The size of the next block; 0 once less than a group is left. */
ANIMC_MOTION_HOT size_t animc_crowd_block(size_t left) {
    return left < ANIMC_CROWD_BLOCK ? left - left % ANIMC_CROWD_GROUP : ANIMC_CROWD_BLOCK;
}

/* Each fills `lanes` and returns the end of that list. The first lists who has an event. The second
 * moves every clock on, except those that are due or that event 0 sends to idle, which it lists. */
uint16_t *animc_crowd_heard(uint16_t *lanes, const uint32_t *events, size_t size);
uint16_t *animc_crowd_sweep(uint16_t *lanes, uint32_t *clocks, const uint32_t *events, size_t size);

/* Sweeps as many groups as have no event, sets *end, and returns how many instances that was. */
size_t animc_crowd_coast(uint16_t *lanes, uint16_t **end, uint32_t *clocks, const uint32_t *events,
                         size_t size);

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
    uint16_t heard[ANIMC_CROWD_LIST];
    uint16_t due[ANIMC_CROWD_LIST];
    uint32_t ticked[ANIMC_CROWD_BLOCK];
    for (size_t size; (size = animc_crowd_block(count)) != 0; count -= size) {
        uint16_t *end;
        size_t heard_count = 0;
        size_t coasted = animc_crowd_coast(due, &end, clocks, events, size);
        if (coasted != 0) {
            size = coasted;
        } else {
            heard_count = (size_t)(animc_crowd_heard(heard, events, size) - heard);
            for (size_t i = 0; i < heard_count; i++) {
                ticked[i] = clocks[heard[i]];
                tick(&ticked[i], events[heard[i]]);
                clocks[heard[i]] = ANIMC_CLOCK_STILL | 1u; /* which the sweep passes over */
            }
            end = animc_crowd_sweep(due, clocks, events, size);
        }
        for (const uint16_t *lane = due; lane != end; lane++) {
            tick(&clocks[*lane], 0);
        }
        for (size_t i = 0; i < heard_count; i++) {
            clocks[heard[i]] = ticked[i];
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
