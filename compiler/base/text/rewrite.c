// Lines up the stored bytes with the decoded text, a line at a time, and encodes only new lines.
#include "base/text/rewrite.h"

#include "base/diag.h"
#include "base/text/encoding.h"

#include <string.h>

typedef struct Line {
    Str content;
    Str end; // empty on the last line
} Line;

typedef VEC(Line) Lines;

// How an encoding spells the two characters that end lines.
typedef struct LineEnds {
    Str carriage_return;
    Str line_feed;
} LineEnds;

static bool has_at(Str bytes, size_t at, Str wanted) {
    return bytes.length - at >= wanted.length &&
           str_equal((Str){bytes.data + at, wanted.length}, wanted);
}

// There is always a last line, which is empty if the bytes finish with a line end.
static Lines split_lines(Arena *arena, Str bytes, LineEnds ends) {
    Lines lines = {0};
    size_t unit = ends.line_feed.length;
    size_t begin = 0;
    for (size_t at = 0; at < bytes.length;) {
        size_t length = has_at(bytes, at, ends.carriage_return) ? unit : 0;
        length += has_at(bytes, at + length, ends.line_feed) ? unit : 0;
        if (length != 0) {
            VEC_PUSH(arena, &lines,
                     (Line){{bytes.data + begin, at - begin}, {bytes.data + at, length}});
            begin = at + length;
        }
        at += length != 0 ? length : unit;
    }
    VEC_PUSH(arena, &lines, (Line){{bytes.data + begin, bytes.length - begin}, {"", 0}});
    return lines;
}

// For each new line, the old line with its text, or NAME_NONE. Lines before the first change and
// after the last keep their own place; others take the first old line that reads the same.
static uint32_t *match_lines(Arena *arena, const Lines *old, const Lines *fresh) {
    Names texts = {0};
    VEC(uint32_t) first = {0};
    for (uint32_t i = 0; i < old->count; i++) {
        if (names_add(arena, &texts, old->items[i].content, NULL) == first.count) {
            VEC_PUSH(arena, &first, i);
        }
    }
    uint32_t *matches = ARENA_ARRAY(arena, uint32_t, fresh->count);
    for (size_t i = 0; i < fresh->count; i++) {
        uint32_t text = names_find(&texts, fresh->items[i].content);
        matches[i] = text < first.count ? first.items[text] : NAME_NONE;
    }
    size_t shared = old->count < fresh->count ? old->count : fresh->count;
    for (size_t back = 1; back <= shared && str_equal(old->items[old->count - back].content,
                                                      fresh->items[fresh->count - back].content);
         back++) {
        matches[fresh->count - back] = (uint32_t)(old->count - back);
    }
    for (size_t i = 0; i < shared && str_equal(old->items[i].content, fresh->items[i].content);
         i++) {
        matches[i] = (uint32_t)i;
    }
    return matches;
}

static bool encode_line(Context *context, const Source *source, Str line, Buf *out) {
    // U+FFFD stands for stored bytes that are no longer known.
    if (strstr(str_copy(context->arena, line), SOURCE_REPLACEMENT) ||
        !encoding_from_utf8(line, source->encoding, out)) {
        diag_error(context, span_at(source, 0, 0), "bad-encoding",
                   "the line '%.*s' cannot be written in the file's encoding, %s", STR_ARG(line),
                   source->encoding);
        return false;
    }
    return true;
}

static LineEnds line_ends_of(Arena *arena, const char *encoding) {
    Buf both = buf_new(arena);
    if (!encoding_from_utf8(str_of("\r\n"), encoding, &both)) {
        buf_put(&both, "\r\n");
    }
    size_t unit = both.length / 2;
    return (LineEnds){{both.data, unit}, {both.data + unit, unit}};
}

bool source_rewrite(Context *context, const Source *source, Str stored, Str text, Str *bytes) {
    Arena *arena = context->arena;
    Str body = stored;
    (void)encoding_detect(&body, source->encoding, (TextRules){0});
    Buf out = buf_new(arena);
    buf_append(&out, (Str){stored.data, stored.length - body.length});

    LineEnds plain = line_ends_of(arena, "UTF-8");
    LineEnds ends = line_ends_of(arena, source->encoding);
    Lines raw = split_lines(arena, body, ends);
    Lines old = split_lines(arena, (Str){source->text, source->length}, plain);
    Lines fresh = split_lines(arena, text, plain);
    const uint32_t *matches = match_lines(arena, &old, &fresh);
    Str usual_end = raw.count > 1 ? raw.items[0].end : ends.line_feed;
    for (size_t i = 0; i < fresh.count; i++) {
        // The stored last line may hold a final Ctrl-Z, which can stand nowhere else.
        bool is_last = i + 1 == fresh.count;
        bool is_kept = matches[i] < raw.count && (is_last || matches[i] + 1 != old.count);
        if (is_kept) {
            buf_append(&out, raw.items[matches[i]].content);
        } else if (!encode_line(context, source, fresh.items[i].content, &out)) {
            return false;
        }
        if (!is_last) {
            buf_append(&out, is_kept ? raw.items[matches[i]].end : usual_end);
        }
    }
    *bytes = buf_str(&out);
    return true;
}
