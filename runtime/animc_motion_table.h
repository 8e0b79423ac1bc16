/* The table layout: any event is looked up in constant time, and with hardly a jump that depends
 * on it, since mispredicted jumps are most of what a tick costs on a desktop. For generated code.
 *
 *     slot = slots[ANIMC_TABLE_SLOT(event)]             no match unless slot.event == event
 *     rule = slot.common + cells[slot.column + motion]  so an empty cell gives the common branch
 *     while (frame > rules[rule].last) rule++           a cell's windows end in a no-match
 *
 * With a one-word state, a rule then turns the state into one that only has to be advanced,
 * whatever the event did. The states between ticks are exactly those that animc_motion_apply would
 * make. animc_motion_table_arrays.h fills the arrays in. */
#ifndef ANIMC_MOTION_TABLE_H
#define ANIMC_MOTION_TABLE_H

#include "animc_motion_crowd.h"

typedef struct animc_table_slot {
    uint32_t event;
    uint32_t column; /* its first cell */
    uint32_t common; /* a rule; 0 is no match */
    uint32_t unused; /* so that indexing is a shift */
} animc_table_slot;

typedef struct animc_table_rule {
    uint32_t set; /* bits to set. If the state is wide, an ANIMC_ENTRY xor ANIMC_NO_MATCH */
    uint16_t last;
    int16_t keep; /* bits to keep, as below. If the state is wide, the target, less a bias */
} animc_table_rule;

#define ANIMC_TARGET_BIAS INT32_C(32768)

/* A rule keeps one of these parts of a clock. They are 32-bit masks, rotated right until the hold
 * is bit 0 and `back` is bit 1, which lets each fit a small signed number. */
#define ANIMC_KEEP_ROTATION 21
enum { ANIMC_KEEP_ALL = -1, ANIMC_KEEP_ALL_BUT_HOLD = -2, ANIMC_KEEP_BACK = 2 };

/* Both arrays are indexed by the way that round trips run. */
typedef struct animc_table_motion {
    uint32_t playing[2]; /* at frame 0 */
    uint32_t after_end[2];
    uint16_t what_end; /* the flags of the tick that reaches after_end */
    uint16_t last;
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
    uint32_t multiplier;
    uint32_t slot_bits;
    uint32_t to_idle;
} animc_table;

/* The rule of a window in which the event matches nothing, before one that opens late. */
#define ANIMC_BY_ANIMC_FORBID(last, target, start, how) {0, (uint16_t)last, ANIMC_KEEP_ALL},

#define ANIMC_FINGERPRINT_OF(fingerprint, multiplier, bits) fingerprint

#define ANIMC_TABLE_SLOT(event, multiplier, bits)                                                  \
    ((uint32_t)((uint32_t)(event) * (uint32_t)(multiplier)) >> (32 - (bits)))

ANIMC_MOTION_HOT const animc_table_rule *animc_table_find(const animc_table *table, size_t motion,
                                                          uint32_t frame, uint32_t event) {
    const animc_table_slot *slot =
        &table->slots[ANIMC_TABLE_SLOT(event, table->multiplier, table->slot_bits)];
    size_t cell = slot->column + motion;
    uint32_t own = table->long_cells != NULL ? table->long_cells[cell] : table->cells[cell];
    size_t rule = animc_pick(slot->event == event, slot->common + own, 0);
    rule += (uint16_t)frame > table->rules[rule].last;
    while (ANIMC_RARELY((uint16_t)frame > table->rules[rule].last)) {
        rule++;
    }
    return &table->rules[rule];
}

ANIMC_MOTION_HOT unsigned animc_table_tick_wide(const animc_table *table, uint32_t *words,
                                                uint32_t event) {
    uint32_t motion = animc_words_motion(table->shape, table->shape->wide, words);
    const animc_table_rule *rule =
        animc_table_find(table, motion, animc_clock_frame(table->shape, words[0]), event);
    return animc_motion_apply(table->shape, true, table->infos, words, motion, event,
                              (uint32_t)(rule->keep + ANIMC_TARGET_BIAS),
                              rule->set ^ ANIMC_NO_MATCH);
}

/* The first tick after init or play, and a state that is corrupt. */
ANIMC_MOTION_APART unsigned animc_table_unusual(const animc_motion_shape *shape,
                                                const animc_motion_info *infos, uint32_t *word,
                                                uint32_t event) {
    return animc_motion_apply(shape, false, infos, word, animc_words_motion(shape, false, word),
                              event, 0, ANIMC_NO_MATCH);
}

/* Applies the event's rule to a clock, and returns the rule's mask. */
ANIMC_MOTION_HOT int animc_table_apply_event(const animc_table *table, uint32_t *clock,
                                             uint32_t event) {
    uint32_t motion = (*clock & ANIMC_CLOCK_PLACE) >> table->shape->frame_bits;
    if (ANIMC_RARELY(motion >= table->shape->motion_count)) {
        return ANIMC_KEEP_ALL;
    }
    const animc_table_rule *rule =
        animc_table_find(table, motion, animc_clock_frame(table->shape, *clock), event);
    uint32_t keep = (uint32_t)(int32_t)rule->keep;
    *clock =
        (*clock & (keep << ANIMC_KEEP_ROTATION | keep >> (32 - ANIMC_KEEP_ROTATION))) | rule->set;
    return rule->keep;
}

/* Advances a clock that is due, or whose motion event 0 leaves. */
ANIMC_MOTION_HOT unsigned animc_table_due(const animc_table *table, uint32_t *word,
                                          uint32_t event) {
    uint32_t clock = *word;
    uint32_t motion = (clock & ANIMC_CLOCK_PLACE) >> table->shape->frame_bits;
    if (ANIMC_RARELY(motion >= table->shape->motion_count || clock >= ANIMC_CLOCK_FRESH)) {
        return animc_table_unusual(table->shape, table->infos, word, event);
    }
    const animc_table_motion *row = &table->motions[motion];
    size_t back = (clock & ANIMC_CLOCK_BACK) != 0;
    uint32_t frame = animc_clock_frame(table->shape, clock) + (clock >> ANIMC_PACE_SHIFT) - 1u;
    uint32_t last = row->last;
    uint32_t next = row->playing[back] | (clock & ANIMC_CLOCK_HOLD) | (frame < last ? frame : last);
    /* Neither the end of a fill-up nor that of a held motion leads anywhere else. */
    bool ends =
        frame > animc_pick(clock & (ANIMC_CLOCK_FILLING | ANIMC_CLOCK_HOLD), UINT32_MAX, last);
    bool leaves = (event | (~clock & ANIMC_CLOCK_EV0IDLE)) == 0;
    next = animc_pick(ends, row->after_end[back], next);
    *word = animc_pick(leaves, table->to_idle | (clock & ANIMC_CLOCK_BACK), next);
    return (unsigned)animc_pick(leaves, ANIMC_SWITCHED, animc_pick(ends, row->what_end, 0));
}

/* The same for a crowd without events. Fill-ups have died out there, so it is safe to bet on the
 * end of a motion; and where no motion has more than 64 frames, no alarm is false. */
ANIMC_MOTION_HOT void animc_table_due_in_silence(const animc_table *table, uint32_t *word) {
    uint32_t clock = *word;
    uint32_t motion = (clock & ANIMC_CLOCK_PLACE) >> table->shape->frame_bits;
    uint32_t frame = animc_clock_frame(table->shape, clock) + (clock >> ANIMC_PACE_SHIFT) - 1u;
    if (ANIMC_RARELY((clock & (ANIMC_CLOCK_STILL | ANIMC_CLOCK_EV0IDLE | ANIMC_CLOCK_FILLING)) ||
                     motion >= table->shape->motion_count ||
                     (table->shape->frame_bits > ANIMC_ALARM_BITS &&
                      frame <= table->motions[motion].last))) {
        animc_table_due(table, word, 0);
        return;
    }
    uint32_t next = table->motions[motion].after_end[(clock & ANIMC_CLOCK_BACK) != 0];
    *word = animc_pick(clock & ANIMC_CLOCK_HOLD, clock, next);
}

ANIMC_MOTION_HOT unsigned animc_table_tick(const animc_table *table, uint32_t *word,
                                           uint32_t event) {
    uint32_t clock = *word;
    unsigned what = 0;
    if (event != 0) {
        int keep = animc_table_apply_event(table, &clock, event);
        what = (~(unsigned)keep & ANIMC_MATCHED) | (keep > 0 ? ANIMC_SWITCHED : 0);
        if (!animc_clock_due(clock)) {
            *word = animc_clock_next(clock);
            return what;
        }
        *word = clock;
    } else if (animc_clock_quiet(clock, 0)) {
        *word = animc_clock_next(clock);
        return 0;
    }
    return what | animc_table_due(table, word, event);
}

#if ANIMC_CROWD_SWEEPS
/* Looks at one clock that was listed, since resting ones are worth leaving out only if they are
 * many. Where no motion has more than 64 frames no alarm is false, so then any held clock that is
 * due is on its last frame. */
ANIMC_MOTION_HOT void animc_table_learn_rest(const animc_table *table, animc_crowd_rests *rests,
                                             uint32_t clock) {
    uint32_t after = clock;
    if (!animc_clock_due(clock)) {
        return;
    }
    animc_table_due(table, &after, 0);
    if (after != clock) {
        return;
    }
    animc_crowd_add_rest(rests, clock);
    if (table->shape->frame_bits <= ANIMC_ALARM_BITS) {
        rests->masks[1] =
            ANIMC_CLOCK_FRESH | ANIMC_CLOCK_EV0IDLE | ANIMC_CLOCK_HOLD | ANIMC_CLOCK_FILLING;
        rests->bits[1] = ANIMC_CLOCK_FORWARD | ANIMC_CLOCK_HOLD;
    }
}

/* A clamp idle is known to rest from the start. */
ANIMC_MOTION_HOT void animc_table_rests(const animc_table *table, animc_crowd_rests *rests) {
    size_t idle = table->shape->idle;
    animc_crowd_no_rests(rests);
    if (table->infos[idle].traits == ANIMC_TRAITS_CLAMP_IDLE) {
        animc_table_learn_rest(table, rests, table->motions[idle].after_end[0]);
    }
}
#endif

ANIMC_MOTION_HOT void animc_table_tick_many(const animc_table *table, uint32_t *clocks,
                                            const uint32_t *events, size_t count) {
#if ANIMC_CROWD_SWEEPS
    uint16_t lanes[ANIMC_CROWD_LIST];
    animc_crowd_rests rests;
    animc_table_rests(table, &rests);
    for (size_t size; (size = animc_crowd_block(count)) != 0; count -= size) {
        uint16_t *end;
        size_t silent_count = animc_crowd_sweep_silent(lanes, &end, clocks, events, size, &rests);
        if (silent_count != 0) {
            size = silent_count;
            for (const uint16_t *lane = lanes; lane != end; lane++) {
                animc_table_due_in_silence(table, &clocks[*lane]);
            }
        } else {
            end = animc_crowd_list(lanes, events, size);
            for (const uint16_t *lane = lanes; lane != end; lane++) {
                animc_table_apply_event(table, &clocks[*lane], events[*lane]);
            }
            end = animc_crowd_sweep(lanes, clocks, events, size, &rests);
            for (const uint16_t *lane = lanes; lane != end; lane++) {
                animc_table_due(table, &clocks[*lane], events[*lane]);
            }
        }
        if (end != lanes) {
            animc_table_learn_rest(table, &rests, clocks[end[-1]]);
        }
        clocks += size;
        events += size;
    }
#endif
    for (size_t i = 0; i < count; i++) {
        animc_table_tick(table, &clocks[i], events[i]);
    }
}

#endif
