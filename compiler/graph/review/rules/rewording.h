// Finds that edited rules still decide every tick as before, without playing the graphs.
//
// Moving a rule into a `from`, splitting a window or adding a hidden rule changes nothing, and a
// search would have to visit every state of a large graph to find that out.
#ifndef ANIMC_GRAPH_REVIEW_RULES_REWORDING_H
#define ANIMC_GRAPH_REVIEW_RULES_REWORDING_H

#include "graph/review/rules/edits.h"

// True if the only edits that could change a trace are of rules, and in every motion, on every
// frame and for every event and flags, the winning rules do the same. False proves nothing.
bool graph_edits_only_reword(const RuleEdits *edits);

#endif
