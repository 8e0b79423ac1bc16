/* The table layout of a graph of rules: the winning rule is found in constant time, and without a
 * jump that depends on the event or the flags. For generated code.
 *
 * Each list of rules (a motion's own, and the shared ones) numbers its rules from 0 in the order
 * that they are tried. A rule whose condition has several alternatives takes a number for each. A
 * set of rules is then a mask, and the list's index has one mask for each thing that can be asked:
 *
 *     the `on end` rules
 *     for each column, the rules that answer to that event; column 0 has those for no event
 *     for each group of four flags and each of its 16 settings, the rules that agree with it
 *     for each frame, the rules that are open on it; the last mask stands for all later frames
 *
 * The rules that hold are the AND of one mask of each kind, and the winner is its lowest bit. */
#ifndef ANIMC_MOTION_RULES_TABLE_H
#define ANIMC_MOTION_RULES_TABLE_H

#include "animc_motion_crowd.h"
#include "animc_motion_rules_step.h"

#define ANIMC_GROUP_FLAGS 4u
#define ANIMC_GROUP_MASKS 16u

/* Where each kind of mask starts in an index. The flags of group g start where the frames would if
 * there were g groups. */
#define ANIMC_MASKS_AT_END 0u
#define ANIMC_MASKS_AT_COLUMNS 1u
#define ANIMC_MASKS_AT_FRAMES(event_count, groups)                                                 \
    (ANIMC_MASKS_AT_COLUMNS + (event_count) + 2u + (groups)*ANIMC_GROUP_MASKS)

/* On a tick without an event no rule can hold, unless one of `set` is set or one of `clear` is
 * clear. A crowd uses this to pass over most of its members. */
typedef struct animc_rule_watch {
    uint32_t set;
    uint32_t clear;
} animc_rule_watch;

typedef struct animc_rule_list {
    const animc_action *actions; /* by the rule's number */
    uint32_t last_frame;         /* that has a mask */
    animc_rule_watch watch;
    const void *masks;
} animc_rule_list;

/* It is always a constant, which the C compiler folds into the functions below. */
typedef struct animc_rule_table {
    const animc_rule_graph *graph;
    const animc_rule_list *lists; /* by motion */
    unsigned mask_bits;
    unsigned flag_groups;
    animc_rule_list shared;
    const void *shared_masks;               /* by motion: the shared rules that cover it... */
    const animc_rule_watch *shared_watches; /* ...and what those watch */
} animc_rule_table;

/* Of the line in a generated file that has all that any edit may change. */
#define ANIMC_RULE_FINGERPRINT_OF(fingerprint, mask_bits, idle_never_ends) fingerprint
#define ANIMC_RULE_MASK_OF(fingerprint, mask_bits, idle_never_ends) uint##mask_bits##_t
#define ANIMC_RULE_IDLE_OF(fingerprint, mask_bits, idle_never_ends) idle_never_ends

ANIMC_MOTION_HOT uint64_t animc_rule_mask(const animc_rule_table *table, const void *masks,
                                          size_t at) {
    return table->mask_bits == 8    ? ((const uint8_t *)masks)[at]
           : table->mask_bits == 16 ? ((const uint16_t *)masks)[at]
           : table->mask_bits == 32 ? ((const uint32_t *)masks)[at]
                                    : ((const uint64_t *)masks)[at];
}

/* The number of the lowest bit that is set; there must be one. */
ANIMC_MOTION_HOT size_t animc_lowest_bit(uint64_t mask) {
#if defined(__GNUC__) && ANIMC_CROWD_SWEEPS
    return (size_t)__builtin_ctzll(mask);
#else
    size_t bit = 0;
    for (; !(mask & 1u); mask >>= 1) {
        bit++;
    }
    return bit;
#endif
}

ANIMC_MOTION_HOT uint64_t animc_rules_that_hold(const animc_rule_table *table,
                                                const animc_rule_list *list,
                                                const animc_query *query) {
    size_t events = table->graph->event_count;
    uint64_t rules = animc_rule_mask(table, list->masks, ANIMC_MASKS_AT_END);
    if (!query->at_end) {
        /* A buffered event is offered on a silent tick, so the rules for both are asked. */
        rules =
            animc_rule_mask(table, list->masks, ANIMC_MASKS_AT_COLUMNS + (size_t)query->column) |
            (animc_rule_mask(table, list->masks, ANIMC_MASKS_AT_COLUMNS) &
             (0u - (uint64_t)query->silent));
    }
    for (unsigned group = 0; group < table->flag_groups; group++) {
        size_t setting = (size_t)(query->flags >> (group * ANIMC_GROUP_FLAGS)) % ANIMC_GROUP_MASKS;
        rules &=
            animc_rule_mask(table, list->masks, ANIMC_MASKS_AT_FRAMES(events, group) + setting);
    }
    size_t frame = (size_t)(query->frame < list->last_frame ? query->frame : list->last_frame);
    return rules & animc_rule_mask(table, list->masks,
                                   ANIMC_MASKS_AT_FRAMES(events, table->flag_groups) + frame);
}

/* Sets `holding` to 0 if no rule holds. The action is then a harmless one. */
ANIMC_MOTION_HOT const animc_action *animc_rule_table_search(const animc_rule_table *table,
                                                             const animc_query *query,
                                                             uint64_t *holding) {
    const animc_rule_list *list = &table->lists[query->motion];
    uint64_t own = animc_rules_that_hold(table, list, query);
    uint64_t shared = animc_rules_that_hold(table, &table->shared, query) &
                      animc_rule_mask(table, table->shared_masks, (size_t)query->motion);
    const animc_action *own_actions = list->actions;
    ANIMC_SETTLE(own_actions);
    ANIMC_SETTLE(own);
    const animc_action *actions = shared != 0 ? table->shared.actions : own_actions;
    uint64_t rules = shared != 0 ? shared : own;
    ANIMC_SETTLE(actions);
    ANIMC_SETTLE(rules);
    *holding = rules;
    return actions + animc_lowest_bit(rules | (rules == 0));
}

ANIMC_MOTION_HOT const animc_action *animc_rule_table_find(const animc_rule_table *table,
                                                           const animc_query *query) {
    uint64_t holding;
    const animc_action *action = animc_rule_table_search(table, query, &holding);
    return holding != 0 ? action : NULL;
}

/* Not 0 if the rules have to be asked, or the buffer has to be looked after. */
ANIMC_MOTION_HOT uint32_t animc_rule_table_attention(const animc_rule_table *table,
                                                     const uint32_t *words, uint32_t event,
                                                     uint32_t flags) {
    size_t motion = animc_rules_motion(table->graph, words);
    const animc_rule_watch *own = &table->lists[motion].watch;
    const animc_rule_watch *shared = &table->shared_watches[motion];
    return event | (words[1] & ANIMC_BUFFER_FIELDS) | (flags & (own->set | shared->set)) |
           (~flags & (own->clear | shared->clear));
}

/* `step` is animc_rules_apply over this table. */
ANIMC_MOTION_HOT unsigned animc_rule_table_tick(const animc_rule_table *table,
                                                unsigned (*step)(uint32_t *words, uint32_t event,
                                                                 uint32_t flags),
                                                uint32_t *words, uint32_t event, uint32_t flags) {
    if (animc_rule_table_attention(table, words, event, flags) != 0 || animc_clock_due(words[0])) {
        return step(words, event, flags);
    }
    words[0] = animc_clock_next(words[0]);
    return 0;
}

#if ANIMC_CROWD_SWEEPS
#define ANIMC_RULE_BLOCK 512u

/* Ticks a block of a crowd in passes. Each pass lists those that need the next one, so that no
 * jump depends on what a single instance does. */
ANIMC_MOTION_HOT void animc_rule_table_tick_block(const animc_rule_table *table,
                                                  animc_rule_finder *find, uint32_t *states,
                                                  const uint32_t *events, const uint32_t *flags,
                                                  size_t flag_stride, size_t size, uint8_t *whats) {
    const animc_rule_graph *graph = table->graph;
    size_t stride = animc_rules_words(graph);
    uint16_t asked[ANIMC_RULE_BLOCK], won[ANIMC_RULE_BLOCK], due[ANIMC_RULE_BLOCK];
    const animc_action *actions[ANIMC_RULE_BLOCK];
    size_t asked_count = 0, won_count = 0, due_count = 0;

    /* Those that need no attention move on by a frame. */
    for (size_t i = 0; i < size; i++) {
        uint32_t *words = states + i * stride;
        uint32_t clock = words[0];
        uint32_t needs =
            animc_rule_table_attention(table, words, events[i], flags[i * flag_stride]);
        bool is_busy = (needs | animc_clock_due(clock)) != 0;
        words[0] = animc_pick(is_busy, clock, animc_clock_next(clock));
        whats[i] = 0;
        asked[asked_count] = (uint16_t)i;
        asked_count += is_busy;
    }
    /* The others ask their rules. If none holds and the clock is not due, they move on too. */
    for (size_t i = 0; i < asked_count; i++) {
        size_t lane = asked[i];
        uint32_t *words = states + lane * stride;
        uint32_t clock = words[0];
        uint32_t column = animc_rules_column(graph, events[lane]);
        animc_query query;
        uint64_t holding;
        animc_rules_ask(graph, words, column, flags[lane * flag_stride], &query);
        const animc_action *action = animc_rule_table_search(table, &query, &holding);
        bool wins = holding != 0;
        bool is_due = animc_clock_due(clock);
        animc_rules_buffer(graph, words, column, action->how & (unsigned)wins);
        words[0] = animc_pick(wins | is_due, clock, animc_clock_next(clock));
        actions[won_count] = action;
        won[won_count] = (uint16_t)lane;
        won_count += wins;
        due[due_count] = (uint16_t)lane;
        due_count += is_due & !wins;
    }
    for (size_t i = 0; i < won_count; i++) {
        uint32_t *words = states + won[i] * stride;
        bool switched =
            animc_rules_obey(graph, words, animc_rules_motion(graph, words), actions[i]);
        whats[won[i]] =
            (uint8_t)((actions[i]->how & ANIMC_TAKES_EVENT) | (switched ? ANIMC_SWITCHED : 0));
        if (!switched) {
            due[due_count++] = won[i];
        }
    }
    for (size_t i = 0; i < due_count; i++) {
        uint32_t *words = states + due[i] * stride;
        whats[due[i]] |= (uint8_t)animc_rules_advance(
            graph, find, words, animc_rules_motion(graph, words), flags[due[i] * flag_stride]);
    }
}
#endif

/* An animc_rule_crowd_stepper. */
ANIMC_MOTION_HOT void animc_rule_table_tick_many(const animc_rule_table *table,
                                                 animc_rule_finder *find, animc_rule_stepper *step,
                                                 uint32_t *states, const uint32_t *events,
                                                 const uint32_t *flags, size_t count,
                                                 uint8_t *whats) {
#if ANIMC_CROWD_SWEEPS
    static const uint32_t no_flags = 0;
    uint8_t unwanted[ANIMC_RULE_BLOCK];
    (void)step;
    for (size_t at = 0; at < count; at += ANIMC_RULE_BLOCK) {
        animc_rule_table_tick_block(table, find, states + at * animc_rules_words(table->graph),
                                    events + at, flags != NULL ? flags + at : &no_flags,
                                    flags != NULL,
                                    count - at < ANIMC_RULE_BLOCK ? count - at : ANIMC_RULE_BLOCK,
                                    whats != NULL ? whats + at : unwanted);
    }
#else
    (void)find;
    animc_rules_tick_each(table->graph, step, states, events, flags, count, whats);
#endif
}

#endif
