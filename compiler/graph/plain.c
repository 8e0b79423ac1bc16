// Gives branches to a graph of rules that a .moa could express, so that it gets the same tables.
#include "graph/passes.h"

#include <string.h>

// ---- Is it plain? ----

static bool is_always_open(const GraphRule *rule) {
    return rule->first == 0 && rule->last == GRAPH_ALWAYS;
}

// Whether it does just what a motion does by itself when it ends.
static bool returns_to_idle(const Graph *graph, const GraphRule *rule) {
    bool restarts = rule->restart && graph_rule_covers(rule, graph->idle);
    return rule->target == graph->idle && rule->start == 0 && rule->blend == graph->blend &&
           !restarts;
}

// Also takes note of the rule's blend, of which a plain graph has one length.
static bool is_plain_rule(const Graph *graph, const GraphRule *rule, uint32_t *fill) {
    if (rule->terms[0].set != 0 || rule->terms[0].clear != 0 || rule->trigger == GRAPH_ON_ANY) {
        return false;
    }
    if (rule->trigger == GRAPH_ON_END) {
        return returns_to_idle(graph, rule) && !rule->hold;
    }
    if (rule->trigger == GRAPH_ON_NONE) {
        return returns_to_idle(graph, rule) && is_always_open(rule) && graph->blend != 0;
    }
    if (rule->restart && graph_rule_covers(rule, rule->target)) {
        return false;
    }
    bool blends = rule->blend != 0 && rule->owner != rule->target;
    *fill = *fill == 0 && blends ? rule->blend : *fill;
    return !blends || rule->blend == *fill;
}

// The length of its blends, or 0 if the graph is not plain.
static uint32_t plain_fill(const Graph *graph) {
    if (graph_tells_new_frames(graph) || graph_has_buffers(graph)) {
        return 0;
    }
    // Branches always return to idle through a blend.
    for (uint32_t i = 0; i < graph->motion_count && graph->blend == 0; i++) {
        if (graph->motions[i].loop == LOOP_CLAMP && i != graph->idle) {
            return 0;
        }
    }
    uint32_t fill = graph->blend;
    for (uint32_t i = 0; i < graph->rule_count; i++) {
        const GraphRule *rule = &graph->rules[i];
        if (rule->fate == GRAPH_RULE_LIVE && !is_plain_rule(graph, rule, &fill)) {
            return 0;
        }
    }
    return fill != 0 ? fill : 1;
}

// ---- Branches ----

// One event of a rule that covers the motion at hand.
typedef struct Claim {
    uint32_t event;
    uint32_t rule;
} Claim;

typedef struct Brancher {
    Arena *arena;
    const Resolver *resolver;
    const Graph *graph;
    GraphEvent *events;
    uint32_t *common_rules; // by event's index: the rule that is its common branch, or GRAPH_NONE
    VEC(Claim) claims;
    VEC(GraphWindow) windows;
} Brancher;

static GraphEntry entry_of(const GraphRule *rule, uint32_t motion) {
    if (rule->target == motion) {
        return (GraphEntry){.motion = motion, .hold = rule->hold};
    }
    return (GraphEntry){rule->target, (uint16_t)rule->start, rule->blend == 0, rule->hold};
}

static uint32_t event_index(const Graph *graph, uint32_t number) {
    return (uint32_t)(graph_find_event(graph, number) - graph->events);
}

// As in a .moa, a motion is the target of one common branch at most, and that starts at frame 0.
// A rule of few motions is smaller as windows than as a common branch that the others forbid.
static bool suits_common(const Brancher *brancher, const GraphRule *rule) {
    bool is_wide = rule->who.inverted || 2 * rule->who.count > brancher->graph->motion_count;
    return is_wide && is_always_open(rule) && rule->start == 0 && !rule->hold &&
           brancher->resolver->motions[rule->target].common == 0;
}

// Only the first shared rule of an event can be its common branch, which comes before all else.
static void choose_commons(Brancher *brancher) {
    const Graph *graph = brancher->graph;
    bool *is_taken = ARENA_ARRAY(brancher->arena, bool, graph->event_count);
    memset(brancher->common_rules, 0xFF, graph->event_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < graph->shared_rule_count; i++) {
        const GraphRule *rule = &graph->rules[i];
        for (uint32_t k = 0; k < rule->event_count && rule->fate == GRAPH_RULE_LIVE; k++) {
            uint32_t event = event_index(graph, rule->events[k]);
            if (!is_taken[event] && suits_common(brancher, rule)) {
                brancher->common_rules[event] = i;
                brancher->resolver->motions[rule->target].common = rule->events[k];
            }
            is_taken[event] = true;
        }
    }
    GraphCommon *commons = ARENA_ARRAY(brancher->arena, GraphCommon, graph->event_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < graph->event_count; i++) {
        if (brancher->common_rules[i] != GRAPH_NONE) {
            const GraphRule *rule = &graph->rules[brancher->common_rules[i]];
            brancher->events[i].common = count;
            commons[count++] = (GraphCommon){graph->events[i].number, entry_of(rule, GRAPH_NONE)};
        }
    }
    brancher->resolver->graph->commons = commons;
    brancher->resolver->graph->common_count = count;
}

static void find_forbids(const Brancher *brancher, uint32_t number) {
    const Graph *graph = brancher->graph;
    VEC(uint32_t) forbids = {0};
    for (uint32_t i = 0; i < graph->common_count; i++) {
        uint32_t event = graph->commons[i].event;
        const GraphRule *rule = &graph->rules[brancher->common_rules[event_index(graph, event)]];
        if (!graph_rule_covers(rule, number)) {
            VEC_PUSH(brancher->arena, &forbids, event);
        }
    }
    brancher->resolver->motions[number].forbids = forbids.items;
    brancher->resolver->motions[number].forbid_count = (uint32_t)forbids.count;
}

static int compare_claims(const void *left, const void *right) {
    return COMPARE(((const Claim *)left)->event, ((const Claim *)right)->event);
}

// By event, and then in the order that they are tried.
static void list_claims(Brancher *brancher, uint32_t number) {
    const Graph *graph = brancher->graph;
    GraphMotion *motion = &brancher->resolver->motions[number];
    brancher->claims.count = 0;
    for (uint32_t at = GRAPH_NONE; (at = graph_next_rule(graph, number, at)) != GRAPH_NONE;) {
        const GraphRule *rule = &graph->rules[at];
        if (rule->fate != GRAPH_RULE_LIVE) {
            continue;
        }
        motion->ev0idle |= rule->trigger == GRAPH_ON_NONE && number != graph->idle;
        for (uint32_t i = 0; i < rule->event_count; i++) {
            uint32_t event = rule->events[i];
            if (graph_find_common(graph, event) == NULL || graph_forbids(motion, event)) {
                VEC_PUSH(brancher->arena, &brancher->claims, (Claim){event, at});
            }
        }
    }
    sort_stable(brancher->arena, brancher->claims.items, brancher->claims.count, sizeof(Claim),
                compare_claims);
}

// The window that starts at `frame`. It lasts until its rule closes or an earlier one opens.
static GraphWindow window_at(const Graph *graph, uint32_t motion, const Claim *claims, size_t count,
                             uint32_t frame) {
    GraphWindow window = {claims->event, GRAPH_ALWAYS, {.motion = GRAPH_NONE}};
    for (size_t i = 0; i < count && window.entry.motion == GRAPH_NONE; i++) {
        const GraphRule *rule = &graph->rules[claims[i].rule];
        uint32_t last = rule->first > frame ? rule->first - 1 : rule->last;
        if (last >= frame) {
            window.last = last < window.last ? last : window.last;
            window.entry = rule->first > frame ? window.entry : entry_of(rule, motion);
        }
    }
    if (window.last >= graph_last_source_frame(graph, &graph->motions[motion])) {
        window.last = GRAPH_ALWAYS;
    }
    return window;
}

static void add_windows(Brancher *brancher, uint32_t motion, const Claim *claims, size_t count) {
    size_t first = brancher->windows.count;
    for (uint32_t frame = 0;;) {
        GraphWindow window = window_at(brancher->graph, motion, claims, count, frame);
        if (brancher->windows.count > first &&
            graph_same_entry(VEC_LAST(&brancher->windows).entry, window.entry)) {
            brancher->windows.count--;
        }
        if (window.last != GRAPH_ALWAYS || window.entry.motion != GRAPH_NONE) {
            VEC_PUSH(brancher->arena, &brancher->windows, window);
        }
        if (window.last == GRAPH_ALWAYS) {
            return;
        }
        frame = window.last + 1;
    }
}

static void branch_motion(Brancher *brancher, uint32_t motion) {
    size_t first_window = brancher->windows.count;
    find_forbids(brancher, motion);
    list_claims(brancher, motion);
    const Claim *claims = brancher->claims.items;
    for (size_t first = 0, end = 0; first < brancher->claims.count; first = end) {
        while (end < brancher->claims.count && claims[end].event == claims[first].event) {
            end++;
        }
        add_windows(brancher, motion, claims + first, end - first);
    }
    brancher->resolver->motions[motion].window_count =
        (uint32_t)(brancher->windows.count - first_window);
}

void graph_make_branches(const Resolver *resolver, GraphEvent *events) {
    Arena *arena = resolver->context->arena;
    Graph *graph = resolver->graph;
    graph->fill = plain_fill(graph);
    graph->plain = graph->fill != 0;
    if (!graph->plain) {
        return;
    }
    Brancher brancher = {.arena = arena,
                         .resolver = resolver,
                         .graph = graph,
                         .events = events,
                         .common_rules = ARENA_ARRAY(arena, uint32_t, graph->event_count)};
    VEC_RESERVE(arena, &brancher.windows, 1);
    choose_commons(&brancher);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        branch_motion(&brancher, i);
    }
    graph->windows = brancher.windows.items;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        resolver->motions[i].windows = graph->windows + graph->window_count;
        graph->window_count += resolver->motions[i].window_count;
    }
}
