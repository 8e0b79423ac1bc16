// The ticks that are worth trying from a state: one for each way in which the rules could decide.
#ifndef ANIMC_GRAPH_REVIEW_RULES_MOVES_H
#define ANIMC_GRAPH_REVIEW_RULES_MOVES_H

#include "graph/player.h"
#include "graph/review/pairing.h"

typedef struct Mover Mover;

// It asks the sides from `first_side` to `last_side`.
Mover *graph_mover(Arena *arena, const GraphPairing *pairing, int first_side, int last_side);

// The list is valid until the next call. NULL if it would be longer than `most`.
const PairedInput *graph_moves(Mover *mover, const GraphMoment moments[GRAPH_SIDES], size_t most);

#endif
