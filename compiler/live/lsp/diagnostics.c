// Tells the editor of a file's problems, and offers each "did you mean" as a fix.
#include "live/lsp/request.h"

#include "character/syntax.h"
#include "live/lsp/spelling.h"

#include <string.h>

// The protocol's DiagnosticSeverity.
enum { LSP_ERROR = 1, LSP_WARNING = 2 };

typedef struct FoundProblem {
    Analysis *analysis;
    const Problem *problem;
} FoundProblem;

typedef VEC(FoundProblem) FoundProblems;

// Several roots may read one file, and mostly find the same in it.
static FoundProblems problems_in(const Workspace *workspace, Arena *arena, const char *identity) {
    FoundProblems found = {0};
    Names seen = {0};
    for (size_t i = 0; i < workspace->analyses.count; i++) {
        Analysis *analysis = workspace->analyses.items[i];
        const AnalysedFile *file = analysis_find_file(analysis, identity);
        for (size_t k = 0; file && k < analysis->problems.count; k++) {
            const Problem *problem = &analysis->problems.items[k];
            bool is_new = false;
            if (problem->file == file) {
                LspPosition start = problem->range.start;
                names_add(arena, &seen,
                          str_of(str_format(arena, "%u %u %s", (unsigned)start.line,
                                            (unsigned)start.character, problem->message)),
                          &is_new);
            }
            if (is_new) {
                VEC_PUSH(arena, &found, (FoundProblem){analysis, problem});
            }
        }
    }
    return found;
}

static void write_note(const Workspace *workspace, Analysis *analysis, Note note, Json *json) {
    const AnalysedFile *file = analysis_file_of(analysis, note.span);
    if (!file || !note.span.source->encoding) {
        return;
    }
    json_open_object(json, NULL);
    json_open_object(json, "location");
    json_string(json, "uri", workspace_uri(workspace, json->out->arena, file->identity));
    lsp_write_range(json, "range", lsp_range_of(note.span, file->has_surrogates));
    json_close_object(json);
    json_string(json, "message", note.message);
    json_close_object(json);
}

static void write_problem(const Workspace *workspace, FoundProblem found, Json *json) {
    const Diagnostic *diagnostic = found.problem->diagnostic;
    json_open_object(json, NULL);
    lsp_write_range(json, "range", found.problem->range);
    bool is_error = diag_severity(found.analysis->context, diagnostic) == SEVERITY_ERROR;
    json_integer(json, "severity", is_error ? LSP_ERROR : LSP_WARNING);
    json_string(json, "code", diagnostic->code);
    json_string(json, "source", "animc");
    json_string(json, "message", found.problem->message);
    json_open_array(json, "relatedInformation");
    if (found.problem->is_echo) {
        write_note(workspace, found.analysis, (Note){diagnostic->span, "the error is here"}, json);
    }
    size_t count = 0;
    const Note *notes = diag_notes(json->out->arena, diagnostic, &count);
    for (size_t i = 0; i < count; i++) {
        write_note(workspace, found.analysis, notes[i], json);
    }
    json_close_array(json);
    json_close_object(json);
}

void lsp_write_diagnostics(const Workspace *workspace, Arena *arena, const char *identity,
                           Json *json) {
    const Document *document = workspace_find(workspace, identity);
    json_string(json, "uri", workspace_uri(workspace, arena, identity));
    if (document) {
        json_integer(json, "version", document->version);
    }
    FoundProblems found = problems_in(workspace, arena, identity);
    json_open_array(json, "diagnostics");
    for (size_t i = 0; i < found.count; i++) {
        write_problem(workspace, found.items[i], json);
    }
    json_close_array(json);
}

void lsp_write_edit(Json *json, const char *key, LspRange range, const char *text) {
    json_open_object(json, key);
    lsp_write_range(json, "range", range);
    json_string(json, "newText", text);
    json_close_object(json);
}

static void write_fix(LspRequest *request, FoundProblem found) {
    Json *json = request->json;
    const Diagnostic *diagnostic = found.problem->diagnostic;
    json_open_object(json, NULL);
    json_string(json, "title",
                str_format(request->arena, "Change to '%s'", diagnostic->suggestion));
    json_string(json, "kind", "quickfix");
    json_bool(json, "isPreferred", true);
    json_open_array(json, "diagnostics");
    write_problem(request->workspace, found, json);
    json_close_array(json);
    json_open_object(json, "edit");
    json_open_object(json, "changes");
    json_open_array(json, request->document->uri);
    // A keyword is suggested as it stands. Only a name with other characters may need quotes.
    const char *text = diagnostic->suggestion;
    if (lsp_syntax_of(request->document->identity) == LSP_SYNTAX_CHARACTER &&
        strpbrk(text, " -./|#") && !lsp_is_quoted(diagnostic->misspelt)) {
        text = character_quote_name(request->arena, text);
    }
    lsp_write_edit(json, NULL,
                   lsp_range_of(diagnostic->misspelt, found.problem->file->has_surrogates), text);
    json_close_array(json);
    json_close_object(json);
    json_close_object(json);
    json_close_object(json);
}

void lsp_code_actions(LspRequest *request) {
    LspRange wanted = lsp_read_range(request->context, request->params);
    FoundProblems found =
        problems_in(request->workspace, request->arena, request->document->identity);
    json_open_array(request->json, "result");
    for (size_t i = 0; i < found.count; i++) {
        const Problem *problem = found.items[i].problem;
        if (!problem->is_echo && problem->diagnostic->misspelt.source &&
            problem->range.start.line <= wanted.end.line &&
            wanted.start.line <= problem->range.end.line) {
            write_fix(request, found.items[i]);
        }
    }
    json_close_array(request->json);
}
