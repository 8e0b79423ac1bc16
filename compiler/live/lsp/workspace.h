// What the language server knows between messages: the open documents, and their analyses.
//
// An analysis is one run of a language's own `load`, with every open document served in place of
// its file. So an editor sees what `animc check` would say of the unsaved text.
//
// A file is rarely an asset by itself. An .inc needs the macros of the file that includes it, and a
// .moa or .set needs the settings of the character file that names it. So a document is analysed
// from its root: the outermost file that reads it. Documents with one root share one analysis.
//
// Nothing is updated in place. Each document and each analysis has an arena, and an edit replaces
// the arenas that it touches. That keeps memory flat however long the server runs.
#ifndef ANIMC_LIVE_LSP_WORKSPACE_H
#define ANIMC_LIVE_LSP_WORKSPACE_H

#include "base/symbols.h"
#include "cli/language.h"
#include "live/lsp/places.h"

typedef struct AnalysedFile {
    const char *identity;
    const Source *source; // NULL if no span has pointed into the file yet
    bool has_surrogates;
} AnalysedFile;

// A diagnostic, at the place where an editor shows it.
typedef struct Problem {
    const AnalysedFile *file;
    LspRange range;
    const char *message;
    const Diagnostic *diagnostic;
    bool is_echo; // it stands at the include or call that led to the fault
} Problem;

// A definition or a reference.
typedef struct Occurrence {
    SymbolKind kind; // an animation counts as the motion or clip that it names, if there are such
    bool is_definition;
    const Symbol *symbol;
    const AnalysedFile *file; // NULL for a built-in name
} Occurrence;

typedef VEC(Occurrence) Occurrences;

typedef struct Analysis {
    Context *context; // its arena holds the analysis itself
    const char *root;
    bool is_stale;
    Names identities; // of the files that were read; numbers `files`
    VEC(AnalysedFile *) files;
    Names paths; // as the sources spell them; numbers `files_by_path`
    VEC(AnalysedFile *) files_by_path;
    VEC(Problem) problems;
    Occurrences occurrences; // see analysis_occurrences
} Analysis;

typedef VEC(Analysis *) Analyses;

typedef struct Document {
    Arena *arena; // holds the document itself
    const char *uri;
    const char *identity;
    Str text;
    int64_t version;
    Analysis *analysis; // NULL if the file is of no language, as a side table is
    bool needs_root;    // it is new, or a file that may name it has changed
} Document;

typedef struct Workspace {
    Arena *arena;
    const Options *options;
    Words folders; // those that the editor has open
    VEC(Document *) documents;
    Analyses analyses;
} Workspace;

// ---- analysis.c ----

// A context in `arena` that has the server's options and serves the open documents.
Job workspace_job(const Workspace *workspace, Arena *arena);
Analysis *analysis_new(const Workspace *workspace, const char *root);
void analysis_free(Analysis *analysis);
// NULL if the analysis did not read that file.
const AnalysedFile *analysis_find_file(const Analysis *analysis, const char *identity);
// NULL for no place.
const AnalysedFile *analysis_file_of(Analysis *analysis, Span span);
// The definitions and then the references. They are listed on first use, since most analyses are
// replaced before anything asks.
const Occurrences *analysis_occurrences(Analysis *analysis);
// The kind that the animations of a selector count as.
SymbolKind analysis_animation_kind(const Analysis *analysis);

// ---- problems.c ----

void analysis_list_problems(Analysis *analysis);

// ---- roots.c ----

// New analyses of up to `most` outermost files that read this one, character files first. There
// are none if no other file reads it. The caller frees them; the list itself is in `scratch`.
Analyses workspace_analyse_roots(const Workspace *workspace, Arena *scratch, const char *identity,
                                 size_t most);

// ---- workspace.c ----

// NULL if it is not open.
Document *workspace_find(const Workspace *workspace, const char *identity);
// An open document keeps the editor's own spelling.
const char *workspace_uri(const Workspace *workspace, Arena *arena, const char *identity);
// Opens a document or replaces its text. The strings are copied.
void workspace_put(Workspace *workspace, const char *uri, const char *identity, Str text,
                   int64_t version);
void workspace_close(Workspace *workspace, Document *document);
// A file was written, made or deleted on the disk.
void workspace_file_changed(Workspace *workspace, const char *identity);
// Brings the analyses up to date, and adds to `changed` each file whose problems may have changed.
void workspace_refresh(Workspace *workspace, Arena *scratch, Names *changed);
void workspace_free(Workspace *workspace);

#endif
