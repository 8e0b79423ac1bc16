// The lexer of HSP scripts. It refuses nothing: a script is a whole game, and a fault matters only
// in a statement that animc has to understand.
#include "hsp/front/token.h"

/*!include:re2c "common/blanks.re" */

HspLexeme hsp_lex(const char *text)
{
    const unsigned char *cursor = (const unsigned char *)text;
    const unsigned char *marker = cursor;
    const unsigned char *begin;

#define LEXEME(kind, detail) \
    return (HspLexeme){(kind), (detail), (const char *)begin, (const char *)cursor}

    for (;;) {
        begin = cursor;
        /*!re2c
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = cursor;
        re2c:define:YYMARKER = marker;
        re2c:yyfill:enable = 0;

        blank      = [ \t\v\f] | unicode_blank | byte_order_mark;
        in_line    = [^\n\x00];
        in_comment = ([^*\x00] | "*"+ [^*\x2F\x00])*;
        in_string  = [^"\\\n\x00] | "\\" in_line;
        in_long    = ([^"\\\x00] | "\\" [^\x00] | ["]+ ([^"}\\\x00] | "\\" [^\x00]))*;

        // Any character beyond ASCII, but for the blanks above and U+FFFD.
        tail = [\x80-\xBF];
        wide = "\xC2" (tail \ [\xA0]) | [\xC3-\xDF] tail
             | [\xE0-\xE2\xE4-\xEE] tail tail | [\xF0-\xF4] tail tail tail
             | "\xE3" (tail \ [\x80]) tail | "\xE3\x80" (tail \ [\x80])
             | "\xEF" (tail \ [\xBB\xBF]) tail | "\xEF\xBF" (tail \ [\xBD]);
        digit  = [0-9];
        letter = [A-Za-z_`] | wide;
        part   = letter | digit;
        real   = digit+ ("." digit*)? ([eE] [+-]? digit+)? [fFdD]?;

        "\x00"                  { cursor = begin; LEXEME(HSP_END, 0); }
        blank+                  { continue; }
        (";" | "//") in_line*   { continue; }
        "/" "*" in_comment "*"+ "/" { continue; }
        "/" "*" in_comment "*"* { LEXEME(HSP_UNCLOSED, 0); }
        "\\" blank* "\n"        { LEXEME(HSP_CONTINUATION, 0); }
        "\n"                    { LEXEME(HSP_NEWLINE, 0); }
        ":"                     { LEXEME(HSP_COLON, 0); }
        "{"                     { LEXEME(HSP_OPEN_BRACE, 0); }
        "}"                     { LEXEME(HSP_CLOSE_BRACE, 0); }
        "#"                     { LEXEME(HSP_HASH, 0); }
        "("                     { LEXEME(HSP_OPEN, 0); }
        ")"                     { LEXEME(HSP_CLOSE, 0); }
        ","                     { LEXEME(HSP_COMMA, 0); }
        "."                     { LEXEME(HSP_DOT, 0); }
        "." digit+              { LEXEME(HSP_DOT_INTEGER, 10); }

        "+"                     { LEXEME(HSP_PLUS, HSP_ADD); }
        "-"                     { LEXEME(HSP_MINUS, HSP_SUBTRACT); }
        "*"                     { LEXEME(HSP_STAR, HSP_MULTIPLY); }
        "/"                     { LEXEME(HSP_SLASH, HSP_DIVIDE); }
        "\\"                    { LEXEME(HSP_SLASH, HSP_REMAINDER); }
        "<<"                    { LEXEME(HSP_SHIFT, HSP_SHIFT_LEFT); }
        ">>"                    { LEXEME(HSP_SHIFT, HSP_SHIFT_RIGHT); }
        "&" | "&&"              { LEXEME(HSP_LOGIC, HSP_AND); }
        "|" | "||"              { LEXEME(HSP_LOGIC, HSP_OR); }
        "^"                     { LEXEME(HSP_LOGIC, HSP_XOR); }
        "="                     { LEXEME(HSP_EQUALS, HSP_EQUAL); }
        "=="                    { LEXEME(HSP_COMPARE, HSP_EQUAL); }
        "!" | "!="              { LEXEME(HSP_COMPARE, HSP_UNEQUAL); }
        "<"                     { LEXEME(HSP_COMPARE, HSP_LESS); }
        ">"                     { LEXEME(HSP_COMPARE, HSP_GREATER); }
        "<="                    { LEXEME(HSP_COMPARE, HSP_AT_MOST); }
        ">="                    { LEXEME(HSP_COMPARE, HSP_AT_LEAST); }

        digit+                          { LEXEME(HSP_INTEGER, 10); }
        ("$" | '0x') [0-9A-Fa-f_]+      { LEXEME(HSP_INTEGER, 16); }
        '0b' [01_]+                     { LEXEME(HSP_INTEGER, 2); }
        real                            { LEXEME(HSP_REAL, 0); }
        ['] ([^'\\\n\x00] | "\\" in_line | wide) ['] { LEXEME(HSP_INTEGER, 0); }
        "%" digit+                      { LEXEME(HSP_PARAMETER, 0); } // or a binary number
        "%" letter part*                { LEXEME(HSP_SPECIAL, 0); }

        // HSP lets the end of the line close a string.
        ["] in_string* ["]?             { LEXEME(HSP_STRING, 0); }
        "{" ["] in_long ["]+ "}"        { LEXEME(HSP_STRING, 0); }
        "{" ["] in_long ["]*            { LEXEME(HSP_UNCLOSED, 0); }

        (letter | "@") (part | "@")*    { LEXEME(HSP_NAME, 0); }
        "\xEF\xBF\xBD"                  { LEXEME(HSP_STRAY, 0); }
        *                               { LEXEME(HSP_STRAY, 0); }
        */
    }
}
