// `animc diff`: how two graphs differ in what they do. They are the same if no input gives them
// different traces.
#ifndef ANIMC_MOA_DIFF_H
#define ANIMC_MOA_DIFF_H

#include "moa/graph.h"
#include "review/changes.h"

// Of changes and of notes, this many are listed; the rest are counted.
#define MOA_MAX_CHANGES 200

void moa_diff(Arena *arena, const MoaGraph *old_graph, const MoaGraph *new_graph, Changes *changes);

#endif
