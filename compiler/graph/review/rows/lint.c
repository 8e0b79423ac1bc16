// The lints. Each warning points at the rule that loses, and a note at the one that wins.
#include "graph/review/rows/lint.h"

#include "base/diag.h"
#include "graph/review/rows/flow.h"
#include "graph/text.h"

static const char *code_of_fate(GraphFate fate) {
    if (fate == GRAPH_ROW_EVENT_ZERO) {
        return "event-zero";
    }
    return fate == GRAPH_ROW_EMPTY ? "empty-window" : "hidden-branch";
}

static void note_winner(Context *context, const Graph *graph, const GraphMotion *motion,
                        const GraphRow *row) {
    if (row->fate == GRAPH_ROW_BY_COMMON) {
        diag_note(context, graph_span(graph, graph->motions[row->winner].place),
                  "this common branch wins, unless '%s' forbids event %u", motion->name,
                  (unsigned)row->event);
    } else if (row->fate == GRAPH_ROW_BY_ROW) {
        const GraphRow *winner = &motion->rows[row->winner];
        diag_note(context, graph_span(graph, winner->place), "this row wins: %s",
                  winner->limit == row->limit ? "it has the same limit and stands earlier"
                                              : "its limit is lower but covers the whole motion");
    }
}

// `scratch` holds the words of the messages.
static void lint_rows(Context *context, Arena *scratch, const Graph *graph,
                      const GraphMotion *motion, GraphFlow flow) {
    for (uint32_t i = 0; i < motion->row_count; i++) {
        const GraphRow *row = &motion->rows[i];
        if (row->fate == GRAPH_ROW_LIVE && row->last < flow.earliest) {
            diag_warning(context, graph_span(graph, row->place), "empty-window",
                         "the branch from '%s' to '%s' on event %u can never fire: it closes after "
                         "frame %u, and no branch enters the motion before frame %u",
                         motion->name, graph->motions[row->target].name, (unsigned)row->event,
                         (unsigned)row->last, (unsigned)flow.earliest);
        }
        const char *code = code_of_fate((GraphFate)row->fate);
        if (row->fate == GRAPH_ROW_LIVE || !diag_is_on(context, code)) {
            continue;
        }
        diag_warning(context, graph_span(graph, row->place), code,
                     "the branch from '%s' to '%s' on event %u can never fire: %s", motion->name,
                     graph->motions[row->target].name, (unsigned)row->event,
                     graph_fate_text(scratch, graph, motion, row));
        note_winner(context, graph, motion, row);
    }
}

static void lint_commons(Context *context, const Graph *graph, const GraphMotion *motion) {
    const GraphCommon *common = graph_find_common(graph, motion->common);
    const GraphMotion *winner = common == NULL ? motion : &graph->motions[common->entry.motion];
    if (winner != motion) {
        diag_warning(context, graph_span(graph, motion->place), "hidden-common",
                     "the common branch to '%s' can never fire: event %u leads to '%s'",
                     motion->name, (unsigned)motion->common, winner->name);
        diag_note(context, graph_span(graph, winner->place), "this row wins: it stands earlier");
    }
    for (uint32_t i = 0; i < motion->forbid_row_count; i++) {
        const GraphForbidRow *forbid = &motion->forbid_rows[i];
        if (graph_find_common(graph, forbid->event) == NULL) {
            diag_warning(context, graph_span(graph, forbid->place), "useless-forbid",
                         "'%s' forbids event %u, which is no common event%s", motion->name,
                         (unsigned)forbid->event,
                         graph->version == 2 ? " (in version 2.0 this column is a bit mask)" : "");
        }
    }
}

static void lint_flow(Context *context, const Graph *graph, const GraphMotion *motion,
                      GraphFlow flow) {
    Span span = graph_span(graph, motion->place);
    if (!flow.reached) {
        diag_warning(context, span, "unreachable-motion",
                     "motion '%s' is unreachable: no events lead to it from '%s'", motion->name,
                     graph->motions[graph->idle].name);
    }
    if (flow.trapped) {
        diag_warning(context, span, "no-way-back", "motion '%s' has no way back to '%s'%s",
                     motion->name, graph->motions[graph->idle].name,
                     flow.held ? " once a not-to-idle branch has entered it" : "");
    }
    if (flow.filled && graph->fill > motion->frames) {
        diag_warning(context, span, "long-fill",
                     "the fill-up of %u frames is longer than '%s', which has %u and will show "
                     "only its last",
                     (unsigned)graph->fill, motion->name, (unsigned)motion->frames);
    }
}

static void lint_clips(Context *context, const Graph *graph) {
    const ClipTable *clips = graph->clips;
    for (size_t i = 0; clips != NULL && i < clips->rows.count; i++) {
        Str name = clips->names.list.items[i];
        if (names_find(&graph->motion_names, name) == NAME_NONE) {
            diag_warning(context, clips->rows.items[i].span, "unused-clip",
                         "clip '%s' is unused: the graph has no motion of that name", name.data);
            diag_suggest(context, &graph->motion_names, name);
        }
    }
}

void graph_lint_rows(Context *context, const Graph *graph, const bool *played) {
    Arena *scratch = arena_create();
    const GraphFlow *flow = graph_flow(scratch, graph, played);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        lint_commons(context, graph, &graph->motions[i]);
        lint_flow(context, graph, &graph->motions[i], flow[i]);
    }
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        lint_rows(context, scratch, graph, &graph->motions[i], flow[i]);
    }
    lint_clips(context, graph);
    arena_destroy(scratch);
}
