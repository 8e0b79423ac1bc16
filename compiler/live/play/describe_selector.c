// Describes a selector's facts, and answers every request with the one evaluator.
#include "live/play/describe.h"
#include "selector/review/explain.h"
#include "selector/review/outline.h"
#include "selector/text.h"

void play_describe_facts(Json *json, const Selector *selector) {
    json_open_array(json, "predicates");
    for (size_t i = 0; i < selector->predicates.count; i++) {
        const Predicate *predicate = &selector->predicates.items[i];
        if (predicate->facts.count == 0) {
            continue;
        }
        json_open_object(json, NULL);
        json_string(json, "name", predicate->name);
        json_open_array(json, "facts");
        for (size_t j = 0; j < predicate->facts.count; j++) {
            const Fact *fact = &selector->facts.items[predicate->facts.items[j]];
            if (fact->tested) {
                json_string(json, NULL, fact->text);
            }
        }
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
}

// A fact that this version lacks is passed over: the page keeps its ticks across edits.
static const bool *facts_that_hold(Arena *arena, const Selector *selector,
                                   const JsonValue *listed) {
    bool *holds = ARENA_ARRAY(arena, bool, selector->facts.count);
    for (size_t i = 0; i < json_count(listed); i++) {
        const JsonValue *text = json_at(listed, i);
        uint32_t fact = json_is(text, JSON_STRING) ? names_find(&selector->fact_names, text->string)
                                                   : NAME_NONE;
        for (; fact != NAME_NONE && !holds[fact]; fact = selector->facts.items[fact].implies) {
            holds[fact] = true;
        }
    }
    return holds;
}

static void describe_step(Json *json, const Selector *selector, const ExplainedRule *step) {
    static const char *const standings[] = {"failed", "entered", "won", "untried"};
    Arena *arena = json->out->arena;
    const Rule *rule = step->rule;
    json_open_object(json, NULL);
    json_integer(json, "depth", step->depth);
    json_string(json, "standing", standings[step->verdict]);
    json_string(json, "place", play_place(arena, rule->span));
    json_string(json, "text", rule_text(arena, selector, rule));
    json_close_object(json);
}

void play_describe_answers(Json *json, const Selector *selector, const JsonValue *facts,
                           uint32_t seed) {
    Arena *arena = json->out->arena;
    Call call = {.facts = facts_that_hold(arena, selector, facts)};
    json_open_array(json, NULL);
    for (; call.request < selector->requests.count; call.request++) {
        // Each request meets an actor that has just been made, so that none affects another.
        Actor actor = actor_new(arena, selector, seed);
        Explanation explanation = selector_explain_call(arena, selector, &call, &actor);
        json_open_object(json, NULL);
        json_string(json, "request", explanation.request->key);
        json_string(json, "result", result_text(selector, explanation.result));
        json_open_array(json, "steps");
        for (size_t i = 0; i < explanation.rules.count; i++) {
            if (explanation.rules.items[i].verdict != RULE_VERDICT_UNTRIED) {
                describe_step(json, selector, &explanation.rules.items[i]);
            }
        }
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
}
