// Collecting diagnostics. diag_print.c prints them.
#include "base/diag.h"

#include "base/hash.h"

// A message that quotes a huge token is cut to this many bytes.
enum { LONGEST_MESSAGE = 2000 };

static PRINTF_LIKE(2, 0) const
    char *format_message(Arena *arena, const char *format, va_list arguments) {
    Str message = str_of(str_vformat(arena, format, arguments));
    if (message.length <= LONGEST_MESSAGE) {
        return message.data;
    }
    message.length = LONGEST_MESSAGE;
    while (((uint8_t)message.data[message.length] & 0xC0) == 0x80 && message.length > 0) {
        message.length--;
    }
    return str_format(arena, "%.*s...", STR_ARG(message));
}

static PRINTF_LIKE(5, 0) void report(Context *context, Severity severity, Span span,
                                     const char *code, const char *format, va_list arguments) {
    Arena *arena = context->arena;
    Diagnostics *all = context->diagnostics;
    size_t *count = severity == SEVERITY_ERROR ? &all->error_count : &all->warning_count;
    all->last_dropped = true;
    if ((severity == SEVERITY_ERROR ? all->errors_kept : all->list.count - all->errors_kept) >=
        DIAG_MAX_PRINTED) {
        ++*count;
        return;
    }
    const char *message = format_message(arena, format, arguments);
    Hasher *hasher = hasher_new(arena);
    hasher_text(hasher, span.source ? span.source->path : "");
    hasher_integer(hasher, span.offset);
    hasher_text(hasher, message);
    uint64_t key = hasher_result(hasher);
    bool is_new = false;
    names_add(arena, &all->seen, (Str){(const char *)&key, sizeof key}, &is_new);
    ++*count;
    if (!is_new) {
        all->repeats++;
        return;
    }
    all->last_dropped = false;
    all->errors_kept += severity == SEVERITY_ERROR;
    VEC_PUSH(arena, &all->list,
             (Diagnostic){.severity = severity, .span = span, .code = code, .message = message});
}

void diag_error(Context *context, Span span, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(context, SEVERITY_ERROR, span, code, format, arguments);
    va_end(arguments);
}

static PRINTF_LIKE(4, 0) bool is_old_news(Context *context, Span span, const char *code,
                                          const char *format, va_list arguments) {
    Diagnostics *all = context->diagnostics;
    if (!all->learning && !all->known) {
        return false;
    }
    va_list copy;
    va_copy(copy, arguments);
    const char *message = format_message(context->arena, format, copy);
    va_end(copy);
    if (all->learning) {
        known_warnings_add(all->learning, span, code, message);
    }
    return all->learning || known_warnings_take(all->known, span, code, message);
}

void diag_warning(Context *context, Span span, const char *code, const char *format, ...) {
    context->diagnostics->last_dropped = true;
    va_list arguments;
    va_start(arguments, format);
    if (diag_is_on(context, code) && !is_old_news(context, span, code, format, arguments)) {
        report(context, SEVERITY_WARNING, span, code, format, arguments);
    }
    va_end(arguments);
}

void diag_trouble(Context *context, const char *code, const char *format, ...) {
    context->diagnostics->trouble = true;
    va_list arguments;
    va_start(arguments, format);
    report(context, SEVERITY_ERROR, (Span){0}, code, format, arguments);
    va_end(arguments);
}

static Diagnostic *last_kept(Context *context) {
    Diagnostics *all = context->diagnostics;
    return all->last_dropped || all->list.count == 0 ? NULL : &VEC_LAST(&all->list);
}

void diag_note(Context *context, Span span, const char *format, ...) {
    Diagnostic *last = last_kept(context);
    if (!last) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    Note note = {span, format_message(context->arena, format, arguments)};
    va_end(arguments);
    VEC_PUSH(context->arena, &last->notes, note);
}

// The one place in `span` that spells `wrong`. There is none if a macro put the name together.
static Span find_spelling(Span span, Str wrong) {
    Str text = span_text(span);
    Span found = {0};
    for (size_t at = 0; wrong.length != 0 && at + wrong.length <= text.length; at++) {
        if (!str_equal((Str){text.data + at, wrong.length}, wrong)) {
            continue;
        }
        if (found.source) {
            return (Span){0};
        }
        found = span_at(span.source, span.offset + at, wrong.length);
    }
    return found;
}

void diag_suggest(Context *context, const Names *known, Str wrong) {
    Diagnostic *last = last_kept(context);
    if (last) {
        last->suggestion = names_nearest(known, wrong);
        last->misspelt = last->suggestion ? find_spelling(last->span, wrong) : (Span){0};
    }
}

bool diag_is_on(const Context *context, const char *code) {
    const Diagnostics *all = context->diagnostics;
    return !all->all_silenced && names_find(&all->silenced, str_of(code)) == NAME_NONE;
}

size_t diag_error_count(const Context *context) {
    return context->diagnostics->error_count;
}

Severity diag_severity(const Context *context, const Diagnostic *diagnostic) {
    return context->diagnostics->warnings_are_errors ? SEVERITY_ERROR : diagnostic->severity;
}

Note *diag_notes(Arena *arena, const Diagnostic *diagnostic, size_t *count) {
    VEC(Note) notes = {0};
    for (const Origin *origin = diagnostic->span.origin; origin; origin = origin->site.origin) {
        VEC_PUSH(arena, &notes,
                 (Note){origin->site,
                        origin->macro
                            ? str_format(arena, "in macro '%s', called here", origin->macro)
                            : "in the file included here"});
    }
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        VEC_PUSH(arena, &notes, diagnostic->notes.items[i]);
    }
    if (diagnostic->suggestion) {
        VEC_PUSH(arena, &notes,
                 (Note){{0}, str_format(arena, "did you mean '%s'?", diagnostic->suggestion)});
    }
    *count = notes.count;
    return notes.items;
}

const Diagnostic **diag_shown(const Context *context, size_t *count, size_t *omitted) {
    const Diagnostics *all = context->diagnostics;
    const Diagnostic **shown = ARENA_ARRAY(context->arena, const Diagnostic *, DIAG_MAX_PRINTED);
    size_t room_for_warnings = DIAG_MAX_PRINTED - all->errors_kept;
    *count = 0;
    for (size_t i = 0; i < all->list.count; i++) {
        const Diagnostic *diagnostic = &all->list.items[i];
        if (diagnostic->severity == SEVERITY_WARNING) {
            if (room_for_warnings == 0) {
                continue;
            }
            room_for_warnings--;
        }
        shown[(*count)++] = diagnostic;
    }
    *omitted = all->error_count + all->warning_count - all->repeats - *count;
    return shown;
}
