#include "graph/review/rules/unshared.h"

// The copies are not made if there could be more than this many.
#define MOST_COPIES 300000
// A tick of a small graph reads through about this many rules and listed motions.
#define USUAL_READS 32

static size_t tick_cost(const Graph *graph) {
    size_t reads = graph->shared_rule_count + (graph->rule_count / graph->motion_count);
    for (uint32_t i = 0; i < graph->shared_rule_count && !graph->plain; i++) {
        reads += graph->rules[i].who.count;
    }
    return 1 + (reads / USUAL_READS);
}

UnsharedPlayer graph_unshared_player(Arena *arena, const Graph *graph) {
    if (graph->plain || (uint64_t)graph->shared_rule_count * graph->motion_count > MOST_COPIES) {
        return (UnsharedPlayer){graph_player(arena, graph), NULL, tick_cost(graph)};
    }
    GraphMotion *motions = arena_copy(arena, graph->motions, graph->motion_count, sizeof *motions);
    VEC(GraphRule) rules = {0};
    VEC(uint32_t) originals = {0};
    for (uint32_t motion = 0; motion < graph->motion_count; motion++) {
        motions[motion].first_rule = (uint32_t)rules.count;
        for (uint32_t i = graph_next_rule(graph, motion, GRAPH_NONE); i != GRAPH_NONE;
             i = graph_next_rule(graph, motion, i)) {
            GraphRule rule = graph->rules[i];
            rule.owner = motion;
            rule.who = (GraphMotionSet){0};
            VEC_PUSH(arena, &rules, rule);
            VEC_PUSH(arena, &originals, i);
        }
        motions[motion].rule_count = (uint32_t)rules.count - motions[motion].first_rule;
    }
    Graph *own = arena_copy(arena, graph, 1, sizeof *graph);
    own->motions = motions;
    own->rules = rules.count > 0 ? rules.items : graph->rules;
    own->rule_count = (uint32_t)rules.count;
    own->shared_rule_count = 0;
    return (UnsharedPlayer){graph_player(arena, own), originals.items, tick_cost(own)};
}
