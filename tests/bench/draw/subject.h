// What the benchmark draws. model.c and fill.c each provide it.
#ifndef ANIMC_TESTS_BENCH_DRAW_SUBJECT_H
#define ANIMC_TESTS_BENCH_DRAW_SUBJECT_H

#include "animc_raster.h"

enum { WIDTH = 320, HEIGHT = 240, FRAMES = 16, BAND_ROWS = 16 };

// The list of one of FRAMES moments.
const animc_draw_list *subject_list(int frame);

static inline void drop_band(animc_target *band, void *user) {
    (void)band;
    (void)user;
}

#endif
