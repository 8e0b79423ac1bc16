// Warnings about a graph that is written as rules.
#ifndef ANIMC_GRAPH_REVIEW_RULES_LINT_H
#define ANIMC_GRAPH_REVIEW_RULES_LINT_H

#include "graph/graph.h"

// As rows for a language's list of WarningSpec.
// clang-format off
#define GRAPH_RULE_WARNINGS \
    {"hidden-rule", "a rule never fires, because earlier rules always come first", false}, \
    {"dead-window", "a rule's window holds no frame that its motion can be on", false}, \
    {"dead-rule", "a rule's condition is never true, or it has no motion or no end", false}, \
    {"unreachable-motion", "no events lead to a motion", false}, \
    {"unused-event", "no rule has an event", false}, \
    {"unused-flag", "no rule tests a flag", false}
// clang-format on

// `played` is as for graph_reach.
void graph_lint_rules(Context *context, const Graph *graph, const bool *played);

#endif
