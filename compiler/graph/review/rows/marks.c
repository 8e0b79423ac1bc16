// Turns the list of edits into marks on the new graph's motions and branches.
#include "graph/review/rows/marks.h"

GraphEditRun graph_marked_edits(const GraphEdits *edits, uint32_t motion) {
    return edits == NULL ? (GraphEditRun){NULL, 0} : graph_edits_of(edits, motion);
}

Mark graph_motion_mark(const GraphEdits *edits, uint32_t motion) {
    GraphEditRun run = graph_marked_edits(edits, motion);
    if (run.count == 0) {
        return MARK_NONE;
    }
    return run.items[0].kind == GRAPH_EDIT_MOTION ? MARK_ADDED : MARK_CHANGED;
}

Mark graph_branch_mark(const GraphEdits *edits, uint32_t motion, uint32_t event, uint32_t first,
                       uint32_t last) {
    GraphEditRun run = graph_marked_edits(edits, motion);
    if (run.count > 0 && run.items[0].kind == GRAPH_EDIT_MOTION) {
        return MARK_ADDED;
    }
    // Edits that are not of branches come first, and have event 0.
    size_t low = 0;
    for (size_t high = run.count; low < high;) {
        size_t middle = low + ((high - low) / 2);
        const GraphEdit *edit = &run.items[middle];
        if (edit->event < event || (edit->event == event && edit->last < first)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == run.count || run.items[low].event != event || run.items[low].first > last) {
        return MARK_NONE;
    }
    const GraphEdit *edit = &run.items[low];
    bool is_new = edit->entry[GRAPH_OLD] == NULL || graph_edit_drops_target(edits, edit);
    return is_new && edit->first <= first && edit->last >= last ? MARK_ADDED : MARK_CHANGED;
}

bool graph_edit_drops_target(const GraphEdits *edits, const GraphEdit *edit) {
    const GraphEntry *before = edit->entry[GRAPH_OLD];
    const GraphEntry *after = edit->entry[GRAPH_NEW];
    return before != NULL &&
           (after == NULL || edits->partner[GRAPH_OLD][before->motion] != after->motion);
}
