// Compares rules as they are written.
#include "selector/review/diff_match.h"

#include <string.h>

const Request *selector_own_request(const Selector *selector, const char *key) {
    uint32_t id = names_find(&selector->request_keys, str_of(key));
    const Request *request = id != NAME_NONE ? &selector->requests.items[id] : NULL;
    return request != NULL && !request->external ? request : NULL;
}

static bool results_match(const SolverSide sides[2], uint32_t a, uint32_t b) {
    return strcmp(sides[0].selector->results.items[a].meaning,
                  sides[1].selector->results.items[b].meaning) == 0;
}

bool conditions_match(Condition a, Condition b) {
    for (size_t i = 0; i < a.count && i < b.count; i++) {
        const Term *x = &a.terms[i];
        const Term *y = &b.terms[i];
        if (x->kind != y->kind || x->negated != y->negated || x->after_or != y->after_or ||
            strcmp(x->text, y->text) != 0) {
            return false;
        }
    }
    return a.count == b.count;
}

static bool choices_match(const SolverSide sides[2], const Rule *a, const Rule *b) {
    if (a->kind == RULE_LEAF) {
        return results_match(sides, a->result, b->result);
    }
    if (a->kind == RULE_SWITCH && sides[0].counters[a->counter] != sides[1].counters[b->counter]) {
        return false;
    }
    for (size_t i = 0; i < a->entry_count && i < b->entry_count; i++) {
        if (a->entries[i].bound != b->entries[i].bound ||
            !results_match(sides, a->entries[i].result, b->entries[i].result)) {
            return false;
        }
    }
    return a->entry_count == b->entry_count;
}

bool rules_match(const SolverSide sides[2], Rules old_rules, Rules new_rules) {
    for (size_t i = 0; i < old_rules.count && i < new_rules.count; i++) {
        const Rule *a = &old_rules.items[i];
        const Rule *b = &new_rules.items[i];
        if (a->kind != RULE_IF || b->kind != RULE_IF) {
            return a->kind == b->kind && choices_match(sides, a, b);
        }
        if (!conditions_match(a->condition, b->condition) ||
            !rules_match(sides, a->body, b->body)) {
            return false;
        }
    }
    return old_rules.count == new_rules.count;
}

typedef VEC(uint32_t) CounterList;

static void exclude_tested_counters(Rules rules, bool *unpaired) {
    for (size_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        for (size_t k = 0; k < rule->condition.count; k++) {
            const Term *term = &rule->condition.terms[k];
            if (term->kind == TERM_GET || term->kind == TERM_INC || term->kind == TERM_ONCE) {
                unpaired[term->subject] = false;
            }
        }
        exclude_tested_counters(rule->body, unpaired);
    }
}

// By counter: only switches use it, and the other selector lacks it.
static bool *find_unpaired(Arena *arena, const Selector *selector, const Selector *other) {
    bool *unpaired = ARENA_ARRAY(arena, bool, selector->counters.list.count);
    for (size_t i = 0; i < selector->counters.list.count; i++) {
        unpaired[i] = names_find(&other->counters, selector->counters.list.items[i]) == NAME_NONE;
    }
    for (size_t i = 0; i < selector->requests.count; i++) {
        exclude_tested_counters(selector->requests.items[i].written, unpaired);
    }
    return unpaired;
}

static void list_switches(Arena *arena, Rules rules, const bool *unpaired, CounterList *list) {
    for (size_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        if (rule->kind == RULE_SWITCH && unpaired[rule->counter]) {
            VEC_PUSH(arena, list, rule->counter);
        }
        list_switches(arena, rule->body, unpaired, list);
    }
}

const char **counters_as_before(Arena *arena, const Selector *old_selector,
                                const Selector *new_selector) {
    const char **names = ARENA_ARRAY(arena, const char *, new_selector->counters.list.count);
    for (uint32_t i = 0; i < new_selector->counters.list.count; i++) {
        names[i] = names_text(&new_selector->counters, i);
    }
    bool *gone = find_unpaired(arena, old_selector, new_selector);
    bool *fresh = find_unpaired(arena, new_selector, old_selector);
    for (size_t i = 0; i < new_selector->requests.count; i++) {
        const Request *request = &new_selector->requests.items[i];
        const Request *earlier = selector_own_request(old_selector, request->key);
        CounterList before = {0};
        CounterList after = {0};
        list_switches(arena, earlier != NULL ? earlier->written : (Rules){0}, gone, &before);
        list_switches(arena, request->written, fresh, &after);
        for (size_t k = 0; k < before.count && k < after.count; k++) {
            if (gone[before.items[k]] && fresh[after.items[k]]) {
                gone[before.items[k]] = false;
                fresh[after.items[k]] = false;
                names[after.items[k]] = names_text(&old_selector->counters, before.items[k]);
            }
        }
    }
    return names;
}
