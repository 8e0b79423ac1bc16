// Rules decide alike on all the frames between two ends of windows, so only those ends are tried.
#include "graph/review/rules/rewording.h"

#include "graph/review/rules/moves.h"

// The work budget, in ticks tried.
#define MOST_TRIES 5000000

typedef struct Prover {
    Arena *arena;
    const GraphPairing *pairing;
    Mover *mover;
    size_t tries;
} Prover;

static const GraphRule *winner(const Prover *prover, int side, GraphMoment moment, PairedTick tick,
                               bool at_end) {
    const Graph *graph = prover->pairing->graph[side];
    uint32_t event = prover->pairing->events.items[tick.event].number[side];
    uint32_t flags = graph_own_flags(prover->pairing, side, tick.flags);
    for (uint32_t i = graph_next_rule(graph, moment.motion, GRAPH_NONE); i != GRAPH_NONE;
         i = graph_next_rule(graph, moment.motion, i)) {
        const GraphRule *rule = &graph->rules[i];
        if (rule->fate == GRAPH_RULE_LIVE && (rule->trigger == GRAPH_ON_END) == at_end &&
            graph_rule_verdict(rule, moment, event, flags) == GRAPH_HOLDS) {
            return rule;
        }
    }
    return NULL;
}

static bool win_alike(const Prover *prover, const GraphMoment *moments, PairedTick tick,
                      bool at_end) {
    const GraphRule *a = winner(prover, GRAPH_OLD, moments[GRAPH_OLD], tick, at_end);
    const GraphRule *b = winner(prover, GRAPH_NEW, moments[GRAPH_NEW], tick, at_end);
    if (a == NULL || b == NULL) {
        return a == b;
    }
    return prover->pairing->partner[GRAPH_OLD][a->target] == b->target && a->start == b->start &&
           a->blend == b->blend && a->restart == b->restart && a->hold == b->hold &&
           (a->trigger == GRAPH_ON_EVENT) == (b->trigger == GRAPH_ON_EVENT);
}

static bool decide_alike(Prover *prover, const GraphMoment *moments) {
    const GraphMotion *motion =
        &prover->pairing->graph[GRAPH_NEW]->motions[moments[GRAPH_NEW].motion];
    bool is_last_frame = moments[GRAPH_NEW].source_frame + 1 == motion->frames;
    const PairedInput *moves = graph_moves(prover->mover, moments, MOST_TRIES);
    bool are_alike = moves != NULL;
    for (size_t i = 0; are_alike && i < moves->count; i++) {
        // What is buffered matters only on a tick without an event.
        if (moments[GRAPH_NEW].buffered != 0 && moves->items[i].event != PAIRED_NO_EVENT) {
            break;
        }
        are_alike = ++prover->tries < MOST_TRIES &&
                    win_alike(prover, moments, moves->items[i], false) &&
                    (!is_last_frame || win_alike(prover, moments, moves->items[i], true));
    }
    return are_alike;
}

static bool frame_is_alike(Prover *prover, const uint32_t *motions, uint32_t frame) {
    const GraphPairing *pairing = prover->pairing;
    bool is_alike = true;
    for (size_t i = 0; is_alike && i < pairing->events.count; i++) {
        const PairedEvent *buffered = &pairing->events.items[i];
        const GraphEvent *event = buffered->event[GRAPH_NEW];
        GraphMoment moments[GRAPH_SIDES];
        for (int side = 0; side < GRAPH_SIDES; side++) {
            moments[side] = (GraphMoment){
                .motion = motions[side], .source_frame = frame, .buffered = buffered->number[side]};
        }
        if (i == PAIRED_NO_EVENT || (event != NULL && event->buffer > 0)) {
            is_alike = decide_alike(prover, moments);
        }
    }
    return is_alike;
}

static bool motion_is_alike(Prover *prover, uint32_t number) {
    const GraphPairing *pairing = prover->pairing;
    const uint32_t motions[GRAPH_SIDES] = {pairing->partner[GRAPH_NEW][number], number};
    VEC(uint32_t) frames = {0};
    VEC_PUSH(prover->arena, &frames, 0);
    VEC_PUSH(prover->arena, &frames, pairing->graph[GRAPH_NEW]->motions[number].frames - 1);
    for (int side = 0; side < GRAPH_SIDES; side++) {
        const Graph *graph = pairing->graph[side];
        for (uint32_t i = graph_next_rule(graph, motions[side], GRAPH_NONE); i != GRAPH_NONE;
             i = graph_next_rule(graph, motions[side], i)) {
            const GraphRule *rule = &graph->rules[i];
            VEC_PUSH(prover->arena, &frames, rule->first);
            VEC_PUSH(prover->arena, &frames, rule->last != GRAPH_ALWAYS ? rule->last + 1 : 0);
        }
    }
    frames.count = graph_sort_numbers(prover->arena, frames.items, frames.count);
    bool is_alike = true;
    for (size_t i = 0; is_alike && i < frames.count; i++) {
        is_alike = frame_is_alike(prover, motions, frames.items[i]);
    }
    return is_alike;
}

bool graph_edits_only_reword(const RuleEdits *edits) {
    for (const RuleEdit *edit = edits->list.items; edit < edits->list.items + edits->list.count;
         edit++) {
        if (edit->kind != RULE_EDIT_RULE && edit->kind != RULE_EDIT_ORDER &&
            !graph_edit_is_of_marks(edit)) {
            return false;
        }
    }
    Prover prover = {.arena = arena_create(), .pairing = &edits->pairing};
    prover.mover = graph_mover(prover.arena, &edits->pairing, GRAPH_OLD, GRAPH_NEW);
    bool is_alike = true;
    for (uint32_t i = 0; is_alike && i < edits->pairing.graph[GRAPH_NEW]->motion_count; i++) {
        if (edits->of_shared_rules.count + edits->of_motion[i].count > 0) {
            is_alike = motion_is_alike(&prover, i);
        }
    }
    arena_destroy(prover.arena);
    return is_alike;
}
