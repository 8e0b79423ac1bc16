// Formats a character file, as `animc fmt` does.
#include "live/lsp/request.h"

#include "character/format.h"
#include "character/syntax.h"
#include "live/lsp/spelling.h"

void lsp_format(LspRequest *request) {
    const char *identity = request->document->identity;
    if (lsp_syntax_of(identity) != LSP_SYNTAX_CHARACTER) {
        return;
    }
    Context *context = workspace_job(request->workspace, request->arena).context;
    const Source *source = character_source_load(context, identity, (Span){0});
    // Editors format on every save, and the diagnostics already say what is wrong.
    if (!source || character_parse(context, source, NULL)->has_errors) {
        return;
    }
    Str formatted = character_format(request->arena, source);
    Span whole = span_at(source, 0, source->length);
    json_open_array(request->json, "result");
    if (!str_equal(formatted, span_text(whole))) {
        lsp_write_edit(request->json, NULL, lsp_range_of(whole, true),
                       str_copy(request->arena, formatted));
    }
    json_close_array(request->json);
}
