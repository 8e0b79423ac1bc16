// Text files, decoded once so that every lexer sees the same simple thing: valid UTF-8, LF line
// ends, no BOM, no final Ctrl-Z, and a NUL only after the end. Each byte that the encoding cannot
// explain (and each NUL) becomes U+FFFD, which a lexer must refuse outside comments.
#ifndef ANIMC_BASE_SOURCE_H
#define ANIMC_BASE_SOURCE_H

#include "base/context.h"

#define SOURCE_REPLACEMENT "\xEF\xBF\xBD"

// Both count from 1; the column counts characters.
typedef struct Position {
    uint32_t line;
    uint32_t column;
} Position;

typedef struct Source {
    const char *path;
    const char *text;
    uint32_t length;
    const char *encoding;  // what it was decoded from; NULL for a binary file
    const Position *marks; // at regular offsets, to find lines quickly; may be NULL
} Source;

// A place in a source. All zeroes is no place.
typedef struct Span {
    const Source *source;
    uint32_t offset;
    uint32_t length;
    const struct Origin *origin; // how the text came to be read; NULL in the top file
} Span;

// One link of an include or macro chain, printed as a note at `site`.
typedef struct Origin {
    Span site;
    const char *macro; // NULL for an include
} Origin;

// What detection needs to know of a language. Bytes in comments have no say in it.
typedef struct TextRules {
    const char *home_encoding; // "CP932", "CP1251"...
    bool semicolon_comments;
    bool c_comments;
    bool hash_comments;
} TextRules;

// Reads and decodes a file, or reports why not and returns NULL. `named_at` is the place that
// names the file, or no place for one given on the command line. A damaged file
// (base/text/damage.h) is refused here for every language; source_decode reports the damage, but
// returns the text.
const Source *source_load(Context *context, const char *path, Span named_at, TextRules rules);
const Source *source_decode(Context *context, const char *path, Str bytes, TextRules rules);

// Reads a binary file. Diagnostics at its spans give a byte offset instead of a line.
const Source *source_load_binary(Context *context, const char *path, Span named_at);

// Text that is already clean, such as a built-in file. It is not copied.
const Source *source_of_text(Arena *arena, const char *path, const char *text, size_t length);

Span span_at(const Source *source, size_t offset, size_t length);
Span span_between(const Source *source, const char *begin, const char *end);
Str span_text(Span span);

Position span_position(Span span);
// "file:line", for messages that point at a second place.
const char *span_place(Arena *arena, Span span);

#endif
