// The grammar of one HSP statement, once macros are expanded. It comes out in postfix order, so
// that no later pass has to recurse over an expression. A token's value is its index.
// Statements are parsed one by one: one that fails must not cost the rest of the game.
%name HspParse
%token_prefix HSP_
%token_type {uint32_t}
%extra_context {HspCode *code}

// Enough for 256 open parentheses, each with an operand and an operator waiting on every level.
%stack_size 4000

%include {
#include "hsp/front/code.h"
}

%syntax_error {
    (void)yymajor;
    hsp_code_fail(code, yyminor);
}

%stack_overflow {
    code->too_deep = true;
    hsp_code_fail(code, code->last_token);
}

%code {
void *hsp_parser_new(Arena *arena, HspCode *code)
{
    void *parser = ARENA_NEW(arena, yyParser);
    HspParseInit(parser, code);
    return parser;
}

void hsp_parser_reset(void *parser, HspCode *code)
{
    HspParseFinalize(parser);
    HspParseInit(parser, code);
}
}

// Tokens that only the preprocessor and the statement splitter see.
%token NEWLINE COLON OPEN_BRACE CLOSE_BRACE HASH CONTINUATION PARAMETER SPECIAL UNCLOSED STRAY.
%token MODULE_MARK GLOBAL_MARK FUNCTION_MARK.

%left LOGIC.
%left COMPARE EQUALS.
%left SHIFT.
%left PLUS MINUS.
%left STAR SLASH.
%right NEGATE.

%token_class update PLUS|STAR|SLASH|SHIFT|LOGIC.

statement ::= COMMAND arguments.
statement ::= target EQUALS arguments.
statement ::= target update(U) arguments.        { code->update = U; }
statement ::= target update(U) EQUALS arguments. { code->update = U; }
statement ::= target MINUS(U) arguments.         { code->update = U; }
statement ::= target MINUS(U) EQUALS arguments.  { code->update = U; }
statement ::= target update(U) PLUS.             { code->update = U; }
statement ::= target MINUS(U) MINUS.             { code->update = U; }

target ::= variable. { hsp_code_end_argument(code); }

arguments ::= argument.                 { hsp_code_end_argument(code); }
arguments ::= arguments COMMA argument. { hsp_code_end_argument(code); }

argument ::= expression.
argument ::= . { hsp_code_emit(code, HSP_OP_EMPTY, code->last_token, 0); }

expression ::= expression LOGIC(O) expression.          { hsp_code_emit(code, HSP_OP_BINARY, O, 2); }
expression ::= expression COMPARE|EQUALS(O) expression. { hsp_code_emit(code, HSP_OP_BINARY, O, 2); }
expression ::= expression SHIFT(O) expression.          { hsp_code_emit(code, HSP_OP_BINARY, O, 2); }
expression ::= expression PLUS|MINUS(O) expression.     { hsp_code_emit(code, HSP_OP_BINARY, O, 2); }
expression ::= expression STAR|SLASH(O) expression.     { hsp_code_emit(code, HSP_OP_BINARY, O, 2); }
expression ::= MINUS(O) expression. [NEGATE]            { hsp_code_emit(code, HSP_OP_NEGATE, O, 1); }
expression ::= OPEN expression CLOSE.
expression ::= variable.
expression ::= INTEGER|REAL|STRING|UNKNOWN(L).          { hsp_code_emit(code, HSP_OP_LITERAL, L, 0); }
expression ::= STAR NAME(L).                            { hsp_code_emit(code, HSP_OP_LITERAL, L, 0); }

// Also a call of a function: only the name tells them apart.
variable ::= NAME(N).                          { hsp_code_emit(code, HSP_OP_NAME, N, 0); }
variable ::= NAME(N) OPEN subscripts(C) CLOSE. { hsp_code_emit(code, HSP_OP_NAME, N, C); }
variable ::= NAME(N) dots(C).                  { hsp_code_emit(code, HSP_OP_NAME, N, C); }

%type subscripts {uint32_t}
subscripts(C) ::= argument.                     { C = 1; }
subscripts(C) ::= subscripts(C) COMMA argument. { C++; }

%type dots {uint32_t}
dots(C) ::= dot.         { C = 1; }
dots(C) ::= dots(C) dot. { C++; }

dot ::= DOT_INTEGER(L). { hsp_code_emit(code, HSP_OP_LITERAL, L, 0); }
dot ::= DOT INTEGER(L). { hsp_code_emit(code, HSP_OP_LITERAL, L, 0); }
dot ::= DOT NAME(N).    { hsp_code_emit(code, HSP_OP_NAME, N, 0); }
dot ::= DOT NAME(N) OPEN subscripts(C) CLOSE. { hsp_code_emit(code, HSP_OP_NAME, N, C); }
dot ::= DOT OPEN expression CLOSE.
