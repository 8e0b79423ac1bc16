// Renames a name everywhere, or says why it cannot and changes nothing.
#include "live/lsp/request.h"

#include "base/system/path.h"
#include "character/syntax.h"
#include "live/lsp/spelling.h"

#include <string.h>

typedef struct RenameEdit {
    const char *identity;
    LspRange range;
    const char *text;
} RenameEdit;

typedef VEC(RenameEdit) RenameEdits;

// A bare word that opens no block is a macro's argument, and may be pasted into other names too.
static bool is_bare_argument(Span name) {
    if (lsp_syntax_of(name.source->path) != LSP_SYNTAX_GEM || lsp_is_quoted(name)) {
        return false;
    }
    size_t at = name.offset;
    while (at > 0 && strchr(" \t\n#+", name.source->text[at - 1])) {
        at--;
    }
    return at == 0 || name.source->text[at - 1] != '{';
}

static const char *why_not_renamed(Arena *arena, const Occurrence *target, Occurrences all) {
    const char *kind = lsp_kind_name(target->kind);
    if (target->kind == SYMBOL_FILE || target->kind == SYMBOL_CLIP || target->kind == SYMBOL_BONE ||
        target->kind == SYMBOL_PREDICATE) {
        return str_format(arena, "a %s gets its name outside this text, and cannot be renamed here",
                          kind);
    }
    for (size_t i = 0; i < all.count; i++) {
        const Symbol *symbol = all.items[i].symbol;
        Span name = lsp_find_name(symbol->span, symbol->name);
        if (!all.items[i].file || !name.source || is_bare_argument(name)) {
            return str_format(arena,
                              "the %s '%s' is not written out at %s, so it cannot be renamed there",
                              kind, symbol->name, path_name(span_place(arena, symbol->span)));
        }
    }
    return NULL;
}

// Motions and groups stand in the same lists.
static bool share_names(SymbolKind a, SymbolKind b) {
    return a == b || (a == SYMBOL_MOTION && b == SYMBOL_GROUP) ||
           (a == SYMBOL_GROUP && b == SYMBOL_MOTION);
}

// A name that is only used is taken too, unless the renamed one is defined: then it is a use that
// the rename mends.
static const Occurrence *find_taken(Analyses analyses, const Occurrence *first, const char *name) {
    for (size_t i = 0; i < analyses.count; i++) {
        const Occurrences *all = analysis_occurrences(analyses.items[i]);
        for (size_t k = 0; k < all->count; k++) {
            const Occurrence *other = &all->items[k];
            if (share_names(other->kind, first->kind) &&
                (other->is_definition || !first->is_definition) &&
                strcmp(other->symbol->name, name) == 0) {
                return other;
            }
        }
    }
    return NULL;
}

// Whether the motion's name also chooses its clip. A character file records that as a use of the
// clip at the same place. In a .moa it is so if the character has such a clip from another file
// than those that the rows name.
static bool plays_clip_of_its_name(Analysis *analysis, const Occurrence *motion) {
    const Occurrences *all = analysis_occurrences(analysis);
    const AnalysedFile *file = analysis_find_file(analysis, motion->file->identity);
    const Source *art = NULL;
    for (size_t i = 0; file && i < all->count; i++) {
        const Occurrence *other = &all->items[i];
        const Symbol *symbol = other->symbol;
        bool is_namesake =
            symbol->kind == SYMBOL_CLIP && strcmp(symbol->name, motion->symbol->name) == 0;
        if (is_namesake && other->is_definition) {
            art = symbol->span.source;
        } else if (is_namesake && other->file == file &&
                   symbol->span.offset == motion->symbol->span.offset) {
            return true;
        } else if (art && other->file == file && other->kind == SYMBOL_FILE &&
                   strcmp(symbol->name, art->path) == 0) {
            art = NULL;
        }
    }
    return art && lsp_syntax_of(file->identity) == LSP_SYNTAX_MOA;
}

static bool chooses_clip(Analyses analyses, const Occurrence *occurrence) {
    bool chooses = false;
    for (size_t i = 0;
         occurrence->kind == SYMBOL_MOTION && occurrence->is_definition && i < analyses.count;
         i++) {
        chooses |= plays_clip_of_its_name(analyses.items[i], occurrence);
    }
    return chooses;
}

// The art keeps the old name, so the motion gets a line that names its clip.
static void keep_clip(Arena *arena, const Occurrence *motion, RenameEdits *edits) {
    Span name = motion->symbol->span;
    CharacterToken brace = character_lex(name.source, name.offset + name.length);
    if (name.source->text[brace.offset] != '{') {
        return;
    }
    CharacterToken next = character_lex(name.source, brace.offset + 1);
    bool is_comment = next.kind == CHARACTER_TOKEN_COMMENT;
    bool ends_line = is_comment || next.kind == CHARACTER_TOKEN_NEWLINE;
    bool is_empty = name.source->text[next.offset] == '}';
    Span gap = is_comment ? span_at(name.source, next.offset + next.length, 0)
                          : span_at(name.source, brace.offset + 1, next.offset - brace.offset - 1);
    const char *text =
        str_format(arena, "\n    clip %s%s", character_quote_name(arena, motion->symbol->name),
                   ends_line  ? ""
                   : is_empty ? "\n"
                              : "\n    ");
    VEC_PUSH(arena, edits,
             (RenameEdit){motion->file->identity, lsp_range_of(gap, motion->file->has_surrogates),
                          text});
}

static int compare_files(const void *left, const void *right) {
    return strcmp(((const RenameEdit *)left)->identity, ((const RenameEdit *)right)->identity);
}

static void write_edits(LspRequest *request, RenameEdits edits) {
    Json *json = request->json;
    sort_stable(request->arena, edits.items, edits.count, sizeof *edits.items, compare_files);
    json_open_object(json, "result");
    json_open_object(json, "changes");
    for (size_t at = 0; at < edits.count;) {
        const RenameEdit *first = &edits.items[at];
        json_open_array(json, workspace_uri(request->workspace, request->arena, first->identity));
        for (; at < edits.count && compare_files(first, &edits.items[at]) == 0; at++) {
            lsp_write_edit(json, NULL, edits.items[at].range, edits.items[at].text);
        }
        json_close_array(json);
    }
    json_close_object(json);
    json_close_object(json);
}

static const char *collect_edits(Arena *arena, Occurrences all, Analyses analyses, const char *name,
                                 RenameEdits *edits) {
    for (size_t i = 0; i < all.count; i++) {
        const Occurrence *occurrence = &all.items[i];
        Span place = lsp_find_name(occurrence->symbol->span, occurrence->symbol->name);
        const char *text = lsp_spell_name(arena, place, name);
        if (!text) {
            return str_format(arena, "'%s' cannot be written as a name at %s", name,
                              path_name(span_place(arena, place)));
        }
        VEC_PUSH(arena, edits,
                 (RenameEdit){occurrence->file->identity, lsp_occurrence_range(occurrence), text});
        if (!chooses_clip(analyses, occurrence)) {
            continue;
        }
        if (lsp_syntax_of(place.source->path) == LSP_SYNTAX_MOA) {
            return str_format(arena, "'%s' plays the clip of its own name, and would lose it",
                              occurrence->symbol->name);
        }
        keep_clip(arena, occurrence, edits);
    }
    return NULL;
}

static void rename_all(LspRequest *request, const Occurrence *target, Occurrences all,
                       Analyses analyses) {
    Arena *arena = request->arena;
    const char *name = json_need_text(request->context, request->params, "newName");
    bool is_same = strcmp(name, target->symbol->name) == 0;
    const Occurrence *taken = is_same ? NULL : find_taken(analyses, &all.items[0], name);
    RenameEdits edits = {0};
    request->refusal = why_not_renamed(arena, target, all);
    if (!request->refusal && str_trim(str_of(name)).length == 0) {
        request->refusal = "a name cannot be empty";
    } else if (!request->refusal && taken) {
        request->refusal =
            str_format(arena, "the %s '%s' exists already", lsp_kind_name(taken->kind), name);
    } else if (!request->refusal && !is_same) {
        request->refusal = collect_edits(arena, all, analyses, name, &edits);
    }
    write_edits(request, edits);
}

void lsp_rename(LspRequest *request) {
    json_need_text(request->context, request->params, "newName");
    lsp_with_occurrences(request, true, rename_all);
}

static void write_old_name(LspRequest *request, const Occurrence *target, Occurrences all,
                           Analyses analyses) {
    (void)analyses;
    request->refusal = why_not_renamed(request->arena, target, all);
    json_open_object(request->json, "result");
    lsp_write_range(request->json, "range", lsp_occurrence_range(target));
    json_string(request->json, "placeholder", target->symbol->name);
    json_close_object(request->json);
}

void lsp_prepare_rename(LspRequest *request) {
    lsp_with_occurrences(request, false, write_old_name);
}
