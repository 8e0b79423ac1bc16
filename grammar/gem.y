// The grammar of GEM files once includes and macros are spliced in. A FAULT stands where the
// preprocessor reported an error.
%name GemParse
%token_prefix GEM_SYMBOL_
%token_type {GemNode}
%extra_context {GemBuilder *builder}

// Two entries for each level of nesting, which the builder limits before the stack can fill.
%stack_size 600

%include {
#include "gem/builder.h"
}

// There is no syntax error to report: the builder passes on no closer that does not fit.

%code {
void *gem_parser_new(Arena *arena, GemBuilder *builder)
{
    void *parser = ARENA_NEW(arena, yyParser);
    GemParseInit(parser, builder);
    return parser;
}
}

%type items {GemItems}

file ::= items. { gem_reduce_file(builder); }

items(I) ::= . { I = gem_reduce_empty(builder); }
items(I) ::= items(I) ATOM(A). { gem_reduce_atom(builder, &I, &A); }
items(I) ::= items(I) FAULT. { I.damaged = true; }
items(I) ::= items(I) OPEN(B) items(C) CLOSE. { gem_reduce_block(builder, &I, &B, C); }
items(I) ::= items(I) OPERATOR(O) items(C) END_OPERATOR. {
    gem_reduce_arithmetic(builder, &I, &O, C);
}
