/* Makes the rows of the packed layout out of a generated file's list. Released generated code
 * includes this, so it stays. The list is expanded several times, as animc_motion_table_arrays.h
 * explains: into the bytes of the rows, into an enum that counts the rows, and into the motions,
 * each of which takes the number of its first row from that enum.
 *
 * The file that includes this has defined these, which are undefined again:
 *
 *     ANIMC_NAME(x), ANIMC_CONSTANT(x)   paste the graph's prefixes on
 *     ANIMC_GRAPH                        the list
 *     ANIMC_ROW_FORMAT                   a row's bytes, each field's bits, and the stepper
 *     ANIMC_FRAME_BITS, ANIMC_IDLE_HOW, ANIMC_WIDE
 *
 * It defines ID_infos, ID_graph and ID_step. */
#include "animc_motion_packed.h"

#ifdef ANIMC_NAME
/* clang-format off */

#define ANIMC_SKIP(...)

#define ANIMC_SIZE_OF(size, event, last, target, entry, step) size
#define ANIMC_WIDTHS(size, event, last, target, entry, step)                                       \
    ANIMC_NAME(event_at) = last + target + entry, ANIMC_NAME(last_at) = target + entry,            \
    ANIMC_NAME(target_at) = entry
enum { ANIMC_ROW_FORMAT(ANIMC_WIDTHS) };

/* ---- Rows ---- */

#define ANIMC_BYTES_1(n) (uint8_t)n,
#define ANIMC_BYTES_2(n) (uint8_t)(n >> 8), (uint8_t)n,
#define ANIMC_BYTES_3(n) (uint8_t)(n >> 16), (uint8_t)(n >> 8), (uint8_t)n,
#define ANIMC_BYTES_4(n) (uint8_t)(n >> 24), (uint8_t)(n >> 16), (uint8_t)(n >> 8), (uint8_t)n,
#define ANIMC_BYTES_5(n) (uint8_t)(n >> 32), ANIMC_BYTES_4(n)
#define ANIMC_BYTES_6(n) (uint8_t)(n >> 40), ANIMC_BYTES_5(n)
#define ANIMC_BYTES_7(n) (uint8_t)(n >> 48), ANIMC_BYTES_6(n)
#define ANIMC_BYTES_8(n) (uint8_t)(n >> 56), ANIMC_BYTES_7(n)
#define ANIMC_BYTES_OF(size, event, last, target, entry, step) ANIMC_BYTES_##size
#define ANIMC_BYTES ANIMC_ROW_FORMAT(ANIMC_BYTES_OF)

#if ANIMC_ROW_FORMAT(ANIMC_SIZE_OF) <= 8
#define ANIMC_ON(motion, event, last, target, start, how)                                          \
    ANIMC_BYTES((event * 1ull << ANIMC_NAME(event_at) | (last + 1) * 1ull << ANIMC_NAME(last_at) | \
                 target * 1ull << ANIMC_NAME(target_at) | ANIMC_ENTRY(start, how)))
#else /* Too long for one constant; each field has whole bytes. */
#define ANIMC_ON(motion, event, last, target, start, how)                                          \
    ANIMC_BYTES_4(event) ANIMC_BYTES_2((last + 1)) ANIMC_BYTES_2(target)                           \
    ANIMC_BYTES_3(ANIMC_ENTRY(start, how))
#endif
#define ANIMC_COMMON(event, target, start, how) ANIMC_ON(0, event, ANIMC_ALWAYS, target, start, how)
#define ANIMC_NOT(motion, event) ANIMC_ON(motion, event, ANIMC_ALWAYS, 0, 0, ANIMC_FORBID)
static const uint8_t ANIMC_NAME(rows)[] = {
    ANIMC_GRAPH(ANIMC_COMMON, ANIMC_SKIP, ANIMC_ON, ANIMC_NOT)
    0 /* since an array cannot be empty */
};
#undef ANIMC_COMMON
#undef ANIMC_ON
#undef ANIMC_NOT

/* ---- Motions. This counts the rows; a motion takes no number of its own. ---- */

#define ANIMC_COMMON(event, ...) ANIMC_NAME(common_##event),
#define ANIMC_MOTION(motion, ...)                                                                  \
    animc_first_##motion, animc_before_##motion = animc_first_##motion - 1,
#define ANIMC_ON(motion, event, last, ...) animc_row_##motion##__##event##__##last,
#define ANIMC_NOT(motion, event) animc_not_##motion##__##event,
enum { ANIMC_GRAPH(ANIMC_COMMON, ANIMC_MOTION, ANIMC_ON, ANIMC_NOT) ANIMC_NAME(row_count) };
#undef ANIMC_COMMON
#undef ANIMC_MOTION
#undef ANIMC_ON
#undef ANIMC_NOT

#define ANIMC_MOTION(motion, frames, loop, jump, ev0idle)                                          \
    ANIMC_MOTION_INFO(frames, loop, jump, ev0idle, motion == ANIMC_CONSTANT(MOTION_IDLE),          \
                      animc_first_##motion),
static const animc_motion_info ANIMC_NAME(infos)[] = {
    ANIMC_GRAPH(ANIMC_SKIP, ANIMC_MOTION, ANIMC_SKIP, ANIMC_SKIP)
    {0, 0, (uint32_t)ANIMC_NAME(row_count) << ANIMC_TRAIT_ROW_SHIFT}
};
#undef ANIMC_MOTION

#define ANIMC_FIELDS(size, event_bits, last_bits, target_bits, entry_bits, step)                   \
    .event = ANIMC_PACKED_TOP(size, ANIMC_NAME(event_at)),                                         \
    .last = ANIMC_PACKED_FIELD(size, ANIMC_NAME(last_at), last_bits),                              \
    .target = ANIMC_PACKED_FIELD(size, ANIMC_NAME(target_at), target_bits),                        \
    .entry = ANIMC_PACKED_FIELD(size, 0, entry_bits)
const animc_motion_graph ANIMC_NAME(graph) = {
    .shape = ANIMC_MOTION_SHAPE,
    ANIMC_ROW_FORMAT(ANIMC_FIELDS),
    .motions = ANIMC_NAME(infos),
    .rows = ANIMC_NAME(rows),
    .fingerprint = ANIMC_CONSTANT(FINGERPRINT),
};

#define ANIMC_STEPPER_OF(size, event, last, target, entry, step) step
static unsigned ANIMC_NAME(step)(uint32_t *words, uint32_t event) {
    return ANIMC_ROW_FORMAT(ANIMC_STEPPER_OF)(words, event, &ANIMC_NAME(graph));
}

/* clang-format on */
#undef ANIMC_NAME
#undef ANIMC_CONSTANT
#undef ANIMC_GRAPH
#undef ANIMC_ROW_FORMAT
#undef ANIMC_FRAME_BITS
#undef ANIMC_IDLE_HOW
#undef ANIMC_WIDE
#endif
