// Lines two lists of rules up, as a text diff does with lines.
//
// Each rule gets a key that is equal on both sides exactly when the rule says the same. The longest
// common subsequence of the keys is unchanged. Of the rest, equal keys are a rule that moved, and
// rules with the same trigger or target are one that changed.
#include "graph/review/rules/edits.h"

#include <string.h>

// Lists whose differing parts have more pairs of rules than this are not lined up, and count as
// replaced. That is still true, only less helpful.
#define MOST_CELLS 1000000

typedef struct RuleList {
    uint32_t first; // in its graph
    uint32_t count;
    uint32_t *keys;
    bool *is_matched;
} RuleList;

typedef struct Aligner {
    Arena *arena;
    Arena *scratch;
    RuleEdits *edits;
    Names keys;
    uint32_t motion[GRAPH_SIDES];
    RuleList lists[GRAPH_SIDES];
} Aligner;

RuleEdit graph_rule_edit(RuleEditKind kind, uint32_t old_motion, uint32_t new_motion) {
    return (RuleEdit){
        .kind = kind, .motion = {old_motion, new_motion}, .rule = {GRAPH_NONE, GRAPH_NONE}};
}

// ---- Keys ----

typedef VEC(uint64_t) Key;

static int compare_words(const void *left, const void *right) {
    return COMPARE(*(const uint64_t *)left, *(const uint64_t *)right);
}

static int compare_pairs(const void *left, const void *right) {
    int order = compare_words(left, right);
    return order != 0 ? order
                      : compare_words((const uint64_t *)left + 1, (const uint64_t *)right + 1);
}

// Sorts what was pushed since `start`, and ends it with its length so that parts cannot merge.
static void end_set(Arena *arena, Key *key, size_t start, size_t width) {
    size_t count = key->count - start;
    sort_stable(arena, key->items + start, count / width, width * sizeof(uint64_t),
                width == 1 ? compare_words : compare_pairs);
    VEC_PUSH(arena, key, count);
}

// A motion's number in the new graph. Those that only the old one has come after.
static uint64_t motion_key(const GraphPairing *pairing, int side, uint32_t motion) {
    uint32_t number = side == GRAPH_NEW ? motion : pairing->partner[GRAPH_OLD][motion];
    return number != GRAPH_NONE ? number : (uint64_t)GRAPH_MAX_MOTIONS + motion;
}

static uint32_t key_of(Aligner *aligner, int side, const GraphRule *rule) {
    Arena *arena = aligner->scratch;
    const GraphPairing *pairing = &aligner->edits->pairing;
    // A rule that keeps to the default blend is not edited when the default is.
    bool has_default = rule->blend == pairing->graph[side]->blend;
    const uint64_t fields[] = {rule->trigger,     rule->first,
                               rule->last,        motion_key(pairing, side, rule->target),
                               rule->start,       has_default ? GRAPH_NONE : rule->blend,
                               rule->restart,     rule->hold,
                               rule->who.inverted};
    Key key = {0};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        VEC_PUSH(arena, &key, fields[i]);
    }
    size_t start = key.count;
    for (uint32_t i = 0; i < rule->event_count; i++) {
        VEC_PUSH(arena, &key, graph_paired_event(pairing, side, rule->events[i]));
    }
    end_set(arena, &key, start, 1);
    start = key.count;
    for (uint32_t i = 0; i < rule->term_count; i++) {
        VEC_PUSH(arena, &key, graph_paired_flags(pairing, side, rule->terms[i].set));
        VEC_PUSH(arena, &key, graph_paired_flags(pairing, side, rule->terms[i].clear));
    }
    end_set(arena, &key, start, 2);
    start = key.count;
    for (uint32_t i = 0; rule->owner == GRAPH_NONE && i < rule->who.count; i++) {
        if (pairing->partner[side][rule->who.motions[i]] != GRAPH_NONE) {
            VEC_PUSH(arena, &key, motion_key(pairing, side, rule->who.motions[i]));
        }
    }
    end_set(arena, &key, start, 1);
    return names_add(arena, &aligner->keys,
                     (Str){(const char *)key.items, key.count * sizeof(uint64_t)}, NULL);
}

static RuleList list_of(Aligner *aligner, int side) {
    const Graph *graph = aligner->edits->pairing.graph[side];
    uint32_t motion = aligner->motion[side];
    RuleList list = {.count = graph->shared_rule_count};
    if (motion != GRAPH_NONE) {
        list.first = graph->motions[motion].first_rule;
        list.count = graph->motions[motion].rule_count;
    }
    list.keys = ARENA_ARRAY(aligner->scratch, uint32_t, list.count);
    list.is_matched = ARENA_ARRAY(aligner->scratch, bool, list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        list.keys[i] = key_of(aligner, side, &graph->rules[list.first + i]);
    }
    return list;
}

// ---- Lining up ----

static void match(Aligner *aligner, uint32_t old_place, uint32_t new_place) {
    aligner->lists[GRAPH_OLD].is_matched[old_place] = true;
    aligner->lists[GRAPH_NEW].is_matched[new_place] = true;
}

// Returns whether what is left unmatched is small enough to compare pair by pair.
static bool match_unchanged(Aligner *aligner) {
    const uint32_t *a = aligner->lists[GRAPH_OLD].keys;
    const uint32_t *b = aligner->lists[GRAPH_NEW].keys;
    uint32_t start = 0;
    uint32_t a_end = aligner->lists[GRAPH_OLD].count;
    uint32_t b_end = aligner->lists[GRAPH_NEW].count;
    for (; start < a_end && start < b_end && a[start] == b[start]; start++) {
        match(aligner, start, start);
    }
    while (a_end > start && b_end > start && a[a_end - 1] == b[b_end - 1]) {
        match(aligner, --a_end, --b_end);
    }
    size_t rows = a_end - start + 1;
    size_t columns = b_end - start + 1;
    if ((uint64_t)rows * columns > MOST_CELLS) {
        return false;
    }
    // Cell (i, j) is the length of the longest common subsequence from those two places on.
    uint32_t *cells = ARENA_ARRAY(aligner->scratch, uint32_t, rows * columns);
    for (size_t i = rows - 1; i-- > 0;) {
        for (size_t j = columns - 1; j-- > 0;) {
            uint32_t *cell = &cells[(i * columns) + j];
            uint32_t skipping = cell[1] > cell[columns] ? cell[1] : cell[columns];
            *cell = a[start + i] == b[start + j] ? cell[columns + 1] + 1 : skipping;
        }
    }
    for (uint32_t i = 0, j = 0; i + 1 < rows && j + 1 < columns;) {
        const uint32_t *cell = &cells[(i * columns) + j];
        if (a[start + i] == b[start + j]) {
            match(aligner, start + i++, start + j++);
        } else if (cell[columns] >= cell[1]) {
            i++;
        } else {
            j++;
        }
    }
    return true;
}

enum { SAME_TARGET = 1, SAME_TRIGGER = 2, SAME_KEY = 4 };

static unsigned likeness(const Aligner *aligner, uint32_t old_place, uint32_t new_place) {
    const GraphPairing *pairing = &aligner->edits->pairing;
    const RuleList *lists = aligner->lists;
    if (lists[GRAPH_OLD].keys[old_place] == lists[GRAPH_NEW].keys[new_place]) {
        return SAME_KEY;
    }
    const GraphRule *a = &pairing->graph[GRAPH_OLD]->rules[lists[GRAPH_OLD].first + old_place];
    const GraphRule *b = &pairing->graph[GRAPH_NEW]->rules[lists[GRAPH_NEW].first + new_place];
    bool same_trigger =
        a->trigger == b->trigger && (a->event_count == 0 || b->event_count == 0 ||
                                     graph_paired_event(pairing, GRAPH_OLD, a->events[0]) ==
                                         graph_paired_event(pairing, GRAPH_NEW, b->events[0]));
    return (same_trigger ? SAME_TRIGGER : 0U) |
           (pairing->partner[GRAPH_OLD][a->target] == b->target ? SAME_TARGET : 0U);
}

// By place in the new list: the place of the old rule that it was, or GRAPH_NONE. The most alike
// pair up first.
static uint32_t *pair_changed(Aligner *aligner, bool is_affordable) {
    RuleList *lists = aligner->lists;
    uint32_t *former = ARENA_ARRAY(aligner->scratch, uint32_t, lists[GRAPH_NEW].count);
    for (uint32_t j = 0; j < lists[GRAPH_NEW].count; j++) {
        former[j] = GRAPH_NONE;
    }
    for (unsigned wanted = is_affordable ? SAME_KEY : 0; wanted > 0; wanted--) {
        for (uint32_t j = 0; j < lists[GRAPH_NEW].count; j++) {
            for (uint32_t i = 0; i < lists[GRAPH_OLD].count && !lists[GRAPH_NEW].is_matched[j];
                 i++) {
                if (!lists[GRAPH_OLD].is_matched[i] && likeness(aligner, i, j) == wanted) {
                    match(aligner, i, j);
                    former[j] = i;
                }
            }
        }
    }
    return former;
}

static void add_rule_edit(Aligner *aligner, uint32_t old_place, uint32_t new_place) {
    RuleEdits *edits = aligner->edits;
    const uint32_t places[GRAPH_SIDES] = {old_place, new_place};
    bool has_moved = old_place != GRAPH_NONE && new_place != GRAPH_NONE &&
                     likeness(aligner, old_place, new_place) == SAME_KEY;
    RuleEdit edit = graph_rule_edit(has_moved ? RULE_EDIT_ORDER : RULE_EDIT_RULE,
                                    aligner->motion[GRAPH_OLD], aligner->motion[GRAPH_NEW]);
    for (int side = 0; side < GRAPH_SIDES; side++) {
        if (places[side] != GRAPH_NONE) {
            edit.rule[side] = aligner->lists[side].first + places[side];
            edits->of_rule[side][edit.rule[side]] = (uint32_t)edits->list.count;
        }
    }
    VEC_PUSH(aligner->arena, &edits->list, edit);
}

static void compare_rules(Aligner *aligner, uint32_t old_motion, uint32_t new_motion) {
    RuleList *lists = aligner->lists;
    aligner->motion[GRAPH_OLD] = old_motion;
    aligner->motion[GRAPH_NEW] = new_motion;
    lists[GRAPH_OLD] = list_of(aligner, GRAPH_OLD);
    lists[GRAPH_NEW] = list_of(aligner, GRAPH_NEW);
    const uint32_t *former = pair_changed(aligner, match_unchanged(aligner));
    for (uint32_t j = 0; j < lists[GRAPH_NEW].count; j++) {
        if (former[j] != GRAPH_NONE || !lists[GRAPH_NEW].is_matched[j]) {
            add_rule_edit(aligner, former[j], j);
        }
    }
    for (uint32_t i = 0; i < lists[GRAPH_OLD].count; i++) {
        if (!lists[GRAPH_OLD].is_matched[i]) {
            add_rule_edit(aligner, i, GRAPH_NONE);
        }
    }
}

// ---- The whole graph ----

static void compare_settings(Arena *arena, RuleEdits *edits) {
    const GraphPairing *pairing = &edits->pairing;
    const Graph *before = pairing->graph[GRAPH_OLD];
    const Graph *after = pairing->graph[GRAPH_NEW];
    if (pairing->partner[GRAPH_OLD][before->idle] != after->idle) {
        VEC_PUSH(arena, &edits->list, graph_rule_edit(RULE_EDIT_IDLE, before->idle, after->idle));
    }
    if (before->blend != after->blend) {
        VEC_PUSH(arena, &edits->list, graph_rule_edit(RULE_EDIT_BLEND, GRAPH_NONE, GRAPH_NONE));
    }
    for (uint32_t i = 0; i < pairing->events.count; i++) {
        const GraphEvent *const *event = pairing->events.items[i].event;
        if ((event[GRAPH_OLD] != NULL ? event[GRAPH_OLD]->buffer : 0) !=
            (event[GRAPH_NEW] != NULL ? event[GRAPH_NEW]->buffer : 0)) {
            VEC_PUSH(arena, &edits->list,
                     graph_rule_edit(RULE_EDIT_BUFFER, GRAPH_NONE, GRAPH_NONE));
            VEC_LAST(&edits->list).event = i;
        }
    }
}

static void compare_motion(Aligner *aligner, uint32_t number) {
    RuleEdits *edits = aligner->edits;
    uint32_t partner = edits->pairing.partner[GRAPH_NEW][number];
    if (partner == GRAPH_NONE) {
        VEC_PUSH(aligner->arena, &edits->list,
                 graph_rule_edit(RULE_EDIT_MOTION, GRAPH_NONE, number));
        return;
    }
    const GraphMotion *before = &edits->pairing.graph[GRAPH_OLD]->motions[partner];
    const GraphMotion *after = &edits->pairing.graph[GRAPH_NEW]->motions[number];
    if (before->frames != after->frames || before->loop != after->loop ||
        before->jump != after->jump) {
        VEC_PUSH(aligner->arena, &edits->list, graph_rule_edit(RULE_EDIT_LENGTH, partner, number));
    }
    compare_rules(aligner, partner, number);
    graph_find_mark_edits(aligner->arena, edits, partner, number);
}

RuleEdits graph_find_rule_edits(Arena *arena, const Graph *old_graph, const Graph *new_graph) {
    RuleEdits edits = {.pairing = graph_pairing(arena, old_graph, new_graph),
                       .of_motion = ARENA_ARRAY(arena, RuleEditRun, new_graph->motion_count)};
    for (int side = 0; side < GRAPH_SIDES; side++) {
        size_t count = edits.pairing.graph[side]->rule_count;
        edits.of_rule[side] = ARENA_ARRAY(arena, uint32_t, count);
        for (size_t i = 0; i < count; i++) {
            edits.of_rule[side][i] = GRAPH_NONE;
        }
    }
    Aligner aligner = {.arena = arena, .scratch = arena_create(), .edits = &edits};
    compare_settings(arena, &edits);
    uint32_t first = (uint32_t)edits.list.count;
    compare_rules(&aligner, GRAPH_NONE, GRAPH_NONE);
    edits.of_shared_rules = (RuleEditRun){first, (uint32_t)edits.list.count - first};
    for (uint32_t i = 0; i < new_graph->motion_count; i++) {
        first = (uint32_t)edits.list.count;
        compare_motion(&aligner, i);
        edits.of_motion[i] = (RuleEditRun){first, (uint32_t)edits.list.count - first};
    }
    for (uint32_t i = 0; i < old_graph->motion_count; i++) {
        if (edits.pairing.partner[GRAPH_OLD][i] == GRAPH_NONE) {
            VEC_PUSH(arena, &edits.list, graph_rule_edit(RULE_EDIT_MOTION, i, GRAPH_NONE));
        }
    }
    arena_destroy(aligner.scratch);
    return edits;
}
