// Walks each request with the set of inputs that reach each rule.
#include "selector/review/lint_reach.h"

#include "base/diag.h"
#include "selector/solver/solver.h"

// Steps that the requests of a selector share.
#define BASE_BUDGET (2 * SOLVER_REQUEST_BUDGET)

// An `if` and the inputs for which its condition holds.
typedef struct Tested {
    const Rule *rule;
    Inputs holds;
} Tested;

typedef VEC(Tested) TestedList;

typedef struct Walk {
    Arena *arena;
    SolverRun run;
    Sets *sets;
    bool with_no_choice;
    TestedList earlier;   // the `if`s that were passed over on the way here
    TestedList enclosing; // those that were entered
    Findings *findings;
} Walk;

static bool is_certain(const Walk *walk) {
    return !sets_exhausted(walk->sets) && !walk->run.solver->sampled;
}

static void add_winner(Finding *finding, const Rule *rule) {
    if (finding->winner_count < REACH_MAX_WINNERS) {
        finding->winners[finding->winner_count++] = rule;
    } else {
        finding->more_winners = true;
    }
}

// One earlier rule that takes all of `wanted` if there is one, else each that takes some.
static void find_winners(Walk *walk, Finding *finding, Inputs wanted) {
    for (size_t i = 0; i < walk->earlier.count && is_certain(walk); i++) {
        if (sets_minus(walk->sets, wanted, walk->earlier.items[i].holds) == NO_INPUTS) {
            add_winner(finding, walk->earlier.items[i].rule);
            return;
        }
    }
    for (size_t i = 0; i < walk->earlier.count && wanted != NO_INPUTS; i++) {
        Inputs left = sets_minus(walk->sets, wanted, walk->earlier.items[i].holds);
        if (left != wanted) {
            add_winner(finding, walk->earlier.items[i].rule);
        }
        wanted = left;
    }
}

static void explain_dead(Walk *walk, const Rule *rule, Inputs holds) {
    Finding finding = {.rule = rule, .flaw = holds == NO_INPUTS ? FLAW_CONTRADICTORY : FLAW_HIDDEN};
    for (size_t i = walk->enclosing.count; i-- > 0 && holds != NO_INPUTS;) {
        holds = sets_and(walk->sets, holds, walk->enclosing.items[i].holds);
        if (holds == NO_INPUTS) {
            finding.flaw = FLAW_EXCLUDED;
            add_winner(&finding, walk->enclosing.items[i].rule);
        }
    }
    if (finding.flaw == FLAW_HIDDEN) {
        find_winners(walk, &finding, holds);
    }
    if (is_certain(walk)) {
        VEC_PUSH(walk->arena, walk->findings, finding);
    }
}

static const Rule *default_of(Rules rules) {
    for (size_t i = 0; i < rules.count; i++) {
        if (rules.items[i].kind != RULE_IF) {
            return &rules.items[i];
        }
    }
    return NULL;
}

static Inputs walk_rules(Walk *walk, Rules rules, Inputs reached, const Rule *outer_default);

// Returns the inputs that pass on to the next rule.
static Inputs walk_if(Walk *walk, const Rule *rule, Inputs reached, const Rule *later_default) {
    Arena *scratch = walk->run.solver->arena;
    Tested tested = {rule, run_condition(&walk->run, rule->condition, reached)};
    Inputs taken = sets_and(walk->sets, reached, tested.holds);
    if (taken == NO_INPUTS && is_certain(walk)) {
        explain_dead(walk, rule, tested.holds);
        return reached;
    }
    VEC_PUSH(scratch, &walk->enclosing, tested);
    Inputs unanswered = walk_rules(walk, rule->body, taken, later_default);
    walk->enclosing.count--;
    if (walk->with_no_choice && later_default != NULL && unanswered != NO_INPUTS &&
        !sets_exhausted(walk->sets)) {
        Finding finding = {rule, FLAW_NO_CHOICE, {later_default}, 1, false, NULL};
        if (unanswered != taken && walk->findings->count < DIAG_MAX_PRINTED) {
            finding.when = solver_describe(walk->run.solver, walk->arena, unanswered);
        }
        VEC_PUSH(walk->arena, walk->findings, finding);
    }
    VEC_PUSH(scratch, &walk->earlier, tested);
    return sets_minus(walk->sets, reached, tested.holds);
}

// Returns the inputs that run off the end.
static Inputs walk_rules(Walk *walk, Rules rules, Inputs reached, const Rule *outer_default) {
    const Rule *own_default = default_of(rules);
    size_t earlier_count = walk->earlier.count;
    for (size_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        if (own_default != NULL && rule > own_default) {
            VEC_PUSH(walk->arena, walk->findings,
                     (Finding){rule, FLAW_AFTER_DEFAULT, {own_default}, 1, false, NULL});
        } else if (rule != own_default) {
            reached = walk_if(walk, rule, reached, own_default ? own_default : outer_default);
        } else if (reached == NO_INPUTS && is_certain(walk)) {
            explain_dead(walk, rule, ALL_INPUTS);
        }
    }
    walk->earlier.count = earlier_count;
    return own_default != NULL ? NO_INPUTS : reached;
}

Findings selector_find_dead_rules(Arena *arena, const Selector *selector, bool with_no_choice) {
    Findings findings = {0};
    CounterModel model = {0};
    SolverSide side = solver_only_side(arena, &model, selector);
    size_t budget = BASE_BUDGET;
    for (size_t i = 0; i < selector->requests.count; i++) {
        Rules rules = selector->requests.items[i].written;
        if (rules.count == 0 || (rules.count == 1 && rules.items[0].kind != RULE_IF)) {
            continue;
        }
        Solver *solver = solver_new(&model, budget, SOLVER_LINT_NODES);
        solver_gather(solver, side, rules);
        solver_prepare(solver);
        Walk walk = {
            arena,    run_start(solver, side, NULL), &solver->sets, with_no_choice, {0}, {0},
            &findings};
        walk_rules(&walk, rules, ALL_INPUTS, NULL);
        budget = solver_free(solver, budget);
    }
    return findings;
}

static void find_after_default(Arena *arena, Rules rules, Findings *findings) {
    const Rule *own_default = default_of(rules);
    for (size_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        if (own_default != NULL && rule > own_default) {
            VEC_PUSH(arena, findings,
                     (Finding){rule, FLAW_AFTER_DEFAULT, {own_default}, 1, false, NULL});
        } else {
            find_after_default(arena, rule->body, findings);
        }
    }
}

Findings selector_find_rules_after_default(Arena *arena, const Selector *selector) {
    Findings findings = {0};
    for (size_t i = 0; i < selector->requests.count; i++) {
        find_after_default(arena, selector->requests.items[i].written, &findings);
    }
    return findings;
}
