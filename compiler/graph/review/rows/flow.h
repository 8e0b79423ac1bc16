// Where events can lead, judged by the branches alone: each window counts as one that can be hit.
// So a motion called unreachable or trapped here is certain to be. The time is linear.
#ifndef ANIMC_GRAPH_REVIEW_ROWS_FLOW_H
#define ANIMC_GRAPH_REVIEW_ROWS_FLOW_H

#include "graph/graph.h"

typedef struct GraphFlow {
    bool reached;      // from idle
    bool trapped;      // it can be entered in such a way that idle never follows
    bool held;         // that way is with the not-to-idle flag only
    bool filled;       // something enters it through a fill-up
    uint32_t earliest; // no source frame before this one comes up; 0 if it is not reached
} GraphFlow;

// Whether a motion goes back to idle after its last frame, unless it is held.
bool graph_ends_by_itself(const Graph *graph, uint32_t motion);

// One for each motion. `played` has, by motion, whether the game starts it; it may be NULL.
const GraphFlow *graph_flow(Arena *arena, const Graph *graph, const bool *played);

#endif
