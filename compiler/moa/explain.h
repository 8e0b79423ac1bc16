// `animc explain`: the rules that an event meets in a motion, in order, and which one wins.
#ifndef ANIMC_MOA_EXPLAIN_H
#define ANIMC_MOA_EXPLAIN_H

#include "moa/graph.h"

#define MOA_EXPLAIN_USAGE "MOTION FRAME EVENT"

// A motion by its name, or by its C id in any letter case. Else reports it and gives MOA_NONE.
uint32_t moa_motion_operand(Context *context, const MoaGraph *graph, const char *word);

void moa_explain(Context *context, const MoaGraph *graph, const char *const *words, size_t count,
                 Buf *out);

#endif
