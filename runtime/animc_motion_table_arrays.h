/* Makes the arrays of the table layout out of a generated file's two lists. Released generated code
 * includes this, so it stays; new forms of table are computed by the compiler instead.
 *
 * A table needs numbers that shift whenever the graph is edited: where each event's column starts,
 * and which rule each cell points at. If animc printed them, one new branch would change hundreds
 * of lines. So it prints only two list macros, with a line for each event, motion and branch, and
 * the C compiler does the counting. A list takes a macro for each kind of line, and is expanded
 * several times below, each time with other macros:
 *
 *   1. into enums that have an enumerator for each column and each rule, named after its motion and
 *      event. Enumerators count up by themselves, and so give out the numbers;
 *   2. into the slots and cells, which use those names;
 *   3. into the motions and rules, in the same order as in step 1.
 *
 * The file that includes this has defined these, which are undefined again:
 *
 *     ANIMC_NAME(x), ANIMC_CONSTANT(x)   paste the graph's prefixes on
 *     ANIMC_EVENTS, ANIMC_MOTIONS        the lists
 *     ANIMC_KEYS                         the hash of events
 *     ANIMC_FRAME_BITS, ANIMC_IDLE_HOW, ANIMC_WIDE, ANIMC_LONG_CELLS
 *
 * It defines ID_shape, ID_infos and ID_table. The macros that run once for each branch are kept
 * short, since they are most of what compiling a large graph costs. An enumerator is an int, which
 * may have 16 bits, so none holds a whole clock. */
#include "animc_motion_table.h"

#ifdef ANIMC_NAME
/* clang-format off */

#define ANIMC_SKIP(...)
#define ANIMC_COUNT ANIMC_CONSTANT(MOTION_COUNT)
#define ANIMC_IDLE ANIMC_CONSTANT(MOTION_IDLE)

#define ANIMC_MULTIPLIER_OF(fingerprint, multiplier, bits) multiplier
#define ANIMC_SLOT_BITS_OF(fingerprint, multiplier, bits) bits

static const animc_motion_shape ANIMC_NAME(shape) = ANIMC_MOTION_SHAPE;

#define ANIMC_MOTION(motion, frames, loop, jump, ev0idle)                                          \
    ANIMC_MOTION_INFO(frames, loop, jump, ev0idle, motion == ANIMC_IDLE, 0),
static const animc_motion_info ANIMC_NAME(infos)[] = {
    ANIMC_MOTIONS(ANIMC_MOTION, ANIMC_SKIP, ANIMC_SKIP, ANIMC_SKIP)
};
#undef ANIMC_MOTION

/* ---- Numbers. Each event has a column of one cell a motion, and is known by the first of them; its
 * `bottom` only makes the next column start after it. Each branch has a rule. A `gap` is a rule for
 * no match, which ends the windows of the cell before. Column 0 is for event 0, and rule 0 is no
 * match. ---- */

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

#define ANIMC_SLOT(event)                                                                          \
    [ANIMC_TABLE_SLOT(event, ANIMC_KEYS(ANIMC_MULTIPLIER_OF), ANIMC_KEYS(ANIMC_SLOT_BITS_OF))]
#define ANIMC_EVENT(event) ANIMC_SLOT(event) = {event, ANIMC_NAME(column_##event), 0, 0},
#define ANIMC_COMMON(event, ...)                                                                   \
    ANIMC_SLOT(event) = {event, ANIMC_NAME(column_##event), ANIMC_NAME(common_##event), 0},
static const animc_table_slot ANIMC_NAME(slots)[UINT32_C(1) << ANIMC_KEYS(ANIMC_SLOT_BITS_OF)] = {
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

/* The top ten bits of a playing motion's clock (pace, alarm, ev0idle and back), as animc_clock_start
 * makes them: `ahead` while round trips run forwards, and `back` while they do not. */
#define ANIMC_TOP_SHIFT 22
#define ANIMC_TOP(pace, alarm, ev0idle)                                                            \
    ((pace) << (ANIMC_PACE_SHIFT - ANIMC_TOP_SHIFT) |                                              \
     (int)((alarm) & ANIMC_ALARM_MASK) << (ANIMC_ALARM_SHIFT - ANIMC_TOP_SHIFT) | (ev0idle) << 1)
#define ANIMC_MOTION(motion, frames, loop, jump, ev0idle)                                          \
    animc_ev0idle_##motion = ev0idle,                                                              \
    animc_ahead_##motion = loop == ANIMC_LOOP_STOP                                                 \
                               ? ANIMC_TOP(ANIMC_PACE_STILL, frames, ev0idle)                      \
                               : ANIMC_TOP(ANIMC_PACE_FORWARD, frames - 1, ev0idle),               \
    animc_back_##motion = 1 | (loop == ANIMC_LOOP_ROUNDTRIP                                        \
                                   ? ANIMC_TOP(ANIMC_PACE_BACKWARD, 0, ev0idle)                    \
                                   : animc_ahead_##motion),
enum { ANIMC_MOTIONS(ANIMC_MOTION, ANIMC_SKIP, ANIMC_SKIP, ANIMC_SKIP) };
#undef ANIMC_TOP
#undef ANIMC_MOTION

#define ANIMC_TO_IDLE                                                                              \
    (ANIMC_CLOCK_FORWARD | ANIMC_ALARM(ANIMC_CONSTANT(FILL_LENGTH) - 1) |                          \
     (uint32_t)ANIMC_IDLE_HOW << ANIMC_PLACE_BITS | (uint32_t)ANIMC_IDLE << ANIMC_FRAME_BITS)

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

#define ANIMC_STATE(top, motion)                                                                   \
    ((uint32_t)top##motion << ANIMC_TOP_SHIFT | (uint32_t)motion << ANIMC_FRAME_BITS)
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

/* ---- Rules. A rule gives the clock as it is just before the tick advances it. So a blend's rule
 * stores its start frame minus 1, with a forward pace and the alarm on the blend's last step. A
 * cut's rule stores its start frame with a pace of 0 and the alarm on that very frame: the clock is
 * due at once, and the motion's row then gives it its real pace and alarm. ---- */

enum { ANIMC_NAME(last_step) = ANIMC_CONSTANT(FILL_LENGTH) - 1 };
#define ANIMC_BY_FILL(last, target, start, how)                                                    \
    {(ANIMC_CLOCK_FORWARD | ANIMC_ALARM(start + ANIMC_NAME(last_step)) |                           \
      animc_ev0idle_##target * ANIMC_CLOCK_EV0IDLE | how * ANIMC_CLOCK_FILLING |                   \
      (uint32_t)target << ANIMC_FRAME_BITS | start) - 1, (uint16_t)last, ANIMC_KEEP_BACK},
#define ANIMC_BY_CUT(last, target, start, how)                                                     \
    {ANIMC_CLOCK_STILL | ANIMC_ALARM(start) | how * ANIMC_CLOCK_FILLING |                          \
     (uint32_t)target << ANIMC_FRAME_BITS | start, (uint16_t)last, ANIMC_KEEP_BACK},
#define ANIMC_BY_STAYING(last, target, start, how)                                                 \
    {how * ANIMC_CLOCK_FILLING, (uint16_t)last, ANIMC_KEEP_ALL_BUT_HOLD},
#else
#define ANIMC_BY_FILL(last, target, start, how)                                                    \
    {ANIMC_ENTRY(start, how) ^ ANIMC_NO_MATCH, (uint16_t)last, target - ANIMC_TARGET_BIAS},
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

#define ANIMC_NOT(motion, event) {0, UINT16_MAX, ANIMC_KEEP_ALL},
#define ANIMC_ON(motion, event, last, target, start, how)                                          \
    {0, UINT16_MAX, ANIMC_KEEP_ALL}, ANIMC_BY_##how(last, target, start, how)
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
    .multiplier = ANIMC_KEYS(ANIMC_MULTIPLIER_OF),
    .slot_bits = ANIMC_KEYS(ANIMC_SLOT_BITS_OF),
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
