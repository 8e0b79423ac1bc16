#include "character/review/lint.h"

#include "graph/review/review.h"
#include "selector/review/lint.h"

static void add_names(Arena *arena, const CharacterWords *words, Names *names) {
    for (size_t i = 0; i < words->count; i++) {
        names_add(arena, names, words->items[i].text, NULL);
    }
}

// A group from an include may serve other characters.
static void lint_groups(Context *context, const CharacterOutline *outline) {
    Names used = {0};
    for (size_t i = 0; i < outline->shared_rules.count; i++) {
        add_names(context->arena, &outline->shared_rules.items[i]->rule->from.names, &used);
        add_names(context->arena, &outline->shared_rules.items[i]->rule->except.names, &used);
    }
    for (size_t i = 0; i < outline->groups.statements.count; i++) {
        add_names(context->arena, &outline->groups.statements.items[i]->words, &used);
    }
    for (size_t i = 0; i < outline->groups.words.count; i++) {
        CharacterWord name = outline->groups.words.items[i];
        if (name.span.source == outline->source && names_find(&used, name.text) == NAME_NONE) {
            diag_warning(context, name.span, "unused-group",
                         "the group '%.*s' is unused: no 'from' rule has it", STR_ARG(name.text));
        }
    }
}

static void lint_bodies(Context *context, const Character *character) {
    const Selector *selector = character->selector;
    for (size_t i = 0; i < selector->results.count; i++) {
        const Result *result = &selector->results.items[i];
        if (result->body.upper != result->body.lower && result->body.upper != NAME_NONE) {
            diag_warning(
                context, result->span, "no-upper-mask",
                "this plays '%s' on the upper body, but no mask says which bones those are",
                names_text(&selector->animations, result->body.upper));
            diag_note(context, character->outline->selectors.items[0].span,
                      "add 'mask " CHARACTER_UPPER_MASK " = BONE' to the character");
            return;
        }
    }
}

void character_lint(Context *context, const Character *character) {
    if (character->graph != NULL) {
        graph_lint(context, (ReviewedGraph){character->declared_graph, character->chosen});
        lint_groups(context, character->outline);
    }
    if (character->selector != NULL) {
        selector_lint(context, character->selector);
    }
    if (character->selector != NULL && character->bone_clips != NULL &&
        !character->has_upper_mask) {
        lint_bodies(context, character);
    }
}
