// xxHash for fingerprints and names. Values are hashed in one byte order on every host.
#ifndef ANIMC_BASE_HASH_H
#define ANIMC_BASE_HASH_H

#include "base/str.h"

typedef struct Hasher Hasher;

Hasher *hasher_new(Arena *arena);
void hasher_integer(Hasher *hasher, int64_t value);
void hasher_float(Hasher *hasher, float value);
void hasher_text(Hasher *hasher, const char *text); // with its length, so that texts cannot merge
uint64_t hasher_result(const Hasher *hasher);

// XXH32 and XXH64 with seed 0.
uint32_t hash32(Str bytes);
uint64_t hash64(Str bytes);

#endif
