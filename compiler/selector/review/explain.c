// Watches the evaluator make one call.
#include "selector/review/explain.h"

typedef struct Recorder {
    Arena *arena;
    Explanation explanation;
    VEC(TestedTerm) terms; // of the `if` at hand
    // For the request and each `if` entered, the rules that have not been tried.
    VEC(Rules) untried;
} Recorder;

static void record_term(void *data, const Term *term, bool holds) {
    Recorder *recorder = data;
    VEC_PUSH(recorder->arena, &recorder->terms, (TestedTerm){term, holds});
}

static void add_rule(Recorder *recorder, RuleVerdict verdict) {
    Rules *untried = &VEC_LAST(&recorder->untried);
    ExplainedRule rule = {untried->items++, (unsigned)recorder->untried.count - 1, verdict,
                          recorder->terms.items, recorder->terms.count};
    untried->count--;
    VEC_PUSH(recorder->arena, &recorder->explanation.rules, rule);
    recorder->terms.items = NULL;
    recorder->terms.count = 0;
    recorder->terms.capacity = 0;
}

static void record_test(void *data, const Rule *rule, bool holds) {
    Recorder *recorder = data;
    add_rule(recorder, holds ? RULE_VERDICT_ENTERED : RULE_VERDICT_FAILED);
    if (holds) {
        VEC_PUSH(recorder->arena, &recorder->untried, rule->body);
        recorder->explanation.dead_end = rule;
    }
}

static void record_choice(void *data, const Rule *rule, const RuleEntry *entry) {
    (void)rule;
    Recorder *recorder = data;
    add_rule(recorder, RULE_VERDICT_WON);
    recorder->explanation.entry = entry;
    recorder->explanation.dead_end = NULL;
}

Explanation selector_explain_call(Arena *arena, const Selector *selector, const Call *call,
                                  Actor *actor) {
    const Request *request = &selector->requests.items[call->request];
    Recorder recorder = {.arena = arena, .explanation.request = request};
    VEC_PUSH(arena, &recorder.untried, request->written);
    Observer observer = {&recorder, record_term, record_test, record_choice};
    recorder.explanation.result =
        selector_evaluate(selector, request->written, call->facts, actor, &observer);
    for (; recorder.untried.count > 0; recorder.untried.count--) {
        while (VEC_LAST(&recorder.untried).count > 0) {
            add_rule(&recorder, RULE_VERDICT_UNTRIED);
        }
    }
    return recorder.explanation;
}
