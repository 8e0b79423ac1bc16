/* The packed layout of a graph of rules. For generated code.
 *
 * A list of rules is a row of cells: bytes, or 16-bit numbers where a motion, frame or event needs
 * them. A rule is its trigger, its other tests, its options and then ANIMC_GO; a list ends with
 * ANIMC_NO_MORE_RULES. Each of these is one cell that says what it is, and may be followed by cells
 * with its numbers. So a rule takes no room for what it does not say: `on punch -> jab` is three
 * bytes. */
#ifndef ANIMC_MOTION_RULES_PACKED_H
#define ANIMC_MOTION_RULES_PACKED_H

#include "animc_motion_rules_step.h"

/* The last four carry a small number in their low bits. */
enum {
    ANIMC_NO_MORE_RULES,
    ANIMC_IF_NONE,
    ANIMC_IF_END,
    ANIMC_OR_IF, /* between two terms of a condition */
    ANIMC_AND_RESTART,
    ANIMC_AND_HOLD,
    ANIMC_CELL_START,
    ANIMC_CELL_FIRST_FRAME,
    ANIMC_CELL_LAST_FRAME,
    ANIMC_CELL_FAR_EVENT,
    ANIMC_CELL_IN_MOTIONS,
    ANIMC_CELL_NOT_IN_MOTIONS,
    ANIMC_CELL_CLEAR = 0x40,
    ANIMC_CELL_SET = 0x60,
    ANIMC_CELL_EVENT = 0x80,
    ANIMC_CELL_GO = 0xC0
};

#define ANIMC_CELL_FLAG_BITS 0x1Fu
#define ANIMC_CELL_NEAR_COLUMNS 64u /* the columns that ANIMC_IF_EVENT can name */

/* Of several events one is enough. Every other test must pass. The first two are followed by that
 * many motions, in ascending order. */
#define ANIMC_IF_IN(count) ANIMC_CELL_IN_MOTIONS, count
#define ANIMC_IF_NOT_IN(count) ANIMC_CELL_NOT_IN_MOTIONS, count
#define ANIMC_IF_EVENT(column) ANIMC_CELL_EVENT + column
#define ANIMC_IF_FAR_EVENT(column) ANIMC_CELL_FAR_EVENT, column
#define ANIMC_IF_FROM(frame) ANIMC_CELL_FIRST_FRAME, frame
#define ANIMC_IF_UP_TO(frame) ANIMC_CELL_LAST_FRAME, frame
#define ANIMC_IF_SET(bit) ANIMC_CELL_SET + bit
#define ANIMC_IF_CLEAR(bit) ANIMC_CELL_CLEAR + bit
#define ANIMC_AND_AT(start) ANIMC_CELL_START, start
#define ANIMC_GO(target, blend) ANIMC_CELL_GO + blend, target

#endif
