/* Seat patterns, and starting, saving and loading a selector's state.
 * Loops store through a volatile pointer where a compiler could make them memset or memcpy. */
#include "animc_selector.h"

#define ANIMC_SELECTOR_SAVE_VERSION 1

bool animc_pattern_matches(const char *pattern, const char *name) {
    /* On a mismatch only the last '*' needs to take more of the name. */
    const char *after_star = NULL;
    const char *star_reached = name;
    if (!name) {
        return false;
    }
    while (*name != '\0' || *pattern == '*') {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_reached = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++star_reached;
        } else {
            return false;
        }
    }
    return *pattern == '\0';
}

void animc_actor_init(uint32_t *words, size_t count, uint32_t seed) {
    volatile uint32_t *out = words;
    out[0] = animc_random_seed(seed);
    for (size_t i = 1; i < count; i++) {
        out[i] = 0;
    }
}

void animc_actor_save(const uint32_t *words, size_t count, uint64_t fingerprint, uint8_t *bytes) {
    const volatile uint32_t *in = words;
    for (size_t i = 0; i < count; i++) {
        animc_put32(bytes + ANIMC_SAVE_HEAD + 4 * i, in[i]);
    }
    animc_save_seal(bytes, ANIMC_SAVE_OVERHEAD + 4 * count, ANIMC_SAVED_SELECTOR,
                    ANIMC_SELECTOR_SAVE_VERSION, fingerprint);
}

bool animc_actor_load(uint32_t *words, size_t count, uint64_t fingerprint, const uint8_t *bytes,
                      size_t size) {
    volatile uint32_t *out = words;
    if (size != ANIMC_SAVE_OVERHEAD + 4 * count ||
        animc_save_open(bytes, size, ANIMC_SAVED_SELECTOR, fingerprint) !=
            ANIMC_SELECTOR_SAVE_VERSION) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        out[i] = animc_get32(bytes + ANIMC_SAVE_HEAD + 4 * i);
    }
    return true;
}
