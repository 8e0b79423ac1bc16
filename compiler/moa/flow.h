// Where events can lead, judged by the branches alone: each window counts as one that can be hit.
// So a motion called unreachable or trapped here is certain to be. The time is linear.
#ifndef ANIMC_MOA_FLOW_H
#define ANIMC_MOA_FLOW_H

#include "moa/graph.h"

typedef struct MoaFlow {
    bool reached;      // from idle
    bool trapped;      // it can be entered in such a way that idle never follows
    bool held;         // that way is with the not-to-idle flag only
    bool filled;       // something enters it through a fill-up
    uint32_t earliest; // no source frame before this one comes up; 0 if it is not reached
} MoaFlow;

// One for each motion.
const MoaFlow *moa_flow(Arena *arena, const MoaGraph *graph);

#endif
