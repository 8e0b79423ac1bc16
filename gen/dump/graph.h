// `animc dump`: the resolved graph, for people and for scripts.
#ifndef ANIMC_GEN_DUMP_GRAPH_H
#define ANIMC_GEN_DUMP_GRAPH_H

#include "graph/graph.h"

void graph_dump_text(const Graph *graph, Buf *out);
void graph_dump_json(const Graph *graph, Buf *out);

#endif
