// A graph as boxes and arrows.
#ifndef ANIMC_GRAPH_REVIEW_ROWS_PICTURE_H
#define ANIMC_GRAPH_REVIEW_ROWS_PICTURE_H

#include "graph/review/rows/marks.h"

// With a motion as `focus` (else GRAPH_NONE), only what leads into and out of it is drawn.
// `edits` may be NULL.
void graph_picture_rows(Arena *arena, const Graph *graph, const GraphEdits *edits, uint32_t focus,
                        Diagram *diagram);

#endif
