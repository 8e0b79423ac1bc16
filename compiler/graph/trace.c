// Reads and writes the input of `run`, and prints its trace. The generated harness reads the same
// language (gen/c/graph/harness.c). Words are separated by white space:
//
//   word  = event ["*" count] | ("+" | "-") name
//   event = number | name
//   name  = ["?"] (text without blanks | text in quotes)
//
// A name after "?" may be one that the graph lacks, so that one input can be played on two
// versions.
#include "graph/trace.h"

#include "base/blank.h"
#include "base/diag.h"
#include "base/trace_lexer.h"

#include <ctype.h>
#include <string.h>

// What `?name` stands for where there is no such event. No rule can have it.
#define UNKNOWN_EVENT ((uint32_t)GRAPH_MAX_EVENT + 1)

typedef struct Word {
    Span span;
    char sign; // '+', '-' or 0
    bool optional;
    bool quoted;
    bool counted;
    bool malformed;
    Buf name;
    Buf count;
} Word;

typedef struct Reader {
    Context *context;
    TraceLexer lexer;
    Word word;
    Names event_names;
    VEC(uint32_t) event_numbers;
    Names flag_names;
    uint32_t flags;
} Reader;

static void add_token(Word *word, TraceTokenKind kind, Str text, bool is_first) {
    bool unnamed = word->name.length == 0 && !word->quoted;
    if (kind == TRACE_WORD && is_first && (text.data[0] == '+' || text.data[0] == '-')) {
        word->sign = text.data[0];
        buf_append(&word->name, (Str){text.data + 1, text.length - 1});
    } else if (word->counted) {
        word->malformed |= kind != TRACE_WORD;
        buf_append(&word->count, text);
    } else if (kind == TRACE_MARK && str_is(text, "*")) {
        word->counted = true;
    } else if (kind == TRACE_MARK && str_is(text, "?") && unnamed && !word->optional) {
        word->optional = true;
    } else {
        word->malformed |=
            kind == TRACE_OPEN_STRING || word->quoted || (kind == TRACE_STRING && !unnamed);
        word->quoted |= kind == TRACE_STRING;
        buf_append(&word->name, text);
    }
}

// Joins the tokens up to the next white space.
static void read_word(Reader *reader) {
    TraceLexer *lexer = &reader->lexer;
    Word *word = &reader->word;
    *word = (Word){.span = lexer->span, .name = word->name, .count = word->count};
    word->name.length = 0;
    word->count.length = 0;
    do {
        add_token(word, lexer->kind, buf_str(&lexer->text),
                  lexer->span.offset == word->span.offset);
        word->span.length = lexer->span.offset + lexer->span.length - word->span.offset;
    } while (trace_lex(lexer) > TRACE_LINE_END && !lexer->after_blank);
    word->malformed |= (word->name.length == 0 && !word->quoted) || (word->sign && word->counted);
}

static bool is_digits(Str text) {
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] < '0' || text.data[i] > '9') {
            return false;
        }
    }
    return text.length > 0;
}

static bool read_number(Reader *reader, Str digits, const char *what, uint32_t *number) {
    int64_t value = 0;
    str_to_integer(digits, &value);
    if (value > GRAPH_MAX_EVENT) {
        diag_error(reader->context, reader->word.span, "bad-input", "%s is above the limit of %d",
                   what, GRAPH_MAX_EVENT);
        return false;
    }
    *number = (uint32_t)value;
    return true;
}

static bool read_flag(Reader *reader) {
    const Word *word = &reader->word;
    uint32_t flag = names_find(&reader->flag_names, buf_str(&word->name));
    if (flag != NAME_NONE) {
        uint32_t bit = UINT32_C(1) << flag;
        reader->flags = word->sign == '+' ? reader->flags | bit : reader->flags & ~bit;
    } else if (!word->optional) {
        diag_error(reader->context, word->span, "bad-input", "there is no flag '%.*s'%s",
                   STR_ARG(buf_str(&word->name)),
                   is_digits(buf_str(&word->name)) ? ", and an event number has no sign" : "");
        diag_suggest(reader->context, &reader->flag_names, buf_str(&word->name));
    }
    return flag != NAME_NONE || word->optional;
}

static bool read_event(Reader *reader, uint32_t *event) {
    const Word *word = &reader->word;
    Str name = buf_str(&word->name);
    if (!word->quoted && !word->optional && is_digits(name)) {
        return read_number(reader, name, "the event number", event);
    }
    uint32_t found = names_find(&reader->event_names, name);
    *event = found != NAME_NONE ? reader->event_numbers.items[found] : UNKNOWN_EVENT;
    if (found != NAME_NONE || word->optional) {
        return true;
    }
    diag_error(reader->context, word->span, "bad-input",
               "there is no event '%.*s'; expected an event's name or number, or 0 for none",
               STR_ARG(name));
    if (names_find(&reader->flag_names, name) != NAME_NONE) {
        diag_note(reader->context, (Span){0}, "that is a flag: write +%.*s to set it",
                  STR_ARG(name));
    } else {
        diag_suggest(reader->context, &reader->event_names, name);
    }
    return false;
}

static bool obey_word(Reader *reader, GraphSteps *steps) {
    const Word *word = &reader->word;
    if (word->malformed || (word->counted && !is_digits(buf_str(&word->count)))) {
        diag_error(reader->context, word->span, "bad-input",
                   "expected an event such as 4 or punch, a repeated one such as 0*30, or a flag "
                   "such as +airborne");
        return false;
    }
    if (word->sign != 0) {
        return read_flag(reader);
    }
    GraphStep step = {.flags = reader->flags, .count = 1, .span = word->span};
    if (!read_event(reader, &step.event) ||
        (word->counted && !read_number(reader, buf_str(&word->count), "the count", &step.count))) {
        return false;
    }
    if (step.count > 0) {
        VEC_PUSH(reader->context->arena, steps, step);
    }
    return true;
}

bool graph_read_steps(Context *context, const Graph *graph, const Source *source,
                      GraphSteps *steps) {
    Arena *arena = context->arena;
    Reader reader = {.context = context,
                     .lexer = trace_lexer(arena, source),
                     .word = {.name = buf_new(arena), .count = buf_new(arena)}};
    for (uint32_t i = 0; i < graph->event_count; i++) {
        bool added = false;
        if (graph->events[i].name != NULL) {
            names_add(arena, &reader.event_names, str_of(graph->events[i].name), &added);
        }
        if (added) {
            VEC_PUSH(arena, &reader.event_numbers, graph->events[i].number);
        }
    }
    for (uint32_t i = 0; i < graph->flag_count; i++) {
        names_add(arena, &reader.flag_names, str_of(graph->flags[i].name), NULL);
    }
    bool is_valid = true;
    for (trace_lex(&reader.lexer); reader.lexer.kind != TRACE_END;) {
        if (reader.lexer.kind == TRACE_LINE_END) {
            trace_lex(&reader.lexer);
        } else {
            read_word(&reader);
            is_valid &= obey_word(&reader, steps);
        }
    }
    return is_valid;
}

void graph_add_step(Arena *arena, GraphSteps *steps, uint32_t event, uint32_t flags) {
    GraphStep *last = steps->count > 0 ? &VEC_LAST(steps) : NULL;
    if (last != NULL && last->event == event && last->flags == flags &&
        last->count < GRAPH_MAX_EVENT) {
        last->count++;
    } else {
        VEC_PUSH(arena, steps, (GraphStep){.event = event, .flags = flags, .count = 1});
    }
}

void graph_put_trace_name(Buf *out, const char *name) {
    bool is_bare = name[0] != '\0' && !is_digits(str_of(name));
    for (const char *at = name; *at != '\0' && is_bare; at++) {
        bool is_ascii = (unsigned char)*at < 0x80;
        is_bare = is_ascii ? *at == '_' || isalnum(*at) : blank_length(str_of(at)) == 0;
    }
    if (is_bare) {
        buf_put(out, name);
        return;
    }
    static const char escaped[] = "\\\"\n\r\t";
    buf_char(out, '"');
    for (const char *at = name; *at != '\0'; at++) {
        const char *special = strchr(escaped, *at);
        buf_put(out, special != NULL ? "\\" : "");
        buf_char(out, special != NULL ? "\\\"nrt"[special - escaped] : *at);
    }
    buf_char(out, '"');
}

static void put_flag_changes(Buf *out, const Graph *graph, uint32_t before, uint32_t after) {
    for (uint32_t flag = 0; flag < graph->flag_count; flag++) {
        if (((before ^ after) >> flag) & 1U) {
            buf_char(out, (after >> flag) & 1U ? '+' : '-');
            graph_put_trace_name(out, graph->flags[flag].name);
            buf_char(out, ' ');
        }
    }
}

const char *graph_steps_text(Arena *arena, const Graph *graph, const GraphSteps *steps,
                             bool by_name) {
    Buf out = buf_new(arena);
    for (size_t i = 0; i < steps->count; i++) {
        const GraphStep *step = &steps->items[i];
        const GraphEvent *event = graph_find_event(graph, step->event);
        buf_put(&out, i > 0 ? " " : "");
        put_flag_changes(&out, graph, i > 0 ? step[-1].flags : 0, step->flags);
        if (by_name && step->event != 0 && event != NULL && event->name != NULL) {
            graph_put_trace_name(&out, event->name);
        } else if (step->event > GRAPH_MAX_EVENT) {
            buf_put(&out, "?\"\"");
        } else {
            buf_integer(&out, step->event);
        }
        if (step->count != 1) {
            buf_printf(&out, "*%u", (unsigned)step->count);
        }
    }
    return buf_text(&out);
}

void graph_print_trace(Arena *arena, const Graph *graph, const GraphSteps *steps, Stream *out) {
    const GraphPlayer *player = graph_player(arena, graph);
    GraphState state = graph_start(player);
    int64_t tick = 0;
    for (size_t i = 0; i < steps->count; i++) {
        for (uint32_t left = steps->items[i].count; left > 0; left--) {
            graph_tick(player, &state, steps->items[i].event, steps->items[i].flags);
            animc_pose pose = graph_pose(player, &state);
            buf_integer(&out->buf, tick++);
            buf_char(&out->buf, '\t');
            buf_put(&out->buf, graph->motions[pose.motion].name);
            buf_char(&out->buf, '\t');
            buf_integer(&out->buf, pose.fill_length != 0 ? pose.fill_step : pose.frame);
            buf_put(&out->buf, pose.fill_length != 0 ? "\tfill\n" : "\tplay\n");
            if (!stream_drain(out)) {
                return;
            }
        }
    }
}
