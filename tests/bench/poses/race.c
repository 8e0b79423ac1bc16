// Runs two sides in turn. Prints the nanoseconds a bone of each, and their largest disagreement.
#define _POSIX_C_SOURCE 200809L

#include "../timer.h"
#include "side.h"

#include <math.h>
#include <stdio.h>

enum { ROUNDS = 40 };

int main(void) {
    const Side *const sides[] = {&old_side, &new_side};
    double best[] = {INFINITY, INFINITY};
    old_side.prepare();
    new_side.prepare();
    for (size_t turn = 0; turn < (size_t)2 * ROUNDS; turn++) {
        double start = bench_cpu_ns();
        size_t bones = sides[turn % 2]->run();
        best[turn % 2] = fmin(best[turn % 2], (bench_cpu_ns() - start) / (double)bones);
    }
    size_t old_count = 0;
    size_t new_count = 0;
    const float *old = old_side.results(&old_count);
    const float *new = new_side.results(&new_count);
    double apart = old_count == new_count ? 0 : INFINITY;
    for (size_t i = 0; i < old_count && i < new_count; i++) {
        apart =
            old[i] == old[i] && new[i] == new[i] ? fmax(apart, fabsf(old[i] - new[i])) : INFINITY;
    }
    printf("%g %g %g\n", best[0], best[1], apart);
    return 0;
}
