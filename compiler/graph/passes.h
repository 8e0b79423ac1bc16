// The passes behind graph_resolve and graph_resolve_rows. Only this folder includes this.
#ifndef ANIMC_GRAPH_PASSES_H
#define ANIMC_GRAPH_PASSES_H

#include "graph/draft.h"

// A draft on its way to a graph.
typedef struct Resolver {
    Context *context;
    const GraphDraft *draft;
    Graph *graph;
    GraphMotion *motions;
    const uint32_t *event_numbers; // of each event of the draft
    uint32_t *last_source_frames;  // of each motion: a long blend counts on past its last frame
    bool incomplete;               // the front end has left something out, and has said so
} Resolver;

// These report errors, and carry on past those of the passes before them.
GraphEvent *graph_number_events(Resolver *resolver);
GraphRule *graph_bind_rules(Resolver *resolver);
void graph_bind_marks(Resolver *resolver);

// Expands a rule's condition, which may be NULL, into its terms. False past GRAPH_MAX_TERMS.
bool graph_expand_condition(Arena *arena, const DraftCondition *condition, GraphRule *rule);

// These need a draft without errors.
void graph_judge_rules(const Resolver *resolver, GraphRule *rules);
// Gives the graph branches too, if it is plain.
void graph_make_branches(const Resolver *resolver, GraphEvent *events);

// ---- For both kinds of graph ----

void graph_list_row_events(Arena *arena, Graph *graph, const EventTable *table);
// Gives each name its id.
void graph_identify_names(Arena *arena, GraphName *names, size_t count);
uint64_t graph_fingerprint(Arena *arena, const Graph *graph);

#endif
