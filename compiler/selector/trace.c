// Reads the input of `run`. The generated harness reads the same language
// (gen/c/selector/harness.c).
#include "selector/trace.h"

#include "base/diag.h"
#include "base/trace_lexer.h"
#include "selector/text.h"

#include <string.h>

// Beyond every range that a selector can test, and its hundredths still fit 32 bits.
#define MOST_THOUSANDTHS INT64_C(21000000000)

struct TraceReader {
    Context *context;
    const Selector *selector;
    TraceLexer lexer;
    Buf fact;
    Buf name;
    bool *facts;
    VEC(uint32_t) held; // the facts that are set, so that clearing them costs no more
    Names warned;
};

TraceReader *trace_reader_new(Context *context, const Selector *selector, const Source *input) {
    Arena *arena = context->arena;
    TraceReader *reader = ARENA_NEW(arena, TraceReader);
    *reader = (TraceReader){.context = context,
                            .selector = selector,
                            .lexer = trace_lexer(arena, input),
                            .fact = buf_new(arena),
                            .name = buf_new(arena),
                            .facts = ARENA_ARRAY(arena, bool, selector->facts.count)};
    return reader;
}

// ---- Tokens ----

static bool at_line_end(const TraceReader *reader) {
    return reader->lexer.kind == TRACE_LINE_END || reader->lexer.kind == TRACE_END;
}

// Stays at the end of the line once it is there.
static void advance(TraceReader *reader) {
    if (!at_line_end(reader)) {
        trace_lex(&reader->lexer);
    }
}

static bool take_mark(TraceReader *reader, const char *mark) {
    bool is_there = reader->lexer.kind == TRACE_MARK && str_is(buf_str(&reader->lexer.text), mark);
    if (is_there) {
        advance(reader);
    }
    return is_there;
}

static bool refuse(TraceReader *reader, const char *expected) {
    if (reader->lexer.kind == TRACE_OPEN_STRING) {
        diag_error(reader->context, reader->lexer.span, "bad-input",
                   "this string has no closing quote");
    } else if (at_line_end(reader)) {
        diag_error(reader->context, reader->lexer.span, "bad-input",
                   "expected %s, but the line ends", expected);
    } else {
        diag_error(reader->context, reader->lexer.span, "bad-input",
                   "expected %s, but found '%.*s'", expected,
                   STR_ARG(span_text(reader->lexer.span)));
    }
    return false;
}

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static bool at_number(TraceReader *reader) {
    char first = buf_text(&reader->lexer.text)[0];
    return reader->lexer.kind == TRACE_WORD && (is_digit(first) || strchr("+-.", first));
}

// A decimal number to the nearest hundredth; a huge one saturates.
static bool parse_hundredths(const char *text, int32_t *hundredths) {
    int sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    bool has_digits = is_digit(*text);
    int64_t thousandths = 0;
    for (; is_digit(*text); text++) {
        thousandths = thousandths * 10 + (int64_t)(*text - '0') * 1000;
        thousandths = thousandths > MOST_THOUSANDTHS ? MOST_THOUSANDTHS : thousandths;
    }
    text += *text == '.';
    for (int64_t unit = 100; is_digit(*text); text++, unit /= 10) {
        thousandths += (*text - '0') * unit;
    }
    *hundredths = (int32_t)(sign * ((thousandths + 5) / 10));
    return has_digits && *text == '\0';
}

// ---- Facts ----

// Returns whether the selector tests the fact.
static bool set_fact(TraceReader *reader, uint32_t fact) {
    if (fact == NAME_NONE) {
        return false;
    }
    if (!reader->facts[fact]) {
        reader->facts[fact] = true;
        VEC_PUSH(reader->context->arena, &reader->held, fact);
    }
    return reader->selector->facts.items[fact].tested;
}

static void warn_untested(TraceReader *reader, Span span, const Predicate *predicate) {
    Context *context = reader->context;
    bool is_new = false;
    names_add(context->arena, &reader->warned, buf_str(&reader->fact), &is_new);
    if (!is_new) {
        return;
    }
    diag_warning(context, span, "untested-fact", "the selector never tests the fact '%s'",
                 buf_text(&reader->fact));
    if (predicate && predicate->kind >= PREDICATE_STATE) {
        diag_note(context, (Span){0},
                  "that is part of the actor's state; set it with @state, @semaphore or @counter");
    } else {
        diag_suggest(context, &reader->selector->fact_names, buf_str(&reader->fact));
    }
}

// A name or a number makes every pattern or range hold that it matches.
static bool read_match(TraceReader *reader, const Predicate *predicate) {
    const char *value = buf_text(&reader->lexer.text);
    int32_t hundredths = 0;
    if (predicate->kind == PREDICATE_PATTERN && reader->lexer.kind != TRACE_STRING) {
        return refuse(reader, "a name in quotes");
    }
    if (predicate->kind == PREDICATE_RANGE &&
        !(at_number(reader) && parse_hundredths(value, &hundredths))) {
        return refuse(reader, "a number such as 7.5");
    }
    for (size_t i = 0; i < predicate->facts.count; i++) {
        const Fact *fact = &reader->selector->facts.items[predicate->facts.items[i]];
        if (predicate->kind == PREDICATE_PATTERN ? fact_matches_name(fact, value)
                                                 : fact_matches_number(fact, hundredths)) {
            set_fact(reader, predicate->facts.items[i]);
        }
    }
    advance(reader);
    return true;
}

// Returns whether the selector tests what it set.
static bool read_listed_value(TraceReader *reader, const Predicate *predicate) {
    const Names *known = &reader->selector->fact_names;
    bool is_tested = false;
    if (reader->lexer.kind == TRACE_STRING || at_number(reader)) {
        if (predicate && predicate->declared && predicate->optional) {
            is_tested = set_fact(reader, names_find(known, buf_str(&reader->fact)));
        }
        buf_char(&reader->fact, ' ');
        if (reader->lexer.kind == TRACE_STRING) {
            selector_quote(&reader->fact, buf_text(&reader->lexer.text));
        } else {
            buf_append(&reader->fact, buf_str(&reader->lexer.text));
        }
        advance(reader);
    }
    return set_fact(reader, names_find(known, buf_str(&reader->fact))) || is_tested;
}

// WORD+ ( STRING | NUMBER )?
static bool read_fact(TraceReader *reader) {
    const Selector *selector = reader->selector;
    Span span = reader->lexer.span;
    reader->fact.length = 0;
    for (; reader->lexer.kind == TRACE_WORD && !at_number(reader); advance(reader)) {
        buf_put(&reader->fact, reader->fact.length > 0 ? " " : "");
        for (const char *at = buf_text(&reader->lexer.text); *at != '\0'; at++) {
            buf_char(&reader->fact, (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at));
        }
    }
    if (reader->fact.length == 0) {
        return refuse(reader, "a fact");
    }
    uint32_t id = names_find(&selector->predicate_names, buf_str(&reader->fact));
    const Predicate *predicate = id == NAME_NONE ? NULL : &selector->predicates.items[id];
    if (predicate && predicate->setter) {
        if (predicate->facts.count == 0) {
            warn_untested(reader, span, predicate);
        }
        return read_match(reader, predicate);
    }
    if (!read_listed_value(reader, predicate)) {
        warn_untested(reader, span, predicate);
    }
    return true;
}

// ---- Lines ----

static bool at_name(const TraceReader *reader) {
    return reader->lexer.kind == TRACE_WORD || reader->lexer.kind == TRACE_STRING;
}

static uint32_t find_request(TraceReader *reader) {
    const Selector *selector = reader->selector;
    Str name = str_of(buf_text(&reader->lexer.text));
    uint32_t request = names_find(&selector->request_keys, name);
    uint32_t short_name = names_find(&selector->short_names, name);
    if (request == NAME_NONE && short_name != NAME_NONE) {
        request = selector->short_requests.items[short_name];
    }
    if (request == NAME_NONE && short_name != NAME_NONE) {
        diag_error(reader->context, reader->lexer.span, "ambiguous-request",
                   "several files have a request '%.*s'; write it as FILE-STEM/%.*s", STR_ARG(name),
                   STR_ARG(name));
    } else if (request == NAME_NONE) {
        diag_error(reader->context, reader->lexer.span, "unknown-request",
                   "the selector has no request '%.*s'", STR_ARG(name));
        diag_suggest(reader->context, &selector->short_names, name);
    }
    return request;
}

// NAME ( ":" ( fact ( "," fact )* ","? )? )?
static bool read_call(TraceReader *reader, Call *call) {
    if (!at_name(reader)) {
        return refuse(reader, "a request");
    }
    while (reader->held.count > 0) {
        reader->facts[reader->held.items[--reader->held.count]] = false;
    }
    reader->name.length = 0;
    if (reader->lexer.kind == TRACE_STRING) {
        selector_quote(&reader->name, buf_text(&reader->lexer.text));
    } else {
        buf_append(&reader->name, buf_str(&reader->lexer.text));
    }
    *call = (Call){.request = find_request(reader),
                   .name = buf_str(&reader->name),
                   .span = reader->lexer.span,
                   .facts = reader->facts};
    advance(reader);
    if (!at_line_end(reader) && !take_mark(reader, ":")) {
        return refuse(reader, "':' and the facts");
    }
    while (!at_line_end(reader)) {
        if (!read_fact(reader)) {
            return false;
        }
        if (!at_line_end(reader) && !take_mark(reader, ",")) {
            return refuse(reader, "',' (a fact has at most one value)");
        }
    }
    call->span.length = reader->lexer.span.offset - call->span.offset;
    return call->request != NAME_NONE;
}

// A name that the selector lacks is only a warning, so that one input can run on two versions.
static bool read_subject(TraceReader *reader, const Names *names, const char *what, uint32_t *id) {
    if (!at_name(reader)) {
        return refuse(reader, "a name");
    }
    Str name = str_of(buf_text(&reader->lexer.text));
    *id = names_find(names, name);
    if (*id == NAME_NONE && name.length > 0) {
        diag_warning(reader->context, reader->lexer.span, "untested-fact",
                     "the selector has no %s '%.*s'", what, STR_ARG(name));
        diag_suggest(reader->context, names, name);
    }
    advance(reader);
    return true;
}

static bool read_amount(TraceReader *reader, uint32_t *amount) {
    int64_t value = 0;
    if (reader->lexer.kind != TRACE_WORD || !is_digit(buf_text(&reader->lexer.text)[0]) ||
        !str_to_integer(buf_str(&reader->lexer.text), &value) || value > UINT32_MAX) {
        return refuse(reader, "an integer from 0 to 4294967295");
    }
    *amount = (uint32_t)value;
    advance(reader);
    return true;
}

static bool read_assignment(TraceReader *reader, const Names *names, const char *what,
                            uint32_t *values) {
    uint32_t id = NAME_NONE;
    uint32_t unused = 0;
    return read_subject(reader, names, what, &id) &&
           read_amount(reader, id == NAME_NONE ? &unused : &values[id]);
}

static bool take_word(TraceReader *reader, const char *word) {
    bool is_there = reader->lexer.kind == TRACE_WORD && str_is(buf_str(&reader->lexer.text), word);
    if (is_there) {
        advance(reader);
    }
    return is_there;
}

static bool read_command(TraceReader *reader, Actor *actor) {
    const Selector *selector = reader->selector;
    if (take_word(reader, "time")) {
        uint32_t milliseconds = 0;
        bool is_read = read_amount(reader, &milliseconds);
        actor_elapse(selector, actor, milliseconds);
        return is_read;
    }
    if (take_word(reader, "counter")) {
        return read_assignment(reader, &selector->counters, "counter", actor->counters);
    }
    if (take_word(reader, "semaphore")) {
        return read_assignment(reader, &selector->semaphores, "semaphore", actor->blocked);
    }
    if (take_word(reader, "state")) {
        return read_subject(reader, &selector->states, "idle state", &actor->state);
    }
    return refuse(reader, "time, counter, semaphore or state after '@'");
}

bool trace_next_call(TraceReader *reader, Actor *actor, Call *call) {
    bool has_call = false;
    while (!has_call && trace_lex(&reader->lexer) != TRACE_END) {
        if (take_mark(reader, "@")) {
            if (read_command(reader, actor) && !at_line_end(reader)) {
                refuse(reader, "the end of the line");
            }
        } else if (!at_line_end(reader)) {
            has_call = read_call(reader, call);
        }
        while (!at_line_end(reader)) {
            advance(reader);
        }
    }
    return has_call;
}
