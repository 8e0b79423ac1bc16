/* The packed layout: rows of as few whole bytes as a graph's numbers need. For generated code.
 *
 * A row is one little-endian number that holds, from bit 0: the event, the last frame plus one
 * (0 for always), the target, the start, and how to enter. */
#ifndef ANIMC_MOTION_PACKED_H
#define ANIMC_MOTION_PACKED_H

#include "animc_motion_step.h"

/* Fields are read four bytes at a time, so this follows the last row. */
#define ANIMC_ROWS_END 0, 0, 0, 0

/* The low bytes of a number, as initialisers. */
#define ANIMC_BYTES_1(n) (uint8_t)(n),
#define ANIMC_BYTES_2(n) (uint8_t)(n), (uint8_t)(n >> 8),
#define ANIMC_BYTES_3(n) (uint8_t)(n), (uint8_t)(n >> 8), (uint8_t)(n >> 16),
#define ANIMC_BYTES_4(n) (uint8_t)(n), (uint8_t)(n >> 8), (uint8_t)(n >> 16), (uint8_t)(n >> 24),
#define ANIMC_BYTES_5(n) ANIMC_BYTES_4(n) ANIMC_BYTES_1(n >> 32)
#define ANIMC_BYTES_6(n) ANIMC_BYTES_4(n) ANIMC_BYTES_2(n >> 32)
#define ANIMC_BYTES_7(n) ANIMC_BYTES_4(n) ANIMC_BYTES_3(n >> 32)
#define ANIMC_BYTES_8(n) ANIMC_BYTES_4(n) ANIMC_BYTES_4(n >> 32)
/* Picks one of those from a row format. */
#define ANIMC_BYTES_OF(size, event, last, target, start, how) ANIMC_BYTES_##size

unsigned animc_packed_tick(const animc_motion_graph *graph, uint32_t *words, uint32_t event);

#endif
