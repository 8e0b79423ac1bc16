// Hashes what a selector means. Saved states carry the result, so the steps here must not change.
// It takes the rules as written, less those after a default: a later release may resolve more of
// them away, and that must not orphan anyone's saved games.
#include "selector/layout.h"

#include "base/hash.h"

typedef struct Fingerprint {
    Hasher *hasher;
    const SelectorLayout *layout;
    uint64_t *of_fact;
    uint64_t *of_result;
} Fingerprint;

static void add_number(Fingerprint *print, uint64_t value) {
    hasher_integer(print->hasher, (int64_t)value);
}

static void add_name(Fingerprint *print, const Names *names, uint32_t id) {
    hasher_text(print->hasher, id == NAME_NONE ? "" : names_text(names, id));
}

static void add_set(Fingerprint *print, const NameSet *set) {
    add_number(print, set->count);
    for (size_t i = 0; i < set->count; i++) {
        add_name(print, set->names, set->order[i]);
    }
}

static void add_term(Fingerprint *print, const Term *term) {
    const Selector *selector = print->layout->selector;
    add_number(print, (uint64_t)term->kind * 4U + term->negated * 2U + term->after_or);
    if (term->fact_count > 0) {
        uint64_t in_any_order = 0;
        for (size_t i = 0; i < term->fact_count; i++) {
            in_any_order += print->of_fact[term->facts[i]];
        }
        add_number(print, in_any_order);
    } else if (term->kind == TERM_STATE) {
        add_name(print, &selector->states, term->subject);
    } else if (term->kind == TERM_SEMAPHORE) {
        add_name(print, &selector->semaphores, term->subject);
    } else {
        add_name(print, &selector->counters, term->subject);
        add_number(print, term->remainder);
        add_number(print, term->modulus);
    }
}

static void add_outcome(Fingerprint *print, const Rule *rule) {
    if (rule->kind == RULE_LEAF) {
        add_number(print, print->of_result[rule->result]);
        return;
    }
    add_name(print, &print->layout->selector->counters, rule->counter);
    add_number(print, rule->entry_count);
    for (size_t i = 0; i < rule->entry_count; i++) {
        add_number(print, rule->entries[i].bound);
        add_number(print, print->of_result[rule->entries[i].result]);
    }
}

static void add_rules(Fingerprint *print, Rules rules) {
    for (size_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        add_number(print, (uint64_t)rule->kind + 1U);
        if (rule->kind != RULE_IF) {
            add_outcome(print, rule);
            break;
        }
        add_number(print, rule->condition.count);
        for (size_t term = 0; term < rule->condition.count; term++) {
            add_term(print, &rule->condition.terms[term]);
        }
        add_rules(print, rule->body);
    }
    add_number(print, 0);
}

static void add_initial_state(Fingerprint *print) {
    const SelectorLayout *layout = print->layout;
    const Effects *initial = &layout->selector->initial;
    add_set(print, &layout->counters);
    add_set(print, &layout->semaphores);
    add_set(print, &layout->states);
    add_name(print, layout->states.names, initial->state);
    add_number(print, initial->blocking_count);
    for (size_t i = 0; i < initial->blocking_count; i++) {
        add_name(print, layout->semaphores.names, initial->blockings[i].semaphore);
        add_number(print, initial->blockings[i].least_ms);
        add_number(print, initial->blockings[i].most_ms);
    }
}

uint64_t layout_fingerprint(Arena *arena, const SelectorLayout *layout) {
    const Selector *selector = layout->selector;
    Fingerprint print = {.hasher = hasher_new(arena),
                         .layout = layout,
                         .of_fact = ARENA_ARRAY(arena, uint64_t, selector->facts.count),
                         .of_result = ARENA_ARRAY(arena, uint64_t, selector->results.count)};
    for (size_t i = 0; i < selector->facts.count; i++) {
        print.of_fact[i] = hash64(selector->fact_names.list.items[i]);
    }
    for (size_t i = 0; i < selector->results.count; i++) {
        print.of_result[i] = hash64(str_of(selector->results.items[i].meaning));
    }
    hasher_text(print.hasher, "selector");
    add_initial_state(&print);
    // These give the ids their numbers, on which a header and its source must agree.
    add_set(&print, &layout->facts);
    add_set(&print, &layout->animations);
    add_set(&print, &layout->requests);
    for (size_t i = 0; i < layout->requests.count; i++) {
        add_rules(&print, selector->requests.items[layout->requests.order[i]].written);
    }
    return hasher_result(print.hasher);
}
