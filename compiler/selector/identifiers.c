// Orders each set of names and gives its members their C identifiers.
#include "selector/layout.h"

#include "base/text/ident.h"
#include "side/tables.h"

#include <string.h>

static const char *const reserved[] = {"COUNT", "NONE", NULL};

typedef struct Keyed {
    const char *text;
    uint32_t id;
} Keyed;

static int compare_keyed(const void *a, const void *b) {
    return strcmp(((const Keyed *)a)->text, ((const Keyed *)b)->text);
}

uint32_t *layout_order(Arena *arena, const char *const *texts, size_t count) {
    Keyed *keyed = ARENA_ARRAY(arena, Keyed, count);
    for (uint32_t id = 0; id < count; id++) {
        keyed[id] = (Keyed){texts[id], id};
    }
    sort_stable(arena, keyed, count, sizeof *keyed, compare_keyed);
    uint32_t *order = ARENA_ARRAY(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        order[i] = keyed[i].id;
    }
    return order;
}

static const char **texts_of(Arena *arena, const Names *names, size_t room) {
    const char **texts = ARENA_ARRAY(arena, const char *, names->list.count + room);
    for (uint32_t id = 0; id < names->list.count; id++) {
        texts[id] = names_text(names, id);
    }
    return texts;
}

static NameSet ordered_set(Arena *arena, const Names *names) {
    size_t count = names->list.count;
    uint32_t *order = layout_order(arena, texts_of(arena, names, 0), count);
    uint32_t *rank = ARENA_ARRAY(arena, uint32_t, count);
    for (uint32_t place = 0; place < count; place++) {
        rank[order[place]] = place;
    }
    return (NameSet){.names = names, .count = count, .order = order, .rank = rank};
}

static NameSet plain_set(Arena *arena, const Names *names) {
    NameSet set = ordered_set(arena, names);
    set.idents = ident_assign(arena, texts_of(arena, names, 0), set.count, reserved);
    return set;
}

// Identifiers from a preferred spelling of each name. Where several prefer one spelling, the name
// with priority keeps it, and the others get the hash of their real name.
static NameSet preferred_set(Arena *arena, const Names *names, const char **preferred,
                             const bool *has_priority) {
    NameSet set = ordered_set(arena, names);
    Names distinct = {0};
    uint32_t *spelling_of = ARENA_ARRAY(arena, uint32_t, set.count);
    uint32_t *users = ARENA_ARRAY(arena, uint32_t, set.count);
    for (size_t id = 0; id < set.count; id++) {
        spelling_of[id] = names_add(arena, &distinct, str_of(preferred[id]), NULL);
        users[spelling_of[id]]++;
    }
    for (uint32_t id = 0; id < set.count; id++) {
        if (users[spelling_of[id]] > 1 && !has_priority[id]) {
            // No name holds this byte, so the result is like no other.
            preferred[id] = str_format(arena, "%s\xFF", names_text(names, id));
        }
    }
    set.idents = ident_assign(arena, preferred, set.count, reserved);
    return set;
}

// `place_mask "seat*"` is spelled place_mask_seat_any, and `height -1 1` height_minus_1_1.
static const char *spell_fact(Arena *arena, const Fact *fact, PredicateKind kind) {
    Buf out = buf_new(arena);
    for (const char *at = fact->text; *at != '\0'; at++) {
        if (*at == '*' && kind == PREDICATE_PATTERN) {
            buf_put(&out, "_any_");
        } else if (*at == '-' && kind == PREDICATE_RANGE) {
            buf_put(&out, "minus_");
        } else if (*at == ' ') {
            buf_char(&out, '_');
        } else if (*at != '"') {
            buf_char(&out, *at);
        }
    }
    return buf_text(&out);
}

static NameSet fact_set(Arena *arena, const Selector *selector) {
    const char **preferred = ARENA_ARRAY(arena, const char *, selector->facts.count);
    bool *is_one_word = ARENA_ARRAY(arena, bool, selector->facts.count);
    for (size_t id = 0; id < selector->facts.count; id++) {
        const Fact *fact = &selector->facts.items[id];
        preferred[id] = spell_fact(arena, fact, selector->predicates.items[fact->predicate].kind);
        is_one_word[id] = !strchr(fact->text, ' ');
    }
    return preferred_set(arena, &selector->fact_names, preferred, is_one_word);
}

static NameSet animation_set(Arena *arena, const Selector *selector) {
    const Names *names = &selector->animations;
    if (!selector->clips) {
        return plain_set(arena, names);
    }
    const char **preferred = texts_of(arena, names, 0);
    bool *has_id = ARENA_ARRAY(arena, bool, names->list.count);
    for (size_t id = 0; id < names->list.count; id++) {
        uint32_t row = names_find(&selector->clips->names, names->list.items[id]);
        const char *given = selector->clips->rows.items[row].id;
        has_id[id] = given != NULL;
        preferred[id] = given ? str_lower(arena, str_of(given)) : preferred[id];
    }
    return preferred_set(arena, names, preferred, has_id);
}

// Aliases are in the same enum as the requests, so both get their identifiers at once.
static void name_requests(Arena *arena, SelectorLayout *layout) {
    const Selector *selector = layout->selector;
    layout->requests = ordered_set(arena, &selector->request_keys);
    size_t count = layout->requests.count;
    const char **texts = texts_of(arena, &selector->request_keys, count);
    uint32_t *aliased = ARENA_ARRAY(arena, uint32_t, count);
    size_t alias_count = 0;
    for (uint32_t i = 0; i < selector->short_requests.count; i++) {
        uint32_t request = selector->short_requests.items[i];
        Str name = selector->short_names.list.items[i];
        if (request != NAME_NONE && names_find(&selector->request_keys, name) == NAME_NONE) {
            texts[count + alias_count] = name.data;
            aliased[alias_count++] = request;
        }
    }
    const char **idents = ident_assign(arena, texts, count + alias_count, reserved);
    const char **aliases = ARENA_ARRAY(arena, const char *, count);
    for (size_t i = 0; i < alias_count; i++) {
        aliases[aliased[i]] = idents[count + i];
    }
    layout->requests.idents = idents;
    layout->aliases = aliases;
}

void layout_name_sets(Arena *arena, SelectorLayout *layout) {
    const Selector *selector = layout->selector;
    name_requests(arena, layout);
    layout->facts = fact_set(arena, selector);
    layout->animations = animation_set(arena, selector);
    layout->counters = plain_set(arena, &selector->counters);
    layout->states = plain_set(arena, &selector->states);
    layout->semaphores = plain_set(arena, &selector->semaphores);
}
