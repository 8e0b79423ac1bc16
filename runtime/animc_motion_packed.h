/* The packed layout: rows of as few whole bytes as a graph's numbers need. For generated code.
 *
 * A row is one big-endian number that holds, from the top: the event, the last frame plus one (0
 * for always), the target, and an ANIMC_ENTRY. No field touches more than four bytes. */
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

/* The first plays any graph. The second is smaller, and is for a graph whose state and rows fit a
 * word, and whose lists are short enough to read through. */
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

#endif
