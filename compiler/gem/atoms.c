// Turns tokens into words, strings and numbers, and says what is wrong with those that are none.
#include "gem/reader.h"

#include "base/text/unicode.h"

#include <math.h>
#include <string.h>

// A message quotes at most this much of a token.
#define MAX_QUOTED 60

static Str quoted(GemToken token) {
    Str text = gem_token_text(token);
    size_t length = 0;
    while (length < text.length && length < MAX_QUOTED) {
        utf8_next(text, &length);
    }
    return (Str){text.data, length};
}

static bool is_name_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}

// The first %name in a token, without its sign; empty if there is none.
static Str first_parameter(GemToken token) {
    for (const char *at = token.begin; at + 1 < token.end; at++) {
        if (*at == '%' && is_name_byte(at[1])) {
            Str name = {at + 1, 1};
            while (name.length < MAX_QUOTED && is_name_byte(name.data[name.length])) {
                name.length++;
            }
            return name;
        }
    }
    return (Str){token.begin, 0};
}

static const char *frame_name(Arena *arena, const GemFrame *frame) {
    return frame->file != NULL ? str_format(arena, "the include of %s", frame->file->source->path)
                               : str_format(arena, "the call of \"%s\"", frame->origin->macro);
}

static const char *why_unfilled(const GemReader *reader, Str name) {
    Arena *arena = reader->context->arena;
    if (reader->frame == reader->frames) {
        return str_format(arena,
                          "nothing fills %%%.*s: only a macro call or an include passes "
                          "arguments, so check the file that includes this one",
                          STR_ARG(name));
    }
    const char *inner = frame_name(arena, reader->frame);
    bool positional = name.data[0] >= '0' && name.data[0] <= '9';
    for (const GemFrame *outer = reader->frame - 1; outer > reader->frames; outer--) {
        const GemArgument *given = gem_match_argument(outer, name.data, name.data + name.length);
        if (given != NULL) {
            const char *own = str_copy(arena, given->name);
            return str_format(arena,
                              "%%%s is not filled: %s gives it, but inner calls inherit no "
                              "arguments; forward it in %s with %s",
                              own, frame_name(arena, outer), inner,
                              positional ? str_format(arena, "args %%%s", own)
                                         : str_format(arena, "%s(%%%s)", own, own));
        }
    }
    return str_format(arena,
                      positional ? "%%%.*s is not filled: %s has no argument %.*s after 'args'"
                                 : "%%%.*s is not filled: %s has no argument %.*s(...)",
                      STR_ARG(name), inner, STR_ARG(name));
}

static bool holds(GemToken token, const char *text) {
    size_t length = strlen(text);
    for (const char *at = token.begin; (size_t)(token.end - at) >= length; at++) {
        at = memchr(at, text[0], (size_t)(token.end - at) - length + 1);
        if (at == NULL || memcmp(at, text, length) == 0) {
            return at != NULL;
        }
    }
    return false;
}

static void report_open_string(GemReader *reader, GemToken token) {
    const char *cause = "it needs a '\"' before the end of its line";
    if (holds(token, "\xE2\x80\x9D") || holds(token, "\xE2\x80\x9C") || holds(token, "\xC2\xBB")) {
        cause = "a typographic quote does not close it; use a plain '\"'";
    } else if (holds(token, "\\\"")) {
        cause = "\\\" is a quote inside the string; write \\\\ for a final backslash";
    }
    gem_error(reader, token, "unterminated-string", "unterminated string: %s", cause);
    reader->brace_may_be_lost = true;
}

static void report_wrong_quotes(GemReader *reader, GemToken token) {
    bool plain = *token.begin == '\'' || *token.begin == '`';
    gem_error(reader, token, "wrong-quotes", "%s quotes do not make a string; use plain '\"'",
              plain ? "single" : "typographic");
    // A name with spaces in it would otherwise be reported again at its closing quote.
    GemToken next = gem_next(reader);
    while (next.kind == GEM_TOKEN_WORD) {
        next = gem_next(reader);
    }
    if (next.kind != GEM_TOKEN_WRONG_QUOTES || next.end - next.begin > 3) {
        reader->frame->cursor = token.end;
    }
}

static void report_undecodable(GemReader *reader, GemToken token) {
    gem_error(reader, token, "bad-encoding",
              "bytes that are not text in this file's encoding; name another with --encoding");
}

static void report_stray(GemReader *reader, GemToken token) {
    size_t offset = 0;
    uint32_t character = utf8_next(gem_token_text(token), &offset);
    if (character == UNICODE_REPLACEMENT) {
        report_undecodable(reader, token);
    } else if (character == ',') {
        gem_error(reader, token, "stray-character", "stray ',': spaces alone separate values");
    } else if (character == 0x2212 || (character >= 0x2010 && character <= 0x2015)) {
        gem_error(reader, token, "stray-character", "typographic dash; a minus sign is '-'");
    } else if (character > ' ' && character < 0x7F) {
        gem_error(reader, token, "stray-character", "stray '%c' outside a string", (int)character);
    } else {
        gem_error(reader, token, "stray-character", "stray character U+%04X outside a string",
                  (unsigned)character);
    }
}

static void report_foreign_comment(GemReader *reader, GemToken token) {
    gem_error(reader, token, "foreign-comment", "'%.*s' starts no comment; comments start with ';'",
              STR_ARG(gem_token_text(token)));
    GemFrame *frame = reader->frame;
    const char *line_end = memchr(token.end, '\n', (size_t)(frame->end - token.end));
    frame->cursor = line_end != NULL ? line_end : frame->end;
    reader->brace_may_be_lost = true;
}

void gem_report_bad_token(GemReader *reader, GemToken token) {
    Str text = quoted(token);
    switch (token.kind) {
    case GEM_TOKEN_PARAMETER:
        gem_error(reader, token, "unfilled-parameter", "%s",
                  why_unfilled(reader, first_parameter(token)));
        break;
    case GEM_TOKEN_DECIMAL_COMMA:
        gem_error(reader, token, "decimal-comma",
                  "'%.*s' has a decimal comma; write a point, or a space between two numbers",
                  STR_ARG(text));
        break;
    case GEM_TOKEN_BAD_NUMBER:
        gem_error(reader, token, "bad-number", "'%.*s' is not a number: %s", STR_ARG(text),
                  text.data[text.data[0] == '-' || text.data[0] == '+'] == '.'
                      ? "a digit must come before the point"
                      : "numbers take no suffix, and a name that starts with a digit needs quotes");
        break;
    case GEM_TOKEN_BAD_WORD:
        gem_error(reader, token, "bad-word",
                  "'%.*s' needs quotes: a bare word holds only ASCII letters, digits and '_'",
                  STR_ARG(text));
        break;
    case GEM_TOKEN_FOREIGN_COMMENT:
        report_foreign_comment(reader, token);
        break;
    case GEM_TOKEN_OPEN_STRING:
        report_open_string(reader, token);
        break;
    case GEM_TOKEN_WRONG_QUOTES:
        report_wrong_quotes(reader, token);
        break;
    default:
        report_stray(reader, token);
        break;
    }
}

// The escapes are \\ \" \n \r and \t. Any other backslash stays.
static const char *decode_string(Arena *arena, GemToken token) {
    static const char escapes[] = "\\\"nrt";
    static const char meanings[] = "\\\"\n\r\t";
    char *text = str_copy(arena, gem_token_contents(token));
    char *out = strchr(text, '\\');
    if (out == NULL) {
        return text;
    }
    for (const char *in = out; *in != '\0'; in++) {
        const char *escape = *in == '\\' ? memchr(escapes, in[1], sizeof escapes - 1) : NULL;
        if (escape != NULL) {
            *out++ = meanings[escape - escapes];
            in++;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
    return text;
}

static void read_string(GemReader *reader, GemToken token, GemNode node) {
    if (holds(token, SOURCE_REPLACEMENT)) {
        report_undecodable(reader, token);
        return;
    }
    if (reader->frame != reader->frames && !reader->options->expand_only && holds(token, "%")) {
        Str name = first_parameter(token);
        if (name.length > 0 && gem_may_warn(reader)) {
            diag_warning(reader->context, node.span, "unfilled-in-string", "%s",
                         why_unfilled(reader, name));
        }
    }
    node.kind = GEM_STRING;
    node.text = decode_string(reader->context->arena, token);
    gem_builder_atom(&reader->builder, node);
}

static bool number_value(const char *text, double *value) {
    const char *digits = strpbrk(text, "xX");
    if (digits == NULL) {
        return str_to_real(str_of(text), value);
    }
    *value = 0;
    while (*++digits != '\0') {
        *value = *value * 16 + (*digits <= '9' ? *digits - '0' : (*digits | 0x20) - 'a' + 10);
    }
    *value = text[0] == '-' ? -*value : *value;
    return isfinite(*value);
}

void gem_read_atom(GemReader *reader, GemToken token) {
    GemNode node = {.kind = GEM_WORD, .span = gem_span(reader, token)};
    bool is_number = token.kind == GEM_TOKEN_INTEGER || token.kind == GEM_TOKEN_REAL;
    bool stays_as_written = token.kind == GEM_TOKEN_PARAMETER || token.kind == GEM_TOKEN_OPERATOR ||
                            gem_token_is_loose(token);
    bool is_word =
        token.kind == GEM_TOKEN_WORD || (stays_as_written && reader->options->expand_only);
    if (token.kind == GEM_TOKEN_STRING) {
        read_string(reader, token, node);
        return;
    }
    if (!is_number && !is_word) {
        gem_report_bad_token(reader, token);
        return;
    }
    node.text = str_copy(reader->context->arena, gem_token_text(token));
    if (is_number) {
        node.kind = GEM_NUMBER;
        node.is_integer = token.kind == GEM_TOKEN_INTEGER;
        if (!number_value(node.text, &node.number)) {
            gem_error(reader, token, "bad-number", "the number is too large");
            return;
        }
    }
    gem_builder_atom(&reader->builder, node);
}
