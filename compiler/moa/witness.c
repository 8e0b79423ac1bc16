// The best witness keeps the two traces equal until the edit acts, so it starts from a pair of the
// lockstep search. Some edits lie wholly behind another difference, such as a branch of a motion
// that only a new branch leads to. Their witness is the way to them in one graph alone.
#include "moa/witness.h"

static uint32_t find_stranger(const MoaEdits *edits) {
    for (uint32_t number = 1;; number++) {
        if (moa_find_event(edits->graph[MOA_OLD], number) == NULL &&
            moa_find_event(edits->graph[MOA_NEW], number) == NULL) {
            return number;
        }
    }
}

MoaWitnesses moa_witnesses(Arena *arena, const MoaEdits *edits) {
    MoaPlayers players = {.partner = edits->partner[MOA_OLD], .stranger = find_stranger(edits)};
    for (int side = 0; side < MOA_SIDES; side++) {
        players.graph[side] = edits->graph[side];
        players.machine[side] = moa_machine(arena, edits->graph[side]);
    }
    return (MoaWitnesses){arena, edits, players, moa_lockstep(arena, players), {{.nodes = {0}}}};
}

static bool is_spent(const MoaWitnesses *witnesses) {
    return witnesses->players.ticks > MOA_MAX_PAIR_TICKS;
}

bool moa_witnesses_exhausted(const MoaWitnesses *witnesses) {
    return is_spent(witnesses) || witnesses->together.exhausted ||
           witnesses->alone[MOA_OLD].exhausted || witnesses->alone[MOA_NEW].exhausted;
}

// What a trace does not show yet, but will if the motion plays on.
typedef struct Hidden {
    uint32_t resume;
    bool hold;
    bool backwards;
} Hidden;

static bool can_end(const MoaGraph *graph, uint32_t motion) {
    return graph->motions[motion].loop == LOOP_CLAMP && motion != graph->idle;
}

static Hidden hidden_of(const MoaGraph *graph, MoaMoment moment) {
    const MoaMotion *motion = &graph->motions[moment.motion];
    uint32_t resume = moment.source_frame - moment.fill_step + graph->fill;
    return (Hidden){
        .resume = !moment.filling ? 0 : (resume < motion->frames ? resume : motion->frames - 1),
        .hold = moment.hold && can_end(graph, moment.motion),
        .backwards = moment.backwards && motion->loop == LOOP_ROUNDTRIP,
    };
}

static MoaMoment moment_of(const MoaPlayers *players, const MoaPair *pair, int side) {
    return moa_moment(players->machine[side], &pair->state[side]);
}

static bool is_in_step(const MoaPlayers *players, const MoaPair *pair) {
    Hidden a = hidden_of(players->graph[MOA_OLD], moment_of(players, pair, MOA_OLD));
    Hidden b = hidden_of(players->graph[MOA_NEW], moment_of(players, pair, MOA_NEW));
    return a.resume == b.resume && a.hold == b.hold && a.backwards == b.backwards;
}

// Lets the present motion play on. True if the traces part before it is over.
static bool wait_for_split(MoaWitnesses *witnesses, MoaPair pair, MoaInput *input) {
    MoaPlayers *players = &witnesses->players;
    uint32_t number = moment_of(players, &pair, MOA_OLD).motion;
    const MoaMotion *before = &players->graph[MOA_OLD]->motions[number];
    const MoaMotion *after =
        &players->graph[MOA_NEW]->motions[moment_of(players, &pair, MOA_NEW).motion];
    uint32_t event = before->ev0idle || after->ev0idle ? players->stranger : 0;
    uint32_t longest = (2 * before->frames) + MOA_MAX_FILL + 1; // a whole round trip
    for (uint32_t tick = 0; tick < longest; tick++) {
        moa_input_add(witnesses->arena, input, event);
        if (!moa_pair_tick(players, &pair, event)) {
            return true;
        }
        if (moment_of(players, &pair, MOA_OLD).motion != number) {
            break;
        }
    }
    return false;
}

static bool takes_event(const MoaEdit *edit) {
    return edit->kind == MOA_EDIT_BRANCH || edit->kind == MOA_EDIT_COMMON ||
           edit->kind == MOA_EDIT_EV0IDLE;
}

// Whether a common branch's edit is what decides its event in a motion.
static bool leaves_to_common(const MoaEdits *edits, int side, uint32_t motion, uint32_t event) {
    uint32_t both[MOA_SIDES];
    both[side] = motion;
    both[!side] = edits->partner[side][motion];
    for (int i = 0; i < MOA_SIDES; i++) {
        const MoaMotion *own = both[i] == MOA_NONE ? NULL : &edits->graph[i]->motions[both[i]];
        if (own != NULL && (moa_forbids(own, event) || moa_find_window(own, 0, event) != NULL)) {
            return false;
        }
    }
    return true;
}

// Whether the edit acts in this state of one side.
static bool applies(const MoaEdits *edits, const MoaEdit *edit, int side, MoaMoment moment) {
    if (edit->kind == MOA_EDIT_FILL) {
        return moment.filling;
    }
    if (edit->kind == MOA_EDIT_COMMON) {
        return leaves_to_common(edits, side, moment.motion, edit->event);
    }
    return moment.source_frame >= edit->first && moment.source_frame <= edit->last;
}

// An edit of no one motion may act in any node.
static uint32_t first_node(const MoaLockstep *search, const MoaEdit *edit, int side) {
    return edit->motion[side] == MOA_NONE ? 0 : search->first_node[edit->motion[side]];
}

static uint32_t next_node(const MoaLockstep *search, const MoaEdit *edit, int side, uint32_t node) {
    if (edit->motion[side] != MOA_NONE) {
        return search->nodes.items[node].next;
    }
    return node + 1 < search->nodes.count ? node + 1 : MOA_NONE;
}

// Fires the edit's event, if it has one, and waits for what that may have set off.
static bool splits_from(MoaWitnesses *witnesses, const MoaEdit *edit, MoaPair pair,
                        MoaInput *tail) {
    tail->count = 0;
    if (takes_event(edit)) {
        moa_input_add(witnesses->arena, tail, edit->event);
        if (!moa_pair_tick(&witnesses->players, &pair, edit->event)) {
            return true;
        }
        if (is_in_step(&witnesses->players, &pair)) {
            return false;
        }
    }
    return wait_for_split(witnesses, pair, tail);
}

static MoaInput joined(Arena *arena, MoaInput head, const MoaInput *tail) {
    for (size_t i = 0; i < tail->count; i++) {
        moa_input_add(arena, &head, tail->items[i].event);
        VEC_LAST(&head).count += tail->items[i].count - 1;
    }
    return head;
}

// A node that mere waiting leads to has been waited through already.
static bool is_waited_for(const MoaLockstep *search, uint32_t node) {
    const MoaNode *at = &search->nodes.items[node];
    const MoaPlayers *players = &search->players;
    return node != 0 && (at->event == 0 || at->event == players->stranger) &&
           moment_of(players, &search->nodes.items[at->parent].pair, MOA_OLD).motion ==
               moment_of(players, &at->pair, MOA_OLD).motion;
}

// `tried` tells whether the two graphs reach the edit together at all.
static MoaInput witness_together(MoaWitnesses *witnesses, const MoaEdit *edit, bool *tried) {
    const MoaLockstep *search = &witnesses->together;
    MoaPlayers *players = &witnesses->players;
    MoaInput tail = {0};
    uint32_t node = first_node(search, edit, MOA_OLD);
    for (; node != MOA_NONE && !is_spent(witnesses);
         node = next_node(search, edit, MOA_OLD, node)) {
        MoaPair pair = search->nodes.items[node].pair;
        players->ticks++;
        if (!applies(witnesses->edits, edit, MOA_OLD, moment_of(players, &pair, MOA_OLD)) ||
            (takes_event(edit) ? !is_in_step(players, &pair) : is_waited_for(search, node))) {
            continue;
        }
        *tried = true;
        if (splits_from(witnesses, edit, pair, &tail)) {
            return joined(witnesses->arena, moa_path_to(witnesses->arena, search, node), &tail);
        }
    }
    return (MoaInput){0};
}

static const MoaLockstep *search_alone(MoaWitnesses *witnesses, int side) {
    if (witnesses->alone[side].nodes.count == 0) {
        const MoaGraph *graph = witnesses->players.graph[side];
        const animc_motion_graph *machine = witnesses->players.machine[side];
        MoaPlayers one = {{graph, graph}, {machine, machine}, NULL, witnesses->players.stranger, 0};
        witnesses->alone[side] = moa_lockstep(witnesses->arena, one);
    }
    return &witnesses->alone[side];
}

// Replays the input, and lengthens it if the traces have not parted by its end.
static bool confirm(MoaWitnesses *witnesses, MoaInput *input) {
    MoaPair pair = moa_pair_start(&witnesses->players);
    for (size_t i = 0; i < input->count; i++) {
        for (uint32_t tick = 0; tick < input->items[i].count; tick++) {
            if (!moa_pair_tick(&witnesses->players, &pair, input->items[i].event)) {
                return true;
            }
        }
    }
    return wait_for_split(witnesses, pair, input);
}

static MoaInput witness_alone(MoaWitnesses *witnesses, const MoaEdit *edit, int side) {
    if (edit->kind == MOA_EDIT_MOTION && edit->motion[side] == MOA_NONE) {
        return (MoaInput){0};
    }
    const MoaLockstep *search = search_alone(witnesses, side);
    uint32_t node = first_node(search, edit, side);
    for (; node != MOA_NONE && !is_spent(witnesses); node = next_node(search, edit, side, node)) {
        MoaMoment moment = moment_of(&search->players, &search->nodes.items[node].pair, side);
        witnesses->players.ticks++;
        if (!applies(witnesses->edits, edit, side, moment)) {
            continue;
        }
        MoaInput input = moa_path_to(witnesses->arena, search, node);
        if (takes_event(edit)) {
            moa_input_add(witnesses->arena, &input, edit->event);
        }
        if (confirm(witnesses, &input)) {
            return input;
        }
    }
    return (MoaInput){0};
}

// Entries that differ only in what no trace can show: a start that the fill-up clamps away, or a
// hold on a motion that never ends.
static bool entries_look_alike(const MoaEdits *edits, const MoaEdit *edit) {
    uint32_t target[MOA_SIDES];
    Hidden hidden[MOA_SIDES] = {{0}};
    bool no_fill[MOA_SIDES] = {false};
    for (int side = 0; side < MOA_SIDES; side++) {
        const MoaEntry *entry = edit->entry[side];
        target[side] = entry == NULL ? edit->motion[side] : entry->motion;
        if (entry != NULL) {
            MoaMoment entered = {.motion = entry->motion, .source_frame = entry->start};
            entered.filling = target[side] != edit->motion[side];
            entered.hold = entry->hold;
            hidden[side] = hidden_of(edits->graph[side], entered);
            hidden[side].resume = entry->no_fill ? entry->start : hidden[side].resume;
            no_fill[side] = entry->no_fill;
        }
    }
    return target[MOA_OLD] != MOA_NONE && target[MOA_NEW] != MOA_NONE &&
           edits->partner[MOA_OLD][target[MOA_OLD]] == target[MOA_NEW] &&
           no_fill[MOA_OLD] == no_fill[MOA_NEW] && hidden[MOA_OLD].hold == hidden[MOA_NEW].hold &&
           hidden[MOA_OLD].resume == hidden[MOA_NEW].resume;
}

MoaInput moa_witness(MoaWitnesses *witnesses, const MoaEdit *edit) {
    MoaInput input = {0};
    if (edit->kind == MOA_EDIT_IDLE) {
        moa_input_add(witnesses->arena, &input, 0);
        return input;
    }
    if (witnesses->together.split_node == MOA_NONE) {
        return input;
    }
    bool tried = false;
    const MoaEdits *edits = witnesses->edits;
    bool start_together =
        edits->partner[MOA_OLD][edits->graph[MOA_OLD]->idle] == edits->graph[MOA_NEW]->idle;
    if (edit->kind != MOA_EDIT_MOTION && start_together) {
        input = witness_together(witnesses, edit, &tried);
    }
    if (tried || (edit->kind == MOA_EDIT_BRANCH && entries_look_alike(edits, edit))) {
        return input;
    }
    input = witness_alone(witnesses, edit, MOA_NEW);
    return input.count > 0 ? input : witness_alone(witnesses, edit, MOA_OLD);
}
