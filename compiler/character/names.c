// Looks names up, and says what an unknown one is instead.
#include "character/linker.h"

typedef struct Kind {
    SymbolKind kind;
    const char *noun;
    const char *one;         // with its article
    const char *declaration; // how to declare one: the text before and after its name
    const char *declaration_end;
} Kind;

static const Kind kinds[] = {
    {SYMBOL_MOTION, "motion", "a motion", "motion", " { ... }"},
    {SYMBOL_GROUP, "group", "a group", "group", " = ..."},
    {SYMBOL_EVENT, "event", "an event", "event", ""},
    {SYMBOL_FLAG, "flag", "a flag", "flag", ""},
};

// NULL if they are unknown.
static const Names *names_of(const Linker *linker, SymbolKind kind) {
    switch (kind) {
    case SYMBOL_MOTION:
        return linker->motion_names;
    case SYMBOL_GROUP:
        return &linker->outline->groups.names;
    case SYMBOL_EVENT:
        return &linker->event_names;
    default:
        return &linker->outline->flags.names;
    }
}

static const Kind *kind_of(SymbolKind kind) {
    const Kind *found = kinds;
    while (found->kind != kind) {
        found++;
    }
    return found;
}

static const char *wrong_kind_hint(SymbolKind wanted, SymbolKind found) {
    if (found == SYMBOL_FLAG) {
        return "a flag is tested with 'if'";
    }
    if (found == SYMBOL_EVENT) {
        return "an event is matched with 'on'";
    }
    if (wanted == SYMBOL_MOTION) {
        return "a group stands only after 'from' and 'except', and in other groups";
    }
    return "to limit a rule to some motions, start it with 'from'";
}

static bool report_wrong_kind(Linker *linker, const Kind *wanted, CharacterWord name) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const Names *names = names_of(linker, kinds[i].kind);
        if (names != NULL && names_find(names, name.text) != NAME_NONE) {
            diag_error(linker->context, name.span, "wrong-kind", "'%.*s' is %s, not %s",
                       STR_ARG(name.text), kinds[i].one, wanted->one);
            diag_note(linker->context, (Span){0}, "%s",
                      wrong_kind_hint(wanted->kind, kinds[i].kind));
            return true;
        }
    }
    return false;
}

// `known` are the names to suggest.
static void report_unknown(Linker *linker, const Kind *wanted, const Names *known,
                           CharacterWord name) {
    Context *context = linker->context;
    // A keyword in a name's place has been reported, and a missing include may hold the name.
    bool is_keyword = !name.is_quoted && character_is_keyword(name.span);
    if (is_keyword || linker->outline->is_incomplete || report_wrong_kind(linker, wanted, name)) {
        return;
    }
    diag_error(context, name.span, str_format(context->arena, "unknown-%s", wanted->noun),
               "there is no %s '%.*s'", wanted->noun, STR_ARG(name.text));
    if (diag_error_count(context) > DIAG_MAX_PRINTED) {
        return;
    }
    if (names_nearest(known, name.text) != NULL) {
        diag_suggest(context, known, name.text);
    } else if (wanted->kind == SYMBOL_MOTION && linker->outline->graph != NULL) {
        diag_note(context, linker->outline->graph->span, "the motions are those of this graph");
    } else {
        diag_note(context, (Span){0}, "declare it with '%s %.*s%s'", wanted->declaration,
                  STR_ARG(span_text(name.span)), wanted->declaration_end);
    }
}

uint32_t link_name(Linker *linker, SymbolKind kind, CharacterWord name) {
    const Names *names = names_of(linker, kind);
    if (!character_has(name)) {
        return NAME_NONE;
    }
    symbol_refer(linker->context, kind, name.text, name.span);
    uint32_t number = names != NULL ? names_find(names, name.text) : NAME_NONE;
    if (number == NAME_NONE && names != NULL) {
        report_unknown(linker, kind_of(kind), names, name);
    }
    return number;
}

DraftMember link_member(Linker *linker, CharacterWord name) {
    const Names *groups = &linker->outline->groups.names;
    bool is_group = names_find(groups, name.text) != NAME_NONE;
    bool is_motion =
        linker->motion_names == NULL || names_find(linker->motion_names, name.text) != NAME_NONE;
    if (!is_group && !is_motion && diag_error_count(linker->context) < DIAG_MAX_PRINTED) {
        is_group = names_nearest(groups, name.text) != NULL;
    }
    return (DraftMember){
        name.span, link_name(linker, is_group ? SYMBOL_GROUP : SYMBOL_MOTION, name), is_group};
}
