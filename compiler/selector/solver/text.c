// Puts a set of inputs into words. It takes one input of the set and widens it, a variable at a
// time, for as long as it stays inside; what is left over becomes the next alternative.
#include "selector/text.h"
#include "selector/solver/solver.h"

#define MAX_ALTERNATIVES 8
#define MAX_CLAUSES 12
// Past this many variables an input is described as it is.
#define MAX_WIDENED 64
// Words have a budget of their own, so that they never cost a verdict.
#define DESCRIPTION_BUDGET 200000

// The values of one variable that an alternative allows.
typedef struct Clause {
    const Variable *variable;
    uint32_t sample;
    Inputs allowed;
} Clause;

typedef VEC(Clause) Clauses;

static bool meets(Solver *solver, Inputs a, Inputs b) {
    return sets_and(&solver->sets, a, b) != NO_INPUTS;
}

static bool allows(Solver *solver, const Clause *clause, uint32_t value) {
    return meets(solver, clause->allowed, solver_values(solver, clause->variable, value, value));
}

// Widens from the last clause to the first, and returns what they all allow together.
static Inputs widen(Solver *solver, Clauses *clauses, Inputs set) {
    Sets *sets = &solver->sets;
    Inputs *before = ARENA_ARRAY(solver->arena, Inputs, clauses->count + 1);
    before[0] = ALL_INPUTS;
    for (size_t i = 0; i < clauses->count; i++) {
        before[i + 1] = sets_and(sets, before[i], clauses->items[i].allowed);
    }
    if (clauses->count > MAX_WIDENED) {
        return before[clauses->count];
    }
    Inputs after = ALL_INPUTS;
    for (size_t i = clauses->count; i-- > 0;) {
        Clause *clause = &clauses->items[i];
        Inputs outside = sets_minus(sets, sets_and(sets, before[i], after), set);
        for (uint32_t value = clause->variable->value_count; value-- > 0;) {
            Inputs one = solver_values(solver, clause->variable, value, value);
            if (!meets(solver, outside, one)) {
                clause->allowed = sets_or(sets, clause->allowed, one);
            }
        }
        after = sets_and(sets, after, clause->allowed);
    }
    return after;
}

static Clauses sample_clauses(Solver *solver, Inputs set, Inputs part) {
    const uint32_t *point = solver_sample(solver, part);
    Clauses clauses = {0};
    bool *asked = ARENA_ARRAY(solver->arena, bool, solver->level_count);
    for (Inputs at = set; at > ALL_INPUTS;) {
        const SetNode *node = &solver->sets.nodes.items[at];
        asked[node->level] = true;
        at = point[node->level] <= node->bound ? node->within : node->above;
    }
    for (size_t i = 0; i < solver->variables.count; i++) {
        const Variable *variable = &solver->variables.items[i];
        uint32_t value = point[variable->level];
        if (asked[variable->level]) {
            VEC_PUSH(solver->arena, &clauses,
                     (Clause){variable, value, solver_values(solver, variable, value, value)});
        }
    }
    return clauses;
}

// `human_stuff holding "smg" "rifle"`, or with `not` if no value at all is allowed too.
static void put_choice(Solver *solver, const Clause *clause, Buf *out) {
    const Variable *variable = clause->variable;
    bool negated = allows(solver, clause, 0);
    buf_put(out, negated ? "not " : "");
    buf_put(out, variable->kind == VARIABLE_STATE ? "human_fsm_idle_state" : variable->name);
    for (uint32_t value = 1; value < variable->value_count; value++) {
        if (allows(solver, clause, value) != negated) {
            const Fact *fact = variable->atoms.items[value - 1].fact;
            buf_char(out, ' ');
            selector_quote(out, fact ? fact->value : names_text(&variable->atom_names, value - 1));
        }
    }
}

// Spells patterns that hold for `one` and shut out all that the clause forbids.
static Inputs put_atoms_around(Solver *solver, const Clause *clause, Inputs one, Buf *out) {
    Sets *sets = &solver->sets;
    const Atom *atoms = clause->variable->atoms.items;
    size_t count = clause->variable->atoms.count;
    Inputs described = ALL_INPUTS;
    // First an atom that suffices alone, then others that hold, then those that do not.
    for (int round = 0; round < 3; round++) {
        for (size_t i = 0; i < count; i++) {
            bool holds = meets(solver, atoms[i].holds, one);
            Inputs narrowed = (holds ? sets_and : sets_minus)(sets, described, atoms[i].holds);
            Inputs excess = sets_minus(sets, narrowed, clause->allowed);
            if (holds == (round < 2) && (round > 0 || excess == NO_INPUTS) &&
                excess != sets_minus(sets, described, clause->allowed)) {
                buf_printf(out, "%s%s%s", described != ALL_INPUTS ? " and " : "",
                           holds ? "" : "not ", atoms[i].fact->text);
                described = narrowed;
            }
        }
    }
    return described;
}

// Where only some names were tried, nothing is known of the others that match the same patterns.
static void put_sampled_name(const Clause *clause, Buf *out) {
    const Variable *variable = clause->variable;
    buf_printf(out, "%s%s ", clause->sample == 0 ? "not " : "", variable->name);
    selector_quote(out, clause->sample == 0 ? "*" : variable->names.items[clause->sample - 1]);
}

static void put_names(Solver *solver, const Clause *clause, Buf *out) {
    if (clause->variable->has_sampled_names) {
        put_sampled_name(clause, out);
        return;
    }
    Sets *sets = &solver->sets;
    VEC(Buf) texts = {0};
    VEC(Inputs) covered = {0};
    Inputs left = clause->allowed;
    for (uint32_t value = 0; value < clause->variable->value_count; value++) {
        Inputs one = solver_values(solver, clause->variable, value, value);
        if (meets(solver, left, one)) {
            VEC_PUSH(solver->arena, &texts, buf_new(solver->arena));
            VEC_PUSH(solver->arena, &covered,
                     put_atoms_around(solver, clause, one, &VEC_LAST(&texts)));
            left = sets_minus(sets, left, VEC_LAST(&covered));
        }
    }
    // A wide pattern may come after the narrow ones that it covers.
    size_t needed = 0;
    Inputs later = NO_INPUTS;
    for (size_t i = texts.count; i-- > 0;) {
        bool adds = sets_minus(sets, covered.items[i], later) != NO_INPUTS;
        texts.items[i].length = adds ? texts.items[i].length : 0;
        needed += adds;
        later = sets_or(sets, later, covered.items[i]);
    }
    const char *separator = needed > 1 ? "(" : "";
    for (size_t i = 0; i < texts.count; i++) {
        if (texts.items[i].length > 0) {
            buf_printf(out, "%s%s", separator, buf_text(&texts.items[i]));
            separator = " or ";
        }
    }
    buf_put(out, needed > 1 ? ")" : "");
}

// `throwing_range 10.01 12`: the runs of numbers that are allowed, or else those that are not.
static void put_numbers(Solver *solver, const Clause *clause, Buf *out) {
    const Variable *variable = clause->variable;
    bool negated = allows(solver, clause, 0);
    Buf text = buf_new(solver->arena);
    size_t runs = 0;
    for (uint32_t first = 1, end = 1; first < variable->value_count; first = ++end) {
        while (end < variable->value_count && allows(solver, clause, end) != negated) {
            end++;
        }
        if (end > first) {
            const char *separator = negated ? " and " : " or ";
            buf_printf(&text, "%s%s%s ", runs++ > 0 ? separator : "", negated ? "not " : "",
                       variable->name);
            selector_decimal(&text, variable->numbers.items[first - 1], 2);
            buf_char(&text, ' ');
            selector_decimal(&text, variable->numbers.items[end - 1] - 1, 2);
        }
    }
    buf_printf(out, runs > 1 && !negated ? "(%s)" : "%s", buf_text(&text));
}

static bool repeats_after(const bool *allowed, uint32_t period, uint32_t step) {
    for (uint32_t value = 1; value + step <= period; value++) {
        if (allowed[value] != allowed[value + step]) {
            return false;
        }
    }
    return period % step == 0;
}

// `counter "pose" at 1, 2 of 3`, in the shortest cycle that tells it.
static void put_counter(Solver *solver, const Clause *clause, Buf *out) {
    const Variable *counter = clause->variable;
    bool *allowed = ARENA_ARRAY(solver->arena, bool, counter->value_count);
    uint32_t count = 0;
    for (uint32_t value = 0; value < counter->value_count; value++) {
        allowed[value] = allows(solver, clause, value);
        count += value >= 1 && value <= counter->period && allowed[value];
    }
    buf_printf(out, "counter %s", selector_quoted(solver->arena, counter->name));
    if (count == 0) {
        buf_put(out, " at ");
        buf_integer(out, counter->numbers.items[clause->sample]);
        return;
    }
    if (count == counter->period) {
        buf_put(out, allowed[0] ? " below its largest value" : " above 0");
        return;
    }
    uint32_t step = 2;
    while (!repeats_after(allowed, counter->period, step)) {
        step++;
    }
    const char *separator = " at ";
    for (uint32_t value = 0; value < step; value++) {
        if (allowed[value > 0 ? value : step]) {
            buf_printf(out, "%s%u", separator, (unsigned)value);
            separator = ", ";
        }
    }
    buf_printf(out, " of %u", (unsigned)step);
    if (allowed[0] != allowed[step]) {
        buf_put(out, allowed[0] ? " (or at 0 itself)" : " (but not at 0 itself)");
    }
}

static void put_clause(Solver *solver, const Clause *clause, Buf *out) {
    const Variable *variable = clause->variable;
    switch (variable->kind) {
    case VARIABLE_FACT:
        buf_printf(out, "%s%s", clause->sample != 0 ? "" : "not ", variable->name);
        break;
    case VARIABLE_SEMAPHORE:
        buf_printf(out, "%shuman_fsm_idle_semaphore ", clause->sample != 0 ? "not " : "");
        selector_quote(out, variable->name);
        break;
    case VARIABLE_CHOICE:
    case VARIABLE_STATE:
        put_choice(solver, clause, out);
        break;
    case VARIABLE_COUNTER:
        put_counter(solver, clause, out);
        break;
    case VARIABLE_NUMBER:
        put_numbers(solver, clause, out);
        break;
    default:
        put_names(solver, clause, out);
        break;
    }
}

// Whether the clause says what must not hold. Such ones mostly stand for earlier rules.
static bool denies(Solver *solver, const Clause *clause) {
    VariableKind kind = clause->variable->kind;
    return kind != VARIABLE_COUNTER && allows(solver, clause, 0) != (kind == VARIABLE_SEMAPHORE);
}

// What must hold, then `middle` if there is one, then what must not.
static void put_clauses(Solver *solver, const Clauses *clauses, const char *middle, Buf *out) {
    size_t count = 0;
    for (int denials = 0; denials < 2; denials++) {
        if (denials && middle != NULL) {
            buf_printf(out, count++ > 0 ? " and %s" : "%s", middle);
        }
        for (size_t i = 0; i < clauses->count; i++) {
            const Clause *clause = &clauses->items[i];
            if (clause->allowed != ALL_INPUTS && denies(solver, clause) == denials &&
                count++ < MAX_CLAUSES) {
                buf_put(out, count > 1 ? " and " : "");
                put_clause(solver, clause, out);
            }
        }
    }
    if (count > MAX_CLAUSES) {
        buf_printf(out, " and %zu more", count - MAX_CLAUSES);
    }
}

// Moves the clauses that every alternative has into a list of their own.
static Clauses take_common(Solver *solver, Clauses *alternatives, size_t count) {
    size_t *uses = ARENA_ARRAY(solver->arena, size_t, solver->level_count);
    Inputs *allowed = ARENA_ARRAY(solver->arena, Inputs, solver->level_count);
    for (size_t k = 0; k < count; k++) {
        for (size_t i = 0; i < alternatives[k].count; i++) {
            const Clause *clause = &alternatives[k].items[i];
            uint32_t level = clause->variable->level;
            allowed[level] = k == 0 ? clause->allowed : allowed[level];
            uses[level] += clause->allowed == allowed[level] && clause->allowed != ALL_INPUTS;
        }
    }
    Clauses common = {0};
    for (size_t k = 0; k < count; k++) {
        for (size_t i = 0; i < alternatives[k].count; i++) {
            Clause *clause = &alternatives[k].items[i];
            if (uses[clause->variable->level] == count) {
                if (k == 0) {
                    VEC_PUSH(solver->arena, &common, *clause);
                }
                clause->allowed = ALL_INPUTS;
            }
        }
    }
    return common;
}

static const char *alternatives_text(Solver *solver, const Clauses *alternatives, size_t count,
                                     bool enclosed) {
    Buf text = buf_new(solver->arena);
    for (size_t k = 0; k < count; k++) {
        buf_put(&text, k > 0 ? " or " : "");
        put_clauses(solver, &alternatives[k], NULL, &text);
    }
    return str_format(solver->arena, enclosed ? "(%s)" : "%s", buf_text(&text));
}

const char *solver_describe(Solver *solver, Arena *arena, Inputs set) {
    if (set == ALL_INPUTS) {
        return NULL;
    }
    Sets *sets = &solver->sets;
    size_t work = sets->work;
    size_t budget = sets->budget;
    size_t spare_nodes =
        sets->most_nodes > sets->nodes.count ? sets->most_nodes - sets->nodes.count : 0;
    sets->budget = work + DESCRIPTION_BUDGET;
    sets->most_nodes = SIZE_MAX;
    Clauses alternatives[MAX_ALTERNATIVES];
    size_t count = 0;
    Inputs left = set;
    while (count < MAX_ALTERNATIVES && left != NO_INPUTS) {
        alternatives[count] = sample_clauses(solver, set, left);
        Inputs rest = sets_minus(sets, left, widen(solver, &alternatives[count], set));
        if (sets_exhausted(sets)) {
            break;
        }
        left = rest;
        count++;
    }
    sets->budget = sets->work + DESCRIPTION_BUDGET;
    Buf out = buf_new(arena);
    Clauses common = take_common(solver, alternatives, count);
    put_clauses(solver, &common,
                count > 1 ? alternatives_text(solver, alternatives, count, common.count > 0) : NULL,
                &out);
    buf_put(&out, left != NO_INPUTS ? ", or in further cases" : "");
    bool sound = count > 0 && !sets_exhausted(sets);
    sets->work = work;
    sets->budget = budget;
    sets->most_nodes = sets->nodes.count + spare_nodes;
    return sound ? buf_text(&out) : "conditions hold that are too involved to list";
}
