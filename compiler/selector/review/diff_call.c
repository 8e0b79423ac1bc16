// Runs one request of both selectors on all inputs, and finds those for which they differ.
#include "selector/review/diff_state.h"

#include "selector/text.h"

// What setting up a solver costs, in steps.
#define TRIAL_OVERHEAD 300
#define PROBE_BUDGET (SOLVER_REQUEST_BUDGET / 4)
#define MAX_SPLITS 24

static void add_outcome(SolverRun *run, Partition *outcomes, uint32_t outcome, Inputs inputs) {
    VEC_PUSH(run->solver->arena, outcomes, (Part){outcome, inputs});
}

static void run_rules(SelectorDiff *diff, SolverRun *run, Rules rules, Inputs reached,
                      Partition *outcomes) {
    Sets *sets = &run->solver->sets;
    const Selector *selector = run->side.selector;
    size_t at = 0;
    for (; at < rules.count && rules.items[at].kind == RULE_IF && reached != NO_INPUTS; at++) {
        Inputs holds = run_condition(run, rules.items[at].condition, reached);
        run_rules(diff, run, rules.items[at].body, sets_and(sets, reached, holds), outcomes);
        reached = sets_minus(sets, reached, holds);
    }
    if (reached == NO_INPUTS) {
        return;
    }
    const Rule *rule = at < rules.count ? &rules.items[at] : NULL;
    sets->work += rule != NULL ? rule->entry_count : 0;
    if (rule == NULL || rule->kind == RULE_LEAF) {
        uint32_t result = rule != NULL ? rule->result : NAME_NONE;
        add_outcome(run, outcomes, outcome_of_result(&diff->outcomes, selector, result), reached);
    } else if (rule->kind == RULE_RANDOM) {
        add_outcome(run, outcomes, outcome_of_random(&diff->outcomes, selector, rule), reached);
    } else {
        Partition picks = run_switch(run, rule, reached);
        for (size_t i = 0; i < picks.count; i++) {
            uint32_t outcome = outcome_of_result(&diff->outcomes, selector, picks.items[i].key);
            add_outcome(run, outcomes, outcome, picks.items[i].inputs);
        }
    }
}

static Inputs inputs_of(const Partition *partition, uint32_t key) {
    size_t low = 0;
    size_t high = partition->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (partition->items[middle].key == key) {
            return partition->items[middle].inputs;
        }
        if (partition->items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NO_INPUTS;
}

// Adds up to `wanted` splits, leaving out the inputs in `known`. Returns how many more there are
// at least.
static size_t find_splits(Solver *solver, const Partition sides[2], Inputs known, size_t wanted,
                          Splits *splits) {
    Sets *sets = &solver->sets;
    size_t omitted = 0;
    for (size_t i = 0; i < sides[OLD].count; i++) {
        Part part = sides[OLD].items[i];
        Inputs lost = sets_minus(sets, part.inputs, inputs_of(&sides[NEW], part.key));
        lost = sets_minus(sets, lost, known);
        while (lost != NO_INPUTS && splits->count < wanted) {
            uint32_t key = partition_key_at(solver, &sides[NEW], solver_sample(solver, lost));
            Split split = {{part.key, key}, sets_and(sets, lost, inputs_of(&sides[NEW], key))};
            if (split.inputs != NO_INPUTS) {
                VEC_PUSH(solver->arena, splits, split);
            }
            lost = sets_minus(sets, lost, split.inputs);
        }
        omitted += lost != NO_INPUTS;
    }
    return omitted;
}

Trial trial_start(SelectorDiff *diff, const RequestPair *pair, const Drift *drift, Probe probe) {
    size_t budget =
        probe != PROBE_ALL_INPUTS && diff->budget > PROBE_BUDGET ? PROBE_BUDGET : diff->budget;
    Solver *solver = solver_new(&diff->model, budget, SOLVER_DIFF_NODES);
    Trial trial = {.diff = diff, .pair = pair, .drift = drift, .solver = solver};
    int versions[2] = {drift != NULL && pair->differs ? NEW : OLD, NEW};
    for (int side = OLD; side <= NEW; side++) {
        solver_gather(solver, diff->sides[versions[side]], pair->requests[versions[side]]->written);
    }

    solver_prepare(solver);
    for (int side = OLD; side <= NEW; side++) {
        trial.runs[side] =
            run_start(solver, diff->sides[versions[side]], drift ? &drift->values[side] : NULL);
    }
    Inputs inputs = probe == PROBE_ALL_INPUTS ? ALL_INPUTS : trial_probe(&trial, probe);
    Partition outcomes[2] = {{0}, {0}};
    for (int side = OLD; side <= NEW; side++) {
        run_rules(diff, &trial.runs[side], pair->requests[versions[side]]->written, inputs,
                  &outcomes[side]);
        partition_merge(solver, &outcomes[side]);
    }
    trial.omitted = find_splits(solver, outcomes, NO_INPUTS, drift ? 1 : MAX_SPLITS, &trial.splits);
    return trial;
}

Splits trial_counter_splits(Trial *trial, size_t variable) {
    Splits splits = {0};
    Partition values[2] = {trial->runs[OLD].counters[variable],
                           trial->runs[NEW].counters[variable]};
    if (values[OLD].count == 0 || trial->omitted > 0) {
        return splits;
    }
    Inputs known = NO_INPUTS;
    for (size_t i = 0; i < trial->splits.count; i++) {
        known = sets_or(&trial->solver->sets, known, trial->splits.items[i].inputs);
    }
    // Low values make the plainest examples.
    Sets *sets = &trial->solver->sets;
    const Variable *counter = &trial->solver->variables.items[variable];
    Inputs largest =
        solver_values(trial->solver, counter, counter->value_count - 1, counter->value_count);
    find_splits(trial->solver, values, sets_or(sets, known, largest), SIZE_MAX, &splits);
    find_splits(trial->solver, values, sets_or(sets, known, sets_minus(sets, ALL_INPUTS, largest)),
                SIZE_MAX, &splits);
    return splits;
}

Drift trial_drift(Trial *trial, size_t variable, Split split) {
    const char *name = trial->solver->variables.items[variable].name;
    return (Drift){
        {{VARIABLE_COUNTER, name, split.keys[OLD]}, {VARIABLE_COUNTER, name, split.keys[NEW]}},
        trial_input(trial, split.inputs)};
}

const char *trial_subject(Trial *trial, Inputs inputs) {
    Arena *arena = trial->diff->arena;
    const char *request = request_text(arena, trial->pair->requests[NEW]);
    const char *when = solver_describe(trial->solver, arena, inputs);
    return when != NULL ? str_format(arena, "%s, when %s", request, when) : request;
}

void trial_finish(Trial *trial) {
    SelectorDiff *diff = trial->diff;
    Solver *solver = trial->solver;
    bool exhausted = sets_exhausted(&solver->sets);
    for (size_t i = 0; i < solver->variables.count; i++) {
        exhausted |= solver->variables.items[i].has_sampled_names;
    }
    if ((exhausted || solver->sampled) && trial->splits.count == 0 && !diff->changes->undecided) {
        diff->changes->undecided = str_format(
            diff->arena, "request %s %s", request_text(diff->arena, trial->pair->requests[NEW]),
            exhausted ? "has more cases than the work budget covers"
                      : "reads a counter whose cycle is too long to try every value");
    }
    // Drifts can run one request any number of times. So that they cannot do so without end, they
    // are also charged the steps that a request otherwise gets for its mentions.
    if (trial->drift != NULL) {
        solver->sets.work +=
            TRIAL_OVERHEAD + (size_t)(SOLVER_STEPS_PER_MENTION + 1) * solver->level_count;
    }
    diff->budget = solver_free(solver, diff->budget);
}
