// Clocks for benchmarks. Define _POSIX_C_SOURCE as 200809L before any include.
#ifndef ANIMC_TESTS_BENCH_TIMER_H
#define ANIMC_TESTS_BENCH_TIMER_H

#include <time.h>

static inline double bench_read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

// Nanoseconds for which this thread has run, which other work on the machine does not add to.
static inline double bench_cpu_ns(void) {
    return bench_read_clock(CLOCK_THREAD_CPUTIME_ID);
}

static inline double bench_wall_ns(void) {
    return bench_read_clock(CLOCK_MONOTONIC);
}

#endif
