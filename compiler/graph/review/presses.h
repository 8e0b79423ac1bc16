// "Why did my combo not fire?" Plays a graph, and keeps account of what became of each event.
// `explain --input`, the report's timeline and the live player all show this one account.
#ifndef ANIMC_GRAPH_REVIEW_PRESSES_H
#define ANIMC_GRAPH_REVIEW_PRESSES_H

#include "graph/trace.h"

typedef enum GraphPressFate {
    GRAPH_PRESS_TAKEN,    // by `rule`, at once or out of the buffer
    GRAPH_PRESS_LOST,     // no rule took it, and it has no buffer
    GRAPH_PRESS_WAITING,  // it is still in the buffer
    GRAPH_PRESS_EXPIRED,  // its ticks in the buffer ran out
    GRAPH_PRESS_REPLACED, // a later event took its place in the buffer, or emptied that
} GraphPressFate;

// A tick on which the rules were offered an event.
typedef struct GraphOffer {
    uint64_t tick;
    GraphMoment moment; // before that tick
    uint32_t flags;
    uint32_t winner; // the rule that won, with this event or without; or GRAPH_NONE
} GraphOffer;

typedef struct GraphPress {
    uint32_t event;
    GraphPressFate fate;
    GraphOffer first;     // its own tick
    GraphOffer last;      // the same, or its last offer out of the buffer
    bool switched;        // the rule that took it changed or restarted the motion
    uint32_t replaced_by; // an event
} GraphPress;

// Plain data: assign it to keep a place that can be gone back to.
typedef struct GraphWatcher {
    const GraphPlayer *player;
    GraphState state;
    uint64_t tick;      // the next one
    GraphPress waiting; // the press in the buffer; its event is 0 if there is none
} GraphWatcher;

// What one tick did.
typedef struct GraphTickAccount {
    unsigned what;          // ANIMC_SWITCHED and the rest
    GraphDecision decision; // with the rule that fired
    GraphPress own;         // the tick's event; its `event` is 0 if there was none
    GraphPress earlier;     // a press that left the buffer on this tick; the same
} GraphTickAccount;

GraphWatcher graph_watcher(const GraphPlayer *player);
GraphTickAccount graph_watch_tick(GraphWatcher *watcher, uint32_t event, uint32_t flags);

// "taken on tick 14, in jab, frame 4: starts cross", "lost" and so on.
const char *graph_press_text(Arena *arena, const Graph *graph, const GraphPress *press);

// A rule that has the event of a press, and what it made of it.
typedef struct GraphReason {
    uint32_t rule;    // GRAPH_NONE where the text speaks of no one rule
    const char *text; // "too early: it opens on frame 4"
} GraphReason;

typedef VEC(GraphReason) GraphReasons;

// Why no rule took the event on an offer. There is always at least one reason.
GraphReasons graph_offer_reasons(Arena *arena, const Graph *graph, uint32_t event,
                                 const GraphOffer *offer);

// Why a rule does not hold, as in a reason.
const char *graph_verdict_text(Arena *arena, const Graph *graph, const GraphRule *rule,
                               GraphVerdict verdict, uint32_t flags);

// `explain --input`.
void graph_explain_input(Arena *arena, const Graph *graph, const GraphSteps *steps, Buf *out);

#endif
