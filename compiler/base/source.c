// Loading sources, and turning an offset into a line and a column.
#include "base/source.h"

#include "base/diag.h"
#include "base/system/files.h"
#include "base/text/damage.h"
#include "base/text/encoding.h"

#include <string.h>

// Finding a line counts newlines from the nearest of these marks, so that a pass may ask for the
// place of every rule without quadratic cost.
enum { MARK_SPACING = 1024 };

static Position advance(Position position, const char *text, size_t length) {
    const char *end = text + length;
    for (const char *next; (next = memchr(text, '\n', (size_t)(end - text))) != NULL;) {
        position = (Position){position.line + 1, 1};
        text = next + 1;
    }
    for (; text < end; text++) {
        position.column += ((uint8_t)*text & 0xC0) != 0x80;
    }
    return position;
}

static Source *source_new(Arena *arena, const char *path, Str text, const char *encoding) {
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){path, text.data, (uint32_t)text.length, encoding, NULL};
    size_t count = encoding ? text.length / MARK_SPACING : 0;
    if (count != 0) {
        Position *marks = ARENA_ARRAY(arena, Position, count);
        Position position = {1, 1};
        for (size_t i = 0; i < count; i++) {
            marks[i] = position = advance(position, text.data + i * MARK_SPACING, MARK_SPACING);
        }
        source->marks = marks;
    }
    return source;
}

static bool needs_cleaning(Str text) {
    return memchr(text.data, '\r', text.length) || memchr(text.data, '\0', text.length) ||
           memchr(text.data, '\x1A', text.length);
}

static Str clean(Arena *arena, Str text) {
    // DOS editors end a file with Ctrl-Z, and a later one may have added a line end after it.
    size_t end = text.length;
    for (size_t at = end; at > 0 && text.data[at - 1] && strchr("\x1A\r\n", text.data[at - 1]);
         at--) {
        end = text.data[at - 1] == '\x1A' ? at - 1 : end;
    }
    Buf out = buf_new(arena);
    for (size_t at = 0; at < end; at++) {
        size_t run = strcspn(text.data + at, "\r");
        run = run < end - at ? run : end - at;
        buf_append(&out, (Str){text.data + at, run});
        at += run;
        if (at < end && text.data[at] == '\0') {
            buf_put(&out, SOURCE_REPLACEMENT);
        } else if (at < end && text.data[at + 1] != '\n') {
            buf_char(&out, '\n');
        }
    }
    return (Str){buf_text(&out), out.length};
}

const Source *source_decode(Context *context, const char *path, Str bytes, TextRules rules) {
    const char *encoding = encoding_detect(&bytes, context->encoding, rules);
    Str text = encoding_to_utf8(context->arena, bytes, encoding);
    const Source *source = source_new(
        context->arena, path, needs_cleaning(text) ? clean(context->arena, text) : text, encoding);
    if (!damage_lfs_pointer(context, source) &&
        !damage_binary_bytes(context, source, text, rules)) {
        damage_conflict_markers(context, source, rules);
    }
    return source;
}

const Source *source_load(Context *context, const char *path, Span named_at, TextRules rules) {
    Str bytes;
    if (!files_read(context, path, named_at, &bytes)) {
        return NULL;
    }
    size_t errors = diag_error_count(context);
    const Source *source = source_decode(context, path, bytes, rules);
    return diag_error_count(context) == errors ? source : NULL;
}

const Source *source_load_binary(Context *context, const char *path, Span named_at) {
    Str bytes;
    if (!files_read(context, path, named_at, &bytes)) {
        return NULL;
    }
    const Source *source = source_new(context->arena, path, bytes, NULL);
    return damage_lfs_pointer(context, source) ? NULL : source;
}

const Source *source_of_text(Arena *arena, const char *path, const char *text, size_t length) {
    return source_new(arena, path, (Str){text, length}, "UTF-8");
}

Span span_at(const Source *source, size_t offset, size_t length) {
    return (Span){source, (uint32_t)offset, (uint32_t)length, NULL};
}

Span span_between(const Source *source, const char *begin, const char *end) {
    return span_at(source, (size_t)(begin - source->text), (size_t)(end - begin));
}

Str span_text(Span span) {
    return span.source ? (Str){span.source->text + span.offset, span.length} : str_of("");
}

Position span_position(Span span) {
    const Source *source = span.source;
    if (!source || !source->encoding) {
        return (Position){0, 0};
    }
    size_t offset = span.offset < source->length ? span.offset : source->length;
    size_t passed = source->marks ? offset / MARK_SPACING : 0;
    Position from = passed == 0 ? (Position){1, 1} : source->marks[passed - 1];
    return advance(from, source->text + passed * MARK_SPACING, offset - passed * MARK_SPACING);
}

const char *span_place(Arena *arena, Span span) {
    if (!span.source) {
        return "the command line";
    }
    return span.source->encoding
               ? str_format(arena, "%s:%u", span.source->path, span_position(span).line)
               : str_format(arena, "%s, byte %u", span.source->path, span.offset);
}
