// Detection, and conversion. The system converts code pages; the Unicode forms are read here.
#include "base/encoding.h"

#include "base/os.h"
#include "base/unicode.h"

#include <string.h>

// People say Shift-JIS and mean what Windows writes; the strict table has no backslash.
static const char *canonical_name(const char *encoding) {
    static const char *const spellings[][2] = {
        {"UTF-8", "UTF-8"},       {"UTF8", "UTF-8"},        {"UTF-16", "UTF-16LE"},
        {"UTF-16LE", "UTF-16LE"}, {"UTF-16BE", "UTF-16BE"}, {"SHIFT-JIS", "CP932"},
        {"SHIFT_JIS", "CP932"},   {"SHIFTJIS", "CP932"},    {"SJIS", "CP932"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (str_is_any_case(str_of(encoding), spellings[i][0])) {
            return spellings[i][1];
        }
    }
    return encoding;
}

static bool is_utf16(const char *canonical) {
    return strcmp(canonical, "UTF-16LE") == 0 || strcmp(canonical, "UTF-16BE") == 0;
}

bool encoding_exists(const char *name) {
    name = canonical_name(name);
    // To iconv an empty name is the locale's encoding, and a slash starts options.
    return strcmp(name, "UTF-8") == 0 || is_utf16(name) ||
           (name[0] != '\0' && !strchr(name, '/') && os_knows_encoding(name));
}

// The end of the comment that starts at `at`, or `at` if none does.
static size_t skip_comment(Str bytes, size_t at, TextRules rules) {
    Str rest = {bytes.data + at, bytes.length - at};
    if ((rules.semicolon_comments && rest.data[0] == ';') ||
        (rules.hash_comments && rest.data[0] == '#') ||
        (rules.c_comments && str_starts_with(rest, "//"))) {
        while (at < bytes.length && bytes.data[at] != '\n' && bytes.data[at] != '\r') {
            at++;
        }
    } else if (rules.c_comments && str_starts_with(rest, "/*")) {
        at += 2;
        while (at < bytes.length &&
               !str_starts_with((Str){bytes.data + at, bytes.length - at}, "*/")) {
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

static uint32_t utf16_unit(Str bytes, size_t at, bool big_endian) {
    if (at + 1 >= bytes.length) {
        return UNICODE_REPLACEMENT;
    }
    uint32_t first = (uint8_t)bytes.data[at];
    uint32_t second = (uint8_t)bytes.data[at + 1];
    return big_endian ? first << 8 | second : second << 8 | first;
}

static void decode_utf16(Str bytes, bool big_endian, Buf *out) {
    for (size_t at = 0; at < bytes.length; at += 2) {
        uint32_t unit = utf16_unit(bytes, at, big_endian);
        if ((unit & 0xFC00) == 0xD800) {
            uint32_t low = utf16_unit(bytes, at + 2, big_endian);
            if ((low & 0xFC00) == 0xDC00) {
                unit = 0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF));
                at += 2;
            }
        }
        utf8_put(out, unit >= 0xD800 && unit <= 0xDFFF ? UNICODE_REPLACEMENT : unit);
    }
}

Str encoding_to_utf8(Arena *arena, Str bytes, const char *encoding) {
    Buf out = buf_new(arena);
    encoding = canonical_name(encoding);
    if (is_utf16(encoding)) {
        decode_utf16(bytes, strcmp(encoding, "UTF-16BE") == 0, &out);
    } else if (strcmp(encoding, "UTF-8") == 0 || !os_decode(bytes, encoding, &out)) {
        // On a system that lacks a code page, its characters read as invalid, which lexers report.
        repair_utf8(bytes, &out);
    }
    const char *text = buf_text(&out);
    return (Str){text, out.length};
}

const char *encoding_name_to_utf8(Arena *arena, Str bytes, const char *home_encoding) {
    return encoding_to_utf8(arena, bytes, utf8_is_valid(bytes) ? "UTF-8" : home_encoding).data;
}
