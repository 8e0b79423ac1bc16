// A document's outline: its definitions in order, each under the one whose block holds it.
#include "live/lsp/request.h"

// The protocol's SymbolKind, which chooses an icon.
enum {
    ICON_NAMESPACE = 3,
    ICON_FUNCTION = 12,
    ICON_VARIABLE = 13,
    ICON_CONSTANT = 14,
    ICON_BOOLEAN = 17,
    ICON_EVENT = 24
};

// Deeper definitions, which only nested defines can make, are listed beside their parents.
enum { MOST_LEVELS = 8 };

static int icon_of(SymbolKind kind) {
    switch (kind) {
    case SYMBOL_MOTION:
    case SYMBOL_REQUEST:
        return ICON_FUNCTION;
    case SYMBOL_GROUP:
    case SYMBOL_MASK:
        return ICON_NAMESPACE;
    case SYMBOL_EVENT:
    case SYMBOL_CUE:
        return ICON_EVENT;
    case SYMBOL_FLAG:
    case SYMBOL_PREDICATE:
        return ICON_BOOLEAN;
    default:
        return kind == SYMBOL_MACRO ? ICON_CONSTANT : ICON_VARIABLE;
    }
}

static bool contains(Span outer, Span inner) {
    return outer.source == inner.source && outer.offset <= inner.offset &&
           inner.offset + inner.length <= outer.offset + outer.length;
}

// The name alone where the block is elsewhere, as for a request that a macro makes.
static Span extent_of(const Occurrence *definition) {
    const Symbol *symbol = definition->symbol;
    return contains(symbol->extent, symbol->span) ? symbol->extent : symbol->span;
}

static int compare_places(const void *left, const void *right) {
    const Occurrence *a = left;
    const Occurrence *b = right;
    return COMPARE(a->symbol->span.offset, b->symbol->span.offset);
}

static Occurrences definitions_in_document(LspRequest *request) {
    const Occurrences *all = analysis_occurrences(request->analysis);
    const AnalysedFile *file = analysis_find_file(request->analysis, request->document->identity);
    Occurrences found = {0};
    Names seen = {0};
    for (size_t i = 0; i < all->count && all->items[i].is_definition; i++) {
        const Symbol *symbol = all->items[i].symbol;
        bool is_new = false;
        if (all->items[i].file == file && str_trim(str_of(symbol->name)).length > 0) {
            names_add(request->arena, &seen,
                      str_of(str_format(request->arena, "%u %s", (unsigned)symbol->span.offset,
                                        symbol->name)),
                      &is_new);
        }
        if (is_new) {
            VEC_PUSH(request->arena, &found, all->items[i]);
        }
    }
    sort_stable(request->arena, found.items, found.count, sizeof *found.items, compare_places);
    return found;
}

// Writes the definition at `at` with those inside it, and returns where the next one is.
static size_t write_definition(LspRequest *request, Occurrences all, size_t at, size_t level) {
    Json *json = request->json;
    const Occurrence *definition = &all.items[at++];
    Span extent = extent_of(definition);
    LspRange range = lsp_range_of(extent, definition->file->has_surrogates);
    json_open_object(json, NULL);
    json_string(json, "name", definition->symbol->name);
    json_integer(json, "kind", icon_of(definition->kind));
    if (request->takes_symbol_trees) {
        const char *detail = definition->symbol->detail;
        json_string(json, "detail", detail ? detail : lsp_kind_name(definition->kind));
        lsp_write_range(json, "range", range);
        lsp_write_range(json, "selectionRange", lsp_occurrence_range(definition));
        json_open_array(json, "children");
        while (at < all.count && level < MOST_LEVELS && all.items[at].kind != definition->kind &&
               contains(extent, extent_of(&all.items[at]))) {
            at = write_definition(request, all, at, level + 1);
        }
        json_close_array(json);
    } else {
        json_open_object(json, "location");
        json_string(json, "uri", request->document->uri);
        lsp_write_range(json, "range", range);
        json_close_object(json);
    }
    json_close_object(json);
    return at;
}

void lsp_outline(LspRequest *request) {
    Occurrences all = definitions_in_document(request);
    json_open_array(request->json, "result");
    for (size_t at = 0; at < all.count;) {
        at = write_definition(request, all, at, 0);
    }
    json_close_array(request->json);
}
