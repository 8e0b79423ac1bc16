// Stepping through a block's items, with the messages for those that do not fit.
#include "selector/front/reader.h"

Cursor cursor_open(const GemNode *block) {
    return (Cursor){.block = block, .at = 1};
}

const GemNode *cursor_peek(const Cursor *cursor) {
    return cursor->at < cursor->block->count ? &cursor->block->items[cursor->at] : NULL;
}

const GemNode *cursor_take(Cursor *cursor, GemKind kind) {
    const GemNode *item = cursor_peek(cursor);
    if (!item || item->kind != kind) {
        return NULL;
    }
    cursor->at++;
    return item;
}

bool cursor_take_word(Cursor *cursor, const char *keyword) {
    const GemNode *item = cursor_peek(cursor);
    return item && gem_is_word(item, keyword) && cursor_take(cursor, GEM_WORD);
}

bool reader_refuse(Reader *reader, const Cursor *cursor, const char *expected) {
    const GemNode *item = cursor_peek(cursor);
    if (item) {
        diag_error(reader->context, item->span, "unexpected-item", "expected %s, but found %s",
                   expected, gem_describe(reader->arena, item));
    } else {
        const GemNode *last = &cursor->block->items[cursor->at - 1];
        diag_error(reader->context, last->span, "missing-item", "expected %s after %s", expected,
                   gem_describe(reader->arena, last));
    }
    return false;
}

const GemNode *reader_expect(Reader *reader, Cursor *cursor, GemKind kind, const char *expected) {
    const GemNode *item = cursor_take(cursor, kind);
    if (!item) {
        reader_refuse(reader, cursor, expected);
    }
    return item;
}

bool reader_expect_end(Reader *reader, const Cursor *cursor) {
    return !cursor_peek(cursor) || reader_refuse(reader, cursor,
                                                 str_format(reader->arena, "the '}' of {%s ...}",
                                                            cursor->block->items[0].text));
}

bool reader_integer(Reader *reader, Cursor *cursor, const char *what, uint32_t least,
                    uint32_t *value) {
    const GemNode *item = reader_expect(reader, cursor, GEM_NUMBER, what);
    if (!item) {
        return false;
    }
    if (!item->is_integer) {
        diag_error(reader->context, item->span, "not-an-integer",
                   "%s must be an integer, written without a point or arithmetic, not %s", what,
                   item->text);
        return false;
    }
    if (item->number < least || item->number > INT32_MAX) {
        diag_error(reader->context, item->span, "out-of-range",
                   "%s must be from %u to 2147483647, not %s", what, (unsigned)least, item->text);
        return false;
    }
    *value = (uint32_t)item->number;
    return true;
}

void reader_unknown_block(Reader *reader, const GemNode *item, const char *const *keywords) {
    Buf expected = buf_new(reader->arena);
    for (size_t i = 0; keywords[i]; i++) {
        const char *joint = keywords[i + 1] ? ", " : " or ";
        buf_printf(&expected, "%s{%s}", i > 0 ? joint : "", keywords[i]);
    }
    if (item->kind != GEM_BLOCK || item->count == 0 || item->items[0].kind != GEM_WORD) {
        diag_error(reader->context, item->span, "unexpected-item", "expected %s, but found %s",
                   buf_text(&expected), gem_describe(reader->arena, item));
        return;
    }
    const GemNode *keyword = &item->items[0];
    diag_error(reader->context, keyword->span, "unknown-block",
               "unknown block '%s'; here it can be %s", keyword->text, buf_text(&expected));
    if (diag_error_count(reader->context) <= DIAG_MAX_PRINTED) {
        Names known = {0};
        for (size_t i = 0; keywords[i]; i++) {
            names_add(reader->arena, &known, str_of(keywords[i]), NULL);
        }
        diag_suggest(reader->context, &known, str_of(keyword->text));
    }
}

uint32_t reader_name(Reader *reader, Names *names, const char *name, Span span, const char *what,
                     bool *added) {
    uint32_t id = names_add(reader->arena, names, str_of(name), added);
    bool is_first_over = false;
    if (id == SELECTOR_MAX_NAMES) {
        names_add(reader->arena, &reader->limits_passed, str_of(what), &is_first_over);
    }
    if (is_first_over) {
        diag_error(reader->context, span, "limit", "more than %d %s, which is the limit",
                   SELECTOR_MAX_NAMES, what);
    }
    return id;
}

bool reader_state_name(Reader *reader, SymbolKind kind, const GemNode *name, uint32_t *id) {
    Names *names = &reader->selector->counters;
    const char *what = "counters";
    if (kind == SYMBOL_IDLE_STATE) {
        names = &reader->selector->states;
        what = "idle states";
    } else if (kind == SYMBOL_SEMAPHORE) {
        names = &reader->selector->semaphores;
        what = "semaphores";
    }
    if (name->text[0] == '\0') {
        diag_error(reader->context, name->span, "empty-name", "%s need a name, and this is empty",
                   what);
        return false;
    }
    symbol_refer(reader->context, kind, str_of(name->text), name->span);
    *id = reader_name(reader, names, name->text, name->span, what, NULL);
    return true;
}

int64_t reader_scaled(double number, double scale) {
    const double half = 0.500001; // 5.005 is stored as a little less
    return (int64_t)(number * scale + (number < 0 ? -half : half));
}
