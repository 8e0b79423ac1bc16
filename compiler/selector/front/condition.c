// Splits the words of an `if` into terms, and lowers each to facts or to a test of the state.
//
//     condition = conjunction ( "or" conjunction )*
//     conjunction = term ( "and"? term )*
//     term = "not"* PREDICATE argument*
#include "selector/front/reader.h"
#include "selector/front/vocabulary.h"
#include "selector/text.h"

// So that a range in hundredths fits 32 bits.
#define RANGE_LIMIT 20000000

// Looking for a near name scans a table, so only this many new names are looked at.
#define MAX_SPELLING_CHECKS 500

static Predicate *predicate_of(const Reader *reader, uint32_t id) {
    return &reader->selector->predicates.items[id];
}

static uint32_t add_fact(Reader *reader, Fact fact, Span span, bool *added) {
    Selector *selector = reader->selector;
    uint32_t id = reader_name(reader, &selector->fact_names, fact.text, span, "conditions", added);
    if (*added) {
        fact.text = names_text(&selector->fact_names, id);
        fact.implies = NAME_NONE;
        VEC_PUSH(reader->arena, &selector->facts, fact);
        VEC_PUSH(reader->arena, &reader->last_listed_in, NULL);
        VEC_PUSH(reader->arena, &predicate_of(reader, fact.predicate)->facts, id);
    }
    return id;
}

static void spell_value(Buf *out, const GemNode *value) {
    buf_char(out, ' ');
    if (value->kind == GEM_STRING) {
        selector_quote(out, value->text);
    } else {
        buf_put(out, value->text);
    }
}

static void warn_if_misspelt(Reader *reader, const Names *known, const char *name, Span span) {
    if (reader->selector->facts.count > MAX_SPELLING_CHECKS) {
        return;
    }
    const char *near = names_nearest(known, str_of(name));
    uint32_t predicate =
        near ? names_find(&reader->selector->predicate_names, str_of(near)) : NAME_NONE;
    bool of_predicates = known == &reader->selector->predicate_names;
    if (near && (!of_predicates || predicate_of(reader, predicate)->declared)) {
        diag_warning(reader->context, span, "misspelt-condition",
                     "'%s' is not in the vocabulary, and is taken as a fact of its own", name);
        diag_suggest(reader->context, known, str_of(name));
    }
}

uint32_t read_value(Reader *reader, uint32_t predicate_id, const GemNode *value) {
    const Predicate *predicate = predicate_of(reader, predicate_id);
    bool is_listed = names_find(&predicate->values, str_of(value->text)) != NAME_NONE;
    if (value->kind == GEM_NUMBER && predicate->declared && !is_listed) {
        diag_error(reader->context, value->span, "bad-argument",
                   "'%s' takes a value in quotes, not the number %s", predicate->name, value->text);
        return NAME_NONE;
    }
    bool is_unknown = !is_listed && predicate->values.list.count > 0;
    if (is_unknown && reader->strict) {
        diag_error(reader->context, value->span, "unknown-value", "'%s' has no value '%s'",
                   predicate->name, value->text);
        diag_suggest(reader->context, &predicate->values, str_of(value->text));
        return NAME_NONE;
    }
    reader->text.length = 0;
    buf_put(&reader->text, predicate->name);
    spell_value(&reader->text, value);
    Fact fact = {.text = buf_text(&reader->text), .predicate = predicate_id, .value = value->text};
    bool added = false;
    uint32_t id = add_fact(reader, fact, value->span, &added);
    if (added && is_unknown) {
        warn_if_misspelt(reader, &predicate->values, value->text, value->span);
    }
    return id;
}

// A term that tests one fact with no listed value.
static void test_fact(Reader *reader, Term *term, Fact fact) {
    bool added = false;
    uint32_t id = add_fact(reader, fact, term->span, &added);
    term->facts = arena_copy(reader->arena, &id, 1, sizeof id);
    term->fact_count = 1;
    term->text = reader->selector->facts.items[id].text;
}

static size_t count_arguments(Cursor cursor) {
    size_t count = 0;
    while (cursor_take(&cursor, GEM_STRING) || cursor_take(&cursor, GEM_NUMBER)) {
        count++;
    }
    return count;
}

static bool read_values(Reader *reader, Cursor *cursor, uint32_t predicate_id, Term *term) {
    const Predicate *predicate = predicate_of(reader, predicate_id);
    size_t count = count_arguments(*cursor);
    if (predicate->kind == PREDICATE_FLAG || (count == 0 && predicate->optional)) {
        test_fact(reader, term, (Fact){.text = predicate->name, .predicate = predicate_id});
        return true;
    }
    if (count == 0) {
        return reader_refuse(reader, cursor, "a value in quotes");
    }
    if (predicate->kind == PREDICATE_ONE || predicate->kind == PREDICATE_PATTERN) {
        count = 1;
    }
    uint32_t *facts = ARENA_ARRAY(reader->arena, uint32_t, count);
    term->facts = facts;
    for (size_t i = 0; i < count; i++) {
        uint32_t fact = read_value(reader, predicate_id, &cursor->block->items[cursor->at++]);
        if (fact != NAME_NONE && reader->last_listed_in.items[fact] != term) {
            reader->last_listed_in.items[fact] = term;
            facts[term->fact_count++] = fact;
        }
    }
    term->kind = predicate->kind == PREDICATE_ALL && term->fact_count > 1 ? TERM_ALL : TERM_ANY;
    return true;
}

static bool read_range(Reader *reader, Cursor *cursor, uint32_t predicate, Term *term) {
    int32_t ends[2] = {0};
    reader->text.length = 0;
    buf_put(&reader->text, predicate_of(reader, predicate)->name);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const GemNode *end = reader_expect(reader, cursor, GEM_NUMBER,
                                           i == 0 ? "the range's low end" : "the range's high end");
        if (!end) {
            return false;
        }
        if (end->number < -RANGE_LIMIT || end->number > RANGE_LIMIT) {
            diag_error(reader->context, end->span, "out-of-range",
                       "a range must lie between -%d and %d", RANGE_LIMIT, RANGE_LIMIT);
            return false;
        }
        ends[i] = (int32_t)reader_scaled(end->number, 100);
        buf_char(&reader->text, ' ');
        selector_decimal(&reader->text, ends[i], 2);
    }
    const char *text = buf_text(&reader->text);
    if (ends[0] > ends[1]) {
        diag_error(reader->context, term->span, "out-of-range",
                   "'%s' is an empty range; write the low end first", text);
        return false;
    }
    test_fact(reader, term,
              (Fact){.text = text, .predicate = predicate, .low = ends[0], .high = ends[1]});
    return true;
}

static bool read_subject(Reader *reader, Cursor *cursor, SymbolKind kind, Term *term) {
    const GemNode *name = reader_expect(reader, cursor, GEM_STRING, "a name in quotes");
    return name && reader_state_name(reader, kind, name, &term->subject);
}

// NAME ( "once" | ( "inc" | "get" ) INTEGER "of" INTEGER )
static bool read_counter(Reader *reader, Cursor *cursor, Term *term) {
    if (!read_subject(reader, cursor, SYMBOL_COUNTER, term)) {
        return false;
    }
    if (cursor_take_word(cursor, "once")) {
        term->kind = TERM_ONCE;
        return true;
    }
    term->kind = cursor_take_word(cursor, "inc") ? TERM_INC : TERM_GET;
    if (term->kind == TERM_GET && !cursor_take_word(cursor, "get")) {
        return reader_refuse(reader, cursor, "'once', 'inc N of N' or 'get N of N'");
    }
    return reader_integer(reader, cursor, "the counter's value", 0, &term->remainder) &&
           (cursor_take_word(cursor, "of") || reader_refuse(reader, cursor, "'of'")) &&
           reader_integer(reader, cursor, "the counter's cycle", 1, &term->modulus);
}

static bool read_arguments(Reader *reader, Cursor *cursor, uint32_t predicate, Term *term) {
    switch (predicate_of(reader, predicate)->kind) {
    case PREDICATE_RANGE:
        return read_range(reader, cursor, predicate, term);
    case PREDICATE_STATE:
        term->kind = TERM_STATE;
        return read_subject(reader, cursor, SYMBOL_IDLE_STATE, term);
    case PREDICATE_SEMAPHORE:
        term->kind = TERM_SEMAPHORE;
        return read_subject(reader, cursor, SYMBOL_SEMAPHORE, term);
    case PREDICATE_COUNTER:
        return read_counter(reader, cursor, term);
    default:
        return read_values(reader, cursor, predicate, term);
    }
}

static bool has_name(const Names *names, const char *name) {
    return names_find(names, str_of(name)) != NAME_NONE;
}

// A bare word belongs to the predicate only after words that the vocabulary continues.
static const char *read_predicate_name(Reader *reader, Cursor *cursor) {
    const Selector *selector = reader->selector;
    const char *name = str_lower(reader->arena, str_of(cursor->block->items[cursor->at++].text));
    while (has_name(&selector->predicate_prefixes, name)) {
        bool is_complete = has_name(&selector->predicate_names, name);
        const GemNode *word = cursor_peek(cursor);
        if (!word || word->kind != GEM_WORD || vocabulary_is_operator(word)) {
            if (!is_complete) {
                reader_refuse(reader, cursor, str_format(reader->arena, "a word for '%s'", name));
            }
            return is_complete ? name : NULL;
        }
        const char *longer =
            str_format(reader->arena, "%s %s", name, str_lower(reader->arena, str_of(word->text)));
        if (is_complete && !has_name(&selector->predicate_names, longer) &&
            !has_name(&selector->predicate_prefixes, longer)) {
            break;
        }
        name = longer;
        cursor->at++;
    }
    return name;
}

static uint32_t read_predicate(Reader *reader, Cursor *cursor, Span span) {
    const Names *known = &reader->selector->predicate_names;
    const char *name = read_predicate_name(reader, cursor);
    if (!name) {
        return NAME_NONE;
    }
    Span words = span;
    Span last_word = cursor->block->items[cursor->at - 1].span;
    if (last_word.source == span.source && last_word.origin == span.origin &&
        last_word.offset > span.offset) {
        words.length = last_word.offset + last_word.length - span.offset;
    }
    symbol_refer(reader->context, SYMBOL_PREDICATE, str_of(name), words);
    if (!has_name(known, name)) {
        if (reader->strict) {
            diag_error(reader->context, span, "unknown-predicate",
                       "unknown predicate '%s'; declare it in the --conditions file", name);
            diag_suggest(reader->context, known, str_of(name));
            return NAME_NONE;
        }
        warn_if_misspelt(reader, known, name, span);
    }
    return vocabulary_predicate(reader->arena, reader->selector, name);
}

static const char *spell_term(Reader *reader, const char *predicate, Cursor from, size_t end) {
    reader->text.length = 0;
    buf_put(&reader->text, predicate);
    for (; from.at < end; from.at++) {
        const GemNode *item = cursor_peek(&from);
        if (item->kind == GEM_WORD) {
            buf_printf(&reader->text, " %s", str_lower(reader->arena, str_of(item->text)));
        } else {
            spell_value(&reader->text, item);
        }
    }
    return str_copy(reader->arena, buf_str(&reader->text));
}

static bool read_term(Reader *reader, Cursor *cursor, Term *term) {
    while (cursor_take_word(cursor, "not")) {
        term->negated = !term->negated;
    }
    const GemNode *first = cursor_peek(cursor);
    if (!first || first->kind != GEM_WORD || vocabulary_is_operator(first)) {
        return reader_refuse(reader, cursor, "a condition");
    }
    term->span = first->span;
    uint32_t predicate = read_predicate(reader, cursor, first->span);
    Cursor arguments = *cursor;
    if (predicate == NAME_NONE || !read_arguments(reader, cursor, predicate, term)) {
        return false;
    }
    if (!term->text) {
        term->text =
            spell_term(reader, predicate_of(reader, predicate)->name, arguments, cursor->at);
    }
    if (count_arguments(*cursor) > 0) {
        const GemNode *extra = cursor_peek(cursor);
        diag_error(reader->context, extra->span, "bad-argument",
                   "'%s' takes no further value, but %s follows", term->text,
                   gem_describe(reader->arena, extra));
        return false;
    }
    for (size_t i = 0; i < term->fact_count; i++) {
        reader->selector->facts.items[term->facts[i]].tested = true;
    }
    return true;
}

static bool at_condition_end(const Cursor *cursor) {
    return !cursor_peek(cursor) || cursor_peek(cursor)->kind == GEM_BLOCK;
}

bool read_condition(Reader *reader, Cursor *cursor, Condition *condition) {
    size_t most_terms = 1;
    for (Cursor ahead = *cursor; !at_condition_end(&ahead); ahead.at++) {
        const GemNode *item = cursor_peek(&ahead);
        most_terms += ahead.at > cursor->at && item->kind == GEM_WORD;
    }
    Term *terms = ARENA_ARRAY(reader->arena, Term, most_terms);
    *condition = (Condition){.terms = terms, .count = 1};
    bool is_read = read_term(reader, cursor, terms);
    const GemNode *first_or = NULL;
    bool has_and = false;
    while (is_read && !at_condition_end(cursor)) {
        const GemNode *joint = cursor_peek(cursor);
        Term *term = &terms[condition->count++];
        term->after_or = cursor_take_word(cursor, "or");
        if (!term->after_or) {
            cursor_take_word(cursor, "and");
            has_and = true;
        } else if (!first_or) {
            first_or = joint;
        }
        is_read = read_term(reader, cursor, term);
    }
    if (is_read && first_or && has_and) {
        diag_warning(reader->context, first_or->span, "mixed-and-or",
                     "this condition has both 'and' and 'or'; 'and' is taken to bind tighter");
    }
    while (!at_condition_end(cursor)) {
        cursor->at++;
    }
    return is_read;
}
