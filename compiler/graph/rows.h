// How a front end builds a graph that is written as rows: branches that close on a frame, common
// events and forbids. It fills in what GraphMotion and GraphRow keep "as written", and this works
// out which row wins where. Graphs that are written as rules go through draft.h instead.
#ifndef ANIMC_GRAPH_ROWS_H
#define ANIMC_GRAPH_ROWS_H

#include "graph/graph.h"

typedef struct RowDraft {
    Arena *arena;
    Graph *graph;         // with its source, fill, idle and motions
    GraphMotion *motions; // the graph's
    GraphRow *rows;       // motion by motion, each with `row_count` of them
    size_t row_count;
    const EventTable *events; // or NULL
} RowDraft;

// The draft must have no errors.
void graph_resolve_rows(const RowDraft *draft);

#endif
