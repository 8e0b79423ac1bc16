// What pictures and the report mark as added or changed. Without an old version, `edits` is NULL
// and nothing is marked.
#ifndef ANIMC_GRAPH_REVIEW_ROWS_MARKS_H
#define ANIMC_GRAPH_REVIEW_ROWS_MARKS_H

#include "graph/review/rows/edits.h"
#include "review/diagram.h"

// Empty without an old version.
GraphEditRun graph_marked_edits(const GraphEdits *edits, uint32_t motion);

Mark graph_motion_mark(const GraphEdits *edits, uint32_t motion);
// Of the rule that wins on these frames. `motion` is GRAPH_NONE for a common branch.
Mark graph_branch_mark(const GraphEdits *edits, uint32_t motion, uint32_t event, uint32_t first,
                       uint32_t last);

// Whether an edit takes a branch away from its old target.
bool graph_edit_drops_target(const GraphEdits *edits, const GraphEdit *edit);

#endif
