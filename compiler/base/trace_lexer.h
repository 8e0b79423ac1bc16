// Cuts the input of `run` into tokens, for every language. grammar/trace.re implements it.
#ifndef ANIMC_BASE_TRACE_LEXER_H
#define ANIMC_BASE_TRACE_LEXER_H

#include "base/source.h"

typedef enum TraceTokenKind {
    TRACE_END,         // of the input; it stays there
    TRACE_LINE_END,    // the newline, with any comment from a ';' up to it
    TRACE_WORD,        // ASCII letters, digits and _ / . + -
    TRACE_STRING,      // in double quotes, with the escapes \\ \" \n \r and \t
    TRACE_OPEN_STRING, // its line ends before the closing quote
    TRACE_MARK,        // any other one character
} TraceTokenKind;

// Start one as `trace_lexer(arena, source)`, and call trace_lex for each token.
typedef struct TraceLexer {
    const Source *source;
    const char *cursor;
    // The token at hand.
    TraceTokenKind kind;
    Span span;
    Buf text;         // without quotes and escapes
    bool after_blank; // white space stands before it
} TraceLexer;

TraceLexer trace_lexer(Arena *arena, const Source *source);
TraceTokenKind trace_lex(TraceLexer *lexer);

#endif
