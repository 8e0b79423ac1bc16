// The parenthesised forms.
//
//   form = "(" "include" STRING arguments ")"
//        | "(" "define" STRING balanced text ")"
//        | "(" STRING arguments ")"
//        | "(" "mod" "not"? NAME item* ")"
//        | "(" operator item* ")"
#include "gem/reader.h"

#include <string.h>

static const char *frame_title(const GemFrame *frame) {
    return frame->file != NULL ? frame->file->source->path : frame->origin->macro;
}

// Shows the frames from `first` up to `last`, which enters `first` again.
static void report_cycle(GemReader *reader, const GemFrame *first, const GemFrame *last,
                         Span call) {
    Buf cycle = buf_new(reader->context->arena);
    for (const GemFrame *frame = first; frame <= last; frame++) {
        buf_printf(&cycle, frame->file != NULL ? "%s -> " : "\"%s\" -> ", frame_title(frame));
    }
    if (first->file != NULL) {
        diag_error(reader->context, call, "include-cycle", "include cycle: %s%s", buf_text(&cycle),
                   frame_title(first));
    } else {
        diag_error(reader->context, call, "macro-cycle", "macro cycle: %s\"%s\"", buf_text(&cycle),
                   frame_title(first));
    }
    gem_fault(reader);
}

// A macro may be entered again through an argument, as in ("twice" args ("twice" args 1)), so
// one with arguments is known to be in a cycle only when the calls run too deep.
static void report_deep_macros(GemReader *reader, Span call) {
    reader->stopped = true;
    for (const GemFrame *again = reader->frames + 1; again <= reader->frame; again++) {
        for (const GemFrame *first = reader->frames + 1; first < again; first++) {
            if (first->body == again->body && first->body == reader->frame[1].body) {
                report_cycle(reader, first, again - 1, again->origin->site);
                return;
            }
        }
    }
    gem_stop_at_limit(reader, call, "macro calls nest past", GEM_MAX_MACRO_DEPTH, "levels");
}

static bool may_enter(GemReader *reader, Span call) {
    const GemFrame *callee = reader->frame + 1;
    if (callee->file != NULL || callee->arguments.count == 0) {
        for (const GemFrame *frame = reader->frames; frame < callee; frame++) {
            if (frame->body == callee->body && (frame->file || frame->arguments.count == 0)) {
                report_cycle(reader, frame, reader->frame, call);
                return false;
            }
        }
    }
    if (callee->file != NULL && reader->include_depth == GEM_MAX_INCLUDE_DEPTH) {
        gem_stop_at_limit(reader, call, "includes nest past", GEM_MAX_INCLUDE_DEPTH, "levels");
    } else if (callee->file == NULL && reader->macro_depth == GEM_MAX_MACRO_DEPTH) {
        report_deep_macros(reader, call);
    } else if (++reader->expansions > GEM_MAX_EXPANSIONS) {
        gem_stop_at_limit(reader, call, "includes and macros expand past", GEM_MAX_EXPANSIONS,
                          "expansions");
    }
    return !reader->stopped;
}

// Reads a file or a macro's body in the next frame, whose arguments are in place.
static void expand(GemReader *reader, Origin origin, const GemFile *file, GemSlice body) {
    GemFrame *callee = reader->frame + 1;
    callee->file = file;
    callee->body = body.begin;
    if (!may_enter(reader, origin.site) ||
        !gem_count_text(reader, origin.site, gem_slice_length(body)) ||
        (callee->arguments.count > 0 && !gem_substitute(reader, origin.site, &body))) {
        return;
    }
    callee->text = body.text;
    callee->cursor = body.begin;
    callee->end = body.end;
    callee->origin = arena_copy(reader->context->arena, &origin, 1, sizeof origin);
    callee->in_mod = false;

    size_t *depth = file != NULL ? &reader->include_depth : &reader->macro_depth;
    ++*depth;
    reader->frame++;
    gem_read_items(reader, NULL);
    reader->frame--;
    --*depth;
}

static void read_include(GemReader *reader, GemToken open) {
    GemToken path = gem_next(reader);
    if (path.kind != GEM_TOKEN_STRING || gem_token_contents(path).length == 0) {
        gem_reject_in_form(reader, open, path, "'include' needs a path in quotes");
        return;
    }
    if (!gem_read_arguments(reader, open)) {
        return;
    }
    Span site = gem_span(reader, path);
    const GemFile *file = gem_includes_find(&reader->includes, gem_token_contents(path), site);
    if (file == NULL) {
        gem_fault(reader);
        return;
    }
    symbol_refer(reader->context, SYMBOL_FILE, str_of(file->source->path), site);
    expand(reader, (Origin){site, NULL}, file, file->text);
}

static void read_call(GemReader *reader, GemToken open, GemToken name) {
    Str text = gem_token_contents(name);
    symbol_refer(reader->context, SYMBOL_MACRO, text, gem_span(reader, name));
    if (!gem_read_arguments(reader, open)) {
        return;
    }
    uint32_t number = names_find(&reader->macro_names, text);
    if (number == NAME_NONE) {
        gem_error(reader, name, "unknown-macro",
                  "unknown macro \"%.*s\": no define comes before it", STR_ARG(text));
        diag_suggest(reader->context, &reader->macro_names, text);
        return;
    }
    Origin origin = {gem_span(reader, name), names_text(&reader->macro_names, number)};
    expand(reader, origin, NULL, reader->macros.items[number].body);
}

static Str slice_text(GemSlice slice) {
    return (Str){slice.begin, gem_slice_length(slice)};
}

static void read_define(GemReader *reader, GemToken open) {
    Context *context = reader->context;
    GemToken name = gem_next(reader);
    if (name.kind != GEM_TOKEN_STRING) {
        gem_reject_in_form(reader, open, name, "'define' needs the macro's name in quotes");
        return;
    }
    Symbol *symbol =
        symbol_define(context, SYMBOL_MACRO, gem_token_contents(name), gem_span(reader, name));
    if (symbol != NULL) {
        symbol->extent = gem_extent(gem_span(reader, open));
    }
    size_t faults = reader->faults;
    GemMacro macro = {{reader->frame->text, name.end, NULL}, gem_span(reader, name)};
    macro.body.end = gem_skip_form(reader, open).begin;
    if (++reader->definitions > GEM_MAX_EXPANSIONS) {
        gem_stop_at_limit(reader, macro.span, "includes and macros expand past", GEM_MAX_EXPANSIONS,
                          "defines");
    }
    if (reader->stopped || reader->faults > faults) {
        reader->stopped = true;
        return;
    }
    if (macro.body.text == &reader->frame->draft.text) {
        macro.body = gem_slice_keep(context->arena, macro.body, &reader->piece_allowance);
    }
    bool added = false;
    Str text = gem_token_contents(name);
    uint32_t number = names_add(context->arena, &reader->macro_names, text, &added);
    if (added) {
        VEC_PUSH(context->arena, &reader->macros, macro);
        return;
    }
    GemMacro *earlier = &reader->macros.items[number];
    if (!str_equal(slice_text(earlier->body), slice_text(macro.body)) &&
        diag_is_on(context, "redefined-macro") && gem_may_warn(reader)) {
        diag_warning(context, macro.span, "redefined-macro",
                     "macro \"%.*s\" is defined again; this definition wins from here on",
                     STR_ARG(text));
        diag_note(context, earlier->span, "the definition that it replaces");
    }
    *earlier = macro;
}

static void report_nested_mod(GemReader *reader, GemToken keyword) {
    gem_error(reader, keyword, "nested-mod", "a 'mod' cannot stand inside another");
}

// Passes over the body for another game mode. Nesting is an error in every mode.
static void skip_mod(GemReader *reader, GemToken open) {
    while (!reader->stopped) {
        GemToken token = gem_next(reader);
        if (token.kind != GEM_TOKEN_OPEN_PAREN) {
            if (token.kind == GEM_TOKEN_END || token.kind == GEM_TOKEN_CLOSE_PAREN ||
                token.kind == GEM_TOKEN_OPEN_STRING) {
                gem_put_back(reader, token);
                gem_skip_form(reader, open);
                return;
            }
            continue;
        }
        GemToken head = gem_next(reader);
        if (str_is_any_case(gem_token_text(head), "mod")) {
            report_nested_mod(reader, head);
        }
        gem_put_back(reader, head);
        gem_skip_form(reader, token);
    }
}

static void read_mod(GemReader *reader, GemToken open, GemToken keyword) {
    if (reader->frame->in_mod) {
        report_nested_mod(reader, keyword);
        gem_skip_form(reader, open);
        return;
    }
    GemToken token = gem_next(reader);
    bool negated = str_is_any_case(gem_token_text(token), "not");
    if (negated) {
        token = gem_next(reader);
    }
    if (token.kind != GEM_TOKEN_WORD && token.kind != GEM_TOKEN_STRING) {
        gem_reject_in_form(reader, open, token, "'mod' needs the name of a game mode");
        return;
    }
    Str name = token.kind == GEM_TOKEN_WORD ? gem_token_text(token) : gem_token_contents(token);
    const size_t prefix = strlen("not_");
    if (name.length > prefix && str_is_any_case((Str){name.data, prefix}, "not_")) {
        name = (Str){name.data + prefix, name.length - prefix};
        negated = !negated;
    }
    const char *mode = reader->options->mode;
    if ((mode != NULL && str_is_any_case(name, mode)) == negated) {
        skip_mod(reader, open);
        return;
    }
    reader->frame->in_mod = true;
    gem_read_items(reader, &open);
    reader->frame->in_mod = false;
}

static void read_arithmetic(GemReader *reader, GemToken open, GemToken operation) {
    GemNode opener = {.kind = GEM_WORD, .span = gem_span(reader, open)};
    opener.text = str_copy(reader->context->arena, gem_token_text(operation));
    gem_open(reader, opener);
    gem_read_items(reader, &open);
    if (!reader->stopped) {
        gem_close(reader, GEM_WORD, open);
    }
}

static void reject_word(GemReader *reader, GemToken open, GemToken word) {
    static const char *const keywords[] = {"include", "define", "mod"};
    Context *context = reader->context;
    Str text = gem_token_text(word);
    if (names_find(&reader->macro_names, text) != NAME_NONE) {
        gem_error(reader, word, "unknown-form",
                  "a macro is called with its name in quotes: (\"%.*s\")", STR_ARG(text));
    } else {
        gem_error(
            reader, word, "unknown-form",
            "'%.*s' cannot follow '(': parentheses hold include, define, mod, arithmetic or a "
            "macro's name in quotes, and never group conditions",
            STR_ARG(text));
        Names known = {0};
        for (size_t i = 0; i < COUNT_OF(keywords); i++) {
            names_add(context->arena, &known, str_of(keywords[i]), NULL);
        }
        diag_suggest(context, &known, text);
    }
    gem_skip_form(reader, open);
}

void gem_read_form(GemReader *reader, GemToken open) {
    GemToken head = gem_next(reader);
    Str text = gem_token_text(head);
    if (head.kind == GEM_TOKEN_STRING) {
        read_call(reader, open, head);
    } else if (head.kind == GEM_TOKEN_OPERATOR) {
        read_arithmetic(reader, open, head);
    } else if (head.kind != GEM_TOKEN_WORD) {
        gem_reject_in_form(reader, open, head,
                           "expected include, define, mod, a macro's name in quotes, or one of "
                           "+ - * / and a space, after '('");
    } else if (str_is_any_case(text, "include")) {
        read_include(reader, open);
    } else if (str_is_any_case(text, "define")) {
        read_define(reader, open);
    } else if (str_is_any_case(text, "mod")) {
        read_mod(reader, open, head);
    } else {
        reject_word(reader, open, head);
    }
}
