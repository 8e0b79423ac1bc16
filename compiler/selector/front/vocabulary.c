// Reads vocabulary files. The built-in vocabulary is one too, so --conditions can say all it says.
//
//     file   = ( "{" "condition" WORD+ option* "}" )*
//     option = "{" ( "one" | "any" | "all" ) VALUE* "}" | "{" "exclusive" "}" | "{" "optional" "}"
//            | "{" ( "pattern" | "range" ) WORD? "}"
//            | "{" ( "state" | "semaphore" | "counter" ) "}"
#include "selector/front/vocabulary.h"

#include "base/diag.h"
#include "base/symbols.h"

#include <string.h>

#define ITEM_TYPES                                                                                 \
    " {exclusive} {any \"nothing\" \"small\" \"1hand\" \"2hands\" \"body\" \"flag\" \"pistol\""    \
    " \"smg\" \"rifle\" \"mgun\" \"bazooka\" \"flamer\"}}\n"

static const char built_in[] =
    "{condition human_stuff holding" ITEM_TYPES  //
    "{condition human_stuff mounting" ITEM_TYPES //
    "{condition human_stuff picking" ITEM_TYPES  //
    "{condition item_in_hand {any}}\n"
    "{condition human_throw_type {exclusive} {any \"forward\" \"side\" \"force\" \"mega\"}}\n"
    "{condition human_kill_flags\n"
    "    {all \"front\" \"back\" \"blast\" \"piercing\" \"go\" \"run\" \"cover_in_trench\"}}\n"
    "{condition linked {optional} {all}}\n"
    "{condition fsm_tags {optional} {all}}\n"
    "{condition place_mask {pattern seat}}\n"
    "{condition terrain_pp {exclusive}\n"
    "    {one \"ground\" \"swamp\" \"road\" \"deep_snow\" \"water\"}}\n"
    "{condition movement_mode {exclusive}\n"
    "    {one \"slow\" \"normal\" \"fast\" \"walk\" \"bow\" \"assault\" \"spot\" \"sneak\"}}\n"
    "{condition cover_type {one}}\n"
    "{condition throwing_range {range distance}}\n"
    "{condition have_enemy}\n"
    "{condition human_hold_strap}\n"
    "{condition able {one}}\n"
    "{condition human_after_move}\n"
    "{condition human_after_strafe}\n"
    "{condition human_after_move_or_strafe}\n"
    "{condition human_fsm_idle_state {state}}\n"
    "{condition human_fsm_state {state}}\n"
    "{condition human_fsm_idle_semaphore {semaphore}}\n"
    "{condition human_fsm_semaphore {semaphore}}\n"
    "{condition human_fsm_counter {counter}}\n";

// Each run of leading words is kept, so many words would cost their square.
#define PREDICATE_MAX_WORDS 8

static const char *const kind_keywords[] = {
    [PREDICATE_FLAG] = "flag",       [PREDICATE_ONE] = "one",
    [PREDICATE_ANY] = "any",         [PREDICATE_ALL] = "all",
    [PREDICATE_RANGE] = "range",     [PREDICATE_PATTERN] = "pattern",
    [PREDICATE_STATE] = "state",     [PREDICATE_SEMAPHORE] = "semaphore",
    [PREDICATE_COUNTER] = "counter",
};

typedef struct VocabularyReader {
    Context *context;
    Selector *selector;
    const Source *built_in;
    Names setters; // the generated ID_set_NAME functions so far
} VocabularyReader;

uint32_t vocabulary_predicate(Arena *arena, Selector *selector, const char *name) {
    bool added = false;
    uint32_t id = names_add(arena, &selector->predicate_names, str_of(name), &added);
    if (added) {
        VEC_PUSH(arena, &selector->predicates,
                 (Predicate){.name = names_text(&selector->predicate_names, id),
                             .kind = PREDICATE_ANY,
                             .optional = true});
    }
    return id;
}

bool vocabulary_is_operator(const GemNode *item) {
    return gem_is_word(item, "and") || gem_is_word(item, "or") || gem_is_word(item, "not");
}

static void refuse(VocabularyReader *reader, const GemNode *item, const char *expected) {
    diag_error(reader->context, item->span, "bad-vocabulary", "expected %s, but found %s", expected,
               gem_describe(reader->context->arena, item));
}

static bool lists_values(PredicateKind kind) {
    return kind == PREDICATE_ONE || kind == PREDICATE_ANY || kind == PREDICATE_ALL;
}

// Returns how many items of the option it used.
static size_t read_setter(VocabularyReader *reader, Predicate *predicate, const GemNode *option) {
    Arena *arena = reader->context->arena;
    bool named = option->count > 1 && option->items[1].kind == GEM_WORD;
    char *setter = str_lower(arena, str_of(named ? option->items[1].text : predicate->name));
    for (char *space = strchr(setter, ' '); space; space = strchr(space, ' ')) {
        *space = '_';
    }
    bool is_free = false;
    if (!predicate->setter) {
        names_add(arena, &reader->setters, str_of(setter), &is_free);
        predicate->setter = setter;
    } else {
        is_free = !named || strcmp(setter, predicate->setter) == 0;
    }
    if (!is_free) {
        diag_error(reader->context, option->span, "bad-vocabulary",
                   "'%s' cannot name the setter of '%s': the name is taken, or it has another",
                   setter, predicate->name);
    }
    return named ? 2 : 1;
}

static void read_kind(VocabularyReader *reader, Predicate *predicate, const GemNode *option,
                      PredicateKind kind) {
    if (predicate->declared && predicate->kind != kind &&
        !(lists_values(kind) && lists_values(predicate->kind))) {
        diag_error(reader->context, option->span, "bad-vocabulary",
                   "'%s' is already declared as {%s}", predicate->name,
                   kind_keywords[predicate->kind]);
        return;
    }
    predicate->kind = kind;
    predicate->declared = true;
    size_t used = 1;
    if (kind == PREDICATE_PATTERN || kind == PREDICATE_RANGE) {
        used = read_setter(reader, predicate, option);
    }
    for (; used < option->count; used++) {
        const GemNode *value = &option->items[used];
        if (!lists_values(kind) || (value->kind != GEM_STRING && value->kind != GEM_NUMBER)) {
            refuse(reader, value, lists_values(kind) ? "a value in quotes" : "'}'");
            return;
        }
        names_add(reader->context->arena, &predicate->values, str_of(value->text), NULL);
    }
}

static void read_option(VocabularyReader *reader, Predicate *predicate, const GemNode *option) {
    for (size_t kind = 0; kind < COUNT_OF(kind_keywords); kind++) {
        if (gem_is_block(option, kind_keywords[kind])) {
            read_kind(reader, predicate, option, (PredicateKind)kind);
            return;
        }
    }
    if (option->count == 1 && gem_is_block(option, "exclusive")) {
        predicate->exclusive = true;
    } else if (option->count == 1 && gem_is_block(option, "optional")) {
        predicate->optional = true;
    } else {
        refuse(reader, option,
               "{one ...}, {any ...}, {all ...}, {exclusive}, {optional}, {pattern}, {range}, "
               "{state}, {semaphore} or {counter}");
    }
}

static void record_symbols(VocabularyReader *reader, const Predicate *predicate, Span name) {
    static const char *const details[] = {
        [PREDICATE_FLAG] = "takes no value",
        [PREDICATE_ONE] = "takes one value",
        [PREDICATE_ANY] = "holds if any of its values does",
        [PREDICATE_ALL] = "holds if all of its values do",
        [PREDICATE_PATTERN] = "takes a name, in which * stands for any text",
        [PREDICATE_RANGE] = "takes the two ends of a range, both included",
        [PREDICATE_STATE] = "holds in the idle state that it names",
        [PREDICATE_SEMAPHORE] = "holds once the semaphore's blocking time has run out",
        [PREDICATE_COUNTER] = "takes a counter's name, then 'once', 'inc N of N' or 'get N of N'",
    };
    Span span = name.source != reader->built_in ? name : (Span){0};
    Symbol *symbol =
        symbol_define(reader->context, SYMBOL_PREDICATE, str_of(predicate->name), span);
    if (symbol == NULL) {
        return;
    }
    symbol->detail = details[predicate->kind];
    for (size_t i = 0; i < predicate->values.list.count; i++) {
        symbol = symbol_define(reader->context, SYMBOL_VALUE, predicate->values.list.items[i],
                               (Span){0});
        symbol->detail = predicate->name;
    }
}

static void read_declaration(VocabularyReader *reader, const GemNode *block) {
    Arena *arena = reader->context->arena;
    if (!gem_is_block(block, "condition") || block->count < 2 || block->items[1].kind != GEM_WORD) {
        refuse(reader, block, "{condition NAME ...}");
        return;
    }
    Buf name = buf_new(arena);
    size_t at = 1;
    for (; at < block->count && block->items[at].kind == GEM_WORD; at++) {
        if (at > PREDICATE_MAX_WORDS || vocabulary_is_operator(&block->items[at])) {
            refuse(reader, &block->items[at], "at most 8 words, none of them 'and', 'or' or 'not'");
            return;
        }
        if (at > 1) {
            names_add(arena, &reader->selector->predicate_prefixes, buf_str(&name), NULL);
            buf_char(&name, ' ');
        }
        buf_put(&name, str_lower(arena, str_of(block->items[at].text)));
    }
    uint32_t id = vocabulary_predicate(arena, reader->selector, buf_text(&name));
    Predicate *predicate = &reader->selector->predicates.items[id];
    if (!predicate->declared) {
        predicate->kind = PREDICATE_FLAG;
        predicate->optional = false;
    }
    for (; at < block->count; at++) {
        read_option(reader, predicate, &block->items[at]);
    }
    predicate->declared = true;
    record_symbols(reader, predicate, block->items[1].span);
    if ((predicate->exclusive || predicate->optional) && !lists_values(predicate->kind)) {
        diag_error(reader->context, block->span, "bad-vocabulary",
                   "{exclusive} and {optional} need {one}, {any} or {all} beside them");
    }
}

static void read_file(VocabularyReader *reader, const GemNode *file) {
    for (size_t i = 0; file && i < file->count; i++) {
        read_declaration(reader, &file->items[i]);
    }
}

void vocabulary_load(Context *context, Selector *selector, const SelectorOptions *options) {
    static const char *const fixed_setters[] = {"counter", "idle_state", "semaphore"};
    VocabularyReader reader = {.context = context, .selector = selector};
    for (size_t i = 0; i < COUNT_OF(fixed_setters); i++) {
        names_add(context->arena, &reader.setters, str_of(fixed_setters[i]), NULL);
    }
    reader.built_in = source_of_text(context->arena, "<built-in>", built_in, sizeof built_in - 1);
    read_file(&reader, gem_load_source(context, reader.built_in, &options->gem));
    if (options->conditions_path) {
        read_file(&reader, gem_load(context, options->conditions_path, &options->gem));
    }
}
