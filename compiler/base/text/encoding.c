// Detection, and conversion. The system converts code pages; the Unicode forms are read here.
#include "base/text/encoding.h"

#include "base/system/os.h"
#include "base/text/unicode.h"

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

// musl's iconv has the strict Shift-JIS, but not Windows' form of it.
static bool needs_shift_jis(const char *encoding) {
    return str_is_any_case(str_of(encoding), "CP932") && !os_knows_encoding(encoding) &&
           os_knows_encoding("SHIFT_JIS");
}

// CP932 through the strict table. The two differ in the backslash, the tilde and seven signs. What
// Windows added to the table reads as U+FFFD, as any byte that the encoding cannot explain.
static void decode_through_shift_jis(Str bytes, Buf *out) {
    static const struct {
        const char *bytes;
        uint32_t character;
    } differences[] = {{"\x81\x5F", 0xFF3C}, {"\x81\x60", 0xFF5E}, {"\x81\x61", 0x2225},
                       {"\x81\x7C", 0xFF0D}, {"\x81\x91", 0xFFE0}, {"\x81\x92", 0xFFE1},
                       {"\x81\xCA", 0xFFE2}};
    for (size_t at = 0; at < bytes.length;) {
        uint8_t lead = (uint8_t)bytes.data[at];
        bool is_pair = ((lead >= 0x81 && lead <= 0x9F) || (lead >= 0xE0 && lead <= 0xFC)) &&
                       at + 1 < bytes.length && (uint8_t)bytes.data[at + 1] >= 0x40;
        Str unit = {bytes.data + at, is_pair ? 2 : 1};
        size_t known = 0;
        while (known < COUNT_OF(differences) && !str_is(unit, differences[known].bytes)) {
            known++;
        }
        if (lead < 0x80) {
            buf_append(out, unit);
        } else if (known < COUNT_OF(differences)) {
            utf8_put(out, differences[known].character);
        } else {
            (void)os_decode(unit, "SHIFT_JIS", out);
        }
        at += unit.length;
    }
}

bool encoding_exists(const char *name) {
    name = canonical_name(name);
    // To iconv an empty name is the locale's encoding, and a slash starts options.
    return strcmp(name, "UTF-8") == 0 || is_utf16(name) || needs_shift_jis(name) ||
           (name[0] != '\0' && !strchr(name, '/') && os_knows_encoding(name));
}

size_t encoding_skip_comment(Str bytes, size_t at, TextRules rules) {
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
        size_t after = in_string ? at : encoding_skip_comment(bytes, at, rules);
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
    } else if (needs_shift_jis(encoding)) {
        decode_through_shift_jis(bytes, &out);
    } else if (strcmp(encoding, "UTF-8") == 0 || !os_decode(bytes, encoding, &out)) {
        // On a system that lacks a code page, its characters read as invalid, which lexers report.
        repair_utf8(bytes, &out);
    }
    const char *text = buf_text(&out);
    return (Str){text, out.length};
}

static void put_utf16_unit(Buf *out, uint32_t unit, bool big_endian) {
    buf_char(out, (char)(big_endian ? unit >> 8 : unit & 0xFF));
    buf_char(out, (char)(big_endian ? unit & 0xFF : unit >> 8));
}

static void encode_utf16(Str text, bool big_endian, Buf *out) {
    for (size_t at = 0; at < text.length;) {
        uint32_t character = utf8_next(text, &at);
        if (character >= 0x10000) {
            put_utf16_unit(out, 0xD800 + ((character - 0x10000) >> 10), big_endian);
            character = 0xDC00 + (character & 0x3FF);
        }
        put_utf16_unit(out, character, big_endian);
    }
}

bool encoding_from_utf8(Str text, const char *encoding, Buf *out) {
    encoding = canonical_name(encoding);
    if (is_utf16(encoding)) {
        encode_utf16(text, strcmp(encoding, "UTF-16BE") == 0, out);
    } else if (strcmp(encoding, "UTF-8") == 0) {
        buf_append(out, text);
    } else {
        return os_encode(text, needs_shift_jis(encoding) ? "SHIFT_JIS" : encoding, out);
    }
    return true;
}

const char *encoding_name_to_utf8(Arena *arena, Str bytes, const char *home_encoding) {
    return encoding_to_utf8(arena, bytes, utf8_is_valid(bytes) ? "UTF-8" : home_encoding).data;
}
