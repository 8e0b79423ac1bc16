// Private to the preprocessor: preprocess.c reads files and lines, directives.c obeys the lines
// that start with '#', and macros.c expands the others.
#ifndef ANIMC_HSP_FRONT_PREPROCESSOR_H
#define ANIMC_HSP_FRONT_PREPROCESSOR_H

#include "base/diag.h"
#include "hsp/front/code.h"
#include "hsp/value.h"

enum {
    HSP_MAX_INCLUDE_DEPTH = 64,
    HSP_MAX_MACRO_DEPTH = 64,
    HSP_MAX_PARAMETERS = 32,
    HSP_MAX_TOKENS = 4000000,
    HSP_MAX_EXPANSIONS = 1000000,
    HSP_MAX_TEXT = 256 << 20,
};

typedef struct HspSlice {
    const HspToken *tokens;
    size_t count;
} HspSlice;

typedef struct HspMacro {
    const char *name;
    HspSlice body;
    const HspSlice *defaults; // one for each parameter
    unsigned parameter_count;
    bool global;
    bool parenthesised; // ctype
    bool constant;      // its one token takes the place of its name, in messages too
} HspMacro;

typedef struct HspOpenFile {
    const Source *source;
    const char *identity;
    const char *cursor;
    const Origin *origin;
    size_t conditions; // that were open when it began
} HspOpenFile;

typedef struct HspCondition {
    Span span;
    bool active;
    bool decided; // a branch was taken, or none may be
} HspCondition;

typedef VEC(HspSlice) HspMacroStack;

typedef struct HspPreprocessor {
    Context *context;
    Arena *arena;
    HspText *text;
    const char *const *folders;
    size_t folder_count;
    const char *top_folder;
    bool stopped; // by a limit

    VEC(HspOpenFile) files;
    Names loaded;                // identities...
    VEC(const Source *) sources; // ...and their text
    VEC(HspCondition) conditions;
    VEC(const HspMacro *) macros; // by name
    const char *module;           // or NULL
    unsigned unnamed_modules;
    HspValue next_enum;
    Names defined;             // functions and modules, for #ifdef
    Names tags;                // of %t...
    VEC(HspMacroStack) stacks; // ...and the stack of each
    unsigned made_labels;

    HspTokens line;
    HspTokens pending; // what is still to be expanded, last first
    HspTokens arguments;
    HspTokens expansion;
    HspTokens scratch;
    Buf spelling;
    HspCode code;
    VEC(HspValue) stack;
    size_t expansions;
    size_t includes;
    size_t tokens_read;
    size_t tokens_made; // by macros
    size_t tokens_kept;
    size_t bytes;
} HspPreprocessor;

// preprocess.c
void hsp_stop_at_limit(HspPreprocessor *pp, Span span, const char *what);
void hsp_include(HspPreprocessor *pp, const HspToken *name, bool optional);

// directives.c
void hsp_directive(HspPreprocessor *pp, HspSlice line);
bool hsp_is_active(const HspPreprocessor *pp);

// macro_text.c
// Obeys a %t, %s, %i, %o, %p or %n of a macro's text, and gives the tokens that stand for it.
// `tag` is the current stack, and `argument` what a %s pushes.
HspSlice hsp_use_macro_stack(HspPreprocessor *pp, const HspToken *special, uint32_t *tag,
                             HspSlice argument);
// Joins the tokens of `expansion` that together spell one number, such as `$` and `ff`.
void hsp_paste_numbers(HspPreprocessor *pp, const HspToken *call);

// macros.c
uint32_t hsp_qualify(HspPreprocessor *pp, uint32_t name);
const HspMacro *hsp_find_macro(HspPreprocessor *pp, uint32_t name);
void hsp_set_macro(HspPreprocessor *pp, uint32_t name, bool global, const HspMacro *macro);
void hsp_define_constant(HspPreprocessor *pp, uint32_t name, bool global, HspToken value);
// Appends the line to `out`, expanded, with its names qualified.
void hsp_expand(HspPreprocessor *pp, HspSlice line, HspTokens *out);

#endif
