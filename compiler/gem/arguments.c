// The arguments of a macro call or an include, and their substitution.
//
//   arguments = (NAME "(" raw text ")")* ("args" value*)?
//   value     = word | number | string | "(" balanced text ")" | "{" balanced text "}"
#include "gem/reader.h"

#include <stdlib.h>
#include <string.h>

static bool count_parameter(GemReader *reader) {
    if (++reader->parameters == GEM_MAX_PARAMETERS + 1) {
        const char *at = reader->frame->cursor - 1;
        gem_stop_at_limit(reader, gem_span(reader, (GemToken){GEM_TOKEN_STRAY, at, at + 1}),
                          "includes and macros expand past", GEM_MAX_PARAMETERS,
                          "arguments and uses of them");
    }
    return !reader->stopped;
}

static void add_argument(GemReader *reader, Str name, const char *begin, const char *end) {
    GemFrame *callee = reader->frame + 1;
    GemArgument argument = {name, {reader->frame->text, begin, end}, callee->arguments.count};
    VEC_PUSH(reader->context->arena, &callee->arguments, argument);
    if (count_parameter(reader) && callee->arguments.count > GEM_MAX_ARGUMENTS) {
        gem_stop_at_limit(reader, gem_span(reader, (GemToken){GEM_TOKEN_WORD, begin, end}),
                          "this call passes", GEM_MAX_ARGUMENTS, "arguments");
    }
}

// Whether the writer took the parentheses in a value to nest, as in n((* 2 3)). Then the value
// has a '(', and soon after it come two ')' in a row, or one and the next argument.
static bool was_meant_to_nest(const char *value, const char *close) {
    bool quoted = false;
    for (; value < close && (quoted || *value != '('); value++) {
        quoted ^= *value == '"';
    }
    if (value == close) {
        return false;
    }
    const char *after = close + 1 + strcspn(close + 1, "(){};");
    if (*after != ')') {
        return false;
    }
    char next = after[1 + strspn(after + 1, " \t\n")];
    return next == ')' || ((next | 0x20) >= 'a' && (next | 0x20) <= 'z');
}

static bool read_named(GemReader *reader, GemToken open, GemToken name) {
    GemToken paren = gem_next(reader);
    Str text = gem_token_text(name);
    if (paren.kind != GEM_TOKEN_OPEN_PAREN) {
        gem_reject_in_form(reader, open, name,
                           str_is_any_case(text, "args")
                               ? "the word 'args' must be in lower case"
                               : "an argument is name(value), or a value after the word 'args'");
        return false;
    }
    const char *close = memchr(paren.end, ')', (size_t)(reader->frame->end - paren.end));
    if (close == NULL) {
        gem_stop_at_open_form(reader, paren);
        return false;
    }
    if (paren.begin != name.end) {
        gem_error(reader, name, "space-before-parenthesis",
                  "a space before the parenthesis: the '(' of an argument must touch its name, "
                  "as in %.*s(...)",
                  STR_ARG(text));
    } else if (was_meant_to_nest(paren.end, close)) {
        gem_error(reader, name, "nested-argument",
                  "the value of %.*s(...) ends at the first ')', so it cannot hold parentheses; "
                  "pass it after 'args' instead",
                  STR_ARG(text));
    } else {
        add_argument(reader, text, paren.end, close);
        reader->frame->cursor = close + 1;
        return !reader->stopped;
    }
    gem_put_back(reader, paren);
    gem_skip_form(reader, open);
    return false;
}

static Str position_name(GemReader *reader, size_t position) {
    if (position == reader->positions.list.count) {
        Arena *arena = reader->context->arena;
        names_add(arena, &reader->positions, str_of(str_format(arena, "%zu", position)), NULL);
    }
    return reader->positions.list.items[position];
}

// Passes over a block that is given as a value, and returns where it ends; or NULL after an error.
static const char *skip_block(GemReader *reader, GemToken brace) {
    for (size_t depth = 1; !reader->stopped;) {
        GemToken token = gem_next(reader);
        depth += gem_token_opens_block(token);
        if (token.kind == GEM_TOKEN_CLOSE_BRACE && --depth == 0) {
            return token.end;
        }
        if (token.kind == GEM_TOKEN_OPEN_PAREN) {
            gem_skip_form(reader, token);
        } else if (token.kind == GEM_TOKEN_OPEN_STRING) {
            gem_report_bad_token(reader, token);
        } else if (token.kind == GEM_TOKEN_CLOSE_PAREN || token.kind == GEM_TOKEN_END) {
            gem_error(reader, brace, "unbalanced-brace",
                      "unbalanced braces: this '{' is not closed before its call ends");
            reader->brace_may_be_lost = true;
            break;
        }
    }
    return NULL;
}

static void warn_of_loose_value(GemReader *reader, GemToken value) {
    if (!gem_may_warn(reader)) {
        return;
    }
    diag_warning(reader->context, gem_span(reader, value), "loose-argument",
                 "'%.*s' is taken as one value, but the game may cut it into several; pass it as "
                 "name(value) to be sure",
                 STR_ARG(gem_token_text(value)));
}

static bool read_positional(GemReader *reader, GemToken open) {
    for (size_t position = 0; !reader->stopped; position++) {
        GemToken value = gem_next(reader);
        if (value.kind == GEM_TOKEN_CLOSE_PAREN) {
            return true;
        }
        if (value.kind == GEM_TOKEN_WORD && *value.end == '(') {
            gem_reject_in_form(reader, open, value, "named arguments must come before 'args'");
            return false;
        }
        if (value.kind == GEM_TOKEN_OPEN_PAREN) {
            value.end = gem_skip_form(reader, value).end;
        } else if (gem_token_opens_block(value)) {
            value.end = skip_block(reader, value);
            if (value.end == NULL) {
                return false;
            }
        } else if (gem_token_is_loose(value)) {
            warn_of_loose_value(reader, value);
        } else if (value.kind < GEM_TOKEN_WORD || value.kind > GEM_TOKEN_PARAMETER) {
            gem_reject_in_form(reader, open, value,
                               "a value after 'args' is a word, a number, a string, a block or a "
                               "form in parentheses; pass anything else as name(value)");
            return false;
        }
        add_argument(reader, position_name(reader, position), value.begin, value.end);
    }
    return false;
}

static int compare_arguments(const void *left, const void *right) {
    const GemArgument *a = left;
    const GemArgument *b = right;
    size_t shorter = a->name.length < b->name.length ? a->name.length : b->name.length;
    int order = memcmp(a->name.data, b->name.data, shorter);
    if (order == 0) {
        order = COMPARE(a->name.length, b->name.length);
    }
    return order != 0 ? order : COMPARE(a->order, b->order);
}

static void sort_arguments(GemReader *reader) {
    GemFrame *callee = reader->frame + 1;
    GemArgument *arguments = callee->arguments.items;
    if (callee->arguments.count < 2) {
        return;
    }
    qsort(arguments, callee->arguments.count, sizeof *arguments, compare_arguments);
    size_t kept = 1;
    for (size_t i = 1; i < callee->arguments.count; i++) {
        Str name = arguments[i].name;
        if (!str_equal(name, arguments[kept - 1].name)) {
            arguments[kept++] = arguments[i];
        } else if (gem_may_warn(reader)) {
            GemToken token = {GEM_TOKEN_WORD, name.data, name.data + name.length};
            diag_warning(reader->context, gem_span(reader, token), "repeated-argument",
                         "%.*s(...) is given twice; the first value counts", STR_ARG(name));
        }
    }
    callee->arguments.count = kept;
}

bool gem_read_arguments(GemReader *reader, GemToken open) {
    reader->frame[1].arguments.count = 0;
    for (GemToken token = gem_next(reader); token.kind != GEM_TOKEN_CLOSE_PAREN;
         token = gem_next(reader)) {
        if (token.kind != GEM_TOKEN_WORD) {
            gem_reject_in_form(reader, open, token,
                               "expected ')' or an argument: name(value), or values after the "
                               "word 'args'");
            return false;
        }
        if (str_is(gem_token_text(token), "args")) {
            if (!read_positional(reader, open)) {
                return false;
            }
            break;
        }
        if (!read_named(reader, open, token)) {
            return false;
        }
    }
    sort_arguments(reader);
    return true;
}

// The first argument in [low, high) whose name has a byte of at least `byte` at `at`.
static size_t first_from(const GemArgument *arguments, size_t low, size_t high, size_t at,
                         int byte) {
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((unsigned char)arguments[middle].name.data[at] < byte) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const GemArgument *gem_match_argument(const GemFrame *frame, const char *text, const char *end) {
    const GemArgument *arguments = frame->arguments.items;
    const GemArgument *longest = NULL;
    size_t low = 0;
    size_t high = frame->arguments.count;
    // [low, high) holds the names that are longer than `at` and agree with the text so far.
    for (size_t at = 0; low < high && text + at < end; at++) {
        int byte = (unsigned char)text[at];
        low = first_from(arguments, low, high, at, byte);
        high = first_from(arguments, low, high, at, byte + 1);
        if (low < high && arguments[low].name.length == at + 1) {
            longest = &arguments[low++];
        }
    }
    return longest;
}

bool gem_substitute(GemReader *reader, Span call, GemSlice *body) {
    GemFrame *callee = reader->frame + 1;
    gem_draft_clear(reader->context->arena, &callee->draft);
    GemSlice plain = *body;
    const char *at = body->begin;
    while ((at = memchr(at, '%', (size_t)(body->end - at))) != NULL) {
        if (!count_parameter(reader)) {
            return false;
        }
        const GemArgument *argument = gem_match_argument(callee, ++at, body->end);
        if (argument == NULL) {
            continue;
        }
        if (!gem_count_text(reader, call, gem_slice_length(argument->value))) {
            return false;
        }
        plain.end = at - 1;
        gem_draft_append(&callee->draft, plain);
        gem_draft_append(&callee->draft, argument->value);
        at += argument->name.length;
        plain.begin = at;
    }
    plain.end = body->end;
    gem_draft_append(&callee->draft, plain);
    *body = gem_draft_finish(&callee->draft);
    return true;
}
