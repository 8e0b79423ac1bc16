// Slices and buffers. Nothing here depends on the locale, which the program never sets.
#include "base/str.h"

#include "base/blank.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char ascii_lower(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

Str str_of(const char *text) {
    return (Str){text, strlen(text)};
}

bool str_equal(Str a, Str b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

bool str_is(Str str, const char *text) {
    return str_equal(str, str_of(text));
}

bool str_is_any_case(Str str, const char *text) {
    for (size_t i = 0; i < str.length; i++) {
        if (text[i] == '\0' || ascii_lower(str.data[i]) != ascii_lower(text[i])) {
            return false;
        }
    }
    return text[str.length] == '\0';
}

bool str_starts_with(Str str, const char *prefix) {
    size_t length = strlen(prefix);
    return str.length >= length && str_is((Str){str.data, length}, prefix);
}

bool str_ends_with(Str str, const char *suffix) {
    size_t length = strlen(suffix);
    return length == 0 ||
           (str.length >= length && memcmp(str.data + str.length - length, suffix, length) == 0);
}

static size_t trailing_blank_length(Str str) {
    enum { LONGEST_BLANK = 3 };
    for (size_t length = 1; length <= LONGEST_BLANK && length <= str.length; length++) {
        if (blank_length((Str){str.data + str.length - length, length}) == length) {
            return length;
        }
    }
    return 0;
}

Str str_trim(Str str) {
    for (size_t cut; (cut = blank_length(str)) != 0;) {
        str.data += cut;
        str.length -= cut;
    }
    for (size_t cut; (cut = trailing_blank_length(str)) != 0;) {
        str.length -= cut;
    }
    return str;
}

bool str_to_integer(Str str, int64_t *value) {
    bool negative = str_starts_with(str, "-");
    size_t at = negative || str_starts_with(str, "+") ? 1 : 0;
    if (at == str.length) {
        return false;
    }
    int64_t size = 0;
    for (; at < str.length; at++) {
        int digit = str.data[at] - '0';
        if (digit < 0 || digit > 9) {
            return false;
        }
        size = size > (INT64_MAX - digit) / 10 ? INT64_MAX : size * 10 + digit;
    }
    *value = negative ? -size : size;
    return true;
}

bool str_to_real(Str str, double *value) {
    char text[400];
    if (str.length == 0 || str.length >= sizeof text) {
        return false;
    }
    memcpy(text, str.data, str.length);
    text[str.length] = '\0';
    if (strspn(text, "0123456789+-.eE") != str.length) {
        return false;
    }
    char *end = NULL;
    *value = strtod(text, &end);
    return *end == '\0' && fabs(*value) < HUGE_VAL;
}

char *str_copy(Arena *arena, Str str) {
    char *copy = arena_alloc(arena, str.length + 1, 1);
    if (str.length != 0) {
        memcpy(copy, str.data, str.length);
    }
    return copy;
}

char *str_lower(Arena *arena, Str str) {
    char *copy = str_copy(arena, str);
    for (size_t i = 0; i < str.length; i++) {
        copy[i] = ascii_lower(copy[i]);
    }
    return copy;
}

char *str_upper(Arena *arena, Str str) {
    char *copy = str_copy(arena, str);
    for (size_t i = 0; i < str.length; i++) {
        copy[i] = (char)(copy[i] >= 'a' && copy[i] <= 'z' ? copy[i] - 'a' + 'A' : copy[i]);
    }
    return copy;
}

char *str_vformat(Arena *arena, const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int printed = vsnprintf(small, sizeof small, format, arguments);
    size_t length = printed < 0 ? 0 : (size_t)printed;
    char *text = arena_alloc(arena, length + 1, 1);
    if (length < sizeof small) {
        memcpy(text, small, length);
    } else {
        (void)vsnprintf(text, length + 1, format, again);
    }
    va_end(again);
    return text;
}

char *str_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = str_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

const char *str_counted(Arena *arena, size_t count, const char *one, const char *many) {
    return str_format(arena, "%zu %s", count, count == 1 ? one : many);
}

Buf buf_new(Arena *arena) {
    return (Buf){.arena = arena};
}

// Leaves a byte over for the NUL.
static char *buf_room(Buf *buf, size_t length) {
    if (buf->length + length >= buf->capacity) {
        buf->data = arena_grow(buf->arena, buf->data, &buf->capacity, buf->length + length + 1, 1);
    }
    return buf->data + buf->length;
}

void buf_append(Buf *buf, Str str) {
    if (str.length != 0) {
        memcpy(buf_room(buf, str.length), str.data, str.length);
        buf->length += str.length;
    }
}

void buf_put(Buf *buf, const char *text) {
    buf_append(buf, str_of(text));
}

void buf_char(Buf *buf, char byte) {
    *buf_room(buf, 1) = byte;
    buf->length++;
}

void buf_repeat(Buf *buf, char byte, size_t count) {
    memset(buf_room(buf, count), byte, count);
    buf->length += count;
}

void buf_integer(Buf *buf, int64_t value) {
    char digits[20];
    size_t at = sizeof digits;
    uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        digits[--at] = (char)('0' + size % 10);
        size /= 10;
    } while (size != 0);
    if (value < 0) {
        digits[--at] = '-';
    }
    buf_append(buf, (Str){digits + at, sizeof digits - at});
}

void buf_vprintf(Buf *buf, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *end = buf_room(buf, 0);
    size_t room = buf->capacity - buf->length;
    int printed = vsnprintf(end, room, format, arguments);
    size_t length = printed < 0 ? 0 : (size_t)printed;
    if (length >= room) {
        (void)vsnprintf(buf_room(buf, length), length + 1, format, again);
    }
    buf->length += length;
    va_end(again);
}

void buf_printf(Buf *buf, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(buf, format, arguments);
    va_end(arguments);
}

const char *buf_text(Buf *buf) {
    *buf_room(buf, 0) = '\0';
    return buf->data;
}

Str buf_str(const Buf *buf) {
    return (Str){buf->data ? buf->data : "", buf->length};
}
