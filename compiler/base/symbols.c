// Records definitions and references.
#include "base/symbols.h"

const Symbols *symbols_collect(Context *context) {
    context->symbols = ARENA_NEW(context->arena, Symbols);
    return context->symbols;
}

static Symbol symbol_new(Arena *arena, SymbolKind kind, Str name, Span span) {
    return (Symbol){.kind = kind, .name = str_copy(arena, name), .span = span};
}

Symbol *symbol_define(Context *context, SymbolKind kind, Str name, Span span) {
    Symbols *symbols = context->symbols;
    if (!symbols) {
        return NULL;
    }
    VEC_PUSH(context->arena, &symbols->definitions, symbol_new(context->arena, kind, name, span));
    return &VEC_LAST(&symbols->definitions);
}

void symbol_refer(Context *context, SymbolKind kind, Str name, Span span) {
    Symbols *symbols = context->symbols;
    if (symbols) {
        VEC_PUSH(context->arena, &symbols->references,
                 symbol_new(context->arena, kind, name, span));
    }
}
