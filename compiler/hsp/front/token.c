// From lexemes to tokens: names are interned, and literals get their values.
#include "hsp/front/token.h"

#include <string.h>

static uint32_t add_name(Arena *arena, HspText *text, Str name, uint32_t base) {
    bool added = false;
    uint32_t number = names_add(arena, &text->names, name, &added);
    if (added) {
        VEC_PUSH(arena, &text->bases, base == NAME_NONE ? number : base);
    }
    return number;
}

uint32_t hsp_intern(Arena *arena, HspText *text, Str name) {
    char small[64];
    if (name.length <= sizeof small) {
        for (size_t i = 0; i < name.length; i++) {
            char letter = name.data[i];
            small[i] = (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
        }
        name.data = small;
    } else {
        name.data = str_lower(arena, name);
    }
    const char *at = memchr(name.data, '@', name.length);
    uint32_t base = NAME_NONE;
    if (at != NULL && at != name.data) {
        base = add_name(arena, text, (Str){name.data, (size_t)(at - name.data)}, NAME_NONE);
    }
    return add_name(arena, text, name, base);
}

const char *hsp_name(const HspText *text, uint32_t name) {
    return names_text(&text->names, text->bases.items[name]);
}

// Integers wrap. Whatever is no digit of the base ("$", "0x", "%", "_") is passed over.
static uint32_t integer_of(Str digits, unsigned base) {
    uint32_t value = 0;
    for (size_t i = 0; i < digits.length; i++) {
        unsigned letter = (unsigned char)digits.data[i] | 0x20U;
        unsigned digit = letter >= 'a' ? letter - 'a' + 10 : letter - '0';
        value = digit < base ? value * base + digit : value;
    }
    return value;
}

static char unescaped(char letter) {
    static const char letters[] = "ntr";
    const char *found = strchr(letters, letter);
    return (char)(found != NULL ? "\n\t\r"[found - letters] : letter);
}

static uint32_t string_of(Arena *arena, HspText *text, Str quoted) {
    size_t mark = quoted.data[0] == '{' ? 2 : 1;
    Str inner = {quoted.data + mark, quoted.length - mark};
    inner.length -= mark == 2 || str_ends_with(inner, "\"") ? mark : 0;
    if (memchr(inner.data, '\\', inner.length) != NULL) {
        char *plain = str_copy(arena, inner);
        size_t length = 0;
        for (size_t i = 0; i < inner.length; i++) {
            bool escape = inner.data[i] == '\\' && i + 1 < inner.length;
            plain[length++] = (char)(escape ? unescaped(inner.data[++i]) : inner.data[i]);
        }
        inner = (Str){plain, length};
    }
    return names_add(arena, &text->strings, inner, NULL);
}

HspToken hsp_real_token(Arena *arena, HspText *text, Span span, double value) {
    VEC_PUSH(arena, &text->reals, value);
    return (HspToken){.span = span, .kind = HSP_REAL, .value = (uint32_t)text->reals.count - 1};
}

static HspToken real_of(Arena *arena, HspText *text, Span span) {
    Str digits = span_text(span);
    double value = 0;
    digits.length -= strchr("fFdD", digits.data[digits.length - 1]) != NULL;
    digits.length -= digits.data[digits.length - 1] == '.';
    if (!str_to_real(digits, &value)) {
        return (HspToken){.span = span, .kind = HSP_STRAY};
    }
    return hsp_real_token(arena, text, span, value);
}

HspToken hsp_token_of(Arena *arena, HspText *text, const Source *source, HspLexeme lexeme) {
    HspToken token = {.span = span_between(source, lexeme.begin, lexeme.end),
                      .kind = (uint8_t)lexeme.kind,
                      .value = lexeme.detail};
    Str spelling = span_text(token.span);
    switch (lexeme.kind) {
    case HSP_NAME:
        token.value = hsp_intern(arena, text, spelling);
        break;
    case HSP_STRING:
        token.value = string_of(arena, text, spelling);
        break;
    case HSP_REAL:
        return real_of(arena, text, token.span);
    case HSP_PARAMETER:
        token.value = integer_of(spelling, 10);
        break;
    case HSP_SPECIAL:
        token.value = integer_of((Str){spelling.data + 2, spelling.length - 2}, 10);
        break;
    case HSP_INTEGER:
    case HSP_DOT_INTEGER:
        if (lexeme.detail != 0) {
            token.value = integer_of(spelling, lexeme.detail);
        } else if ((unsigned char)spelling.data[1] >= 0x80) {
            token.kind = HSP_UNKNOWN; // its value would depend on the file's encoding
        } else {
            token.value = (unsigned char)(spelling.data[1] == '\\' ? unescaped(spelling.data[2])
                                                                   : spelling.data[1]);
            // HSP's line end is CR LF, and a character takes the first of the two.
            token.value = token.value == '\n' && !text->first_release ? '\r' : token.value;
        }
        break;
    default:
        break;
    }
    return token;
}
