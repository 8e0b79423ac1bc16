// Decompression through zlib, into room that the caller has already sized and checked against its
// limits. Nothing here grows with the input's own claims.
#ifndef ANIMC_BASE_INFLATE_H
#define ANIMC_BASE_INFLATE_H

#include "base/str.h"

// Each returns NULL if the data gives exactly `size` bytes, and otherwise the reason as text.

// A stream with zlib's header and checksum.
const char *inflate_zlib(Str packed, void *out, size_t size);
// Bare deflate data. It may copy from `history`, the bytes that came before it.
const char *inflate_raw(Str packed, Str history, void *out, size_t size);

#endif
