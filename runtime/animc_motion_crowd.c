/* Sweeps a block of a crowd, and turns its masks into lists without a jump that depends on them. */
#include "animc_motion_crowd.h"

#if ANIMC_CROWD_SWEEPS
#include "animc_motion_simd.h"

/* For each byte, the numbers of its set bits, and how many there are. BIT_n makes the rows for
 * every value of bits 0 to n, given the higher bits that are set. */
#define BIT_0(...) {__VA_ARGS__}, {0, __VA_ARGS__},
#define BIT_1(...) BIT_0(__VA_ARGS__) BIT_0(1, __VA_ARGS__)
#define BIT_2(...) BIT_1(__VA_ARGS__) BIT_1(2, __VA_ARGS__)
#define BIT_3(...) BIT_2(__VA_ARGS__) BIT_2(3, __VA_ARGS__)
#define BIT_4(...) BIT_3(__VA_ARGS__) BIT_3(4, __VA_ARGS__)
#define BIT_5(...) BIT_4(__VA_ARGS__) BIT_4(5, __VA_ARGS__)
#define BIT_6(...) BIT_5(__VA_ARGS__) BIT_5(6, __VA_ARGS__)
#define UP_TO_1 {0}, {0},
#define UP_TO_2 UP_TO_1 BIT_0(1)
#define UP_TO_4 UP_TO_2 BIT_1(2) BIT_2(3)
static const uint16_t set_bits[256][8] = {UP_TO_4 BIT_3(4) BIT_4(5) BIT_5(6) BIT_6(7)};

#define COUNT_2(n) n, n + 1, n + 1, n + 2
#define COUNT_4(n) COUNT_2(n), COUNT_2(n + 1), COUNT_2(n + 1), COUNT_2(n + 2)
#define COUNT_6(n) COUNT_4(n), COUNT_4(n + 1), COUNT_4(n + 1), COUNT_4(n + 2)
static const uint8_t bit_counts[256] = {COUNT_6(0), COUNT_6(1), COUNT_6(1), COUNT_6(2)};

/* It always writes eight entries, which is one vector store. The next call overwrites the spare. */
ANIMC_MOTION_HOT uint16_t *list_byte(uint16_t *restrict list, size_t byte,
                                     uint16_t *restrict firsts) {
    for (size_t i = 0; i < 8; i++) {
        list[i] = (uint16_t)(firsts[i] + set_bits[byte][i]);
        firsts[i] = (uint16_t)(firsts[i] + 8);
    }
    return list + bit_counts[byte];
}

ANIMC_MOTION_HOT uint16_t *list_group(uint16_t *list, uint32_t mask, uint16_t *firsts) {
    list = list_byte(list, mask & 0xFFu, firsts);
    list = list_byte(list, (mask >> 8) & 0xFFu, firsts);
    list = list_byte(list, (mask >> 16) & 0xFFu, firsts);
    return list_byte(list, mask >> 24, firsts);
}

uint16_t *animc_crowd_list(uint16_t *lanes, const uint32_t *words, size_t size) {
    uint16_t firsts[8] = {0};
    for (size_t at = 0; at < size; at += ANIMC_CROWD_GROUP) {
        lanes = list_group(lanes, animc_group_nonzero(words + at), firsts);
    }
    return lanes;
}

/* Each sweep is compiled twice. With these patterns, which match nothing, the compiler folds the
 * test for resting clocks away, so a crowd without any pays nothing for it. */
static const animc_crowd_rests no_crowd_rests = {{0, 0}, {1, 1}};

/* False if there are none. No store to a clock can change the copy, so it stays in registers. */
ANIMC_MOTION_HOT bool copy_rests(animc_crowd_rests *copy, const animc_crowd_rests *rests) {
    for (size_t kind = 0; kind < 2; kind++) {
        copy->masks[kind] = rests->masks[kind];
        copy->bits[kind] = rests->bits[kind];
    }
    return (rests->masks[0] | rests->masks[1]) != 0;
}

ANIMC_MOTION_HOT uint16_t *sweep_groups(uint16_t *lanes, uint32_t *clocks, const uint32_t *events,
                                        size_t size, const animc_crowd_rests *rests) {
    uint16_t firsts[8] = {0};
    for (size_t at = 0; at < size; at += ANIMC_CROWD_GROUP) {
        lanes = list_group(lanes, animc_group_sweep(clocks + at, events + at, rests), firsts);
    }
    return lanes;
}

uint16_t *animc_crowd_sweep(uint16_t *lanes, uint32_t *clocks, const uint32_t *events, size_t size,
                            const animc_crowd_rests *rests) {
    animc_crowd_rests copy;
    return copy_rests(&copy, rests) ? sweep_groups(lanes, clocks, events, size, &copy)
                                    : sweep_groups(lanes, clocks, events, size, &no_crowd_rests);
}

ANIMC_MOTION_HOT size_t sweep_silent_groups(uint16_t *lanes, uint16_t **end, uint32_t *clocks,
                                            const uint32_t *events, size_t size,
                                            const animc_crowd_rests *rests) {
    static const uint32_t no_events[ANIMC_CROWD_GROUP] = {0}; /* which the compiler folds away */
    uint32_t masks[ANIMC_CROWD_BLOCK / ANIMC_CROWD_GROUP];
    uint32_t any_due = 0;
    size_t groups = 0;
    size_t at = 0;
    for (; at < size && animc_group_is_silent(events + at); at += ANIMC_CROWD_GROUP) {
        masks[groups] = animc_group_sweep(clocks + at, no_events, rests);
        any_due |= masks[groups++];
    }
    uint16_t firsts[8] = {0};
    for (size_t group = 0; any_due != 0 && group < groups; group++) {
        lanes = list_group(lanes, masks[group], firsts);
    }
    *end = lanes;
    return at;
}

size_t animc_crowd_sweep_silent(uint16_t *lanes, uint16_t **end, uint32_t *clocks,
                                const uint32_t *events, size_t size,
                                const animc_crowd_rests *rests) {
    animc_crowd_rests copy;
    return copy_rests(&copy, rests)
               ? sweep_silent_groups(lanes, end, clocks, events, size, &copy)
               : sweep_silent_groups(lanes, end, clocks, events, size, &no_crowd_rests);
}
#endif
