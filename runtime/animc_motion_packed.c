/* The small stepper of the packed layout. A program that only ticks links nothing else. */
#include "animc_motion_packed.h"

/* Reads through the motion's rows, then the common ones. */
static const uint8_t *find_row(const animc_motion_graph *graph, uint32_t motion, uint32_t frame,
                               uint32_t event) {
    const animc_motion_info *next = &graph->motions[motion + 1];
    uint32_t at = next[-1].traits >> ANIMC_TRAIT_ROW_SHIFT;
    for (;;) {
        for (; at < next->traits >> ANIMC_TRAIT_ROW_SHIFT; at++) {
            const uint8_t *row = graph->rows + (size_t)at * graph->entry.bytes;
            if (animc_packed_read(row, &graph->event) == event &&
                animc_packed_is_open(graph, row, frame)) {
                return row;
            }
        }
        if (next == graph->motions) {
            return NULL;
        }
        next = graph->motions;
        at = 0;
    }
}

unsigned animc_packed_tick_small(const animc_motion_graph *graph, uint32_t *word, uint32_t event) {
    return animc_packed_step(graph, false, find_row, word, event);
}
