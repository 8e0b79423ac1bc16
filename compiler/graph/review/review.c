// Hands each review to the folder that speaks the graph's language.
#include "graph/review/review.h"

#include "graph/review/rows/diff.h"
#include "graph/review/rows/lint.h"
#include "graph/review/rows/picture.h"
#include "graph/review/rows/report.h"
#include "graph/review/rules/diff.h"
#include "graph/review/rules/lint.h"
#include "graph/review/rules/pictures.h"

// Drawing the motions along their frames looks at every common branch in every motion. The report
// of a .moa with more such pairs than this does without.
#define MOST_COMMON_PAIRS 4000000

static bool is_written_as_rows(const Graph *graph) {
    return graph->version != 0;
}

// A character may add cues, boxes, travel or a selector to a graph of rows.
static bool has_only_rows(ReviewedGraph reviewed) {
    const Graph *graph = reviewed.graph;
    return graph == NULL || (is_written_as_rows(graph) && graph->plain &&
                             graph->box_kind_count == 0 && reviewed.played == NULL);
}

void graph_lint(Context *context, ReviewedGraph reviewed) {
    if (is_written_as_rows(reviewed.graph)) {
        graph_lint_rows(context, reviewed.graph, reviewed.played);
    } else {
        graph_lint_rules(context, reviewed.graph, reviewed.played);
    }
}

static void note_order(Arena *arena, const GraphPairing *pairing, Changes *changes) {
    uint32_t previous = 0;
    for (uint32_t i = 0; i < pairing->graph[GRAPH_OLD]->motion_count; i++) {
        uint32_t partner = pairing->partner[GRAPH_OLD][i];
        if (partner != GRAPH_NONE && partner < previous) {
            VEC_PUSH(
                arena, &changes->notes,
                "the motions are in another order, so their numbers and the fingerprint change");
            return;
        }
        previous = partner == GRAPH_NONE ? previous : partner;
    }
}

void graph_diff(Arena *arena, ReviewedGraph before, ReviewedGraph after, Changes *changes) {
    GraphPairing pairing = graph_pairing(arena, before.graph, after.graph);
    note_order(arena, &pairing, changes);
    if (has_only_rows(before) && has_only_rows(after)) {
        graph_diff_rows(arena, before.graph, after.graph, changes);
    } else {
        RuleEdits edits = graph_find_rule_edits(arena, before.graph, after.graph);
        const bool *const played[GRAPH_SIDES] = {before.played, after.played};
        graph_diff_rules(arena, &edits, played, changes);
    }
    graph_diff_names(arena, &pairing, changes);
}

void graph_picture(Arena *arena, ReviewedGraph reviewed, uint32_t focus, Diagram *diagram) {
    if (has_only_rows(reviewed)) {
        graph_picture_rows(arena, reviewed.graph, NULL, focus, diagram);
    } else {
        RuleView view = {reviewed.graph, graph_reach(arena, reviewed.graph, reviewed.played), NULL};
        graph_picture_rules(arena, &view, focus, diagram);
    }
}

void graph_report(Arena *arena, ReviewedGraph reviewed, ReviewedGraph before,
                  const GraphSteps *input, Page *page) {
    const Graph *graph = reviewed.graph;
    bool has_old = before.graph != NULL;
    bool of_rows = has_only_rows(reviewed) && has_only_rows(before);
    if (of_rows) {
        GraphEdits rows = has_old ? graph_find_edits(arena, before.graph, graph) : (GraphEdits){0};
        graph_report_rows(arena, graph, has_old ? &rows : NULL, page);
    }
    if (!of_rows || (uint64_t)graph->shared_rule_count * graph->motion_count <= MOST_COMMON_PAIRS) {
        RuleEdits edits =
            has_old ? graph_find_rule_edits(arena, before.graph, graph) : (RuleEdits){0};
        RuleView view = {graph, graph_reach(arena, graph, reviewed.played),
                         has_old ? &edits : NULL};
        if (!of_rows) {
            graph_report_rules(arena, &view, page);
        }
        graph_report_frames(arena, &view, page);
    }
    if (input != NULL) {
        graph_report_timeline(arena, graph, input, page);
    }
}
