// Shares a clip's tolerance out among its channels.
//
// A form offers, for each channel, a ladder of ways to store it: each rung takes fewer bits than
// the one before, and has a larger error. The search first gives every channel about the same share
// of the error, allowing for how far its bone reaches, and finds the largest share at which the
// measured error holds. It then steps one channel at a time further down while that stays true.
#ifndef ANIMC_CLIP_COMPRESS_SEARCH_H
#define ANIMC_CLIP_COMPRESS_SEARCH_H

#include "clip/compress/meter.h"

typedef struct Rung {
    uint32_t bits;
    double error;        // of the channel alone, in radians or units
    uint32_t choices[2]; // the form's own
} Rung;

typedef VEC(Rung) Rungs;

// Its rungs may come in any order: the search sorts them, and drops those that another beats.
typedef struct Ladder {
    const ClipTrack *track; // several ladders may serve one
    Rungs rungs;
    size_t chosen;
} Ladder;

typedef struct Search {
    Arena *arena;
    Meter *meter;
    const Timeline *timeline;
    VEC(Ladder) ladders; // those of one track follow each other
    // Gives the values of a ladder's whole track, with the rungs now chosen.
    void (*decode)(const struct Search *search, size_t ladder, Sample *values);
    void *form;
} Search;

static inline const Rung *ladder_rung(const Ladder *ladder) {
    return &ladder->rungs.items[ladder->chosen];
}

// A rung whose error alone is so far below the channel's limit is not worth offering.
#define SEARCH_FINEST_SHARE (1.0 / 64)

// Chooses a rung of each ladder. False if even the finest ones pass `limit`.
bool search_run(Search *search, double limit);

#endif
