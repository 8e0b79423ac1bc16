// A .moa file as written: its rows, with their columns read but no name looked up.
// grammar/moa.re cuts the text, grammar/moa.y groups it, and syntax.c reads the columns.
#ifndef ANIMC_FORMATS_MOA_SYNTAX_H
#define ANIMC_FORMATS_MOA_SYNTAX_H

#include "graph/graph.h"

// No graph has more common events than motions, so no forbid list needs to be longer.
#define MOA_MAX_FORBIDS GRAPH_MAX_MOTIONS

typedef struct MoaTrunkRow {
    GraphPlace name; // places of names include their quotes
    GraphPlace qua;
    GraphPlace kind;
    GraphPlace common_place;
    uint32_t common;
    uint32_t first_forbid;
    uint32_t forbid_count;
    bool ev0idle;
    bool no_fill;
} MoaTrunkRow;

typedef struct MoaChunk {
    GraphPlace motion;
    uint32_t first_row; // it runs up to the next chunk's
} MoaChunk;

typedef struct MoaSyntax {
    const Source *source;
    uint32_t version;
    GraphPlace fill_place; // of the last FULENG row; empty if there is none
    int64_t fill;
    VEC(MoaTrunkRow) trunk;
    VEC(GraphForbidRow) forbids;
    VEC(MoaChunk) chunks;
    VEC(GraphBinding) bindings;
    VEC(GraphRow) rows; // each starts with its target's name
} MoaSyntax;

// False if nothing more can be said about the file. After other errors the tree holds the rest.
bool moa_parse(Context *context, const Source *source, MoaSyntax *syntax);

// The text between the quotes that open `place`.
Str moa_quoted(const Source *source, GraphPlace place);
// What the original player keeps of a name: the part before its first blank.
Str moa_cut_name(Str name);

// ---- Between the lexer, the parser and syntax.c ----

// The longest row that means anything, and one more cell to tell that there are extra ones.
#define MOA_MAX_CELLS (MOA_MAX_FORBIDS + 8)

typedef enum MoaCellKind {
    MOA_CELL_NAME,
    MOA_CELL_NUMBER,
    MOA_CELL_BAD_NUMBER, // such as "-" or "1-2"
    MOA_CELL_OPEN_NAME,  // no closing quote
} MoaCellKind;

typedef struct MoaCell {
    GraphPlace place;
    MoaCellKind kind;
    GraphPlace junk; // text other than commas and blanks that stands before it, or of no length
} MoaCell;

typedef VEC(MoaCell) MoaCells;

typedef struct MoaToken {
    GraphPlace place;     // of a BRANCH chunk's name
    const MoaCell *cells; // of a row
    size_t cell_count;
    GraphPlace junk; // after the last of them
} MoaToken;

typedef struct MoaReader {
    Context *context;
    MoaSyntax *syntax;
    const char *cursor;
    GraphPlace chunk; // the opening line of the chunk being read; empty between chunks
    bool stopped;
    bool warned_of_brace;
    MoaCells cells;    // of the row being cut
    MoaCells previous; // the parser looks one token ahead, so it may still hold these
} MoaReader;

bool moa_lex_header(MoaReader *reader);
// The next token of moa.y, or 0 at the end.
int moa_lex(MoaReader *reader, MoaToken *token);

void moa_open_branch(MoaReader *reader, GraphPlace motion);
void moa_read_fill_row(MoaReader *reader, MoaToken token);
void moa_read_binding_row(MoaReader *reader, MoaToken token, bool is_pad);
void moa_read_trunk_row(MoaReader *reader, MoaToken token);
void moa_read_branch_row(MoaReader *reader, MoaToken token);

#endif
