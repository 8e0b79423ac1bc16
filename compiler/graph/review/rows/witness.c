// The best witness keeps the two traces equal until the edit acts, so it starts from a pair of the
// lockstep search. Some edits lie wholly behind another difference, such as a branch of a motion
// that only a new branch leads to. Their witness is the way to them in one graph alone.
#include "graph/review/rows/witness.h"

#include "graph/review/rows/flow.h"

GraphWitnesses graph_witnesses(Arena *arena, const GraphEdits *edits) {
    GraphPlayers players = {
        .partner = edits->partner[GRAPH_OLD],
        .unused_event = graph_unused_event(edits->graph[GRAPH_OLD], edits->graph[GRAPH_NEW])};
    for (int side = 0; side < GRAPH_SIDES; side++) {
        players.graph[side] = edits->graph[side];
        players.player[side] = graph_player(arena, edits->graph[side]);
    }
    return (GraphWitnesses){
        arena, edits, players, graph_lockstep(arena, players), {{.nodes = {0}}}};
}

static bool is_spent(const GraphWitnesses *witnesses) {
    return witnesses->players.ticks > GRAPH_MAX_PAIR_TICKS;
}

bool graph_witnesses_exhausted(const GraphWitnesses *witnesses) {
    return is_spent(witnesses) || witnesses->together.exhausted ||
           witnesses->alone[GRAPH_OLD].exhausted || witnesses->alone[GRAPH_NEW].exhausted;
}

// What a trace does not show yet, but will if the motion plays on.
typedef struct Hidden {
    uint32_t resume;
    bool hold;
    bool backwards;
} Hidden;

static Hidden hidden_of(const Graph *graph, GraphMoment moment) {
    const GraphMotion *motion = &graph->motions[moment.motion];
    uint32_t resume = moment.source_frame - moment.fill_step + graph->fill;
    return (Hidden){
        .resume = !moment.filling ? 0 : (resume < motion->frames ? resume : motion->frames - 1),
        .hold = moment.hold && graph_ends_by_itself(graph, moment.motion),
        .backwards = moment.backwards && motion->loop == LOOP_ROUNDTRIP,
    };
}

static GraphMoment moment_of(const GraphPlayers *players, const GraphPair *pair, int side) {
    return graph_state_moment(players->player[side], &pair->state[side]);
}

static bool is_in_step(const GraphPlayers *players, const GraphPair *pair) {
    Hidden a = hidden_of(players->graph[GRAPH_OLD], moment_of(players, pair, GRAPH_OLD));
    Hidden b = hidden_of(players->graph[GRAPH_NEW], moment_of(players, pair, GRAPH_NEW));
    return a.resume == b.resume && a.hold == b.hold && a.backwards == b.backwards;
}

// Lets the present motion play on. True if the traces part before it is over.
static bool wait_for_split(GraphWitnesses *witnesses, GraphPair pair, GraphSteps *input) {
    GraphPlayers *players = &witnesses->players;
    uint32_t number = moment_of(players, &pair, GRAPH_OLD).motion;
    const GraphMotion *before = &players->graph[GRAPH_OLD]->motions[number];
    const GraphMotion *after =
        &players->graph[GRAPH_NEW]->motions[moment_of(players, &pair, GRAPH_NEW).motion];
    uint32_t event = before->ev0idle || after->ev0idle ? players->unused_event : 0;
    uint32_t longest = (2 * before->frames) + GRAPH_MAX_FILL + 1; // a whole round trip
    for (uint32_t tick = 0; tick < longest; tick++) {
        graph_add_step(witnesses->arena, input, event, 0);
        if (!graph_pair_tick(players, &pair, event)) {
            return true;
        }
        if (moment_of(players, &pair, GRAPH_OLD).motion != number) {
            break;
        }
    }
    return false;
}

static bool takes_event(const GraphEdit *edit) {
    return edit->kind == GRAPH_EDIT_BRANCH || edit->kind == GRAPH_EDIT_COMMON ||
           edit->kind == GRAPH_EDIT_EV0IDLE;
}

// Whether a common branch's edit is what decides its event in a motion.
static bool leaves_to_common(const GraphEdits *edits, int side, uint32_t motion, uint32_t event) {
    uint32_t both[GRAPH_SIDES];
    both[side] = motion;
    both[!side] = edits->partner[side][motion];
    for (int i = 0; i < GRAPH_SIDES; i++) {
        const GraphMotion *own = both[i] == GRAPH_NONE ? NULL : &edits->graph[i]->motions[both[i]];
        if (own != NULL &&
            (graph_forbids(own, event) || graph_find_window(own, 0, event) != NULL)) {
            return false;
        }
    }
    return true;
}

// Whether the edit acts in this state of one side.
static bool applies(const GraphEdits *edits, const GraphEdit *edit, int side, GraphMoment moment) {
    if (edit->kind == GRAPH_EDIT_FILL) {
        return moment.filling;
    }
    if (edit->kind == GRAPH_EDIT_COMMON) {
        return leaves_to_common(edits, side, moment.motion, edit->event);
    }
    return moment.source_frame >= edit->first && moment.source_frame <= edit->last;
}

// An edit of no one motion may act in any node.
static uint32_t first_node(const GraphLockstep *search, const GraphEdit *edit, int side) {
    return edit->motion[side] == GRAPH_NONE ? 0 : search->first_node[edit->motion[side]];
}

static uint32_t next_node(const GraphLockstep *search, const GraphEdit *edit, int side,
                          uint32_t node) {
    if (edit->motion[side] != GRAPH_NONE) {
        return search->nodes.items[node].next;
    }
    return node + 1 < search->nodes.count ? node + 1 : GRAPH_NONE;
}

// Fires the edit's event, if it has one, and waits for what that may have set off.
static bool splits_from(GraphWitnesses *witnesses, const GraphEdit *edit, GraphPair pair,
                        GraphSteps *tail) {
    tail->count = 0;
    if (takes_event(edit)) {
        graph_add_step(witnesses->arena, tail, edit->event, 0);
        if (!graph_pair_tick(&witnesses->players, &pair, edit->event)) {
            return true;
        }
        if (is_in_step(&witnesses->players, &pair)) {
            return false;
        }
    }
    return wait_for_split(witnesses, pair, tail);
}

static GraphSteps joined(Arena *arena, GraphSteps head, const GraphSteps *tail) {
    for (size_t i = 0; i < tail->count; i++) {
        graph_add_step(arena, &head, tail->items[i].event, 0);
        VEC_LAST(&head).count += tail->items[i].count - 1;
    }
    return head;
}

// A node that mere waiting leads to has been waited through already.
static bool is_waited_for(const GraphLockstep *search, uint32_t node) {
    const GraphNode *at = &search->nodes.items[node];
    const GraphPlayers *players = &search->players;
    return node != 0 && (at->event == 0 || at->event == players->unused_event) &&
           moment_of(players, &search->nodes.items[at->parent].pair, GRAPH_OLD).motion ==
               moment_of(players, &at->pair, GRAPH_OLD).motion;
}

// `tried` tells whether the two graphs reach the edit together at all.
static GraphSteps witness_together(GraphWitnesses *witnesses, const GraphEdit *edit, bool *tried) {
    const GraphLockstep *search = &witnesses->together;
    GraphPlayers *players = &witnesses->players;
    GraphSteps tail = {0};
    uint32_t node = first_node(search, edit, GRAPH_OLD);
    for (; node != GRAPH_NONE && !is_spent(witnesses);
         node = next_node(search, edit, GRAPH_OLD, node)) {
        GraphPair pair = search->nodes.items[node].pair;
        players->ticks++;
        if (!applies(witnesses->edits, edit, GRAPH_OLD, moment_of(players, &pair, GRAPH_OLD)) ||
            (takes_event(edit) ? !is_in_step(players, &pair) : is_waited_for(search, node))) {
            continue;
        }
        *tried = true;
        if (splits_from(witnesses, edit, pair, &tail)) {
            return joined(witnesses->arena, graph_path_to(witnesses->arena, search, node), &tail);
        }
    }
    return (GraphSteps){0};
}

static const GraphLockstep *search_alone(GraphWitnesses *witnesses, int side) {
    if (witnesses->alone[side].nodes.count == 0) {
        const Graph *graph = witnesses->players.graph[side];
        const GraphPlayer *player = witnesses->players.player[side];
        GraphPlayers one = {
            {graph, graph}, {player, player}, NULL, witnesses->players.unused_event, 0};
        witnesses->alone[side] = graph_lockstep(witnesses->arena, one);
    }
    return &witnesses->alone[side];
}

// Replays the input, and lengthens it if the traces have not parted by its end.
static bool confirm(GraphWitnesses *witnesses, GraphSteps *input) {
    GraphPair pair = graph_pair_start(&witnesses->players);
    for (size_t i = 0; i < input->count; i++) {
        for (uint32_t tick = 0; tick < input->items[i].count; tick++) {
            if (!graph_pair_tick(&witnesses->players, &pair, input->items[i].event)) {
                return true;
            }
        }
    }
    return wait_for_split(witnesses, pair, input);
}

static GraphSteps witness_alone(GraphWitnesses *witnesses, const GraphEdit *edit, int side) {
    if (edit->kind == GRAPH_EDIT_MOTION && edit->motion[side] == GRAPH_NONE) {
        return (GraphSteps){0};
    }
    const GraphLockstep *search = search_alone(witnesses, side);
    uint32_t node = first_node(search, edit, side);
    for (; node != GRAPH_NONE && !is_spent(witnesses); node = next_node(search, edit, side, node)) {
        GraphMoment moment = moment_of(&search->players, &search->nodes.items[node].pair, side);
        witnesses->players.ticks++;
        if (!applies(witnesses->edits, edit, side, moment)) {
            continue;
        }
        GraphSteps input = graph_path_to(witnesses->arena, search, node);
        if (takes_event(edit)) {
            graph_add_step(witnesses->arena, &input, edit->event, 0);
        }
        if (confirm(witnesses, &input)) {
            return input;
        }
    }
    return (GraphSteps){0};
}

// Entries that differ only in what no trace can show: a start that the fill-up clamps away, or a
// hold on a motion that never ends.
static bool entries_look_alike(const GraphEdits *edits, const GraphEdit *edit) {
    uint32_t target[GRAPH_SIDES];
    Hidden hidden[GRAPH_SIDES] = {{0}};
    bool no_fill[GRAPH_SIDES] = {false};
    for (int side = 0; side < GRAPH_SIDES; side++) {
        const GraphEntry *entry = edit->entry[side];
        target[side] = entry == NULL ? edit->motion[side] : entry->motion;
        if (entry != NULL) {
            GraphMoment entered = {.motion = entry->motion, .source_frame = entry->start};
            entered.filling = target[side] != edit->motion[side];
            entered.hold = entry->hold;
            hidden[side] = hidden_of(edits->graph[side], entered);
            hidden[side].resume = entry->no_fill ? entry->start : hidden[side].resume;
            no_fill[side] = entry->no_fill;
        }
    }
    return target[GRAPH_OLD] != GRAPH_NONE && target[GRAPH_NEW] != GRAPH_NONE &&
           edits->partner[GRAPH_OLD][target[GRAPH_OLD]] == target[GRAPH_NEW] &&
           no_fill[GRAPH_OLD] == no_fill[GRAPH_NEW] &&
           hidden[GRAPH_OLD].hold == hidden[GRAPH_NEW].hold &&
           hidden[GRAPH_OLD].resume == hidden[GRAPH_NEW].resume;
}

GraphSteps graph_witness(GraphWitnesses *witnesses, const GraphEdit *edit) {
    GraphSteps input = {0};
    if (edit->kind == GRAPH_EDIT_IDLE) {
        graph_add_step(witnesses->arena, &input, 0, 0);
        return input;
    }
    if (witnesses->together.split_node == GRAPH_NONE) {
        return input;
    }
    bool tried = false;
    const GraphEdits *edits = witnesses->edits;
    bool start_together =
        edits->partner[GRAPH_OLD][edits->graph[GRAPH_OLD]->idle] == edits->graph[GRAPH_NEW]->idle;
    if (edit->kind != GRAPH_EDIT_MOTION && start_together) {
        input = witness_together(witnesses, edit, &tried);
    }
    if (tried || (edit->kind == GRAPH_EDIT_BRANCH && entries_look_alike(edits, edit))) {
        return input;
    }
    input = witness_alone(witnesses, edit, GRAPH_NEW);
    return input.count > 0 ? input : witness_alone(witnesses, edit, GRAPH_OLD);
}
