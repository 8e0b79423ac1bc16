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

/* `offered` and `own` are the places of two masks: those of the offered event and of the tick's
 * own. They differ on a silent tick with a buffered event, when the rules for both are asked. */
ANIMC_MOTION_HOT uint64_t animc_rules_that_hold(const animc_rule_table *table,
                                                const animc_rule_list *list, size_t offered,
                                                size_t own, uint32_t frame, uint32_t flags) {
    size_t events = table->graph->event_count;
    uint64_t rules =
        animc_rule_mask(table, list->masks, offered) | animc_rule_mask(table, list->masks, own);
    for (unsigned group = 0; group < table->flag_groups; group++) {
        size_t setting = (size_t)(flags >> (group * ANIMC_GROUP_FLAGS)) % ANIMC_GROUP_MASKS;
        rules &=
            animc_rule_mask(table, list->masks, ANIMC_MASKS_AT_FRAMES(events, group) + setting);
    }
    return rules &
           animc_rule_mask(table, list->masks,
                           ANIMC_MASKS_AT_FRAMES(events, table->flag_groups) +
                               (size_t)(frame < list->last_frame ? frame : list->last_frame));
}

/* The rules that hold, of each of the two lists. */
typedef struct animc_rule_hits {
    uint64_t shared;
    uint64_t own;
} animc_rule_hits;

ANIMC_MOTION_HOT bool animc_rule_table_search(const animc_rule_table *table, size_t motion,
                                              size_t offered, size_t own, uint32_t frame,
                                              uint32_t flags, animc_rule_hits *hits) {
    uint64_t shared = animc_rules_that_hold(table, &table->shared, offered, own, frame, flags) &
                      animc_rule_mask(table, table->shared_masks, motion);
    uint64_t rules =
        animc_rules_that_hold(table, &table->lists[motion], offered, own, frame, flags);
    hits->shared = shared;
    hits->own = rules;
    return (shared | rules) != 0;
}

/* Some rule must hold. */
ANIMC_MOTION_HOT const animc_action *
animc_rule_table_winner(const animc_rule_table *table, size_t motion, const animc_rule_hits *hits) {
    const animc_action *own_actions = table->lists[motion].actions;
    const animc_action *shared_actions = table->shared.actions;
    ANIMC_SETTLE(own_actions);
    ANIMC_SETTLE(shared_actions);
    const animc_action *actions = hits->shared != 0 ? shared_actions : own_actions;
    ANIMC_SETTLE(actions);
    return actions +
           animc_lowest_bit(hits->shared | (hits->own & (0u - (uint64_t)(hits->shared == 0))));
}

ANIMC_RULES_SHARED const animc_action *animc_rule_table_find(const animc_rule_table *table,
                                                             const animc_query *query) {
    size_t offered =
        query->at_end ? ANIMC_MASKS_AT_END : ANIMC_MASKS_AT_COLUMNS + (size_t)query->column;
    size_t motion = (size_t)query->motion;
    animc_rule_hits hits;
    return animc_rule_table_search(table, motion, offered,
                                   query->silent ? ANIMC_MASKS_AT_COLUMNS : offered, query->frame,
                                   query->flags, &hits)
               ? animc_rule_table_winner(table, motion, &hits)
               : NULL;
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
/* A crowd is ticked a block at a time, in passes. The first gives everyone the tick that it would
 * have if no rule held, in vectors. Each later pass deals with a list of those for which that was
 * not all, so that hardly a jump depends on what a single instance does. */
#define ANIMC_RULE_BLOCK 256u

/* Up to this many motions, each one's two watches are joined once for the whole crowd. */
#define ANIMC_RULE_JOINED 128u

typedef struct animc_rule_block {
    uint64_t watches[ANIMC_RULE_JOINED]; /* by motion */
    uint32_t clocks[ANIMC_RULE_BLOCK];   /* as they were before the tick */
    uint32_t motions[ANIMC_RULE_BLOCK];
    uint32_t columns[ANIMC_RULE_BLOCK];     /* of the tick's own event */
    uint32_t offered[ANIMC_RULE_BLOCK];     /* that, or else the buffered one's */
    uint32_t asks[ANIMC_RULE_BLOCK];        /* not 0 if some rule may hold */
    uint32_t blended[ANIMC_RULE_BLOCK];     /* not 0 if it is due because its blend is over... */
    uint32_t due[ANIMC_RULE_BLOCK];         /* ...or for any other reason */
    uint64_t shared_hits[ANIMC_RULE_BLOCK]; /* by place in `lanes` */
    uint64_t own_hits[ANIMC_RULE_BLOCK];
    uint16_t lanes[ANIMC_RULE_BLOCK + ANIMC_CROWD_SPARE];
    uint8_t *whats;
    uint8_t unwanted_whats[ANIMC_RULE_BLOCK];
} animc_rule_block;

#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 8
#define ANIMC_RULES_UNROLL _Pragma("GCC unroll 8")
#else
#define ANIMC_RULES_UNROLL
#endif

/* All that a motion watches: the flags that may be set, and above them those that may be clear. */
ANIMC_MOTION_HOT uint64_t animc_rule_table_watch(const animc_rule_table *table, size_t motion) {
    const animc_rule_watch *own = &table->lists[motion].watch;
    const animc_rule_watch *shared = &table->shared_watches[motion];
    return (own->set | (uint64_t)own->clear << 32) | (shared->set | (uint64_t)shared->clear << 32);
}

/* The first pass, over one group. Its counts are fixed, so compilers vectorise all but the loop
 * that reads tables. Numbers that fit are compared as signed, which every vector unit can do. */
ANIMC_MOTION_HOT void animc_rule_table_sweep(const animc_rule_table *table,
                                             animc_rule_block *restrict block, size_t at,
                                             uint32_t *restrict states,
                                             const uint32_t *restrict events,
                                             const uint32_t *restrict flags) {
    const animc_rule_graph *graph = table->graph;
    uint32_t clocks[ANIMC_CROWD_GROUP], words[ANIMC_CROWD_GROUP], ticks[ANIMC_CROWD_GROUP];
    uint64_t watches[ANIMC_CROWD_GROUP];
    uint32_t *motions = block->motions + at;
    uint32_t *columns = block->columns + at;
    uint8_t *whats = block->whats + at;
    for (size_t i = 0; i < ANIMC_CROWD_GROUP; i++) {
        whats[i] = 0;
    }
    for (size_t i = 0; i < ANIMC_CROWD_GROUP; i++) {
        clocks[i] = states[2 * i];
        words[i] = states[2 * i + 1];
        uint32_t motion = (clocks[i] & ANIMC_CLOCK_PLACE) >> graph->shape.frame_bits;
        motions[i] = motion & animc_all_if((int32_t)motion < (int32_t)graph->shape.motion_count);
        columns[i] = animc_rules_column(graph, events[i]);
    }
    ANIMC_RULES_UNROLL
    for (size_t i = 0; i < ANIMC_CROWD_GROUP; i++) {
        if (graph->shape.motion_count <= ANIMC_RULE_JOINED) {
            watches[i] = block->watches[motions[i]];
        } else {
            watches[i] = animc_rule_table_watch(table, motions[i]);
        }
        ticks[i] = graph->buffers != NULL ? graph->buffers[columns[i]] : 0;
    }
    for (size_t i = 0; i < ANIMC_CROWD_GROUP; i++) {
        uint32_t clock = clocks[i];
        uint32_t buffered = words[i] & ANIMC_BUFFER_COLUMN;
        buffered &=
            animc_all_if((columns[i] == 0) & ((int32_t)buffered <= (int32_t)graph->event_count));
        uint32_t due = animc_all_if(animc_clock_due(clock));
        block->clocks[at + i] = clock;
        block->offered[at + i] = columns[i] | buffered;
        block->asks[at + i] = columns[i] | buffered | (flags[i] & (uint32_t)watches[i]) |
                              (~flags[i] & (uint32_t)(watches[i] >> 32));
        block->blended[at + i] = due & clock & ANIMC_CLOCK_FILLING;
        block->due[at + i] = due & ~clock & ANIMC_CLOCK_FILLING;
        states[2 * i] = clock + (((clock >> ANIMC_PACE_SHIFT) - 1u) & ~due);
        states[2 * i + 1] = animc_buffer_next(words[i], columns[i], ticks[i]);
    }
}

/* Asks the rules. It leaves in `lanes` those for which one holds, and returns how many they are. */
ANIMC_MOTION_HOT size_t animc_rule_table_ask(const animc_rule_table *table,
                                             animc_rule_block *restrict block,
                                             const uint32_t *flags, size_t size) {
    const uint16_t *end = animc_crowd_list(block->lanes, block->asks, size);
    size_t won = 0;
    for (const uint16_t *next = block->lanes; next != end; next++) {
        size_t lane = *next;
        animc_rule_hits hits;
        bool wins = animc_rule_table_search(
            table, block->motions[lane], ANIMC_MASKS_AT_COLUMNS + (size_t)block->offered[lane],
            ANIMC_MASKS_AT_COLUMNS + (size_t)block->columns[lane],
            animc_clock_frame(&table->graph->shape, block->clocks[lane]), flags[lane], &hits);
        block->lanes[won] = (uint16_t)lane;
        block->shared_hits[won] = hits.shared;
        block->own_hits[won] = hits.own;
        won += wins;
    }
    return won;
}

/* Takes back the first pass's step, and obeys the rule. Where it does not switch, the last pass
 * makes the step again. */
ANIMC_MOTION_HOT void animc_rule_table_obey(const animc_rule_table *table,
                                            animc_rule_block *restrict block,
                                            uint32_t *restrict states, size_t won) {
    for (size_t i = 0; i < won; i++) {
        size_t lane = block->lanes[i];
        uint32_t words[3];
        words[0] = block->clocks[lane];
        uint32_t motion = block->motions[lane];
        animc_rule_hits hits;
        hits.shared = block->shared_hits[i];
        hits.own = block->own_hits[i];
        const animc_action *action = animc_rule_table_winner(table, motion, &hits);
        uint32_t took = action->how & ANIMC_TAKES_EVENT;
        words[1] = animc_buffer_taken(states[2 * lane + 1], took);
        bool switched = animc_rules_obey(table->graph, words, motion, action);
        states[2 * lane] = words[0];
        states[2 * lane + 1] = words[1];
        block->whats[lane] = (uint8_t)(took | (switched ? ANIMC_SWITCHED : 0));
        block->blended[lane] = 0;
        block->due[lane] = !switched;
    }
}

ANIMC_MOTION_HOT void animc_rule_table_advance(const animc_rule_table *table,
                                               animc_rule_finder *find, animc_rule_block *block,
                                               const uint32_t *due, uint32_t *states,
                                               const uint32_t *flags, size_t size) {
    const uint16_t *end = animc_crowd_list(block->lanes, due, size);
    for (const uint16_t *next = block->lanes; next != end; next++) {
        size_t lane = *next;
        uint32_t *words = states + 2 * lane;
        block->whats[lane] |= (uint8_t)animc_rules_advance(table->graph, find, words,
                                                           block->motions[lane], flags[lane]);
    }
}

/* `size` is a whole number of groups, and the states are not wide. */
ANIMC_MOTION_HOT void animc_rule_table_tick_block(const animc_rule_table *table,
                                                  animc_rule_finder *find, animc_rule_block *block,
                                                  uint32_t *states, const uint32_t *events,
                                                  const uint32_t *flags, size_t size) {
    for (size_t at = 0; at < size; at += ANIMC_CROWD_GROUP) {
        animc_rule_table_sweep(table, block, at, states + 2 * at, events + at, flags + at);
    }
    animc_rule_table_obey(table, block, states, animc_rule_table_ask(table, block, flags, size));
    animc_rule_table_advance(table, find, block, block->blended, states, flags, size);
    animc_rule_table_advance(table, find, block, block->due, states, flags, size);
}
#endif

/* An animc_rule_crowd_stepper. */
ANIMC_MOTION_HOT void animc_rule_table_tick_many(const animc_rule_table *table,
                                                 animc_rule_finder *find, animc_rule_stepper *step,
                                                 uint32_t *states, const uint32_t *events,
                                                 const uint32_t *flags, size_t count,
                                                 uint8_t *whats) {
#if ANIMC_CROWD_SWEEPS
    static const uint32_t no_flags[ANIMC_RULE_BLOCK] = {0};
    animc_rule_block block;
    size_t motion_count = table->graph->shape.motion_count;
    for (size_t i = 0;
         count >= ANIMC_CROWD_GROUP && motion_count <= ANIMC_RULE_JOINED && i < motion_count; i++) {
        block.watches[i] = animc_rule_table_watch(table, i);
    }
    for (size_t size; !table->graph->shape.wide && count >= ANIMC_CROWD_GROUP; count -= size) {
        size = count < ANIMC_RULE_BLOCK ? count - count % ANIMC_CROWD_GROUP : ANIMC_RULE_BLOCK;
        block.whats = whats != NULL ? whats : block.unwanted_whats;
        animc_rule_table_tick_block(table, find, &block, states, events,
                                    flags != NULL ? flags : no_flags, size);
        states += 2 * size;
        events += size;
        flags = flags != NULL ? flags + size : NULL;
        whats = whats != NULL ? whats + size : NULL;
    }
#else
    (void)find;
#endif
    animc_rules_tick_each(table->graph, step, states, events, flags, count, whats);
}

#endif
