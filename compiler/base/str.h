// Text: `Str` is a slice of bytes, `Buf` builds text, and names are NUL-terminated UTF-8.
#ifndef ANIMC_BASE_STR_H
#define ANIMC_BASE_STR_H

#include "base/arena.h"

#include <stdarg.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at)
#endif

typedef struct Str {
    const char *data;
    size_t length;
} Str;

// For "%.*s".
#define STR_ARG(str) (int)(str).length, (str).data

Str str_of(const char *text);
bool str_equal(Str a, Str b);
bool str_is(Str str, const char *text);
bool str_is_any_case(Str str, const char *text); // ASCII letters only
bool str_starts_with(Str str, const char *prefix);
bool str_ends_with(Str str, const char *suffix);
Str str_trim(Str str); // blanks, tabs, no-break and full-width spaces

// Decimal digits with an optional sign and nothing else. Saturates, so that a range check fails.
bool str_to_integer(Str str, int64_t *value);
// A finite number in C's decimal syntax and nothing else.
bool str_to_real(Str str, double *value);

char *str_copy(Arena *arena, Str str);
char *str_lower(Arena *arena, Str str);
char *str_upper(Arena *arena, Str str);
char *str_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *str_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
// "1 mesh", "2 meshes".
const char *str_counted(Arena *arena, size_t count, const char *one, const char *many);

// Start one as `Buf out = buf_new(arena);`.
typedef struct Buf {
    Arena *arena;
    char *data;
    size_t length;
    size_t capacity;
} Buf;

Buf buf_new(Arena *arena);
void buf_append(Buf *buf, Str str);
void buf_put(Buf *buf, const char *text);
void buf_char(Buf *buf, char byte);
void buf_repeat(Buf *buf, char byte, size_t count);
void buf_integer(Buf *buf, int64_t value); // several times faster than buf_printf
void buf_printf(Buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_vprintf(Buf *buf, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// Both are valid until the next write. The text is NUL-terminated.
const char *buf_text(Buf *buf);
Str buf_str(const Buf *buf);

#endif
