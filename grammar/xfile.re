// The tokens of a text DirectX file, after its 16-byte header.
#include "formats/x/tree.h"

#include "xfile_parser.h"

/*!include:re2c "common/blanks.re" */

static int scan(const unsigned char **cursor, const unsigned char **start) {
    const unsigned char *marker = NULL;
    for (;;) {
        *start = *cursor;
        /*!re2c
        re2c:api:style = free-form;
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = "(*cursor)";
        re2c:define:YYMARKER = marker;
        re2c:yyfill:enable = 0;

        // Any character beyond ASCII that is no blank. U+FFFD is one, and is refused where it is used.
        tail = [\x80-\xBF];
        wide = "\xC2" (tail \ [\xA0]) | [\xC3-\xDF] tail
             | ([\xE0-\xEF] \ [\xE3]) tail tail
             | "\xE3" ([\x81-\xBF] tail | "\x80" [\x81-\xBF])
             | [\xF0-\xF4] tail tail tail;
        blank = [ \t\n\v\f,;] | unicode_blank;
        letter = [!-~] \ [{}[\]<>,;"#/] | wide;
        digits = [0-9]+;
        number = [-+]? (digits ("." [0-9]*)? | "." digits) ([eE] [-+]? digits)?;
        // How C libraries print what is not a number; the reader refuses these by name.
        not_finite = [-+]? ('nan' ("(" [a-z]* ")")? | 'inf' | 'infinity' | "1.#" [A-Za-z0-9]+);
        text = ["] ([^"\n\x00\x80-\xFF] | wide | unicode_blank)*;

        blank+ | ("#" | "//") [^\n\x00]* { continue; }
        "\x00"                   { *cursor = *start; return X_END; }
        "{"                      { return X_OPEN; }
        "}"                      { return X_CLOSE; }
        "[" | "]"                { return X_BRACKET; }
        "<" [-0-9A-Fa-f \t]* ">" { return X_GUID; }
        number | not_finite      { return X_NUMBER; }
        'template'               { return X_TEMPLATE; }
        letter+                  { return X_WORD; }
        text ["]                 { return X_STRING; }
        text                     { return X_OPEN_STRING; }
        *                        { return X_BAD_CHARACTER; }
        */
    }
}

int x_lex(const char **cursor, XToken *token) {
    const unsigned char *at = (const unsigned char *)*cursor;
    const unsigned char *start = at;
    int kind = scan(&at, &start);
    *token = (XToken){(const char *)start, (const char *)at};
    *cursor = token->end;
    return kind;
}
