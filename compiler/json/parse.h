// What the JSON lexer and grammar share with compiler/json/parse.c.
#ifndef ANIMC_JSON_PARSE_H
#define ANIMC_JSON_PARSE_H

#include "json/json.h"

// The lexer's results that are no tokens of the grammar.
enum {
    JSON_TOKEN_END = 0,
    JSON_TOKEN_BAD_CHARACTER = -1,
    JSON_TOKEN_BAD_WORD = -2,
    JSON_TOKEN_BAD_ESCAPE = -3,
    JSON_TOKEN_BAD_IN_STRING = -4,
    JSON_TOKEN_OPEN_STRING = -5
};

typedef struct JsonToken {
    const char *begin;
    const char *end;
} JsonToken;

typedef struct JsonParse JsonParse;

// The text must end with a NUL. Any NUL reads as JSON_TOKEN_END.
int json_lex(const char **cursor, JsonToken *token);

void json_parse_scalar(JsonParse *parse, JsonKind kind, JsonToken token);
void json_parse_key(JsonParse *parse, JsonToken token);
void json_parse_open(JsonParse *parse, JsonKind kind, JsonToken bracket);
void json_parse_close(JsonParse *parse, JsonToken bracket);
void json_parse_syntax_error(JsonParse *parse, JsonToken found);

#endif
