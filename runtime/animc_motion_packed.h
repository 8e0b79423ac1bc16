/* The packed layout: rows of as few whole bytes as a graph's numbers need. For generated code.
 *
 * A row is one big-endian number that holds, from the top: the event, the last frame plus one (0
 * for always), the target, and an ANIMC_ENTRY. No field touches more than four bytes.
 *
 * Where event numbers are scattered, a row holds instead the event's column: its place, from 1, in
 * an ascending list of the events. That list stands before the rows, as big-endian numbers of two
 * bytes (four with `long_events`), and `rows` points past it.
 *
 * If columns and motions also need only 11 bits together, and no frame more than 8, the rows are
 * short. A short row has a head of two bytes: the column less 1, the target, the two flags below
 * and the `how`. Only a row that needs them goes on with a byte for its last frame and one for its
 * start frame. A motion then has the place of its first byte, not the number of its first row. */
#ifndef ANIMC_MOTION_PACKED_H
#define ANIMC_MOTION_PACKED_H

#include "animc_motion_step.h"

/* A field of `bits` bits, with `below` more under it, in a row of `size` bytes. A row that fits a
 * word is read whole. */
#define ANIMC_PACKED_SPARE(size, below) ((size) <= 4 ? 0 : (below) / 8)
#define ANIMC_PACKED_FIELD(size, below, bits)                                                      \
    {                                                                                              \
        (uint8_t)((size)-ANIMC_PACKED_SPARE(size, below)),                                         \
            (uint8_t)(32 - (bits) - (below) + 8 * ANIMC_PACKED_SPARE(size, below)),                \
            (uint8_t)(32 - (bits))                                                                 \
    }

/* The top field needs no shift up. */
#define ANIMC_PACKED_TOP(size, below)                                                              \
    {                                                                                              \
        (uint8_t)((size)-ANIMC_PACKED_SPARE(size, below)), 0,                                      \
            (uint8_t)((below)-8 * ANIMC_PACKED_SPARE(size, below))                                 \
    }

enum { ANIMC_HAS_START = 8, ANIMC_HAS_LAST = 16 };
#define ANIMC_SHORT_TARGET_SHIFT 5

/* The bytes of an event in the list. */
#define ANIMC_EVENT_BYTES_2(event) (uint8_t)((event) >> 8), (uint8_t)((event)&255),
#define ANIMC_EVENT_BYTES_4(event)                                                                 \
    ANIMC_EVENT_BYTES_2((uint32_t)(event) >> 16) ANIMC_EVENT_BYTES_2((event)&0xFFFF)

/* 0 for event 0, and a column that no row has for an event that is not in the list. */
uint32_t animc_packed_column(const animc_motion_graph *graph, uint32_t event);

/* Any graph, given the event's own number. */
unsigned animc_packed_tick_any(uint32_t *words, uint32_t event, const animc_motion_graph *graph);

/* The first plays any graph whose rows are not short. The second is smaller, and is for a graph
 * whose state and rows fit a word, and whose lists are short enough to read through. */
unsigned animc_packed_tick(uint32_t *words, uint32_t event, const animc_motion_graph *graph);
unsigned animc_packed_tick_small(uint32_t *word, uint32_t event, const animc_motion_graph *graph);

ANIMC_MOTION_HOT uint32_t animc_packed_word(const uint8_t *bytes, const uint8_t *end) {
    uint32_t word = 0;
    do {
        word = word << 8 | *bytes++;
    } while (bytes != end);
    return word;
}

ANIMC_MOTION_HOT uint32_t animc_packed_cut(uint32_t word, const animc_packed_field *field) {
    return (uint32_t)(word << field->up) >> field->down;
}

/* Reads through the motion's rows, then the common ones, which end where motion 0's begin. Short
 * rows always go with events of two bytes. */
ANIMC_MOTION_HOT uint32_t animc_packed_scan_short(const animc_motion_graph *graph, uint32_t motion,
                                                  uint32_t frame, uint32_t event,
                                                  uint32_t *target) {
    const animc_motion_info *next = &graph->motions[motion + 1];
    const uint8_t *events = graph->rows - 2u * graph->event_count;
    const uint8_t *row = graph->rows + (next[-1].traits >> ANIMC_TRAIT_ROW_SHIFT);
    for (;;) {
        while (row != graph->rows + (next->traits >> ANIMC_TRAIT_ROW_SHIFT)) {
            uint32_t head = (uint32_t)row[0] << 8 | row[1];
            row += 2;
            uint32_t last = (head & ANIMC_HAS_LAST) ? *row++ : frame;
            uint32_t start = (head & ANIMC_HAS_START) ? *row++ : 0;
            const uint8_t *listed = events + 2 * (head >> graph->event.down);
            if (((uint32_t)listed[0] << 8 | listed[1]) == event && frame <= last) {
                *target = animc_packed_cut(head, &graph->target);
                return ANIMC_ENTRY(start, head & ANIMC_ENTRY_HOW);
            }
        }
        if (next == graph->motions) {
            return ANIMC_NO_MATCH;
        }
        next = graph->motions;
        row = graph->rows;
    }
}

/* For short rows. It takes the event itself, where the other steppers take what the rows hold. A
 * graph's own tick has a copy of this with its numbers folded in, which is smaller than the general
 * code and the descriptor together. A roster shares the one in animc_packed_tick_any. */
ANIMC_MOTION_HOT unsigned animc_packed_tick_short(uint32_t *word, uint32_t event,
                                                  const animc_motion_graph *graph) {
    uint32_t motion = animc_words_motion(&graph->shape, false, word);
    uint32_t target = 0;
    uint32_t entry = ANIMC_NO_MATCH;
    if (event != 0) {
        entry = animc_packed_scan_short(graph, motion, animc_clock_frame(&graph->shape, *word),
                                        event, &target);
    }
    return animc_motion_apply(&graph->shape, false, graph->motions, word, motion, event, target,
                              entry);
}

#endif
