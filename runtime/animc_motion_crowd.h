/* Ticking a crowd of one-word states. For generated code.
 *
 * A sweep gives a block of instances a quiet tick, all at once, and lists those for which that was
 * not the whole story. The layout then puts these right, one by one. */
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

#define ANIMC_CROWD_GROUP 32   /* a block is made of whole groups */
#define ANIMC_CROWD_BLOCK 1024 /* long enough that leaving a list's loop costs little */

typedef struct animc_crowd {
    uint32_t before[ANIMC_CROWD_BLOCK];    /* the states as they were */
    uint16_t heard[ANIMC_CROWD_BLOCK + 8]; /* who has an event */
    uint16_t due[ANIMC_CROWD_BLOCK + 8];   /* whose clock is due, or who lets go of a held motion */
    size_t heard_count;
    size_t due_count;
} animc_crowd;

/* Sweeps the next block after `done` instances and returns its size: 0 once less than a group is
 * left. The lists count from the start of the block. */
size_t animc_crowd_sweep(animc_crowd *crowd, uint32_t *clocks, const uint32_t *events, size_t done,
                         size_t count);

/* A crowd of any layout, given its tick. */
ANIMC_MOTION_HOT void animc_crowd_tick(unsigned (*tick)(uint32_t *word, uint32_t event),
                                       uint32_t *clocks, const uint32_t *events, size_t count) {
    size_t done = 0;
#if ANIMC_CROWD_SWEEPS
    animc_crowd crowd;
    for (size_t size; (size = animc_crowd_sweep(&crowd, clocks, events, done, count)) != 0;
         done += size) {
        for (size_t i = 0; i < crowd.due_count + crowd.heard_count; i++) {
            size_t lane = i < crowd.due_count ? crowd.due[i] : crowd.heard[i - crowd.due_count];
            clocks[done + lane] = crowd.before[lane];
            tick(&clocks[done + lane], events[done + lane]);
        }
    }
#endif
    for (; done < count; done++) {
        tick(&clocks[done], events[done]);
    }
}

#endif
