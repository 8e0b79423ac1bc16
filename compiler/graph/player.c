// Plays the packed layout from memory. A plain graph's tables come from machine.c.
#include "graph/player.h"

#include "base/hash.h"
#include "graph/machine.h"
#include "graph/rule_layout.h"
#include "runtime/animc_motion_carry.h"
#include "runtime/animc_motion_packed.h"
#include "runtime/animc_motion_rules_packed.h"

// Just one of `branches` and `form.rules` is set.
struct GraphPlayer {
    const Graph *graph;
    const animc_motion_graph *branches;
    animc_save_form form;
};

static const uint16_t *pack_list(Arena *arena, const RuleLayout *layout, uint32_t motion,
                                 RuleParts *parts) {
    VEC(uint16_t) cells = {0};
    RuleList list = graph_rule_list(layout->graph, motion);
    for (const GraphRule *rule = list.begin; rule != list.end; rule++) {
        if (!graph_rule_is_laid(rule)) {
            continue;
        }
        graph_rule_parts(arena, layout, rule, parts);
        VEC_RESERVE(arena, &cells, cells.count + 2 * parts->count);
        for (size_t i = 0; i < parts->count; i++) {
            cells.count += graph_part_cells(parts->items[i], cells.items + cells.count);
        }
    }
    VEC_PUSH(arena, &cells, ANIMC_NO_MORE_RULES);
    return cells.items;
}

static void pack_rules(Arena *arena, GraphPlayer *player) {
    const Graph *graph = player->graph;
    const RuleLayout *layout = graph_lay_out_rules(arena, graph);
    animc_motion_info *infos = ARENA_ARRAY(arena, animc_motion_info, graph->motion_count);
    const void **lists = ARENA_ARRAY(arena, const void *, graph->motion_count);
    RuleParts parts = {0};
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        infos[i] = graph_rule_motion_info(layout, i);
        lists[i] = pack_list(arena, layout, i, &parts);
    }
    uint32_t *numbers = ARENA_ARRAY(arena, uint32_t, layout->event_count + 1);
    uint32_t *hashes = ARENA_ARRAY(arena, uint32_t, layout->event_count + 1);
    uint8_t *buffers = ARENA_ARRAY(arena, uint8_t, layout->event_count + 2);
    for (uint32_t i = 0; i < layout->event_count; i++) {
        const GraphEvent *event = &layout->events[i];
        numbers[i + 1] = event->number;
        buffers[i + 1] = (uint8_t)event->buffer;
        hashes[i + 1] = event->buffer != 0 ? hash32(str_of(event->name)) : 0;
    }
    animc_rule_graph *rules = ARENA_NEW(arena, animc_rule_graph);
    *rules = (animc_rule_graph){
        .shape = layout->shape,
        .event_count = layout->event_count,
        .long_cells = true,
        .motions = infos,
        .events = layout->has_event_list ? numbers : NULL,
        .buffers = layout->has_buffers ? buffers : NULL,
        .shared_rules = pack_list(arena, layout, GRAPH_NONE, &parts),
        .motion_rules = lists,
    };
    player->form = (animc_save_form){.shape = &rules->shape,
                                     .motions = infos,
                                     .rules = rules,
                                     .event_hashes = layout->has_buffers ? hashes : NULL};
}

const GraphPlayer *graph_player(Arena *arena, const Graph *graph) {
    GraphPlayer *player = ARENA_NEW(arena, GraphPlayer);
    player->graph = graph;
    if (graph->plain) {
        player->branches = graph_machine(arena, graph);
        player->form.shape = &player->branches->shape;
        player->form.motions = player->branches->motions;
    } else {
        pack_rules(arena, player);
    }
    uint32_t *hashes = ARENA_ARRAY(arena, uint32_t, graph->motion_count);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        hashes[i] = hash32(str_of(graph->motions[i].name));
    }
    player->form.motion_hashes = hashes;
    player->form.fingerprint = graph->fingerprint;
    return player;
}

GraphState graph_start(const GraphPlayer *player) {
    GraphState state = {{0}};
    if (player->branches != NULL) {
        animc_words_init(player->form.shape, state.words);
    } else {
        animc_rules_init(player->form.rules, state.words);
    }
    return state;
}

unsigned graph_tick(const GraphPlayer *player, GraphState *state, uint32_t event, uint32_t flags) {
    if (player->branches == NULL) {
        return animc_rules_tick(player->form.rules, state->words, event, flags);
    }
    if (animc_clock_quiet(state->words[0], event)) {
        state->words[0] = animc_clock_next(state->words[0]);
        return 0;
    }
    return animc_packed_tick_any(state->words, event, player->branches);
}

animc_pose graph_pose(const GraphPlayer *player, const GraphState *state) {
    return player->branches != NULL
               ? animc_words_pose(player->form.shape, player->form.motions, state->words)
               : animc_rules_pose(player->form.rules, state->words);
}

uint32_t graph_cues(const GraphPlayer *player, const GraphState *state) {
    if (player->branches != NULL || animc_rules_arrival(player->form.rules, state->words) == 0) {
        return 0;
    }
    animc_pose pose = graph_pose(player, state);
    const GraphMotion *motion = &player->graph->motions[pose.motion];
    uint32_t cues = 0;
    for (uint32_t i = 0; i < motion->cue_count && motion->cues[i].frame <= pose.frame; i++) {
        cues |= motion->cues[i].frame == pose.frame ? UINT32_C(1) << motion->cues[i].cue : 0;
    }
    return cues;
}

bool graph_play(const GraphPlayer *player, GraphState *state, uint32_t motion, uint32_t frame,
                bool blend) {
    uint32_t length = blend ? player->graph->blend : 0;
    return player->branches != NULL
               ? animc_words_play(player->form.shape, player->form.motions, state->words, motion,
                                  frame, length != 0)
               : animc_rules_play(player->form.rules, state->words, motion, frame, length);
}

GraphMoment graph_state_moment(const GraphPlayer *player, const GraphState *state) {
    uint32_t clock = state->words[0];
    animc_pose pose = graph_pose(player, state);
    GraphMoment moment = {
        .motion = pose.motion,
        .source_frame = animc_clock_frame(player->form.shape, clock),
        .fill_step = pose.fill_step,
        .fill_frame = pose.fill_frame,
        .filling = pose.fill_length != 0,
        .hold = (clock & ANIMC_CLOCK_HOLD) != 0,
        .backwards = (clock & ANIMC_CLOCK_BACK) != 0,
        .fresh = clock >= ANIMC_CLOCK_FRESH,
        .fill_length = pose.fill_length,
    };
    if (player->branches == NULL) {
        moment.buffered = animc_rules_buffered(player->form.rules, state->words);
        moment.buffer_ticks = (state->words[1] & ANIMC_BUFFER_FIELDS) >> ANIMC_BUFFER_TICKS_SHIFT;
    }
    return moment;
}

unsigned graph_carry(const GraphPlayer *from, const GraphState *state, const GraphPlayer *to,
                     GraphState *carried) {
    uint8_t bytes[ANIMC_CHARACTER_SAVE_SIZE];
    animc_named_save(&from->form, state->words, bytes);
    *carried = graph_start(to);
    return animc_named_carry(&to->form, carried->words, bytes, sizeof bytes);
}

// ---- Why a tick does what it does ----

GraphVerdict graph_rule_verdict(const GraphRule *rule, GraphMoment moment, uint32_t event,
                                uint32_t flags) {
    if (!graph_rule_covers(rule, moment.motion)) {
        return GRAPH_OTHER_MOTION;
    }
    uint32_t offered = event != 0 ? event : moment.buffered;
    if ((rule->trigger == GRAPH_ON_EVENT && !graph_rule_has_event(rule, offered)) ||
        (rule->trigger == GRAPH_ON_NONE && event != 0)) {
        return GRAPH_OTHER_EVENT;
    }
    if (moment.source_frame < rule->first) {
        return GRAPH_TOO_EARLY;
    }
    if (moment.source_frame > rule->last) {
        return GRAPH_TOO_LATE;
    }
    return graph_rule_is_true(rule, flags) ? GRAPH_HOLDS : GRAPH_CONDITION_FALSE;
}

static uint32_t first_rule_that_holds(const Graph *graph, GraphMoment moment, uint32_t event,
                                      uint32_t flags, bool at_end) {
    uint32_t at = GRAPH_NONE;
    while ((at = graph_next_rule(graph, moment.motion, at)) != GRAPH_NONE &&
           ((graph->rules[at].trigger == GRAPH_ON_END) != at_end ||
            graph_rule_verdict(&graph->rules[at], moment, event, flags) != GRAPH_HOLDS)) {
    }
    return at;
}

GraphDecision graph_decide(const GraphPlayer *player, const GraphState *state, uint32_t event,
                           uint32_t flags) {
    const Graph *graph = player->graph;
    GraphMoment moment = graph_state_moment(player, state);
    GraphDecision decision = {.offered = event != 0 ? event : moment.buffered,
                              .rule = first_rule_that_holds(graph, moment, event, flags, false),
                              .end_rule = GRAPH_NONE};
    if (decision.rule != GRAPH_NONE) {
        const GraphRule *rule = &graph->rules[decision.rule];
        decision.takes_event = rule->trigger == GRAPH_ON_EVENT;
        if (rule->target != moment.motion || rule->restart) {
            return decision;
        }
        moment.hold = rule->hold;
    }
    const GraphMotion *motion = &graph->motions[moment.motion];
    bool is_idle = moment.motion == graph->idle;
    bool may_end = !moment.fresh || (is_idle && motion->frames == 1);
    if (may_end && motion->loop == LOOP_CLAMP && !moment.filling && !moment.hold &&
        moment.source_frame == motion->frames - 1) {
        decision.end_rule = first_rule_that_holds(graph, moment, event, flags, true);
        decision.ends = !is_idle || decision.end_rule != GRAPH_NONE;
    }
    return decision;
}
