/* How generated selectors are tuned to their target. No setting changes a result.
 *
 * ANIMC_SELECTOR_SHORTCUTS (on for 64-bit targets, unless optimising for size): a table answers
 * the first rules of most requests without a jump, which a deep pipeline would mispredict.
 *
 * ANIMC_SELECTOR_SHORT_JUMPS (on for GCC on Thumb, when optimising for size): the switch is
 * compiled in eight parts, each small enough for two-byte jumps. */
#ifndef ANIMC_SELECTOR_TUNING_H
#define ANIMC_SELECTOR_TUNING_H

#include "animc.h"

#ifndef ANIMC_SELECTOR_SHORTCUTS
#if UINTPTR_MAX > 0xFFFFFFFF && !defined(__OPTIMIZE_SIZE__)
#define ANIMC_SELECTOR_SHORTCUTS 1
#else
#define ANIMC_SELECTOR_SHORTCUTS 0
#endif
#endif

#ifndef ANIMC_SELECTOR_SHORT_JUMPS
#if defined(__GNUC__) && !defined(__clang__) && defined(__thumb__) && defined(__OPTIMIZE_SIZE__)
#define ANIMC_SELECTOR_SHORT_JUMPS 1
#else
#define ANIMC_SELECTOR_SHORT_JUMPS 0
#endif
#endif

#define ANIMC_SELECTOR_APART static ANIMC_APART

/* ---- Shortcuts ---- */

#if defined(__GNUC__)
#define ANIMC_SHORTCUT_ALIGNED __attribute__((aligned(64)))
#else
#define ANIMC_SHORTCUT_ALIGNED
#endif

/* A shortcut stands for the first rules of a request, if each tests "any of these facts". It reads
 * 32 bits of the facts and compares them with a mask for each test. A mask includes the masks
 * before it, so the number of masks that miss is the number of the first test that holds. */
#define ANIMC_SHORTCUT_TESTS 8

/* The 32 bits start on a byte, so up to 7 of them lie before the first fact. The rest is how many
 * neighbouring facts a shortcut can test wherever they are. */
#define ANIMC_SHORTCUT_WINDOW (32 - 7)

typedef struct ANIMC_SHORTCUT_ALIGNED animc_shortcut {
    uint32_t masks[ANIMC_SHORTCUT_TESTS];
    uint16_t outcomes[ANIMC_SHORTCUT_TESTS + 1]; /* the last is for no test; 0: ask the rules */
    uint16_t byte;      /* the masks cover the 32 facts from fact 8 * byte on */
    uint16_t unused[6]; /* fills a cache line */
} animc_shortcut;

/* A row for facts `first` to `last` of `words` words: the outcome if no test holds, then one to
 * eight pairs of a mask of ANIMC_FACT_BIT and its outcome. If the facts are too far apart, or an
 * outcome is too large, the row leaves it to the rules. */
/* clang-format off */
#define ANIMC_SHORTCUT(words, first, last, ...)                                                    \
    ANIMC_SHORTCUT_RESCAN(ANIMC_SHORTCUT_ROW(ANIMC_SHORTCUT_BYTE(words, first),                    \
                                             (last) - (first) < ANIMC_SHORTCUT_WINDOW,             \
                                             __VA_ARGS__,                                          \
                                             0u, 0, 0u, 0, 0u, 0, 0u, 0, 0u, 0, 0u, 0, 0u, 0, 0))
#define ANIMC_SHORTCUT_RESCAN(row) row /* for MSVC, which passes __VA_ARGS__ on as one argument */
#define ANIMC_SHORTCUT_ROW(byte, fits, otherwise, a, o0, b, o1, c, o2, d, o3,                      \
                           e, o4, f, o5, g, o6, h, o7, ...)                                        \
    {{ANIMC_SHORTCUT_MASK(byte, a),                                                                \
      ANIMC_SHORTCUT_MASK(byte, a | b),                                                            \
      ANIMC_SHORTCUT_MASK(byte, a | b | c),                                                        \
      ANIMC_SHORTCUT_MASK(byte, a | b | c | d),                                                    \
      ANIMC_SHORTCUT_MASK(byte, a | b | c | d | e),                                                \
      ANIMC_SHORTCUT_MASK(byte, a | b | c | d | e | f),                                            \
      ANIMC_SHORTCUT_MASK(byte, a | b | c | d | e | f | g),                                        \
      ANIMC_SHORTCUT_MASK(byte, a | b | c | d | e | f | g | h)},                                   \
     {ANIMC_SHORTCUT_OUTCOME(fits, o0), ANIMC_SHORTCUT_OUTCOME(fits, o1),                          \
      ANIMC_SHORTCUT_OUTCOME(fits, o2), ANIMC_SHORTCUT_OUTCOME(fits, o3),                          \
      ANIMC_SHORTCUT_OUTCOME(fits, o4), ANIMC_SHORTCUT_OUTCOME(fits, o5),                          \
      ANIMC_SHORTCUT_OUTCOME(fits, o6), ANIMC_SHORTCUT_OUTCOME(fits, o7),                          \
      ANIMC_SHORTCUT_OUTCOME(fits, otherwise)},                                                    \
     byte, {0}}
/* The row of a request that has no test. */
#define ANIMC_SHORTCUT_ALWAYS(outcome)                                                             \
    {{0}, {0, 0, 0, 0, 0, 0, 0, 0, ANIMC_SHORTCUT_OUTCOME(1, outcome)}, 0, {0}}
/* clang-format on */
/* ANIMC_FACT_BIT gives a fact's place in its own word. Rotating that right by the bytes that the
 * shortcut skips in its first word gives the place among the shortcut's 32 bits. The product puts
 * two copies of the mask side by side, so that a shift does the rotation. */
#define ANIMC_SHORTCUT_MASK(byte, mask)                                                            \
    (uint32_t)(((mask)*UINT64_C(0x100000001)) >> (byte) % 4u * 8u)
/* An outcome that the row cannot hold becomes 0, which leaves the call to the rules. */
#define ANIMC_SHORTCUT_OUTCOME(fits, outcome)                                                      \
    (uint16_t)((outcome) * ((fits) && (uint32_t)(outcome) >> 16 == 0))
/* In the last word it is that word's first byte, so that the 32 facts do not pass the end. */
#define ANIMC_SHORTCUT_BYTE(words, first)                                                          \
    ((unsigned)(first) / 8u & ~(3u * ((unsigned)(first) / 32u + 1u == (words))))

ANIMC_INLINE uint32_t animc_shortcut_outcome(const animc_shortcut *shortcut, const uint32_t *facts,
                                             unsigned words) {
    unsigned byte = words > 1u ? shortcut->byte : 0u;
#if defined(__GNUC__) && defined(__SSE2__) && !defined(ANIMC_NO_SIMD)
    /* Vector types rather than intrinsics, whose header needs a C library. */
    typedef int unaligned __attribute__((aligned(1), may_alias));
    typedef int lanes __attribute__((vector_size(16), may_alias));
    typedef char bytes __attribute__((vector_size(16)));
    int window = *(const unaligned *)((const char *)facts + byte);
    const lanes *masks = (const lanes *)(const void *)shortcut->masks;
    /* Packing saturates, so a lane that is not 0 stays so. Each miss gives two bits. */
    int missed = __builtin_ia32_pmovmskb128(
        (bytes)(__builtin_ia32_packssdw128(masks[0] & window, masks[1] & window) == 0));
    unsigned offset = (unsigned)__builtin_ctz(~(unsigned)missed);
    return *(const uint16_t *)(const void *)((const char *)shortcut->outcomes + offset);
#else
    const uint32_t *pair = facts + byte / 4u;
    uint32_t window =
        (uint32_t)((pair[0] | (uint64_t)pair[byte % 4u != 0] << 32) >> byte % 4u * 8u);
    unsigned misses = 0;
    for (unsigned i = 0; i < ANIMC_SHORTCUT_TESTS; i++) {
        misses += (window & shortcut->masks[i]) == 0;
    }
    return shortcut->outcomes[misses];
#endif
}

/* Moves `entry` on to the first bound above `drawn`. With shortcuts, lists of up to four entries
 * need no jump for it. */
#define ANIMC_SELECTOR_SEEK(entry, bounds, drawn)                                                  \
    do {                                                                                           \
        if (ANIMC_SELECTOR_SHORTCUTS) {                                                            \
            (entry) += (drawn) >= (bounds)[entry];                                                 \
            (entry) += (drawn) >= (bounds)[entry];                                                 \
            (entry) += (drawn) >= (bounds)[entry];                                                 \
        }                                                                                          \
        while ((drawn) >= (bounds)[entry]) {                                                       \
            (entry)++;                                                                             \
        }                                                                                          \
    } while (0)

/* ---- Short jumps ----
 * ANIMC_SELECTOR_DECIDE defines `decide` to give what `rules` gives. */

#if ANIMC_SELECTOR_SHORT_JUMPS

/* Hides a constant. Else the choice between two becomes arithmetic, twice as long as a jump. */
static inline __attribute__((always_inline, unused)) uint32_t animc_outcome(uint32_t outcome) {
    __asm__("" : "+r"(outcome));
    return outcome;
}

#define ANIMC_SELECTOR_RULES static inline __attribute__((always_inline))

/* The C compiler drops the cases that a part cannot reach. */
#define ANIMC_SELECTOR_PART(rules, state_type, facts_type, count, part)                            \
    ANIMC_SELECTOR_APART uint32_t rules##_##part(state_type *state, unsigned request,              \
                                                 const facts_type *facts) {                        \
        if (request - (unsigned)(count) * (part) / 8u > ((unsigned)(count) + 7u) / 8u) {           \
            __builtin_unreachable();                                                               \
        }                                                                                          \
        return rules(state, request, facts);                                                       \
    }
#define ANIMC_SELECTOR_TRY(rules, state_type, facts_type, count, part)                             \
    if (animc_at_most(request, (unsigned)(count) * ((part) + 1u) / 8u) !=                          \
        (unsigned)(count) * ((part) + 1u) / 8u) {                                                  \
        return rules##_##part(state, request, facts);                                              \
    }
/* clang-format off */
#define ANIMC_SELECTOR_PARTS(X, ...)                                                               \
    X(__VA_ARGS__, 0) X(__VA_ARGS__, 1) X(__VA_ARGS__, 2) X(__VA_ARGS__, 3)                        \
    X(__VA_ARGS__, 4) X(__VA_ARGS__, 5) X(__VA_ARGS__, 6) X(__VA_ARGS__, 7)
/* clang-format on */
#define ANIMC_SELECTOR_DECIDE(decide, rules, state_type, facts_type, count)                        \
    ANIMC_SELECTOR_PARTS(ANIMC_SELECTOR_PART, rules, state_type, facts_type, count)                \
    static uint32_t decide(state_type *state, unsigned request, const facts_type *facts) {         \
        ANIMC_SELECTOR_PARTS(ANIMC_SELECTOR_TRY, rules, state_type, facts_type, count)             \
        return rules(state, count, facts);                                                         \
    }

#else

#define animc_outcome(outcome) (outcome)
#define ANIMC_SELECTOR_RULES static
#define ANIMC_SELECTOR_DECIDE(decide, rules, state_type, facts_type, count)                        \
    static uint32_t decide(state_type *state, unsigned request, const facts_type *facts) {         \
        return rules(state, request, facts);                                                       \
    }

#endif

#endif
