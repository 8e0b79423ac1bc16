// Tokens of GEM files. The lexer is grammar/gem.re.
#ifndef ANIMC_GEM_TOKEN_H
#define ANIMC_GEM_TOKEN_H

#include "base/str.h"

typedef enum GemTokenKind {
    GEM_TOKEN_END,
    GEM_TOKEN_OPEN_BRACE,
    GEM_TOKEN_OPEN_DISABLED, // {##
    GEM_TOKEN_CLOSE_BRACE,
    GEM_TOKEN_OPEN_PAREN,
    GEM_TOKEN_CLOSE_PAREN,
    GEM_TOKEN_OPERATOR,
    GEM_TOKEN_WORD,
    GEM_TOKEN_STRING,
    GEM_TOKEN_INTEGER,
    GEM_TOKEN_REAL,
    GEM_TOKEN_PARAMETER, // holds a %name that no call filled

    // Each of these is an error.
    GEM_TOKEN_DECIMAL_COMMA,
    GEM_TOKEN_BAD_NUMBER,
    GEM_TOKEN_FOREIGN_COMMENT,
    GEM_TOKEN_OPEN_STRING,
    GEM_TOKEN_WRONG_QUOTES,
    GEM_TOKEN_BAD_WORD,
    GEM_TOKEN_STRAY,
} GemTokenKind;

typedef struct GemToken {
    GemTokenKind kind;
    const char *begin;
    const char *end;
} GemToken;

// The first token of NUL-terminated text.
GemToken gem_lex(const char *text);

static inline Str gem_token_text(GemToken token) {
    return (Str){token.begin, (size_t)(token.end - token.begin)};
}

static inline bool gem_token_opens_block(GemToken token) {
    return token.kind == GEM_TOKEN_OPEN_BRACE || token.kind == GEM_TOKEN_OPEN_DISABLED;
}

// Text such as 5abc, foo-bar or a lone %. It is no single word or number, but real files hold it,
// and the game cuts it into tokens without complaint.
static inline bool gem_token_is_loose(GemToken token) {
    return token.kind == GEM_TOKEN_BAD_NUMBER || token.kind == GEM_TOKEN_BAD_WORD ||
           (token.kind == GEM_TOKEN_STRAY && (*token.begin == '%' || *token.begin == '.'));
}

// What stands between the quotes of a string, with its escapes as written.
static inline Str gem_token_contents(GemToken string) {
    return (Str){string.begin + 1, (size_t)(string.end - string.begin) - 2};
}

#endif
