// Priority. For one motion and event:
//
//   1. event 0 matches nothing;
//   2. the first motion with that common event wins, unless this motion forbids the event;
//   3. else, of the rows that are open, the one with the least limit wins, then the earlier one.
//
// So rows sorted by limit cut the source frames into consecutive windows.
#include "moa/passes.h"

// Up to this many rows, a motion's are sorted by insertion.
#define FEW_ROWS 24

static int compare_commons(const void *left, const void *right) {
    const MoaCommon *a = left;
    const MoaCommon *b = right;
    return COMPARE(a->event, b->event);
}

static void resolve_commons(MoaDraft *draft) {
    MoaGraph *graph = draft->graph;
    MoaCommon *commons = ARENA_ARRAY(draft->context->arena, MoaCommon, graph->motion_count);
    size_t count = 0;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const MoaTrunkRow *row = draft->trunk[i];
        if (row->common != 0) {
            commons[count++] = (MoaCommon){row->common, {.motion = i, .no_fill = row->no_fill}};
        }
    }
    sort_stable(draft->context->arena, commons, count, sizeof *commons, compare_commons);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || commons[i].event != commons[graph->common_count - 1].event) {
            commons[graph->common_count++] = commons[i];
        }
    }
    graph->commons = commons;
}

static void resolve_forbids(MoaDraft *draft, MoaMotion *motion) {
    if (motion->forbid_row_count == 0) {
        return;
    }
    uint32_t *events = ARENA_ARRAY(draft->context->arena, uint32_t, motion->forbid_row_count);
    size_t count = 0;
    for (uint32_t i = 0; i < motion->forbid_row_count; i++) {
        if (moa_find_common(draft->graph, motion->forbid_rows[i].event) != NULL) {
            events[count++] = motion->forbid_rows[i].event;
        }
    }
    motion->forbids = events;
    motion->forbid_count = (uint32_t)moa_sort_events(draft->context->arena, events, count);
}

// As unsigned, the limit -1 of an always-open row comes last.
static int compare_rows(const void *left, const void *right) {
    const MoaRow *a = left;
    const MoaRow *b = right;
    return a->event != b->event ? COMPARE(a->event, b->event)
                                : COMPARE((uint32_t)a->limit, (uint32_t)b->limit);
}

static void sort_rows(Arena *arena, MoaRow *rows, size_t count) {
    if (count > FEW_ROWS) {
        sort_stable(arena, rows, count, sizeof *rows, compare_rows);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        MoaRow row = rows[i];
        size_t at = i;
        for (; at > 0 && compare_rows(&rows[at - 1], &row) > 0; at--) {
            rows[at] = rows[at - 1];
        }
        rows[at] = row;
    }
}

// `previous` is the last live row with the same event, or MOA_NONE.
static void judge_row(const MoaGraph *graph, const MoaMotion *motion, MoaRow *row,
                      uint32_t previous) {
    const MoaCommon *common = moa_find_common(graph, row->event);
    uint32_t last = (uint32_t)row->limit - (graph->exclusive && row->limit > 0);
    row->last = last >= moa_last_source_frame(graph, motion) ? MOA_ALWAYS : last;
    if (row->event == 0) {
        row->fate = MOA_ROW_EVENT_ZERO;
    } else if (common != NULL && !moa_forbids(motion, row->event)) {
        row->fate = MOA_ROW_BY_COMMON;
        row->winner = common->entry.motion;
    } else if (graph->exclusive && row->limit == 0) {
        row->fate = MOA_ROW_EMPTY;
    } else if (previous != MOA_NONE && motion->rows[previous].last == row->last) {
        row->fate = MOA_ROW_BY_ROW;
        row->winner = previous;
    } else {
        row->fate = MOA_ROW_LIVE;
        row->first = previous == MOA_NONE ? 0 : motion->rows[previous].last + 1;
    }
}

// Returns the number of windows written.
static uint32_t resolve_rows(MoaDraft *draft, uint32_t number, MoaRow *rows, MoaWindow *windows) {
    MoaMotion *motion = &draft->motions[number];
    uint32_t count = 0;
    uint32_t previous = MOA_NONE;
    sort_rows(draft->context->arena, rows, motion->row_count);
    motion->rows = rows;
    for (uint32_t i = 0; i < motion->row_count; i++) {
        MoaRow *row = &rows[i];
        if (previous != MOA_NONE && rows[previous].event != row->event) {
            previous = MOA_NONE;
        }
        judge_row(draft->graph, motion, row, previous);
        if (row->fate != MOA_ROW_LIVE) {
            continue;
        }
        MoaEntry entry = moa_row_entry(draft->graph, number, row);
        bool extends = previous != MOA_NONE && moa_same_entry(windows[count - 1].entry, entry);
        count += !extends;
        windows[count - 1] = (MoaWindow){row->event, row->last, entry};
        previous = i;
    }
    return count;
}

void moa_resolve(MoaDraft *draft) {
    MoaGraph *graph = draft->graph;
    MoaWindow *windows = ARENA_ARRAY(draft->context->arena, MoaWindow, draft->syntax->rows.count);
    size_t first_row = 0;
    graph->windows = windows;
    resolve_commons(draft);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        MoaMotion *motion = &draft->motions[i];
        resolve_forbids(draft, motion);
        motion->windows = windows + graph->window_count;
        if (motion->row_count > 0) {
            motion->window_count =
                resolve_rows(draft, i, draft->rows + first_row, windows + graph->window_count);
        }
        graph->window_count += motion->window_count;
        first_row += motion->row_count;
    }
}
