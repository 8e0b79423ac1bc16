// Resolves a graph that is written as rows. Priority, for one motion and event:
//
//   1. event 0 matches nothing;
//   2. the first motion with that common event wins, unless this motion forbids the event;
//   3. else, of the rows that are open, the one with the least limit wins, then the earlier one.
//
// So rows sorted by limit cut the source frames into consecutive windows.
#include "graph/rows.h"

#include "graph/passes.h"

// Up to this many rows, a motion's are sorted by insertion.
#define FEW_ROWS 24

static int compare_commons(const void *left, const void *right) {
    const GraphCommon *a = left;
    const GraphCommon *b = right;
    return COMPARE(a->event, b->event);
}

static void resolve_commons(const RowDraft *draft) {
    Graph *graph = draft->graph;
    GraphCommon *commons = ARENA_ARRAY(draft->arena, GraphCommon, graph->motion_count);
    size_t count = 0;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const GraphMotion *motion = &draft->motions[i];
        if (motion->common != 0) {
            commons[count++] =
                (GraphCommon){motion->common, {.motion = i, .no_fill = motion->common_cuts}};
        }
    }
    sort_stable(draft->arena, commons, count, sizeof *commons, compare_commons);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || commons[i].event != commons[graph->common_count - 1].event) {
            commons[graph->common_count++] = commons[i];
        }
    }
    graph->commons = commons;
}

static void resolve_forbids(const RowDraft *draft, GraphMotion *motion) {
    if (motion->forbid_row_count == 0) {
        return;
    }
    uint32_t *events = ARENA_ARRAY(draft->arena, uint32_t, motion->forbid_row_count);
    size_t count = 0;
    for (uint32_t i = 0; i < motion->forbid_row_count; i++) {
        if (graph_find_common(draft->graph, motion->forbid_rows[i].event) != NULL) {
            events[count++] = motion->forbid_rows[i].event;
        }
    }
    motion->forbids = events;
    motion->forbid_count = (uint32_t)graph_sort_numbers(draft->arena, events, count);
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
static uint32_t resolve_rows(const RowDraft *draft, uint32_t number, GraphRow *rows,
                             GraphWindow *windows) {
    GraphMotion *motion = &draft->motions[number];
    uint32_t count = 0;
    uint32_t previous = GRAPH_NONE;
    sort_rows(draft->arena, rows, motion->row_count);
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

static void resolve_windows(const RowDraft *draft) {
    Graph *graph = draft->graph;
    GraphWindow *windows = ARENA_ARRAY(draft->arena, GraphWindow, draft->row_count);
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

// ---- The same as rules, for reviews and for the layouts of rules ----

static GraphRule rule_of_event(Span span, uint32_t owner, const uint32_t *event) {
    return (GraphRule){.span = span,
                       .owner = owner,
                       .events = event,
                       .event_count = *event != 0,
                       .last = GRAPH_ALWAYS,
                       .terms = &graph_always_true,
                       .term_count = 1,
                       .winner = GRAPH_NONE};
}

// By common branch: the motions that forbid it.
static GraphMotionSet *find_forbidders(Arena *arena, const Graph *graph) {
    typedef VEC(uint32_t) Motions;
    Motions *lists = ARENA_ARRAY(arena, Motions, graph->common_count);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const GraphMotion *motion = &graph->motions[i];
        for (uint32_t k = 0; k < motion->forbid_count; k++) {
            VEC_PUSH(arena, &lists[graph_find_common(graph, motion->forbids[k]) - graph->commons],
                     i);
        }
    }
    GraphMotionSet *sets = ARENA_ARRAY(arena, GraphMotionSet, graph->common_count);
    for (uint32_t i = 0; i < graph->common_count; i++) {
        sets[i] = (GraphMotionSet){lists[i].items, (uint32_t)lists[i].count, true};
    }
    return sets;
}

// Returns the rule of each motion's common event.
static const uint32_t *add_common_rules(const RowDraft *draft, GraphRule *rules) {
    Graph *graph = draft->graph;
    const GraphMotionSet *forbidders = find_forbidders(draft->arena, graph);
    uint32_t *rule_of = ARENA_ARRAY(draft->arena, uint32_t, graph->motion_count);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const GraphMotion *motion = &graph->motions[i];
        const GraphCommon *common = graph_find_common(graph, motion->common);
        if (common == NULL) {
            continue;
        }
        GraphRule *rule = &rules[rule_of[i] = graph->rule_count++];
        *rule = rule_of_event(motion->span, GRAPH_NONE, &motion->common);
        rule->who = forbidders[common - graph->commons];
        rule->target = i;
        rule->blend = motion->common_cuts ? 0 : graph->fill;
        if (common->entry.motion != i) {
            rule->fate = GRAPH_RULE_HIDDEN;
            rule->winner = rule_of[common->entry.motion];
        }
    }
    graph->shared_rule_count = graph->rule_count;
    return rule_of;
}

static GraphRule rule_of_row(const Graph *graph, uint32_t motion, const GraphRow *row,
                             const uint32_t *common_rules) {
    static const GraphRuleFate fates[] = {
        [GRAPH_ROW_LIVE] = GRAPH_RULE_LIVE,      [GRAPH_ROW_EVENT_ZERO] = GRAPH_RULE_NO_EVENT,
        [GRAPH_ROW_EMPTY] = GRAPH_RULE_NO_FRAME, [GRAPH_ROW_BY_COMMON] = GRAPH_RULE_HIDDEN,
        [GRAPH_ROW_BY_ROW] = GRAPH_RULE_HIDDEN,
    };
    GraphRule rule = rule_of_event(graph_span(graph, row->place), motion, &row->event);
    bool is_empty = graph->exclusive && row->limit == 0;
    rule.first = is_empty ? 1 : 0;
    rule.last = is_empty ? 0 : row->last;
    rule.target = row->target;
    rule.start = graph_row_entry(graph, motion, row).start;
    rule.blend = row->no_fill ? 0 : graph->fill;
    rule.hold = row->hold;
    rule.fate = fates[row->fate];
    if (row->fate == GRAPH_ROW_BY_COMMON) {
        rule.winner = common_rules[row->winner];
    } else if (row->fate == GRAPH_ROW_BY_ROW) {
        rule.winner = graph->motions[motion].first_rule + row->winner;
    }
    return rule;
}

static void add_rules(const RowDraft *draft) {
    static const uint32_t no_event = 0;
    Graph *graph = draft->graph;
    size_t most = draft->row_count;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        most += (size_t)(graph->motions[i].common != 0) + graph->motions[i].ev0idle;
    }
    GraphRule *rules = ARENA_ARRAY(draft->arena, GraphRule, most);
    const uint32_t *common_rules = add_common_rules(draft, rules);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        GraphMotion *motion = &draft->motions[i];
        motion->first_rule = graph->rule_count;
        for (uint32_t k = 0; k < motion->row_count; k++) {
            rules[graph->rule_count++] = rule_of_row(graph, i, &motion->rows[k], common_rules);
        }
        if (motion->ev0idle) {
            GraphRule *rule = &rules[graph->rule_count++];
            *rule = rule_of_event(motion->span, i, &no_event);
            rule->trigger = GRAPH_ON_NONE;
            rule->target = graph->idle;
            rule->blend = graph->fill;
        }
        motion->rule_count = graph->rule_count - motion->first_rule;
    }
    graph->rules = rules;
}

void graph_resolve_rows(const RowDraft *draft) {
    Graph *graph = draft->graph;
    graph->plain = true;
    graph->blend = graph->fill;
    resolve_windows(draft);
    add_rules(draft);
    graph_list_row_events(draft->arena, graph, draft->events);
    graph->fingerprint = graph_fingerprint(draft->arena, graph);
}
