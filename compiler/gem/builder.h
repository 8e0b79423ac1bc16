// Builds the tree from the preprocessor's symbols, by way of the grammar in grammar/gem.y.
#ifndef ANIMC_GEM_BUILDER_H
#define ANIMC_GEM_BUILDER_H

#include "gem/tree.h"

// The items of one block or arithmetic form, as far as they have been read.
typedef struct GemItems {
    size_t first;    // in the builder's `pending`
    bool damaged;    // an error stands among them
    bool has_block;  // a child block was kept
    bool lost_block; // a child block was dropped
} GemItems;

typedef struct GemBuilder {
    Context *context;
    void *parser;
    VEC(GemNode) pending; // the items of everything that is still open
    GemNode open[GEM_MAX_NESTING];
    size_t depth;
    GemNode *root;
} GemBuilder;

void gem_builder_start(GemBuilder *builder, Context *context);
void gem_builder_atom(GemBuilder *builder, GemNode atom);
void gem_builder_fault(GemBuilder *builder);
// Opens a block, or arithmetic if the node is a word holding the operator. False if too deep.
bool gem_builder_open(GemBuilder *builder, GemNode opener);
// These return false if what is open is something else.
bool gem_builder_close(GemBuilder *builder, GemKind opener);
bool gem_builder_finish(GemBuilder *builder);

// The parser, and its actions.
void *gem_parser_new(Arena *arena, GemBuilder *builder);
void GemParse(void *parser, int symbol, GemNode value);

GemItems gem_reduce_empty(const GemBuilder *builder);
void gem_reduce_atom(GemBuilder *builder, GemItems *items, const GemNode *atom);
void gem_reduce_block(GemBuilder *builder, GemItems *items, const GemNode *brace, GemItems inside);
void gem_reduce_arithmetic(GemBuilder *builder, GemItems *items, const GemNode *operation,
                           GemItems operands);
void gem_reduce_file(GemBuilder *builder);

#endif
