// A plain graph's packed tables in memory, for the player.
#ifndef ANIMC_GRAPH_MACHINE_H
#define ANIMC_GRAPH_MACHINE_H

#include "graph/graph.h"
#include "runtime/animc_motion.h"

const animc_motion_graph *graph_machine(Arena *arena, const Graph *graph);

#endif
