/* The table layout: any event is looked up in constant time, and with hardly a jump that depends
 * on it, since mispredicted jumps are most of what a tick costs on a desktop. For generated code.
 *
 *     slot = slots[ANIMC_TABLE_SLOT(event)]               no match unless slot.event == event
 *     rule = cells[motion * columns + slot.column]        or, where that is 0, slot.common
 *     while (frame > rules[rule].last) rule++             a cell's windows end in a no-match
 *
 * With a one-word state, rules and motions hold whole states, which the C compiler works out from
 * the macros below. Such states are exactly those that animc_motion_apply would make. */
#ifndef ANIMC_MOTION_TABLE_H
#define ANIMC_MOTION_TABLE_H

#include "animc_motion_crowd.h"

typedef struct animc_table_slot {
    uint32_t event;
    uint16_t column;
    uint16_t common;
} animc_table_slot;

typedef struct animc_table_rule {
    uint32_t entry; /* the next state, or an ANIMC_ENTRY if that is wide; 0 for no match */
    uint16_t last;
    uint16_t
        extra; /* the top ten bits that differ while round trips run back; if wide, the target */
} animc_table_rule;

/* Both arrays are indexed by the direction of round trips. */
typedef struct animc_table_motion {
    uint32_t playing[2]; /* at frame 0 */
    uint32_t after_end[2];
    uint16_t last;
    uint16_t what_end; /* the flags of the tick that reaches after_end */
} animc_table_motion;

/* It is always a constant, which the C compiler folds into the functions below. */
typedef struct animc_table {
    const animc_motion_shape *shape;
    const animc_motion_info *infos;
    const animc_table_motion *motions; /* NULL if the state is wide */
    const animc_table_slot *slots;
    const animc_table_rule *rules;
    const uint16_t *cells;
    const uint32_t *long_cells; /* instead, where there are more than 65,535 rules */
    uint32_t columns;
    uint32_t multiplier;
    uint32_t slot_bits;
    uint32_t to_idle;
} animc_table;

/* ---- Initialisers. A "top" is the top ten bits of a clock, so that it fits an enumerator. ---- */

#define ANIMC_TOP_SHIFT 22
#define ANIMC_TOP(pace, alarm, ev0idle) (((pace) + 1) << 8 | ((alarm)&63) << 2 | (ev0idle) << 1)

#define ANIMC_TABLE_SLOT(event, multiplier, bits)                                                  \
    ((uint32_t)((uint32_t)(event) * (uint32_t)(multiplier)) >> (32 - (bits)))

/* The top of a motion that is playing, and what running back changes in it. */
#define ANIMC_TABLE_TOP(frames, loop, ev0idle)                                                     \
    ((loop) == ANIMC_LOOP_STOP ? ANIMC_TOP(0, frames, ev0idle) : ANIMC_TOP(1, (frames)-1, ev0idle))
#define ANIMC_TABLE_TURN(frames, loop)                                                             \
    ((loop) == ANIMC_LOOP_ROUNDTRIP ? ANIMC_TOP(1, (frames)-1, 0) | 1 : 1)

/* `place` is the motion, shifted. */
#define ANIMC_TABLE_STATE(top, place) ((uint32_t)(top) << ANIMC_TOP_SHIFT | (uint32_t)(place))
#define ANIMC_TABLE_ENTRY(top, place, start, how, fill)                                            \
    ((uint32_t)(((how)&1 ? 512 | ((start + fill - 1) & 63) << 2 | (top & 2) : top) << 3 | how)     \
         << 19 |                                                                                   \
     place | start)

#define ANIMC_TABLE_NO_MATCH                                                                       \
    { 0, 0xFFFF, 0 }

/* The state that follows a motion's last frame. `other` is its top in the other direction. */
#define ANIMC_TABLE_END(top, other, place, frames, loop, jump, ends, to_idle)                      \
    ((ends) ? (to_idle) | ANIMC_TABLE_STATE((top)&1, 0)                                            \
     : (loop) == ANIMC_LOOP_ROUNDTRIP                                                              \
         ? ANIMC_TABLE_STATE(other, (place) | ((top)&1 ? 0 : (frames)-1))                          \
         : ANIMC_TABLE_STATE(top, (place) | ((loop) == ANIMC_LOOP_CLAMP ? (frames)-1 : (jump))))

#define ANIMC_TABLE_MOTION(top, turn, place, frames, loop, jump, is_idle, to_idle)                 \
    ANIMC_TABLE_ROW(top, turn, place, frames, loop, jump,                                          \
                    (loop) == ANIMC_LOOP_CLAMP && !(is_idle), to_idle)
#define ANIMC_TABLE_ROW(top, turn, place, frames, loop, jump, ends, to_idle)                       \
    {                                                                                              \
        {ANIMC_TABLE_STATE(top, place), ANIMC_TABLE_STATE((top) ^ (turn), place)},                 \
            {ANIMC_TABLE_END(top, (top) ^ (turn), place, frames, loop, jump, ends, to_idle),       \
             ANIMC_TABLE_END((top) ^ (turn), top, place, frames, loop, jump, ends, to_idle)},      \
            (frames)-1,                                                                            \
            (ends)                      ? ANIMC_ENDED | ANIMC_SWITCHED                             \
            : (loop) > ANIMC_LOOP_CLAMP ? ANIMC_LOOPED                                             \
                                        : 0                                                        \
    }

/* ---- Ticking ---- */

/* A choice without a jump. */
ANIMC_MOTION_HOT uint32_t animc_table_pick(bool first, uint32_t a, uint32_t b) {
    return b ^ ((a ^ b) & (0u - (uint32_t)first));
}

ANIMC_MOTION_HOT const animc_table_rule *animc_table_find(const animc_table *table, uint32_t motion,
                                                          uint32_t frame, uint32_t event) {
    const animc_table_slot *slot =
        &table->slots[ANIMC_TABLE_SLOT(event, table->multiplier, table->slot_bits)];
    uint32_t cell = motion * table->columns + slot->column;
    uint32_t own = table->long_cells != NULL ? table->long_cells[cell] : table->cells[cell];
    uint32_t common = slot->common;
    /* Common rules come first, so the larger number is the motion's own if it has one. */
    size_t rule = (own > common ? own : common) & (0u - (uint32_t)(slot->event == event));
    rule += frame > table->rules[rule].last;
    while (frame > table->rules[rule].last) {
        rule++;
    }
    return &table->rules[rule];
}

ANIMC_MOTION_HOT unsigned animc_table_tick_wide(const animc_table *table, uint32_t *words,
                                                uint32_t event) {
    uint32_t motion = animc_words_motion(table->shape, words);
    const animc_table_rule *rule =
        animc_table_find(table, motion, animc_clock_frame(table->shape, words[0]), event);
    uint32_t missed = event != 0 ? ANIMC_NO_MATCH : ANIMC_NO_EVENT;
    return animc_motion_apply(table->shape, table->infos, words, motion, rule->extra,
                              rule->entry != 0 ? rule->entry : missed);
}

/* The rare cases, none of which has a branch to another motion. */
ANIMC_MOTION_APART unsigned animc_table_stay(const animc_motion_shape *shape,
                                             const animc_motion_info *infos, uint32_t *word,
                                             uint32_t clock, uint32_t entry) {
    uint32_t words[2] = {clock, 0};
    uint32_t motion = animc_words_motion(shape, words);
    unsigned what = animc_motion_apply(shape, infos, words, motion, motion, entry);
    *word = words[0];
    return what;
}

ANIMC_MOTION_HOT uint32_t animc_table_motion_of(const animc_table *table, uint32_t clock) {
    uint32_t motion = (clock & ANIMC_CLOCK_PLACE) >> table->shape->frame_bits;
    return motion < table->shape->motion_count ? motion : 0;
}

/* A tick that is not quiet, as it goes if the event matches nothing. */
ANIMC_MOTION_HOT unsigned animc_table_due(const animc_table *table, uint32_t *word, uint32_t clock,
                                          uint32_t event) {
    const animc_table_motion *motion = &table->motions[animc_table_motion_of(table, clock)];
    uint32_t frame = animc_clock_frame(table->shape, clock);
    uint32_t last = motion->last;
    uint32_t back = (clock >> ANIMC_TOP_SHIFT) & 1u;
    bool filling = (clock & ANIMC_CLOCK_FILLING) != 0;
    bool leaves = (event == 0) & ((clock & ANIMC_CLOCK_EV0IDLE) != 0);
    bool at_end = (frame | (clock & ANIMC_CLOCK_HOLD)) == (last & (0u - (clock >> 31)));
    if (!((leaves | filling | at_end) & (clock < ANIMC_CLOCK_FRESH))) {
        return animc_table_stay(table->shape, table->infos, word, clock,
                                event != 0 ? ANIMC_NO_MATCH : ANIMC_NO_EVENT);
    }
    uint32_t resumed = motion->playing[back] | (clock & ANIMC_CLOCK_HOLD);
    resumed |= frame < last ? frame + 1u : last;
    uint32_t next = animc_table_pick(filling, resumed, motion->after_end[back]);
    *word = animc_table_pick(leaves, table->to_idle | (clock & ANIMC_CLOCK_BACK), next);
    return (unsigned)animc_table_pick(leaves, ANIMC_SWITCHED,
                                      animc_table_pick(filling, 0, motion->what_end));
}

typedef struct animc_table_match {
    uint32_t next;    /* the state to switch to */
    uint32_t differs; /* the bits of the motion and the hold latch that the match changes */
    bool matched;
} animc_table_match;

ANIMC_MOTION_HOT void animc_table_hear(const animc_table *table, uint32_t clock, uint32_t event,
                                       animc_table_match *match) {
    const animc_table_rule *rule = animc_table_find(table, animc_table_motion_of(table, clock),
                                                    animc_clock_frame(table->shape, clock), event);
    uint32_t motion_bits = ANIMC_CLOCK_PLACE ^ animc_clock_frame(table->shape, ANIMC_CLOCK_PLACE);
    uint32_t turn = rule->extra * (clock & ANIMC_CLOCK_BACK);
    match->next = rule->entry ^ turn;
    match->matched = rule->entry != 0;
    match->differs =
        (rule->entry ^ clock) & (motion_bits | ANIMC_CLOCK_HOLD) & (0u - (uint32_t)match->matched);
}

ANIMC_MOTION_HOT unsigned animc_table_tick(const animc_table *table, uint32_t *word,
                                           uint32_t event) {
    uint32_t clock = *word;
    if (event == 0) {
        if (!animc_clock_quiet(clock, 0)) {
            return animc_table_due(table, word, clock, 0);
        }
        *word = animc_clock_next(clock);
        return 0;
    }
    animc_table_match match;
    animc_table_hear(table, clock, event, &match);
    bool switches = (match.differs & ANIMC_CLOCK_PLACE) != 0;
    if (match.differs == ANIMC_CLOCK_HOLD) {
        return animc_table_stay(table->shape, table->infos, word, clock,
                                ANIMC_CLOCK_FORWARD | (match.next & ANIMC_CLOCK_HOLD));
    }
    if (animc_clock_due(clock) & !switches) {
        return animc_table_due(table, word, clock, event) | (unsigned)match.matched;
    }
    *word = animc_table_pick(switches, match.next, animc_clock_next(clock));
    return (unsigned)match.matched | (unsigned)switches << 1;
}

ANIMC_MOTION_HOT void animc_table_tick_many(const animc_table *table, uint32_t *clocks,
                                            const uint32_t *events, size_t count) {
    size_t done = 0;
#if ANIMC_CROWD_SWEEPS
    animc_crowd crowd;
    for (size_t size; (size = animc_crowd_sweep(&crowd, clocks, events, done, count)) != 0;
         done += size) {
        uint32_t *words = clocks + done;
        const uint32_t *heard = events + done;
        for (size_t i = 0, end = crowd.due_count; i < end; i++) {
            size_t lane = crowd.due[i];
            animc_table_due(table, &words[lane], crowd.before[lane], heard[lane]);
        }
        for (size_t i = 0, end = crowd.heard_count; i < end; i++) {
            size_t lane = crowd.heard[i];
            animc_table_match match;
            animc_table_hear(table, crowd.before[lane], heard[lane], &match);
            words[lane] =
                animc_table_pick((match.differs & ANIMC_CLOCK_PLACE) != 0, match.next, words[lane]);
            if (match.differs == ANIMC_CLOCK_HOLD) {
                animc_table_stay(table->shape, table->infos, &words[lane], crowd.before[lane],
                                 ANIMC_CLOCK_FORWARD | (match.next & ANIMC_CLOCK_HOLD));
            }
        }
    }
#endif
    for (; done < count; done++) {
        animc_table_tick(table, &clocks[done], events[done]);
    }
}

#endif
