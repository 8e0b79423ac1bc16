// Keeps the open documents, and gives each an analysis that is up to date.
#include "live/lsp/workspace.h"

#include "base/system/files.h"
#include "base/system/path.h"
#include "cli/assets.h"
#include "live/lsp/spelling.h"

#include <string.h>

// The count if it is not open.
static size_t document_number(const Workspace *workspace, const char *identity) {
    size_t number = 0;
    while (number < workspace->documents.count &&
           strcmp(workspace->documents.items[number]->identity, identity) != 0) {
        number++;
    }
    return number;
}

Document *workspace_find(const Workspace *workspace, const char *identity) {
    size_t number = document_number(workspace, identity);
    return number < workspace->documents.count ? workspace->documents.items[number] : NULL;
}

const char *workspace_uri(const Workspace *workspace, Arena *arena, const char *identity) {
    const Document *document = workspace_find(workspace, identity);
    return document ? document->uri : lsp_uri_of_path(arena, identity);
}

// A missing file is matched by its name alone, since its folder may have been missing too.
static bool missed(const Analysis *analysis, const char *identity) {
    const Names *paths = files_missed(analysis->context);
    for (uint32_t i = 0; i < paths->list.count; i++) {
        if (str_is_any_case(str_of(path_name(names_text(paths, i))), path_name(identity))) {
            return true;
        }
    }
    return false;
}

static void mark_readers_stale(Workspace *workspace, const char *identity) {
    for (size_t i = 0; i < workspace->analyses.count; i++) {
        Analysis *analysis = workspace->analyses.items[i];
        analysis->is_stale |= analysis_find_file(analysis, identity) || missed(analysis, identity);
    }
}

void workspace_put(Workspace *workspace, const char *uri, const char *identity, Str text,
                   int64_t version) {
    Arena *arena = arena_create();
    Document *document = ARENA_NEW(arena, Document);
    *document = (Document){.arena = arena,
                           .uri = str_copy(arena, str_of(uri)),
                           .identity = str_copy(arena, str_of(identity)),
                           .text = {str_copy(arena, text), text.length},
                           .version = version,
                           .needs_root = true};
    size_t number = document_number(workspace, identity);
    if (number == workspace->documents.count) {
        VEC_PUSH(workspace->arena, &workspace->documents, document);
    } else {
        Document *earlier = workspace->documents.items[number];
        document->analysis = earlier->analysis;
        document->needs_root = earlier->needs_root;
        arena_destroy(earlier->arena);
        workspace->documents.items[number] = document;
    }
    mark_readers_stale(workspace, document->identity);
}

void workspace_close(Workspace *workspace, Document *document) {
    mark_readers_stale(workspace, document->identity);
    size_t number = document_number(workspace, document->identity);
    workspace->documents.items[number] = VEC_LAST(&workspace->documents);
    workspace->documents.count--;
    arena_destroy(document->arena);
}

void workspace_file_changed(Workspace *workspace, const char *identity) {
    if (workspace_find(workspace, identity)) {
        return;
    }
    mark_readers_stale(workspace, identity);
    LspSyntax syntax = lsp_syntax_of(identity);
    bool can_be_root = syntax == LSP_SYNTAX_CHARACTER || syntax == LSP_SYNTAX_GEM;
    for (size_t i = 0; can_be_root && i < workspace->documents.count; i++) {
        workspace->documents.items[i]->needs_root = true;
    }
}

// ---- Refreshing ----

typedef struct Refresh {
    Workspace *workspace;
    Arena *scratch;
    Names *changed;
} Refresh;

// For an analysis that comes or goes: the files that it has problems in, and its open documents.
static void note_files(Refresh *refresh, const Analysis *analysis) {
    for (size_t i = 0; i < analysis->problems.count; i++) {
        names_add(refresh->scratch, refresh->changed,
                  str_of(analysis->problems.items[i].file->identity), NULL);
    }
    for (size_t i = 0; i < refresh->workspace->documents.count; i++) {
        const char *identity = refresh->workspace->documents.items[i]->identity;
        if (analysis_find_file(analysis, identity)) {
            names_add(refresh->scratch, refresh->changed, str_of(identity), NULL);
        }
    }
}

static bool is_used(const Workspace *workspace, const Analysis *analysis) {
    for (size_t i = 0; i < workspace->documents.count; i++) {
        if (workspace->documents.items[i]->analysis == analysis) {
            return true;
        }
    }
    return false;
}

static void drop_unused(Refresh *refresh) {
    Analyses *analyses = &refresh->workspace->analyses;
    size_t kept = 0;
    for (size_t i = 0; i < analyses->count; i++) {
        if (is_used(refresh->workspace, analyses->items[i])) {
            analyses->items[kept++] = analyses->items[i];
        } else {
            note_files(refresh, analyses->items[i]);
            analysis_free(analyses->items[i]);
        }
    }
    analyses->count = kept;
}

// It takes the place of any earlier analysis of its root, which drop_unused then frees.
static void add_analysis(Refresh *refresh, Analysis *analysis) {
    Workspace *workspace = refresh->workspace;
    for (size_t i = 0; i < workspace->documents.count; i++) {
        Document *document = workspace->documents.items[i];
        if (document->analysis && strcmp(document->analysis->root, analysis->root) == 0) {
            document->analysis = analysis;
        }
    }
    VEC_PUSH(workspace->arena, &workspace->analyses, analysis);
    note_files(refresh, analysis);
}

// An analysis that is in use, reads the file, and does not start from it or from a file below it.
static Analysis *find_outer(const Workspace *workspace, const char *identity, const Analysis *own) {
    for (size_t i = 0; i < workspace->analyses.count; i++) {
        Analysis *other = workspace->analyses.items[i];
        if (strcmp(other->root, identity) != 0 && is_used(workspace, other) &&
            analysis_find_file(other, identity) && !(own && analysis_find_file(own, other->root))) {
            return other;
        }
    }
    return NULL;
}

static void find_root(Refresh *refresh, Document *document) {
    const Workspace *workspace = refresh->workspace;
    document->analysis = find_outer(workspace, document->identity, NULL);
    if (!document->analysis) {
        Analyses roots =
            workspace_analyse_roots(workspace, refresh->scratch, document->identity, 1);
        Analysis *analysis =
            roots.count > 0 ? roots.items[0] : analysis_new(workspace, document->identity);
        add_analysis(refresh, analysis);
        document->analysis = analysis;
    }
    document->needs_root = false;
}

void workspace_refresh(Workspace *workspace, Arena *scratch, Names *changed) {
    Refresh refresh = {workspace, scratch, changed};
    for (size_t i = 0, count = workspace->analyses.count; i < count; i++) {
        const Analysis *analysis = workspace->analyses.items[i];
        if (analysis->is_stale && is_used(workspace, analysis)) {
            add_analysis(&refresh, analysis_new(workspace, analysis->root));
        }
    }
    for (size_t i = 0; i < workspace->documents.count; i++) {
        Document *document = workspace->documents.items[i];
        if (language_of(document->identity) &&
            (document->needs_root || !analysis_find_file(document->analysis, document->identity))) {
            find_root(&refresh, document);
        }
    }
    // An edit may have made one root a part of another.
    for (size_t i = 0; i < workspace->documents.count; i++) {
        Document *document = workspace->documents.items[i];
        Analysis *own = document->analysis;
        Analysis *outer = own ? find_outer(workspace, own->root, own) : NULL;
        if (outer && analysis_find_file(outer, document->identity)) {
            document->analysis = outer;
        }
    }
    drop_unused(&refresh);
}

void workspace_free(Workspace *workspace) {
    for (size_t i = 0; i < workspace->analyses.count; i++) {
        analysis_free(workspace->analyses.items[i]);
    }
    for (size_t i = 0; i < workspace->documents.count; i++) {
        arena_destroy(workspace->documents.items[i]->arena);
    }
}
