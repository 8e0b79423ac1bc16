// The events to try are those of the motion's rules, the buffered ones, none, and an unused one
// that stands for all the rest.
//
// Trying every set of 32 flags is out of the question. So for each event the flags are fixed one at
// a time, and only while the first rule that could still win depends on one that is open.
#include "graph/review/rules/moves.h"

typedef struct PairedTerm {
    PairedFlags set;
    PairedFlags clear;
} PairedTerm;

// A live rule, with its condition in paired flags.
typedef struct Candidate {
    const GraphRule *rule;
    const PairedTerm *terms;
} Candidate;

typedef VEC(Candidate) Candidates;

typedef struct MotionMoves {
    bool is_known;
    bool has_conditions;
    Candidates rules[GRAPH_SIDES];
    VEC(uint32_t) events;
} MotionMoves;

// A tick tries the rules for the end of a motion apart from the others.
enum { STAGE_COUNT = 2 };

struct Mover {
    Arena *arena;
    const GraphPairing *pairing;
    int first_side;
    int last_side;
    const PairedTerm **terms[GRAPH_SIDES];      // by rule, once they are needed
    MotionMoves *motions;                       // by motion of the first side
    Candidates open[GRAPH_SIDES * STAGE_COUNT]; // those that hold, if their conditions do
    PairedInput moves;
    size_t most;
};

Mover *graph_mover(Arena *arena, const GraphPairing *pairing, int first_side, int last_side) {
    Mover *mover = ARENA_NEW(arena, Mover);
    *mover = (Mover){
        .arena = arena, .pairing = pairing, .first_side = first_side, .last_side = last_side};
    for (int side = first_side; side <= last_side; side++) {
        mover->terms[side] =
            ARENA_ARRAY(arena, const PairedTerm *, pairing->graph[side]->rule_count);
    }
    mover->motions = ARENA_ARRAY(arena, MotionMoves, pairing->graph[first_side]->motion_count);
    return mover;
}

static const PairedTerm *terms_of(Mover *mover, int side, uint32_t number) {
    const GraphRule *rule = &mover->pairing->graph[side]->rules[number];
    if (mover->terms[side][number] == NULL) {
        PairedTerm *terms = ARENA_ARRAY(mover->arena, PairedTerm, rule->term_count);
        for (uint32_t i = 0; i < rule->term_count; i++) {
            terms[i] = (PairedTerm){graph_paired_flags(mover->pairing, side, rule->terms[i].set),
                                    graph_paired_flags(mover->pairing, side, rule->terms[i].clear)};
        }
        mover->terms[side][number] = terms;
    }
    return mover->terms[side][number];
}

static void add_side(Mover *mover, MotionMoves *known, int side, uint32_t motion) {
    const Graph *graph = mover->pairing->graph[side];
    for (uint32_t i = graph_next_rule(graph, motion, GRAPH_NONE); i != GRAPH_NONE;
         i = graph_next_rule(graph, motion, i)) {
        const GraphRule *rule = &graph->rules[i];
        if (rule->fate != GRAPH_RULE_LIVE) {
            continue;
        }
        VEC_PUSH(mover->arena, &known->rules[side], (Candidate){rule, terms_of(mover, side, i)});
        known->has_conditions |= rule->condition != NULL;
        for (uint32_t j = 0; j < rule->event_count; j++) {
            VEC_PUSH(mover->arena, &known->events,
                     graph_paired_event(mover->pairing, side, rule->events[j]));
        }
    }
    for (uint32_t i = 0; i < graph->event_count; i++) {
        if (graph->events[i].buffer > 0) {
            VEC_PUSH(mover->arena, &known->events, mover->pairing->event_places[side][i]);
        }
    }
}

static const MotionMoves *moves_of_motion(Mover *mover, const GraphMoment *moments) {
    MotionMoves *known = &mover->motions[moments[mover->first_side].motion];
    if (!known->is_known) {
        known->is_known = true;
        VEC_PUSH(mover->arena, &known->events, PAIRED_NO_EVENT);
        for (int side = mover->first_side; side <= mover->last_side; side++) {
            add_side(mover, known, side, moments[side].motion);
        }
        known->events.count =
            graph_sort_numbers(mover->arena, known->events.items, known->events.count);
        // It comes last, so that an input has it only where nothing else will do.
        VEC_PUSH(mover->arena, &known->events, PAIRED_OTHER_EVENT);
    }
    return known;
}

static void find_open_rules(Mover *mover, const MotionMoves *known, const GraphMoment *moments,
                            uint32_t event) {
    for (int side = mover->first_side; side <= mover->last_side; side++) {
        const Graph *graph = mover->pairing->graph[side];
        GraphMoment moment = moments[side];
        uint32_t number = mover->pairing->events.items[event].number[side];
        bool is_last_frame = moment.source_frame + 1 >= graph->motions[moment.motion].frames;
        Candidates *stages = &mover->open[(size_t)side * STAGE_COUNT];
        stages[0].count = stages[1].count = 0;
        for (size_t i = 0; i < known->rules[side].count; i++) {
            Candidate candidate = known->rules[side].items[i];
            bool at_end = candidate.rule->trigger == GRAPH_ON_END;
            // Most rules are for other events, and this is the quickest way to tell.
            if (number != 0 && candidate.rule->event_count == 1 &&
                candidate.rule->events[0] != number) {
                continue;
            }
            GraphVerdict verdict = graph_rule_verdict(candidate.rule, moment, number, 0);
            if ((verdict == GRAPH_HOLDS || verdict == GRAPH_CONDITION_FALSE) &&
                (!at_end || is_last_frame)) {
                VEC_PUSH(mover->arena, &stages[at_end], candidate);
            }
        }
    }
}

// The open flags that decide which of these rules wins; none if that is settled.
static PairedFlags deciding_flags(const Candidates *rules, PairedTerm fixed) {
    for (size_t i = 0; i < rules->count; i++) {
        const Candidate *candidate = &rules->items[i];
        PairedFlags open = 0;
        for (uint32_t j = 0; j < candidate->rule->term_count; j++) {
            PairedTerm term = candidate->terms[j];
            if (((term.set & fixed.clear) | (term.clear & fixed.set)) != 0) {
                continue;
            }
            PairedFlags own = (term.set | term.clear) & ~(fixed.set | fixed.clear);
            if (own == 0) {
                return 0;
            }
            open = open != 0 ? open : own;
        }
        if (open != 0) {
            return open;
        }
    }
    return 0;
}

// Each level of the recursion fixes a flag, so it is at most 64 deep.
static void add_moves(Mover *mover, uint32_t event, PairedTerm fixed) {
    PairedFlags open = 0;
    for (size_t i = 0; i < COUNT_OF(mover->open) && open == 0; i++) {
        open = deciding_flags(&mover->open[i], fixed);
    }
    if (open == 0) {
        VEC_PUSH(mover->arena, &mover->moves,
                 (PairedTick){event, fixed.set, ~(fixed.set | fixed.clear)});
    } else if (mover->moves.count <= mover->most) {
        PairedFlags lowest = open & (~open + 1);
        add_moves(mover, event, (PairedTerm){fixed.set, fixed.clear | lowest});
        add_moves(mover, event, (PairedTerm){fixed.set | lowest, fixed.clear});
    }
}

// An event that no open rule has, and that is not buffered, does what an unused one does.
static bool is_like_other_events(const Mover *mover, uint32_t event) {
    const PairedEvent *paired = &mover->pairing->events.items[event];
    bool is_like = event > PAIRED_OTHER_EVENT;
    for (int side = mover->first_side; is_like && side <= mover->last_side; side++) {
        const Candidates *open = &mover->open[(size_t)side * STAGE_COUNT];
        is_like = paired->event[side] == NULL || paired->event[side]->buffer == 0;
        for (size_t i = 0; i < open->count; i++) {
            is_like &= open->items[i].rule->trigger != GRAPH_ON_EVENT;
        }
    }
    return is_like;
}

const PairedInput *graph_moves(Mover *mover, const GraphMoment moments[GRAPH_SIDES], size_t most) {
    const MotionMoves *known = moves_of_motion(mover, moments);
    mover->moves.count = 0;
    mover->most = most;
    for (size_t i = 0; i < known->events.count; i++) {
        uint32_t event = known->events.items[i];
        if (known->has_conditions) {
            find_open_rules(mover, known, moments, event);
            if (!is_like_other_events(mover, event)) {
                add_moves(mover, event, (PairedTerm){0, 0});
            }
        } else {
            VEC_PUSH(mover->arena, &mover->moves, (PairedTick){event, 0, ~(PairedFlags)0});
        }
    }
    return mover->moves.count <= most ? &mover->moves : NULL;
}
