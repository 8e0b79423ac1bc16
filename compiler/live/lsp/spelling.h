// How each kind of text spells a name, for the features that write names into it.
#ifndef ANIMC_LIVE_LSP_SPELLING_H
#define ANIMC_LIVE_LSP_SPELLING_H

#include "base/source.h"

typedef enum LspSyntax {
    LSP_SYNTAX_OTHER,
    LSP_SYNTAX_CHARACTER,
    LSP_SYNTAX_MOA,
    LSP_SYNTAX_GEM
} LspSyntax;

LspSyntax lsp_syntax_of(const char *path);

// Letters, digits and '_' in ASCII, and every byte beyond it.
bool lsp_is_word_byte(char byte);

// The part of `written` that spells `name`, without quotes. It is no place if the name was put
// together by a macro, or is written with escapes.
Span lsp_find_name(Span written, const char *name);

// Whether a quote stands just before the name.
bool lsp_is_quoted(Span name);

// What to write in place of the name at `place`, with quotes if it has none and needs them. NULL if
// `name` cannot be written there.
const char *lsp_spell_name(Arena *arena, Span place, const char *name);

#endif
