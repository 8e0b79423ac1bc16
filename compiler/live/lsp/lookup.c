// Finds the name under the cursor, and the other places that have it.
#include "live/lsp/request.h"

#include "live/lsp/spelling.h"

#include <string.h>

// A roster of characters may share one file of events.
enum { MOST_ROOTS = 64 };

const char *lsp_kind_name(SymbolKind kind) {
    static const char *const names[] = {
        [SYMBOL_FILE] = "file",
        [SYMBOL_MOTION] = "motion",
        [SYMBOL_GROUP] = "group",
        [SYMBOL_EVENT] = "event",
        [SYMBOL_FLAG] = "flag",
        [SYMBOL_CUE] = "cue",
        [SYMBOL_BOX] = "box",
        [SYMBOL_CLIP] = "clip",
        [SYMBOL_BONE] = "bone",
        [SYMBOL_MASK] = "mask",
        [SYMBOL_REQUEST] = "request",
        [SYMBOL_PREDICATE] = "predicate",
        [SYMBOL_ANIMATION] = "animation",
        [SYMBOL_MACRO] = "macro",
        [SYMBOL_VALUE] = "value",
        [SYMBOL_COUNTER] = "counter",
        [SYMBOL_IDLE_STATE] = "idle state",
        [SYMBOL_SEMAPHORE] = "semaphore",
    };
    return names[kind];
}

// A motion's name also stands for its default clip. The first of equal spans is the definition.
const Occurrence *lsp_occurrence_at_cursor(LspRequest *request) {
    const Occurrences *all = analysis_occurrences(request->analysis);
    const AnalysedFile *file = analysis_find_file(request->analysis, request->document->identity);
    if (!file->source) {
        return NULL;
    }
    size_t offset =
        lsp_offset_of((Str){file->source->text, file->source->length}, request->position);
    const Occurrence *just_before = NULL;
    for (size_t i = 0; i < all->count; i++) {
        Span span = all->items[i].symbol->span;
        if (all->items[i].file != file || offset < span.offset) {
            continue;
        }
        if (offset < (size_t)span.offset + span.length) {
            return &all->items[i];
        }
        if (offset == (size_t)span.offset + span.length && !just_before) {
            just_before = &all->items[i];
        }
    }
    return just_before;
}

LspRange lsp_occurrence_range(const Occurrence *occurrence) {
    Span name = lsp_find_name(occurrence->symbol->span, occurrence->symbol->name);
    bool is_whole = !name.source || occurrence->kind == SYMBOL_FILE;
    return lsp_range_of(is_whole ? occurrence->symbol->span : name,
                        occurrence->file->has_surrogates);
}

// A macro's body is read once for each call, and a shared file once for each root.
static void add_distinct(Arena *arena, Analysis *analysis, const Occurrence *target, Names *seen,
                         Occurrences *found) {
    const Occurrences *all = analysis_occurrences(analysis);
    for (size_t i = 0; i < all->count; i++) {
        const Occurrence *other = &all->items[i];
        if (other->kind != target->kind || strcmp(other->symbol->name, target->symbol->name) != 0) {
            continue;
        }
        const char *place = str_format(arena, "%u %s", (unsigned)other->symbol->span.offset,
                                       other->file ? other->file->identity : "");
        bool is_new = false;
        names_add(arena, seen, str_of(place), &is_new);
        if (is_new) {
            VEC_PUSH(arena, found, *other);
        }
    }
}

// The file that gives the name its meaning: the one that defines it, or else the one at hand.
static const char *home_of(Occurrences found, const Occurrence *target) {
    const Occurrence *first = &found.items[0];
    return (first->is_definition && first->file ? first : target)->file->identity;
}

void lsp_with_occurrences(LspRequest *request, bool in_all_roots, OccurrenceUser use) {
    const Occurrence *target = lsp_occurrence_at_cursor(request);
    if (!target) {
        return;
    }
    Arena *arena = request->arena;
    Names seen = {0};
    Occurrences found = {0};
    add_distinct(arena, request->analysis, target, &seen, &found);
    Analyses analyses = {0};
    if (in_all_roots) {
        analyses =
            workspace_analyse_roots(request->workspace, arena, home_of(found, target), MOST_ROOTS);
    }
    size_t others = analyses.count;
    for (size_t i = 0; i < others; i++) {
        add_distinct(arena, analyses.items[i], target, &seen, &found);
    }
    VEC_PUSH(arena, &analyses, request->analysis);
    use(request, target, found, analyses);
    for (size_t i = 0; i < others; i++) {
        analysis_free(analyses.items[i]);
    }
}
