/* Ticks a crowd a block at a time, and lists those of it that a game has to look at. */
#include "animc_motion_crowd.h"
#include "animc_motion_rules_step.h"

/* A small core has little stack, and gains nothing from long blocks. */
#define ANIMC_CHANGES_BLOCK (ANIMC_CROWD_SWEEPS ? 512u : 16u)

/* The inner loop has a fixed count so that it becomes vector moves, and not a call of memcpy. */
static void copy_crowd_words(uint32_t *restrict to, const uint32_t *restrict from, size_t count) {
    size_t at = 0;
    for (; at + 4 <= count; at += 4) {
        for (size_t i = 0; i < 4; i++) {
            to[at + i] = from[at + i];
        }
        ANIMC_SETTLE(at);
    }
    for (; at < count; at++) {
        to[at] = from[at];
        ANIMC_SETTLE(at);
    }
}

/* Branches never restart a motion, so those that switched are those whose motion is another. Only
 * they are then ticked once more, on a copy, to learn why. */
size_t animc_crowd_changes(const animc_motion_shape *shape, animc_crowd_stepper *step_many,
                           animc_stepper *step, uint32_t *states, const uint32_t *events,
                           size_t count, animc_change *changes) {
    uint32_t before[2 * ANIMC_CHANGES_BLOCK];
    uint16_t lanes[ANIMC_CHANGES_BLOCK];
    size_t stride = shape->wide ? 2 : 1;
    uint32_t motion_bits =
        shape->wide ? UINT32_MAX : ANIMC_CLOCK_PLACE >> shape->frame_bits << shape->frame_bits;
    animc_change *change = changes;
    for (size_t at = 0, size; at < count; at += size, states += size * stride) {
        size = count - at < ANIMC_CHANGES_BLOCK ? count - at : ANIMC_CHANGES_BLOCK;
        copy_crowd_words(before, states, size * stride);
        step_many(states, events + at, size);
        size_t listed = 0;
        for (size_t i = 0, word = stride - 1; i < size; i++, word += stride) {
            lanes[listed] = (uint16_t)i;
            listed += ((before[word] ^ states[word]) & motion_bits) != 0;
        }
        for (size_t i = 0; i < listed; i++, change++) {
            change->index = at + lanes[i];
            change->what = step(&before[lanes[i] * stride], events[at + lanes[i]]);
            change->cues = 0;
        }
    }
    return (size_t)(change - changes);
}

/* Not 0 if the frame that a state shows may have a cue. */
static uint32_t may_have_cue(const animc_rule_graph *graph, const animc_cue_track *cues,
                             const uint32_t *words) {
    return cues[animc_rules_motion(graph, words)].frames & ANIMC_CUE_BIT(words[0]);
}

size_t animc_rules_changes(const animc_rule_graph *graph, const animc_marks *marks,
                           animc_rule_crowd_stepper *step_many, uint32_t *states,
                           const uint32_t *events, const uint32_t *flags, size_t count,
                           animc_change *changes) {
    uint8_t whats[ANIMC_CHANGES_BLOCK];
    uint16_t lanes[ANIMC_CHANGES_BLOCK];
    size_t stride = animc_rules_words(graph);
    const animc_cue_track *cues = marks != NULL ? marks->cues : NULL;
    animc_change *change = changes;
    for (size_t at = 0, size; at < count; at += size, states += size * stride) {
        size = count - at < ANIMC_CHANGES_BLOCK ? count - at : ANIMC_CHANGES_BLOCK;
        step_many(states, events + at, flags != NULL ? flags + at : NULL, size, whats);
        size_t listed = 0;
        for (size_t i = 0; i < size; i++) {
            uint32_t cue = cues != NULL ? may_have_cue(graph, cues, states + i * stride) : 0;
            lanes[listed] = (uint16_t)i;
            listed += ((whats[i] & ANIMC_SWITCHED) | cue) != 0;
        }
        for (size_t i = 0; i < listed; i++) {
            change->index = at + lanes[i];
            change->what = whats[lanes[i]];
            change->cues =
                cues != NULL ? animc_rules_cues(graph, marks, states + lanes[i] * stride) : 0;
            change += ((change->what & ANIMC_SWITCHED) | change->cues) != 0;
        }
    }
    return (size_t)(change - changes);
}
