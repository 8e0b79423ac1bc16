// Compares two resolved graphs rule by rule, in time linear in their size.
#include "graph/review/rows/edits.h"

static void add_events(Arena *arena, GraphEventSet *set, const GraphMotion *motion) {
    for (uint32_t i = 0; i < motion->window_count; i++) {
        VEC_PUSH(arena, set, motion->windows[i].event);
    }
    for (uint32_t i = 0; i < motion->forbid_count; i++) {
        VEC_PUSH(arena, set, motion->forbids[i]);
    }
}

GraphEventSet graph_own_events(Arena *arena, const GraphMotion *a, const GraphMotion *b) {
    GraphEventSet set = {0};
    add_events(arena, &set, a);
    add_events(arena, &set, b);
    set.count = graph_sort_numbers(arena, set.items, set.count);
    return set;
}

static bool entries_agree(const GraphEdits *edits, const GraphEdit *edit) {
    const GraphEntry *before = edit->entry[GRAPH_OLD];
    const GraphEntry *after = edit->entry[GRAPH_NEW];
    if (before == NULL || after == NULL) {
        return before == after;
    }
    GraphEntry moved = *before;
    moved.motion = edits->partner[GRAPH_OLD][before->motion];
    if (moved.motion == after->motion && after->motion == edit->motion[GRAPH_NEW]) {
        return before->hold == after->hold;
    }
    return graph_same_entry(moved, *after);
}

static GraphEdit edit_of(GraphEditKind kind, uint32_t old_motion, uint32_t new_motion) {
    return (GraphEdit){.kind = kind, .motion = {old_motion, new_motion}, .last = GRAPH_ALWAYS};
}

GraphEventSet graph_common_events(Arena *arena, const Graph *a, const Graph *b) {
    GraphEventSet set = {0};
    for (uint32_t i = 0; i < a->common_count; i++) {
        VEC_PUSH(arena, &set, a->commons[i].event);
    }
    for (uint32_t i = 0; i < b->common_count; i++) {
        VEC_PUSH(arena, &set, b->commons[i].event);
    }
    set.count = graph_sort_numbers(arena, set.items, set.count);
    return set;
}

static void compare_commons(Arena *arena, GraphEdits *edits) {
    GraphEventSet events =
        graph_common_events(arena, edits->graph[GRAPH_OLD], edits->graph[GRAPH_NEW]);
    for (size_t i = 0; i < events.count; i++) {
        GraphEdit edit = edit_of(GRAPH_EDIT_COMMON, GRAPH_NONE, GRAPH_NONE);
        edit.event = events.items[i];
        for (int side = 0; side < GRAPH_SIDES; side++) {
            const GraphCommon *common = graph_find_common(edits->graph[side], edit.event);
            edit.entry[side] = common == NULL ? NULL : &common->entry;
        }
        if (!entries_agree(edits, &edit)) {
            VEC_PUSH(arena, &edits->list, edit);
        }
    }
}

// Walks the frames that both motions have, from one window's end to the next.
static void compare_event(Arena *arena, GraphEdits *edits, GraphEdit edit) {
    uint32_t end[GRAPH_SIDES];
    for (int side = 0; side < GRAPH_SIDES; side++) {
        const Graph *graph = edits->graph[side];
        end[side] = graph_last_source_frame(graph, &graph->motions[edit.motion[side]]);
    }
    uint32_t shared_end = end[GRAPH_OLD] < end[GRAPH_NEW] ? end[GRAPH_OLD] : end[GRAPH_NEW];
    for (;; edit.first = edit.last + 1) {
        edit.last = GRAPH_ALWAYS;
        for (int side = 0; side < GRAPH_SIDES; side++) {
            const Graph *graph = edits->graph[side];
            const GraphWindow *window =
                graph_find_window(&graph->motions[edit.motion[side]], edit.first, edit.event);
            edit.last = window != NULL && window->last < edit.last ? window->last : edit.last;
            edit.entry[side] = graph_match(graph, edit.motion[side], edit.first, edit.event);
        }
        if (!entries_agree(edits, &edit)) {
            VEC_PUSH(arena, &edits->list, edit);
        }
        if (edit.last >= shared_end) {
            return;
        }
    }
}

static void compare_motions(Arena *arena, GraphEdits *edits, uint32_t old_at, uint32_t new_at) {
    const GraphMotion *before = &edits->graph[GRAPH_OLD]->motions[old_at];
    const GraphMotion *after = &edits->graph[GRAPH_NEW]->motions[new_at];
    if (before->frames != after->frames || before->loop != after->loop ||
        before->jump != after->jump) {
        VEC_PUSH(arena, &edits->list, edit_of(GRAPH_EDIT_LENGTH, old_at, new_at));
    }
    if (before->ev0idle != after->ev0idle) {
        VEC_PUSH(arena, &edits->list, edit_of(GRAPH_EDIT_EV0IDLE, old_at, new_at));
    }
    GraphEventSet events = graph_own_events(arena, before, after);
    for (size_t i = 0; i < events.count; i++) {
        GraphEdit edit = edit_of(GRAPH_EDIT_BRANCH, old_at, new_at);
        edit.event = events.items[i];
        compare_event(arena, edits, edit);
    }
}

GraphEdits graph_find_edits(Arena *arena, const Graph *old_graph, const Graph *new_graph) {
    GraphEdits edits = {
        .graph = {old_graph, new_graph},
        .partner = {graph_find_partners(arena, old_graph, new_graph),
                    graph_find_partners(arena, new_graph, old_graph)},
    };
    if (old_graph->fill != new_graph->fill) {
        VEC_PUSH(arena, &edits.list, edit_of(GRAPH_EDIT_FILL, GRAPH_NONE, GRAPH_NONE));
    }
    if (edits.partner[GRAPH_OLD][old_graph->idle] != new_graph->idle) {
        VEC_PUSH(arena, &edits.list, edit_of(GRAPH_EDIT_IDLE, old_graph->idle, new_graph->idle));
    }
    edits.run_starts = ARENA_ARRAY(arena, size_t, (size_t)new_graph->motion_count + 2);
    edits.run_starts[0] = edits.list.count;
    compare_commons(arena, &edits);
    for (uint32_t i = 0; i < new_graph->motion_count; i++) {
        edits.run_starts[i + 1] = edits.list.count;
        uint32_t partner = edits.partner[GRAPH_NEW][i];
        if (partner == GRAPH_NONE) {
            VEC_PUSH(arena, &edits.list, edit_of(GRAPH_EDIT_MOTION, GRAPH_NONE, i));
        } else {
            compare_motions(arena, &edits, partner, i);
        }
    }
    edits.run_starts[new_graph->motion_count + 1] = edits.list.count;
    for (uint32_t i = 0; i < old_graph->motion_count; i++) {
        if (edits.partner[GRAPH_OLD][i] == GRAPH_NONE) {
            VEC_PUSH(arena, &edits.list, edit_of(GRAPH_EDIT_MOTION, i, GRAPH_NONE));
        }
    }
    return edits;
}

GraphEditRun graph_edits_of(const GraphEdits *edits, uint32_t motion) {
    const size_t *starts = &edits->run_starts[motion == GRAPH_NONE ? 0 : motion + 1];
    size_t count = starts[1] - starts[0];
    return (GraphEditRun){count > 0 ? &edits->list.items[starts[0]] : NULL, count};
}
