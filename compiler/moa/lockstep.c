// A breadth-first search over pairs of states.
//
// From each pair it tries no event, a stranger, and the events for which the motion has rules of
// its own. A common branch leads to the same pair from everywhere but for the directions of round
// trips, so it is tried once for each of those four cases and not once for each pair.
#include "moa/lockstep.h"

#include <string.h>

#define DIRECTION_CASES 4

// What the search keeps of a motion once it is reached.
typedef struct Visit {
    uint32_t last_node;
    MoaEventSet events; // for which it has rules of its own
    MoaPair *outcomes;  // what each led to last
} Visit;

typedef struct Explorer {
    Arena *arena;
    MoaLockstep *search;
    uint32_t *slots; // a hash table of node numbers, counted from 1
    size_t slot_count;
    Visit *visits;                        // of each old motion
    MoaEventSet untried[DIRECTION_CASES]; // common events
} Explorer;

MoaPair moa_pair_start(const MoaPlayers *players) {
    MoaPair pair;
    animc_motion_init(players->machine[MOA_OLD], &pair.state[MOA_OLD]);
    animc_motion_init(players->machine[MOA_NEW], &pair.state[MOA_NEW]);
    return pair;
}

static void advance(MoaPlayers *players, MoaPair *pair, uint32_t event) {
    players->ticks++;
    animc_motion_tick(players->machine[MOA_OLD], &pair->state[MOA_OLD], event);
    if (players->partner == NULL) {
        pair->state[MOA_NEW] = pair->state[MOA_OLD];
    } else {
        animc_motion_tick(players->machine[MOA_NEW], &pair->state[MOA_NEW], event);
    }
}

// Whether the two states print the same line of a trace.
static bool look_alike(const MoaPlayers *players, const MoaPair *pair) {
    if (players->partner == NULL) {
        return true;
    }
    animc_pose a = animc_motion_pose(players->machine[MOA_OLD], &pair->state[MOA_OLD]);
    animc_pose b = animc_motion_pose(players->machine[MOA_NEW], &pair->state[MOA_NEW]);
    bool filling = a.fill_length > 0;
    return players->partner[a.motion] == b.motion && filling == (b.fill_length > 0) &&
           (filling ? a.fill_step == b.fill_step : a.frame == b.frame);
}

bool moa_pair_tick(MoaPlayers *players, MoaPair *pair, uint32_t event) {
    advance(players, pair, event);
    return look_alike(players, pair);
}

static uint32_t *find_slot(const Explorer *explorer, const MoaPair *pair) {
    uint32_t hash = 0;
    for (int side = 0; side < MOA_SIDES; side++) {
        hash = animc_mix(animc_mix(hash ^ pair->state[side].words[0]) + pair->state[side].words[1]);
    }
    for (size_t at = hash;; at++) {
        uint32_t *slot = &explorer->slots[at & (explorer->slot_count - 1)];
        if (*slot == 0 ||
            memcmp(&explorer->search->nodes.items[*slot - 1].pair, pair, sizeof *pair) == 0) {
            return slot;
        }
    }
}

static void grow_slots(Explorer *explorer) {
    explorer->slot_count = explorer->slot_count == 0 ? 1024 : explorer->slot_count * 2;
    explorer->slots = ARENA_ARRAY(explorer->arena, uint32_t, explorer->slot_count);
    for (uint32_t i = 0; i < explorer->search->nodes.count; i++) {
        *find_slot(explorer, &explorer->search->nodes.items[i].pair) = i + 1;
    }
}

static void add_node(Explorer *explorer, MoaPair pair, uint32_t parent, uint32_t event) {
    MoaLockstep *search = explorer->search;
    if (search->nodes.count * 2 >= explorer->slot_count) {
        grow_slots(explorer);
    }
    uint32_t *slot = find_slot(explorer, &pair);
    if (*slot != 0) {
        return;
    }
    uint32_t number = (uint32_t)search->nodes.count;
    VEC_PUSH(explorer->arena, &search->nodes, (MoaNode){pair, parent, event, MOA_NONE});
    *slot = number + 1;
    uint32_t motion = moa_moment(search->players.machine[MOA_OLD], &pair.state[MOA_OLD]).motion;
    if (search->first_node[motion] == MOA_NONE) {
        search->first_node[motion] = number;
    } else {
        search->nodes.items[explorer->visits[motion].last_node].next = number;
    }
    explorer->visits[motion].last_node = number;
}

// False if the traces part.
static bool arrive(Explorer *explorer, MoaPair pair, uint32_t node, uint32_t event) {
    MoaLockstep *search = explorer->search;
    if (look_alike(&search->players, &pair)) {
        add_node(explorer, pair, node, event);
        return true;
    }
    if (search->split_node == MOA_NONE) {
        search->split_node = node;
        search->split_event = event;
    }
    return false;
}

static bool try_event(Explorer *explorer, uint32_t node, uint32_t event) {
    MoaPair pair = explorer->search->nodes.items[node].pair;
    advance(&explorer->search->players, &pair, event);
    return arrive(explorer, pair, node, event);
}

// Most frames of a motion lead an event to one pair, which then needs no look in the large table.
static void try_own_events(Explorer *explorer, uint32_t node, const MoaMotion *const *motions,
                           uint32_t motion) {
    MoaLockstep *search = explorer->search;
    Visit *visit = &explorer->visits[motion];
    bool is_first = search->first_node[motion] == node;
    if (is_first) {
        visit->events = moa_own_events(explorer->arena, motions[MOA_OLD], motions[MOA_NEW]);
        visit->outcomes = ARENA_ARRAY(explorer->arena, MoaPair, visit->events.count);
    }
    for (size_t i = 0; i < visit->events.count; i++) {
        MoaPair pair = search->nodes.items[node].pair;
        advance(&search->players, &pair, visit->events.items[i]);
        if (is_first || memcmp(&pair, &visit->outcomes[i], sizeof pair) != 0) {
            visit->outcomes[i] = pair;
            arrive(explorer, pair, node, visit->events.items[i]);
        }
    }
}

static void try_commons(Explorer *explorer, uint32_t node, const MoaMotion *const *motions,
                        MoaEventSet *untried) {
    const MoaGraph *const *graphs = explorer->search->players.graph;
    size_t kept = 0;
    for (size_t i = 0; i < untried->count; i++) {
        uint32_t event = untried->items[i];
        bool from_anywhere = true;
        bool has_own_rule = false;
        for (int side = 0; side < MOA_SIDES; side++) {
            from_anywhere &= moa_find_common(graphs[side], event) != NULL;
            has_own_rule |= motions[side]->common == event || moa_forbids(motions[side], event) ||
                            moa_find_window(motions[side], 0, event) != NULL;
        }
        // An event that only one side has can pass unseen, at the end of a clamp motion.
        if (has_own_rule || (try_event(explorer, node, event) && !from_anywhere)) {
            untried->items[kept++] = event;
        }
    }
    untried->count = kept;
}

static void expand(Explorer *explorer, uint32_t node) {
    const MoaPlayers *players = &explorer->search->players;
    MoaPair pair = explorer->search->nodes.items[node].pair;
    MoaMoment before = moa_moment(players->machine[MOA_OLD], &pair.state[MOA_OLD]);
    MoaMoment after = moa_moment(players->machine[MOA_NEW], &pair.state[MOA_NEW]);
    const MoaMotion *motions[MOA_SIDES] = {&players->graph[MOA_OLD]->motions[before.motion],
                                           &players->graph[MOA_NEW]->motions[after.motion]};
    try_event(explorer, node, 0);
    if (motions[MOA_OLD]->ev0idle || motions[MOA_NEW]->ev0idle) {
        try_event(explorer, node, players->stranger);
    }
    try_own_events(explorer, node, motions, before.motion);
    for (int side = 0; side < MOA_SIDES; side++) {
        if (motions[side]->common != 0) {
            try_event(explorer, node, motions[side]->common);
        }
    }
    int directions = (before.backwards ? 2 : 0) + (after.backwards ? 1 : 0);
    try_commons(explorer, node, motions, &explorer->untried[directions]);
}

MoaLockstep moa_lockstep(Arena *arena, MoaPlayers players) {
    uint32_t motion_count = players.graph[MOA_OLD]->motion_count;
    MoaLockstep search = {.players = players, .split_node = MOA_NONE};
    search.first_node = ARENA_ARRAY(arena, uint32_t, motion_count);
    memset(search.first_node, 0xFF, motion_count * sizeof(uint32_t));
    Explorer explorer = {
        .arena = arena,
        .search = &search,
        .visits = ARENA_ARRAY(arena, Visit, motion_count),
    };
    for (size_t i = 0; i < DIRECTION_CASES; i++) {
        explorer.untried[i] =
            moa_common_events(arena, players.graph[MOA_OLD], players.graph[MOA_NEW]);
    }
    add_node(&explorer, moa_pair_start(&players), MOA_NONE, 0);
    for (uint32_t node = 0; node < search.nodes.count && !search.exhausted; node++) {
        expand(&explorer, node);
        search.exhausted =
            search.nodes.count > MOA_MAX_PAIRS || search.players.ticks > MOA_MAX_PAIR_TICKS;
    }
    return search;
}

void moa_input_add(Arena *arena, MoaInput *input, uint32_t event) {
    if (input->count > 0 && VEC_LAST(input).event == event) {
        VEC_LAST(input).count++;
    } else {
        VEC_PUSH(arena, input, (MoaTicks){event, 1});
    }
}

MoaInput moa_path_to(Arena *arena, const MoaLockstep *search, uint32_t node) {
    MoaInput input = {0};
    for (; node != 0; node = search->nodes.items[node].parent) {
        moa_input_add(arena, &input, search->nodes.items[node].event);
    }
    for (size_t i = 0; i < input.count / 2; i++) {
        MoaTicks swapped = input.items[i];
        input.items[i] = input.items[input.count - 1 - i];
        input.items[input.count - 1 - i] = swapped;
    }
    return input;
}
