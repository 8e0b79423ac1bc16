// The tokens of JSON. parse.c checks that strings are UTF-8, and replaces their escapes.
#include "json/parse.h"

#include "json_parser.h"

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

        digits = [0-9]+;
        number = "-"? ("0" | [1-9] [0-9]*) ("." digits)? ([eE] [-+]? digits)?;
        escape = "\\" (["\\/bfnrt] | "u" [0-9A-Fa-f]{4});
        text = ["] ([^"\\\x00-\x1F] | escape)*;

        [ \t\r\n]+       { continue; }
        "\x00"           { *cursor = *start; return JSON_TOKEN_END; }
        "{"              { return JSON_TOKEN_OPEN_BRACE; }
        "}"              { return JSON_TOKEN_CLOSE_BRACE; }
        "["              { return JSON_TOKEN_OPEN_BRACKET; }
        "]"              { return JSON_TOKEN_CLOSE_BRACKET; }
        ":"              { return JSON_TOKEN_COLON; }
        ","              { return JSON_TOKEN_COMMA; }
        "null"           { return JSON_TOKEN_NULL; }
        "true" | "false" { return JSON_TOKEN_BOOL; }
        number           { return JSON_TOKEN_NUMBER; }
        [-+._0-9A-Za-z]+ { return JSON_TOKEN_BAD_WORD; }
        text ["]         { return JSON_TOKEN_STRING; }
        text "\\"        { *start = *cursor - 1; return JSON_TOKEN_BAD_ESCAPE; }
        text ([\x01-\x1F] \ [\r\n]) { *start = *cursor - 1; return JSON_TOKEN_BAD_IN_STRING; }
        text             { return JSON_TOKEN_OPEN_STRING; }
        *                { return JSON_TOKEN_BAD_CHARACTER; }
        */
    }
}

int json_lex(const char **cursor, JsonToken *token) {
    const unsigned char *at = (const unsigned char *)*cursor;
    const unsigned char *start = at;
    int kind = scan(&at, &start);
    *token = (JsonToken){(const char *)start, (const char *)at};
    *cursor = token->end;
    return kind;
}
