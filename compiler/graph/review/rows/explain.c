// The list comes from what resolution recorded of each rule. The result comes from the runtime.
#include "graph/review/question.h"

#include "graph/text.h"

typedef struct Question {
    Arena *arena;
    const Graph *graph;
    uint32_t motion;
    uint32_t frame;
    uint32_t event;
    Buf *out;
    unsigned listed;
} Question;

static const char *place_text(const Question *question, GraphPlace place) {
    return span_place(question->arena, graph_span(question->graph, place));
}

static void list_rule(Question *question, GraphPlace place, const char *rule, const char *outcome) {
    buf_printf(question->out, "  %u. %s: %s: %s\n", ++question->listed, place_text(question, place),
               rule, outcome);
}

static const char *forbid_text(const Question *question) {
    const GraphMotion *motion = &question->graph->motions[question->motion];
    const GraphForbidRow *forbid = motion->forbid_rows;
    while (forbid->event != question->event) {
        forbid++;
    }
    return str_format(question->arena, "forbidden at %s", place_text(question, forbid->place));
}

static void list_commons(Question *question) {
    const Graph *graph = question->graph;
    const GraphCommon *common = graph_find_common(graph, question->event);
    bool forbidden = graph_forbids(&graph->motions[question->motion], question->event);
    for (uint32_t i = 0; i < graph->motion_count && common != NULL; i++) {
        if (graph->motions[i].common != question->event) {
            continue;
        }
        bool counts = i == common->entry.motion;
        const char *target =
            counts ? graph_entry_text(question->arena, graph, question->motion, common->entry)
                   : graph->motions[i].name;
        const char *outcome = forbidden ? forbid_text(question) : "WINS";
        list_rule(question, graph->motions[i].place,
                  str_format(question->arena, "common branch to %s", target),
                  counts ? outcome : "never fires: an earlier motion has this common event");
    }
}

static const char *row_outcome(const Question *question, const GraphRow *row) {
    const Graph *graph = question->graph;
    if (row->fate != GRAPH_ROW_LIVE) {
        return str_format(
            question->arena, "never fires: %s",
            graph_fate_text(question->arena, graph, &graph->motions[question->motion], row));
    }
    if (question->frame > row->last) {
        return str_format(question->arena, "closed after frame %u", (unsigned)row->last);
    }
    if (question->frame < row->first) {
        return str_format(question->arena, "open, but a lower limit wins until frame %u",
                          (unsigned)row->first - 1);
    }
    return "WINS";
}

static void list_rows(Question *question) {
    Arena *arena = question->arena;
    const Graph *graph = question->graph;
    const GraphMotion *motion = &graph->motions[question->motion];
    for (uint32_t i = 0; i < motion->row_count; i++) {
        const GraphRow *row = &motion->rows[i];
        if (row->event != question->event) {
            continue;
        }
        GraphEntry entry = graph_row_entry(graph, question->motion, row);
        const char *limit =
            row->limit < 0 ? "no limit" : str_format(arena, "limit %d", (int)row->limit);
        list_rule(question, row->place,
                  str_format(arena, "branch to %s, %s",
                             graph_entry_text(arena, graph, question->motion, entry), limit),
                  row_outcome(question, row));
    }
}

static void list_returns(Question *question, unsigned flags) {
    const Graph *graph = question->graph;
    const GraphMotion *motion = &graph->motions[question->motion];
    const char *idle = graph->motions[graph->idle].name;
    if (question->event == 0 && motion->ev0idle) {
        list_rule(question, motion->place,
                  str_format(question->arena, "no event leads to %s (ev0idle)", idle), "WINS");
    } else if (flags & ANIMC_ENDED) {
        list_rule(question, motion->place,
                  str_format(question->arena, "the end of a clamp motion leads to %s", idle),
                  flags & ANIMC_MATCHED ? "WINS, since the branch only plays on"
                                        : "WINS, unless a not-to-idle branch holds it");
    }
}

void graph_explain_rows(Arena *arena, const Graph *graph, GraphQuestion asked, unsigned what,
                        Buf *out) {
    Question question = {arena, graph, asked.motion, asked.frame, asked.event, out, 0};
    buf_printf(out, "%s, frame %u, event %s:\n", graph->motions[question.motion].name,
               (unsigned)question.frame, graph_event_text(arena, graph, question.event));
    list_commons(&question);
    list_rows(&question);
    list_returns(&question, what);
    if (question.listed == 0) {
        buf_put(out, "  no rule has this event, so the motion plays on\n");
    }
}
