// Finds the variables that some rules read, and the values of each that are worth telling apart.
#include "selector/solver/solver.h"

// Of a counter that is only sampled, this many low values are tried.
#define LOW_SAMPLES 64

SolverSide solver_side(Arena *arena, CounterModel *model, const Selector *selector,
                       const char *const *names) {
    uint32_t *counters = ARENA_ARRAY(arena, uint32_t, selector->counters.list.count);
    for (size_t i = 0; i < selector->counters.list.count; i++) {
        Str name = names != NULL ? str_of(names[i]) : selector->counters.list.items[i];
        bool added = false;
        counters[i] = names_add(arena, &model->names, name, &added);
        if (added) {
            VEC_PUSH(arena, &model->periods, 1);
        }
    }
    return (SolverSide){selector, counters};
}

static void widen_period(uint32_t *period, uint32_t cycle) {
    uint64_t multiple = *period;
    while (multiple % cycle != 0 && multiple <= SOLVER_MAX_PERIOD) {
        multiple += *period;
    }
    *period = multiple <= SOLVER_MAX_PERIOD ? (uint32_t)multiple : 0;
}

void solver_add_periods(CounterModel *model, SolverSide side, Rules rules, bool switches) {
    for (size_t at = 0; at < rules.count; at++) {
        const Rule *rule = &rules.items[at];
        if (rule->kind == RULE_SWITCH && switches) {
            widen_period(&model->periods.items[side.counters[rule->counter]],
                         rule->entries[rule->entry_count - 1].bound);
        }
        if (rule->kind != RULE_IF) {
            return;
        }
        for (size_t i = 0; i < rule->condition.count; i++) {
            const Term *term = &rule->condition.terms[i];
            if (term->kind == TERM_GET || term->kind == TERM_INC) {
                widen_period(&model->periods.items[side.counters[term->subject]], term->modulus);
            }
        }
        solver_add_periods(model, side, rule->body, switches);
    }
}

SolverSide solver_only_side(Arena *arena, CounterModel *model, const Selector *selector) {
    SolverSide side = solver_side(arena, model, selector, NULL);
    for (size_t i = 0; i < selector->requests.count; i++) {
        solver_add_periods(model, side, selector->requests.items[i].written, false);
    }
    return side;
}

Solver *solver_new(const CounterModel *model, size_t pool, size_t most_nodes) {
    Arena *arena = arena_create();
    Solver *solver = ARENA_NEW(arena, Solver);
    solver->arena = arena;
    solver->sets =
        sets_new(arena, pool < SOLVER_REQUEST_BUDGET ? pool : SOLVER_REQUEST_BUDGET, most_nodes);
    solver->model = model;
    solver->level_count = 1;
    solver->key = buf_new(arena);
    return solver;
}

static size_t own_steps(const Solver *solver) {
    return (size_t)SOLVER_STEPS_PER_MENTION * solver->level_count;
}

size_t solver_free(Solver *solver, size_t pool) {
    size_t taken =
        solver->sets.work > own_steps(solver) ? solver->sets.work - own_steps(solver) : 0;
    sets_free(&solver->sets);
    arena_destroy(solver->arena);
    return pool > taken ? pool - taken : 0;
}

static Str key_of(Solver *solver, VariableKind kind, const char *name) {
    solver->key.length = 0;
    buf_char(&solver->key, (char)('0' + kind));
    buf_put(&solver->key, name);
    return buf_str(&solver->key);
}

static Variable *find_variable(Solver *solver, VariableKind kind, const char *name) {
    uint32_t number = names_find(&solver->keys, key_of(solver, kind, name));
    return number != NAME_NONE ? &solver->variables.items[number] : NULL;
}

// The size of a diagram depends on the order of its variables. Here the one mentioned last gets the
// highest level and is asked first. Each rule then only adds nodes on top of the set that the rules
// before it built, so a list of rules with facts of their own costs no more than its length.
static Variable *mention(Solver *solver, VariableKind kind, const char *name) {
    bool added = false;
    uint32_t number = names_add(solver->arena, &solver->keys, key_of(solver, kind, name), &added);
    if (added) {
        VEC_PUSH(solver->arena, &solver->variables, (Variable){.kind = kind, .name = name});
    }
    solver->variables.items[number].level = solver->level_count++;
    return &solver->variables.items[number];
}

static void add_atom(Solver *solver, Variable *variable, const char *name, const Fact *fact) {
    bool added = false;
    names_add(solver->arena, &variable->atom_names, str_of(name), &added);
    if (added) {
        VEC_PUSH(solver->arena, &variable->atoms, (Atom){fact, NO_INPUTS});
    }
}

static VariableKind kind_of_fact(const Selector *selector, const Fact *fact, const char **name) {
    const Predicate *predicate = &selector->predicates.items[fact->predicate];
    *name = predicate->name;
    if (predicate->kind == PREDICATE_RANGE) {
        return VARIABLE_NUMBER;
    }
    if (predicate->kind == PREDICATE_PATTERN) {
        return VARIABLE_NAME;
    }
    if (predicate->exclusive && fact->value != NULL) {
        return VARIABLE_CHOICE;
    }
    *name = fact->text;
    return VARIABLE_FACT;
}

static Variable *mention_counter(Solver *solver, SolverSide side, uint32_t id) {
    uint32_t counter = side.counters[id];
    Variable *variable =
        mention(solver, VARIABLE_COUNTER, names_text(&solver->model->names, counter));
    variable->period = solver->model->periods.items[counter];
    return variable;
}

// Keeps the values around an edge, in case the counter can only be sampled.
static void add_edge(Solver *solver, Variable *counter, int64_t edge) {
    for (int64_t value = edge > 0 ? edge - 1 : 0; counter->period == 0 && value <= edge; value++) {
        VEC_PUSH(solver->arena, &counter->numbers, value);
    }
}

static void gather_term(Solver *solver, SolverSide side, const Term *term) {
    const Selector *selector = side.selector;
    if (term->kind == TERM_STATE) {
        add_atom(solver, mention(solver, VARIABLE_STATE, ""),
                 names_text(&selector->states, term->subject), NULL);
    } else if (term->kind == TERM_SEMAPHORE) {
        mention(solver, VARIABLE_SEMAPHORE, names_text(&selector->semaphores, term->subject));
    } else if (term->kind != TERM_ANY && term->kind != TERM_ALL) {
        add_edge(solver, mention_counter(solver, side, term->subject), term->remainder);
    }
    for (size_t i = 0; i < term->fact_count; i++) {
        const Fact *fact = &selector->facts.items[term->facts[i]];
        const char *name = NULL;
        VariableKind kind = kind_of_fact(selector, fact, &name);
        Variable *variable = mention(solver, kind, name);
        add_atom(solver, variable, fact->text, fact);
        const Predicate *predicate = &selector->predicates.items[fact->predicate];
        if (predicate->declared && predicate->optional && !predicate->setter && fact->value) {
            variable->bare = predicate->name;
        }
    }
}

void solver_gather(Solver *solver, SolverSide side, Rules rules) {
    for (size_t at = 0; at < rules.count; at++) {
        const Rule *rule = &rules.items[at];
        if (rule->kind == RULE_SWITCH) {
            Variable *counter = mention_counter(solver, side, rule->counter);
            for (size_t i = 0; i < rule->entry_count; i++) {
                add_edge(solver, counter, rule->entries[i].bound);
            }
        }
        if (rule->kind != RULE_IF) {
            return;
        }
        for (size_t i = 0; i < rule->condition.count; i++) {
            gather_term(solver, side, &rule->condition.terms[i]);
        }
        solver_gather(solver, side, rule->body);
    }
}

Inputs solver_values(Solver *solver, const Variable *variable, uint32_t low, uint32_t high) {
    return sets_range(&solver->sets, variable->level, low,
                      high + 1 >= variable->value_count ? SETS_NO_BOUND : high);
}

static int compare_numbers(const void *a, const void *b) {
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

static void sort_numbers(Solver *solver, Variable *variable) {
    int64_t *numbers = variable->numbers.items;
    sort_stable(solver->arena, numbers, variable->numbers.count, sizeof *numbers, compare_numbers);
    size_t kept = 0;
    for (size_t i = 0; i < variable->numbers.count; i++) {
        if (kept == 0 || numbers[i] != numbers[kept - 1]) {
            numbers[kept++] = numbers[i];
        }
    }
    variable->numbers.count = kept;
}

// The values are 0, one whole period, and the largest, after which the counter wraps.
static void prepare_counter(Solver *solver, Variable *counter) {
    uint32_t last = counter->period != 0 ? counter->period : LOW_SAMPLES;
    for (uint32_t value = 0; value <= last; value++) {
        VEC_PUSH(solver->arena, &counter->numbers, value);
    }
    VEC_PUSH(solver->arena, &counter->numbers, UINT32_MAX);
    sort_numbers(solver, counter);
    counter->value_count = (uint32_t)counter->numbers.count;
    solver->sampled |= counter->period == 0;
}

// How many of the numbers are at most `number`.
static uint32_t numbers_up_to(const Variable *variable, int64_t number) {
    size_t low = 0;
    size_t high = variable->numbers.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (variable->numbers.items[middle] <= number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (uint32_t)low;
}

// The ranges that hold change only where one starts or just after one ends.
static void prepare_number(Solver *solver, Variable *variable) {
    int64_t highest = INT64_MIN;
    for (size_t i = 0; i < variable->atoms.count; i++) {
        const Fact *fact = variable->atoms.items[i].fact;
        VEC_PUSH(solver->arena, &variable->numbers, fact->low);
        VEC_PUSH(solver->arena, &variable->numbers, (int64_t)fact->high + 1);
        highest = fact->high > highest ? fact->high : highest;
    }
    sort_numbers(solver, variable);
    variable->value_count = numbers_up_to(variable, highest) + 1;
    for (size_t i = 0; i < variable->atoms.count; i++) {
        Atom *atom = &variable->atoms.items[i];
        if (atom->fact->low <= atom->fact->high) {
            atom->holds = solver_values(solver, variable, numbers_up_to(variable, atom->fact->low),
                                        numbers_up_to(variable, atom->fact->high));
        }
    }
}

static void prepare_variable(Solver *solver, Variable *variable) {
    switch (variable->kind) {
    case VARIABLE_COUNTER:
        prepare_counter(solver, variable);
        break;
    case VARIABLE_NUMBER:
        prepare_number(solver, variable);
        break;
    case VARIABLE_NAME:
        solver_find_names(solver, variable);
        break;
    case VARIABLE_SEMAPHORE:
        variable->value_count = 2;
        break;
    default:
        variable->value_count = (uint32_t)variable->atoms.count + 1;
        for (uint32_t value = 1; value < variable->value_count; value++) {
            variable->atoms.items[value - 1].holds = solver_values(solver, variable, value, value);
        }
        break;
    }
    solver->sets.work += variable->value_count;
}

void solver_prepare(Solver *solver) {
    solver->sets.budget += own_steps(solver);
    solver->sets.most_nodes += (size_t)SOLVER_NODES_PER_MENTION * solver->level_count;
    Variable *variables = solver->variables.items;
    for (size_t i = 0; i < solver->variables.count && !sets_exhausted(&solver->sets); i++) {
        prepare_variable(solver, &variables[i]);
    }
    // `linked "car"` makes `linked` hold.
    for (size_t i = 0; i < solver->variables.count && !sets_exhausted(&solver->sets); i++) {
        Variable *bare =
            variables[i].bare ? find_variable(solver, VARIABLE_FACT, variables[i].bare) : NULL;
        if (bare != NULL) {
            Inputs given = solver_values(solver, &variables[i], 1, variables[i].value_count);
            bare->atoms.items[0].holds = sets_or(&solver->sets, bare->atoms.items[0].holds, given);
        }
    }
}

const Variable *solver_counter(Solver *solver, uint32_t counter) {
    return find_variable(solver, VARIABLE_COUNTER, names_text(&solver->model->names, counter));
}

static Inputs atom_inputs(const Variable *variable, const char *name) {
    return variable->atoms.items[names_find(&variable->atom_names, str_of(name))].holds;
}

Inputs solver_term(Solver *solver, SolverSide side, const Term *term) {
    const Selector *selector = side.selector;
    if (term->kind == TERM_STATE) {
        return atom_inputs(find_variable(solver, VARIABLE_STATE, ""),
                           names_text(&selector->states, term->subject));
    }
    if (term->kind == TERM_SEMAPHORE) {
        const char *name = names_text(&selector->semaphores, term->subject);
        return solver_values(solver, find_variable(solver, VARIABLE_SEMAPHORE, name), 0, 0);
    }
    Inputs holds = term->kind == TERM_ALL ? ALL_INPUTS : NO_INPUTS;
    for (size_t i = 0; i < term->fact_count; i++) {
        const Fact *fact = &selector->facts.items[term->facts[i]];
        const char *name = NULL;
        VariableKind kind = kind_of_fact(selector, fact, &name);
        Inputs one = atom_inputs(find_variable(solver, kind, name), fact->text);
        holds = (term->kind == TERM_ALL ? sets_and : sets_or)(&solver->sets, holds, one);
    }
    return holds;
}

const uint32_t *solver_sample(Solver *solver, Inputs set) {
    uint32_t *point = ARENA_ARRAY(solver->arena, uint32_t, solver->level_count);
    sets_sample(&solver->sets, set, point);
    solver->sets.work += solver->level_count;
    return point;
}
