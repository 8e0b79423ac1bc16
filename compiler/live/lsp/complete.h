// Completion. The line being typed rarely parses, so a small function for each syntax looks at the
// tokens before the cursor and says what may come next. The names come from the analysis.
#ifndef ANIMC_LIVE_LSP_COMPLETE_H
#define ANIMC_LIVE_LSP_COMPLETE_H

#include "base/symbols.h"

#define SYMBOL_BIT(kind) (UINT32_C(1) << (kind))

typedef struct Expected {
    uint32_t kinds;        // of symbols, as SYMBOL_BIT; SYMBOL_FILE means the files of a folder
    const char *keywords;  // with a space between them; or NULL
    const char *predicate; // whose values SYMBOL_VALUE means
    size_t start;          // of what has been typed of the name, after any quote
    bool is_in_quotes;
    bool needs_quotes; // every name must stand in quotes here
} Expected;

// `before` is the document up to the cursor.
Expected lsp_expected_in_character(Arena *arena, const Source *before);
Expected lsp_expected_in_gem(Arena *arena, const Source *before, const Symbols *symbols);
Expected lsp_expected_in_moa(const Source *before);

#endif
