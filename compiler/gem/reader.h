// The preprocessor's state, shared by its parts. It reads once, in order, and hands the builder
// what is left when every parenthesised form has been replaced.
#ifndef ANIMC_GEM_READER_H
#define ANIMC_GEM_READER_H

#include "base/diag.h"
#include "base/symbols.h"
#include "gem/builder.h"
#include "gem/includes.h"
#include "gem/token.h"

#define GEM_MAX_INCLUDE_DEPTH 64
#define GEM_MAX_MACRO_DEPTH 64
#define GEM_MAX_TOKENS 4000000
#define GEM_MAX_EXPANSIONS 1000000
#define GEM_MAX_TEXT_BYTES ((size_t)256 << 20)
// A file can cause work without giving any token, as with calls of an empty macro. These bound
// that.
#define GEM_MAX_ARGUMENTS 65000
#define GEM_MAX_PARAMETERS 12000000
#define GEM_MAX_SCANNED 32000000
// After this many faults the file is taken to be something else than GEM text.
#define GEM_MAX_FAULTS 10000

typedef struct GemArgument {
    Str name; // "0", "1"... for positional ones
    GemSlice value;
    size_t order;
} GemArgument;

typedef struct GemMacro {
    GemSlice body;
    Span span;
} GemMacro;

// A file or macro body that is being read.
typedef struct GemFrame {
    const GemText *text;
    const char *cursor;
    const char *end;
    const Origin *origin;
    const GemFile *file; // NULL for a macro
    const char *body;    // tells one definition from another
    bool in_mod;
    VEC(GemArgument) arguments; // sorted by name
    GemDraft draft;             // the text, if arguments were substituted
} GemFrame;

typedef struct GemReader {
    Context *context;
    const GemOptions *options;
    GemBuilder builder;
    GemIncludes includes;
    Names macro_names; // numbers `macros`
    VEC(GemMacro) macros;
    Names positions; // "0", "1"...

    // The frame after the current one gathers the arguments of a call, so there is one to spare.
    GemFrame frames[GEM_MAX_INCLUDE_DEPTH + GEM_MAX_MACRO_DEPTH + 2];
    GemFrame *frame;
    size_t include_depth;
    size_t macro_depth;

    size_t tokens;
    size_t scanned; // tokens too, but also those of forms and of text that is passed over
    size_t expansions;
    size_t definitions;
    size_t text_bytes;
    size_t faults;
    size_t warnings;
    size_t parameters; // arguments given, and '%' signs looked at
    size_t piece_allowance;
    bool brace_may_be_lost; // a fault that was reported may have swallowed a brace
    bool is_salvaging;      // see gem_salvage
    bool stopped;
} GemReader;

// reader.c: tokens, places and faults.
GemToken gem_next(GemReader *reader);
void gem_put_back(GemReader *reader, GemToken token);
Span gem_span(const GemReader *reader, GemToken token);
// Counts an error that has been reported, and drops the block in which it stands.
void gem_fault(GemReader *reader);
// Counts a warning. False once there are so many that more would only cost time.
bool gem_may_warn(GemReader *reader);
void gem_error(GemReader *reader, GemToken at, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);
void gem_stop_at_limit(GemReader *reader, Span span, const char *what, size_t limit,
                       const char *unit);
bool gem_count_text(GemReader *reader, Span span, size_t bytes);
// Records the macro that a form calls or defines, where the form is passed over and not read.
void gem_record_skipped_form(GemReader *reader, GemToken open);
// Passes over the rest of a form and returns its ')'. If there is none, reading stops.
GemToken gem_skip_form(GemReader *reader, GemToken open);
void gem_stop_at_open_form(GemReader *reader, GemToken open);
// Reports a token that has no place in a form, and leaves the form.
void gem_reject_in_form(GemReader *reader, GemToken open, GemToken found, const char *message);

// atoms.c: a word, string or number goes to the builder; anything else is reported.
void gem_read_atom(GemReader *reader, GemToken token);
void gem_report_bad_token(GemReader *reader, GemToken token);

// arguments.c: reads up to the call's ')' into the next frame.
bool gem_read_arguments(GemReader *reader, GemToken open);
// The argument with the longest name that `text` starts with, or NULL.
const GemArgument *gem_match_argument(const GemFrame *frame, const char *text, const char *end);
// Fills the next frame's arguments into `body`.
bool gem_substitute(GemReader *reader, Span call, GemSlice *body);

// forms.c: reads what follows a '('.
void gem_read_form(GemReader *reader, GemToken open);

// load.c: reads to the end of the frame or, given the '(' of a form, to its ')'.
void gem_read_items(GemReader *reader, const GemToken *open);
void gem_open(GemReader *reader, GemNode opener);
void gem_close(GemReader *reader, GemKind opener, GemToken closer);

#endif
