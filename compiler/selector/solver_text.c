// Puts a set of inputs into words. It takes one input of the set and widens it, a variable at a
// time, for as long as it stays inside; what is left over becomes the next alternative.
#include "selector/solver.h"
#include "selector/text.h"

#define MAX_ALTERNATIVES 3
#define MAX_CLAUSES 8
// Past this many variables an input is described as it is.
#define MAX_WIDENED 64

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

// Spells patterns or ranges that hold for `one` and shut out all that the clause forbids.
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

static void put_matches(Solver *solver, const Clause *clause, Buf *out) {
    Buf text = buf_new(solver->arena);
    size_t alternatives = 0;
    Inputs left = clause->allowed;
    for (uint32_t value = 0; value < clause->variable->value_count; value++) {
        Inputs one = solver_values(solver, clause->variable, value, value);
        if (meets(solver, left, one)) {
            buf_put(&text, alternatives++ > 0 ? " or " : "");
            left = sets_minus(&solver->sets, left, put_atoms_around(solver, clause, one, &text));
        }
    }
    buf_printf(out, alternatives > 1 ? "(%s)" : "%s", buf_text(&text));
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
    default:
        put_matches(solver, clause, out);
        break;
    }
}

// What must hold comes before what must not, which is mostly the rules that come earlier.
static void put_clauses(Solver *solver, const Clauses *clauses, Buf *out) {
    size_t count = 0;
    for (int denials = 0; denials < 2; denials++) {
        for (size_t i = 0; i < clauses->count; i++) {
            const Clause *clause = &clauses->items[i];
            VariableKind kind = clause->variable->kind;
            bool denies = kind != VARIABLE_COUNTER &&
                          allows(solver, clause, 0) != (kind == VARIABLE_SEMAPHORE);
            if (clause->allowed != ALL_INPUTS && denies == denials && count++ < MAX_CLAUSES) {
                buf_put(out, count > 1 ? " and " : "");
                put_clause(solver, clause, out);
            }
        }
    }
    if (count > MAX_CLAUSES) {
        buf_printf(out, " and %zu more", count - MAX_CLAUSES);
    }
}

const char *solver_describe(Solver *solver, Arena *arena, Inputs set) {
    if (set == ALL_INPUTS) {
        return NULL;
    }
    Buf out = buf_new(arena);
    Inputs left = set;
    for (size_t count = 0; count < MAX_ALTERNATIVES && left != NO_INPUTS; count++) {
        size_t sound_length = out.length;
        Clauses clauses = sample_clauses(solver, set, left);
        left = sets_minus(&solver->sets, left, widen(solver, &clauses, set));
        if (!sets_exhausted(&solver->sets)) {
            buf_put(&out, count > 0 ? ", or " : "");
            put_clauses(solver, &clauses, &out);
        }
        if (sets_exhausted(&solver->sets)) {
            out.length = sound_length;
            left = set;
            break;
        }
    }
    if (left != NO_INPUTS) {
        buf_put(&out, out.length > 0 ? ", or in further cases" : "some conditions hold");
    }
    return buf_text(&out);
}
