// The grammar of a DirectX file. Every object has one shape, so the grammar knows no types,
// and it passes over the templates that declare them.

%name x_grammar
%token_prefix X_
%token_type { XToken }
%extra_argument { XParse *parse }
// Two entries for each level of X_MAX_DEPTH, which x_open enforces, and some to spare.
%stack_size 600

%include {
#include "formats/x/tree.h"
}

%syntax_error { x_syntax_error(parse, TOKEN); }

file ::= items.

items ::= .
items ::= items object.
items ::= items CLOSE(brace). { x_surplus_brace(parse, brace); }
items ::= items TEMPLATE WORD OPEN declarations CLOSE.

declarations ::= .
declarations ::= declarations WORD|NUMBER|GUID|BRACKET.

object ::= heading members CLOSE(brace). { x_close(parse, brace); }

heading ::= type(t) OPEN(brace). { x_open(parse, t, (XToken){t.end, t.end}, brace); }
heading ::= type(t) name(n) OPEN(brace). { x_open(parse, t, n, brace); }

type(t) ::= WORD(word). { t = word; parse->heading = word; }

name(n) ::= WORD|NUMBER|TEMPLATE(word). { n = word; }
name(n) ::= STRING(string). { n = x_unquoted(string); }

members ::= .
members ::= members object.
members ::= members GUID(guid). { x_guid(parse, guid); }
members ::= members NUMBER|STRING(value). { x_value(parse, value); }
members ::= members OPEN name(n) CLOSE. { x_reference(parse, n, (XToken){0}); }
members ::= members OPEN name(n) GUID(guid) CLOSE. { x_reference(parse, n, guid); }
members ::= members OPEN GUID(guid) CLOSE. { x_reference(parse, guid, guid); }
