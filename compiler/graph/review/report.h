// A graph's part of `animc report`.
#ifndef ANIMC_GRAPH_REVIEW_REPORT_H
#define ANIMC_GRAPH_REVIEW_REPORT_H

#include "graph/review/marks.h"
#include "graph/run.h"
#include "review/page.h"

// `edits` and `input` may be NULL.
void graph_report(Arena *arena, const Graph *graph, const GraphEdits *edits,
                  const GraphInput *input, Page *page);

#endif
