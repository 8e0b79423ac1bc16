// Look-ups in a resolved graph.
#include "moa/graph.h"

#include <string.h>

// The first of `count` records whose leading number is at least `key`.
static size_t lower_bound(const void *records, size_t count, size_t size, uint32_t key) {
    size_t low = 0;
    while (count > 0) {
        size_t half = count / 2;
        uint32_t number = 0;
        memcpy(&number, (const char *)records + ((low + half) * size), sizeof number);
        low += number < key ? half + 1 : 0;
        count = number < key ? count - half - 1 : half;
    }
    return low;
}

const MoaEvent *moa_find_event(const MoaGraph *graph, uint32_t number) {
    size_t at = lower_bound(graph->events, graph->event_count, sizeof(MoaEvent), number);
    bool found = at < graph->event_count && graph->events[at].number == number;
    return found ? &graph->events[at] : NULL;
}

const MoaCommon *moa_find_common(const MoaGraph *graph, uint32_t event) {
    size_t at = lower_bound(graph->commons, graph->common_count, sizeof(MoaCommon), event);
    bool found = at < graph->common_count && graph->commons[at].event == event;
    return found ? &graph->commons[at] : NULL;
}

bool moa_forbids(const MoaMotion *motion, uint32_t event) {
    size_t at = lower_bound(motion->forbids, motion->forbid_count, sizeof(uint32_t), event);
    return at < motion->forbid_count && motion->forbids[at] == event;
}

const MoaWindow *moa_find_window(const MoaMotion *motion, uint32_t frame, uint32_t event) {
    size_t low = 0;
    size_t high = motion->window_count;
    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        const MoaWindow *window = &motion->windows[middle];
        if (window->event < event || (window->event == event && window->last < frame)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < motion->window_count && motion->windows[low].event == event;
    return found ? &motion->windows[low] : NULL;
}

const MoaEntry *moa_match(const MoaGraph *graph, uint32_t motion, uint32_t frame, uint32_t event) {
    const MoaWindow *window = moa_find_window(&graph->motions[motion], frame, event);
    if (window != NULL) {
        return &window->entry;
    }
    const MoaCommon *common = moa_find_common(graph, event);
    return common == NULL || moa_forbids(&graph->motions[motion], event) ? NULL : &common->entry;
}

MoaEntry moa_row_entry(const MoaGraph *graph, uint32_t motion, const MoaRow *row) {
    if (row->target == motion) {
        return (MoaEntry){.motion = motion, .hold = row->hold};
    }
    uint32_t last = graph->motions[row->target].frames - 1;
    uint16_t start = (uint16_t)(row->start < last ? row->start : last);
    return (MoaEntry){row->target, start, row->no_fill, row->hold};
}

static int compare_numbers(const void *left, const void *right) {
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

size_t moa_sort_events(Arena *arena, uint32_t *events, size_t count) {
    sort_stable(arena, events, count, sizeof *events, compare_numbers);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || events[i] != events[kept - 1]) {
            events[kept++] = events[i];
        }
    }
    return kept;
}
