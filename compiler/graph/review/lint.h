// Warnings about a graph that compiles but may not do what its author meant.
#ifndef ANIMC_GRAPH_REVIEW_LINT_H
#define ANIMC_GRAPH_REVIEW_LINT_H

#include "graph/graph.h"

void graph_lint(Context *context, const Graph *graph);

#endif
