// Look-ups in a resolved graph.
#include "graph/graph.h"

#include <string.h>

const GraphTerm graph_always_true = {0, 0};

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

size_t graph_find_number(const uint32_t *numbers, size_t count, uint32_t number) {
    return lower_bound(numbers, count, sizeof *numbers, number);
}

static bool has_number(const uint32_t *numbers, size_t count, uint32_t number) {
    size_t at = graph_find_number(numbers, count, number);
    return at < count && numbers[at] == number;
}

bool graph_set_has(GraphMotionSet set, uint32_t motion) {
    return has_number(set.motions, set.count, motion) != set.inverted;
}

GraphSetWalk graph_walk_set(const Graph *graph, GraphMotionSet set) {
    return (GraphSetWalk){.set = set, .motion_count = graph->motion_count};
}

uint32_t graph_walk_next(GraphSetWalk *walk) {
    const GraphMotionSet *set = &walk->set;
    if (!set->inverted) {
        return walk->listed < set->count ? set->motions[walk->listed++] : GRAPH_NONE;
    }
    while (walk->listed < set->count && set->motions[walk->listed] == walk->next) {
        walk->listed++;
        walk->next++;
    }
    return walk->next < walk->motion_count ? walk->next++ : GRAPH_NONE;
}

bool graph_has_buffers(const Graph *graph) {
    bool found = false;
    for (uint32_t i = 0; i < graph->event_count; i++) {
        found |= graph->events[i].buffer != 0;
    }
    return found;
}

bool graph_tells_new_frames(const Graph *graph) {
    bool found = graph->cue_count > 0;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        found |= graph->motions[i].clip.travel != NULL;
    }
    return found;
}

bool graph_rule_can_hold(const GraphRule *rule) {
    return rule->term_count > 0 && (rule->trigger != GRAPH_ON_EVENT || rule->event_count > 0);
}

bool graph_rule_covers(const GraphRule *rule, uint32_t motion) {
    return rule->owner == GRAPH_NONE ? graph_set_has(rule->who, motion) : rule->owner == motion;
}

bool graph_rule_has_event(const GraphRule *rule, uint32_t event) {
    return has_number(rule->events, rule->event_count, event);
}

bool graph_rule_is_true(const GraphRule *rule, uint32_t flags) {
    for (uint32_t i = 0; i < rule->term_count; i++) {
        if (((~flags & rule->terms[i].set) | (flags & rule->terms[i].clear)) == 0) {
            return true;
        }
    }
    return false;
}

uint32_t graph_next_rule(const Graph *graph, uint32_t motion, uint32_t after) {
    uint32_t rule = after == GRAPH_NONE ? 0 : after + 1;
    for (; rule < graph->shared_rule_count; rule++) {
        if (graph_set_has(graph->rules[rule].who, motion)) {
            return rule;
        }
    }
    const GraphMotion *own = &graph->motions[motion];
    rule = rule < own->first_rule ? own->first_rule : rule;
    return rule < own->first_rule + own->rule_count ? rule : GRAPH_NONE;
}

const GraphEvent *graph_find_event(const Graph *graph, uint32_t number) {
    size_t at = lower_bound(graph->events, graph->event_count, sizeof(GraphEvent), number);
    bool found = at < graph->event_count && graph->events[at].number == number;
    return found ? &graph->events[at] : NULL;
}

const GraphCommon *graph_find_common(const Graph *graph, uint32_t event) {
    size_t at = lower_bound(graph->commons, graph->common_count, sizeof(GraphCommon), event);
    bool found = at < graph->common_count && graph->commons[at].event == event;
    return found ? &graph->commons[at] : NULL;
}

bool graph_forbids(const GraphMotion *motion, uint32_t event) {
    return has_number(motion->forbids, motion->forbid_count, event);
}

const GraphWindow *graph_find_window(const GraphMotion *motion, uint32_t frame, uint32_t event) {
    size_t low = 0;
    size_t high = motion->window_count;
    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        const GraphWindow *window = &motion->windows[middle];
        if (window->event < event || (window->event == event && window->last < frame)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < motion->window_count && motion->windows[low].event == event;
    return found ? &motion->windows[low] : NULL;
}

const GraphEntry *graph_match(const Graph *graph, uint32_t motion, uint32_t frame, uint32_t event) {
    const GraphWindow *window = graph_find_window(&graph->motions[motion], frame, event);
    if (window != NULL) {
        return window->entry.motion == GRAPH_NONE ? NULL : &window->entry;
    }
    const GraphCommon *common = graph_find_common(graph, event);
    return common == NULL || graph_forbids(&graph->motions[motion], event) ? NULL : &common->entry;
}

GraphEntry graph_row_entry(const Graph *graph, uint32_t motion, const GraphRow *row) {
    if (row->target == motion) {
        return (GraphEntry){.motion = motion, .hold = row->hold};
    }
    uint32_t last = graph->motions[row->target].frames - 1;
    uint16_t start = (uint16_t)(row->start < last ? row->start : last);
    return (GraphEntry){row->target, start, row->no_fill, row->hold};
}

static int compare_numbers(const void *left, const void *right) {
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

size_t graph_sort_numbers(Arena *arena, uint32_t *numbers, size_t count) {
    sort_stable(arena, numbers, count, sizeof *numbers, compare_numbers);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || numbers[i] != numbers[kept - 1]) {
            numbers[kept++] = numbers[i];
        }
    }
    return kept;
}
