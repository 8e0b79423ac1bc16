// The reviews of a graph. Each speaks in the terms in which the graph is written: rows/ has those
// of a .moa, and rules/ those of a character file.
#ifndef ANIMC_GRAPH_REVIEW_REVIEW_H
#define ANIMC_GRAPH_REVIEW_REVIEW_H

#include "graph/trace.h"
#include "review/page.h"

#define GRAPH_EXPLAIN_USAGE "MOTION FRAME EVENT [+FLAG...]"

typedef struct ReviewedGraph {
    const Graph *graph; // NULL for an old version that was not given
    const bool *played; // by motion: the game is known to start it, as a selector does; or NULL
} ReviewedGraph;

// Warnings about a graph that compiles but may not do what its author meant.
void graph_lint(Context *context, ReviewedGraph reviewed);

// Two graphs are the same if no input gives them different traces, cues, boxes or travel, and their
// events keep their numbers. What their motions show is for the caller to compare.
void graph_diff(Arena *arena, ReviewedGraph before, ReviewedGraph after, Changes *changes);

// With a motion as `focus` (else GRAPH_NONE), only what leads into and out of it is drawn.
void graph_picture(Arena *arena, ReviewedGraph reviewed, uint32_t focus, Diagram *diagram);

// `input` may be NULL.
void graph_report(Arena *arena, ReviewedGraph reviewed, ReviewedGraph before,
                  const GraphSteps *input, Page *page);

// ---- explain.c ----

// A motion by its name, or by its C id in any letter case. Else reports it and gives GRAPH_NONE.
uint32_t graph_motion_operand(Context *context, const Graph *graph, const char *word);

// The rules that an event meets in a motion, in order, and which one wins.
void graph_explain(Context *context, const Graph *graph, const char *const *words, size_t count,
                   Buf *out);

// ---- timeline.c ----

// The report's picture of one input: a lane for each motion, and a dot for each event.
void graph_report_timeline(Arena *arena, const Graph *graph, const GraphSteps *input, Page *page);

// `run --details`: the trace, with three more columns for cues, boxes and the root's place.
void graph_print_details(Arena *arena, const Graph *graph, const GraphSteps *input, Stream *out);

#endif
