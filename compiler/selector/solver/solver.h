// The solver runs a request on all of its inputs at once. Lints use it to learn whether a rule can
// be reached, and `diff` to learn whether two versions ever give different results.
//
// An input is everything that one call can depend on: its facts and the actor's state. There are
// far too many to try one by one, so the solver works in three steps.
//
// 1. It finds the variables that the rules read (space.c). A variable has only the values that the
//    rules can tell apart. If the only test of a distance is `throwing_range 0 5`, the values are
//    "between 0 and 5" and "anything else". For seats, names.c finds one name for each combination
//    of patterns that a name can match. A counter needs only one period of its tests.
// 2. It turns each condition into the set of inputs for which it holds (run.c). Sets are decision
//    diagrams over the variables (sets.h), so a set of 2^100 inputs may take 100 nodes.
// 3. The caller walks the rules in order, carrying the set of inputs that reach each. An `if` takes
//    the inputs for which it holds, and the rest pass on. A rule that takes the empty set is dead.
//    Two versions differ on the inputs that they lead to different results; text.c puts such a set
//    into words.
//
// Variables go by name, so two versions of a selector share them, and their sets can be compared.
//
// Some conditions need exponentially many nodes. So steps and nodes are counted, and when either
// runs out the solver is exhausted: sets made after that mean nothing, and callers must say nothing
// or "undecided". A variable with too many values is sampled instead. Then a set that is not empty
// still holds real inputs, but an empty one proves nothing.
#ifndef ANIMC_SELECTOR_SOLVER_SOLVER_H
#define ANIMC_SELECTOR_SOLVER_SOLVER_H

#include "selector/ir.h"
#include "selector/solver/sets.h"

// Steps of work for one request. Counting steps and not time gives every host the same results.
#define SOLVER_REQUEST_BUDGET ((size_t)2000000)
// On top of any budget, each mention of a variable brings this many, so that hard requests
// cannot starve easy ones.
#define SOLVER_STEPS_PER_MENTION 100U
// Nodes for one request, at 24 to 48 bytes each. Lints run in every build and may stay silent, so
// they get fewer than `diff`, whose verdict depends on them.
#define SOLVER_LINT_NODES ((size_t)100000)
#define SOLVER_DIFF_NODES ((size_t)1000000)
// These come on top, so that memory grows in step with the rules.
#define SOLVER_NODES_PER_MENTION 8U
// A counter whose cycles take longer than this to repeat is only sampled.
#define SOLVER_MAX_PERIOD 4096U

// In each kind, value 0 is what a call without facts on a blank actor has.
typedef enum VariableKind {
    VARIABLE_FACT,   // 1: it holds
    VARIABLE_CHOICE, // an exclusive predicate; N: its Nth atom holds
    VARIABLE_NAME,   // a pattern predicate; N: the game gives the Nth of `names`
    VARIABLE_NUMBER, // a range predicate; N: the game gives from the Nth of `numbers` to the next
    VARIABLE_STATE,  // N: the idle state is the Nth atom
    VARIABLE_SEMAPHORE, // 1: it is blocked
    VARIABLE_COUNTER,   // N: it stands at numbers[N]
} VariableKind;

// Something that the rules ask of a variable.
typedef struct Atom {
    const Fact *fact; // NULL for an idle state
    Inputs holds;
} Atom;

typedef struct Variable {
    VariableKind kind;
    const char *name; // of the fact, predicate, semaphore or counter
    const char *bare; // the bare predicate that any value of this one makes hold, or NULL
    uint32_t level;
    uint32_t value_count;
    Names atom_names; // a fact's text or a state's name; numbers `atoms`
    VEC(Atom) atoms;
    VEC(const char *) names;
    bool has_sampled_names; // some combinations of patterns have no name among them
    VEC(int64_t) numbers;
    uint32_t period; // a counter's tests and cycles repeat after this; 0 if it is sampled
} Variable;

// How the counters of one selector are named among the variables, and their periods.
typedef struct CounterModel {
    Names names;
    VEC(uint32_t) periods;
} CounterModel;

typedef struct SolverSide {
    const Selector *selector;
    const uint32_t *counters; // by the selector's counter id, the number in the model
} SolverSide;

typedef struct Solver {
    Arena *arena;
    Sets sets;
    const CounterModel *model;
    Names keys; // numbers `variables`
    VEC(Variable) variables;
    uint32_t level_count;
    bool sampled; // some values were left out, so an empty set proves nothing
    Buf key;
} Solver;

// space.c

// Adds a selector's counters to the model, under `names` if that is not NULL.
SolverSide solver_side(Arena *arena, CounterModel *model, const Selector *selector,
                       const char *const *names);
// Widens the periods to cover these rules. Lints do not look into switches.
void solver_add_periods(CounterModel *model, SolverSide side, Rules rules, bool switches);
// Both steps, for a selector that is looked at by itself and whose switches are not run.
SolverSide solver_only_side(Arena *arena, CounterModel *model, const Selector *selector);

// Name all the rules that will be run, then prepare, then run. The solver has its own arena.
// It takes up to SOLVER_REQUEST_BUDGET steps from `pool`.
Solver *solver_new(const CounterModel *model, size_t pool, size_t most_nodes);
// Returns what is left of the pool.
size_t solver_free(Solver *solver, size_t pool);
void solver_gather(Solver *solver, SolverSide side, Rules rules);
void solver_prepare(Solver *solver);

// NULL if the rules never read it.
const Variable *solver_counter(Solver *solver, uint32_t counter);
Inputs solver_values(Solver *solver, const Variable *variable, uint32_t low, uint32_t high);
// Where a term that reads no counter holds, before its `not`.
Inputs solver_term(Solver *solver, SolverSide side, const Term *term);
// One input of a set that is not empty: a value by level.
const uint32_t *solver_sample(Solver *solver, Inputs set);

// names.c: a name for each combination of the variable's patterns that one can match.
void solver_find_names(Solver *solver, Variable *variable);

// run.c

// All inputs, split by a number that they lead to.
typedef struct Part {
    uint32_t key;
    Inputs inputs;
} Part;

typedef VEC(Part) Partition;

// Sorts by key and joins the parts of one key.
void partition_merge(Solver *solver, Partition *partition);
// The key that an input leads to.
uint32_t partition_key_at(Solver *solver, const Partition *partition, const uint32_t *point);

// A part of the actor's state that is taken to have one value, whatever the input says.
typedef struct FixedValue {
    VariableKind kind; // a counter, the idle state or a semaphore
    const char *name;  // of the counter or semaphore; of the idle state, or NULL for none
    uint32_t value;    // of the counter; not 0 if the semaphore is blocked
} FixedValue;

// A call in progress.
typedef struct SolverRun {
    Solver *solver;
    SolverSide side;
    const FixedValue *fixed;
    Partition *counters; // by variable, the value that a counter has now
} SolverRun;

// `fixed` may be NULL.
SolverRun run_start(Solver *solver, SolverSide side, const FixedValue *fixed);
// Where the condition holds. Its side effects happen for the inputs in `reached`.
Inputs run_condition(SolverRun *run, Condition condition, Inputs reached);
// Moves a switch's counter for the inputs in `reached`, and splits them by result id.
Partition run_switch(SolverRun *run, const Rule *rule, Inputs reached);

// text.c: a set that is not empty, in the words of conditions. NULL for all inputs.
const char *solver_describe(Solver *solver, Arena *arena, Inputs set);

#endif
