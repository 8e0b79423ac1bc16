// What differs between two versions of a script. Lists, models and objects are matched by name.
#ifndef ANIMC_HSP_REVIEW_DIFF_H
#define ANIMC_HSP_REVIEW_DIFF_H

#include "hsp/script.h"
#include "review/changes.h"

// One line of a list's comparison. An index is -1 on the side that lacks the event.
typedef struct HspPairing {
    int32_t before;
    int32_t after;
    bool same;
} HspPairing;

typedef VEC(HspPairing) HspPairings;

typedef struct HspVersions {
    Arena *arena;
    const HspScript *before;
    const HspScript *after;
    size_t work; // spent on alignments so far
} HspVersions;

// align.c: the reachable events of two lists, side by side.
HspPairings hsp_align(HspVersions *versions, const HspList *before, const HspList *after);
Names hsp_list_names(Arena *arena, const HspScript *script);

void hsp_diff(Arena *arena, const HspScript *before, const HspScript *after, uint32_t seed,
              Changes *changes);

#endif
