// `animc dump`: the resolved graph, for people and for scripts.
#ifndef ANIMC_GEN_MOA_DUMP_H
#define ANIMC_GEN_MOA_DUMP_H

#include "moa/graph.h"

void moa_dump_text(const MoaGraph *graph, Buf *out);
void moa_dump_json(const MoaGraph *graph, Buf *out);

#endif
