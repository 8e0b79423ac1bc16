// Turns the list of edits into marks on the new graph's motions and branches.
#include "gen/moa/marks.h"

MoaEditRun moa_marked_edits(const MoaEdits *edits, uint32_t motion) {
    return edits == NULL ? (MoaEditRun){NULL, 0} : moa_edits_of(edits, motion);
}

Mark moa_motion_mark(const MoaEdits *edits, uint32_t motion) {
    MoaEditRun run = moa_marked_edits(edits, motion);
    if (run.count == 0) {
        return MARK_NONE;
    }
    return run.items[0].kind == MOA_EDIT_MOTION ? MARK_ADDED : MARK_CHANGED;
}

Mark moa_branch_mark(const MoaEdits *edits, uint32_t motion, uint32_t event, uint32_t first,
                     uint32_t last) {
    MoaEditRun run = moa_marked_edits(edits, motion);
    if (run.count > 0 && run.items[0].kind == MOA_EDIT_MOTION) {
        return MARK_ADDED;
    }
    // Edits that are not of branches come first, and have event 0.
    size_t low = 0;
    for (size_t high = run.count; low < high;) {
        size_t middle = low + ((high - low) / 2);
        const MoaEdit *edit = &run.items[middle];
        if (edit->event < event || (edit->event == event && edit->last < first)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == run.count || run.items[low].event != event || run.items[low].first > last) {
        return MARK_NONE;
    }
    const MoaEdit *edit = &run.items[low];
    bool is_new = edit->entry[MOA_OLD] == NULL || moa_edit_drops_target(edits, edit);
    return is_new && edit->first <= first && edit->last >= last ? MARK_ADDED : MARK_CHANGED;
}

bool moa_edit_drops_target(const MoaEdits *edits, const MoaEdit *edit) {
    const MoaEntry *before = edit->entry[MOA_OLD];
    const MoaEntry *after = edit->entry[MOA_NEW];
    return before != NULL &&
           (after == NULL || edits->partner[MOA_OLD][before->motion] != after->motion);
}
