// The grammar of JSON. The actions keep finished values on a stack in compiler/json/parse.c.

%name json_grammar
%token_prefix JSON_TOKEN_
%token_type { JsonToken }
%extra_argument { JsonParse *parse }
// Five entries for each level of JSON_MAX_DEPTH, which json_parse_open enforces, and some to spare.
%stack_size 700

%include {
#include "json/parse.h"
}

%syntax_error { json_parse_syntax_error(parse, TOKEN); }

file ::= value.

value ::= NULL(token).   { json_parse_scalar(parse, JSON_NULL, token); }
value ::= BOOL(token).   { json_parse_scalar(parse, JSON_BOOL, token); }
value ::= NUMBER(token). { json_parse_scalar(parse, JSON_NUMBER, token); }
value ::= STRING(token). { json_parse_scalar(parse, JSON_STRING, token); }

value ::= open_array CLOSE_BRACKET(token).        { json_parse_close(parse, token); }
value ::= open_array items CLOSE_BRACKET(token).  { json_parse_close(parse, token); }
value ::= open_object CLOSE_BRACE(token).         { json_parse_close(parse, token); }
value ::= open_object members CLOSE_BRACE(token). { json_parse_close(parse, token); }

open_array ::= OPEN_BRACKET(token). { json_parse_open(parse, JSON_ARRAY, token); }
open_object ::= OPEN_BRACE(token).  { json_parse_open(parse, JSON_OBJECT, token); }

items ::= value.
items ::= items COMMA value.

members ::= key COLON value.
members ::= members COMMA key COLON value.

key ::= STRING(token). { json_parse_key(parse, token); }
