// Rules, boxes and conditions in the words of a character file.
#ifndef ANIMC_GRAPH_REVIEW_WORDS_H
#define ANIMC_GRAPH_REVIEW_WORDS_H

#include "graph/player.h"

// Its declared name, else its number.
const char *graph_event_word(Arena *arena, const Graph *graph, uint32_t event);
// "3..5", "3..", "..5" or "3". `last` may be GRAPH_ALWAYS.
const char *graph_window_words(Arena *arena, uint32_t first, uint32_t last);
// "on punch, kick in 4..9 if connected". Windows are in frames, however they were written.
const char *graph_when_words(Arena *arena, const Graph *graph, const GraphRule *rule);
// "", or as much of " at 3 blend 2 restart hold" as applies. The default blend is left out.
const char *graph_manner_words(Arena *arena, const Graph *graph, const GraphRule *rule);
// Both, with the target between them.
const char *graph_rule_words(Arena *arena, const Graph *graph, const GraphRule *rule);
// "all except down" or "stand, walk". A long list ends in a count.
const char *graph_who_words(Arena *arena, const Graph *graph, GraphMotionSet who);
// "30 frames, repeat from 4".
const char *graph_length_words(Arena *arena, const GraphMotion *motion);
// "10, -24, 12, 8" or "hand, 0.1".
const char *graph_box_words(Arena *arena, const GraphBox *box);
// "hips travels 0, 1.25": a root's whole way over the ground. NULL for a motion without a root.
const char *graph_travel_words(Arena *arena, const GraphMotion *motion);
// "airborne, connected", or "no flag".
const char *graph_flags_words(Arena *arena, const Graph *graph, uint32_t flags);
// "walk, frame 3" or "walk, blend step 0 toward frame 9". A graph of rows says "fill-up".
const char *graph_moment_words(Arena *arena, const Graph *graph, GraphMoment moment);
// Why a rule can never win; NULL for a live one.
const char *graph_rule_fate_words(Arena *arena, const Graph *graph, const GraphRule *rule);

#endif
