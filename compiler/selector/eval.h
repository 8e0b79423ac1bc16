// The one evaluator of selectors, behind `run`, `explain`, `diff` and `report`.
#ifndef ANIMC_SELECTOR_EVAL_H
#define ANIMC_SELECTOR_EVAL_H

#include "selector/ir.h"

// What an actor carries from call to call.
typedef struct Actor {
    uint32_t random;
    uint32_t state;     // the idle state, or NAME_NONE
    uint32_t *counters; // by counter id
    uint32_t *blocked;  // milliseconds left, by semaphore id
} Actor;

// As ID_init leaves it: seeded, and with the `init` block applied.
Actor actor_new(Arena *arena, const Selector *selector, uint32_t seed);
void actor_elapse(const Selector *selector, Actor *actor, uint32_t milliseconds);

// Is told each step as it is taken. Any function may be NULL.
typedef struct Observer {
    void *data;
    // A term was tested; `holds` is after its `not`. Terms that are skipped are not told.
    void (*term)(void *data, const Term *term, bool holds);
    // An `if` was decided, after its terms were told.
    void (*test)(void *data, const Rule *rule, bool holds);
    // The rule that gives the result; `entry` is NULL for a leaf.
    void (*chosen)(void *data, const Rule *rule, const RuleEntry *entry);
} Observer;

// Walks a request's `written` or `resolved` rules; both give the same. `facts` is by fact id and
// `observer` may be NULL. Returns a result id, or NAME_NONE if nothing matched.
uint32_t selector_evaluate(const Selector *selector, Rules rules, const bool *facts, Actor *actor,
                           const Observer *observer);

// Whether a name or a number (in hundredths) makes a pattern or range fact hold.
bool fact_matches_name(const Fact *fact, const char *name);
bool fact_matches_number(const Fact *fact, int32_t hundredths);

bool term_reads_counter(const Term *term);
// Whether testing it changes the actor.
bool term_has_effect(const Term *term);

#endif
