// Definition, references, highlights and hover: what is known of the name under the cursor.
#include "live/lsp/request.h"

#include "base/system/path.h"

// A hover shows no more of a definition than this.
enum { MOST_HOVER_LINES = 16, MOST_HOVER_BYTES = 1500 };

static void write_location(LspRequest *request, const char *identity, LspRange range) {
    json_open_object(request->json, NULL);
    json_string(request->json, "uri", workspace_uri(request->workspace, request->arena, identity));
    lsp_write_range(request->json, "range", range);
    json_close_object(request->json);
}

static void write_locations(LspRequest *request, Occurrences all, bool definitions,
                            bool references) {
    json_open_array(request->json, "result");
    for (size_t i = 0; i < all.count; i++) {
        const Occurrence *occurrence = &all.items[i];
        if (occurrence->file && (occurrence->is_definition ? definitions : references)) {
            write_location(request, occurrence->file->identity, lsp_occurrence_range(occurrence));
        }
    }
    json_close_array(request->json);
}

static void write_definitions(LspRequest *request, const Occurrence *target, Occurrences all,
                              Analyses analyses) {
    (void)analyses;
    if (target->kind != SYMBOL_FILE) {
        write_locations(request, all, true, false);
        return;
    }
    json_open_array(request->json, "result");
    write_location(request, lsp_identity(request->arena, target->symbol->name),
                   (LspRange){{0, 0}, {0, 0}});
    json_close_array(request->json);
}

void lsp_definition(LspRequest *request) {
    lsp_with_occurrences(request, false, write_definitions);
}

static void write_references(LspRequest *request, const Occurrence *target, Occurrences all,
                             Analyses analyses) {
    (void)target, (void)analyses;
    const JsonValue *wanted = json_get(json_get(request->params, "context"), "includeDeclaration");
    write_locations(request, all, json_as_bool(request->context, wanted, true), true);
}

void lsp_references(LspRequest *request) {
    lsp_with_occurrences(request, true, write_references);
}

static void write_highlights(LspRequest *request, const Occurrence *target, Occurrences all,
                             Analyses analyses) {
    (void)analyses;
    json_open_array(request->json, "result");
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].file == target->file) {
            json_open_object(request->json, NULL);
            lsp_write_range(request->json, "range", lsp_occurrence_range(&all.items[i]));
            json_close_object(request->json);
        }
    }
    json_close_array(request->json);
}

void lsp_highlights(LspRequest *request) {
    lsp_with_occurrences(request, false, write_highlights);
}

// ---- Hover ----

// Markdown shows indented lines as they are, so no name or comment can become markup.
static void put_verbatim(Buf *out, Str text) {
    size_t lines = 1;
    size_t at = 0;
    buf_put(out, "    ");
    for (; at < text.length && (at < MOST_HOVER_BYTES || ((uint8_t)text.data[at] & 0xC0) == 0x80);
         at++) {
        bool ends_line = text.data[at] == '\n' || text.data[at] == '\r';
        if (ends_line && ++lines > MOST_HOVER_LINES) {
            break;
        }
        buf_append(out, ends_line ? str_of("\n    ") : (Str){text.data + at, 1});
    }
    buf_put(out, at < text.length ? " ...\n" : "\n");
}

static void put_definition(Buf *out, const Occurrence *definition) {
    const Symbol *symbol = definition->symbol;
    if (symbol->detail) {
        put_verbatim(out, str_of(symbol->detail));
    }
    if (definition->file && symbol->span.source->encoding) {
        put_verbatim(out, str_of(path_name(span_place(out->arena, symbol->span))));
    }
    if (symbol->extent.source && symbol->extent.source->encoding) {
        buf_put(out, "\n---\n\n");
        put_verbatim(out, span_text(symbol->extent));
    }
}

static void write_hover(LspRequest *request, const Occurrence *target, Occurrences all,
                        Analyses analyses) {
    (void)analyses;
    Arena *arena = request->arena;
    const Occurrence *definition = NULL;
    size_t uses = 0;
    for (size_t i = 0; i < all.count; i++) {
        // Of a macro that is defined again, the last definition is the one that stays in force.
        definition = all.items[i].is_definition ? &all.items[i] : definition;
        uses += !all.items[i].is_definition;
    }
    Buf text = buf_new(arena);
    put_verbatim(&text,
                 str_of(str_format(arena, "%s %s (%s)", lsp_kind_name(target->kind),
                                   target->symbol->name, str_counted(arena, uses, "use", "uses"))));
    if (definition) {
        put_definition(&text, target->is_definition ? target : definition);
    }
    Json *json = request->json;
    json_open_object(json, "result");
    json_open_object(json, "contents");
    json_string(json, "kind", "markdown");
    json_string(json, "value", buf_text(&text));
    json_close_object(json);
    lsp_write_range(json, "range", lsp_occurrence_range(target));
    json_close_object(json);
}

void lsp_hover(LspRequest *request) {
    lsp_with_occurrences(request, false, write_hover);
}
