// Turns the operands of `explain` into input for `run`, mending what a shell does to them: it
// splits a line at spaces and takes the quotes off values.
//
//     stand have_enemy human_stuff holding smg   ->   stand: have_enemy, human_stuff holding "smg"
#include "selector/review/explain.h"

#include "selector/text.h"

#include <string.h>

typedef struct Line {
    const Selector *selector;
    Buf text;
    Buf predicate; // the words so far of a fact that may still take more
    bool has_request;
    const char *separator; // what comes before the next fact
} Line;

static const Predicate *find_predicate(const Selector *selector, Str name) {
    uint32_t id = names_find(&selector->predicate_names, name);
    return id != NAME_NONE ? &selector->predicates.items[id] : NULL;
}

static bool starts_fact(const Selector *selector, Str word) {
    return find_predicate(selector, word) != NULL ||
           names_find(&selector->predicate_prefixes, word) != NAME_NONE;
}

// Whether the word is the value of the fact at hand; if so it is added.
static bool add_value(Line *line, Str word) {
    Arena *arena = line->text.arena;
    const Selector *selector = line->selector;
    const Predicate *predicate = find_predicate(selector, buf_str(&line->predicate));
    if (predicate == NULL || predicate->kind == PREDICATE_FLAG ||
        (predicate->optional && starts_fact(selector, word))) {
        return false;
    }
    const char *value = str_copy(arena, word);
    const char *bare = str_format(arena, "%s %s", predicate->name, value);
    bool as_it_is = value[0] == '"' || predicate->kind == PREDICATE_RANGE ||
                    names_find(&selector->fact_names, str_of(bare)) != NAME_NONE;
    buf_printf(&line->text, " %s", as_it_is ? value : selector_quoted(arena, value));
    line->predicate.length = 0;
    return true;
}

static void add_word(Line *line, Str word) {
    if (!line->has_request) {
        buf_append(&line->text, word);
        line->has_request = true;
        line->separator = ": ";
        return;
    }
    if (add_value(line, word)) {
        return;
    }
    bool continues = word.data[0] == '"' || names_find(&line->selector->predicate_prefixes,
                                                       buf_str(&line->predicate)) != NAME_NONE;
    buf_printf(&line->text, "%s%.*s", continues ? " " : line->separator, STR_ARG(word));
    line->separator = ", ";
    line->predicate.length = continues ? line->predicate.length : 0;
    buf_printf(&line->predicate, "%s%.*s", continues ? " " : "", STR_ARG(word));
}

static size_t word_length(const char *text) {
    if (*text != '"') {
        return strcspn(text, " \t,:\"");
    }
    size_t length = 1;
    while (text[length] != '\0' && text[length] != '"') {
        length += text[length] == '\\' && text[length + 1] != '\0' ? 2 : 1;
    }
    return length + (text[length] == '"');
}

static void add_operand(Line *line, const char *text) {
    while (*text != '\0') {
        size_t length = word_length(text);
        if (length > 0) {
            add_word(line, (Str){text, length});
        } else if (*text == ',') {
            line->predicate.length = 0;
        }
        text += length > 0 ? length : 1;
    }
}

const char *selector_input_of_words(Arena *arena, const Selector *selector,
                                    const char *const *words, size_t count) {
    Buf input = buf_new(arena);
    Line line = {.selector = selector, .text = buf_new(arena), .predicate = buf_new(arena)};
    buf_put(&line.predicate, "");
    for (size_t i = 0; i < count; i++) {
        if (words[i][0] == '@' || strchr(words[i], '\n') != NULL) {
            buf_printf(&input, "%s\n", words[i]);
        } else if (!line.has_request &&
                   names_find(&selector->short_names, str_of(words[i])) != NAME_NONE) {
            bool plain = true;
            for (const char *at = words[i]; *at != '\0'; at++) {
                plain = plain && selector_is_word_byte(*at);
            }
            add_word(&line,
                     str_of(plain && *words[i] ? words[i] : selector_quoted(arena, words[i])));
        } else {
            add_operand(&line, words[i]);
        }
    }
    buf_put(&input, buf_text(&line.text));
    return buf_text(&input);
}
