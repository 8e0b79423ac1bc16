// A breadth-first search over pairs of states, so that each input found is as short as can be.
//
// An edit may act some ticks before a trace shows it, as when a blend leads to another frame or an
// event stays longer in the buffer. So a pair whose two states have come to differ remembers the
// edit that made them, and that edit gets the input when the traces part.
#include "graph/review/rules/search.h"

#include "base/hash.h"
#include "graph/review/rules/moves.h"
#include "graph/review/rules/rewording.h"
#include "graph/review/rules/unshared.h"

#include <string.h>

// No state has more moves than this within the budget.
#define MOST_MOVES 1000000

typedef struct Pair {
    GraphState state[GRAPH_SIDES];
} Pair;

typedef struct Node {
    Pair pair;
    uint32_t parent; // GRAPH_NONE for the start
    uint32_t cause;  // the edit that put the two states out of step, or GRAPH_NONE
    PairedTick tick; // that led here
} Node;

typedef struct Search {
    Arena *arena;   // for the findings
    Arena *scratch; // for the rest
    const RuleEdits *edits;
    const GraphPairing *pairing;
    const GraphPlayer *players[GRAPH_SIDES];
    const uint32_t *originals[GRAPH_SIDES]; // see UnsharedPlayer
    size_t tick_cost;
    RuleFindings *findings;
    int first_side; // both sides are played, or one alone
    int last_side;
    size_t unfound; // the search ends when this many more edits have inputs

    VEC(Node) nodes;
    uint32_t *slots; // a hash table of node numbers, counted from 1
    size_t slot_count;
    size_t ticks;
} Search;

// One tick from a node.
typedef struct Step {
    uint32_t node;
    PairedTick tick;
    const GraphMoment *before;
    Pair pair; // after it
    GraphMoment after[GRAPH_SIDES];
} Step;

// ---- Pairs ----

static void tick_side(const Search *search, int side, GraphState *state, PairedTick tick) {
    graph_tick(search->players[side], state, search->pairing->events.items[tick.event].number[side],
               graph_own_flags(search->pairing, side, tick.flags));
}

// Whether the two print the same line of a trace.
static bool look_alike(const Search *search, const GraphMoment *moments) {
    const GraphMoment *a = &moments[GRAPH_OLD];
    const GraphMoment *b = &moments[GRAPH_NEW];
    return search->pairing->partner[GRAPH_OLD][a->motion] == b->motion &&
           a->filling == b->filling &&
           (a->filling ? a->fill_step == b->fill_step : a->source_frame == b->source_frame);
}

static bool buffers_agree(const Search *search, const GraphMoment *moments) {
    return moments[GRAPH_OLD].buffer_ticks == moments[GRAPH_NEW].buffer_ticks &&
           graph_paired_event(search->pairing, GRAPH_OLD, moments[GRAPH_OLD].buffered) ==
               graph_paired_event(search->pairing, GRAPH_NEW, moments[GRAPH_NEW].buffered);
}

static bool are_in_step(const Search *search, const GraphMoment *moments) {
    const GraphMoment *a = &moments[GRAPH_OLD];
    const GraphMoment *b = &moments[GRAPH_NEW];
    return look_alike(search, moments) && a->source_frame == b->source_frame &&
           a->fill_length == b->fill_length && a->hold == b->hold && a->backwards == b->backwards &&
           buffers_agree(search, moments);
}

static uint32_t *find_slot(const Search *search, const Pair *pair) {
    for (size_t at = (size_t)hash64((Str){(const char *)pair, sizeof *pair});; at++) {
        uint32_t *slot = &search->slots[at & (search->slot_count - 1)];
        if (*slot == 0 || memcmp(&search->nodes.items[*slot - 1].pair, pair, sizeof *pair) == 0) {
            return slot;
        }
    }
}

static void add_node(Search *search, Node node) {
    enum { FIRST_SLOT_COUNT = 1024 };
    if (search->nodes.count * 2 >= search->slot_count) {
        search->slot_count = search->slot_count == 0 ? FIRST_SLOT_COUNT : search->slot_count * 2;
        search->slots = ARENA_ARRAY(search->scratch, uint32_t, search->slot_count);
        for (uint32_t i = 0; i < search->nodes.count; i++) {
            *find_slot(search, &search->nodes.items[i].pair) = i + 1;
        }
    }
    uint32_t *slot = find_slot(search, &node.pair);
    if (*slot == 0) {
        VEC_PUSH(search->scratch, &search->nodes, node);
        *slot = (uint32_t)search->nodes.count;
    }
}

static PairedInput input_of(const Search *search, const Step *step) {
    PairedInput input = {0};
    VEC_PUSH(search->arena, &input, step->tick);
    for (uint32_t node = step->node; node != 0; node = search->nodes.items[node].parent) {
        VEC_PUSH(search->arena, &input, search->nodes.items[node].tick);
    }
    for (size_t i = 0; i < input.count / 2; i++) {
        PairedTick swapped = input.items[i];
        input.items[i] = input.items[input.count - 1 - i];
        input.items[input.count - 1 - i] = swapped;
    }
    return input;
}

static bool lacks_input(const Search *search, uint32_t edit) {
    return edit != GRAPH_NONE && search->findings->of_edit[edit].input.count == 0;
}

static void credit(Search *search, uint32_t edit, const Step *step) {
    if (lacks_input(search, edit)) {
        search->findings->of_edit[edit] =
            (RuleFinding){.input = input_of(search, step), .was_met = true};
        search->unfound--;
    }
}

// ---- Which edit a tick meets ----

static uint32_t edit_of_rule(const Search *search, int side, uint32_t rule) {
    if (rule == GRAPH_NONE) {
        return GRAPH_NONE;
    }
    const uint32_t *originals = search->originals[side];
    return search->edits->of_rule[side][originals != NULL ? originals[rule] : rule];
}

static bool has_edits(const Search *search, int side, uint32_t motion) {
    uint32_t in_new = side == GRAPH_NEW ? motion : search->pairing->partner[GRAPH_OLD][motion];
    return search->edits->of_shared_rules.count > 0 ||
           (in_new != GRAPH_NONE && search->edits->of_motion[in_new].count > 0);
}

// The edit of the rule that decides a step on one side, or GRAPH_NONE.
static uint32_t edit_of_decision(const Search *search, const Step *step, int side) {
    const GraphPairing *pairing = search->pairing;
    if (!has_edits(search, side, step->before[side].motion)) {
        return GRAPH_NONE;
    }
    GraphDecision decision =
        graph_decide(search->players[side], &search->nodes.items[step->node].pair.state[side],
                     pairing->events.items[step->tick.event].number[side],
                     graph_own_flags(pairing, side, step->tick.flags));
    uint32_t at_end = decision.ends ? edit_of_rule(search, side, decision.end_rule) : GRAPH_NONE;
    return at_end != GRAPH_NONE ? at_end : edit_of_rule(search, side, decision.rule);
}

// The edit that adds a motion of the new graph or changes its length, or GRAPH_NONE.
static uint32_t edit_of_motion(const Search *search, uint32_t motion, RuleEditKind kind) {
    RuleEditRun run = search->edits->of_motion[motion];
    return run.count > 0 && search->edits->list.items[run.first].kind == kind ? run.first
                                                                              : GRAPH_NONE;
}

// The edits of the whole graph come first in the list.
static uint32_t edit_of_setting(const Search *search, RuleEditKind kind, uint32_t event) {
    for (uint32_t i = 0; i < search->edits->of_shared_rules.first; i++) {
        const RuleEdit *edit = &search->edits->list.items[i];
        if (edit->kind == kind && edit->event == event) {
            return i;
        }
    }
    return GRAPH_NONE;
}

// What put two states out of step on a tick that no edited rule decided.
static uint32_t other_cause(const Search *search, const Step *step) {
    const GraphMoment *after = step->after;
    uint32_t inherited = search->nodes.items[step->node].cause;
    uint32_t buffer = edit_of_setting(search, RULE_EDIT_BUFFER, step->tick.event);
    uint32_t blend = edit_of_setting(search, RULE_EDIT_BLEND, PAIRED_NO_EVENT);
    bool same_motion =
        search->pairing->partner[GRAPH_OLD][after[GRAPH_OLD].motion] == after[GRAPH_NEW].motion;
    if (inherited != GRAPH_NONE) {
        return inherited;
    }
    if (buffer != GRAPH_NONE && !buffers_agree(search, after)) {
        return buffer;
    }
    if (blend != GRAPH_NONE && same_motion &&
        after[GRAPH_OLD].fill_length != after[GRAPH_NEW].fill_length) {
        return blend;
    }
    return edit_of_motion(search, (same_motion ? after : step->before)[GRAPH_NEW].motion,
                          RULE_EDIT_LENGTH);
}

// ---- Both sides together ----

static bool fires_cue(const Search *search, const Step *step, int side, const char *name) {
    const Graph *graph = search->pairing->graph[side];
    uint32_t fired = graph_cues(search->players[side], &step->pair.state[side]);
    for (uint32_t i = 0; i < graph->cue_count; i++) {
        if ((fired >> i & 1) && strcmp(graph->cues[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void credit_marks(Search *search, const Step *step) {
    RuleEditRun run = search->edits->of_motion[step->after[GRAPH_NEW].motion];
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        const RuleEdit *edit = &search->edits->list.items[i];
        if (!graph_edit_is_of_marks(edit) || !lacks_input(search, i)) {
            continue;
        }
        uint32_t frame = graph_pose(search->players[GRAPH_NEW], &step->pair.state[GRAPH_NEW]).frame;
        if (edit->kind == RULE_EDIT_CUE ? fires_cue(search, step, GRAPH_OLD, edit->name) !=
                                              fires_cue(search, step, GRAPH_NEW, edit->name)
                                        : edit->first <= frame && frame <= edit->last) {
            credit(search, i, step);
        }
    }
}

// Whether the step fires other cues, or shows other boxes, though the motion's own are unedited.
static bool details_differ(const Search *search, const Step *step) {
    const Graph *graph = search->pairing->graph[GRAPH_NEW];
    const GraphMotion *motion = &graph->motions[step->after[GRAPH_NEW].motion];
    RuleEditRun run = search->edits->of_motion[step->after[GRAPH_NEW].motion];
    // The edits of marks come last.
    if (run.count > 0 &&
        graph_edit_is_of_marks(&search->edits->list.items[run.first + run.count - 1])) {
        return false;
    }
    uint32_t a = graph_pose(search->players[GRAPH_OLD], &step->pair.state[GRAPH_OLD]).frame;
    uint32_t b = graph_pose(search->players[GRAPH_NEW], &step->pair.state[GRAPH_NEW]).frame;
    bool differ = false;
    for (const GraphCue *cue = motion->cues; cue < motion->cues + motion->cue_count; cue++) {
        const char *name = graph->cues[cue->cue].name;
        differ |=
            (cue->frame == a || cue->frame == b) &&
            fires_cue(search, step, GRAPH_OLD, name) != fires_cue(search, step, GRAPH_NEW, name);
    }
    for (const GraphBox *box = motion->boxes; a != b && box < motion->boxes + motion->box_count;
         box++) {
        differ |= (box->first <= a && a <= box->last) != (box->first <= b && b <= box->last);
    }
    return differ;
}

static void credit_details(Search *search, uint32_t edit, const Step *step) {
    if (lacks_input(search, edit) && search->findings->of_edit[edit].detail_input.count == 0 &&
        details_differ(search, step)) {
        search->findings->of_edit[edit].detail_input = input_of(search, step);
    }
}

static void record_split(Search *search, const Step *step) {
    RuleFindings *findings = search->findings;
    if (findings->split.count == 0) {
        findings->split = input_of(search, step);
        findings->from = step->before[GRAPH_OLD];
        findings->into[GRAPH_OLD] = step->after[GRAPH_OLD];
        findings->into[GRAPH_NEW] = step->after[GRAPH_NEW];
    }
    credit(search, edit_of_motion(search, step->after[GRAPH_NEW].motion, RULE_EDIT_MOTION), step);
}

static void take_step_together(Search *search, const Step *step) {
    uint32_t met[GRAPH_SIDES];
    for (int side = 0; side < GRAPH_SIDES; side++) {
        met[side] = edit_of_decision(search, step, side);
        if (met[side] != GRAPH_NONE) {
            search->findings->of_edit[met[side]].was_met = true;
        }
    }
    uint32_t rule = met[GRAPH_NEW] != GRAPH_NONE ? met[GRAPH_NEW] : met[GRAPH_OLD];
    uint32_t cause = GRAPH_NONE;
    if (!are_in_step(search, step->after)) {
        cause = rule != GRAPH_NONE ? rule : other_cause(search, step);
    }
    if (look_alike(search, step->after)) {
        credit_marks(search, step);
        credit_details(search, rule != GRAPH_NONE ? rule : cause, step);
        add_node(search, (Node){step->pair, step->node, cause, step->tick});
        return;
    }
    record_split(search, step);
    credit(search, cause, step);
    credit(search, met[GRAPH_OLD], step);
}

// ---- One side alone ----

// Whether the traces part on this input, or while its last motion then plays on. It is lengthened
// to that tick.
static bool confirm(Search *search, PairedInput *input) {
    GraphState states[GRAPH_SIDES] = {graph_start(search->players[GRAPH_OLD]),
                                      graph_start(search->players[GRAPH_NEW])};
    size_t length = input->count;
    // A flag that meant nothing to one side may mean something to the other.
    for (size_t i = 0; i < length; i++) {
        input->items[i].free = 0;
    }
    for (size_t i = 0; i < length + GRAPH_MAX_FILL + 1; i++, search->ticks++) {
        if (i >= length) {
            VEC_PUSH(search->arena, input, (PairedTick){.event = PAIRED_NO_EVENT});
        }
        GraphMoment moments[GRAPH_SIDES];
        for (int side = 0; side < GRAPH_SIDES; side++) {
            tick_side(search, side, &states[side], input->items[i]);
            moments[side] = graph_state_moment(search->players[side], &states[side]);
        }
        if (!look_alike(search, moments)) {
            return true;
        }
    }
    return false;
}

static void credit_alone(Search *search, uint32_t edit, const Step *step) {
    RuleFinding *finding = edit != GRAPH_NONE ? &search->findings->of_edit[edit] : NULL;
    if (finding != NULL && !finding->was_met) {
        PairedInput input = input_of(search, step);
        finding->input = confirm(search, &input) ? input : (PairedInput){0};
        finding->was_met = true;
        search->unfound--;
    }
}

// The edit that adds or removes a motion of one side, or changes its length.
static uint32_t edit_of_own_motion(const Search *search, int side, uint32_t motion) {
    const RuleEdits *edits = search->edits;
    uint32_t in_new = side == GRAPH_NEW ? motion : search->pairing->partner[GRAPH_OLD][motion];
    if (in_new != GRAPH_NONE) {
        uint32_t added = edit_of_motion(search, in_new, RULE_EDIT_MOTION);
        return added != GRAPH_NONE ? added : edit_of_motion(search, in_new, RULE_EDIT_LENGTH);
    }
    // Removed motions end the list, in their order.
    RuleEditRun last = edits->of_motion[search->pairing->graph[GRAPH_NEW]->motion_count - 1];
    uint32_t low = last.first + last.count;
    for (uint32_t high = (uint32_t)edits->list.count - 1; low < high;) {
        uint32_t middle = low + ((high - low) / 2);
        if (edits->list.items[middle].motion[GRAPH_OLD] < motion) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void take_step_alone(Search *search, const Step *step) {
    int side = search->first_side;
    credit_alone(search, edit_of_decision(search, step, side), step);
    if (step->after[side].motion != step->before[side].motion || step->node == 0) {
        credit_alone(search, edit_of_own_motion(search, side, step->after[side].motion), step);
    }
    add_node(search, (Node){step->pair, step->node, GRAPH_NONE, step->tick});
}

// ---- The search ----

// False if the state has too many moves.
static bool expand(Search *search, Mover *mover, uint32_t node) {
    GraphMoment before[GRAPH_SIDES] = {{0}};
    Pair pair = search->nodes.items[node].pair;
    for (int side = search->first_side; side <= search->last_side; side++) {
        before[side] = graph_state_moment(search->players[side], &pair.state[side]);
    }
    const PairedInput *moves = graph_moves(mover, before, MOST_MOVES);
    for (size_t i = 0; moves != NULL && i < moves->count; i++, search->ticks += search->tick_cost) {
        Step step = {.node = node, .tick = moves->items[i], .before = before, .pair = pair};
        for (int side = search->first_side; side <= search->last_side; side++) {
            tick_side(search, side, &step.pair.state[side], step.tick);
            step.after[side] = graph_state_moment(search->players[side], &step.pair.state[side]);
        }
        (search->first_side == search->last_side ? take_step_alone : take_step_together)(search,
                                                                                         &step);
    }
    return moves != NULL;
}

static void run(Search search) {
    search.scratch = arena_create();
    Mover *mover = graph_mover(search.scratch, search.pairing, search.first_side, search.last_side);
    Pair start = {{graph_start(search.players[GRAPH_OLD]), graph_start(search.players[GRAPH_NEW])}};
    add_node(&search, (Node){.pair = start, .parent = GRAPH_NONE, .cause = GRAPH_NONE});
    for (uint32_t node = 0; node < search.nodes.count && search.unfound > 0; node++) {
        if (!expand(&search, mover, node) || search.nodes.count > RULE_SEARCH_MAX_PAIRS ||
            search.ticks > RULE_SEARCH_MAX_TICKS) {
            search.findings->exhausted = true;
            break;
        }
    }
    // A length that the two met together and never differed on is not hidden behind anything.
    for (size_t i = 0; search.first_side != search.last_side && i < search.nodes.count; i++) {
        const GraphState *state = &search.nodes.items[i].pair.state[GRAPH_NEW];
        uint32_t motion = graph_pose(search.players[GRAPH_NEW], state).motion;
        uint32_t edit = edit_of_motion(&search, motion, RULE_EDIT_LENGTH);
        if (edit != GRAPH_NONE) {
            search.findings->of_edit[edit].was_met = true;
        }
    }
    arena_destroy(search.scratch);
}

static size_t count_unmet(const Search *search, int side) {
    size_t count = 0;
    for (size_t i = 0; i < search->edits->list.count; i++) {
        const RuleEdit *edit = &search->edits->list.items[i];
        bool is_of_motion = edit->kind == RULE_EDIT_MOTION || edit->kind == RULE_EDIT_LENGTH;
        count += !search->findings->of_edit[i].was_met &&
                 (is_of_motion ? edit->motion[side] : edit->rule[side]) != GRAPH_NONE;
    }
    return count;
}

RuleFindings graph_search_rules(Arena *arena, const RuleEdits *edits, bool seeks_hidden) {
    const GraphPairing *pairing = &edits->pairing;
    RuleFindings findings = {.of_edit = ARENA_ARRAY(arena, RuleFinding, edits->list.count)};
    Search search = {.arena = arena,
                     .edits = edits,
                     .pairing = pairing,
                     .findings = &findings,
                     .first_side = GRAPH_OLD,
                     .last_side = GRAPH_NEW,
                     .unfound = edits->list.count};
    findings.only_rewords = graph_edits_only_reword(edits);
    for (size_t i = 0; findings.only_rewords && i < edits->list.count; i++) {
        search.unfound -= !graph_edit_is_of_marks(&edits->list.items[i]);
    }
    for (int side = 0; side < GRAPH_SIDES; side++) {
        UnsharedPlayer unshared = graph_unshared_player(arena, pairing->graph[side]);
        search.players[side] = unshared.player;
        search.originals[side] = unshared.originals;
        search.tick_cost =
            unshared.tick_cost > search.tick_cost ? unshared.tick_cost : search.tick_cost;
    }
    if (edits->list.items[0].kind == RULE_EDIT_IDLE) {
        VEC_PUSH(arena, &findings.split, (PairedTick){.event = PAIRED_NO_EVENT});
        findings.of_edit[0] = (RuleFinding){.input = findings.split, .was_met = true};
    } else {
        run(search);
    }
    for (int side = GRAPH_SIDES; side-- > 0 && seeks_hidden && findings.split.count > 0;) {
        search.first_side = search.last_side = side;
        search.unfound = count_unmet(&search, side);
        run(search);
    }
    return findings;
}
