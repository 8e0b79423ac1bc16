// Diagnostics as text:
//
//     hero.moa:9:2: error: unknown motion 'jmup' [unknown-motion]
//        9 |     "jmup", 4, -1, 0
//          |     ^~~~~~
//     animc: note: did you mean 'jump'?
#include "base/diag.h"

#include "base/text/unicode.h"

// Bytes shown on each side of the caret in a very long line.
enum { LINE_REACH = 120, TAB_WIDTH = 4 };

typedef struct Printer {
    Buf *out;
    bool colour;
} Printer;

static void paint(const Printer *printer, const char *code) {
    if (printer->colour) {
        buf_printf(printer->out, "\x1B[%sm", code);
    }
}

// Returns the columns used. Control characters are replaced, so a file cannot drive the terminal.
static size_t put_visible(Buf *out, Str text) {
    size_t start = out->length;
    for (size_t at = 0; at < text.length;) {
        uint32_t character = utf8_next(text, &at);
        if (character == '\t') {
            buf_repeat(out, ' ', TAB_WIDTH);
        } else {
            bool control = character < ' ' || (character >= 0x7F && character < 0xA0);
            utf8_put(out, control ? UNICODE_REPLACEMENT : character);
        }
    }
    return out->length == start ? 0 : unicode_width((Str){out->data + start, out->length - start});
}

static bool inside_character(const char *text) {
    return ((uint8_t)*text & 0xC0) == 0x80;
}

static void print_source_line(const Printer *printer, Span span, const char *colour) {
    const char *text = span.source->text;
    size_t length = span.source->length;
    size_t caret = span.offset < length ? span.offset : length;
    size_t begin = caret;
    while (begin > 0 && text[begin - 1] != '\n' &&
           (caret - begin < LINE_REACH || inside_character(text + begin))) {
        begin--;
    }
    size_t end = caret;
    while (end < length && text[end] != '\n' &&
           (end - caret < LINE_REACH || inside_character(text + end))) {
        end++;
    }
    size_t marked_end = span.length < end - caret ? caret + span.length : end;

    Buf *out = printer->out;
    size_t margin = out->length;
    buf_printf(out, "%5u ", span_position(span).line);
    margin = out->length - margin;
    buf_put(out, "| ");
    size_t before = begin > 0 && text[begin - 1] != '\n' ? put_visible(out, str_of("...")) : 0;
    before += put_visible(out, (Str){text + begin, caret - begin});
    size_t marked = put_visible(out, (Str){text + caret, marked_end - caret});
    put_visible(out, (Str){text + marked_end, end - marked_end});
    buf_put(out, end < length && text[end] != '\n' ? "...\n" : "\n");

    buf_repeat(out, ' ', margin);
    buf_put(out, "| ");
    buf_repeat(out, ' ', before);
    paint(printer, colour);
    buf_char(out, '^');
    buf_repeat(out, '~', marked > 0 ? marked - 1 : 0);
    paint(printer, "0");
    buf_char(out, '\n');
}

static void print_item(const Printer *printer, Note item, const char *label, const char *colour,
                       const char *code) {
    Buf *out = printer->out;
    const Source *source = item.span.source;
    paint(printer, "1");
    put_visible(out, str_of(source ? source->path : "animc"));
    if (source && source->encoding) {
        Position position = span_position(item.span);
        buf_printf(out, ":%u:%u", position.line, position.column);
    }
    buf_put(out, ": ");
    paint(printer, colour);
    buf_printf(out, "%s: ", label);
    paint(printer, "0");
    if (source && !source->encoding) {
        buf_printf(out, "at byte %u: ", item.span.offset);
    }
    put_visible(out, str_of(item.message));
    if (code) {
        buf_printf(out, " [%s]", code);
    }
    buf_char(out, '\n');
    if (source && source->encoding) {
        print_source_line(printer, item.span, colour);
    }
}

void diag_print(const Context *context, bool colour, Buf *out) {
    const Printer printer = {out, colour};
    size_t count = 0;
    size_t omitted = 0;
    const Diagnostic **shown = diag_shown(context, &count, &omitted);
    for (size_t i = 0; i < count; i++) {
        bool error = diag_severity(context, shown[i]) == SEVERITY_ERROR;
        print_item(&printer, (Note){shown[i]->span, shown[i]->message}, error ? "error" : "warning",
                   error ? "1;31" : "1;35", shown[i]->code);
        size_t note_count = 0;
        const Note *notes = diag_notes(context->arena, shown[i], &note_count);
        for (size_t j = 0; j < note_count; j++) {
            print_item(&printer, notes[j], "note", "1;36", NULL);
        }
    }
    if (omitted != 0) {
        buf_printf(out, "animc: %zu more %s not shown\n", omitted,
                   omitted == 1 ? "diagnostic" : "diagnostics");
    }
}
