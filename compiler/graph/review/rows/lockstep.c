// A breadth-first search over pairs of states.
//
// From each pair it tries no event, an unused one, and the events for which the motion has rules of
// its own. A common branch leads to the same pair from everywhere but for the directions of round
// trips, so it is tried once for each of those four cases and not once for each pair.
#include "graph/review/rows/lockstep.h"

#include <string.h>

#define DIRECTION_CASES 4

// What the search keeps of a motion once it is reached.
typedef struct Visit {
    uint32_t last_node;
    GraphEventSet events; // for which it has rules of its own
    GraphPair *outcomes;  // what each led to last
} Visit;

typedef struct Explorer {
    Arena *arena;
    GraphLockstep *search;
    uint32_t *slots; // a hash table of node numbers, counted from 1
    size_t slot_count;
    Visit *visits;                          // of each old motion
    GraphEventSet untried[DIRECTION_CASES]; // common events
} Explorer;

GraphPair graph_pair_start(const GraphPlayers *players) {
    GraphPair pair;
    pair.state[GRAPH_OLD] = graph_start(players->player[GRAPH_OLD]);
    pair.state[GRAPH_NEW] = graph_start(players->player[GRAPH_NEW]);
    return pair;
}

static void advance(GraphPlayers *players, GraphPair *pair, uint32_t event) {
    players->ticks++;
    graph_tick(players->player[GRAPH_OLD], &pair->state[GRAPH_OLD], event, 0);
    if (players->partner == NULL) {
        pair->state[GRAPH_NEW] = pair->state[GRAPH_OLD];
    } else {
        graph_tick(players->player[GRAPH_NEW], &pair->state[GRAPH_NEW], event, 0);
    }
}

// Whether the two states print the same line of a trace.
static bool look_alike(const GraphPlayers *players, const GraphPair *pair) {
    if (players->partner == NULL) {
        return true;
    }
    animc_pose a = graph_pose(players->player[GRAPH_OLD], &pair->state[GRAPH_OLD]);
    animc_pose b = graph_pose(players->player[GRAPH_NEW], &pair->state[GRAPH_NEW]);
    bool filling = a.fill_length > 0;
    return players->partner[a.motion] == b.motion && filling == (b.fill_length > 0) &&
           (filling ? a.fill_step == b.fill_step : a.frame == b.frame);
}

bool graph_pair_tick(GraphPlayers *players, GraphPair *pair, uint32_t event) {
    advance(players, pair, event);
    return look_alike(players, pair);
}

static uint32_t *find_slot(const Explorer *explorer, const GraphPair *pair) {
    uint32_t hash = 0;
    for (int side = 0; side < GRAPH_SIDES; side++) {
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

static void add_node(Explorer *explorer, GraphPair pair, uint32_t parent, uint32_t event) {
    GraphLockstep *search = explorer->search;
    if (search->nodes.count * 2 >= explorer->slot_count) {
        grow_slots(explorer);
    }
    uint32_t *slot = find_slot(explorer, &pair);
    if (*slot != 0) {
        return;
    }
    uint32_t number = (uint32_t)search->nodes.count;
    VEC_PUSH(explorer->arena, &search->nodes, (GraphNode){pair, parent, event, GRAPH_NONE});
    *slot = number + 1;
    uint32_t motion =
        graph_state_moment(search->players.player[GRAPH_OLD], &pair.state[GRAPH_OLD]).motion;
    if (search->first_node[motion] == GRAPH_NONE) {
        search->first_node[motion] = number;
    } else {
        search->nodes.items[explorer->visits[motion].last_node].next = number;
    }
    explorer->visits[motion].last_node = number;
}

// False if the traces part.
static bool arrive(Explorer *explorer, GraphPair pair, uint32_t node, uint32_t event) {
    GraphLockstep *search = explorer->search;
    if (look_alike(&search->players, &pair)) {
        add_node(explorer, pair, node, event);
        return true;
    }
    if (search->split_node == GRAPH_NONE) {
        search->split_node = node;
        search->split_event = event;
    }
    return false;
}

static bool try_event(Explorer *explorer, uint32_t node, uint32_t event) {
    GraphPair pair = explorer->search->nodes.items[node].pair;
    advance(&explorer->search->players, &pair, event);
    return arrive(explorer, pair, node, event);
}

// Most frames of a motion lead an event to one pair, which then needs no look in the large table.
static void try_own_events(Explorer *explorer, uint32_t node, const GraphMotion *const *motions,
                           uint32_t motion) {
    GraphLockstep *search = explorer->search;
    Visit *visit = &explorer->visits[motion];
    bool is_first = search->first_node[motion] == node;
    if (is_first) {
        visit->events = graph_own_events(explorer->arena, motions[GRAPH_OLD], motions[GRAPH_NEW]);
        visit->outcomes = ARENA_ARRAY(explorer->arena, GraphPair, visit->events.count);
    }
    for (size_t i = 0; i < visit->events.count; i++) {
        GraphPair pair = search->nodes.items[node].pair;
        advance(&search->players, &pair, visit->events.items[i]);
        if (is_first || memcmp(&pair, &visit->outcomes[i], sizeof pair) != 0) {
            visit->outcomes[i] = pair;
            arrive(explorer, pair, node, visit->events.items[i]);
        }
    }
}

static void try_commons(Explorer *explorer, uint32_t node, const GraphMotion *const *motions,
                        GraphEventSet *untried) {
    const Graph *const *graphs = explorer->search->players.graph;
    size_t kept = 0;
    for (size_t i = 0; i < untried->count; i++) {
        uint32_t event = untried->items[i];
        bool from_anywhere = true;
        bool has_own_rule = false;
        for (int side = 0; side < GRAPH_SIDES; side++) {
            from_anywhere &= graph_find_common(graphs[side], event) != NULL;
            has_own_rule |= motions[side]->common == event || graph_forbids(motions[side], event) ||
                            graph_find_window(motions[side], 0, event) != NULL;
        }
        // An event that only one side has can pass unseen, at the end of a clamp motion.
        if (has_own_rule || (try_event(explorer, node, event) && !from_anywhere)) {
            untried->items[kept++] = event;
        }
    }
    untried->count = kept;
}

static void expand(Explorer *explorer, uint32_t node) {
    const GraphPlayers *players = &explorer->search->players;
    GraphPair pair = explorer->search->nodes.items[node].pair;
    GraphMoment before = graph_state_moment(players->player[GRAPH_OLD], &pair.state[GRAPH_OLD]);
    GraphMoment after = graph_state_moment(players->player[GRAPH_NEW], &pair.state[GRAPH_NEW]);
    const GraphMotion *motions[GRAPH_SIDES] = {&players->graph[GRAPH_OLD]->motions[before.motion],
                                               &players->graph[GRAPH_NEW]->motions[after.motion]};
    try_event(explorer, node, 0);
    if (motions[GRAPH_OLD]->ev0idle || motions[GRAPH_NEW]->ev0idle) {
        try_event(explorer, node, players->unused_event);
    }
    try_own_events(explorer, node, motions, before.motion);
    for (int side = 0; side < GRAPH_SIDES; side++) {
        if (motions[side]->common != 0) {
            try_event(explorer, node, motions[side]->common);
        }
    }
    int directions = (before.backwards ? 2 : 0) + (after.backwards ? 1 : 0);
    try_commons(explorer, node, motions, &explorer->untried[directions]);
}

GraphLockstep graph_lockstep(Arena *arena, GraphPlayers players) {
    uint32_t motion_count = players.graph[GRAPH_OLD]->motion_count;
    GraphLockstep search = {.players = players, .split_node = GRAPH_NONE};
    search.first_node = ARENA_ARRAY(arena, uint32_t, motion_count);
    memset(search.first_node, 0xFF, motion_count * sizeof(uint32_t));
    Explorer explorer = {
        .arena = arena,
        .search = &search,
        .visits = ARENA_ARRAY(arena, Visit, motion_count),
    };
    for (size_t i = 0; i < DIRECTION_CASES; i++) {
        explorer.untried[i] =
            graph_common_events(arena, players.graph[GRAPH_OLD], players.graph[GRAPH_NEW]);
    }
    add_node(&explorer, graph_pair_start(&players), GRAPH_NONE, 0);
    for (uint32_t node = 0; node < search.nodes.count && !search.exhausted; node++) {
        expand(&explorer, node);
        search.exhausted =
            search.nodes.count > GRAPH_MAX_PAIRS || search.players.ticks > GRAPH_MAX_PAIR_TICKS;
    }
    return search;
}

GraphSteps graph_path_to(Arena *arena, const GraphLockstep *search, uint32_t node) {
    GraphSteps input = {0};
    for (; node != 0; node = search->nodes.items[node].parent) {
        graph_add_step(arena, &input, search->nodes.items[node].event, 0);
    }
    for (size_t i = 0; i < input.count / 2; i++) {
        GraphStep swapped = input.items[i];
        input.items[i] = input.items[input.count - 1 - i];
        input.items[input.count - 1 - i] = swapped;
    }
    return input;
}
