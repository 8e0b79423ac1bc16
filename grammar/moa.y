// The chunks of a .moa file. Which columns a row has depends on the file's version and on its own
// forbid count, so rows are lists of cells here and compiler/moa/syntax.c reads them.
// The lexer ends every row and chunk that it opens, so each fault is reported where it is seen
// and the parser never has to recover.

%include {
#include "base/diag.h"
#include "moa/syntax.h"

#define MoaParser_ENGINEALWAYSONSTACK
}

%name MoaParser
%token_prefix MOA_TOKEN_
%token_type { MoaCell }
%extra_context { MoaReader *reader }
%stack_size 16

%syntax_error {
    diag_error(reader->context, span_at(reader->syntax->source, TOKEN.place.offset, 1), "syntax",
               "this does not belong here");
}

file ::= chunks.

chunks ::= .
chunks ::= chunks chunk CLOSE.

chunk ::= fill_chunk.
chunk ::= binding_chunk.
chunk ::= trunk_chunk.
chunk ::= branch_chunk.

fill_chunk ::= FULENG.
fill_chunk ::= fill_chunk cells END_ROW. { moa_end_fill_row(reader); }

binding_chunk ::= BINDINGS.
binding_chunk ::= binding_chunk cells END_ROW. { moa_end_binding_row(reader); }

trunk_chunk ::= TRUNK.
trunk_chunk ::= trunk_chunk cells END_ROW. { moa_end_trunk_row(reader); }

branch_chunk ::= BRANCH(motion). { moa_open_branch(reader, motion); }
branch_chunk ::= branch_chunk cells END_ROW. { moa_end_branch_row(reader); }

cells ::= CELL(cell). { moa_add_cell(reader, cell); }
cells ::= cells CELL(cell). { moa_add_cell(reader, cell); }

%code {
bool moa_parse(Context *context, const Source *source, MoaSyntax *syntax) {
    *syntax = (MoaSyntax){.source = source};
    MoaReader reader = {.context = context, .syntax = syntax, .cursor = source->text};
    if (!moa_lex_header(&reader)) {
        return false;
    }
    yyParser parser;
    MoaParserInit(&parser, &reader);
    int token;
    do {
        MoaCell cell = {0};
        token = moa_lex(&reader, &cell);
        MoaParser(&parser, token, cell);
    } while (token != 0 && !reader.stopped);
    MoaParserFinalize(&parser);
    return !reader.stopped;
}
}
