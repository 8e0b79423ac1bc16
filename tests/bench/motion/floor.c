// The floor: a loop that only streams states and events, in vectors.
#include "variant.h"

enum { STRIDE = 32 };

static void init(void *states, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ((uint32_t *)states)[i] = 0;
    }
}

static void stream(uint32_t *restrict words, const uint32_t *restrict events, size_t count) {
    size_t done = 0;
    for (; done + STRIDE <= count; done += STRIDE) {
#pragma GCC unroll 4
        for (size_t i = 0; i < STRIDE; i++) {
            words[done + i] += events[done + i] + 1;
        }
    }
    for (; done < count; done++) {
        words[done] += events[done] + 1;
    }
}

static void tick(void *states, const uint32_t *events, const uint32_t *flags, size_t count) {
    (void)flags;
    stream(states, events, count);
}

VARIANT_EXPORT const Variant variant = {sizeof(uint32_t), init, tick, NULL};
