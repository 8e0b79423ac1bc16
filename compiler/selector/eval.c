// Walks rules. Draws, counters and patterns go through the runtime's own functions.
#include "selector/eval.h"

#include "runtime/animc_selector.h"

static void apply_effects(const Effects *effects, Actor *actor) {
    if (effects->state != NAME_NONE) {
        actor->state = effects->state;
    }
    for (size_t i = 0; i < effects->blocking_count; i++) {
        Blocking blocking = effects->blockings[i];
        actor->blocked[blocking.semaphore] =
            animc_random_between(&actor->random, blocking.least_ms, blocking.most_ms);
    }
}

Actor actor_new(Arena *arena, const Selector *selector, uint32_t seed) {
    Actor actor = {.random = animc_random_seed(seed),
                   .state = NAME_NONE,
                   .counters = ARENA_ARRAY(arena, uint32_t, selector->counters.list.count),
                   .blocked = ARENA_ARRAY(arena, uint32_t, selector->semaphores.list.count)};
    apply_effects(&selector->initial, &actor);
    return actor;
}

void actor_elapse(const Selector *selector, Actor *actor, uint32_t milliseconds) {
    animc_semaphores_elapse(actor->blocked, (uint32_t)selector->semaphores.list.count,
                            milliseconds);
}

bool fact_matches_name(const Fact *fact, const char *name) {
    return animc_pattern_matches(fact->value, name);
}

bool fact_matches_number(const Fact *fact, int32_t hundredths) {
    return fact->low <= hundredths && hundredths <= fact->high;
}

bool term_reads_counter(const Term *term) {
    return term->kind == TERM_GET || term_has_effect(term);
}

bool term_has_effect(const Term *term) {
    return term->kind == TERM_INC || term->kind == TERM_ONCE;
}

static bool test_facts(const Term *term, const bool *facts) {
    bool deciding = term->kind == TERM_ANY;
    for (size_t i = 0; i < term->fact_count; i++) {
        if (facts[term->facts[i]] == deciding) {
            return deciding;
        }
    }
    return !deciding;
}

static bool test_term(const Term *term, const bool *facts, Actor *actor) {
    switch (term->kind) {
    case TERM_STATE:
        return actor->state == term->subject;
    case TERM_SEMAPHORE:
        return actor->blocked[term->subject] == 0;
    case TERM_GET:
        return animc_counter_is_turn(actor->counters[term->subject], term->remainder,
                                     term->modulus);
    case TERM_INC:
        return animc_counter_is_turn(animc_counter_inc(&actor->counters[term->subject]),
                                     term->remainder, term->modulus);
    case TERM_ONCE:
        return animc_counter_once(&actor->counters[term->subject]);
    default:
        return test_facts(term, facts);
    }
}

static bool test_condition(Condition condition, const bool *facts, Actor *actor,
                           const Observer *observer) {
    bool holds = true;
    for (size_t i = 0; i < condition.count; i++) {
        const Term *term = &condition.terms[i];
        if (term->after_or && holds) {
            break;
        }
        if (term->after_or || holds) {
            holds = test_term(term, facts, actor) != term->negated;
            if (observer && observer->term) {
                observer->term(observer->data, term, holds);
            }
        }
    }
    return holds;
}

static const RuleEntry *choose_entry(const Rule *rule, Actor *actor) {
    uint32_t total = rule->entries[rule->entry_count - 1].bound;
    uint32_t value = rule->kind == RULE_RANDOM
                         ? animc_random_below(&actor->random, total)
                         : animc_counter_cycle(&actor->counters[rule->counter], total);
    const RuleEntry *entry = rule->entries;
    while (value >= entry->bound) {
        entry++;
    }
    return entry;
}

uint32_t selector_evaluate(const Selector *selector, Rules rules, const bool *facts, Actor *actor,
                           const Observer *observer) {
    for (size_t at = 0; at < rules.count;) {
        const Rule *rule = &rules.items[at++];
        if (rule->kind != RULE_IF) {
            const RuleEntry *entry = rule->kind == RULE_LEAF ? NULL : choose_entry(rule, actor);
            uint32_t result = entry ? entry->result : rule->result;
            apply_effects(&selector->results.items[result].effects, actor);
            if (observer && observer->chosen) {
                observer->chosen(observer->data, rule, entry);
            }
            return result;
        }
        bool holds = test_condition(rule->condition, facts, actor, observer);
        if (observer && observer->test) {
            observer->test(observer->data, rule, holds);
        }
        if (holds) {
            rules = rule->body;
            at = 0;
        }
    }
    return NAME_NONE;
}
