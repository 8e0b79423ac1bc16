/* Makes the arrays of the table layout out of a generated file's two lists. All numbering happens
 * here, in the C compiler, so that the lists hold nothing that shifts when the graph is edited.
 *
 * The file that includes this has defined these, which are undefined again:
 *
 *     ANIMC_NAME(x), ANIMC_CONSTANT(x)   paste the graph's prefixes on
 *     ANIMC_EVENTS, ANIMC_MOTIONS        the lists
 *     ANIMC_KEYS                         the hash of events
 *     ANIMC_FRAME_BITS, ANIMC_IDLE_HOW, ANIMC_WIDE, ANIMC_LONG_CELLS
 *
 * It defines ID_shape, ID_infos and ID_table. The macros that run once for each branch are kept
 * short, since they are most of what compiling a large graph costs. */
#include "animc_motion_table.h"

#ifdef ANIMC_NAME
/* clang-format off */

#define ANIMC_SKIP(...)
#define ANIMC_COUNT ANIMC_CONSTANT(MOTION_COUNT)
#define ANIMC_IDLE ANIMC_CONSTANT(MOTION_IDLE)

#define ANIMC_HASH(fingerprint, factor, bits)                                                      \
    ANIMC_NAME(multiplier) = factor, ANIMC_NAME(slot_bits) = bits
enum { ANIMC_KEYS(ANIMC_HASH) };
#undef ANIMC_HASH

static const animc_motion_shape ANIMC_NAME(shape) = ANIMC_MOTION_SHAPE;

#define ANIMC_MOTION(motion, frames, loop, jump, ev0idle)                                          \
    ANIMC_MOTION_INFO(frames, loop, jump, ev0idle, motion == ANIMC_IDLE, 0),
static const animc_motion_info ANIMC_NAME(infos)[] = {
    ANIMC_MOTIONS(ANIMC_MOTION, ANIMC_SKIP, ANIMC_SKIP, ANIMC_SKIP)
};
#undef ANIMC_MOTION

/* ---- Numbers. Each event has a column, known by its first cell, and each branch a rule. Column 0
 * is for event 0, and rule 0 is no match. ---- */

#define ANIMC_EVENT(event)                                                                         \
    ANIMC_NAME(column_##event),                                                                    \
    ANIMC_NAME(bottom_##event) = ANIMC_NAME(column_##event) + ANIMC_COUNT - 1,
#define ANIMC_COMMON(event, ...)                                                                   \
    ANIMC_NAME(column_##event),                                                                    \
    ANIMC_NAME(bottom_##event) = ANIMC_NAME(column_##event) + ANIMC_COUNT - 1,
enum { ANIMC_EVENT(0) ANIMC_EVENTS(ANIMC_EVENT, ANIMC_COMMON) ANIMC_NAME(cell_count) };
#undef ANIMC_EVENT
#undef ANIMC_COMMON

#define ANIMC_EVENT(event) ANIMC_NAME(common_##event) = 0,
#define ANIMC_COMMON(event, ...) ANIMC_NAME(common_##event),
#define ANIMC_ON(motion, event, ...) animc_gap_##motion##__##event, animc_on_##motion##__##event,
#define ANIMC_OR(motion, event, last, ...) animc_or_##motion##__##event##__##last,
#define ANIMC_NOT(motion, event) animc_on_##motion##__##event,
enum {
    ANIMC_EVENT(0)
    ANIMC_EVENTS(ANIMC_EVENT, ANIMC_SKIP)
    ANIMC_EVENTS(ANIMC_SKIP, ANIMC_COMMON)
    ANIMC_MOTIONS(ANIMC_SKIP, ANIMC_ON, ANIMC_OR, ANIMC_NOT)
};
#undef ANIMC_EVENT
#undef ANIMC_COMMON
#undef ANIMC_ON
#undef ANIMC_OR
#undef ANIMC_NOT

/* ---- Slots and cells ---- */

#define ANIMC_SLOT(event) [ANIMC_TABLE_SLOT(event, ANIMC_NAME(multiplier), ANIMC_NAME(slot_bits))]
#define ANIMC_EVENT(event) ANIMC_SLOT(event) = {event, ANIMC_NAME(column_##event), 0, 0},
#define ANIMC_COMMON(event, ...)                                                                   \
    ANIMC_SLOT(event) = {event, ANIMC_NAME(column_##event), ANIMC_NAME(common_##event), 0},
static const animc_table_slot ANIMC_NAME(slots)[UINT32_C(1) << ANIMC_NAME(slot_bits)] = {
    ANIMC_EVENT(0)
    ANIMC_EVENTS(ANIMC_EVENT, ANIMC_COMMON)
};
#undef ANIMC_SLOT
#undef ANIMC_EVENT
#undef ANIMC_COMMON

#define ANIMC_ON(motion, event, ...)                                                               \
    [ANIMC_NAME(column_##event) + motion] =                                                        \
        animc_on_##motion##__##event - ANIMC_NAME(common_##event),
#define ANIMC_NOT(motion, event)                                                                   \
    [ANIMC_NAME(column_##event) + motion] =                                                        \
        animc_on_##motion##__##event - ANIMC_NAME(common_##event),
#if ANIMC_LONG_CELLS
static const uint32_t ANIMC_NAME(cells)[ANIMC_NAME(cell_count)] = {
#else
static const uint16_t ANIMC_NAME(cells)[ANIMC_NAME(cell_count)] = {
#endif
    0, ANIMC_MOTIONS(ANIMC_SKIP, ANIMC_ON, ANIMC_SKIP, ANIMC_NOT)
};
#undef ANIMC_ON
#undef ANIMC_NOT

#if !ANIMC_WIDE
/* ---- Motions, as whole states ---- */

/* The top ten bits of a playing motion's clock, as animc_clock_start makes them. */
#define ANIMC_TOP(pace, alarm, ev0idle) ((pace) << 8 | ((alarm) & 63) << 2 | (ev0idle) << 1)
#define ANIMC_MOTION(motion, frames, loop, jump, ev0idle)                                          \
    animc_place_##motion = motion << ANIMC_FRAME_BITS,                                             \
    animc_fills_##motion = animc_place_##motion | ev0idle << 23,                                   \
    animc_ahead_##motion = loop == ANIMC_LOOP_STOP ? ANIMC_TOP(1, frames, ev0idle)                 \
                                                   : ANIMC_TOP(2, frames - 1, ev0idle),            \
    animc_back_##motion = (loop == ANIMC_LOOP_ROUNDTRIP ? ev0idle << 1 : animc_ahead_##motion) | 1,
enum { ANIMC_MOTIONS(ANIMC_MOTION, ANIMC_SKIP, ANIMC_SKIP, ANIMC_SKIP) };
#undef ANIMC_TOP
#undef ANIMC_MOTION

#define ANIMC_TO_IDLE                                                                              \
    (ANIMC_CLOCK_FORWARD | ANIMC_ALARM(ANIMC_CONSTANT(FILL_LENGTH) - 1) |                          \
     ANIMC_IDLE_HOW << ANIMC_PLACE_BITS | ANIMC_IDLE << ANIMC_FRAME_BITS)

/* For each loop type: the states after the last frame, forwards and back, and that tick's flags. */
#define ANIMC_AFTER_ANIMC_LOOP_STOP(ahead, back, last, jump, idle) {ahead, back}, 0
#define ANIMC_AFTER_ANIMC_LOOP_REPEAT(ahead, back, last, jump, idle) {ahead, back}, ANIMC_LOOPED
#define ANIMC_AFTER_ANIMC_LOOP_JUMP(ahead, back, last, jump, idle)                                 \
    {ahead | jump, back | jump}, ANIMC_LOOPED
#define ANIMC_AFTER_ANIMC_LOOP_ROUNDTRIP(ahead, back, last, jump, idle)                            \
    {back | last, ahead}, ANIMC_LOOPED
#define ANIMC_AFTER_ANIMC_LOOP_CLAMP(ahead, back, last, jump, idle)                                \
    {idle ? ahead | last : ANIMC_TO_IDLE, idle ? back | last : ANIMC_TO_IDLE | ANIMC_CLOCK_BACK},  \
    idle ? 0 : ANIMC_ENDED | ANIMC_SWITCHED

#define ANIMC_STATE(top, motion) ((uint32_t)top##motion << 22 | animc_place_##motion)
#define ANIMC_MOTION(motion, frames, loop, jump, ev0idle)                                          \
    {{ANIMC_STATE(animc_ahead_, motion), ANIMC_STATE(animc_back_, motion)},                        \
     ANIMC_AFTER_##loop(ANIMC_STATE(animc_ahead_, motion), ANIMC_STATE(animc_back_, motion),       \
                        (frames - 1), jump, motion == ANIMC_IDLE),                                 \
     frames - 1},
static const animc_table_motion ANIMC_NAME(motions)[] = {
    ANIMC_MOTIONS(ANIMC_MOTION, ANIMC_SKIP, ANIMC_SKIP, ANIMC_SKIP)
};
#undef ANIMC_STATE
#undef ANIMC_MOTION

/* ---- Rules. A fill-up is entered one short, for the advance to make good: pace 2, and the alarm
 * on its last step. A cut is entered at pace 1 and due, so that the motion's row winds it. ---- */

enum { ANIMC_NAME(last_step) = ANIMC_CONSTANT(FILL_LENGTH) - 1 };
#define ANIMC_BY_FILL(last, target, start, how)                                                    \
    {((((start + ANIMC_NAME(last_step)) & 63) | 128u) << 24 | how << 19 | animc_fills_##target |   \
      start) - 1, (uint16_t)last, ANIMC_KEEP_BACK},
#define ANIMC_BY_CUT(last, target, start, how)                                                     \
    {((start & 63) | 64) << 24 | how << 19 | animc_place_##target | start,                         \
     (uint16_t)last, ANIMC_KEEP_BACK},
#define ANIMC_BY_STAYING(last, target, start, how)                                                 \
    {how << 19, (uint16_t)last, ANIMC_KEEP_ALL_BUT_HOLD},
#else
#define ANIMC_BY_FILL(last, target, start, how)                                                    \
    {ANIMC_ENTRY(start, how) ^ ANIMC_NO_MATCH, (uint16_t)last, target - 32768},
#define ANIMC_BY_CUT ANIMC_BY_FILL
#define ANIMC_BY_STAYING ANIMC_BY_FILL
#endif

#define ANIMC_BY_ANIMC_FILL ANIMC_BY_FILL
#define ANIMC_BY_ANIMC_FILL_HOLD ANIMC_BY_FILL
#define ANIMC_BY_ANIMC_FILL_TO_END ANIMC_BY_FILL
#define ANIMC_BY_ANIMC_FILL_TO_END_HOLD ANIMC_BY_FILL
#define ANIMC_BY_ANIMC_CUT ANIMC_BY_CUT
#define ANIMC_BY_ANIMC_CUT_HOLD ANIMC_BY_CUT
#define ANIMC_BY_ANIMC_STAY ANIMC_BY_STAYING
#define ANIMC_BY_ANIMC_STAY_HOLD ANIMC_BY_STAYING

#define ANIMC_NOT(motion, event) {0, 0xFFFF, ANIMC_KEEP_ALL},
#define ANIMC_ON(motion, event, last, target, start, how)                                          \
    {0, 0xFFFF, ANIMC_KEEP_ALL}, ANIMC_BY_##how(last, target, start, how)
#define ANIMC_OR(motion, event, last, target, start, how) ANIMC_BY_##how(last, target, start, how)
#define ANIMC_COMMON(event, target, start, how) ANIMC_BY_##how(ANIMC_ALWAYS, target, start, how)
static const animc_table_rule ANIMC_NAME(rules)[] = {
    ANIMC_NOT(0, 0)
    ANIMC_EVENTS(ANIMC_SKIP, ANIMC_COMMON)
    ANIMC_MOTIONS(ANIMC_SKIP, ANIMC_ON, ANIMC_OR, ANIMC_NOT)
    ANIMC_NOT(0, 0)
};
#undef ANIMC_NOT
#undef ANIMC_ON
#undef ANIMC_OR
#undef ANIMC_COMMON
#undef ANIMC_BY_FILL
#undef ANIMC_BY_CUT
#undef ANIMC_BY_STAYING

static const animc_table ANIMC_NAME(table) = {
    .shape = &ANIMC_NAME(shape),
    .infos = ANIMC_NAME(infos),
    .slots = ANIMC_NAME(slots),
    .rules = ANIMC_NAME(rules),
    .multiplier = ANIMC_NAME(multiplier),
    .slot_bits = ANIMC_NAME(slot_bits),
#if ANIMC_LONG_CELLS
    .long_cells = ANIMC_NAME(cells),
#else
    .cells = ANIMC_NAME(cells),
#endif
#if !ANIMC_WIDE
    .motions = ANIMC_NAME(motions),
    .to_idle = ANIMC_TO_IDLE,
#endif
};

/* clang-format on */
#undef ANIMC_NAME
#undef ANIMC_CONSTANT
#undef ANIMC_EVENTS
#undef ANIMC_MOTIONS
#undef ANIMC_KEYS
#undef ANIMC_FRAME_BITS
#undef ANIMC_IDLE_HOW
#undef ANIMC_WIDE
#undef ANIMC_LONG_CELLS
#endif
