// How two resolved graphs differ, rule by rule. Motions pair up by name. Whether an edit can ever
// be seen is for diff.c to find out.
#ifndef ANIMC_GRAPH_REVIEW_ROWS_EDITS_H
#define ANIMC_GRAPH_REVIEW_ROWS_EDITS_H

#include "graph/review/pairing.h"

typedef enum GraphEditKind {
    GRAPH_EDIT_FILL,
    GRAPH_EDIT_IDLE,
    GRAPH_EDIT_COMMON, // in the motions that have no rule of their own for the event
    GRAPH_EDIT_MOTION, // added or removed
    GRAPH_EDIT_LENGTH, // frame count or loop type
    GRAPH_EDIT_EV0IDLE,
    GRAPH_EDIT_BRANCH, // where either side has a window or a forbid
} GraphEditKind;

typedef struct GraphEdit {
    GraphEditKind kind;
    uint32_t motion[GRAPH_SIDES]; // or GRAPH_NONE
    uint32_t event;
    uint32_t first; // source frames
    uint32_t last;
    const GraphEntry *entry[GRAPH_SIDES]; // NULL for no match
} GraphEdit;

typedef struct GraphEdits {
    const Graph *graph[GRAPH_SIDES];
    const uint32_t *partner[GRAPH_SIDES]; // of each motion in the other graph, or GRAPH_NONE
    VEC(GraphEdit) list;
    size_t *run_starts; // of the commons, of each new motion, and of the removed motions
} GraphEdits;

GraphEdits graph_find_edits(Arena *arena, const Graph *old_graph, const Graph *new_graph);

// A run of the list.
typedef struct GraphEditRun {
    const GraphEdit *items;
    size_t count;
} GraphEditRun;

// The edits of one motion of the new graph, by kind, event and frame. For GRAPH_NONE, those of the
// common branches, by event.
GraphEditRun graph_edits_of(const GraphEdits *edits, uint32_t motion);

// The events for which either motion has a window or a forbid, ascending.
typedef VEC(uint32_t) GraphEventSet;
GraphEventSet graph_own_events(Arena *arena, const GraphMotion *a, const GraphMotion *b);
// The events that are common in either graph, ascending.
GraphEventSet graph_common_events(Arena *arena, const Graph *a, const Graph *b);

#endif
