// What the editors of all languages share: fields, and replacements that respect lines.
#include "base/blank.h"
#include "live/play/edit.h"

#include <string.h>

void edit_add_field(Edit *edit, const char *name, FieldKind kind, Str value, const char *hint) {
    Arena *arena = edit->context->arena;
    VEC_PUSH(arena, &edit->fields, (Field){name, kind, str_copy(arena, value), hint, false});
}

void edit_set_field(Field *field, const char *value) {
    field->changed = field->changed || strcmp(field->value, value) != 0;
    field->value = value;
}

void edit_replace(Edit *edit, Span span, const char *text) {
    VEC_PUSH(edit->context->arena, &edit->replacements, (TextEdit){span, text});
}

// From the start of the span's first line to the end of its last, without the line end.
static Span lines_of(Span span) {
    const char *text = span.source->text;
    size_t begin = span.offset;
    while (begin > 0 && text[begin - 1] != '\n') {
        begin--;
    }
    size_t end = (size_t)span.offset + span.length;
    return span_at(span.source, begin, end + strcspn(text + end, "\n") - begin);
}

void edit_remove(Edit *edit, Span span) {
    Span lines = lines_of(span);
    if (str_trim(span_text(lines)).length == span.length) {
        lines.length += lines.offset + lines.length < span.source->length;
        span = lines;
    }
    edit_replace(edit, span, "");
}

void edit_add_line(Edit *edit, Span span, const char *line) {
    Span lines = lines_of(span);
    edit_replace(edit, span_at(span.source, (size_t)lines.offset + lines.length, 0),
                 str_format(edit->context->arena, "\n%s", line));
}

Str edit_indent_of(Span span) {
    Str line = span_text(lines_of(span));
    size_t length = 0;
    for (size_t blank; (blank = blank_length((Str){line.data + length, line.length - length}));) {
        length += blank;
    }
    return (Str){line.data, length};
}

void edit_refuse(Context *context, const char *why) {
    diag_error(context, (Span){0}, "edit-refused", "%s", why);
}
