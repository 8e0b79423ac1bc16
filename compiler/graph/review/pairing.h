// What the motions, events and flags of two versions of a graph have to do with each other.
//
// A game speaks of all three by name, so they pair up by name, and one input can drive both
// versions even where an event's number or a flag's bit has moved. Events without names pair up by
// number.
#ifndef ANIMC_GRAPH_REVIEW_PAIRING_H
#define ANIMC_GRAPH_REVIEW_PAIRING_H

#include "graph/graph.h"

enum { GRAPH_OLD, GRAPH_NEW, GRAPH_SIDES };

// A side that lacks the event has a number that matches nothing there.
typedef struct PairedEvent {
    uint32_t number[GRAPH_SIDES];
    const GraphEvent *event[GRAPH_SIDES]; // or NULL
} PairedEvent;

// The first two paired events: 0, and one that neither version knows.
enum { PAIRED_NO_EVENT, PAIRED_OTHER_EVENT };

typedef struct PairedFlag {
    const char *name;
    uint32_t mask[GRAPH_SIDES]; // 0 on a side that lacks it
} PairedFlag;

// Bit N is paired flag N.
typedef uint64_t PairedFlags;

typedef struct GraphPairing {
    const Graph *graph[GRAPH_SIDES];
    const uint32_t *partner[GRAPH_SIDES]; // of each motion in the other graph, or GRAPH_NONE
    VEC(PairedEvent) events;
    uint32_t *event_places[GRAPH_SIDES]; // in `events`, by event of that graph
    VEC(PairedFlag) flags;
} GraphPairing;

GraphPairing graph_pairing(Arena *arena, const Graph *old_graph, const Graph *new_graph);

// By motion of `graph`: the one of its name in `other`, or GRAPH_NONE.
const uint32_t *graph_find_partners(Arena *arena, const Graph *graph, const Graph *other);
// The least event number that neither graph knows.
uint32_t graph_unused_event(const Graph *a, const Graph *b);
// Whether its events' names were given by the user.
bool graph_declares_events(const Graph *graph);

// A number that the side does not list, as that of a row that never fires, is PAIRED_OTHER_EVENT.
uint32_t graph_paired_event(const GraphPairing *pairing, int side, uint32_t number);
PairedFlags graph_paired_flags(const GraphPairing *pairing, int side, uint32_t mask);
uint32_t graph_own_flags(const GraphPairing *pairing, int side, PairedFlags flags);

// One tick of an input for both versions.
typedef struct PairedTick {
    uint32_t event;
    PairedFlags flags;
    PairedFlags free; // these are clear, but could as well be set
} PairedTick;

typedef VEC(PairedTick) PairedInput;

// Text that `run` reads on either version. A flag changes only where it must.
const char *graph_paired_input_text(Arena *arena, const GraphPairing *pairing,
                                    const PairedInput *input);

#endif
