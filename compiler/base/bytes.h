// Reading binary files. Numbers are little-endian on every host.
//
// A ByteReader walks a file from the front. bytes_take is its one bounds check: it steps over a
// record and gives the record's offset, and the fields are then read at that offset plus their
// own. Once the layout breaks, the reader is lost: every later take fails and every count is 0
// without a further report, so a caller's loops end by themselves.
#ifndef ANIMC_BASE_BYTES_H
#define ANIMC_BASE_BYTES_H

#include "base/source.h"

#include <string.h>

// ---- Fields. The caller has checked that they lie inside the file. ----

static inline uint8_t bytes_u8(const Source *file, size_t at) {
    return (uint8_t)file->text[at];
}

static inline uint16_t bytes_u16(const Source *file, size_t at) {
    return (uint16_t)(bytes_u8(file, at) | bytes_u8(file, at + 1) << 8);
}

static inline uint32_t bytes_u32(const Source *file, size_t at) {
    return bytes_u16(file, at) | (uint32_t)bytes_u16(file, at + 2) << 16;
}

static inline int16_t bytes_i16(const Source *file, size_t at) {
    return (int16_t)bytes_u16(file, at);
}

static inline int32_t bytes_i32(const Source *file, size_t at) {
    return (int32_t)bytes_u32(file, at);
}

static inline float bytes_float(const Source *file, size_t at) {
    uint32_t bits = bytes_u32(file, at);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double bytes_double(const Source *file, size_t at) {
    uint64_t bits = bytes_u32(file, at) | (uint64_t)bytes_u32(file, at + 4) << 32;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// The text in a field of `size` bytes, up to its first NUL, as UTF-8.
const char *bytes_name(Arena *arena, const Source *file, size_t at, size_t size,
                       const char *home_encoding);

// ---- The cursor ----

typedef struct ByteReader {
    Context *context;
    const Source *file;
    const char *code_prefix; // "qua" gives the codes qua-truncated, qua-count and qua-not-finite
    size_t at;
    size_t end;  // of the file, or of the chunk that is being read
    bool lost;   // the layout broke, so nothing after `at` can be read
    bool faulty; // an error was reported
} ByteReader;

ByteReader bytes_reader(Context *context, const Source *file, const char *code_prefix);

// Steps over `size` bytes and gives their offset, or reports that the file ends inside `what`.
// `offset` may be NULL.
bool bytes_take(ByteReader *reader, size_t size, const char *what, size_t *offset);
// The same for `count` records of `size` bytes, whose product need not fit a size_t.
bool bytes_take_array(ByteReader *reader, size_t count, size_t size, const char *what,
                      size_t *offset);

// The 32-bit count at `offset`, if that many records of `size` bytes could follow the cursor.
// Otherwise it is reported, the reader is lost, and the result is 0.
size_t bytes_count(ByteReader *reader, size_t offset, size_t size, const char *what);
// Takes such a count from the cursor.
size_t bytes_take_count(ByteReader *reader, size_t size, const char *what);

// The float at `offset`. One that is not finite is reported, and gives 0.
float bytes_finite(ByteReader *reader, size_t offset, const char *what);

// Reports a fault at `offset` with the code PREFIX-`kind`, unless the reader is already lost.
// bytes_fail also gives the reader up, for a fault after which the layout is unknown.
void bytes_error(ByteReader *reader, size_t offset, const char *kind, const char *format, ...)
    PRINTF_LIKE(4, 5);
void bytes_fail(ByteReader *reader, size_t offset, const char *kind, const char *format, ...)
    PRINTF_LIKE(4, 5);

#endif
