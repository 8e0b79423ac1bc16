// Each motion has a range of source frames, which grows as more ways into it are found. A motion is
// looked at again whenever its range has grown.
#include "graph/review/rules/reach.h"

typedef struct Search {
    Arena *arena;
    const Graph *graph;
    GraphMotionReach *motions;
    bool *fires;
    bool *is_queued;
    VEC(uint32_t) queue;
} Search;

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t greatest(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static bool is_unconditional(const GraphRule *rule) {
    return rule->term_count == 1 && (rule->terms[0].set | rule->terms[0].clear) == 0;
}

// The first rule that leaves a motion whatever the input, once the motion has come from `frame` to
// its window. There is none if an earlier rule could keep the motion playing through that window.
static uint32_t find_exit(const Graph *graph, uint32_t motion, uint32_t frame) {
    for (uint32_t i = graph_next_rule(graph, motion, GRAPH_NONE); i != GRAPH_NONE;
         i = graph_next_rule(graph, motion, i)) {
        const GraphRule *rule = &graph->rules[i];
        if (rule->trigger != GRAPH_ON_END && rule->target == motion && !rule->restart) {
            return GRAPH_NONE;
        }
        if (rule->trigger == GRAPH_ON_ANY && is_unconditional(rule) && frame <= rule->first) {
            return i;
        }
    }
    return GRAPH_NONE;
}

static void enter(Search *search, uint32_t number, uint32_t start, uint32_t blend) {
    const GraphMotion *motion = &search->graph->motions[number];
    uint32_t resume = least(start + blend, motion->frames - 1);
    uint32_t first = resume > blend ? resume - blend : 0;
    uint32_t last = motion->loop == LOOP_STOP ? resume : motion->frames - 1;
    last = blend > 0 ? greatest(last, first + blend - 1) : last;
    uint32_t exit = find_exit(search->graph, number, first);
    if (exit != GRAPH_NONE && search->graph->rules[exit].first < last) {
        last = search->graph->rules[exit].first;
    } else {
        exit = GRAPH_NONE;
    }
    if (motion->loop != LOOP_STOP && motion->loop != LOOP_CLAMP) {
        first = least(first, motion->jump);
    }
    GraphMotionReach *reach = &search->motions[number];
    if (reach->reached && first >= reach->earliest && last <= reach->latest) {
        return;
    }
    reach->exit_rule = !reach->reached || last > reach->latest ? exit : reach->exit_rule;
    reach->earliest = reach->reached ? least(first, reach->earliest) : first;
    reach->latest = greatest(last, reach->latest);
    reach->reached = true;
    if (!search->is_queued[number]) {
        search->is_queued[number] = true;
        VEC_PUSH(search->arena, &search->queue, number);
    }
}

static void follow_rules(Search *search, uint32_t number) {
    const Graph *graph = search->graph;
    GraphMotionReach reach = search->motions[number];
    uint32_t end = graph->motions[number].frames - 1;
    bool ends = graph->motions[number].loop == LOOP_CLAMP && reach.latest >= end;
    for (uint32_t i = graph_next_rule(graph, number, GRAPH_NONE); i != GRAPH_NONE;
         i = graph_next_rule(graph, number, i)) {
        const GraphRule *rule = &graph->rules[i];
        bool at_end = rule->trigger == GRAPH_ON_END;
        bool is_open = at_end ? ends && rule->first <= end && rule->last >= end
                              : rule->first <= reach.latest && rule->last >= reach.earliest;
        if (rule->fate != GRAPH_RULE_LIVE || !is_open) {
            continue;
        }
        search->fires[i] = true;
        if (rule->target != number || rule->restart) {
            enter(search, rule->target, rule->start, rule->blend);
        }
    }
    for (uint32_t i = graph_next_rule(graph, number, GRAPH_NONE); i != GRAPH_NONE;
         i = graph_next_rule(graph, number, i)) {
        const GraphRule *rule = &graph->rules[i];
        ends &= !(rule->trigger == GRAPH_ON_END && is_unconditional(rule) && rule->first <= end &&
                  rule->last >= end);
    }
    if (ends && number != graph->idle) {
        search->motions[number].returns = true;
        enter(search, graph->idle, 0, graph->blend);
    }
}

GraphReach graph_reach(Arena *arena, const Graph *graph, const bool *played) {
    Search search = {
        .arena = arena,
        .graph = graph,
        .motions = ARENA_ARRAY(arena, GraphMotionReach, graph->motion_count),
        .fires = ARENA_ARRAY(arena, bool, graph->rule_count),
        .is_queued = ARENA_ARRAY(arena, bool, graph->motion_count),
    };
    enter(&search, graph->idle, 0, 0);
    for (uint32_t i = 0; played != NULL && i < graph->motion_count; i++) {
        if (played[i]) {
            enter(&search, i, 0, 0);
            enter(&search, i, 0, graph->blend);
        }
    }
    for (size_t next = 0; next < search.queue.count; next++) {
        uint32_t motion = search.queue.items[next];
        search.is_queued[motion] = false;
        follow_rules(&search, motion);
    }
    return (GraphReach){search.motions, search.fires};
}
