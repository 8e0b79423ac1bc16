// Reads the question, and puts a state where it says. The answer comes from the runtime.
#include "base/diag.h"
#include "graph/review/pairing.h"
#include "graph/review/question.h"
#include "graph/review/review.h"
#include "graph/review/words.h"

enum { LEAST_WORDS = 3 };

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

static bool read_event(Context *context, const Graph *graph, const char *word, uint32_t *event) {
    int64_t number = -1;
    if (str_to_integer(str_of(word), &number) && number >= 0 && number <= GRAPH_MAX_EVENT) {
        *event = (uint32_t)number;
        return true;
    }
    Names known = {0};
    for (uint32_t i = 0; i < graph->event_count; i++) {
        const char *name = graph->events[i].name;
        if (name != NULL && str_is(str_of(word), name)) {
            *event = graph->events[i].number;
            return true;
        }
        if (name != NULL) {
            names_add(context->arena, &known, str_of(name), NULL);
        }
    }
    if (str_is(str_of(word), "none")) {
        *event = 0;
        return true;
    }
    diag_trouble(context, "unknown-event", "'%s' is no event's name, and no number from 0 to %d",
                 word, GRAPH_MAX_EVENT);
    diag_suggest(context, &known, str_of(word));
    return false;
}

static bool read_frame(Context *context, const Graph *graph, const char *word,
                       GraphQuestion *question) {
    const GraphMotion *motion = &graph->motions[question->motion];
    uint32_t last = (motion->frames > graph->blend ? motion->frames : graph->blend) - 1;
    int64_t frame = -1;
    if (!str_to_integer(str_of(word), &frame) || frame < 0 || frame > last) {
        diag_trouble(context, "out-of-range", "'%s' is no frame of '%s': expected 0 to %u", word,
                     motion->name, (unsigned)last);
        return false;
    }
    question->frame = (uint32_t)frame;
    return true;
}

static bool read_flag(Context *context, const Graph *graph, const char *word, uint32_t *flags) {
    Str name = str_of(word + (word[0] == '+'));
    Names known = {0};
    for (uint32_t i = 0; i < graph->flag_count; i++) {
        names_add(context->arena, &known, str_of(graph->flags[i].name), NULL);
    }
    uint32_t flag = names_find(&known, name);
    if (flag == NAME_NONE) {
        diag_trouble(context, "unknown-flag", "the graph has no flag '%s'", name.data);
        diag_suggest(context, &known, name);
        return false;
    }
    *flags |= UINT32_C(1) << flag;
    return true;
}

static bool read_question(Context *context, const Graph *graph, const char *const *words,
                          size_t count, GraphQuestion *question) {
    if (count < LEAST_WORDS || (count > LEAST_WORDS && graph->flag_count == 0)) {
        diag_trouble(
            context, "usage",
            "for a motion graph, explain takes FILE MOTION FRAME EVENT%s, or FILE --input F",
            graph->flag_count > 0 ? " [+FLAG...]" : "");
        return false;
    }
    question->motion = graph_motion_operand(context, graph, words[0]);
    bool is_valid =
        question->motion != GRAPH_NONE && read_frame(context, graph, words[1], question);
    is_valid &= read_event(context, graph, words[2], &question->event);
    for (size_t i = LEAST_WORDS; i < count; i++) {
        is_valid &= read_flag(context, graph, words[i], &question->flags);
    }
    return is_valid;
}

// The same graph with no rule, so that nothing can leave a motion on the way to a frame.
static const Graph *without_rules(Arena *arena, const Graph *graph) {
    Graph *bare = arena_copy(arena, graph, 1, sizeof *graph);
    GraphRule *rules = arena_copy(arena, graph->rules, graph->rule_count, sizeof *rules);
    for (uint32_t i = 0; i < graph->rule_count; i++) {
        rules[i].fate = GRAPH_RULE_NO_MOTION;
    }
    bare->rules = rules;
    return bare;
}

// A frame past the motion's end exists only in a blend.
static GraphState stage(Arena *arena, const Graph *graph, const GraphPlayer *player,
                        GraphQuestion question) {
    const GraphPlayer *bare = graph_player(arena, without_rules(arena, graph));
    bool in_blend = question.frame >= graph->motions[question.motion].frames;
    uint32_t unused_event = graph_unused_event(graph, graph);
    GraphState state = graph_start(bare);
    graph_play(bare, &state, question.motion, in_blend ? 0 : question.frame, in_blend);
    for (uint32_t tick = 0; tick <= (in_blend ? question.frame : 0); tick++) {
        graph_tick(bare, &state, unused_event, 0);
    }
    GraphState staged;
    graph_carry(bare, &state, player, &staged);
    return staged;
}

void graph_explain(Context *context, const Graph *graph, const char *const *words, size_t count,
                   Buf *out) {
    Arena *arena = context->arena;
    GraphQuestion question = {0};
    if (!read_question(context, graph, words, count, &question)) {
        return;
    }
    const GraphPlayer *player = graph_player(arena, graph);
    GraphState state = stage(arena, graph, player, question);
    GraphMoment before = graph_state_moment(player, &state);
    GraphDecision decision = graph_decide(player, &state, question.event, question.flags);
    unsigned what = graph_tick(player, &state, question.event, question.flags);
    if (graph->version != 0) {
        graph_explain_rows(arena, graph, question, what, out);
    } else {
        graph_explain_rules(arena, graph, question, before, decision, out);
    }
    buf_printf(out, "this tick shows %s\n",
               graph_moment_words(arena, graph, graph_state_moment(player, &state)));
}
