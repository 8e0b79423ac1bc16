// What the drivers of generated graphs share.
#ifndef DRIVING_H
#define DRIVING_H

#include "animc_motion.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Two blocks, two groups and a rest.
enum { CROWD = 2 * 1024 + 64 + 7, CROWD_TICKS = 24, MOST_EVENTS = 256 };

ANIMC_INLINE uint32_t read_number(void) {
    char word[16];
    return scanf("%15s", word) == 1 ? (uint32_t)strtoul(word, NULL, 10) : 0;
}

ANIMC_INLINE void expect(bool holds, const char *what) {
    if (!holds) {
        printf("FAULT: %s\n", what);
    }
}

// `whats` and `cues` are what ticking one at a time gave. `cues` may be NULL.
ANIMC_INLINE void expect_changes(const animc_change *changes, size_t listed, const unsigned *whats,
                                 const uint32_t *cues, size_t count) {
    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t fired = cues != NULL ? cues[i] : 0;
        if ((whats[i] & ANIMC_SWITCHED) || fired != 0) {
            expect(at < listed && changes[at].index == i && changes[at].what == whats[i] &&
                       changes[at].cues == fired,
                   "a change");
            at++;
        }
    }
    expect(at == listed, "the number of changes");
}

#endif
