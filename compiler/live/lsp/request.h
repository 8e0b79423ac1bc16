// One message on its way through the server, and the functions that answer each method.
#ifndef ANIMC_LIVE_LSP_REQUEST_H
#define ANIMC_LIVE_LSP_REQUEST_H

#include "live/lsp/workspace.h"

typedef struct LspRequest {
    // It lasts for this message. An error reported to it answers the request as invalid.
    Context *context;
    Arena *arena;
    Workspace *workspace;
    const JsonValue *params;
    // The answer, still open. A method writes its member "result", and null stands in if it does
    // not.
    Json *json;
    const char *refusal;     // set instead, to tell the user why a valid request cannot be done
    bool takes_symbol_trees; // the editor can show an outline with levels

    // For the methods that are about an analysed document, and about a position in it.
    const Document *document;
    Analysis *analysis;
    LspPosition position;
} LspRequest;

// ---- edits.c: the notifications that change the workspace ----

// The identity of the file that the object's "uri" names; NULL if it names no file.
const char *lsp_identity_in(LspRequest *request, const JsonValue *object);
void lsp_did_open(LspRequest *request);
void lsp_did_change(LspRequest *request);
void lsp_did_close(LspRequest *request);
void lsp_did_change_files(LspRequest *request);

// ---- diagnostics.c ----

// The members of a publishDiagnostics notification's "params".
void lsp_write_diagnostics(const Workspace *workspace, Arena *arena, const char *identity,
                           Json *json);
void lsp_code_actions(LspRequest *request);
void lsp_write_edit(Json *json, const char *key, LspRange range, const char *text);

// ---- lookup.c ----

// "motion", "idle state".
const char *lsp_kind_name(SymbolKind kind);
// The name under the cursor, or NULL.
const Occurrence *lsp_occurrence_at_cursor(LspRequest *request);
// Every place of the same name and kind, each once, definitions first. A file that several roots
// share is used in all of them, so with `in_all_roots` the others are analysed too, and then `use`
// is called before they are freed again.
typedef void (*OccurrenceUser)(LspRequest *request, const Occurrence *target, Occurrences all,
                               Analyses analyses);
void lsp_with_occurrences(LspRequest *request, bool in_all_roots, OccurrenceUser use);
LspRange lsp_occurrence_range(const Occurrence *occurrence);

// ---- navigate.c ----

void lsp_definition(LspRequest *request);
void lsp_references(LspRequest *request);
void lsp_highlights(LspRequest *request);
void lsp_hover(LspRequest *request);

// ---- The rest have a file each ----

void lsp_outline(LspRequest *request);
void lsp_prepare_rename(LspRequest *request);
void lsp_rename(LspRequest *request);
void lsp_complete(LspRequest *request);
void lsp_format(LspRequest *request);

#endif
