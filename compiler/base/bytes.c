// The cursor over a binary file.
#include "base/bytes.h"

#include "base/diag.h"
#include "base/text/encoding.h"

#include <math.h>

// Most fields have four bytes, and a report's span covers that many where the file has them.
#define FIELD_BYTES 4

const char *bytes_name(Arena *arena, const Source *file, size_t at, size_t size,
                       const char *home_encoding) {
    const char *name = file->text + at;
    const char *end = memchr(name, 0, size);
    return encoding_name_to_utf8(arena, (Str){name, end ? (size_t)(end - name) : size},
                                 home_encoding);
}

ByteReader bytes_reader(Context *context, const Source *file, const char *code_prefix) {
    return (ByteReader){
        .context = context, .file = file, .code_prefix = code_prefix, .end = file->length};
}

PRINTF_LIKE(4, 0)
static void report(ByteReader *reader, size_t offset, const char *kind, const char *format,
                   va_list arguments) {
    if (reader->lost) {
        return;
    }
    Arena *arena = reader->context->arena;
    size_t left = reader->file->length - offset;
    diag_error(reader->context,
               span_at(reader->file, offset, left < FIELD_BYTES ? left : FIELD_BYTES),
               str_format(arena, "%s-%s", reader->code_prefix, kind), "%s",
               str_vformat(arena, format, arguments));
    reader->faulty = true;
}

void bytes_error(ByteReader *reader, size_t offset, const char *kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(reader, offset, kind, format, arguments);
    va_end(arguments);
}

void bytes_fail(ByteReader *reader, size_t offset, const char *kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(reader, offset, kind, format, arguments);
    va_end(arguments);
    reader->lost = true;
}

bool bytes_take(ByteReader *reader, size_t size, const char *what, size_t *offset) {
    size_t left = reader->end - reader->at;
    if (size > left) {
        bytes_fail(reader, reader->at, "truncated", "%s ends inside %s: %zu bytes are left of %zu",
                   reader->end == reader->file->length ? "the file" : "its chunk", what, left,
                   size);
    }
    if (reader->lost) {
        return false;
    }
    if (offset) {
        *offset = reader->at;
    }
    reader->at += size;
    return true;
}

bool bytes_take_array(ByteReader *reader, size_t count, size_t size, const char *what,
                      size_t *offset) {
    bool overflows = size > 0 && count > SIZE_MAX / size;
    return bytes_take(reader, overflows ? SIZE_MAX : count * size, what, offset);
}

size_t bytes_count(ByteReader *reader, size_t offset, size_t size, const char *what) {
    if (reader->lost) {
        return 0;
    }
    int32_t count = bytes_i32(reader->file, offset);
    size_t most = (reader->end - reader->at) / size;
    if (count < 0) {
        bytes_fail(reader, offset, "count", "the number of %s is negative: %d", what, (int)count);
    } else if ((size_t)count > most) {
        bytes_fail(reader, offset, "count",
                   "the number of %s is %d, but the file ends after at most %zu", what, (int)count,
                   most);
    }
    return reader->lost ? 0 : (size_t)count;
}

size_t bytes_take_count(ByteReader *reader, size_t size, const char *what) {
    size_t offset = 0;
    return bytes_take(reader, sizeof(int32_t), what, &offset)
               ? bytes_count(reader, offset, size, what)
               : 0;
}

float bytes_finite(ByteReader *reader, size_t offset, const char *what) {
    float value = bytes_float(reader->file, offset);
    if (isfinite(value)) {
        return value;
    }
    bytes_error(reader, offset, "not-finite", "%s is %s", what,
                isnan(value) ? "not a number (NaN)" : "infinite");
    return 0;
}
