// Watches the evaluator make one call.
#include "selector/review/explain.h"

typedef struct Watcher {
    Arena *arena;
    Explanation explanation;
    VEC(TestedTerm) terms; // of the `if` at hand
    // For the request and each `if` entered, the rules that have not been tried.
    VEC(Rules) untried;
} Watcher;

static void watch_term(void *data, const Term *term, bool holds) {
    Watcher *watcher = data;
    VEC_PUSH(watcher->arena, &watcher->terms, (TestedTerm){term, holds});
}

static void add_rule(Watcher *watcher, Standing standing) {
    Rules *untried = &VEC_LAST(&watcher->untried);
    ExplainedRule rule = {untried->items++, (unsigned)watcher->untried.count - 1, standing,
                          watcher->terms.items, watcher->terms.count};
    untried->count--;
    VEC_PUSH(watcher->arena, &watcher->explanation.rules, rule);
    watcher->terms.items = NULL;
    watcher->terms.count = 0;
    watcher->terms.capacity = 0;
}

static void watch_test(void *data, const Rule *rule, bool holds) {
    Watcher *watcher = data;
    add_rule(watcher, holds ? STANDING_ENTERED : STANDING_FAILED);
    if (holds) {
        VEC_PUSH(watcher->arena, &watcher->untried, rule->body);
        watcher->explanation.dead_end = rule;
    }
}

static void watch_choice(void *data, const Rule *rule, const Option *option) {
    (void)rule;
    Watcher *watcher = data;
    add_rule(watcher, STANDING_WON);
    watcher->explanation.option = option;
    watcher->explanation.dead_end = NULL;
}

Explanation selector_explain_call(Arena *arena, const Selector *selector, const Call *call,
                                  Actor *actor) {
    const Request *request = &selector->requests.items[call->request];
    Watcher watcher = {.arena = arena, .explanation.request = request};
    VEC_PUSH(arena, &watcher.untried, request->written);
    Observer observer = {&watcher, watch_term, watch_test, watch_choice};
    watcher.explanation.result =
        selector_evaluate(selector, request->written, call->facts, actor, &observer);
    for (; watcher.untried.count > 0; watcher.untried.count--) {
        while (VEC_LAST(&watcher.untried).count > 0) {
            add_rule(&watcher, STANDING_UNTRIED);
        }
    }
    return watcher.explanation;
}
