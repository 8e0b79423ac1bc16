// The tokens of a script, and the names that they stand for. The kinds are Lemon's.
#ifndef ANIMC_HSP_FRONT_TOKEN_H
#define ANIMC_HSP_FRONT_TOKEN_H

#include "base/source.h"
#include "hsp_parser.h"

#define HSP_END 0
#define HSP_HOME_ENCODING "CP932"

typedef enum HspOperator {
    HSP_ADD,
    HSP_SUBTRACT,
    HSP_MULTIPLY,
    HSP_DIVIDE,
    HSP_REMAINDER,
    HSP_AND,
    HSP_OR,
    HSP_XOR,
    HSP_SHIFT_LEFT,
    HSP_SHIFT_RIGHT,
    HSP_EQUAL,
    HSP_UNEQUAL,
    HSP_LESS,
    HSP_GREATER,
    HSP_AT_MOST,
    HSP_AT_LEAST,
} HspOperator;

typedef struct HspLexeme {
    int kind;
    unsigned detail; // an HspOperator, or a number's base (0 for a character)
    const char *begin;
    const char *end;
} HspLexeme;

// The next lexeme of NUL-terminated text, after blanks and comments.
HspLexeme hsp_lex(const char *text);

typedef struct HspToken {
    Span span;
    // By kind: a name's number, an integer's bits, a place in `reals` or `strings`, an
    // HspOperator, or the number in a macro's %1 or %s1.
    uint32_t value;
    uint8_t kind;
    uint8_t depth; // of macros
    bool glued;    // no blank comes before it
} HspToken;

typedef VEC(HspToken) HspTokens;

// A script after preprocessing. Names are in lower case; inside a module they end in "@module".
// The words of the language come first in `names`, so that a number also indexes `words`.
typedef struct HspText {
    Span start; // of the script's own file
    HspTokens tokens;
    Names names;
    VEC(uint32_t) bases; // for each name, the name without its module
    VEC(struct HspWord) words;
    VEC(double) reals;
    Names strings;
    size_t joins;           // of two strings, so far
    bool header_missing;    // so an undefined name may be one of its constants
    Names plug_in_commands; // declared by #func, #cmd and their kin
    // Read the script as the first release did, to find the fingerprint of its saves (formers.c).
    bool first_release;
} HspText;

uint32_t hsp_intern(Arena *arena, HspText *text, Str name);
// The name as a user knows it, without its module.
const char *hsp_name(const HspText *text, uint32_t name);
HspToken hsp_token_of(Arena *arena, HspText *text, const Source *source, HspLexeme lexeme);
HspToken hsp_real_token(Arena *arena, HspText *text, Span span, double value);

// Reads a script with its includes, and expands its macros. False after an error.
bool hsp_preprocess(Context *context, const char *path, const char *const *include_folders,
                    size_t folder_count, HspText *text);

#endif
