// Priority. For one motion and event:
//
//   1. event 0 matches nothing;
//   2. the first motion with that common event wins, unless this motion forbids the event;
//   3. else, of the rows that are open, the one with the least limit wins, then the earlier one.
//
// So rows sorted by limit cut the source frames into consecutive windows.
#include "formats/moa/passes.h"

// Up to this many rows, a motion's are sorted by insertion.
#define FEW_ROWS 24

static int compare_commons(const void *left, const void *right) {
    const GraphCommon *a = left;
    const GraphCommon *b = right;
    return COMPARE(a->event, b->event);
}

static void resolve_commons(MoaDraft *draft) {
    Graph *graph = draft->graph;
    GraphCommon *commons = ARENA_ARRAY(draft->context->arena, GraphCommon, graph->motion_count);
    size_t count = 0;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const MoaTrunkRow *row = draft->trunk[i];
        if (row->common != 0) {
            commons[count++] = (GraphCommon){row->common, {.motion = i, .no_fill = row->no_fill}};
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

static void resolve_forbids(MoaDraft *draft, GraphMotion *motion) {
    if (motion->forbid_row_count == 0) {
        return;
    }
    uint32_t *events = ARENA_ARRAY(draft->context->arena, uint32_t, motion->forbid_row_count);
    size_t count = 0;
    for (uint32_t i = 0; i < motion->forbid_row_count; i++) {
        if (graph_find_common(draft->graph, motion->forbid_rows[i].event) != NULL) {
            events[count++] = motion->forbid_rows[i].event;
        }
    }
    motion->forbids = events;
    motion->forbid_count = (uint32_t)graph_sort_events(draft->context->arena, events, count);
}

// As unsigned, the limit -1 of an always-open row comes last.
static int compare_rows(const void *left, const void *right) {
    const GraphRow *a = left;
    const GraphRow *b = right;
    return a->event != b->event ? COMPARE(a->event, b->event)
                                : COMPARE((uint32_t)a->limit, (uint32_t)b->limit);
}

static void sort_rows(Arena *arena, GraphRow *rows, size_t count) {
    if (count > FEW_ROWS) {
        sort_stable(arena, rows, count, sizeof *rows, compare_rows);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        GraphRow row = rows[i];
        size_t at = i;
        for (; at > 0 && compare_rows(&rows[at - 1], &row) > 0; at--) {
            rows[at] = rows[at - 1];
        }
        rows[at] = row;
    }
}

// `previous` is the last live row with the same event, or GRAPH_NONE.
static void judge_row(const Graph *graph, const GraphMotion *motion, GraphRow *row,
                      uint32_t previous) {
    const GraphCommon *common = graph_find_common(graph, row->event);
    uint32_t last = (uint32_t)row->limit - (graph->exclusive && row->limit > 0);
    row->last = last >= graph_last_source_frame(graph, motion) ? GRAPH_ALWAYS : last;
    if (row->event == 0) {
        row->fate = GRAPH_ROW_EVENT_ZERO;
    } else if (common != NULL && !graph_forbids(motion, row->event)) {
        row->fate = GRAPH_ROW_BY_COMMON;
        row->winner = common->entry.motion;
    } else if (graph->exclusive && row->limit == 0) {
        row->fate = GRAPH_ROW_EMPTY;
    } else if (previous != GRAPH_NONE && motion->rows[previous].last == row->last) {
        row->fate = GRAPH_ROW_BY_ROW;
        row->winner = previous;
    } else {
        row->fate = GRAPH_ROW_LIVE;
        row->first = previous == GRAPH_NONE ? 0 : motion->rows[previous].last + 1;
    }
}

// Returns the number of windows written.
static uint32_t resolve_rows(MoaDraft *draft, uint32_t number, GraphRow *rows,
                             GraphWindow *windows) {
    GraphMotion *motion = &draft->motions[number];
    uint32_t count = 0;
    uint32_t previous = GRAPH_NONE;
    sort_rows(draft->context->arena, rows, motion->row_count);
    motion->rows = rows;
    for (uint32_t i = 0; i < motion->row_count; i++) {
        GraphRow *row = &rows[i];
        if (previous != GRAPH_NONE && rows[previous].event != row->event) {
            previous = GRAPH_NONE;
        }
        judge_row(draft->graph, motion, row, previous);
        if (row->fate != GRAPH_ROW_LIVE) {
            continue;
        }
        GraphEntry entry = graph_row_entry(draft->graph, number, row);
        bool extends = previous != GRAPH_NONE && graph_same_entry(windows[count - 1].entry, entry);
        count += !extends;
        windows[count - 1] = (GraphWindow){row->event, row->last, entry};
        previous = i;
    }
    return count;
}

void moa_resolve(MoaDraft *draft) {
    Graph *graph = draft->graph;
    GraphWindow *windows =
        ARENA_ARRAY(draft->context->arena, GraphWindow, draft->syntax->rows.count);
    size_t first_row = 0;
    graph->windows = windows;
    resolve_commons(draft);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        GraphMotion *motion = &draft->motions[i];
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
