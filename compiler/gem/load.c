// The preprocessor's main loop.
//
//   item = word | string | number | "{" | "}" | "{##" skipped text "}" | form
//
// Braces are items of their own here: a macro may open a block that another closes.
#include "gem/braces.h"
#include "gem/reader.h"

// Macro bodies that hold substituted text keep their map to the sources up to this size.
#define KEPT_PIECES ((size_t)1 << 20)

// `span` is where the parser noticed; the indentation usually knows better.
static void stop_at_brace(GemReader *reader, Span span, bool unclosed) {
    reader->stopped = true;
    if (reader->brace_may_be_lost) {
        return;
    }
    bool is_reported = false;
    for (size_t i = 0; i < reader->includes.files.count; i++) {
        const GemFile *file = reader->includes.files.items[i];
        is_reported |=
            gem_report_unbalanced_braces(reader->context, file->source, file->first_origin);
    }
    if (!is_reported) {
        gem_report_brace(reader->context, span, unclosed);
    }
}

static bool count_token(GemReader *reader, GemToken token) {
    if (++reader->tokens > GEM_MAX_TOKENS) {
        gem_stop_at_limit(reader, gem_span(reader, token), "the expanded file passes",
                          GEM_MAX_TOKENS, "tokens");
    }
    return !reader->stopped;
}

void gem_open(GemReader *reader, GemNode opener) {
    reader->tokens += opener.kind != GEM_BLOCK;
    if (!gem_builder_open(&reader->builder, opener)) {
        gem_stop_at_limit(reader, opener.span, "blocks nest past", GEM_MAX_NESTING, "levels");
    }
}

void gem_close(GemReader *reader, GemKind opener, GemToken closer) {
    GemBuilder *builder = &reader->builder;
    if (gem_builder_close(builder, opener) || reader->is_salvaging) {
        return;
    }
    if (builder->depth == 0) {
        stop_at_brace(reader, gem_span(reader, closer), false);
    } else if (opener == GEM_BLOCK) {
        diag_error(reader->context, builder->open[builder->depth - 1].span, "unclosed-parenthesis",
                   "this '(' is never closed");
    } else {
        gem_report_brace(reader->context, builder->open[builder->depth - 1].span, true);
    }
    reader->stopped = true;
}

// Nothing in a disabled block counts: no form is expanded and no token is checked.
static void skip_disabled(GemReader *reader, GemToken open) {
    for (size_t depth = 1; depth > 0 && !reader->stopped;) {
        GemToken token = gem_next(reader);
        if (token.kind == GEM_TOKEN_END) {
            stop_at_brace(reader, gem_span(reader, open), true);
            return;
        }
        depth += gem_token_opens_block(token);
        depth -= token.kind == GEM_TOKEN_CLOSE_BRACE;
    }
}

static void read_item(GemReader *reader, GemToken token) {
    switch (token.kind) {
    case GEM_TOKEN_OPEN_BRACE:
        gem_open(reader, (GemNode){.kind = GEM_BLOCK, .span = gem_span(reader, token), .text = ""});
        break;
    case GEM_TOKEN_OPEN_DISABLED:
        skip_disabled(reader, token);
        break;
    case GEM_TOKEN_CLOSE_BRACE:
        gem_close(reader, GEM_BLOCK, token);
        break;
    case GEM_TOKEN_CLOSE_PAREN:
        if (gem_may_warn(reader)) {
            diag_warning(reader->context, gem_span(reader, token), "stray-parenthesis",
                         "this ')' closes nothing and is ignored");
        }
        break;
    default:
        gem_read_atom(reader, token);
        break;
    }
}

void gem_read_items(GemReader *reader, const GemToken *open) {
    while (!reader->stopped) {
        GemToken token = gem_next(reader);
        if (token.kind == GEM_TOKEN_END) {
            if (open != NULL) {
                gem_stop_at_open_form(reader, *open);
            }
            return;
        }
        if (token.kind == GEM_TOKEN_CLOSE_PAREN && open != NULL) {
            return;
        }
        if (token.kind == GEM_TOKEN_OPEN_PAREN) {
            gem_read_form(reader, token);
        } else if (count_token(reader, token)) {
            read_item(reader, token);
        }
    }
}

static GemReader *reader_new(Context *context, const Source *source, const GemOptions *options) {
    GemReader *reader = ARENA_NEW(context->arena, GemReader);
    reader->context = context;
    reader->options = options;
    reader->piece_allowance = KEPT_PIECES;
    reader->text_bytes = source->length;
    gem_builder_start(&reader->builder, context);
    const GemFile *top = gem_includes_start(&reader->includes, context, source, options);
    reader->frame = reader->frames;
    *reader->frame = (GemFrame){.text = top->text.text,
                                .cursor = top->text.begin,
                                .end = top->text.end,
                                .file = top,
                                .body = top->text.begin};
    return reader;
}

const GemNode *gem_load_source(Context *context, const Source *source, const GemOptions *options) {
    GemReader *reader = reader_new(context, source, options);
    gem_read_items(reader, NULL);
    if (!reader->stopped && !gem_builder_finish(&reader->builder)) {
        stop_at_brace(reader, reader->builder.open[reader->builder.depth - 1].span, true);
    }
    if (reader->stopped) {
        return NULL;
    }
    reader->builder.root->span = span_at(source, 0, 0);
    return reader->builder.root;
}

const GemNode *gem_load(Context *context, const char *path, const GemOptions *options) {
    const Source *source = source_load(context, path, (Span){0}, gem_text_rules());
    return source != NULL ? gem_load_source(context, source, options) : NULL;
}

const GemNode *gem_salvage(Context *context, const char *path, const GemOptions *options) {
    const Source *source = source_load(context, path, (Span){0}, gem_text_rules());
    if (source == NULL) {
        return NULL;
    }
    GemReader *reader = reader_new(context, source, options);
    reader->is_salvaging = true;
    gem_read_items(reader, NULL);
    GemBuilder *builder = &reader->builder;
    while (!gem_builder_finish(builder)) {
        gem_builder_close(builder, builder->open[builder->depth - 1].kind);
    }
    return builder->root;
}
