// Plays a graph inside the compiler: the real runtime over packed tables in memory. Drive the
// machine with animc_motion_init, _tick, _pose, _play and the rest of runtime/animc_motion.h.
// An animc_motion_state has no padding, and two with the same meaning have the same bytes.
#ifndef ANIMC_GRAPH_RUN_H
#define ANIMC_GRAPH_RUN_H

#include "base/stream.h"
#include "graph/player.h"

const animc_motion_graph *graph_machine(Arena *arena, const Graph *graph);

GraphMoment graph_moment(const animc_motion_graph *machine, const animc_motion_state *state);

// `run`'s input: `count` ticks of one event.
typedef struct GraphTicks {
    uint32_t event;
    uint32_t count;
} GraphTicks;

typedef VEC(GraphTicks) GraphInput;

// Reports every fault, and then returns false.
bool graph_read_input(Context *context, const Source *source, GraphInput *input);

// Prints one line for each tick.
void graph_trace(Arena *arena, const Graph *graph, const GraphInput *input, Stream *out);

#endif
