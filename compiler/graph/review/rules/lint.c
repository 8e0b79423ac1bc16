// Each warning points at what has no effect, and a note at the reason.
#include "graph/review/rules/lint.h"

#include "base/diag.h"
#include "graph/review/rules/reach.h"
#include "graph/review/words.h"

static void warn_of_fate(Context *context, Arena *scratch, const Graph *graph,
                         const GraphRule *rule) {
    if (rule->fate != GRAPH_RULE_HIDDEN) {
        diag_warning(context, rule->span,
                     rule->fate == GRAPH_RULE_NO_FRAME ? "dead-window" : "dead-rule",
                     "this rule can never fire: %s", graph_rule_fate_words(scratch, graph, rule));
        return;
    }
    diag_warning(context, rule->span, "hidden-rule",
                 "this rule can never fire: it is hidden by a rule that is tried before it");
    if (rule->winner != GRAPH_NONE) {
        const GraphRule *winner = &graph->rules[rule->winner];
        diag_note(context, winner->span, "this one wins: %s",
                  winner->owner == rule->owner
                      ? "it stands earlier"
                      : "'from' rules come before a motion's own, so leave the motion out with "
                        "'except'");
    }
}

static bool covers_a_reached_motion(const Graph *graph, GraphReach reach, const GraphRule *rule) {
    if (rule->owner != GRAPH_NONE) {
        return reach.motions[rule->owner].reached;
    }
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        if (reach.motions[i].reached && graph_rule_covers(rule, i)) {
            return true;
        }
    }
    return false;
}

static void warn_of_window(Context *context, const Graph *graph, GraphReach reach,
                           const GraphRule *rule) {
    if (rule->owner == GRAPH_NONE) {
        diag_warning(context, rule->span, "dead-window",
                     "this rule can never fire: none of its motions gets to its window");
        return;
    }
    GraphMotionReach frames = reach.motions[rule->owner];
    const char *name = graph->motions[rule->owner].name;
    if (rule->last < frames.earliest) {
        diag_warning(context, rule->span, "dead-window",
                     "this rule can never fire: its window closes after frame %u, and no rule "
                     "enters '%s' before frame %u",
                     (unsigned)rule->last, name, (unsigned)frames.earliest);
        return;
    }
    diag_warning(context, rule->span, "dead-window",
                 "this rule can never fire: '%s' never gets past frame %u", name,
                 (unsigned)frames.latest);
    if (frames.exit_rule != GRAPH_NONE) {
        diag_note(context, graph->rules[frames.exit_rule].span, "this rule always leaves it there");
    }
}

// One statement may have become several rules, one for each motion. It is dead only if all are.
static bool has_firing_sibling(const Graph *graph, GraphReach reach, uint32_t first,
                               uint32_t *end) {
    Span span = graph->rules[first].span;
    bool fires = false;
    for (*end = first; *end < graph->rule_count && graph->rules[*end].span.source == span.source &&
                       graph->rules[*end].span.offset == span.offset;
         ++*end) {
        fires |= reach.fires[*end];
    }
    return fires;
}

static void lint_rules(Context *context, Arena *scratch, const Graph *graph, GraphReach reach) {
    for (uint32_t i = 0, end = 0; i < graph->rule_count; i = end) {
        const GraphRule *rule = &graph->rules[i];
        if (has_firing_sibling(graph, reach, i, &end)) {
            continue;
        }
        if (rule->fate != GRAPH_RULE_LIVE) {
            warn_of_fate(context, scratch, graph, rule);
        } else if (covers_a_reached_motion(graph, reach, rule)) {
            warn_of_window(context, graph, reach, rule);
        }
    }
}

static bool is_shared_by_others(const Graph *graph, Span span) {
    return span.source != graph->source;
}

// Names from an include or a table serve a whole roster, so one character need not use them all.
static void lint_names(Context *context, Arena *scratch, const Graph *graph) {
    bool *has_rule = ARENA_ARRAY(scratch, bool, graph->event_count);
    uint32_t tested = 0;
    for (const GraphRule *rule = graph->rules; rule < graph->rules + graph->rule_count; rule++) {
        for (uint32_t i = 0; i < rule->event_count; i++) {
            has_rule[graph_find_event(graph, rule->events[i]) - graph->events] = true;
        }
        for (uint32_t i = 0; i < rule->term_count; i++) {
            tested |= rule->terms[i].set | rule->terms[i].clear;
        }
    }
    for (uint32_t i = 0; i < graph->event_count; i++) {
        const GraphEvent *event = &graph->events[i];
        if (!has_rule[i] && event->number != 0 && !is_shared_by_others(graph, event->span)) {
            diag_warning(context, event->span, "unused-event",
                         "the event '%s' is unused: no rule has it after 'on'", event->name);
        }
    }
    for (uint32_t i = 0; i < graph->flag_count; i++) {
        if ((tested >> i & 1) == 0 && !is_shared_by_others(graph, graph->flags[i].span)) {
            diag_warning(context, graph->flags[i].span, "unused-flag",
                         "the flag '%s' is unused: no rule depends on it", graph->flags[i].name);
        }
    }
}

void graph_lint_rules(Context *context, const Graph *graph, const bool *played) {
    Arena *scratch = arena_create();
    GraphReach reach = graph_reach(scratch, graph, played);
    lint_names(context, scratch, graph);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        if (!reach.motions[i].reached) {
            diag_warning(context, graph->motions[i].span, "unreachable-motion",
                         "motion '%s' is unreachable: no rules lead to it from '%s'",
                         graph->motions[i].name, graph->motions[graph->idle].name);
        }
    }
    lint_rules(context, scratch, graph, reach);
    arena_destroy(scratch);
}
