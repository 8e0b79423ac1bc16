// Why a call gave its result: the rules in priority order, and what became of each.
#ifndef ANIMC_SELECTOR_REVIEW_EXPLAIN_H
#define ANIMC_SELECTOR_REVIEW_EXPLAIN_H

#include "selector/trace.h"

typedef enum RuleVerdict {
    RULE_VERDICT_FAILED,
    RULE_VERDICT_ENTERED,
    RULE_VERDICT_WON,
    RULE_VERDICT_UNTRIED
} RuleVerdict;

typedef struct TestedTerm {
    const Term *term;
    bool holds;
} TestedTerm;

typedef struct ExplainedRule {
    const Rule *rule;
    unsigned depth;
    RuleVerdict verdict;
    const TestedTerm *terms; // those that were tested, in order
    size_t term_count;
} ExplainedRule;

typedef struct Explanation {
    const Request *request;
    VEC(ExplainedRule) rules; // the insides of an `if` only if it was entered
    const RuleEntry *entry;   // the one that the winner chose, or NULL
    uint32_t result;
    const Rule *dead_end; // with no result, the last `if` that was entered; else NULL
} Explanation;

// Input for `run` from the operands of `explain`. One that starts with '@' or has several lines
// is taken as it is; the others make up the last call.
const char *selector_input_of_words(Arena *arena, const Selector *selector,
                                    const char *const *words, size_t count);

// Makes the call, which changes the actor.
Explanation selector_explain_call(Arena *arena, const Selector *selector, const Call *call,
                                  Actor *actor);

#endif
