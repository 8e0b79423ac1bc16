// What pictures and the report mark as added or changed. Without an old version, `edits` is NULL
// and nothing is marked.
#ifndef ANIMC_GEN_MOA_MARKS_H
#define ANIMC_GEN_MOA_MARKS_H

#include "moa/edits.h"
#include "review/diagram.h"

// Empty without an old version.
MoaEditRun moa_marked_edits(const MoaEdits *edits, uint32_t motion);

Mark moa_motion_mark(const MoaEdits *edits, uint32_t motion);
// Of the rule that wins on these frames. `motion` is MOA_NONE for a common branch.
Mark moa_branch_mark(const MoaEdits *edits, uint32_t motion, uint32_t event, uint32_t first,
                     uint32_t last);

// Whether an edit takes a branch away from its old target.
bool moa_edit_drops_target(const MoaEdits *edits, const MoaEdit *edit);

#endif
