/* The packed layout where events are numbered densely. See animc_motion_packed.h. */
#include "animc_motion_packed.h"

ANIMC_MOTION_HOT uint32_t listed_event(const animc_motion_graph *graph, uint32_t column) {
    size_t size = graph->long_events ? 4 : 2;
    const uint8_t *end = graph->rows - (size_t)(graph->event_count - column) * size;
    return animc_packed_word(end - size, end);
}

uint32_t animc_packed_column(const animc_motion_graph *graph, uint32_t event) {
    if (event == 0) {
        return 0;
    }
    uint32_t column = 1;
    for (uint32_t left = graph->event_count; left > 1; left -= left / 2) {
        column += listed_event(graph, column + left / 2) <= event ? left / 2 : 0;
    }
    return listed_event(graph, column) == event ? column : graph->event_count + UINT32_C(1);
}

unsigned animc_packed_tick_any(uint32_t *words, uint32_t event, const animc_motion_graph *graph) {
    if (graph->short_rows) {
        return animc_packed_tick_short(words, event, graph);
    }
    return animc_packed_tick(
        words, graph->event_count != 0 ? animc_packed_column(graph, event) : event, graph);
}
