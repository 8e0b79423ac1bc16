// One way to tick a crowd. Each is a shared library, so that all can use the same names.
#ifndef BENCH_VARIANT_H
#define BENCH_VARIANT_H

#include <stddef.h>
#include <stdint.h>

enum { CROWD = 10000 };

typedef struct Variant {
    size_t state_size;
    void (*init)(void *states, size_t count);
    void (*tick)(void *states, const uint32_t *events, const uint32_t *flags, size_t count);
    // Of what a trace would show for each instance. NULL for the floor, which plays nothing.
    uint32_t (*checksum)(const void *states, size_t count);
} Variant;

#define VARIANT_EXPORT __attribute__((visibility("default")))

#endif
