// Questions about nodes.
#include "gem/tree.h"

#include "gem/token.h"

Span gem_extent(Span opener) {
    const char *begin = span_text(opener).data;
    bool is_form = *begin == '(';
    GemToken token = {.end = begin};
    size_t depth = 0;
    do {
        token = gem_lex(token.end);
        depth += is_form ? token.kind == GEM_TOKEN_OPEN_PAREN : gem_token_opens_block(token);
        depth -=
            depth > 0 && token.kind == (is_form ? GEM_TOKEN_CLOSE_PAREN : GEM_TOKEN_CLOSE_BRACE);
    } while (depth > 0 && token.kind != GEM_TOKEN_END);
    opener.length = (uint32_t)(token.end - begin);
    return opener;
}

bool gem_is_word(const GemNode *node, const char *keyword) {
    return node->kind == GEM_WORD && str_is_any_case(str_of(node->text), keyword);
}

bool gem_is_block(const GemNode *node, const char *keyword) {
    return node->kind == GEM_BLOCK && node->count > 0 && gem_is_word(&node->items[0], keyword);
}

const char *gem_describe(Arena *arena, const GemNode *node) {
    switch (node->kind) {
    case GEM_WORD:
        return str_format(arena, "the word %s", node->text);
    case GEM_STRING:
        return str_format(arena, "the string \"%s\"", node->text);
    case GEM_NUMBER:
        return str_format(arena, "the number %s", node->text);
    default:
        break;
    }
    if (node->count == 0) {
        return "an empty block";
    }
    const GemNode *head = &node->items[0];
    return head->kind == GEM_WORD ? str_format(arena, "the block {%s ...}", head->text) : "a block";
}
