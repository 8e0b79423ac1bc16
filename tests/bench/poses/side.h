// One side of a race between two versions of animc. Each side is compiled with its own generated
// code and runtime, and only its `Side` is left visible to the linker.
#ifndef ANIMC_TESTS_BENCH_POSES_SIDE_H
#define ANIMC_TESTS_BENCH_POSES_SIDE_H

#include <stddef.h>

typedef struct Side {
    void (*prepare)(void);
    // Does one round of the work, and returns how many bones that was.
    size_t (*run)(void);
    // What the last round gave, for comparing the sides.
    const float *(*results)(size_t *count);
} Side;

extern const Side old_side;
extern const Side new_side;

#endif
