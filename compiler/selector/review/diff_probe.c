// When a request has too many cases to compare in full, one difference may still be easy to find.
// This looks for a single input that reaches the first edited rule. It is only a guess, which the
// trial then tests.
#include "selector/review/diff_match.h"
#include "selector/review/diff_state.h"

// When one goal costs more steps than this, a variable is fixed so that the set stays small.
#define COSTLY_STEP 400

typedef struct Goal {
    Inputs inputs;
    bool inside; // or outside them
} Goal;

typedef VEC(Goal) Goals;

static void add_goal(Trial *trial, int side, const Rule *rule, bool inside, Goals *goals) {
    if (rule != NULL && rule->kind == RULE_IF) {
        Inputs holds = run_condition(&trial->runs[side], rule->condition, NO_INPUTS);
        VEC_PUSH(trial->solver->arena, goals, (Goal){holds, inside});
    }
}

// The input must fail each unchanged rule on the way, and enter the first edited one.
static Goals find_goals(Trial *trial, Probe probe) {
    Goals goals = {0};
    Rules lists[2] = {trial->pair->requests[OLD]->written, trial->pair->requests[NEW]->written};
    for (size_t at = 0;;) {
        const Rule *before = at < lists[OLD].count ? &lists[OLD].items[at] : NULL;
        const Rule *after = at < lists[NEW].count ? &lists[NEW].items[at] : NULL;
        if (before == NULL || after == NULL || before->kind != RULE_IF || after->kind != RULE_IF ||
            !conditions_match(before->condition, after->condition)) {
            add_goal(trial, OLD, before, probe != PROBE_NEW_RULE, &goals);
            add_goal(trial, NEW, after, probe != PROBE_OLD_RULE, &goals);
            return goals;
        }
        bool edited = !rules_match(trial->diff->sides, before->body, after->body);
        add_goal(trial, NEW, after, edited, &goals);
        at = edited ? 0 : at + 1;
        if (edited) {
            lists[OLD] = before->body;
            lists[NEW] = after->body;
        }
    }
}

// Finds the first node that has inputs on both of its sides, and keeps only the lower side.
static Inputs fix_one_variable(Sets *sets, Inputs set) {
    for (Inputs at = set; at > ALL_INPUTS;) {
        SetNode node = sets->nodes.items[at];
        if (node.within != NO_INPUTS && node.above != NO_INPUTS) {
            return sets_and(sets, set, sets_range(sets, node.level, 0, node.bound));
        }
        at = node.within != NO_INPUTS ? node.within : node.above;
    }
    return set;
}

Inputs trial_probe(Trial *trial, Probe probe) {
    Solver *solver = trial->solver;
    Sets *sets = &solver->sets;
    Goals goals = find_goals(trial, probe);
    Inputs set = ALL_INPUTS;
    for (size_t i = goals.count; i-- > 0;) {
        size_t work = sets->work;
        set = (goals.items[i].inside ? sets_and : sets_minus)(sets, set, goals.items[i].inputs);
        for (size_t cost = sets->work - work; cost > COSTLY_STEP; cost /= 2) {
            set = fix_one_variable(sets, set);
        }
    }
    if (set == NO_INPUTS) {
        return set;
    }
    const uint32_t *point = solver_sample(solver, set);
    Inputs one = ALL_INPUTS;
    for (size_t i = 0; i < solver->variables.count; i++) {
        const Variable *variable = &solver->variables.items[i];
        uint32_t value = point[variable->level];
        one = sets_and(sets, one, solver_values(solver, variable, value, value));
    }
    return one;
}
