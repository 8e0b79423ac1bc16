// What was edited between two versions of a graph, in the terms in which it is written. Whether an
// edit can be seen in play is for search.h to find out.
#ifndef ANIMC_GRAPH_REVIEW_RULES_EDITS_H
#define ANIMC_GRAPH_REVIEW_RULES_EDITS_H

#include "graph/review/pairing.h"

typedef enum RuleEditKind {
    // These may change a trace.
    RULE_EDIT_IDLE,
    RULE_EDIT_BLEND,  // the default length
    RULE_EDIT_BUFFER, // of `event`
    RULE_EDIT_MOTION, // added or removed
    RULE_EDIT_LENGTH, // frames or loop
    RULE_EDIT_RULE,   // added, removed or changed
    RULE_EDIT_ORDER,  // a rule stands elsewhere among its neighbours
    // These change what the game is told on a tick.
    RULE_EDIT_CUE,
    RULE_EDIT_BOX,
    RULE_EDIT_TRAVEL,
} RuleEditKind;

typedef struct RuleEdit {
    RuleEditKind kind;
    uint32_t motion[GRAPH_SIDES]; // GRAPH_NONE for a side that lacks it, and for a shared rule
    uint32_t rule[GRAPH_SIDES];   // or GRAPH_NONE
    uint32_t event;               // a paired one

    // For a cue, a box or the travel.
    const char *name;
    uint32_t first; // the frames that differ
    uint32_t last;
    const char *words[GRAPH_SIDES]; // what each side has there, or NULL
} RuleEdit;

// The edits of one motion, as a run of the list.
typedef struct RuleEditRun {
    uint32_t first;
    uint32_t count;
} RuleEditRun;

typedef struct RuleEdits {
    GraphPairing pairing;
    VEC(RuleEdit) list;
    uint32_t *of_rule[GRAPH_SIDES]; // by rule: its edit, or GRAPH_NONE
    RuleEditRun *of_motion;         // by motion of the new graph
    RuleEditRun of_shared_rules;
} RuleEdits;

RuleEdits graph_find_rule_edits(Arena *arena, const Graph *old_graph, const Graph *new_graph);

// Adds the edits of cues, boxes and travel. In mark_edits.c.
void graph_find_mark_edits(Arena *arena, RuleEdits *edits, uint32_t old_motion,
                           uint32_t new_motion);

RuleEdit graph_rule_edit(RuleEditKind kind, uint32_t old_motion, uint32_t new_motion);

static inline bool graph_edit_is_of_marks(const RuleEdit *edit) {
    return edit->kind >= RULE_EDIT_CUE;
}

#endif
