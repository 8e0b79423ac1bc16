// What the parts of `diff` share.
//
// A game can put an actor into any state, so two selectors differ if a single call does, made from
// one state and with one set of facts. A trial finds out: it runs one request of both selectors in
// the solver. The inputs for which they give different outcomes are its splits.
//
// If no call differs, the two actors can still come to hold different states: they may start
// differently, or a call may leave a counter at different values. That is a drift. It counts only
// if a later call gives different results because of it, so further trials are run with that part
// of the state fixed at its two values. The game can set the rest of the state as it likes, which
// is why one part at a time is enough.
#ifndef ANIMC_SELECTOR_REVIEW_DIFF_STATE_H
#define ANIMC_SELECTOR_REVIEW_DIFF_STATE_H

#include "selector/review/diff_outcomes.h"
#include "selector/solver/solver.h"

enum { OLD, NEW };

// A request that both selectors have.
typedef struct RequestPair {
    const Request *requests[2];
    bool differs; // from one and the same state
} RequestPair;

typedef VEC(uint32_t) PairList;

typedef struct SelectorDiff {
    Arena *arena;
    Changes *changes;
    uint32_t seed;
    SolverSide sides[2];
    CounterModel model;
    const char **new_counter_names; // by model number, where a counter was renamed
    Outcomes outcomes;
    VEC(RequestPair) pairs;
    size_t budget; // steps left

    Names parts; // of the actor's state; numbers `readers`
    VEC(PairList) readers;
    Names harmless; // drifts that no call can show
} SelectorDiff;

// Inputs for which the two sides lead to different keys.
typedef struct Split {
    uint32_t keys[2];
    Inputs inputs;
} Split;

typedef VEC(Split) Splits;

// One part of the state with a value for each side, and the input for `run` that brings it about.
typedef struct Drift {
    FixedValue values[2];
    const char *input;
} Drift;

typedef VEC(Drift) Drifts;

// Which inputs a trial runs. If all are too many, a single one is tried that reaches the first
// edited rule, and for which that rule holds in both versions, or only in the old, or only in the
// new.
typedef enum Probe { PROBE_ALL_INPUTS, PROBE_BOTH_RULES, PROBE_OLD_RULE, PROBE_NEW_RULE } Probe;

// diff_call.c: one request on both sides.
typedef struct Trial {
    SelectorDiff *diff;
    const RequestPair *pair;
    const Drift *drift; // or NULL
    Solver *solver;
    SolverRun runs[2];
    Splits splits;  // by outcome
    size_t omitted; // further splits, at least
} Trial;

// With a drift, a request that differs anyway is run as the new selector has it on both sides.
Trial trial_start(SelectorDiff *diff, const RequestPair *pair, const Drift *drift, Probe probe);
// Where the results agree but a counter is left at different values.
Splits trial_counter_splits(Trial *trial, size_t variable);
Drift trial_drift(Trial *trial, size_t variable, Split split);
// The request, and when it is in `inputs`.
const char *trial_subject(Trial *trial, Inputs inputs);
// Gives back the memory, and records it if the trial could not be decided.
void trial_finish(Trial *trial);

// diff_probe.c: a set of one input, or of none.
Inputs trial_probe(Trial *trial, Probe probe);

// diff_input.c: inputs for `run`.
// The lines that set the state and make a call that lies in `inputs`, after those of the drift.
const char *trial_input(Trial *trial, Inputs inputs);
// A short input whose last call shows a split by outcome, or NULL if none was found. Two random
// choices have none.
const char *trial_witness(Trial *trial, Split split);

// diff_drift.c
void diff_index_readers(SelectorDiff *diff);
// Looks for a call that shows the drift. If there is one, `change` gets it and an input.
bool diff_follow(SelectorDiff *diff, Drift drift, Change *change);

#endif
