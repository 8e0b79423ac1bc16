/* The stepper of the packed layout. A program that only ticks links nothing else. */
#include "animc_motion_packed.h"

static uint32_t read_field(const uint8_t *row, const animc_packed_field *field) {
    const uint8_t *bytes = row + (field->at >> 3);
    uint32_t word = (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                    (uint32_t)bytes[3] << 24;
    return (word >> (field->at & 7u)) & (UINT32_MAX >> (32u - field->bits));
}

/* The first row from `low` to before `high` that is for the event and open at the frame. Rows are
 * in order of event, then of last frame, so this is a bisection on both. */
static const uint8_t *find_row(const animc_motion_graph *graph, uint32_t low, uint32_t high,
                               uint32_t frame, uint32_t event) {
    const uint8_t *found = NULL;
    while (low < high) {
        uint32_t middle = (low + high) >> 1;
        const uint8_t *row = graph->rows + (size_t)middle * graph->row_size;
        uint32_t row_event = read_field(row, &graph->event);
        if (row_event > event) {
            high = middle;
        } else if (row_event == event && frame <= read_field(row, &graph->last) - 1u) {
            high = middle;
            found = row;
        } else {
            low = middle + 1;
        }
    }
    return found;
}

unsigned animc_packed_tick(const animc_motion_graph *graph, uint32_t *words, uint32_t event) {
    uint32_t motion = animc_words_motion(&graph->shape, words);
    uint32_t target = 0;
    uint32_t entry = ANIMC_NO_EVENT;
    if (event != 0) {
        const animc_motion_info *info = &graph->motions[motion];
        uint32_t frame = animc_clock_frame(&graph->shape, words[0]);
        const uint8_t *row = find_row(graph, info[0].traits >> ANIMC_INFO_ROW_SHIFT,
                                      info[1].traits >> ANIMC_INFO_ROW_SHIFT, frame, event);
        if (row == NULL) {
            row = find_row(graph, 0, graph->motions[0].traits >> ANIMC_INFO_ROW_SHIFT, 0, event);
        }
        uint32_t how = row != NULL ? read_field(row, &graph->how) : ANIMC_FORBID;
        entry = ANIMC_NO_MATCH;
        if (how != ANIMC_FORBID) {
            entry = ANIMC_ENTRY(read_field(row, &graph->start), how);
            target = read_field(row, &graph->target);
        }
    }
    return animc_motion_apply(&graph->shape, graph->motions, words, motion, target, entry);
}
