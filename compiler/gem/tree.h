// GEM files after preprocessing: a tree of blocks, words, strings and numbers. Includes, macros,
// game modes, arithmetic, comments and disabled blocks are gone. What a block means is not known
// here.
#ifndef ANIMC_GEM_TREE_H
#define ANIMC_GEM_TREE_H

#include "base/source.h"

#define GEM_HOME_ENCODING "CP1251"

// Blocks nest at most this deep, so passes over the tree may recurse.
#define GEM_MAX_NESTING 256

// Rows for a language's list of warnings.
// clang-format off
#define GEM_WARNINGS \
    {"stray-parenthesis", "a ')' that closes nothing", false}, \
    {"repeated-argument", "one named argument twice in a call", false}, \
    {"loose-argument", "a value such as 3b, which the game may read as two", false}, \
    {"unfilled-in-string", "a %name inside a string that no argument fills", false}, \
    {"redefined-macro", "a macro defined again with another body", true}
// clang-format on

typedef enum GemKind { GEM_BLOCK, GEM_WORD, GEM_STRING, GEM_NUMBER } GemKind;

// `{anm "run" 2}` is a block of three items: a word, a string and a number.
typedef struct GemNode {
    GemKind kind;
    bool is_integer; // a number written without a point or an exponent; never arithmetic's result
    Span span;       // of a block, its opening brace
    // A word or number as spelled; a string without quotes and with its escapes decoded; "" for a
    // block.
    const char *text;
    double number; // always finite
    const struct GemNode *items;
    size_t count;
} GemNode;

typedef struct GemOptions {
    const char *const *roots; // package roots, the first winning; with none it is looked for
    size_t root_count;
    const char *mode; // the game mode that (mod ...) tests, or NULL
    // For files whose blocks nothing will interpret. A %name that no call filled, and a loose token
    // such as 5abc or foo-bar, then stay as words.
    bool expand_only;
} GemOptions;

// Reads a file and all that it includes. The result is a block that holds the file's top-level
// items. After an error the tree is what could be read, without the blocks in which the errors
// stand, so that later passes can report faults of their own. It is NULL if the file's structure
// is lost: it could not be read, its braces do not balance, or it passed a limit.
const GemNode *gem_load(Context *context, const char *path, const GemOptions *options);

// The same for a source that is already in memory, such as a built-in file.
const GemNode *gem_load_source(Context *context, const Source *source, const GemOptions *options);

// For an editor, where gem_load gave NULL: the file's tree with each surplus '}' ignored and each
// open block closed, as far as reading got. Give it a context whose diagnostics are thrown away.
const GemNode *gem_salvage(Context *context, const char *path, const GemOptions *options);

// From a '{' or '(' to the one that closes it in the same file, or to the end of that file.
Span gem_extent(Span opener);

// Keywords are compared without regard to ASCII case.
bool gem_is_word(const GemNode *node, const char *keyword);
// A block whose first item is that keyword.
bool gem_is_block(const GemNode *node, const char *keyword);
// For messages: `the word x`, `the string "x"`, `the number 1`, `the block {x ...}`.
const char *gem_describe(Arena *arena, const GemNode *node);

#endif
