// What `animc explain FILE MOTION FRAME EVENT` asks, and who answers for each kind of graph.
#ifndef ANIMC_GRAPH_REVIEW_QUESTION_H
#define ANIMC_GRAPH_REVIEW_QUESTION_H

#include "graph/player.h"

typedef struct GraphQuestion {
    uint32_t motion;
    uint32_t frame; // a source frame
    uint32_t event;
    uint32_t flags;
} GraphQuestion;

// `what` is what the tick returned. In rows/explain.c.
void graph_explain_rows(Arena *arena, const Graph *graph, GraphQuestion asked, unsigned what,
                        Buf *out);

// `moment` is the state before the tick. In rules/explain.c.
void graph_explain_rules(Arena *arena, const Graph *graph, GraphQuestion asked, GraphMoment moment,
                         GraphDecision decision, Buf *out);

#endif
