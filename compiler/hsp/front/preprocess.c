// Reads a script and the files that it includes, a line at a time.
#include "hsp/front/preprocessor.h"

#include "base/system/files.h"
#include "base/system/path.h"

#include <string.h>

static const TextRules text_rules = {
    .home_encoding = HSP_HOME_ENCODING, .semicolon_comments = true, .c_comments = true};

void hsp_stop_at_limit(HspPreprocessor *pp, Span span, const char *what) {
    if (!pp->stopped) {
        diag_error(pp->context, span, "limit", "%s", what);
    }
    pp->stopped = true;
}

static void push_file(HspPreprocessor *pp, const Source *source, const char *identity,
                      const Origin *origin) {
    VEC_PUSH(pp->arena, &pp->files,
             (HspOpenFile){source, identity, source->text, origin, pp->conditions.count});
}

static void open_file(HspPreprocessor *pp, const char *path, Span named_at) {
    const char *identity = files_identity(pp->context, path);
    bool added = false;
    uint32_t number = names_add(pp->arena, &pp->loaded, str_of(identity), &added);
    if (added) {
        const Source *source = source_load(pp->context, path, named_at, text_rules);
        VEC_PUSH(pp->arena, &pp->sources, source);
    }
    const Source *source = pp->sources.items[number];
    if (source == NULL) {
        return;
    }
    pp->bytes += source->length;
    if (pp->bytes > HSP_MAX_TEXT) {
        hsp_stop_at_limit(pp, named_at, "more than 256 MiB of text after includes");
        return;
    }
    Origin *origin = NULL;
    if (named_at.source != NULL) {
        origin = ARENA_NEW(pp->arena, Origin);
        origin->site = named_at;
    }
    push_file(pp, source, identity, origin);
}

// Beside the including file, then beside the script, then in the -I folders.
static Lookup find_include(HspPreprocessor *pp, Str name, Span span, const char **path) {
    const char *own = path_folder(pp->arena, VEC_LAST(&pp->files).source->path);
    Lookup found = LOOKUP_MISSING;
    for (size_t i = 0; i < pp->folder_count + 2 && found == LOOKUP_MISSING; i++) {
        const char *folder = i >= 2 ? pp->folders[i - 2] : i == 0 ? own : pp->top_folder;
        found = files_find(pp->context, folder, name, HSP_HOME_ENCODING, span, path);
    }
    return found;
}

void hsp_include(HspPreprocessor *pp, const HspToken *name, bool optional) {
    // As written, not as a string: "lib\new.hsp" holds no line break.
    Str file = span_text(name->span);
    file = (Str){file.data + 1, file.length - 1 - (file.length > 1 && str_ends_with(file, "\""))};
    const char *lower = str_lower(pp->arena, file);
    const char *last = strrchr(lower, '\\') != NULL ? strrchr(lower, '\\') + 1 : path_name(lower);
    if (strcmp(last, "hgimg3.as") == 0 || strcmp(last, "hspdef.as") == 0) {
        names_add(pp->arena, &pp->defined, str_of(last[1] == 'g' ? "__hgimg3__" : "__hspdef__"),
                  NULL);
        return;
    }
    enum { MOST_INCLUDES = 100000 };
    if (pp->files.count > HSP_MAX_INCLUDE_DEPTH || ++pp->includes > MOST_INCLUDES) {
        hsp_stop_at_limit(pp, name->span,
                          pp->includes > MOST_INCLUDES ? "more than 100,000 includes"
                                                       : "includes nest more than 64 deep");
        return;
    }
    const char *path = NULL;
    Lookup found = find_include(pp, file, name->span, &path);
    if (found == LOOKUP_FOUND) {
        open_file(pp, path, name->span);
    } else if (found == LOOKUP_MISSING && !optional && str_ends_with(str_of(lower), ".as")) {
        pp->text->header_missing = true;
        diag_warning(pp->context, name->span, "missing-header",
                     "cannot find the header '%.*s'; its commands are skipped", STR_ARG(file));
    } else if (found == LOOKUP_MISSING && !optional) {
        diag_error(pp->context, name->span, "missing-include", "cannot find '%.*s'", STR_ARG(file));
    }
}

// HSP lets a comment run to the end of the file.
static void report_unclosed(HspPreprocessor *pp, Span span) {
    span.length = 2;
    if (span_text(span).data[0] == '{') {
        diag_error(pp->context, span, "syntax", "this string is never closed");
    } else {
        diag_warning(pp->context, span, "open-comment",
                     "this comment is never closed, so it hides the rest of the file");
    }
}

// Fills `line`, with its newline. False at the end of the file.
static bool read_line(HspPreprocessor *pp) {
    HspOpenFile *file = &VEC_LAST(&pp->files);
    pp->line.count = 0;
    for (;;) {
        HspLexeme lexeme = hsp_lex(file->cursor);
        bool glued = lexeme.begin == file->cursor;
        file->cursor = lexeme.end;
        if (lexeme.kind == HSP_CONTINUATION ||
            (lexeme.kind == HSP_NEWLINE && pp->line.count == 0)) {
            continue;
        }
        if (lexeme.kind == HSP_END && pp->line.count == 0) {
            return false;
        }
        HspToken token = hsp_token_of(pp->arena, pp->text, file->source, lexeme);
        token.span.origin = file->origin;
        token.glued = glued;
        if (lexeme.kind == HSP_UNCLOSED) {
            report_unclosed(pp, token.span);
            continue;
        }
        if (lexeme.kind == HSP_END || lexeme.kind == HSP_NEWLINE) {
            token.kind = HSP_NEWLINE;
            VEC_PUSH(pp->arena, &pp->line, token);
            return true;
        }
        VEC_PUSH(pp->arena, &pp->line, token);
        if (file->identity != NULL && ++pp->tokens_read > HSP_MAX_TOKENS) {
            hsp_stop_at_limit(pp, token.span, "more than 4 million tokens after includes");
            return false;
        }
    }
}

static void read_files(HspPreprocessor *pp) {
    while (pp->files.count != 0 && !pp->stopped) {
        if (read_line(pp)) {
            HspSlice line = {pp->line.items, pp->line.count};
            if (line.tokens[0].kind == HSP_HASH) {
                hsp_directive(pp, line);
            } else if (hsp_is_active(pp)) {
                hsp_expand(pp, line, &pp->text->tokens);
            }
            continue;
        }
        for (; !pp->stopped && pp->conditions.count > VEC_LAST(&pp->files).conditions;
             pp->conditions.count--) {
            diag_error(pp->context, VEC_LAST(&pp->conditions).span, "syntax",
                       "this condition has no #endif");
        }
        pp->files.count--;
    }
}

static void define_integer(HspPreprocessor *pp, const char *prefix, Str name, uint32_t value) {
    Str whole = str_of(str_format(pp->arena, "%s%.*s", prefix, STR_ARG(name)));
    hsp_define_constant(pp, hsp_intern(pp->arena, pp->text, whole), true,
                        (HspToken){.kind = HSP_INTEGER, .value = value});
}

static void define_run(HspPreprocessor *pp, const HspConstantRun *run) {
    uint32_t value = (uint32_t)run->first;
    for (const char *name = run->names; *name != '\0'; value++) {
        size_t length = strcspn(name, " ");
        define_integer(pp, run->prefix, (Str){name, length}, value);
        name += length + (name[length] == ' ');
    }
}

// The constants are there without hgimg3.as too, since included files rely on their includer's.
static void define_built_ins(HspPreprocessor *pp) {
    bool first_release = pp->text->first_release;
    hsp_add_words(pp->arena, pp->text);
    for (const HspConstant *mode = hsp_modes; mode->name != NULL; mode++) {
        define_integer(pp, "OBJ_", str_of(mode->name), mode->value);
    }
    for (const HspConstantRun *run = hsp_constant_runs; run->prefix != NULL; run++) {
        if (!first_release || run->in_first_release) {
            define_run(pp, run);
        }
    }
    const char *macros = hsp_built_in_macros(pp->arena, first_release);
    push_file(pp, source_of_text(pp->arena, "hgimg3.as", macros, strlen(macros)), NULL, NULL);
    read_files(pp);
}

bool hsp_preprocess(Context *context, const char *path, const char *const *include_folders,
                    size_t folder_count, HspText *text) {
    size_t errors = diag_error_count(context);
    HspPreprocessor pp = {.context = context,
                          .arena = context->arena,
                          .text = text,
                          .folders = include_folders,
                          .folder_count = folder_count,
                          .top_folder = path_folder(context->arena, path),
                          .spelling = buf_new(context->arena),
                          .next_enum = hsp_integer(0),
                          .code = {.arena = context->arena}};
    // Token 0 is no statement's, so that 0 can stand for none.
    VEC_PUSH(pp.arena, &text->tokens, (HspToken){.kind = HSP_NEWLINE});
    define_built_ins(&pp);
    open_file(&pp, path, (Span){0});
    text->start = pp.files.count != 0 ? span_at(VEC_LAST(&pp.files).source, 0, 0) : (Span){0};
    read_files(&pp);
    return diag_error_count(context) == errors;
}
