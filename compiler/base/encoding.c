// Detection, and conversion through iconv.
#include "base/encoding.h"

#include "base/unicode.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

static bool is_utf8(const char *encoding) {
    return str_is_any_case(str_of(encoding), "UTF-8") || str_is_any_case(str_of(encoding), "UTF8");
}

// People say Shift-JIS and mean what Windows writes. iconv's strict table would turn each
// backslash into a yen sign.
static const char *windows_variant(const char *encoding) {
    static const char *const spellings[] = {"SHIFT-JIS", "SHIFT_JIS", "SHIFTJIS", "SJIS"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (str_is_any_case(str_of(encoding), spellings[i])) {
            return "CP932";
        }
    }
    return encoding;
}

static bool open_converter(const char *encoding, iconv_t *converter) {
    *converter = iconv_open("UTF-8", windows_variant(encoding));
    return (intptr_t)*converter != -1;
}

bool encoding_exists(const char *name) {
    iconv_t converter;
    // An empty name would mean the locale's encoding.
    if (name[0] == '\0' || !open_converter(name, &converter)) {
        return false;
    }
    (void)iconv_close(converter);
    return true;
}

// The end of the comment that starts at `at`, or `at` if none does.
static size_t skip_comment(Str bytes, size_t at, TextRules rules) {
    Str rest = {bytes.data + at, bytes.length - at};
    if ((rules.semicolon_comments && rest.data[0] == ';') ||
        (rules.c_comments && str_starts_with(rest, "//"))) {
        while (at < bytes.length && bytes.data[at] != '\n' && bytes.data[at] != '\r') {
            at++;
        }
    } else if (rules.c_comments && str_starts_with(rest, "/*")) {
        at += 2;
        while (at < bytes.length && !str_starts_with((Str){bytes.data + at, bytes.length - at}, "*/")) {
            at++;
        }
        at = at < bytes.length ? at + 2 : at;
    }
    return at;
}

// Whether the text outside comments has non-ASCII characters, all of them valid UTF-8.
static bool code_is_utf8(Str bytes, TextRules rules) {
    bool in_string = false;
    bool found = false;
    for (size_t at = 0; at < bytes.length;) {
        size_t after = in_string ? at : skip_comment(bytes, at, rules);
        if (after != at) {
            at = after;
            continue;
        }
        char byte = bytes.data[at];
        size_t length = utf8_length_at(bytes, at);
        if (length == 0) {
            return false;
        }
        found = found || length > 1;
        if (byte == '\\' && at + 1 < bytes.length &&
            (bytes.data[at + 1] == '"' || bytes.data[at + 1] == '\\')) {
            length = in_string ? 2 : 1;
        }
        in_string = byte != '\n' && byte != '\r' && in_string != (byte == '"');
        at += length;
    }
    return found;
}

// Windows tools sometimes leave the BOM out. ASCII text then has a NUL in every other byte.
static const char *unmarked_utf16(Str bytes) {
    size_t sample = bytes.length < 64 ? bytes.length : 64;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < sample; i++) {
        zeros[i % 2] += bytes.data[i] == '\0';
    }
    if (bytes.length % 2 != 0 || (zeros[0] != 0) == (zeros[1] != 0) ||
        (zeros[0] + zeros[1]) * 3 < sample) {
        return NULL;
    }
    return zeros[1] != 0 ? "UTF-16LE" : "UTF-16BE";
}

const char *encoding_detect(Str *bytes, const char *forced, TextRules rules) {
    static const char *const marks[][2] = {
        {"\xEF\xBB\xBF", "UTF-8"}, {"\xFF\xFE", "UTF-16LE"}, {"\xFE\xFF", "UTF-16BE"}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (str_starts_with(*bytes, marks[i][0])) {
            bytes->data += strlen(marks[i][0]);
            bytes->length -= strlen(marks[i][0]);
            return marks[i][1];
        }
    }
    const char *known = forced ? forced : unmarked_utf16(*bytes);
    if (known) {
        return known;
    }
    return utf8_is_valid(*bytes) || code_is_utf8(*bytes, rules) ? "UTF-8" : rules.home_encoding;
}

static void repair_utf8(Str bytes, Buf *out) {
    if (utf8_is_valid(bytes)) {
        buf_append(out, bytes);
        return;
    }
    for (size_t at = 0; at < bytes.length;) {
        utf8_put(out, utf8_next(bytes, &at));
    }
}

static void convert(iconv_t converter, Str bytes, size_t unit, Buf *out) {
    // iconv takes a pointer to non-const input that it never writes.
    char *in = NULL;
    memcpy(&in, &bytes.data, sizeof in);
    size_t in_left = bytes.length;
    while (in_left > 0) {
        char piece[4096];
        char *end = piece;
        size_t room = sizeof piece;
        bool stuck = iconv(converter, &in, &in_left, &end, &room) == (size_t)-1 && errno != E2BIG;
        buf_append(out, (Str){piece, sizeof piece - room});
        if (stuck) {
            size_t skip = unit < in_left ? unit : in_left;
            in += skip;
            in_left -= skip;
            buf_put(out, SOURCE_REPLACEMENT);
        }
    }
}

Str encoding_to_utf8(Arena *arena, Str bytes, const char *encoding) {
    Buf out = buf_new(arena);
    iconv_t converter;
    // On a system that lacks a code page, its characters read as invalid, which lexers report.
    if (is_utf8(encoding) || !open_converter(encoding, &converter)) {
        repair_utf8(bytes, &out);
    } else {
        bool two_bytes = str_starts_with(str_of(str_upper(arena, str_of(encoding))), "UTF-16");
        convert(converter, bytes, two_bytes ? 2 : 1, &out);
        (void)iconv_close(converter);
    }
    return (Str){buf_text(&out), out.length};
}

const char *encoding_name_to_utf8(Arena *arena, Str bytes, const char *home_encoding) {
    return encoding_to_utf8(arena, bytes, utf8_is_valid(bytes) ? "UTF-8" : home_encoding).data;
}
