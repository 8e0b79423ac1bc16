// Lists the rules that could take an event in a motion, in the order in which they are tried.
#include "graph/review/presses.h"
#include "graph/review/question.h"
#include "graph/review/words.h"

typedef struct Answer {
    Arena *arena;
    const Graph *graph;
    GraphQuestion asked;
    GraphMoment moment;
    Buf *out;
    unsigned listed;
} Answer;

static void list_rule(Answer *answer, uint32_t number, uint32_t winner) {
    const Graph *graph = answer->graph;
    const GraphRule *rule = &graph->rules[number];
    GraphVerdict verdict =
        graph_rule_verdict(rule, answer->moment, answer->asked.event, answer->asked.flags);
    if (verdict == GRAPH_OTHER_EVENT ||
        (verdict == GRAPH_OTHER_MOTION && !graph_rule_has_event(rule, answer->asked.event))) {
        return;
    }
    const char *outcome = number == winner ? "WINS"
                                           : graph_verdict_text(answer->arena, graph, rule, verdict,
                                                                answer->asked.flags);
    buf_printf(answer->out, "  %u. %s: %s: %s\n", ++answer->listed,
               span_place(answer->arena, rule->span), graph_rule_words(answer->arena, graph, rule),
               outcome);
}

static void list_stage(Answer *answer, bool at_end, uint32_t winner) {
    const Graph *graph = answer->graph;
    const GraphMotion *motion = &graph->motions[answer->asked.motion];
    for (uint32_t i = 0; i < graph->shared_rule_count + motion->rule_count; i++) {
        bool is_shared = i < graph->shared_rule_count;
        uint32_t number = is_shared ? i : motion->first_rule + i - graph->shared_rule_count;
        if ((graph->rules[number].trigger == GRAPH_ON_END) == at_end) {
            list_rule(answer, number, winner);
        }
    }
}

void graph_explain_rules(Arena *arena, const Graph *graph, GraphQuestion asked, GraphMoment moment,
                         GraphDecision decision, Buf *out) {
    Answer answer = {arena, graph, asked, moment, out, 0};
    buf_printf(out, "%s, frame %u, %s", graph->motions[asked.motion].name, (unsigned)asked.frame,
               asked.event != 0 ? graph_event_word(arena, graph, asked.event) : "no event");
    if (graph->flag_count > 0) {
        buf_printf(out, ", with %s set", graph_flags_words(arena, graph, asked.flags));
    }
    buf_put(out, ":\n");
    list_stage(&answer, false, decision.rule);
    if (decision.ends) {
        list_stage(&answer, true, decision.end_rule);
    }
    if (decision.ends && decision.end_rule == GRAPH_NONE && asked.motion != graph->idle) {
        buf_printf(out,
                   "  %u. the motion has ended, and goes back to %s: WINS, unless it is held\n",
                   ++answer.listed, graph->motions[graph->idle].name);
    }
    if (answer.listed == 0) {
        buf_put(out, "  no rule has this event, so the motion plays on\n");
    }
    const GraphEvent *event = graph_find_event(graph, asked.event);
    if (event != NULL && event->buffer > 0 && !decision.takes_event) {
        buf_printf(out, "%s is buffered, and offered again for up to %s\n", event->name,
                   str_counted(arena, event->buffer, "tick", "ticks"));
    }
}
