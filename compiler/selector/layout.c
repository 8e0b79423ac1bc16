// Collects what the resolved rules use: each request's facts, the results that need a row of
// their own, and the distinct random_selects. Rows are named after what they hold.
#include "selector/layout.h"

#include "base/hash.h"
#include "selector/eval.h"

#include <inttypes.h>
#include <string.h>

// A C compiler's time grows with the square of a function's size, so past this many requests the
// switch is cut into parts, of the second number on average.
#define MOST_REQUESTS_IN_ONE_PART 400
#define REQUESTS_IN_A_PART 32

typedef struct Collector {
    Arena *arena;
    SelectorLayout *layout;
    bool *is_used;       // by result id
    uint32_t *last_user; // by fact id: the last request that listed it, + 1
    uint32_t request;
    VEC(uint32_t) needs;
} Collector;

// A row's name before it is known to be distinct.
typedef struct RowName {
    const char *stem;
    bool shows_hash; // the stem alone does not say all that the row holds
    uint64_t hash;
} RowName;

static Str draw_key(Arena *arena, const Rule *random) {
    uint32_t *key = ARENA_ARRAY(arena, uint32_t, 2 * random->entry_count);
    for (size_t i = 0; i < random->entry_count; i++) {
        key[2 * i] = random->entries[i].bound;
        key[2 * i + 1] = random->entries[i].result;
    }
    return (Str){(const char *)key, 2 * random->entry_count * sizeof *key};
}

const Draw *layout_draw(Arena *arena, const SelectorLayout *layout, const Rule *random) {
    return &layout->draws.items[names_find(&layout->draw_keys, draw_key(arena, random))];
}

// A part starts at each request whose name has a certain hash. Cutting after every 32 would move
// requests between all later parts whenever one is added.
size_t layout_part_end(const SelectorLayout *layout, size_t begin) {
    const NameSet *requests = &layout->requests;
    for (size_t end = begin + 1;
         requests->count > MOST_REQUESTS_IN_ONE_PART && end < requests->count; end++) {
        if (hash32(requests->names->list.items[requests->order[end]]) % REQUESTS_IN_A_PART == 0) {
            return end;
        }
    }
    return requests->count;
}

static void collect_draw(Collector *collector, const Rule *random) {
    SelectorLayout *layout = collector->layout;
    bool added = false;
    names_add(collector->arena, &layout->draw_keys, draw_key(collector->arena, random), &added);
    if (added) {
        VEC_PUSH(collector->arena, &layout->draws,
                 (Draw){.entries = random->entries, .count = random->entry_count});
        layout->entry_count += random->entry_count;
        uint32_t total = random->entries[random->entry_count - 1].bound;
        layout->largest_bound = total > layout->largest_bound ? total : layout->largest_bound;
    }
}

static void collect_term(Collector *collector, const Term *term) {
    RuleFeatures *features = &collector->layout->features;
    features->tests_any |= term->kind == TERM_ANY && term->fact_count > 0;
    features->tests_all |= term->kind == TERM_ALL;
    features->tests_state |= term->kind == TERM_STATE;
    features->tests_semaphore |= term->kind == TERM_SEMAPHORE;
    features->uses_counter |= term_reads_counter(term);
    for (size_t i = 0; i < term->fact_count; i++) {
        uint32_t fact = term->facts[i];
        if (collector->last_user[fact] != collector->request + 1) {
            collector->last_user[fact] = collector->request + 1;
            VEC_PUSH(collector->arena, &collector->needs, fact);
        }
    }
}

static void collect_rules(Collector *collector, Rules rules) {
    for (size_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        for (size_t term = 0; term < rule->condition.count; term++) {
            collect_term(collector, &rule->condition.terms[term]);
        }
        collect_rules(collector, rule->body);
        for (size_t entry = 0; entry < rule->entry_count; entry++) {
            collector->is_used[rule->entries[entry].result] = true;
        }
        if (rule->kind == RULE_LEAF) {
            collector->is_used[rule->result] = true;
        } else if (rule->kind == RULE_RANDOM) {
            collect_draw(collector, rule);
        } else if (rule->kind == RULE_SWITCH) {
            collector->layout->features.uses_counter = true;
        }
    }
}

static int compare_ranks(const void *a, const void *b) {
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

Ids layout_sorted_facts(Arena *arena, const SelectorLayout *layout, const uint32_t *facts,
                        size_t count) {
    uint32_t *sorted = ARENA_ARRAY(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = layout->facts.rank[facts[i]];
    }
    sort_stable(arena, sorted, count, sizeof *sorted, compare_ranks);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = layout->facts.order[sorted[i]];
    }
    return (Ids){sorted, count};
}

static Ids collect_request(Collector *collector, uint32_t request) {
    const SelectorLayout *layout = collector->layout;
    collector->request = request;
    collector->needs.count = 0;
    collect_rules(collector, layout->selector->requests.items[request].resolved);
    return layout_sorted_facts(collector->arena, layout, collector->needs.items,
                               collector->needs.count);
}

// ---- Names of rows ----

static const char *animation_ident(const SelectorLayout *layout, Body body) {
    uint32_t animation = body.upper != NAME_NONE ? body.upper : body.lower;
    return animation != NAME_NONE ? layout->animations.idents[animation] : "EMPTY";
}

static bool has_speed(const Result *result, float speed) {
    return !(result->speed < speed) && !(result->speed > speed);
}

static RowName choice_name(Arena *arena, const SelectorLayout *layout, const Result *result) {
    RowName name = {.stem = animation_ident(layout, result->body),
                    .shows_hash = true,
                    .hash = hash64(str_of(result->text)) + 3 * hash64(str_of(result->meaning))};
    if (result->kind == RESULT_KEEP) {
        name.stem = "KEEP";
        name.shows_hash = false;
    } else if (result->kind == RESULT_TYPE) {
        name.stem = layout->facts.idents[result->fact];
        name.shows_hash = false;
    } else if (result->kind == RESULT_IDLE) {
        name.stem = result->run == NAME_NONE ? "IDLE" : layout->requests.idents[result->run];
    } else if (has_speed(result, -1.0F)) {
        name.stem = str_format(arena, "%s_REVERSED", name.stem);
        name.shows_hash = false;
    }
    return name;
}

static RowName draw_name(Arena *arena, const SelectorLayout *layout, const Draw *draw) {
    const Result *results = layout->selector->results.items;
    Hasher *hasher = hasher_new(arena);
    for (size_t i = 0; i < draw->count; i++) {
        hasher_integer(hasher, draw->entries[i].bound);
        hasher_text(hasher, results[draw->entries[i].result].meaning);
    }
    return (RowName){.stem = animation_ident(layout, results[draw->entries[0].result].body),
                     .shows_hash = true,
                     .hash = hasher_result(hasher)};
}

// A name shows the top 16 bits of its hash. Those that still come out alike show all 64.
static const char **spell_rows(Arena *arena, const RowName *names, size_t count) {
    const char **idents = ARENA_ARRAY(arena, const char *, count);
    Names distinct = {0};
    uint32_t *spelling = ARENA_ARRAY(arena, uint32_t, count);
    uint32_t *users = ARENA_ARRAY(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        idents[i] = names[i].shows_hash ? str_format(arena, "%s_%04X", names[i].stem,
                                                     (unsigned)(names[i].hash >> 48))
                                        : names[i].stem;
        spelling[i] = names_add(arena, &distinct, str_of(idents[i]), NULL);
        users[spelling[i]]++;
    }
    for (size_t i = 0; i < count; i++) {
        if (users[spelling[i]] > 1) {
            // Two underscores stand in no other identifier.
            idents[i] = str_format(arena, "%s__%016" PRIX64, names[i].stem, names[i].hash);
        }
    }
    return idents;
}

static void lay_out_choices(Arena *arena, SelectorLayout *layout, const bool *is_used) {
    size_t result_count = layout->selector->results.count;
    uint32_t *results = ARENA_ARRAY(arena, uint32_t, result_count);
    RowName *names = ARENA_ARRAY(arena, RowName, result_count);
    size_t count = 0;
    for (uint32_t id = 0; id < result_count; id++) {
        const Result *result = &layout->selector->results.items[id];
        layout->has_kind[result->kind] = true;
        bool is_plain = result->kind == RESULT_ANM && has_speed(result, 1.0F);
        layout->features.gives_plain |= is_used[id] && is_plain;
        if (is_used[id] && !is_plain) {
            layout->features.gives_row[result->kind] = true;
            layout->features.blocks_semaphore |= result->effects.blocking_count > 0;
            names[count] = choice_name(arena, layout, result);
            results[count++] = id;
        }
    }
    const char **idents = spell_rows(arena, names, count);
    const char **by_result = ARENA_ARRAY(arena, const char *, result_count);
    uint32_t *order = layout_order(arena, idents, count);
    for (size_t i = 0; i < count; i++) {
        by_result[results[order[i]]] = idents[order[i]];
        order[i] = results[order[i]];
    }
    layout->choices = (Ids){order, count};
    layout->choice_idents = by_result;
}

static void lay_out_draws(Arena *arena, SelectorLayout *layout) {
    size_t count = layout->draws.count;
    RowName *names = ARENA_ARRAY(arena, RowName, count);
    for (size_t i = 0; i < count; i++) {
        names[i] = draw_name(arena, layout, &layout->draws.items[i]);
    }
    const char **idents = spell_rows(arena, names, count);
    for (size_t i = 0; i < count; i++) {
        layout->draws.items[i].ident = idents[i];
    }
    layout->draw_order = layout_order(arena, idents, count);
    // A cell holds an outcome or the place of an entry. It is never a single byte, which most
    // selectors would soon outgrow.
    size_t outcomes = 2 + count + layout->choices.count + layout->animations.count;
    layout->largest_cell =
        outcomes > UINT16_MAX || layout->entry_count > UINT16_MAX ? UINT32_MAX : UINT16_MAX;
}

static Ids find_setters(Arena *arena, const Selector *selector) {
    uint32_t *predicates = ARENA_ARRAY(arena, uint32_t, selector->predicates.count);
    const char **names = ARENA_ARRAY(arena, const char *, selector->predicates.count);
    size_t count = 0;
    for (uint32_t id = 0; id < selector->predicates.count; id++) {
        if (selector->predicates.items[id].setter) {
            names[count] = selector->predicates.items[id].name;
            predicates[count++] = id;
        }
    }
    uint32_t *order = layout_order(arena, names, count);
    for (size_t i = 0; i < count; i++) {
        order[i] = predicates[order[i]];
    }
    return (Ids){order, count};
}

static size_t longest_text(const Selector *selector) {
    const Names *const sets[] = {&selector->request_keys, &selector->fact_names,
                                 &selector->animations,   &selector->counters,
                                 &selector->states,       &selector->semaphores};
    size_t longest = 0;
    for (size_t set = 0; set < COUNT_OF(sets); set++) {
        for (size_t i = 0; i < sets[set]->list.count; i++) {
            size_t length = sets[set]->list.items[i].length;
            longest = length > longest ? length : longest;
        }
    }
    for (size_t i = 0; i < selector->results.count; i++) {
        size_t length = strlen(selector->results.items[i].text);
        longest = length > longest ? length : longest;
    }
    return longest;
}

const SelectorLayout *selector_layout(Arena *arena, const Selector *selector) {
    SelectorLayout *layout = ARENA_NEW(arena, SelectorLayout);
    layout->selector = selector;
    layout_name_sets(arena, layout);
    layout->fingerprint = layout_fingerprint(arena, layout);
    layout->setters = find_setters(arena, selector);
    layout->longest_text = longest_text(selector);
    layout->fact_words = layout->facts.count / 32 + 1;
    layout->state_words =
        1 + layout->counters.count + layout->semaphores.count + (layout->states.count > 0);

    Collector collector = {.arena = arena,
                           .layout = layout,
                           .is_used = ARENA_ARRAY(arena, bool, selector->results.count),
                           .last_user = ARENA_ARRAY(arena, uint32_t, selector->facts.count)};
    Ids *needs = ARENA_ARRAY(arena, Ids, selector->requests.count);
    for (uint32_t request = 0; request < selector->requests.count; request++) {
        needs[request] = collect_request(&collector, request);
    }
    layout->needs = needs;
    layout->features.blocks_semaphore = selector->initial.blocking_count > 0;
    lay_out_choices(arena, layout, collector.is_used);
    lay_out_draws(arena, layout);
    return layout;
}
