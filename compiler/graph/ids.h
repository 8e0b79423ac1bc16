// The C identifiers of a graph's motions.
#ifndef ANIMC_GRAPH_IDS_H
#define ANIMC_GRAPH_IDS_H

#include "graph/graph.h"

// An id that the user chose for a motion. `id` is NULL where there is none.
typedef struct ChosenId {
    const char *id;
    Span span;
} ChosenId;

// Sets each motion's `id`. A chosen one is used as it is, in capitals, or refused with an error.
// `reserved` is as ident_assign takes it.
void graph_identify_motions(Context *context, GraphMotion *motions, const ChosenId *chosen,
                            uint32_t count, const char *const *reserved);

// What a character's generated code keeps for itself: graph_reserved_ids and more.
extern const char *const character_reserved_ids[];

#endif
