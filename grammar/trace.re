// The one lexer of `run`'s input. Each language groups the tokens itself, in its own trace.c.
#include "base/trace_lexer.h"

/*!include:re2c "common/blanks.re" */

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:yych:conversion = 1;

    blank = [ \t\v\f\r] | unicode_blank | byte_order_mark;
    character = [^\x00\xC0-\xFF] | [\xC0-\xFF] [\x80-\xBF]*;
*/

TraceLexer trace_lexer(Arena *arena, const Source *source) {
    return (TraceLexer){.source = source, .cursor = source->text, .text = buf_new(arena)};
}

// The cursor is past the opening quote.
static TraceTokenKind lex_string(TraceLexer *lexer) {
    for (const char *cursor = lexer->cursor;;) {
        lexer->cursor = cursor;
        /*!re2c
            ["]        { lexer->cursor = cursor; return TRACE_STRING; }
            [\n\x00]   { return TRACE_OPEN_STRING; }
            "\\n"      { buf_char(&lexer->text, '\n'); continue; }
            "\\r"      { buf_char(&lexer->text, '\r'); continue; }
            "\\t"      { buf_char(&lexer->text, '\t'); continue; }
            "\\" ["\\] | [^] { buf_char(&lexer->text, cursor[-1]); continue; }
        */
    }
}

static TraceTokenKind take(TraceLexer *lexer, TraceTokenKind kind, const char *end) {
    buf_append(&lexer->text, (Str){lexer->cursor, (size_t)(end - lexer->cursor)});
    lexer->cursor = end;
    return kind;
}

// Leaves `start` at the token, past any blanks.
static TraceTokenKind lex_token(TraceLexer *lexer, const char **start) {
    const char *marker;
    for (const char *cursor = lexer->cursor;;) {
        *start = lexer->cursor = cursor;
        /*!re2c
            blank+                { lexer->after_blank = true; continue; }
            [\x00]                { return TRACE_END; }
            ";" [^\n\x00]* "\n"? | "\n" { lexer->cursor = cursor; return TRACE_LINE_END; }
            ["]                   { lexer->cursor = cursor; return lex_string(lexer); }
            [a-zA-Z0-9_/.+-]+     { return take(lexer, TRACE_WORD, cursor); }
            character             { return take(lexer, TRACE_MARK, cursor); }
        */
    }
}

TraceTokenKind trace_lex(TraceLexer *lexer) {
    const char *start = NULL;
    lexer->text.length = 0;
    lexer->after_blank = false;
    lexer->kind = lex_token(lexer, &start);
    // The end of a line is a point, so that a caret under it does not run on.
    const char *end = lexer->kind == TRACE_LINE_END ? start : lexer->cursor;
    lexer->span = span_between(lexer->source, start, end);
    return lexer->kind;
}
