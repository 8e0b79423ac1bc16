// The only file that includes xxHash. Inlining it spares users a shared library.
#include "base/hash.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

struct Hasher {
    XXH64_state_t state;
};

Hasher *hasher_new(Arena *arena) {
    Hasher *hasher = ARENA_NEW(arena, Hasher);
    (void)XXH64_reset(&hasher->state, 0);
    return hasher;
}

void hasher_integer(Hasher *hasher, int64_t value) {
    uint8_t bytes[8];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)((uint64_t)value >> (8 * i));
    }
    (void)XXH64_update(&hasher->state, bytes, sizeof bytes);
}

void hasher_float(Hasher *hasher, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    hasher_integer(hasher, bits);
}

void hasher_text(Hasher *hasher, const char *text) {
    size_t length = strlen(text);
    hasher_integer(hasher, (int64_t)length);
    (void)XXH64_update(&hasher->state, text, length);
}

uint64_t hasher_result(const Hasher *hasher) {
    return XXH64_digest(&hasher->state);
}

uint32_t hash32(Str bytes) {
    return XXH32(bytes.data, bytes.length, 0);
}

uint64_t hash64(Str bytes) {
    return XXH64(bytes.data, bytes.length, 0);
}
