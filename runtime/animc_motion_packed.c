/* The small stepper of the packed layout. A program that only ticks links nothing else. */
#include "animc_motion_packed.h"

/* Reads through the motion's rows, then the common ones, which end where motion 0's begin. */
static uint32_t scan_for_row(const animc_motion_graph *graph, uint32_t motion, uint32_t frame,
                             uint32_t event) {
    const animc_motion_info *next = &graph->motions[motion + 1];
    uint32_t at = next[-1].traits >> ANIMC_TRAIT_ROW_SHIFT;
    for (;;) {
        while (at != next->traits >> ANIMC_TRAIT_ROW_SHIFT) {
            const uint8_t *bytes = graph->rows + (size_t)at++ * graph->entry.bytes;
            uint32_t row = animc_packed_word(bytes, bytes + graph->entry.bytes);
            if (row >> graph->event.down == event &&
                frame <= animc_packed_cut(row, &graph->last) - 1u) {
                return row;
            }
        }
        if (next == graph->motions) {
            return ANIMC_NO_MATCH;
        }
        next = graph->motions;
        at = 0;
    }
}

unsigned animc_packed_tick_small(uint32_t *word, uint32_t event, const animc_motion_graph *graph) {
    uint32_t motion = animc_words_motion(&graph->shape, false, word);
    uint32_t target = 0;
    uint32_t entry = ANIMC_NO_MATCH;
    if (event != 0) {
        uint32_t row = scan_for_row(graph, motion, animc_clock_frame(&graph->shape, *word), event);
        target = animc_packed_cut(row, &graph->target);
        entry = animc_packed_cut(row, &graph->entry);
    }
    return animc_motion_apply(&graph->shape, false, graph->motions, word, motion, event, target,
                              entry);
}
