// A graph of rules for the eye: boxes and arrows, the list of rules, and each motion's frames.
#ifndef ANIMC_GRAPH_REVIEW_RULES_PICTURES_H
#define ANIMC_GRAPH_REVIEW_RULES_PICTURES_H

#include "graph/review/rules/edits.h"
#include "graph/review/rules/reach.h"
#include "review/page.h"

typedef struct RuleView {
    const Graph *graph;
    GraphReach reach;
    const RuleEdits *edits; // that led to this graph; NULL without an old version
} RuleView;

// ---- picture.c ----

// How a rule or a motion compares with the old version, else whether it is dead.
Mark graph_rule_mark(const RuleView *view, uint32_t rule);
Mark graph_motion_rules_mark(const RuleView *view, uint32_t motion);

// `focus` is a motion or GRAPH_NONE.
void graph_picture_rules(Arena *arena, const RuleView *view, uint32_t focus, Diagram *diagram);

// ---- report.c ----

// The picture, the events and flags, and the rules in the order in which they are tried.
void graph_report_rules(Arena *arena, const RuleView *view, Page *page);

// Each motion along its frames, with its windows, cues and boxes. It serves any graph.
void graph_report_frames(Arena *arena, const RuleView *view, Page *page);

#endif
