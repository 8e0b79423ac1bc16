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

#if defined(__GNUC__)
#define ANIMC_SELECTOR_APART static __attribute__((noinline))
#else
#define ANIMC_SELECTOR_APART static
#endif

/* ---- Shortcuts ---- */

/* Up to four "any of these facts" tests, on facts that lie within 32 of each other. Each mask
 * includes those before it, so the number of masks that miss is the test that wins. */
typedef struct animc_shortcut {
    uint32_t masks[4];
    uint16_t outcomes[5]; /* the last is for no test; 0 stands for "ask the rules" */
    uint16_t word;        /* the facts are in this word and the next... */
    uint32_t shift;       /* ...from this bit on */
} animc_shortcut;

/* A row from masks of ANIMC_FACT_BIT, for facts `first` to `last` of `words` words. Where the
 * facts are too far apart or an outcome is too large, it leaves everything to the rules. */
#define ANIMC_SHORTCUT(words, first, last, m0, o0, m1, o1, m2, o2, m3, o3, otherwise)              \
    {                                                                                              \
        {ANIMC_SHORTCUT_MASK(first, m0), ANIMC_SHORTCUT_MASK(first, (m0) | (m1)),                  \
         ANIMC_SHORTCUT_MASK(first, (m0) | (m1) | (m2)),                                           \
         ANIMC_SHORTCUT_MASK(first, (m0) | (m1) | (m2) | (m3))},                                   \
            {ANIMC_SHORTCUT_OUTCOME(first, last, o0), ANIMC_SHORTCUT_OUTCOME(first, last, o1),     \
             ANIMC_SHORTCUT_OUTCOME(first, last, o2), ANIMC_SHORTCUT_OUTCOME(first, last, o3),     \
             ANIMC_SHORTCUT_OUTCOME(first, last, otherwise)},                                      \
            ANIMC_SHORTCUT_WORD(words, first),                                                     \
            (unsigned)(first)-32u * ANIMC_SHORTCUT_WORD(words, first)                              \
    }
#define ANIMC_SHORTCUT_MASK(first, mask)                                                           \
    (uint32_t)(((mask)*UINT64_C(0x100000001)) >> ((unsigned)(first) % 32u))
#define ANIMC_SHORTCUT_OUTCOME(first, last, outcome)                                               \
    (uint16_t)((outcome) * ((last) - (first) < 32 && (outcome) >> 16 == 0))
#define ANIMC_SHORTCUT_WORD(words, first)                                                          \
    ((unsigned)(first) / 32u - ((words) > 1u && (unsigned)(first) / 32u + 1u == (words)))

ANIMC_INLINE uint32_t animc_shortcut_outcome(const animc_shortcut *shortcut, const uint32_t *facts,
                                             unsigned words) {
    const uint32_t *pair = facts + shortcut->word;
    uint32_t window = (uint32_t)((pair[0] | (uint64_t)pair[words > 1u] << 32) >> shortcut->shift);
    return shortcut->outcomes[!(window & shortcut->masks[0]) + !(window & shortcut->masks[1]) +
                              !(window & shortcut->masks[2]) + !(window & shortcut->masks[3])];
}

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
#define ANIMC_SELECTOR_PARTS(X, ...)                                                               \
    X(__VA_ARGS__, 0)                                                                              \
    X(__VA_ARGS__, 1) X(__VA_ARGS__, 2) X(__VA_ARGS__, 3) X(__VA_ARGS__, 4) X(__VA_ARGS__, 5)      \
        X(__VA_ARGS__, 6) X(__VA_ARGS__, 7)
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
