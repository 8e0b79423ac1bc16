// The cursor over a .qua file's bytes.
#include "formats/qua/reader.h"

#include "base/diag.h"
#include "base/encoding.h"

#include <math.h>
#include <string.h>

bool qua_take(QuaReader *reader, size_t size, const char *what, size_t *offset) {
    const Source *source = reader->qua->source;
    if (!reader->lost && size > source->length - reader->at) {
        diag_error(reader->context, span_at(source, reader->at, source->length - reader->at),
                   "qua-truncated", "the file ends inside %s: %zu bytes are left of %zu", what,
                   source->length - reader->at, size);
        reader->lost = reader->faulty = true;
    }
    if (reader->lost) {
        return false;
    }
    *offset = reader->at;
    reader->at += size;
    return true;
}

size_t qua_count_at(QuaReader *reader, size_t offset, size_t size, const char *what) {
    if (reader->lost) {
        return 0;
    }
    const Source *source = reader->qua->source;
    int32_t count = qua_int_at(source, offset);
    size_t most = (source->length - reader->at) / size;
    if (count >= 0 && (size_t)count <= most) {
        return (size_t)count;
    }
    Span span = span_at(source, offset, 4);
    if (count < 0) {
        diag_error(reader->context, span, "qua-count", "the number of %s is negative: %d", what,
                   (int)count);
    } else {
        diag_error(reader->context, span, "qua-count",
                   "the number of %s is %d, but the file ends after at most %zu", what, (int)count,
                   most);
    }
    reader->lost = reader->faulty = true;
    return 0;
}

float qua_float_at(const Source *source, size_t offset) {
    int32_t bits = qua_int_at(source, offset);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

float qua_finite_at(QuaReader *reader, size_t offset, const char *what) {
    float value = qua_float_at(reader->qua->source, offset);
    if (isfinite(value)) {
        return value;
    }
    diag_error(reader->context, span_at(reader->qua->source, offset, 4), "qua-not-finite",
               "%s is %s", what, isnan(value) ? "not a number (NaN)" : "infinite");
    reader->faulty = true;
    return 0;
}

const char *qua_name_at(Context *context, const Source *source, size_t offset) {
    const char *name = source->text + offset;
    const char *end = memchr(name, 0, QUA_NAME_BYTES);
    Str bytes = {name, end != NULL ? (size_t)(end - name) : QUA_NAME_BYTES};
    return encoding_name_to_utf8(context->arena, bytes, QUA_HOME_ENCODING);
}

const char *qua_number_name(Arena *arena, int32_t number) {
    return str_format(arena, "#%d", (int)number);
}
