// Plays two versions of a graph side by side on every input, flags included, for as long as their
// traces agree. It finds out whether they ever part, and for each edit the shortest input that
// shows it.
#ifndef ANIMC_GRAPH_REVIEW_RULES_SEARCH_H
#define ANIMC_GRAPH_REVIEW_RULES_SEARCH_H

#include "graph/player.h"
#include "graph/review/rules/edits.h"

// The work budget of one search: about 200 MB and a few seconds.
#define RULE_SEARCH_MAX_PAIRS 2000000
#define RULE_SEARCH_MAX_TICKS 20000000

typedef struct RuleFinding {
    PairedInput input; // on which the two differ because of the edit; empty if there is none
    // An input on which only their cues or boxes differ because of it, as when a restart comes to
    // the frame that was next anyway.
    PairedInput detail_input;
    bool was_met; // some input gets to it, even if nothing then differs
} RuleFinding;

typedef struct RuleFindings {
    RuleFinding *of_edit;
    PairedInput split;             // the shortest input on which the traces part, or empty
    GraphMoment from;              // the old version's state before its last tick
    GraphMoment into[GRAPH_SIDES]; // both states after it
    bool only_rewords;             // see rewording.h
    bool exhausted;                // a search met its budget
} RuleFindings;

// With `seeks_hidden`, an edit that lies wholly behind another difference gets an input that leads
// to it in its own version.
RuleFindings graph_search_rules(Arena *arena, const RuleEdits *edits, bool seeks_hidden);

#endif
