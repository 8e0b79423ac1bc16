// Drops dead rules, and tests whose outcome is known on their path.
//
// Inside `if a`, and after a failed `if not a`, the fact `a` is known to hold. The walk keeps such
// knowledge in `known`, and lists each thing that it learns in `trail`, so that it can forget them
// again when it leaves a block.
//
// Generated code must be right for any set of facts, so unlike the solver this does not assume that
// an exclusive predicate has only one value. Counters are never taken as known, and a test that
// moves one is kept wherever it could be reached.
#include "selector/resolve.h"

#include "selector/eval.h"

typedef enum Truth { TRUTH_UNKNOWN, TRUTH_FALSE, TRUTH_TRUE } Truth;

typedef struct Resolver {
    Arena *arena;
    // By atom, a Truth. The first atoms are the facts. Each further one is a test of a semaphore,
    // of an idle state or of several facts, and is numbered by `compound_atoms`.
    VEC(uint8_t) known;
    VEC(uint32_t) trail;
    Names compound_atoms;
    size_t fact_count;
    uint32_t state_atom; // the last idle state shown to hold, if its atom is still known
    VEC(uint32_t) key;
    VEC(Rule *) sources; // the written rule of each `if` kept so far, in the open blocks
} Resolver;

typedef VEC(Term) Terms;
typedef VEC(Rule) RuleList;

static Truth truth_of(bool holds) {
    return holds ? TRUTH_TRUE : TRUTH_FALSE;
}

static int compare_ids(const void *a, const void *b) {
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

static uint32_t atom_of(Resolver *resolver, const Term *term) {
    if (term->fact_count == 1) {
        return term->facts[0];
    }
    Arena *arena = resolver->arena;
    resolver->key.count = 0;
    for (size_t i = 0; i < term->fact_count; i++) {
        VEC_PUSH(arena, &resolver->key, term->facts[i]);
    }
    sort_stable(arena, resolver->key.items, resolver->key.count, sizeof(uint32_t), compare_ids);
    VEC_PUSH(arena, &resolver->key, term->subject);
    VEC_PUSH(arena, &resolver->key, (uint32_t)term->kind);
    Str key = {(const char *)resolver->key.items, resolver->key.count * sizeof(uint32_t)};
    bool added = false;
    uint32_t compound = names_add(arena, &resolver->compound_atoms, key, &added);
    if (added) {
        VEC_PUSH(arena, &resolver->known, TRUTH_UNKNOWN);
    }
    return (uint32_t)resolver->fact_count + compound;
}

static bool knows_state(const Resolver *resolver) {
    return resolver->state_atom != NAME_NONE &&
           resolver->known.items[resolver->state_atom] == TRUTH_TRUE;
}

// What is known of a term, before its `not`.
static Truth known_plain_truth(Resolver *resolver, const Term *term) {
    uint32_t atom = atom_of(resolver, term);
    if (resolver->known.items[atom] != TRUTH_UNKNOWN || term->kind == TERM_SEMAPHORE) {
        return (Truth)resolver->known.items[atom];
    }
    if (term->kind == TERM_STATE) {
        return knows_state(resolver) ? TRUTH_FALSE : TRUTH_UNKNOWN;
    }
    Truth deciding = truth_of(term->kind == TERM_ANY);
    Truth otherwise = truth_of(term->kind != TERM_ANY);
    for (size_t i = 0; i < term->fact_count; i++) {
        Truth fact = (Truth)resolver->known.items[term->facts[i]];
        if (fact == deciding) {
            return deciding;
        }
        otherwise = fact == TRUTH_UNKNOWN ? TRUTH_UNKNOWN : otherwise;
    }
    return otherwise;
}

static Truth known_truth(Resolver *resolver, const Term *term) {
    Truth plain = term_reads_counter(term) ? TRUTH_UNKNOWN : known_plain_truth(resolver, term);
    return plain == TRUTH_UNKNOWN ? plain : truth_of((plain == TRUTH_TRUE) != term->negated);
}

static void learn_atom(Resolver *resolver, uint32_t atom, bool holds) {
    if (resolver->known.items[atom] == TRUTH_UNKNOWN) {
        resolver->known.items[atom] = (uint8_t)truth_of(holds);
        VEC_PUSH(resolver->arena, &resolver->trail, atom);
    }
}

static void learn(Resolver *resolver, const Term *term, bool holds) {
    if (term_reads_counter(term)) {
        return;
    }
    bool plain = holds != term->negated;
    uint32_t atom = atom_of(resolver, term);
    if (term->kind == TERM_STATE && plain && !knows_state(resolver)) {
        resolver->state_atom = atom;
    }
    learn_atom(resolver, atom, plain);
    // If "any of these" fails, each of its facts is false. If "all of these" holds, each is true.
    for (size_t i = 0; plain == (term->kind == TERM_ALL) && i < term->fact_count; i++) {
        learn_atom(resolver, term->facts[i], plain);
    }
}

static void forget_since(Resolver *resolver, size_t mark) {
    while (resolver->trail.count > mark) {
        resolver->known.items[resolver->trail.items[--resolver->trail.count]] = TRUTH_UNKNOWN;
    }
}

static bool has_effects(const Term *terms, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (term_has_effect(&terms[i])) {
            return true;
        }
    }
    return false;
}

static size_t alternative_length(const Term *terms, size_t count) {
    size_t length = 1;
    while (length < count && !terms[length].after_or) {
        length++;
    }
    return length;
}

// A term with a known outcome cannot be dropped after one with an effect, so this stands in for it.
// It tests "any of no facts", which is false, and is negated to make it true.
static Term constant(const Term *term, bool holds) {
    return (Term){.kind = TERM_ANY,
                  .negated = holds,
                  .after_or = term->after_or,
                  .span = term->span,
                  .text = "false"};
}

// Appends what must still be tested of one run of terms joined by `and`.
static Truth resolve_alternative(Resolver *resolver, const Term *terms, size_t count, Terms *kept) {
    size_t mark = resolver->trail.count;
    size_t start = kept->count;
    Truth truth = TRUTH_TRUE;
    for (size_t i = 0; i < count && truth != TRUTH_FALSE; i++) {
        Truth known = known_truth(resolver, &terms[i]);
        if (known != TRUTH_TRUE) {
            truth = known;
            VEC_PUSH(resolver->arena, kept,
                     known == TRUTH_FALSE ? constant(&terms[i], false) : terms[i]);
            VEC_LAST(kept).after_or = start > 0 && kept->count == start + 1;
        }
        if (known == TRUTH_UNKNOWN) {
            learn(resolver, &terms[i], true);
        }
    }
    forget_since(resolver, mark);
    if (truth == TRUTH_FALSE && !has_effects(kept->items + start, kept->count - start)) {
        kept->count = start;
    }
    return truth;
}

// Learns what follows when every alternative has failed.
static void learn_failure(Resolver *resolver, const Term *terms, size_t count) {
    for (size_t at = 0, length = 0; at < count; at += length) {
        length = alternative_length(terms + at, count - at);
        if (length == 1) {
            learn(resolver, &terms[at], false);
        }
    }
}

// Leaves in the condition what must still be tested. If that is nothing, it returns the outcome.
static Truth resolve_condition(Resolver *resolver, Condition *condition) {
    size_t mark = resolver->trail.count;
    Terms kept = {0};
    VEC_RESERVE(resolver->arena, &kept, condition->count);
    bool is_certain = false;
    for (size_t at = 0, length = 0; at < condition->count && !is_certain; at += length) {
        const Term *terms = condition->terms + at;
        size_t start = kept.count;
        length = alternative_length(terms, condition->count - at);
        is_certain = resolve_alternative(resolver, terms, length, &kept) == TRUTH_TRUE;
        learn_failure(resolver, kept.items + start, kept.count - start);
        if (is_certain && has_effects(kept.items, kept.count)) {
            // The earlier alternatives must run for their effects.
            VEC_PUSH(resolver->arena, &kept, constant(terms, true));
        } else if (is_certain) {
            kept.count = 0;
        }
    }
    forget_since(resolver, mark);
    *condition = (Condition){.terms = kept.items, .count = kept.count};
    return kept.count > 0 ? TRUTH_UNKNOWN : truth_of(is_certain);
}

static Rules resolve_rules(Resolver *resolver, Rules written);

static Rules resolve_body(Resolver *resolver, Condition condition, Rules written) {
    size_t mark = resolver->trail.count;
    if (alternative_length(condition.terms, condition.count) == condition.count) {
        for (size_t i = 0; i < condition.count; i++) {
            learn(resolver, &condition.terms[i], true);
        }
    }
    Rules body = resolve_rules(resolver, written);
    forget_since(resolver, mark);
    return body;
}

// Running off the end gives no result either, so a last `if` that gives none need not be tested.
static bool is_needless_test(const Rule *rule) {
    return rule->kind == RULE_IF && rule->body.count == 0 &&
           !has_effects(rule->condition.terms, rule->condition.count);
}

static Rules resolve_rules(Resolver *resolver, Rules written) {
    size_t mark = resolver->trail.count;
    size_t first_source = resolver->sources.count;
    RuleList kept = {0};
    for (size_t at = 0; at < written.count;) {
        Rule *source = &written.items[at++];
        source->fate = FATE_KEPT;
        Rule rule = *source;
        if (rule.kind != RULE_IF) {
            VEC_PUSH(resolver->arena, &kept, rule);
            break;
        }
        Truth truth = resolve_condition(resolver, &rule.condition);
        if (truth == TRUTH_TRUE) {
            source->fate = FATE_CERTAIN;
            written = rule.body; // there is no way back out of it
            at = 0;
        } else if (truth == TRUTH_FALSE) {
            source->fate = FATE_DROPPED;
        } else {
            VEC_PUSH(resolver->arena, &resolver->sources, source);
            rule.body = resolve_body(resolver, rule.condition, rule.body);
            VEC_PUSH(resolver->arena, &kept, rule);
            learn_failure(resolver, rule.condition.terms, rule.condition.count);
        }
    }
    forget_since(resolver, mark);
    while (kept.count > 0 && is_needless_test(&VEC_LAST(&kept))) {
        resolver->sources.items[first_source + --kept.count]->fate = FATE_DROPPED;
    }
    resolver->sources.count = first_source;
    return (Rules){.items = kept.items, .count = kept.count};
}

void selector_resolve(Arena *arena, Selector *selector) {
    Resolver resolver = {
        .arena = arena, .fact_count = selector->facts.count, .state_atom = NAME_NONE};
    for (size_t i = 0; i < selector->facts.count; i++) {
        VEC_PUSH(arena, &resolver.known, TRUTH_UNKNOWN);
    }
    for (size_t i = 0; i < selector->requests.count; i++) {
        Request *request = &selector->requests.items[i];
        request->resolved = resolve_rules(&resolver, request->written);
    }
}
