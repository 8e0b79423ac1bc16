// Which motions, and which of their frames, the rules can lead to. Every event and flag counts as
// possible on every tick, so what is called unreachable here is certain to be.
#ifndef ANIMC_GRAPH_REVIEW_RULES_REACH_H
#define ANIMC_GRAPH_REVIEW_RULES_REACH_H

#include "graph/graph.h"

typedef struct GraphMotionReach {
    bool reached;
    uint32_t earliest; // the source frames that can come up, if it is reached
    uint32_t latest;
    uint32_t exit_rule; // a rule that always leaves the motion on `latest`, or GRAPH_NONE
    bool returns;       // its end can lead to the idle motion, with no rule that says so
} GraphMotionReach;

typedef struct GraphReach {
    const GraphMotionReach *motions;
    const bool *fires; // by rule: it is live, and its window meets such a frame
} GraphReach;

// `played` has, by motion, whether the game is known to start it. It may be NULL.
GraphReach graph_reach(Arena *arena, const Graph *graph, const bool *played);

#endif
