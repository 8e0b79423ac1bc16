// A graph's part of `animc report`.
#ifndef ANIMC_GRAPH_REVIEW_ROWS_REPORT_H
#define ANIMC_GRAPH_REVIEW_ROWS_REPORT_H

#include "graph/review/rows/marks.h"
#include "review/page.h"

// `edits` may be NULL.
void graph_report_rows(Arena *arena, const Graph *graph, const GraphEdits *edits, Page *page);

#endif
