// Compares two resolved graphs rule by rule, in time linear in their size.
#include "moa/edits.h"

static const uint32_t *find_partners(Arena *arena, const MoaGraph *graph, const MoaGraph *other) {
    uint32_t *partners = ARENA_ARRAY(arena, uint32_t, graph->motion_count);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        partners[i] = names_find(&other->motion_names, str_of(graph->motions[i].name));
    }
    return partners;
}

static void add_events(Arena *arena, MoaEventSet *set, const MoaMotion *motion) {
    for (uint32_t i = 0; i < motion->window_count; i++) {
        VEC_PUSH(arena, set, motion->windows[i].event);
    }
    for (uint32_t i = 0; i < motion->forbid_count; i++) {
        VEC_PUSH(arena, set, motion->forbids[i]);
    }
}

MoaEventSet moa_own_events(Arena *arena, const MoaMotion *a, const MoaMotion *b) {
    MoaEventSet set = {0};
    add_events(arena, &set, a);
    add_events(arena, &set, b);
    set.count = moa_sort_events(arena, set.items, set.count);
    return set;
}

static bool entries_agree(const MoaEdits *edits, const MoaEdit *edit) {
    const MoaEntry *before = edit->entry[MOA_OLD];
    const MoaEntry *after = edit->entry[MOA_NEW];
    if (before == NULL || after == NULL) {
        return before == after;
    }
    MoaEntry moved = *before;
    moved.motion = edits->partner[MOA_OLD][before->motion];
    if (moved.motion == after->motion && after->motion == edit->motion[MOA_NEW]) {
        return before->hold == after->hold;
    }
    return moa_same_entry(moved, *after);
}

static MoaEdit edit_of(MoaEditKind kind, uint32_t old_motion, uint32_t new_motion) {
    return (MoaEdit){.kind = kind, .motion = {old_motion, new_motion}, .last = MOA_ALWAYS};
}

MoaEventSet moa_common_events(Arena *arena, const MoaGraph *a, const MoaGraph *b) {
    MoaEventSet set = {0};
    for (uint32_t i = 0; i < a->common_count; i++) {
        VEC_PUSH(arena, &set, a->commons[i].event);
    }
    for (uint32_t i = 0; i < b->common_count; i++) {
        VEC_PUSH(arena, &set, b->commons[i].event);
    }
    set.count = moa_sort_events(arena, set.items, set.count);
    return set;
}

static void compare_commons(Arena *arena, MoaEdits *edits) {
    MoaEventSet events = moa_common_events(arena, edits->graph[MOA_OLD], edits->graph[MOA_NEW]);
    for (size_t i = 0; i < events.count; i++) {
        MoaEdit edit = edit_of(MOA_EDIT_COMMON, MOA_NONE, MOA_NONE);
        edit.event = events.items[i];
        for (int side = 0; side < MOA_SIDES; side++) {
            const MoaCommon *common = moa_find_common(edits->graph[side], edit.event);
            edit.entry[side] = common == NULL ? NULL : &common->entry;
        }
        if (!entries_agree(edits, &edit)) {
            VEC_PUSH(arena, &edits->list, edit);
        }
    }
}

// Walks the frames that both motions have, from one window's end to the next.
static void compare_event(Arena *arena, MoaEdits *edits, MoaEdit edit) {
    uint32_t end[MOA_SIDES];
    for (int side = 0; side < MOA_SIDES; side++) {
        const MoaGraph *graph = edits->graph[side];
        end[side] = moa_last_source_frame(graph, &graph->motions[edit.motion[side]]);
    }
    uint32_t shared_end = end[MOA_OLD] < end[MOA_NEW] ? end[MOA_OLD] : end[MOA_NEW];
    for (;; edit.first = edit.last + 1) {
        edit.last = MOA_ALWAYS;
        for (int side = 0; side < MOA_SIDES; side++) {
            const MoaGraph *graph = edits->graph[side];
            const MoaWindow *window =
                moa_find_window(&graph->motions[edit.motion[side]], edit.first, edit.event);
            edit.last = window != NULL && window->last < edit.last ? window->last : edit.last;
            edit.entry[side] = moa_match(graph, edit.motion[side], edit.first, edit.event);
        }
        if (!entries_agree(edits, &edit)) {
            VEC_PUSH(arena, &edits->list, edit);
        }
        if (edit.last >= shared_end) {
            return;
        }
    }
}

static void compare_motions(Arena *arena, MoaEdits *edits, uint32_t old_at, uint32_t new_at) {
    const MoaMotion *before = &edits->graph[MOA_OLD]->motions[old_at];
    const MoaMotion *after = &edits->graph[MOA_NEW]->motions[new_at];
    if (before->frames != after->frames || before->loop != after->loop ||
        before->jump != after->jump) {
        VEC_PUSH(arena, &edits->list, edit_of(MOA_EDIT_LENGTH, old_at, new_at));
    }
    if (before->ev0idle != after->ev0idle) {
        VEC_PUSH(arena, &edits->list, edit_of(MOA_EDIT_EV0IDLE, old_at, new_at));
    }
    MoaEventSet events = moa_own_events(arena, before, after);
    for (size_t i = 0; i < events.count; i++) {
        MoaEdit edit = edit_of(MOA_EDIT_BRANCH, old_at, new_at);
        edit.event = events.items[i];
        compare_event(arena, edits, edit);
    }
}

MoaEdits moa_find_edits(Arena *arena, const MoaGraph *old_graph, const MoaGraph *new_graph) {
    MoaEdits edits = {
        .graph = {old_graph, new_graph},
        .partner = {find_partners(arena, old_graph, new_graph),
                    find_partners(arena, new_graph, old_graph)},
    };
    if (old_graph->fill != new_graph->fill) {
        VEC_PUSH(arena, &edits.list, edit_of(MOA_EDIT_FILL, MOA_NONE, MOA_NONE));
    }
    if (edits.partner[MOA_OLD][old_graph->idle] != new_graph->idle) {
        VEC_PUSH(arena, &edits.list, edit_of(MOA_EDIT_IDLE, old_graph->idle, new_graph->idle));
    }
    edits.run_starts = ARENA_ARRAY(arena, size_t, (size_t)new_graph->motion_count + 2);
    edits.run_starts[0] = edits.list.count;
    compare_commons(arena, &edits);
    for (uint32_t i = 0; i < new_graph->motion_count; i++) {
        edits.run_starts[i + 1] = edits.list.count;
        uint32_t partner = edits.partner[MOA_NEW][i];
        if (partner == MOA_NONE) {
            VEC_PUSH(arena, &edits.list, edit_of(MOA_EDIT_MOTION, MOA_NONE, i));
        } else {
            compare_motions(arena, &edits, partner, i);
        }
    }
    edits.run_starts[new_graph->motion_count + 1] = edits.list.count;
    for (uint32_t i = 0; i < old_graph->motion_count; i++) {
        if (edits.partner[MOA_OLD][i] == MOA_NONE) {
            VEC_PUSH(arena, &edits.list, edit_of(MOA_EDIT_MOTION, i, MOA_NONE));
        }
    }
    return edits;
}

MoaEditRun moa_edits_of(const MoaEdits *edits, uint32_t motion) {
    const size_t *starts = &edits->run_starts[motion == MOA_NONE ? 0 : motion + 1];
    size_t count = starts[1] - starts[0];
    return (MoaEditRun){count > 0 ? &edits->list.items[starts[0]] : NULL, count};
}
