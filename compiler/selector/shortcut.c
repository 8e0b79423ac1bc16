// Finds the first rules of a request that one row of masks can stand for.
#include "selector/layout.h"

#include "runtime/animc_selector.h"

bool layout_is_one_outcome(const SelectorLayout *layout, Rules rules) {
    if (rules.count == 0 || rules.items[0].kind == RULE_RANDOM) {
        return true;
    }
    if (rules.items[0].kind != RULE_LEAF) {
        return false;
    }
    const Effects *effects = &layout->selector->results.items[rules.items[0].result].effects;
    return effects->state == NAME_NONE && effects->blocking_count == 0;
}

// The predicate of a rule that is one plain "any of these" test, else NAME_NONE.
static uint32_t tested_predicate(const SelectorLayout *layout, const Rule *rule) {
    const Term *term = rule->condition.terms;
    if (rule->condition.count != 1 || term->kind != TERM_ANY || term->negated ||
        term->fact_count > ANIMC_SHORTCUT_WINDOW) {
        return NAME_NONE;
    }
    return layout->selector->facts.items[term->facts[0]].predicate;
}

// Facts are numbered in the order of their names, so those of one predicate lie close together. The
// C compiler checks that they fit ANIMC_SHORTCUT_WINDOW. If that were decided here, a fact that one
// request adds could change the generated lines of another.
Shortcut layout_shortcut(const SelectorLayout *layout, Rules rules) {
    const uint32_t *rank = layout->facts.rank;
    Shortcut shortcut = {.first_fact = NAME_NONE, .last_fact = NAME_NONE};
    for (; shortcut.tests < ANIMC_SHORTCUT_TESTS && shortcut.tests < rules.count;
         shortcut.tests++) {
        const Rule *rule = &rules.items[shortcut.tests];
        uint32_t predicate = tested_predicate(layout, rule);
        if (predicate == NAME_NONE || predicate != tested_predicate(layout, rules.items)) {
            break;
        }
        for (size_t i = 0; i < rule->condition.terms->fact_count; i++) {
            uint32_t fact = rule->condition.terms->facts[i];
            if (shortcut.first_fact == NAME_NONE || rank[fact] < rank[shortcut.first_fact]) {
                shortcut.first_fact = fact;
            }
            if (shortcut.last_fact == NAME_NONE || rank[fact] > rank[shortcut.last_fact]) {
                shortcut.last_fact = fact;
            }
        }
    }
    return shortcut;
}
