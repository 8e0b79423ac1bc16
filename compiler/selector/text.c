// Spells parts of a selector in source syntax.
#include "selector/text.h"

#include <string.h>

void selector_quote(Buf *out, const char *text) {
    static const char escaped[] = "\\\"\n\r\t";
    static const char letters[] = "\\\"nrt";
    buf_char(out, '"');
    while (*text != '\0') {
        size_t plain = strcspn(text, escaped);
        buf_append(out, (Str){text, plain});
        text += plain;
        if (*text != '\0') {
            buf_char(out, '\\');
            buf_char(out, letters[strchr(escaped, *text++) - escaped]);
        }
    }
    buf_char(out, '"');
}

const char *selector_quoted(Arena *arena, const char *text) {
    Buf out = buf_new(arena);
    selector_quote(&out, text);
    return buf_text(&out);
}

void selector_decimal(Buf *out, int64_t units, unsigned decimals) {
    int64_t unit = 1;
    for (unsigned i = 0; i < decimals; i++) {
        unit *= 10;
    }
    if (units < 0) {
        buf_char(out, '-');
        units = -units;
    }
    buf_integer(out, units / unit);
    units %= unit;
    if (units > 0) {
        buf_char(out, '.');
    }
    while (units > 0 && unit > 1) {
        unit /= 10;
        buf_integer(out, units / unit);
        units %= unit;
    }
}

const char *condition_text(Arena *arena, Condition condition) {
    Buf out = buf_new(arena);
    for (size_t i = 0; i < condition.count; i++) {
        const Term *term = &condition.terms[i];
        if (i > 0) {
            buf_put(&out, term->after_or ? " or " : " and ");
        }
        buf_put(&out, term->negated ? "not " : "");
        buf_put(&out, term->text);
    }
    return buf_text(&out);
}

const char *result_text(const Selector *selector, uint32_t result) {
    return result == NAME_NONE ? "none" : selector->results.items[result].text;
}

const char *request_text(Arena *arena, const Request *request) {
    for (const char *at = request->key; *at != '\0'; at++) {
        if (!selector_is_word_byte(*at)) {
            return selector_quoted(arena, request->key);
        }
    }
    return request->key;
}

bool selector_is_word_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || (byte != '\0' && strchr("_/.+-", byte));
}
