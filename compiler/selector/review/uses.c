// Walks each request that names an animation, with the set of inputs that reach each rule.
#include "selector/review/uses.h"

#include "selector/solver/solver.h"

// Steps that the requests share.
#define BASE_BUDGET (2 * SOLVER_REQUEST_BUDGET)
// Putting a set into words is costly, and nobody reads so many.
#define MOST_DESCRIBED 200

typedef struct UseSearch {
    Arena *arena;
    const Selector *selector;
    uint32_t animation;
    const Request *request;
    SolverRun run;
    VEC(const Rule *) path;
    AnimationUses uses;
} UseSearch;

static bool result_has(const UseSearch *search, uint32_t id) {
    const Result *result = &search->selector->results.items[id];
    bool has = result->body.upper == search->animation || result->body.lower == search->animation;
    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        has |= result->slots[slot].upper == search->animation ||
               result->slots[slot].lower == search->animation;
    }
    return has;
}

static bool rules_have(const UseSearch *search, Rules rules) {
    bool has = false;
    for (size_t i = 0; i < rules.count && !has; i++) {
        const Rule *rule = &rules.items[i];
        has = rule->kind == RULE_LEAF ? result_has(search, rule->result)
                                      : rules_have(search, rule->body);
        for (size_t k = 0; k < rule->entry_count; k++) {
            has |= result_has(search, rule->entries[k].result);
        }
    }
    return has;
}

static void add_use(UseSearch *search, const RuleEntry *entry, Inputs reached) {
    Solver *solver = search->run.solver;
    AnimationUse use = {.request = search->request,
                        .path = arena_copy(search->arena, search->path.items, search->path.count,
                                           sizeof(const Rule *)),
                        .path_length = search->path.count,
                        .entry = entry,
                        .is_decided = !sets_exhausted(&solver->sets) && !solver->sampled &&
                                      search->uses.count < MOST_DESCRIBED,
                        .is_reached = reached != NO_INPUTS};
    if (use.is_decided && use.is_reached) {
        use.when = solver_describe(solver, search->arena, reached);
    }
    VEC_PUSH(search->arena, &search->uses, use);
}

static void search_rules(UseSearch *search, Rules rules, Inputs reached) {
    Sets *sets = &search->run.solver->sets;
    for (size_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        // The solver was not told of the rules after a default, so only reached ones are run.
        Inputs taken = reached;
        if (rule->kind == RULE_IF && reached != NO_INPUTS) {
            taken = sets_and(sets, reached, run_condition(&search->run, rule->condition, reached));
        }
        VEC_PUSH(search->arena, &search->path, rule);
        search_rules(search, rule->body, taken);
        if (rule->kind == RULE_LEAF && result_has(search, rule->result)) {
            add_use(search, NULL, taken);
        }
        for (size_t k = 0; k < rule->entry_count; k++) {
            if (result_has(search, rule->entries[k].result)) {
                add_use(search, &rule->entries[k], taken);
            }
        }
        search->path.count--;
        reached = sets_minus(sets, reached, taken);
    }
}

AnimationUses selector_find_uses(Arena *arena, const Selector *selector, uint32_t animation) {
    UseSearch search = {.arena = arena, .selector = selector, .animation = animation};
    CounterModel model = {0};
    SolverSide side = solver_only_side(arena, &model, selector);
    size_t budget = BASE_BUDGET;
    for (size_t i = 0; i < selector->requests.count; i++) {
        search.request = &selector->requests.items[i];
        if (rules_have(&search, search.request->written)) {
            Solver *solver = solver_new(&model, budget, SOLVER_LINT_NODES);
            solver_gather(solver, side, search.request->written);
            solver_prepare(solver);
            search.run = run_start(solver, side, NULL);
            search_rules(&search, search.request->written, ALL_INPUTS);
            budget = solver_free(solver, budget);
        }
    }
    return search.uses;
}
