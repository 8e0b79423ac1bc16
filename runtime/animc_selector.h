/* The selector part of the animc runtime: what generated selectors share.
 *
 * A game needs only animc_choice_kind and animc_body from here. It calls the functions of its
 * generated header, and those call these. Nothing here does floating-point arithmetic. */
#ifndef ANIMC_SELECTOR_H
#define ANIMC_SELECTOR_H

#include "animc.h"
#include "animc_selector_tuning.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The leaf that a choice came from. */
typedef enum animc_choice_kind {
    ANIMC_CHOICE_KEEP, /* the empty animation: start nothing */
    ANIMC_CHOICE_ANM,
    ANIMC_CHOICE_TYPE,
    ANIMC_CHOICE_POSE,
    ANIMC_CHOICE_WALK,
    ANIMC_CHOICE_IDLE
} animc_choice_kind;

/* Two animation ids that play together. A whole-body animation stands in both. */
typedef struct animc_body {
    uint16_t lower;
    uint16_t upper;
} animc_body;

/* ---- Lists ----
 * A generated header gives each set of names as a list of rows X(constant, name, xxHash32), so
 * that a new name is one new line. These turn a row into an enumerator or a case. */

#define ANIMC_ROW_ENUMERATOR(constant, name, hash) constant,
#define ANIMC_ROW_NAME(constant, name, hash)                                                       \
    case constant:                                                                                 \
        return name;
#define ANIMC_ROW_HASH(constant, name, hash)                                                       \
    case constant:                                                                                 \
        return hash;

/* The width of a bit-field that holds 0 to `most`, which is below 65536. */
#define ANIMC_BITS_4(most) (((most) > 0u) + ((most) > 1u) + ((most) > 3u) + ((most) > 7u))
#define ANIMC_BITS(most)                                                                           \
    (ANIMC_BITS_4((unsigned)(most) | 1u) + ANIMC_BITS_4((unsigned)(most) >> 4) +                   \
     ANIMC_BITS_4((unsigned)(most) >> 8) + ANIMC_BITS_4((unsigned)(most) >> 12))

ANIMC_INLINE unsigned animc_at_most(unsigned id, unsigned most) {
    return id < most ? id : most;
}

/* ---- Facts ----
 * Fact N is bit N % 32 of word N / 32. A fact that is not below `count` is ignored. */

#define ANIMC_FACT_WORD(fact) ((unsigned)(fact) / 32u)
#define ANIMC_FACT_BIT(fact) (UINT32_C(1) << ((unsigned)(fact) % 32u))

ANIMC_INLINE void animc_facts_set(uint32_t *words, unsigned count, unsigned fact, bool holds) {
    if (fact < count) {
        uint32_t others = words[ANIMC_FACT_WORD(fact)] & ~ANIMC_FACT_BIT(fact);
        words[ANIMC_FACT_WORD(fact)] = others | (holds ? ANIMC_FACT_BIT(fact) : 0u);
    }
}

ANIMC_INLINE bool animc_facts_has(const uint32_t *words, unsigned count, unsigned fact) {
    return fact < count && (words[ANIMC_FACT_WORD(fact)] & ANIMC_FACT_BIT(fact)) != 0;
}

/* '*' stands for any run of bytes. A NULL name matches nothing. */
bool animc_pattern_matches(const char *pattern, const char *name);

/* ---- Draws ---- */

/* Each of 0 to total - 1 comes with the same chance, to within 1 in 2^32. */
ANIMC_INLINE uint32_t animc_random_below(uint32_t *random, uint32_t total) {
    uint32_t value = animc_random(random);
#if ANIMC_SELECTOR_SHORT_JUMPS
    if (total <= 0xFFFFu) { /* the same without a long multiplication, which Thumb-1 lacks */
        return ((value >> 16) * total + (((value & 0xFFFFu) * total) >> 16)) >> 16;
    }
#endif
    return (uint32_t)(((uint64_t)value * total) >> 32);
}

ANIMC_INLINE uint32_t animc_random_between(uint32_t *random, uint32_t least, uint32_t most) {
    return least + animc_random_below(random, most - least + 1u);
}

/* ---- Counters and semaphores ---- */

/* The step of a switch_by_counter. A longer switch may have left the counter past `length`. */
ANIMC_INLINE uint32_t animc_counter_cycle(uint32_t *counter, uint32_t length) {
    uint32_t step = *counter % length;
    *counter = step + 1u == length ? 0u : step + 1u;
    return step;
}

ANIMC_INLINE uint32_t animc_counter_inc(uint32_t *counter) {
    return ++*counter;
}

ANIMC_INLINE bool animc_counter_is_turn(uint32_t value, uint32_t turn, uint32_t of) {
    return value % of == turn;
}

ANIMC_INLINE bool animc_counter_once(uint32_t *counter) {
    bool was_set = *counter != 0;
    *counter = 0;
    return was_set;
}

ANIMC_INLINE void animc_semaphores_elapse(uint32_t *blocked, uint32_t count, uint32_t ms) {
    for (uint32_t i = 0; i < count; i++) {
        blocked[i] = blocked[i] > ms ? blocked[i] - ms : 0u;
    }
}

/* ---- States ----
 * A state is 32-bit words: the generator, each counter, each semaphore's milliseconds left, and,
 * if there are idle states, the one that holds. Each set is in byte order of its names. The
 * payload of a saved state (version 1) is those words, little-endian. */

/* Word `first + index`, of `count` such words. Another index reads as 0 and is not written. */
ANIMC_INLINE uint32_t animc_actor_get(const uint32_t *first, unsigned count, unsigned index) {
    return index < count ? first[index] : 0u;
}

ANIMC_INLINE void animc_actor_put(uint32_t *first, unsigned count, unsigned index, uint32_t value) {
    if (index < count) {
        first[index] = value;
    }
}

/* With `count` idle states the word is 0 for none, else the state + 1. None reads as `count`. */
ANIMC_INLINE unsigned animc_actor_idle_state(const uint32_t *word, unsigned count) {
    return count > 0 && *word - 1u < count ? (unsigned)(*word - 1u) : count;
}

ANIMC_INLINE void animc_actor_set_idle_state(uint32_t *word, unsigned count, unsigned idle_state) {
    if (count > 0) {
        *word = idle_state < count ? idle_state + 1u : 0u;
    }
}

void animc_actor_init(uint32_t *words, size_t count, uint32_t seed);
void animc_actor_save(const uint32_t *words, size_t count, uint64_t fingerprint, uint8_t *bytes);
/* Leaves the words as they were if it refuses the bytes. */
bool animc_actor_load(uint32_t *words, size_t count, uint64_t fingerprint, const uint8_t *bytes,
                      size_t size);

#ifdef __cplusplus
}
#endif

#endif
