// Prints a laid-out motion graph as C.
//
// No line holds an offset or a running number, so an edit to the graph changes few lines. Where a
// layout needs such numbers, the C compiler counts them out of the list of motions and branches.
#ifndef ANIMC_GEN_C_GRAPH_GRAPH_H
#define ANIMC_GEN_C_GRAPH_GRAPH_H

#include "gen/c/file.h"
#include "graph/layout.h"

// `dispatch` is a result of graph_choose_dispatch.
void c_graph(Arena *arena, CFiles *files, const GraphLayout *layout, GraphDispatch dispatch);

// ---- Shared by the files of this emitter ----

typedef struct CGraph {
    CFiles *files;
    const GraphLayout *layout;
    const Graph *graph;
    GraphDispatch dispatch;
    const Str *constants;     // by motion: HERO_WALK
    const char *const *notes; // by motion: a comment with its name, or "" if the constant shows it
} CGraph;

void c_graph_header(const CGraph *c);
void c_graph_harness(const CGraph *c);

// Each opens the source, prints its tables, and defines ID_shape, ID_infos and the means to tick.
void c_graph_table(const CGraph *c);
void c_graph_switch(const CGraph *c);
void c_graph_packed(const CGraph *c);

// These append to the source.
void c_graph_text(const CGraph *c, const char *text); // as c_template
void c_graph_event(const CGraph *c, uint32_t event);
void c_graph_last(const CGraph *c, const GraphLaidRow *row);
void c_graph_entry(const CGraph *c, const GraphLaidRow *row); // target, start, how
void c_graph_timing(const CGraph *c, uint32_t motion);        // frames, loop, jump, ev0idle
void c_graph_shape(const CGraph *c); // the macros that ANIMC_MOTION_SHAPE reads
void c_graph_branch(const CGraph *c, const char *kind, uint32_t motion, const GraphLaidRow *row);
// Lines of a list macro.
void c_graph_motion_line(const CGraph *c, uint32_t motion);
void c_graph_branch_line(const CGraph *c, const char *kind, uint32_t motion,
                         const GraphLaidRow *row);
void c_graph_common_line(const CGraph *c, const GraphLaidRow *row);

#endif
