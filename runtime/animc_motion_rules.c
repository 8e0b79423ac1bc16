/* What a game does with the state of a graph of rules besides ticking and saving it. */
#include "animc_motion_rules_step.h"

void animc_rules_init(const animc_rule_graph *graph, uint32_t *words) {
    words[0] = ANIMC_CLOCK_FRESH;
    words[1] = 0;
    if (graph->shape.wide) {
        words[2] = graph->shape.idle;
    } else {
        words[0] |= (uint32_t)graph->shape.idle << graph->shape.frame_bits;
    }
}

animc_pose animc_rules_pose(const animc_rule_graph *graph, const uint32_t *words) {
    uint32_t motion = animc_rules_motion(graph, words);
    return animc_clock_pose(words[0], motion, animc_clock_frame(&graph->shape, words[0]),
                            graph->motions[motion].last, words[1] >> ANIMC_BLEND_SHIFT);
}

bool animc_rules_play(const animc_rule_graph *graph, uint32_t *words, unsigned motion,
                      unsigned frame, unsigned blend) {
    if (motion >= graph->shape.motion_count) {
        return false;
    }
    uint32_t last = graph->motions[motion].last;
    words[1] = 0;
    animc_rules_enter(graph, words, motion, frame < last ? frame : last,
                      blend < ANIMC_LONGEST_BLEND ? blend : ANIMC_LONGEST_BLEND, 0);
    words[0] = animc_clock_make_fresh(words[0]);
    return true;
}

uint32_t animc_rules_buffered(const animc_rule_graph *graph, const uint32_t *words) {
    uint32_t column = words[1] & ANIMC_BUFFER_COLUMN;
    if (column > graph->event_count) {
        return 0;
    }
    return graph->events != NULL ? graph->events[column] : column;
}

int animc_rules_arrival(const animc_rule_graph *graph, const uint32_t *words) {
    uint32_t clock = words[0];
    const animc_motion_info *info = &graph->motions[animc_rules_motion(graph, words)];
    if (clock >= ANIMC_CLOCK_FRESH || (clock & ANIMC_CLOCK_REPEATED)) {
        return 0;
    }
    /* Only a blend that is longer than its target counts on past the last frame. */
    if (animc_clock_frame(&graph->shape, clock) > info->last) {
        return 0;
    }
    return clock >> ANIMC_PACE_SHIFT == ANIMC_PACE_BACKWARD ? -1 : 1;
}

/* A tick that arrived at a frame is on one that the motion has, so the frame needs no clamping. */
uint32_t animc_rules_cues(const animc_rule_graph *graph, const animc_marks *marks,
                          const uint32_t *words) {
    return animc_marks_cues(marks, (unsigned)animc_rules_motion(graph, words),
                            (unsigned)animc_clock_frame(&graph->shape, words[0]),
                            animc_rules_arrival(graph, words));
}

animc_travel animc_rules_travel(const animc_rule_graph *graph, const animc_marks *marks,
                                const uint32_t *words) {
    return animc_marks_travel(marks, (unsigned)animc_rules_motion(graph, words),
                              (unsigned)animc_clock_frame(&graph->shape, words[0]),
                              animc_rules_arrival(graph, words));
}
