// The input and the output of `run` for a graph.
#ifndef ANIMC_GRAPH_TRACE_H
#define ANIMC_GRAPH_TRACE_H

#include "base/system/stream.h"
#include "graph/player.h"

// `count` ticks of one event, with these flags set.
typedef struct GraphStep {
    uint32_t event;
    uint32_t flags;
    uint32_t count;
    Span span; // of its word, if it was read from a file
} GraphStep;

typedef VEC(GraphStep) GraphSteps;

// Reads events by name or number, `X*30`, `+flag` and `-flag`; see trace.c. It reports every fault,
// and then returns false.
bool graph_read_steps(Context *context, const Graph *graph, const Source *source,
                      GraphSteps *steps);

// Appends one tick, joining it to the last step if they are alike.
void graph_add_step(Arena *arena, GraphSteps *steps, uint32_t event, uint32_t flags);

// Text that graph_read_steps reads back: "+airborne 0*3 punch". Without `by_name` events are
// numbers, which suits an input that is meant for two versions of a .moa.
const char *graph_steps_text(Arena *arena, const Graph *graph, const GraphSteps *steps,
                             bool by_name);

// An event's or a flag's name, in quotes if it needs them.
void graph_put_trace_name(Buf *out, const char *name);

// Prints one line for each tick.
void graph_print_trace(Arena *arena, const Graph *graph, const GraphSteps *steps, Stream *out);

#endif
