// Decides where an editor shows each diagnostic. A terminal can list any place, but an editor marks
// only text, and its user may not have the faulty file open.
#include "live/lsp/workspace.h"

#include "base/system/path.h"

#include <string.h>

static bool is_in_text(Analysis *analysis, Span span) {
    return analysis_file_of(analysis, span) && span.source->encoding;
}

// Where a statement names the file; or no place.
static Span mention_of(const Analysis *analysis, const Source *source) {
    const Symbols *symbols = analysis->context->symbols;
    for (size_t i = 0; i < symbols->references.count; i++) {
        const Symbol *symbol = &symbols->references.items[i];
        if (symbol->kind == SYMBOL_FILE && strcmp(symbol->name, source->path) == 0) {
            return symbol->span;
        }
    }
    return (Span){0};
}

// Follows includes, calls and mentions outward, to the place in the root that led to `span`.
static Span place_in_root(Analysis *analysis, Span span) {
    const AnalysedFile *root = analysis_find_file(analysis, analysis->root);
    for (size_t step = 0; span.source && step < analysis->files.count; step++) {
        while (span.origin && span.origin->site.source) {
            span = span.origin->site;
        }
        if (analysis_file_of(analysis, span) == root) {
            return span;
        }
        span = mention_of(analysis, span.source);
    }
    return (Span){0};
}

static void add_problem(Analysis *analysis, Span span, const char *message,
                        const Diagnostic *diagnostic, bool is_echo) {
    const AnalysedFile *file = analysis_file_of(analysis, span);
    Problem problem = {.file = file ? file : analysis_find_file(analysis, analysis->root),
                       .message = message,
                       .diagnostic = diagnostic,
                       .is_echo = is_echo};
    if (file) {
        problem.range = lsp_range_of(span, file->has_surrogates);
    }
    VEC_PUSH(analysis->context->arena, &analysis->problems, problem);
}

// Notes with a place become related information. The others are lines of the message.
static const char *message_of(Analysis *analysis, const Diagnostic *diagnostic) {
    Arena *arena = analysis->context->arena;
    Buf message = buf_new(arena);
    buf_put(&message, diagnostic->message);
    size_t count = 0;
    const Note *notes = diag_notes(arena, diagnostic, &count);
    for (size_t i = 0; i < count; i++) {
        if (!is_in_text(analysis, notes[i].span)) {
            buf_printf(&message, "\n%s", notes[i].message);
        }
    }
    return buf_text(&message);
}

// An error in another file is repeated in the root, once for each place that leads to one.
static void add_diagnostic(Analysis *analysis, const Diagnostic *diagnostic, Names *echoed) {
    Arena *arena = analysis->context->arena;
    Span span = diagnostic->span;
    const char *message = message_of(analysis, diagnostic);
    bool is_shown = is_in_text(analysis, span);
    if (is_shown || !span.source) {
        add_problem(analysis, span, message, diagnostic, false);
    }
    if (!span.source || (is_shown && (diagnostic->severity != SEVERITY_ERROR ||
                                      analysis_file_of(analysis, span) ==
                                          analysis_find_file(analysis, analysis->root)))) {
        return;
    }
    Span site = place_in_root(analysis, span);
    bool is_first = false;
    names_add(arena, echoed, (Str){(const char *)&site.offset, sizeof site.offset}, &is_first);
    if (is_first || !is_shown) {
        add_problem(analysis, site,
                    str_format(arena, "%s: %s", path_name(span_place(arena, span)), message),
                    diagnostic, true);
    }
}

void analysis_list_problems(Analysis *analysis) {
    size_t count = 0;
    size_t omitted = 0;
    const Diagnostic **shown = diag_shown(analysis->context, &count, &omitted);
    Names echoed = {0};
    for (size_t i = 0; i < count; i++) {
        add_diagnostic(analysis, shown[i], &echoed);
    }
}
