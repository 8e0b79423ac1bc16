// Loads one root, and indexes what the load left behind: files and symbols.
#include "live/lsp/workspace.h"

#include "base/system/files.h"
#include "cli/assets.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

Job workspace_job(const Workspace *workspace, Arena *arena) {
    Job job = {context_new(arena), workspace->options};
    options_configure(job.context, job.options);
    for (size_t i = 0; i < workspace->documents.count; i++) {
        const Document *document = workspace->documents.items[i];
        // The editor has decoded the file already. The mark keeps --encoding from doing so again.
        Buf bytes = buf_new(arena);
        buf_put(&bytes, str_starts_with(document->text, BYTE_ORDER_MARK) ? "" : BYTE_ORDER_MARK);
        buf_append(&bytes, document->text);
        files_serve(job.context, document->identity, buf_str(&bytes));
    }
    return job;
}

static AnalysedFile *add_file(Analysis *analysis, const char *path) {
    Arena *arena = analysis->context->arena;
    bool added = false;
    uint32_t spelling = names_add(arena, &analysis->paths, str_of(path), &added);
    if (!added) {
        return analysis->files_by_path.items[spelling];
    }
    const char *identity = lsp_identity(arena, path);
    uint32_t number = names_add(arena, &analysis->identities, str_of(identity), &added);
    if (added) {
        VEC_PUSH(arena, &analysis->files, ARENA_NEW(arena, AnalysedFile));
        VEC_LAST(&analysis->files)->identity = identity;
    }
    VEC_PUSH(arena, &analysis->files_by_path, analysis->files.items[number]);
    return analysis->files.items[number];
}

Analysis *analysis_new(const Workspace *workspace, const char *root) {
    Arena *arena = arena_create();
    Job job = workspace_job(workspace, arena);
    Analysis *analysis = ARENA_NEW(arena, Analysis);
    analysis->context = job.context;
    analysis->root = str_copy(arena, str_of(root));
    symbols_collect(job.context);
    asset_load(job, &(Asset){language_of(root), &analysis->root, 1, NULL}, true);
    add_file(analysis, analysis->root);
    const Names *inputs = files_inputs(job.context);
    for (uint32_t i = 0; i < inputs->list.count; i++) {
        add_file(analysis, names_text(inputs, i));
    }
    analysis_list_problems(analysis);
    return analysis;
}

void analysis_free(Analysis *analysis) {
    arena_destroy(analysis->context->arena);
}

const AnalysedFile *analysis_find_file(const Analysis *analysis, const char *identity) {
    uint32_t number = names_find(&analysis->identities, str_of(identity));
    return number != NAME_NONE ? analysis->files.items[number] : NULL;
}

const AnalysedFile *analysis_file_of(Analysis *analysis, Span span) {
    const Source *source = span.source;
    // Built-in text has a path too, but it was never read.
    uint32_t spelling = source ? names_find(&analysis->paths, str_of(source->path)) : NAME_NONE;
    if (spelling == NAME_NONE) {
        return NULL;
    }
    AnalysedFile *file = analysis->files_by_path.items[spelling];
    if (!file->source) {
        file->source = source;
        file->has_surrogates =
            source->encoding && lsp_has_surrogates((Str){source->text, source->length});
    }
    return file;
}

SymbolKind analysis_animation_kind(const Analysis *analysis) {
    const Symbols *symbols = analysis->context->symbols;
    SymbolKind kind = SYMBOL_ANIMATION;
    for (size_t i = 0; i < symbols->definitions.count && kind != SYMBOL_MOTION; i++) {
        SymbolKind defined = symbols->definitions.items[i].kind;
        kind = defined == SYMBOL_MOTION || defined == SYMBOL_CLIP ? defined : kind;
    }
    return kind;
}

const Occurrences *analysis_occurrences(Analysis *analysis) {
    const Symbols *symbols = analysis->context->symbols;
    size_t definitions = symbols->definitions.count;
    size_t total = definitions + symbols->references.count;
    SymbolKind animation_kind = analysis_animation_kind(analysis);
    for (size_t i = analysis->occurrences.count; i < total; i++) {
        const Symbol *symbol = i < definitions ? &symbols->definitions.items[i]
                                               : &symbols->references.items[i - definitions];
        VEC_PUSH(
            analysis->context->arena, &analysis->occurrences,
            (Occurrence){.kind = symbol->kind == SYMBOL_ANIMATION ? animation_kind : symbol->kind,
                         .is_definition = i < definitions,
                         .symbol = symbol,
                         .file = analysis_file_of(analysis, symbol->span)});
    }
    return &analysis->occurrences;
}
