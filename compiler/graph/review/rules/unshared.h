// A graph in the form that a search ticks fastest.
//
// The runtime reads through each `from` rule's list of motions on every tick, which is slow where a
// group has hundreds. So for a search each motion gets its own copy of the rules that cover it.
#ifndef ANIMC_GRAPH_REVIEW_RULES_UNSHARED_H
#define ANIMC_GRAPH_REVIEW_RULES_UNSHARED_H

#include "graph/player.h"

typedef struct UnsharedPlayer {
    const GraphPlayer *player;
    const uint32_t *originals; // by rule of its graph: that of the given one; NULL if they are one
    size_t tick_cost;          // about how many ticks of a small graph one of its ticks is worth
} UnsharedPlayer;

UnsharedPlayer graph_unshared_player(Arena *arena, const Graph *graph);

#endif
