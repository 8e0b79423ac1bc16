// Plays two graphs side by side on every input, for as long as their traces agree. A graph beside
// itself gives every state that it can reach.
#ifndef ANIMC_GRAPH_REVIEW_ROWS_LOCKSTEP_H
#define ANIMC_GRAPH_REVIEW_ROWS_LOCKSTEP_H

#include "graph/review/rows/edits.h"
#include "graph/trace.h"

// The work budget: about 250 MB and a few seconds for one search.
#define GRAPH_MAX_PAIRS 4000000
#define GRAPH_MAX_PAIR_TICKS 30000000

typedef struct GraphPair {
    GraphState state[GRAPH_SIDES];
} GraphPair;

typedef struct GraphPlayers {
    const Graph *graph[GRAPH_SIDES];
    const GraphPlayer *player[GRAPH_SIDES];
    const uint32_t *partner; // of each old motion; NULL if the two are one graph
    uint32_t unused_event;   // an event that matches nothing, and so only holds off ev0idle
    size_t ticks;            // spent so far
} GraphPlayers;

GraphPair graph_pair_start(const GraphPlayers *players);
// False if the two traces differ on this tick.
bool graph_pair_tick(GraphPlayers *players, GraphPair *pair, uint32_t event);

typedef struct GraphNode {
    GraphPair pair;
    uint32_t parent; // GRAPH_NONE for the start
    uint32_t event;  // that led here
    uint32_t next;   // the next node in the same motion, or GRAPH_NONE
} GraphNode;

// Nodes are found nearest first, so the path to one is as short as can be.
typedef struct GraphLockstep {
    GraphPlayers players;
    VEC(GraphNode) nodes;
    uint32_t *first_node; // of each old motion, or GRAPH_NONE
    uint32_t split_node;  // where the traces first part, or GRAPH_NONE if they never do...
    uint32_t split_event;
    bool exhausted; // ...within the budget
} GraphLockstep;

GraphLockstep graph_lockstep(Arena *arena, GraphPlayers players);

// The input that leads to a node.
GraphSteps graph_path_to(Arena *arena, const GraphLockstep *search, uint32_t node);

#endif
