// What all parts of the preprocessor do: take a token, place it, and recover from a fault.
#include "gem/reader.h"

#include <string.h>

GemToken gem_next(GemReader *reader) {
    GemFrame *frame = reader->frame;
    GemToken token = gem_lex(frame->cursor);
    if (token.begin >= frame->end) {
        token = (GemToken){GEM_TOKEN_END, frame->end, frame->end};
    } else if (token.end > frame->end) {
        token = (GemToken){GEM_TOKEN_STRAY, token.begin, frame->end};
    } else if (token.kind == GEM_TOKEN_OPEN_STRING) {
        // In {anm "x} the brace was meant as a brace.
        while (strchr("}) \t", token.end[-1]) != NULL) {
            token.end--;
        }
    }
    frame->cursor = token.end;
    if (++reader->scanned == GEM_MAX_SCANNED + 1) {
        gem_stop_at_limit(reader, gem_span(reader, token), "reading passes", GEM_MAX_SCANNED,
                          "tokens, counting those of defines, calls and skipped text");
    }
    return token;
}

void gem_put_back(GemReader *reader, GemToken token) {
    reader->frame->cursor = token.begin;
}

Span gem_span(const GemReader *reader, GemToken token) {
    Span span = gem_slice_span((GemSlice){reader->frame->text, token.begin, token.end});
    span.origin = reader->frame->origin;
    return span;
}

void gem_fault(GemReader *reader) {
    gem_builder_fault(&reader->builder);
    if (++reader->faults == GEM_MAX_FAULTS) {
        reader->stopped = true;
    }
}

bool gem_may_warn(GemReader *reader) {
    return reader->warnings++ < GEM_MAX_FAULTS;
}

void gem_error(GemReader *reader, GemToken at, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = str_vformat(reader->context->arena, format, arguments);
    va_end(arguments);
    diag_error(reader->context, gem_span(reader, at), code, "%s", message);
    gem_fault(reader);
}

void gem_stop_at_limit(GemReader *reader, Span span, const char *what, size_t limit,
                       const char *unit) {
    diag_error(reader->context, span, "limit", "%s the limit of %zu %s", what, limit, unit);
    reader->stopped = true;
}

bool gem_count_text(GemReader *reader, Span span, size_t bytes) {
    reader->text_bytes += bytes;
    if (reader->text_bytes > GEM_MAX_TEXT_BYTES) {
        gem_stop_at_limit(reader, span, "includes and macros expand past", GEM_MAX_TEXT_BYTES >> 20,
                          "MiB of text");
    }
    return !reader->stopped;
}

void gem_stop_at_open_form(GemReader *reader, GemToken open) {
    if (!reader->brace_may_be_lost) {
        gem_error(reader, open, "unclosed-parenthesis", "this '(' is never closed");
    }
    reader->stopped = true;
}

// A macro that is never called, or the text of another game mode, must still follow a rename.
void gem_record_skipped_form(GemReader *reader, GemToken open) {
    if (reader->context->symbols == NULL) {
        return;
    }
    GemToken name = gem_lex(open.end);
    if (str_is_any_case(gem_token_text(name), "define")) {
        name = gem_lex(name.end);
    }
    if (name.kind == GEM_TOKEN_STRING && name.end <= reader->frame->end) {
        symbol_refer(reader->context, SYMBOL_MACRO, gem_token_contents(name),
                     gem_span(reader, name));
    }
}

GemToken gem_skip_form(GemReader *reader, GemToken open) {
    gem_record_skipped_form(reader, open);
    for (size_t depth = 1;;) {
        GemToken token = gem_next(reader);
        if (token.kind == GEM_TOKEN_OPEN_PAREN) {
            gem_record_skipped_form(reader, token);
            depth++;
        } else if (token.kind == GEM_TOKEN_CLOSE_PAREN && --depth == 0) {
            return token;
        } else if (token.kind == GEM_TOKEN_OPEN_STRING) {
            gem_report_bad_token(reader, token);
        } else if (token.kind == GEM_TOKEN_END) {
            gem_stop_at_open_form(reader, open);
        }
        if (reader->stopped) {
            return token;
        }
    }
}

void gem_reject_in_form(GemReader *reader, GemToken open, GemToken found, const char *message) {
    gem_put_back(reader, found);
    if (found.kind == GEM_TOKEN_END || found.kind == GEM_TOKEN_CLOSE_BRACE) {
        gem_error(reader, open, "unclosed-parenthesis", "this '(' is never closed");
        return;
    }
    if (found.kind >= GEM_TOKEN_PARAMETER) {
        gem_report_bad_token(reader, gem_next(reader));
    } else {
        gem_error(reader, found, "bad-form", "%s", message);
    }
    gem_skip_form(reader, open);
}
