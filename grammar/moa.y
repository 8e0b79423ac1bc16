// The chunks of a .moa file. Which columns a row has depends on the file's version and on its own
// forbid count, so a row is one token here, and compiler/formats/moa/syntax.c reads its cells.
// The lexer closes every chunk that it opens, so the parser never has to recover.

%include {
#include "base/diag.h"
#include "formats/moa/syntax.h"

#define MoaParser_ENGINEALWAYSONSTACK
}

%name MoaParser
%token_prefix MOA_TOKEN_
%token_type { MoaToken }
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
chunk ::= key_chunk.
chunk ::= pad_chunk.
chunk ::= trunk_chunk.
chunk ::= branch_chunk.

fill_chunk ::= FULENG.
fill_chunk ::= fill_chunk ROW(row). { moa_read_fill_row(reader, row); }

key_chunk ::= EVENTKEY.
key_chunk ::= key_chunk ROW(row). { moa_read_binding_row(reader, row, false); }

pad_chunk ::= EVENTPAD.
pad_chunk ::= pad_chunk ROW(row). { moa_read_binding_row(reader, row, true); }

trunk_chunk ::= TRUNK.
trunk_chunk ::= trunk_chunk ROW(row). { moa_read_trunk_row(reader, row); }

branch_chunk ::= BRANCH(motion). { moa_open_branch(reader, motion.place); }
branch_chunk ::= branch_chunk ROW(row). { moa_read_branch_row(reader, row); }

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
        MoaToken value = {0};
        token = moa_lex(&reader, &value);
        MoaParser(&parser, token, value);
    } while (token != 0 && !reader.stopped);
    MoaParserFinalize(&parser);
    return !reader.stopped;
}
}
