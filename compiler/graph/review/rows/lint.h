// Warnings about a graph that compiles but may not do what its author meant.
#ifndef ANIMC_GRAPH_REVIEW_ROWS_LINT_H
#define ANIMC_GRAPH_REVIEW_ROWS_LINT_H

#include "graph/graph.h"

// `played` is as for graph_flow.
void graph_lint_rows(Context *context, const Graph *graph, const bool *played);

#endif
