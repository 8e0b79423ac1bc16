#include "graph/review/pairing.h"

#include "graph/trace.h"

#include <string.h>

const uint32_t *graph_find_partners(Arena *arena, const Graph *graph, const Graph *other) {
    uint32_t *partners = ARENA_ARRAY(arena, uint32_t, graph->motion_count);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        partners[i] = names_find(&other->motion_names, str_of(graph->motions[i].name));
    }
    return partners;
}

uint32_t graph_unused_event(const Graph *a, const Graph *b) {
    uint32_t number = 1;
    while (graph_find_event(a, number) != NULL || graph_find_event(b, number) != NULL) {
        number++;
    }
    return number;
}

bool graph_declares_events(const Graph *graph) {
    return graph->version == 0 || graph->has_event_table;
}

// ---- Events ----

// Either index may be GRAPH_NONE.
static void pair_events(Arena *arena, GraphPairing *pairing, uint32_t old_index,
                        uint32_t new_index) {
    const uint32_t indices[GRAPH_SIDES] = {old_index, new_index};
    PairedEvent paired = pairing->events.items[PAIRED_OTHER_EVENT];
    for (int side = 0; side < GRAPH_SIDES; side++) {
        if (indices[side] != GRAPH_NONE) {
            paired.event[side] = &pairing->graph[side]->events[indices[side]];
            paired.number[side] = paired.event[side]->number;
            pairing->event_places[side][indices[side]] = (uint32_t)pairing->events.count;
        }
    }
    VEC_PUSH(arena, &pairing->events, paired);
}

static bool is_unpaired(const GraphPairing *pairing, int side, uint32_t index) {
    return pairing->graph[side]->events[index].number != 0 &&
           pairing->event_places[side][index] == PAIRED_NO_EVENT;
}

static void pair_by_name(Arena *arena, GraphPairing *pairing) {
    const Graph *const *graphs = pairing->graph;
    Names names = {0};
    VEC(uint32_t) old_indices = {0};
    for (uint32_t i = 0; i < graphs[GRAPH_OLD]->event_count; i++) {
        const char *name = graphs[GRAPH_OLD]->events[i].name;
        bool added = false;
        if (name != NULL && is_unpaired(pairing, GRAPH_OLD, i)) {
            names_add(arena, &names, str_of(name), &added);
        }
        if (added) {
            VEC_PUSH(arena, &old_indices, i);
        }
    }
    for (uint32_t i = 0; i < graphs[GRAPH_NEW]->event_count; i++) {
        const char *name = graphs[GRAPH_NEW]->events[i].name;
        uint32_t found = name != NULL ? names_find(&names, str_of(name)) : NAME_NONE;
        if (found != NAME_NONE && is_unpaired(pairing, GRAPH_NEW, i) &&
            is_unpaired(pairing, GRAPH_OLD, old_indices.items[found])) {
            pair_events(arena, pairing, old_indices.items[found], i);
        }
    }
}

// What is left pairs up by number, which also finds an event that was only renamed.
static void pair_the_rest(Arena *arena, GraphPairing *pairing) {
    const Graph *const *graphs = pairing->graph;
    for (uint32_t i = 0; i < graphs[GRAPH_NEW]->event_count; i++) {
        const GraphEvent *old =
            graph_find_event(graphs[GRAPH_OLD], graphs[GRAPH_NEW]->events[i].number);
        uint32_t index = old != NULL ? (uint32_t)(old - graphs[GRAPH_OLD]->events) : GRAPH_NONE;
        if (is_unpaired(pairing, GRAPH_NEW, i)) {
            bool is_free = old != NULL && is_unpaired(pairing, GRAPH_OLD, index);
            pair_events(arena, pairing, is_free ? index : GRAPH_NONE, i);
        }
    }
    for (uint32_t i = 0; i < graphs[GRAPH_OLD]->event_count; i++) {
        if (is_unpaired(pairing, GRAPH_OLD, i)) {
            pair_events(arena, pairing, i, GRAPH_NONE);
        }
    }
}

uint32_t graph_paired_event(const GraphPairing *pairing, int side, uint32_t number) {
    const Graph *graph = pairing->graph[side];
    const GraphEvent *event = graph_find_event(graph, number);
    if (event == NULL) {
        return number == 0 ? PAIRED_NO_EVENT : PAIRED_OTHER_EVENT;
    }
    return pairing->event_places[side][event - graph->events];
}

// ---- Flags ----

static void pair_flags(Arena *arena, GraphPairing *pairing) {
    Names names = {0};
    for (int side = GRAPH_SIDES; side-- > 0;) {
        const Graph *graph = pairing->graph[side];
        for (uint32_t i = 0; i < graph->flag_count; i++) {
            bool added = false;
            uint32_t place = names_add(arena, &names, str_of(graph->flags[i].name), &added);
            if (added) {
                VEC_PUSH(arena, &pairing->flags, (PairedFlag){.name = graph->flags[i].name});
            }
            pairing->flags.items[place].mask[side] = UINT32_C(1) << i;
        }
    }
}

PairedFlags graph_paired_flags(const GraphPairing *pairing, int side, uint32_t mask) {
    PairedFlags flags = 0;
    for (size_t i = 0; i < pairing->flags.count && mask != 0; i++) {
        flags |= (PairedFlags)((pairing->flags.items[i].mask[side] & mask) != 0) << i;
    }
    return flags;
}

uint32_t graph_own_flags(const GraphPairing *pairing, int side, PairedFlags flags) {
    uint32_t mask = 0;
    for (size_t i = 0; flags != 0; i++, flags >>= 1) {
        mask |= flags & 1 ? pairing->flags.items[i].mask[side] : 0;
    }
    return mask;
}

GraphPairing graph_pairing(Arena *arena, const Graph *old_graph, const Graph *new_graph) {
    GraphPairing pairing = {
        .graph = {old_graph, new_graph},
        .partner = {graph_find_partners(arena, old_graph, new_graph),
                    graph_find_partners(arena, new_graph, old_graph)},
        .event_places = {ARENA_ARRAY(arena, uint32_t, old_graph->event_count),
                         ARENA_ARRAY(arena, uint32_t, new_graph->event_count)},
    };
    uint32_t unused_event = graph_unused_event(old_graph, new_graph);
    VEC_PUSH(arena, &pairing.events, (PairedEvent){.number = {0, 0}});
    VEC_PUSH(arena, &pairing.events, (PairedEvent){.number = {unused_event, unused_event}});
    if (graph_declares_events(old_graph) && graph_declares_events(new_graph)) {
        pair_by_name(arena, &pairing);
    }
    pair_the_rest(arena, &pairing);
    pair_flags(arena, &pairing);
    return pairing;
}

// ---- Inputs ----

static void put_event(const GraphPairing *pairing, const PairedEvent *paired, Buf *text) {
    const char *names[GRAPH_SIDES] = {NULL, NULL};
    for (int side = 0; side < GRAPH_SIDES; side++) {
        if (paired->event[side] != NULL && graph_declares_events(pairing->graph[side])) {
            names[side] = paired->event[side]->name;
        }
    }
    int own = paired->event[GRAPH_NEW] != NULL ? GRAPH_NEW : GRAPH_OLD;
    if (names[GRAPH_OLD] != NULL && names[GRAPH_NEW] != NULL &&
        strcmp(names[GRAPH_OLD], names[GRAPH_NEW]) == 0) {
        graph_put_trace_name(text, names[own]);
    } else if (names[own] != NULL && paired->event[!own] == NULL) {
        buf_char(text, '?');
        graph_put_trace_name(text, names[own]);
    } else {
        buf_integer(text, paired->number[own]);
    }
}

static void put_flag_changes(const GraphPairing *pairing, PairedFlags before, PairedFlags after,
                             Buf *text) {
    for (size_t i = 0; i < pairing->flags.count; i++) {
        const PairedFlag *flag = &pairing->flags.items[i];
        if ((before ^ after) >> i & 1) {
            buf_put(text, after >> i & 1 ? " +" : " -");
            buf_put(text, flag->mask[GRAPH_OLD] != 0 && flag->mask[GRAPH_NEW] != 0 ? "" : "?");
            graph_put_trace_name(text, flag->name);
        }
    }
}

const char *graph_paired_input_text(Arena *arena, const GraphPairing *pairing,
                                    const PairedInput *input) {
    Buf text = buf_new(arena);
    PairedFlags flags = 0;
    for (size_t i = 0, end = 0; i < input->count; i = end) {
        PairedTick tick = input->items[i];
        tick.flags |= flags & tick.free;
        while (end < input->count && input->items[end].event == tick.event &&
               input->items[end].flags == (tick.flags & ~input->items[end].free)) {
            end++;
        }
        put_flag_changes(pairing, flags, tick.flags, &text);
        flags = tick.flags;
        buf_char(&text, ' ');
        put_event(pairing, &pairing->events.items[tick.event], &text);
        if (end - i > 1) {
            buf_printf(&text, "*%zu", end - i);
        }
    }
    return text.length > 0 ? buf_text(&text) + 1 : NULL;
}
