// `animc explain`: the rules that an event meets in a motion, in order, and which one wins.
#ifndef ANIMC_GRAPH_REVIEW_EXPLAIN_H
#define ANIMC_GRAPH_REVIEW_EXPLAIN_H

#include "graph/graph.h"

#define GRAPH_EXPLAIN_USAGE "MOTION FRAME EVENT"

// A motion by its name, or by its C id in any letter case. Else reports it and gives GRAPH_NONE.
uint32_t graph_motion_operand(Context *context, const Graph *graph, const char *word);

void graph_explain(Context *context, const Graph *graph, const char *const *words, size_t count,
                   Buf *out);

#endif
