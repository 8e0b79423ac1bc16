// Finds, for an edit, a short input on which the two graphs' traces differ because of it.
#ifndef ANIMC_GRAPH_REVIEW_ROWS_WITNESS_H
#define ANIMC_GRAPH_REVIEW_ROWS_WITNESS_H

#include "graph/review/rows/lockstep.h"

typedef struct GraphWitnesses {
    Arena *arena;
    const GraphEdits *edits;
    GraphPlayers players; // with a budget of their own
    GraphLockstep together;
    GraphLockstep alone[GRAPH_SIDES]; // searched when first needed
} GraphWitnesses;

GraphWitnesses graph_witnesses(Arena *arena, const GraphEdits *edits);

// Empty if there is none, or if the budget is spent.
GraphSteps graph_witness(GraphWitnesses *witnesses, const GraphEdit *edit);
bool graph_witnesses_exhausted(const GraphWitnesses *witnesses);

#endif
