// The names that an asset defines and uses, each with its place. Front ends record them as they
// go, before they know whether the asset is valid, so that an editor has them for a broken file.
// Nothing is recorded unless the context has a table: a build pays nothing for them.
#ifndef ANIMC_BASE_SYMBOLS_H
#define ANIMC_BASE_SYMBOLS_H

#include "base/source.h"

// Each kind has names of its own: a motion and a clip may both be called "walk".
typedef enum SymbolKind {
    SYMBOL_FILE, // its name is the path at which it was found
    SYMBOL_MOTION,
    SYMBOL_GROUP,
    SYMBOL_EVENT,
    SYMBOL_FLAG,
    SYMBOL_CUE,
    SYMBOL_BOX,
    SYMBOL_CLIP,
    SYMBOL_BONE,
    SYMBOL_MASK,
    SYMBOL_REQUEST,
    SYMBOL_PREDICATE,
    SYMBOL_ANIMATION,
    SYMBOL_MACRO,
    SYMBOL_VALUE, // of the predicate that its detail names
    SYMBOL_COUNTER,
    SYMBOL_IDLE_STATE,
    SYMBOL_SEMAPHORE,
} SymbolKind;

typedef struct Symbol {
    SymbolKind kind;
    const char *name;
    Span span;          // the name as written, with any quotes; no place for a built-in one
    Span extent;        // a definition's whole block, or no place
    const char *detail; // one line about a definition, or NULL
} Symbol;

typedef struct Symbols {
    VEC(Symbol) definitions;
    VEC(Symbol) references; // also those to names that nothing defines
} Symbols;

// Makes the context record symbols from now on.
const Symbols *symbols_collect(Context *context);

// Returns the new definition, so that the caller can add its extent and detail before it records
// another; or NULL if the context records none.
Symbol *symbol_define(Context *context, SymbolKind kind, Str name, Span span);
void symbol_refer(Context *context, SymbolKind kind, Str name, Span span);

#endif
