// The notifications with which an editor opens, changes and closes documents.
#include "live/lsp/request.h"

const char *lsp_identity_in(LspRequest *request, const JsonValue *object) {
    const char *path =
        lsp_path_of_uri(request->arena, json_need_text(request->context, object, "uri"));
    return path ? lsp_identity(request->arena, path) : NULL;
}

static const JsonValue *text_document(LspRequest *request) {
    return json_need(request->context, request->params, "textDocument", JSON_OBJECT);
}

static int64_t version_of(const JsonValue *document) {
    const JsonValue *version = json_get(document, "version");
    bool fits = json_is(version, JSON_NUMBER) && version->number >= INT32_MIN &&
                version->number <= INT32_MAX;
    return fits ? (int64_t)version->number : 0;
}

void lsp_did_open(LspRequest *request) {
    const JsonValue *opened = text_document(request);
    const char *identity = lsp_identity_in(request, opened);
    const JsonValue *text = json_need(request->context, opened, "text", JSON_STRING);
    if (identity && text) {
        workspace_put(request->workspace, json_get(opened, "uri")->string.data, identity,
                      text->string, version_of(opened));
    }
}

// A change without a range replaces the whole text.
static void apply_change(Context *context, const JsonValue *change, Buf *text, Buf *spare) {
    const JsonValue *inserted = json_need(context, change, "text", JSON_STRING);
    Str before = {buf_text(text), text->length};
    size_t start = 0;
    size_t end = before.length;
    if (json_get(change, "range") && !json_is(json_get(change, "range"), JSON_NULL)) {
        LspRange range = lsp_read_range(context, change);
        start = lsp_offset_of(before, range.start);
        end = lsp_offset_of(before, range.end);
    }
    if (diag_error_count(context) > 0) {
        return;
    }
    Buf after = *spare;
    after.length = 0;
    buf_append(&after, (Str){before.data, start});
    buf_append(&after, inserted->string);
    buf_append(&after, (Str){before.data + end, before.length - end});
    *spare = *text;
    *text = after;
}

void lsp_did_change(LspRequest *request) {
    Context *context = request->context;
    const JsonValue *changed = text_document(request);
    const char *identity = lsp_identity_in(request, changed);
    const JsonValue *changes = json_need(context, request->params, "contentChanges", JSON_ARRAY);
    const Document *document = identity ? workspace_find(request->workspace, identity) : NULL;
    if (!document) {
        return;
    }
    Buf text = buf_new(request->arena);
    Buf spare = buf_new(request->arena);
    buf_append(&text, document->text);
    for (size_t i = 0; i < json_count(changes); i++) {
        apply_change(context, json_at(changes, i), &text, &spare);
    }
    if (diag_error_count(context) == 0) {
        workspace_put(request->workspace, document->uri, identity,
                      (Str){buf_text(&text), text.length}, version_of(changed));
    }
}

void lsp_did_close(LspRequest *request) {
    const char *identity = lsp_identity_in(request, text_document(request));
    Document *document = identity ? workspace_find(request->workspace, identity) : NULL;
    if (document) {
        workspace_close(request->workspace, document);
    }
}

void lsp_did_change_files(LspRequest *request) {
    const JsonValue *changes = json_need(request->context, request->params, "changes", JSON_ARRAY);
    for (size_t i = 0; i < json_count(changes); i++) {
        const char *identity = lsp_identity_in(request, json_at(changes, i));
        if (identity) {
            workspace_file_changed(request->workspace, identity);
        }
    }
}
