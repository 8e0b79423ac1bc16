// `animc dump`: the resolved graph, for people and for scripts.
#ifndef ANIMC_GEN_DUMP_GRAPH_H
#define ANIMC_GEN_DUMP_GRAPH_H

#include "gen/json.h"
#include "graph/graph.h"

void graph_dump_text(const Graph *graph, Buf *out);
void graph_dump_json(const Graph *graph, Buf *out);

// What those print for a character. `key` is NULL unless the object is a member of another.
void graph_dump_rules_text(const Graph *graph, Buf *out);
void graph_dump_rules_json(Json *json, const char *key, const Graph *graph);

#endif
