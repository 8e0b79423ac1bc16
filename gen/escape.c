#include "gen/escape.h"

#include "base/text/unicode.h"

#include <string.h>

static bool is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7F && character < 0xA0);
}

// Characters that reorder or break the text around them, so that code can read as what it is not.
static bool is_misleading(uint32_t character) {
    return character == 0x061C || (character >= 0x200B && character <= 0x200F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xFEFF ||
           character == 0xFFFE || character == 0xFFFF;
}

static bool is_one_of(uint32_t character, const char *set) {
    return character != 0 && character < 0x80 && strchr(set, (int)character) != NULL;
}

// Unfit for any picture or page: shown as U+FFFD.
static void put_shown(Buf *out, uint32_t character) {
    utf8_put(out,
             is_control(character) || is_misleading(character) ? UNICODE_REPLACEMENT : character);
}

void escape_c_string(Buf *out, const char *text) {
    buf_char(out, '"');
    for (const char *at = text; *at; at++) {
        uint8_t byte = (uint8_t)*at;
        // The second of two question marks could begin a trigraph.
        if (byte == '"' || byte == '\\' || (byte == '?' && at > text && at[-1] == '?')) {
            buf_char(out, '\\');
        }
        if (byte < ' ' || byte >= 0x7F) {
            buf_printf(out, "\\%03o", (unsigned)byte);
        } else {
            buf_char(out, *at);
        }
    }
    buf_char(out, '"');
}

void escape_c_comment(Buf *out, const char *text) {
    Str all = str_of(text);
    uint32_t previous = ' ';
    for (size_t at = 0; at < all.length;) {
        uint32_t character = utf8_next(all, &at);
        if ((previous == '*' && character == '/') || (previous == '/' && character == '*') ||
            (previous == '?' && character == '?')) {
            buf_char(out, '\\');
        }
        if (is_control(character) || is_misleading(character)) {
            buf_printf(out, "<U+%04X>", character);
        } else {
            utf8_put(out, character);
        }
        previous = character;
    }
}

void escape_json(Buf *out, const char *text) {
    Str all = str_of(text);
    buf_char(out, '"');
    for (size_t at = 0; at < all.length;) {
        uint32_t character = utf8_next(all, &at);
        if (character == '\n' || character == '\t') {
            buf_put(out, character == '\n' ? "\\n" : "\\t");
        } else if (is_control(character) || is_misleading(character)) {
            buf_printf(out, "\\u%04x", character);
        } else {
            buf_put(out, is_one_of(character, "\"\\") ? "\\" : "");
            utf8_put(out, character);
        }
    }
    buf_char(out, '"');
}

// Graphviz refuses a very long string, and nobody could read it in a picture.
static Str picture_label(const char *text, bool *cut) {
    enum { LONGEST_LABEL = 1000 };
    Str all = str_of(text);
    size_t at = 0;
    while (at < all.length && at < LONGEST_LABEL) {
        utf8_next(all, &at);
    }
    *cut = at < all.length;
    return (Str){text, at};
}

void escape_dot(Buf *out, const char *text) {
    bool cut = false;
    Str label = picture_label(text, &cut);
    buf_char(out, '"');
    for (size_t at = 0; at < label.length;) {
        uint32_t character = utf8_next(label, &at);
        if (character == '\n' || character == '&') {
            buf_put(out, character == '\n' ? "\\n" : "&amp;");
        } else {
            buf_put(out, is_one_of(character, "\"\\") ? "\\" : "");
            put_shown(out, character);
        }
    }
    buf_put(out, cut ? "...\"" : "\"");
}

void escape_mermaid(Buf *out, const char *text) {
    bool cut = false;
    Str label = picture_label(text, &cut);
    buf_put(out, label.length == 0 ? "\" " : "\"");
    for (size_t at = 0; at < label.length;) {
        uint32_t character = utf8_next(label, &at);
        if (character == '\n') {
            buf_put(out, "<br>");
        } else if (is_one_of(character, "\"#$%&*:;<>[\\]`{|}~")) {
            buf_printf(out, "#%u;", character);
        } else {
            put_shown(out, character);
        }
    }
    buf_put(out, cut ? "...\"" : "\"");
}

void escape_html(Buf *out, const char *text) {
    Str all = str_of(text);
    for (size_t at = 0; at < all.length;) {
        uint32_t character = utf8_next(all, &at);
        if (is_one_of(character, "&<>\"'\n\t")) {
            buf_printf(out, "&#%u;", character);
        } else {
            put_shown(out, character);
        }
    }
}

void escape_markdown(Buf *out, const char *text) {
    Str all = str_of(text);
    for (size_t at = 0; at < all.length;) {
        uint32_t character = utf8_next(all, &at);
        if (character == '\n') {
            buf_put(out, "<br>");
        } else {
            buf_put(out, is_one_of(character, "\\`*_[]<>|&~#@$!") ? "\\" : "");
            put_shown(out, character == '\t' ? ' ' : character);
        }
    }
}

bool escape_depfile(Buf *out, const char *path) {
    size_t backslashes = 0;
    for (const char *at = path; *at; at++) {
        bool drive = at == path + 1 && at[0] == ':' && at[1] == '/';
        if (strchr(" \t#:", *at) && !drive) {
            buf_repeat(out, '\\', backslashes + 1);
        }
        buf_put(out, *at == '$' ? "$" : "");
        buf_char(out, *at);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    return backslashes == 0 && !strpbrk(path, "\r\n;|");
}
