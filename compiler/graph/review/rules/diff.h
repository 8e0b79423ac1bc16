// `animc diff` for graphs that are written as rules, and for one of those against one of rows.
#ifndef ANIMC_GRAPH_REVIEW_RULES_DIFF_H
#define ANIMC_GRAPH_REVIEW_RULES_DIFF_H

#include "graph/review/rules/edits.h"
#include "review/changes.h"

// With it, `run` also prints each tick's cues, boxes and travel.
#define GRAPH_DETAILS_OPTION "--details"

// `played` has for each side what graph_reach takes. An edit that only those motions lead to is a
// change without an input.
void graph_diff_rules(Arena *arena, const RuleEdits *edits, const bool *const played[GRAPH_SIDES],
                      Changes *changes);

// An event that keeps its name and changes its number is a change, since whatever stored or sent
// the number now means another event. Other edits of names are notes.
void graph_diff_names(Arena *arena, const GraphPairing *pairing, Changes *changes);

#endif
