// Plays two graphs side by side on every input, for as long as their traces agree. A graph beside
// itself gives every state that it can reach.
#ifndef ANIMC_MOA_LOCKSTEP_H
#define ANIMC_MOA_LOCKSTEP_H

#include "moa/edits.h"
#include "moa/run.h"

// The work budget: about 250 MB and a few seconds for one search.
#define MOA_MAX_PAIRS 4000000
#define MOA_MAX_PAIR_TICKS 30000000

typedef struct MoaPair {
    animc_motion_state state[MOA_SIDES];
} MoaPair;

typedef struct MoaPlayers {
    const MoaGraph *graph[MOA_SIDES];
    const animc_motion_graph *machine[MOA_SIDES];
    const uint32_t *partner; // of each old motion; NULL if the two are one graph
    uint32_t stranger;       // an event that matches nothing, and so only holds off ev0idle
    size_t ticks;            // spent so far
} MoaPlayers;

MoaPair moa_pair_start(const MoaPlayers *players);
// False if the two traces differ on this tick.
bool moa_pair_tick(MoaPlayers *players, MoaPair *pair, uint32_t event);

typedef struct MoaNode {
    MoaPair pair;
    uint32_t parent; // MOA_NONE for the start
    uint32_t event;  // that led here
    uint32_t next;   // the next node in the same motion, or MOA_NONE
} MoaNode;

// Nodes are found nearest first, so the path to one is as short as can be.
typedef struct MoaLockstep {
    MoaPlayers players;
    VEC(MoaNode) nodes;
    uint32_t *first_node; // of each old motion, or MOA_NONE
    uint32_t split_node;  // where the traces first part, or MOA_NONE if they never do...
    uint32_t split_event;
    bool exhausted; // ...within the budget
} MoaLockstep;

MoaLockstep moa_lockstep(Arena *arena, MoaPlayers players);

// The input that leads to a node.
MoaInput moa_path_to(Arena *arena, const MoaLockstep *search, uint32_t node);
void moa_input_add(Arena *arena, MoaInput *input, uint32_t event);

#endif
