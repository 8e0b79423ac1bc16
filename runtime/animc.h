/* The animc runtime: what its parts share. A generated header includes the part that it needs.
 *
 * Build it with `cc -Iruntime main.c hero.c` and the C files of this folder. It is freestanding
 * C99: no heap, no C library, no writable data. A part that no asset uses may be left out. */
#ifndef ANIMC_H
#define ANIMC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Generated code refuses to compile against a runtime whose tables are of another version. */
#define ANIMC_TABLE_VERSION 1

/* A header's helpers draw no warning when they go unused. */
#if defined(__GNUC__)
#define ANIMC_INLINE static inline __attribute__((unused))
#else
#define ANIMC_INLINE static inline
#endif

/* Keeps a function out of its callers. */
#if defined(__GNUC__)
#define ANIMC_APART __attribute__((noinline, unused))
#elif defined(_MSC_VER)
#define ANIMC_APART __declspec(noinline)
#else
#define ANIMC_APART
#endif

/* ---- Random numbers ----
 * The state is a counter and each draw is a hash of it, so every 32-bit value is a valid state. */

ANIMC_INLINE uint32_t animc_mix(uint32_t x) {
    x = (x ^ (x >> 16)) * UINT32_C(0x21F0AAAD);
    x = (x ^ (x >> 15)) * UINT32_C(0x735A2D97);
    return x ^ (x >> 15);
}

/* Scatters the seeds, so that actors seeded 1, 2, 3... start far apart. */
ANIMC_INLINE uint32_t animc_random_seed(uint32_t seed) {
    return animc_mix(seed ^ UINT32_C(0x5BD1E995));
}

ANIMC_INLINE uint32_t animc_random(uint32_t *state) {
    *state += UINT32_C(0x9E3779B9);
    return animc_mix(*state);
}

/* ---- Saved states ----
 * Every saved state is little-endian, and has the same envelope:
 *
 *     kind (1 byte), version (1), the asset's fingerprint (8), payload, checksum (4)
 *
 * The checksum is 32-bit FNV-1a of all that comes before it. */

enum { ANIMC_SAVED_MOTION = 'M', ANIMC_SAVED_SELECTOR = 'S', ANIMC_SAVED_SCENE = 'H' };

#define ANIMC_SAVE_HEAD 10u     /* where the payload starts */
#define ANIMC_SAVE_OVERHEAD 14u /* bytes around the payload */

ANIMC_INLINE void animc_put16(uint8_t *bytes, uint32_t value) {
    bytes[0] = (uint8_t)(value & 0xFFu);
    bytes[1] = (uint8_t)((value >> 8) & 0xFFu);
}

ANIMC_INLINE void animc_put32(uint8_t *bytes, uint32_t value) {
    animc_put16(bytes, value);
    animc_put16(bytes + 2, value >> 16);
}

ANIMC_INLINE uint32_t animc_get16(const uint8_t *bytes) {
    return (uint32_t)bytes[0] | ((uint32_t)bytes[1] << 8);
}

ANIMC_INLINE uint32_t animc_get32(const uint8_t *bytes) {
    return animc_get16(bytes) | (animc_get16(bytes + 2) << 16);
}

/* Any one changed byte changes it. */
ANIMC_INLINE uint32_t animc_checksum(const uint8_t *bytes, size_t size) {
    uint32_t sum = UINT32_C(0x811C9DC5);
    for (size_t i = 0; i < size; i++) {
        sum = (sum ^ bytes[i]) * UINT32_C(0x01000193);
    }
    return sum;
}

/* Puts the envelope around a payload that is already in place. `size` is that of the whole. */
ANIMC_INLINE void animc_save_seal(uint8_t *bytes, size_t size, uint8_t kind, uint8_t version,
                                  uint64_t fingerprint) {
    bytes[0] = kind;
    bytes[1] = version;
    animc_put32(bytes + 2, (uint32_t)(fingerprint & UINT32_C(0xFFFFFFFF)));
    animc_put32(bytes + 6, (uint32_t)(fingerprint >> 32));
    animc_put32(bytes + size - 4, animc_checksum(bytes, size - 4));
}

/* The payload's version, or 0 if the bytes are damaged or belong to another asset. */
ANIMC_INLINE unsigned animc_save_open(const uint8_t *bytes, size_t size, uint8_t kind,
                                      uint64_t fingerprint) {
    if (size < ANIMC_SAVE_OVERHEAD || bytes[0] != kind ||
        animc_get32(bytes + 2) != (uint32_t)(fingerprint & UINT32_C(0xFFFFFFFF)) ||
        animc_get32(bytes + 6) != (uint32_t)(fingerprint >> 32) ||
        animc_get32(bytes + size - 4) != animc_checksum(bytes, size - 4)) {
        return 0;
    }
    return bytes[1];
}

#endif
