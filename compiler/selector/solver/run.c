// Tests conditions on all inputs at once. Only counters change during a call, so each is kept as
// a partition of the inputs by the value that it has by now.
#include "selector/solver/solver.h"

#include <string.h>

static int compare_parts(const void *a, const void *b) {
    return COMPARE(((const Part *)a)->key, ((const Part *)b)->key);
}

void partition_merge(Solver *solver, Partition *partition) {
    Part *parts = partition->items;
    sort_stable(solver->arena, parts, partition->count, sizeof *parts, compare_parts);
    size_t kept = 0;
    for (size_t i = 0; i < partition->count; i++) {
        if (kept > 0 && parts[kept - 1].key == parts[i].key) {
            parts[kept - 1].inputs =
                sets_or(&solver->sets, parts[kept - 1].inputs, parts[i].inputs);
        } else {
            parts[kept++] = parts[i];
        }
    }
    partition->count = kept;
}

uint32_t partition_key_at(Solver *solver, const Partition *partition, const uint32_t *point) {
    for (size_t i = 0; i < partition->count; i++) {
        if (sets_contain(&solver->sets, partition->items[i].inputs, point)) {
            return partition->items[i].key;
        }
    }
    return NAME_NONE;
}

static void add_part(Solver *solver, Partition *partition, uint32_t key, Inputs inputs) {
    if (inputs != NO_INPUTS) {
        VEC_PUSH(solver->arena, partition, (Part){key, inputs});
    }
}

static bool is_fixed(const FixedValue *fixed, VariableKind kind, const char *name) {
    return fixed != NULL && fixed->kind == kind &&
           (kind == VARIABLE_STATE || !strcmp(fixed->name, name));
}

SolverRun run_start(Solver *solver, SolverSide side, const FixedValue *fixed) {
    SolverRun run = {solver, side, fixed,
                     ARENA_ARRAY(solver->arena, Partition, solver->variables.count)};
    for (size_t i = 0; i < solver->variables.count; i++) {
        const Variable *variable = &solver->variables.items[i];
        if (variable->kind != VARIABLE_COUNTER) {
            continue;
        }
        if (is_fixed(fixed, VARIABLE_COUNTER, variable->name)) {
            add_part(solver, &run.counters[i], fixed->value, ALL_INPUTS);
            continue;
        }
        for (uint32_t value = 0; value < variable->value_count; value++) {
            add_part(solver, &run.counters[i], (uint32_t)variable->numbers.items[value],
                     solver_values(solver, variable, value, value));
        }
    }
    return run;
}

static Partition *values_of(const SolverRun *run, uint32_t counter) {
    return &run->counters[solver_counter(run->solver, counter) - run->solver->variables.items];
}

// Adds 1 and takes the remainder by `modulus`; 0 means that the counter wraps as 32 bits do.
static void step_counter(SolverRun *run, Partition *values, Inputs reached, uint32_t modulus) {
    Solver *solver = run->solver;
    if (reached == NO_INPUTS || sets_exhausted(&solver->sets)) {
        return;
    }
    Partition next = {0};
    for (size_t i = 0; i < values->count; i++) {
        Part part = values->items[i];
        uint32_t after = modulus != 0 ? (part.key % modulus + 1) % modulus : part.key + 1;
        add_part(solver, &next, part.key, sets_minus(&solver->sets, part.inputs, reached));
        add_part(solver, &next, after, sets_and(&solver->sets, part.inputs, reached));
    }
    partition_merge(solver, &next);
    *values = next;
}

static Inputs run_plain_term(const SolverRun *run, const Term *term) {
    const Selector *selector = run->side.selector;
    const FixedValue *fixed = run->fixed;
    if (term->kind == TERM_STATE && is_fixed(fixed, VARIABLE_STATE, NULL)) {
        const char *state = names_text(&selector->states, term->subject);
        return fixed->name != NULL && strcmp(fixed->name, state) == 0 ? ALL_INPUTS : NO_INPUTS;
    }
    if (term->kind == TERM_SEMAPHORE &&
        is_fixed(fixed, VARIABLE_SEMAPHORE, names_text(&selector->semaphores, term->subject))) {
        return fixed->value == 0 ? ALL_INPUTS : NO_INPUTS;
    }
    return solver_term(run->solver, run->side, term);
}

static Inputs run_term(SolverRun *run, const Term *term, Inputs reached) {
    Solver *solver = run->solver;
    if (term->kind != TERM_GET && term->kind != TERM_INC && term->kind != TERM_ONCE) {
        return run_plain_term(run, term);
    }
    Partition *values = values_of(run, run->side.counters[term->subject]);
    Inputs holds = NO_INPUTS;
    solver->sets.work += values->count;
    for (size_t i = values->count; i-- > 0;) {
        uint32_t value = values->items[i].key + (term->kind == TERM_INC);
        if (term->kind == TERM_ONCE ? value != 0 : value % term->modulus == term->remainder) {
            holds = sets_or(&solver->sets, holds, values->items[i].inputs);
        }
    }
    if (term->kind != TERM_GET) {
        step_counter(run, values, reached, term->kind == TERM_ONCE ? 1 : 0);
    }
    return holds;
}

Inputs run_condition(SolverRun *run, Condition condition, Inputs reached) {
    Sets *sets = &run->solver->sets;
    Inputs earlier = NO_INPUTS; // an earlier alternative holds
    Inputs so_far = ALL_INPUTS; // this alternative holds up to here
    for (size_t i = 0; i < condition.count && !sets_exhausted(sets); i++) {
        const Term *term = &condition.terms[i];
        if (term->after_or) {
            earlier = sets_or(sets, earlier, so_far);
            so_far = ALL_INPUTS;
        }
        Inputs tested = NO_INPUTS;
        if (term->kind == TERM_INC || term->kind == TERM_ONCE) {
            tested = sets_and(sets, sets_minus(sets, so_far, earlier), reached);
        }
        so_far = (term->negated ? sets_minus : sets_and)(sets, so_far, run_term(run, term, tested));
    }
    return sets_or(sets, earlier, so_far);
}

static const RuleEntry *pick_at(const Rule *rule, uint32_t place) {
    size_t low = 0;
    size_t high = rule->entry_count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (rule->entries[middle].bound <= place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &rule->entries[low];
}

Partition run_switch(SolverRun *run, const Rule *rule, Inputs reached) {
    Solver *solver = run->solver;
    Partition *values = values_of(run, run->side.counters[rule->counter]);
    uint32_t cycle = rule->entries[rule->entry_count - 1].bound;
    Partition results = {0};
    for (size_t i = 0; i < values->count; i++) {
        add_part(solver, &results, pick_at(rule, values->items[i].key % cycle)->result,
                 sets_and(&solver->sets, values->items[i].inputs, reached));
    }
    step_counter(run, values, reached, cycle);
    return results;
}
