// What may come next in a selector, going by the blocks and forms that are open at the cursor.
#include "live/lsp/complete.h"

#include "gem/token.h"
#include "selector/front/vocabulary.h"

#include <string.h>

static const char rule_keywords[] = "if anm random_select switch_by_counter pose walk idle type";

// What a block holds: the kind of its names, and the keywords of the blocks inside it.
typedef struct BlockContents {
    const char *keyword;
    uint32_t kinds;
    const char *children;
} BlockContents;

static const BlockContents contents[] = {
    {"anm", SYMBOL_BIT(SYMBOL_ANIMATION), NULL},
    {"weight", SYMBOL_BIT(SYMBOL_ANIMATION), NULL},
    {"walk", SYMBOL_BIT(SYMBOL_ANIMATION), NULL},
    {"aim", SYMBOL_BIT(SYMBOL_ANIMATION), NULL},
    {"fire", SYMBOL_BIT(SYMBOL_ANIMATION), NULL},
    {"idle", SYMBOL_BIT(SYMBOL_ANIMATION), "run state semaphore"},
    {"pose", 0, "aim fire idle"},
    {"pick", SYMBOL_BIT(SYMBOL_ANIMATION), "aim fire idle anm"},
    {"common", SYMBOL_BIT(SYMBOL_ANIMATION), "aim fire idle anm"},
    {"random_select", 0, "weight"},
    {"switch_by_counter", SYMBOL_BIT(SYMBOL_COUNTER), "common pick"},
    {"run", SYMBOL_BIT(SYMBOL_REQUEST), NULL},
    {"state", SYMBOL_BIT(SYMBOL_IDLE_STATE), NULL},
    {"semaphore", SYMBOL_BIT(SYMBOL_SEMAPHORE), NULL},
    {"type", SYMBOL_BIT(SYMBOL_VALUE), NULL},
};

// A block or form that is open at the cursor.
typedef struct OpenGroup {
    bool is_form;
    size_t tokens;     // so far, not counting those of the groups inside it
    Str keyword;       // its first token
    Str last_words[2]; // the last two words before the cursor or before a run of values
} OpenGroup;

typedef VEC(OpenGroup) OpenGroups;

static void add_token(Arena *arena, OpenGroups *open, GemToken token) {
    OpenGroup *group = &VEC_LAST(open);
    if (gem_token_opens_block(token) || token.kind == GEM_TOKEN_OPEN_PAREN) {
        group->tokens++;
        VEC_PUSH(arena, open, (OpenGroup){.is_form = token.kind == GEM_TOKEN_OPEN_PAREN});
    } else if (token.kind == GEM_TOKEN_CLOSE_BRACE || token.kind == GEM_TOKEN_CLOSE_PAREN) {
        open->count -= open->count > 1;
    } else if (group->tokens++ == 0) {
        group->keyword = gem_token_text(token);
    } else if (token.kind == GEM_TOKEN_WORD) {
        group->last_words[0] = group->last_words[1];
        group->last_words[1] = gem_token_text(token);
    }
}

// NULL for an `if`, a request and a form, which all hold rules. A request may be named like a
// keyword.
static const BlockContents *contents_of(const OpenGroups *open, size_t level, bool is_fragment) {
    for (size_t i = 0; (level > 1 || is_fragment) && i < COUNT_OF(contents); i++) {
        if (!open->items[level].is_form &&
            str_is_any_case(open->items[level].keyword, contents[i].keyword)) {
            return &contents[i];
        }
    }
    return NULL;
}

static bool has_values(const Symbols *symbols, const char *predicate) {
    for (size_t i = 0; i < symbols->definitions.count; i++) {
        const Symbol *symbol = &symbols->definitions.items[i];
        if (symbol->kind == SYMBOL_VALUE && strcmp(symbol->detail, predicate) == 0) {
            return true;
        }
    }
    return false;
}

static void expect_in_condition(Arena *arena, const OpenGroup *group, const Symbols *symbols,
                                Expected *expected) {
    const char *last = str_lower(arena, group->last_words[1]);
    const char *both = str_format(arena, "%s %s", str_lower(arena, group->last_words[0]), last);
    expected->predicate = has_values(symbols, both) ? both : last;
    expected->kinds = SYMBOL_BIT(SYMBOL_VALUE);
    if (str_ends_with(str_of(last), "_counter")) {
        expected->kinds |= SYMBOL_BIT(SYMBOL_COUNTER);
    } else if (str_ends_with(str_of(last), "_state")) {
        expected->kinds |= SYMBOL_BIT(SYMBOL_IDLE_STATE);
    } else if (str_ends_with(str_of(last), "_semaphore")) {
        expected->kinds |= SYMBOL_BIT(SYMBOL_SEMAPHORE);
    }
    if (!expected->is_in_quotes) {
        expected->kinds |= SYMBOL_BIT(SYMBOL_PREDICATE);
        expected->keywords = "and or not";
    }
}

static void expect_in_groups(Arena *arena, const OpenGroups *open, const Symbols *symbols,
                             Expected *expected) {
    size_t level = open->count - 1;
    const OpenGroup *group = &open->items[level];
    if (level == 0) {
        return;
    }
    if (group->is_form && group->tokens == 0) {
        expected->kinds = SYMBOL_BIT(SYMBOL_MACRO);
        expected->keywords = "include define mod";
    } else if (group->is_form) {
        expected->kinds = group->tokens == 1 && str_is_any_case(group->keyword, "include")
                              ? SYMBOL_BIT(SYMBOL_FILE)
                              : 0;
    } else if (group->tokens == 0) {
        const BlockContents *parent = contents_of(open, level - 1, false);
        expected->keywords = parent ? parent->children : rule_keywords;
    } else if (str_is_any_case(group->keyword, "if")) {
        expect_in_condition(arena, group, symbols, expected);
    } else {
        const BlockContents *own = contents_of(open, level, true);
        expected->kinds = own ? own->kinds : 0;
        expected->predicate = TYPE_PREDICATE;
    }
}

Expected lsp_expected_in_gem(Arena *arena, const Source *before, const Symbols *symbols) {
    Expected expected = {.start = before->length, .needs_quotes = true};
    const char *cursor = before->text + before->length;
    const char *gap = before->text; // after the last token
    OpenGroups open = {0};
    VEC_PUSH(arena, &open, (OpenGroup){0});
    for (GemToken token = gem_lex(gap); token.kind != GEM_TOKEN_END; token = gem_lex(gap)) {
        gap = token.end;
        if (token.end == cursor &&
            (token.kind == GEM_TOKEN_WORD || token.kind == GEM_TOKEN_OPEN_STRING)) {
            expected.is_in_quotes = token.kind == GEM_TOKEN_OPEN_STRING;
            expected.start = (size_t)(token.begin - before->text) + expected.is_in_quotes;
        } else {
            add_token(arena, &open, token);
        }
    }
    const char *comment = strrchr(gap, ';');
    if (!comment || strchr(comment, '\n')) {
        expect_in_groups(arena, &open, symbols, &expected);
    }
    return expected;
}
