// The list comes from what resolution recorded of each rule. The result comes from the runtime.
#include "graph/review/explain.h"

#include "base/diag.h"
#include "graph/run.h"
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

uint32_t graph_motion_operand(Context *context, const Graph *graph, const char *word) {
    uint32_t motion = names_find(&graph->motion_names, str_of(word));
    for (uint32_t i = 0; i < graph->motion_count && motion == GRAPH_NONE; i++) {
        motion = str_is_any_case(str_of(word), graph->motions[i].id) ? i : GRAPH_NONE;
    }
    if (motion == GRAPH_NONE) {
        diag_trouble(context, "unknown-motion", "the graph has no motion '%s'", word);
        diag_suggest(context, &graph->motion_names, str_of(word));
    }
    return motion;
}

static bool read_event(Context *context, Question *question, const char *word) {
    int64_t number = -1;
    if (str_to_integer(str_of(word), &number) && number >= 0 && number <= GRAPH_MAX_EVENT) {
        question->event = (uint32_t)number;
        return true;
    }
    Names known = {0};
    for (uint32_t i = 0; i < question->graph->event_count; i++) {
        const GraphEvent *event = &question->graph->events[i];
        if (event->name != NULL && str_is(str_of(word), event->name)) {
            question->event = event->number;
            return true;
        }
        if (event->name != NULL) {
            names_add(context->arena, &known, str_of(event->name), NULL);
        }
    }
    diag_trouble(context, "unknown-event", "'%s' is no event's name, and no number from 0 to %d",
                 word, GRAPH_MAX_EVENT);
    diag_suggest(context, &known, str_of(word));
    return false;
}

static bool read_frame(Context *context, Question *question, const char *word) {
    const GraphMotion *motion = &question->graph->motions[question->motion];
    uint32_t last = graph_last_source_frame(question->graph, motion);
    int64_t frame = -1;
    if (!str_to_integer(str_of(word), &frame) || frame < 0 || frame > last) {
        diag_trouble(context, "out-of-range", "'%s' is no frame of '%s': expected 0 to %u", word,
                     motion->name, (unsigned)last);
        return false;
    }
    question->frame = (uint32_t)frame;
    return true;
}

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

// Puts a state where the question says. A frame past the motion's end exists only in a fill-up.
static animc_motion_state stage(const Question *question, const animc_motion_graph *machine) {
    const Graph *graph = question->graph;
    bool in_fill = question->frame >= graph->motions[question->motion].frames;
    uint32_t stranger = 1;
    while (graph_find_event(graph, stranger) != NULL) {
        stranger++;
    }
    animc_motion_state state;
    animc_motion_init(machine, &state);
    animc_motion_play(machine, &state, question->motion, in_fill ? 0 : question->frame, in_fill);
    for (GraphMoment now = graph_moment(machine, &state);
         now.fresh || now.source_frame < question->frame; now = graph_moment(machine, &state)) {
        animc_motion_tick(machine, &state, stranger);
    }
    return state;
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

void graph_explain(Context *context, const Graph *graph, const char *const *words, size_t count,
                   Buf *out) {
    if (count != 3) {
        diag_trouble(context, "usage",
                     "for a motion graph, explain takes FILE " GRAPH_EXPLAIN_USAGE);
        return;
    }
    Question question = {.arena = context->arena, .graph = graph, .out = out};
    question.motion = graph_motion_operand(context, graph, words[0]);
    bool has_frame = question.motion != GRAPH_NONE && read_frame(context, &question, words[1]);
    if (!read_event(context, &question, words[2]) || !has_frame) {
        return;
    }
    const animc_motion_graph *machine = graph_machine(context->arena, graph);
    animc_motion_state state = stage(&question, machine);
    unsigned flags = animc_motion_tick(machine, &state, question.event);

    buf_printf(out, "%s, frame %u, event %s:\n", graph->motions[question.motion].name,
               (unsigned)question.frame, graph_event_text(context->arena, graph, question.event));
    list_commons(&question);
    list_rows(&question);
    list_returns(&question, flags);
    if (question.listed == 0) {
        buf_put(out, "  no rule has this event, so the motion plays on\n");
    }
    buf_printf(out, "this tick shows %s\n",
               graph_moment_text(context->arena, graph, graph_moment(machine, &state)));
}
