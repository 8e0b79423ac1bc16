// Two searches over the motions: forward from idle, and backward to it.
//
// Common branches would make either quadratic. So each keeps a list of what a common branch has
// yet to connect, and an item stays on that list only by a forbid, which pays for the next look.
#include "graph/review/rows/flow.h"

typedef struct Search {
    const Graph *graph;
    bool *seen;
    uint32_t *queue;
    size_t queued;
    uint32_t *waiting;
    size_t waiting_count;
} Search;

// How a motion is entered.
enum { ENTERED_FREE = 1, ENTERED_HELD = 2 };

static Search search_new(Arena *arena, const Graph *graph, uint32_t waiting) {
    Search search = {
        .graph = graph,
        .seen = ARENA_ARRAY(arena, bool, graph->motion_count),
        .queue = ARENA_ARRAY(arena, uint32_t, graph->motion_count),
        .waiting = ARENA_ARRAY(arena, uint32_t, waiting),
        .waiting_count = waiting,
    };
    for (uint32_t i = 0; i < waiting; i++) {
        search.waiting[i] = i;
    }
    return search;
}

static void visit(Search *search, uint32_t motion) {
    if (!search->seen[motion]) {
        search->seen[motion] = true;
        search->queue[search->queued++] = motion;
    }
}

// The least source frame that follows an entry, once the motion has looped if it does.
static uint32_t earliest_after(const Graph *graph, GraphEntry entry) {
    const GraphMotion *motion = &graph->motions[entry.motion];
    uint32_t frame = entry.start;
    if (!entry.no_fill && frame + graph->fill >= motion->frames) {
        frame = motion->frames > graph->fill ? motion->frames - 1 - graph->fill : 0;
    }
    bool rewinds = motion->loop != LOOP_STOP && motion->loop != LOOP_CLAMP;
    return rewinds && motion->jump < frame ? motion->jump : frame;
}

static void enter(Search *search, GraphFlow *flow, uint8_t *entered, GraphEntry entry,
                  uint32_t from) {
    uint32_t earliest = earliest_after(search->graph, entry);
    GraphFlow *target = &flow[entry.motion];
    if (entry.motion != from && (!search->seen[entry.motion] || earliest < target->earliest)) {
        target->earliest = earliest;
    }
    visit(search, entry.motion);
    entered[entry.motion] |= entry.hold ? ENTERED_HELD : ENTERED_FREE;
    target->filled |= !entry.no_fill && entry.motion != from;
}

// Here the commons wait.
static void search_forward(Arena *arena, const Graph *graph, const bool *played, GraphFlow *flow,
                           uint8_t *entered) {
    Search search = search_new(arena, graph, graph->common_count);
    visit(&search, graph->idle);
    for (uint32_t i = 0; played != NULL && i < graph->motion_count; i++) {
        if (played[i]) {
            enter(&search, flow, entered, (GraphEntry){.motion = i, .no_fill = true}, GRAPH_NONE);
        }
    }
    for (size_t next = 0; next < search.queued; next++) {
        uint32_t from = search.queue[next];
        const GraphMotion *motion = &graph->motions[from];
        flow[from].reached = true;
        for (uint32_t i = 0; i < motion->window_count; i++) {
            enter(&search, flow, entered, motion->windows[i].entry, from);
        }
        size_t kept = 0;
        for (size_t i = 0; i < search.waiting_count; i++) {
            const GraphCommon *common = &graph->commons[search.waiting[i]];
            bool forbidden = graph_forbids(motion, common->event);
            if (!forbidden) {
                enter(&search, flow, entered, common->entry, from);
            }
            if (forbidden || common->entry.motion == from) {
                search.waiting[kept++] = search.waiting[i];
            }
        }
        search.waiting_count = kept;
    }
}

// The motions that have a window into each motion, as linked lists. Links count from 1.
typedef struct Inbound {
    uint32_t from;
    uint32_t next;
} Inbound;

typedef struct Backward {
    Search search; // `seen`: it can leave for idle even when held
    uint32_t *first_inbound;
    Inbound *inbound;
} Backward;

bool graph_ends_by_itself(const Graph *graph, uint32_t motion) {
    return graph->motions[motion].loop == LOOP_CLAMP && motion != graph->idle;
}

static bool plays_once(const Graph *graph, uint32_t motion) {
    return graph->motions[motion].loop == LOOP_CLAMP;
}

// Here the motions wait.
static void follow_common_back(Search *search, uint32_t target) {
    const Graph *graph = search->graph;
    const GraphCommon *common = graph_find_common(graph, graph->motions[target].common);
    if (common == NULL || common->entry.motion != target) {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < search->waiting_count; i++) {
        uint32_t motion = search->waiting[i];
        if (graph_forbids(&graph->motions[motion], common->event)) {
            search->waiting[kept++] = motion;
        } else {
            visit(search, motion);
        }
    }
    search->waiting_count = kept;
}

// Starts from every motion with a direct way to idle, or into a motion that ends by itself.
static void seed_backward(Backward *back) {
    const Graph *graph = back->search.graph;
    uint32_t links = 0;
    for (uint32_t from = 0; from < graph->motion_count; from++) {
        const GraphMotion *motion = &graph->motions[from];
        if (from == graph->idle || motion->ev0idle) {
            visit(&back->search, from);
        }
        if (plays_once(graph, from)) {
            follow_common_back(&back->search, from);
        }
        for (uint32_t i = 0; i < motion->window_count; i++) {
            GraphEntry entry = motion->windows[i].entry;
            if (!entry.hold && plays_once(graph, entry.motion)) {
                visit(&back->search, from);
            }
            back->inbound[++links] = (Inbound){from, back->first_inbound[entry.motion]};
            back->first_inbound[entry.motion] = links;
        }
    }
}

static const bool *search_backward(Arena *arena, const Graph *graph) {
    Backward back = {
        .search = search_new(arena, graph, graph->motion_count),
        .first_inbound = ARENA_ARRAY(arena, uint32_t, graph->motion_count),
        .inbound = ARENA_ARRAY(arena, Inbound, (size_t)graph->window_count + 1),
    };
    seed_backward(&back);
    for (size_t next = 0; next < back.search.queued; next++) {
        uint32_t target = back.search.queue[next];
        for (uint32_t link = back.first_inbound[target]; link; link = back.inbound[link].next) {
            visit(&back.search, back.inbound[link].from);
        }
        follow_common_back(&back.search, target);
    }
    return back.search.seen;
}

const GraphFlow *graph_flow(Arena *arena, const Graph *graph, const bool *played) {
    GraphFlow *flow = ARENA_ARRAY(arena, GraphFlow, graph->motion_count);
    uint8_t *entered = ARENA_ARRAY(arena, uint8_t, graph->motion_count);
    search_forward(arena, graph, played, flow, entered);
    const bool *can_leave = search_backward(arena, graph);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        bool ends = plays_once(graph, i);
        flow[i].held = ends && (entered[i] & ENTERED_HELD) != 0;
        flow[i].trapped = flow[i].reached && !can_leave[i] && (!ends || flow[i].held);
        bool returns = graph->motions[i].ev0idle || (ends && (entered[i] & ENTERED_FREE) != 0);
        flow[graph->idle].filled |= flow[i].reached && i != graph->idle && returns;
    }
    return flow;
}
