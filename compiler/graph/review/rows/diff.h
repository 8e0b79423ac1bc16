// `animc diff`: how two graphs of rows differ in what they do. They are the same if no input gives
// them different traces.
#ifndef ANIMC_GRAPH_REVIEW_ROWS_DIFF_H
#define ANIMC_GRAPH_REVIEW_ROWS_DIFF_H

#include "graph/graph.h"
#include "review/changes.h"

void graph_diff_rows(Arena *arena, const Graph *old_graph, const Graph *new_graph,
                     Changes *changes);

#endif
