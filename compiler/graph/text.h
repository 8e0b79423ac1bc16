// The words in which lints, dumps, pictures and reviews speak of a graph.
#ifndef ANIMC_GRAPH_TEXT_H
#define ANIMC_GRAPH_TEXT_H

#include "graph/player.h"

// "4", or "4 (kick)" where --events names it.
const char *graph_event_text(Arena *arena, const Graph *graph, uint32_t event);
// "any frame", "frame 3", "frames 0-9" or "from frame 10". `last` may be GRAPH_ALWAYS.
const char *graph_frames_text(Arena *arena, uint32_t first, uint32_t last);
// "", or as much of " (start 3, no fill-up, hold)" as applies.
const char *graph_entry_remarks(Arena *arena, GraphEntry entry);
// The target and those remarks. `from` is the motion that the branch leaves, or GRAPH_NONE.
const char *graph_entry_text(Arena *arena, const Graph *graph, uint32_t from, GraphEntry entry);
// "30 frames, repeat" or "12 frames, jump:4".
const char *graph_length_text(Arena *arena, const GraphMotion *motion);
// "walk, frame 3" or "walk, fill-up step 0 toward frame 9".
const char *graph_moment_text(Arena *arena, const Graph *graph, GraphMoment moment);
// Why a row can never fire; NULL for a live one.
const char *graph_fate_text(Arena *arena, const Graph *graph, const GraphMotion *motion,
                            const GraphRow *row);
// A resolved rule in the words of a character file, with groups and conditions multiplied out:
// "from all except down on struck in 2.. if not armoured -> hurt blend 3 restart".
const char *graph_rule_text(Arena *arena, const Graph *graph, const GraphRule *rule);

#endif
