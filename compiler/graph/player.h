// Plays any graph inside the compiler, by calling the real runtime over packed tables in memory.
// `run`, `explain`, `diff`, `render` and `play` all go through here.
#ifndef ANIMC_GRAPH_PLAYER_H
#define ANIMC_GRAPH_PLAYER_H

#include "graph/graph.h"
#include "runtime/animc_motion.h"

typedef struct GraphPlayer GraphPlayer;

// Plain data without padding: assign it to copy it. Two with the same meaning have the same bytes.
typedef struct GraphState {
    uint32_t words[3];
} GraphState;

const GraphPlayer *graph_player(Arena *arena, const Graph *graph);

GraphState graph_start(const GraphPlayer *player);
// Returns ANIMC_MATCHED, ANIMC_SWITCHED, ANIMC_ENDED and ANIMC_LOOPED.
unsigned graph_tick(const GraphPlayer *player, GraphState *state, uint32_t event, uint32_t flags);
animc_pose graph_pose(const GraphPlayer *player, const GraphState *state);
// The cues that the last tick fired, as a mask. Boxes are those of the pose's motion and frame.
uint32_t graph_cues(const GraphPlayer *player, const GraphState *state);
// Forces a motion. `blend` asks for the default blend.
bool graph_play(const GraphPlayer *player, GraphState *state, uint32_t motion, uint32_t frame,
                bool blend);

// A state, spelled out.
typedef struct GraphMoment {
    uint32_t motion;
    uint32_t source_frame; // as the next tick's rules test it
    uint32_t fill_step;
    uint32_t fill_frame; // the frame that a blend leads to
    bool filling;
    bool hold;
    bool backwards;
    bool fresh;            // no tick has shown it yet
    uint32_t fill_length;  // of the blend under way, or 0
    uint32_t buffered;     // an event's number, or 0
    uint32_t buffer_ticks; // on how many more ticks it may be offered
} GraphMoment;

GraphMoment graph_state_moment(const GraphPlayer *player, const GraphState *state);

// Moves a state to another version of its graph, by the names of its motion and buffered event.
// Returns the ANIMC_CARRY_... flags of what it had to change; 0 if nothing.
unsigned graph_carry(const GraphPlayer *from, const GraphState *state, const GraphPlayer *to,
                     GraphState *carried);

// ---- Why a tick does what it does. Ask before the tick. ----

typedef struct GraphDecision {
    uint32_t offered;  // the tick's event, else the buffered one, else 0
    uint32_t rule;     // the rule that wins, leaving `on end` aside; or GRAPH_NONE
    bool takes_event;  // that rule has the offered event
    bool ends;         // nothing switched, and the motion has run out...
    uint32_t end_rule; // ...and this `on end` rule wins; with GRAPH_NONE it goes to idle
} GraphDecision;

GraphDecision graph_decide(const GraphPlayer *player, const GraphState *state, uint32_t event,
                           uint32_t flags);

// The first reason, in this order, for which a rule does not hold.
typedef enum GraphVerdict {
    GRAPH_HOLDS,
    GRAPH_OTHER_MOTION,
    GRAPH_OTHER_EVENT, // never for `on end`, of which only the rest is asked
    GRAPH_TOO_EARLY,
    GRAPH_TOO_LATE,
    GRAPH_CONDITION_FALSE,
} GraphVerdict;

GraphVerdict graph_rule_verdict(const GraphRule *rule, GraphMoment moment, uint32_t event,
                                uint32_t flags);

#endif
