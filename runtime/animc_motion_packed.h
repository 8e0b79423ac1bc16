/* The packed layout: rows of as few whole bytes as a graph's numbers need. For generated code.
 *
 * A row is one big-endian number that holds, from the top: the event, the last frame plus one (0
 * for always), the target, and an ANIMC_ENTRY. No field touches more than four bytes. */
#ifndef ANIMC_MOTION_PACKED_H
#define ANIMC_MOTION_PACKED_H

#include "animc_motion_step.h"

/* A field of `bits` bits, with `below` more under it, in a row of `size` bytes. */
#define ANIMC_PACKED_FIELD(size, below, bits)                                                      \
    {                                                                                              \
        (uint8_t)((size) - (below) / 8), (uint8_t)(32 - (bits) - (below) % 8),                     \
            (uint8_t)(32 - (bits))                                                                 \
    }

/* The first plays any graph. The second is smaller, and is for a graph with a one-word state and
 * lists short enough to read through. */
unsigned animc_packed_tick(const animc_motion_graph *graph, uint32_t *words, uint32_t event);
unsigned animc_packed_tick_small(const animc_motion_graph *graph, uint32_t *word, uint32_t event);

ANIMC_INLINE uint32_t animc_packed_read(const uint8_t *row, const animc_packed_field *field) {
    const uint8_t *end = row + field->bytes;
    uint32_t word = 0;
    do {
        word = word << 8 | *row++;
    } while (row != end);
    return (uint32_t)(word << field->up) >> field->down;
}

ANIMC_MOTION_HOT bool animc_packed_is_open(const animc_motion_graph *graph, const uint8_t *row,
                                           uint32_t frame) {
    return frame <= animc_packed_read(row, &graph->last) - 1u;
}

typedef const uint8_t *animc_packed_finder(const animc_motion_graph *graph, uint32_t motion,
                                           uint32_t frame, uint32_t event);

ANIMC_MOTION_HOT unsigned animc_packed_step(const animc_motion_graph *graph, bool wide,
                                            animc_packed_finder *find, uint32_t *words,
                                            uint32_t event) {
    uint32_t motion = animc_words_motion(&graph->shape, wide, words);
    uint32_t target = 0;
    uint32_t entry = ANIMC_NO_EVENT;
    if (event != 0) {
        const uint8_t *row = find(graph, motion, animc_clock_frame(&graph->shape, words[0]), event);
        entry = ANIMC_NO_MATCH;
        if (row != NULL) {
            entry = animc_packed_read(row, &graph->entry);
            target = animc_packed_read(row, &graph->target);
        }
    }
    return animc_motion_apply(&graph->shape, wide, graph->motions, words, motion, target, entry);
}

#endif
