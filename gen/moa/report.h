// A graph's part of `animc report`.
#ifndef ANIMC_GEN_MOA_REPORT_H
#define ANIMC_GEN_MOA_REPORT_H

#include "gen/moa/marks.h"
#include "moa/run.h"
#include "review/page.h"

// `edits` and `input` may be NULL.
void moa_report(Arena *arena, const MoaGraph *graph, const MoaEdits *edits, const MoaInput *input,
                Page *page);

#endif
