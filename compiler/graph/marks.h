// A motion's boxes and root motion, frame by frame, as generated code gives them to a game.
#ifndef ANIMC_GRAPH_MARKS_H
#define ANIMC_GRAPH_MARKS_H

#include "graph/graph.h"

// The boxes that are open from frame `first` until the next run, in the order written.
typedef struct BoxRun {
    uint32_t first;
    VEC(const GraphBox *) boxes;
} BoxRun;

typedef VEC(BoxRun) BoxRuns;

// The runs of a motion's rectangles or of its spheres, from frame 0; none if it has no such box.
BoxRuns graph_box_runs(Arena *arena, const GraphMotion *motion, bool spheres);

// The root's step on the tick that arrives at `frame` going forwards. Frame `frames` is the step
// past the end. The motion must have a `travel`.
GraphGround graph_step_into(const GraphMotion *motion, uint32_t frame);

// Bytes of the tables of cues, boxes and root motion, on a 32-bit target.
size_t graph_marks_size(Arena *arena, const Graph *graph);

#endif
