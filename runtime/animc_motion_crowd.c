/* Sweeps a block of a crowd, and turns its masks into lists without a jump that depends on them. */
#include "animc_motion_crowd.h"

#if ANIMC_CROWD_SWEEPS
#include "animc_motion_simd.h"

/* For each byte, how many bits it has set, and which. The last lane is only filler. */
typedef struct set_bits {
    uint16_t count;
    uint16_t lanes[9];
} set_bits;

#define BIT_0(n, ...) {n, {__VA_ARGS__}}, {n + 1, {0, __VA_ARGS__}},
#define BIT_1(n, ...) BIT_0(n, __VA_ARGS__) BIT_0(n + 1, 1, __VA_ARGS__)
#define BIT_2(n, ...) BIT_1(n, __VA_ARGS__) BIT_1(n + 1, 2, __VA_ARGS__)
#define BIT_3(n, ...) BIT_2(n, __VA_ARGS__) BIT_2(n + 1, 3, __VA_ARGS__)
#define BIT_4(n, ...) BIT_3(n, __VA_ARGS__) BIT_3(n + 1, 4, __VA_ARGS__)
#define BIT_5(n, ...) BIT_4(n, __VA_ARGS__) BIT_4(n + 1, 5, __VA_ARGS__)
#define BIT_6(n, ...) BIT_5(n, __VA_ARGS__) BIT_5(n + 1, 6, __VA_ARGS__)
#define BIT_7(n, ...) BIT_6(n, __VA_ARGS__) BIT_6(n + 1, 7, __VA_ARGS__)

static const set_bits bits_of_byte[256] = {BIT_7(0, 0)};

/* Always writes eight entries, which is one vector store; the next call overwrites the spare ones.
 */
ANIMC_MOTION_HOT uint16_t *list_byte(uint16_t *restrict list, uint32_t byte,
                                     uint16_t *restrict firsts) {
    const set_bits *bits = &bits_of_byte[byte & 0xFFu];
    for (size_t i = 0; i < 8; i++) {
        list[i] = (uint16_t)(firsts[i] + bits->lanes[i]);
        firsts[i] = (uint16_t)(firsts[i] + 8);
    }
    return list + bits->count;
}

static size_t list_lanes(uint16_t *list, const uint32_t *masks, size_t groups) {
    uint16_t firsts[8] = {0};
    uint16_t *end = list;
    for (size_t group = 0; group < groups; group++) {
        uint32_t mask = masks[group];
        end = list_byte(end, mask, firsts);
        end = list_byte(end, mask >> 8, firsts);
        end = list_byte(end, mask >> 16, firsts);
        end = list_byte(end, mask >> 24, firsts);
    }
    return (size_t)(end - list);
}

size_t animc_crowd_sweep(animc_crowd *crowd, uint32_t *clocks, const uint32_t *events, size_t done,
                         size_t count) {
    uint32_t heard[ANIMC_CROWD_BLOCK / ANIMC_CROWD_GROUP];
    uint32_t due[ANIMC_CROWD_BLOCK / ANIMC_CROWD_GROUP];
    size_t left = count - done;
    size_t groups = (left < ANIMC_CROWD_BLOCK ? left : ANIMC_CROWD_BLOCK) / ANIMC_CROWD_GROUP;
    uint32_t any_heard = 0;
    for (size_t group = 0; group < groups; group++) {
        size_t at = group * ANIMC_CROWD_GROUP;
        animc_sweep_group(clocks + done + at, events + done + at, crowd->before + at, &heard[group],
                          &due[group]);
        any_heard |= heard[group];
    }
    crowd->heard_count = any_heard != 0 ? list_lanes(crowd->heard, heard, groups) : 0;
    crowd->due_count = list_lanes(crowd->due, due, groups);
    return groups * ANIMC_CROWD_GROUP;
}
#endif
