// Questions about nodes.
#include "gem/tree.h"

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
