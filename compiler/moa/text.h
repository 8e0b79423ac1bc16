// The words in which lints, dumps, pictures and reviews speak of a graph.
#ifndef ANIMC_MOA_TEXT_H
#define ANIMC_MOA_TEXT_H

#include "moa/run.h"

// "4", or "4 (kick)" where --events names it.
const char *moa_event_text(Arena *arena, const MoaGraph *graph, uint32_t event);
// "any frame", "frame 3", "frames 0-9" or "from frame 10". `last` may be MOA_ALWAYS.
const char *moa_frames_text(Arena *arena, uint32_t first, uint32_t last);
// "", or as much of " (start 3, no fill-up, hold)" as applies.
const char *moa_entry_remarks(Arena *arena, MoaEntry entry);
// The target and those remarks. `from` is the motion that the branch leaves, or MOA_NONE.
const char *moa_entry_text(Arena *arena, const MoaGraph *graph, uint32_t from, MoaEntry entry);
// "30 frames, repeat" or "12 frames, jump:4".
const char *moa_length_text(Arena *arena, const MoaMotion *motion);
// "walk, frame 3" or "walk, fill-up step 0 toward frame 9".
const char *moa_moment_text(Arena *arena, const MoaGraph *graph, MoaMoment moment);
// Why a row can never fire; NULL for a live one.
const char *moa_fate_text(Arena *arena, const MoaGraph *graph, const MoaMotion *motion,
                          const MoaRow *row);

#endif
