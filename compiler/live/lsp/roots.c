// Finds the files that read a given one. No file says who includes it, and loading every asset
// around it would take too long. So this first collects the files whose text holds its name, then
// those that hold their names, and so on. Only those are loaded, to see whether they do read it.
#include "live/lsp/workspace.h"

#include "base/system/files.h"
#include "base/system/path.h"
#include "cli/assets.h"
#include "live/lsp/spelling.h"

#include <string.h>

// These keep the search short in a folder that holds a whole game, or a home folder.
enum { MOST_ENTRIES = 50000, MOST_DEPTH = 16, MOST_FOLDERS_UP = 2, MOST_LOADS = 64 };
#define MOST_TEXT_BYTES ((size_t)64 << 20)

typedef struct Candidate {
    const char *identity;
    const char *text; // in lower case; NULL until it is needed
    size_t distance;  // the steps of naming from it to the file; 0 if none lead there
} Candidate;

typedef struct RootSearch {
    Context *context;
    bool wants_selectors; // only a GEM file can be included by one
    size_t entries;
    size_t text_bytes;
    Names identities; // numbers `candidates`
    VEC(Candidate) candidates;
} RootSearch;

static bool is_gem(const char *path) {
    return lsp_syntax_of(path) == LSP_SYNTAX_GEM;
}

static void add_candidate(RootSearch *search, const char *path) {
    Arena *arena = search->context->arena;
    const char *identity = lsp_identity(arena, path);
    bool added = false;
    names_add(arena, &search->identities, str_of(identity), &added);
    if (added) {
        VEC_PUSH(arena, &search->candidates, (Candidate){.identity = identity});
    }
}

static void search_folder(RootSearch *search, const char *folder, size_t depth_left) {
    Arena *arena = search->context->arena;
    const Names *entries = files_list(search->context, folder);
    for (uint32_t i = 0; i < entries->list.count && search->entries++ < MOST_ENTRIES; i++) {
        const char *name = names_text(entries, i);
        const char *path = path_join(arena, folder, name);
        if (lsp_syntax_of(name) == LSP_SYNTAX_CHARACTER ||
            (search->wants_selectors && is_gem(name))) {
            add_candidate(search, path);
        } else if (depth_left > 0 && name[0] != '.' && strcmp(name, "node_modules") != 0 &&
                   os_file_kind(arena, path) == FILE_FOLDER && !os_is_link(arena, path)) {
            search_folder(search, path, depth_left - 1);
        }
    }
}

static void list_candidates(RootSearch *search, const Workspace *workspace, const char *identity) {
    Arena *arena = search->context->arena;
    const char *folder = identity;
    for (size_t up = 0; up <= MOST_FOLDERS_UP; up++) {
        folder = path_folder(arena, folder);
        search_folder(search, folder, 0);
    }
    for (size_t i = 0; i < workspace->folders.count; i++) {
        search_folder(search, workspace->folders.items[i], MOST_DEPTH);
    }
}

static const char *text_of(RootSearch *search, Candidate *candidate) {
    const Language *language = language_of(candidate->identity);
    if (!candidate->text && language && search->text_bytes < MOST_TEXT_BYTES) {
        const Source *source = source_load(search->context, candidate->identity, (Span){0},
                                           (TextRules){.home_encoding = language->home_encoding});
        Str text = source ? (Str){source->text, source->length} : str_of("");
        candidate->text = str_lower(search->context->arena, text);
        search->text_bytes += text.length;
    }
    return candidate->text ? candidate->text : "";
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    int order = COMPARE(is_gem(a->identity), is_gem(b->identity));
    return order != 0 ? order : COMPARE(b->distance, a->distance);
}

// Breadth first. The file itself is the first candidate. Returns the others that lead to it, with
// the likeliest roots first.
static Candidate *find_namers(RootSearch *search, size_t *count) {
    Arena *arena = search->context->arena;
    VEC(Candidate) found = {0};
    VEC_PUSH(arena, &found, search->candidates.items[0]);
    for (size_t next = 0; next < found.count && next < MOST_LOADS; next++) {
        Candidate named = found.items[next];
        const char *name = str_lower(arena, str_of(path_name(named.identity)));
        for (size_t i = 1; i < search->candidates.count; i++) {
            Candidate *candidate = &search->candidates.items[i];
            if (candidate->distance == 0 &&
                (is_gem(named.identity) || !is_gem(candidate->identity)) &&
                strstr(text_of(search, candidate), name)) {
                candidate->distance = named.distance + 1;
                VEC_PUSH(arena, &found, *candidate);
            }
        }
    }
    *count = found.count - 1;
    sort_stable(arena, found.items + 1, *count, sizeof *found.items, compare_candidates);
    return found.items + 1;
}

static bool any_reads(Analyses analyses, const char *identity) {
    for (size_t i = 0; i < analyses.count; i++) {
        if (analysis_find_file(analyses.items[i], identity)) {
            return true;
        }
    }
    return false;
}

Analyses workspace_analyse_roots(const Workspace *workspace, Arena *scratch, const char *identity,
                                 size_t most) {
    RootSearch search = {.context = workspace_job(workspace, arena_create()).context,
                         .wants_selectors = is_gem(identity)};
    add_candidate(&search, identity);
    list_candidates(&search, workspace, identity);
    size_t count = 0;
    const Candidate *namers = find_namers(&search, &count);
    Analyses roots = {0};
    for (size_t i = 0; i < count && i < MOST_LOADS && roots.count < most; i++) {
        if (any_reads(roots, namers[i].identity)) {
            continue;
        }
        Analysis *analysis = analysis_new(workspace, namers[i].identity);
        if (analysis_find_file(analysis, identity)) {
            VEC_PUSH(scratch, &roots, analysis);
        } else {
            analysis_free(analysis);
        }
    }
    arena_destroy(search.context->arena);
    return roots;
}
