// `animc diff`: how two graphs differ in what they do. They are the same if no input gives them
// different traces.
#ifndef ANIMC_GRAPH_REVIEW_DIFF_H
#define ANIMC_GRAPH_REVIEW_DIFF_H

#include "graph/graph.h"
#include "review/changes.h"

// Of changes and of notes, this many are listed; the rest are counted.
#define GRAPH_MAX_CHANGES 200

void graph_diff(Arena *arena, const Graph *old_graph, const Graph *new_graph, Changes *changes);

#endif
