// Lists the differences between two selectors: requests that come and go, results that change,
// and then state that drifts apart.
#include "selector/review/diff.h"

#include "selector/eval.h"
#include "selector/layout.h"
#include "selector/review/diff_match.h"
#include "selector/review/diff_state.h"
#include "selector/text.h"

#include <string.h>

// Steps that the requests of a comparison share.
#define BASE_BUDGET (3 * SOLVER_REQUEST_BUDGET)

static void add_change(SelectorDiff *diff, Change change) {
    changes_add(diff->arena, diff->changes, change);
}

static void match_counters(SelectorDiff *diff, const Selector *old_selector,
                           const Selector *new_selector) {
    Arena *arena = diff->arena;
    const char **names = counters_as_before(arena, old_selector, new_selector);
    diff->sides[OLD] = solver_side(arena, &diff->model, old_selector, NULL);
    diff->sides[NEW] = solver_side(arena, &diff->model, new_selector, names);
    diff->new_counter_names = ARENA_ARRAY(arena, const char *, diff->model.names.list.count);
    for (uint32_t i = 0; i < new_selector->counters.list.count; i++) {
        const char *name = names_text(&new_selector->counters, i);
        if (strcmp(name, names[i]) != 0) {
            diff->new_counter_names[diff->sides[NEW].counters[i]] = name;
            VEC_PUSH(arena, &diff->changes->notes,
                     str_format(arena, "counter %s is now named %s",
                                selector_quoted(arena, names[i]), selector_quoted(arena, name)));
        }
    }
}

static const char *summary_of(Arena *arena, const Selector *selector, Rules rules) {
    if (rules.count == 0 || rules.items[0].kind == RULE_LEAF) {
        return result_text(selector, rules.count > 0 ? rules.items[0].result : NAME_NONE);
    }
    const Rule *rule = &rules.items[0];
    if (rule->kind == RULE_IF) {
        return str_counted(arena, rules.count, "rule", "rules");
    }
    return str_format(arena, "a %s of %zu",
                      rule->kind == RULE_RANDOM ? "random_select" : "switch_by_counter",
                      rule->entry_count);
}

static void match_requests(SelectorDiff *diff, int side) {
    const Selector *selector = diff->sides[side].selector;
    for (size_t i = 0; i < selector->requests.count; i++) {
        const Request *request = &selector->requests.items[i];
        const Request *other = selector_own_request(diff->sides[!side].selector, request->key);
        if (request->external) {
            continue;
        }
        solver_add_periods(&diff->model, diff->sides[side], request->written, true);
        if (other != NULL && side == NEW) {
            VEC_PUSH(diff->arena, &diff->pairs, (RequestPair){{other, request}, false});
        } else if (other == NULL) {
            const char *name = request_text(diff->arena, request);
            const char *summary = summary_of(diff->arena, selector, request->written);
            add_change(diff, (Change){.subject = str_format(diff->arena, "request %s", name),
                                      .before = side == OLD ? summary : NULL,
                                      .after = side == NEW ? summary : NULL,
                                      .input = str_format(diff->arena, "%s\n", name)});
        }
    }
}

static void list_split(Trial *trial, Split split) {
    SelectorDiff *diff = trial->diff;
    Change change = {0};
    if (!changes_are_full(diff->changes)) {
        change.subject = trial_subject(trial, split.inputs);
        outcomes_describe(&diff->outcomes, split.keys[OLD], split.keys[NEW], &change);
        change.input = trial_witness(trial, split);
    }
    add_change(diff, change);
}

static bool leaves_drift(Trial *trial) {
    for (size_t variable = 0; variable < trial->solver->variables.count; variable++) {
        if (trial_counter_splits(trial, variable).count > 0) {
            return true;
        }
    }
    return false;
}

static void list_splits(Trial *trial, RequestPair *pair) {
    pair->differs = trial->splits.count > 0;
    for (size_t i = 0; i < trial->splits.count; i++) {
        list_split(trial, trial->splits.items[i]);
    }
    trial->diff->changes->omitted += trial->omitted;
    trial_finish(trial);
}

// Returns whether the request also leaves a counter at different values.
static bool compare_results(SelectorDiff *diff, RequestPair *pair) {
    if (rules_match(diff->sides, pair->requests[OLD]->written, pair->requests[NEW]->written)) {
        return false;
    }
    Trial trial = trial_start(diff, pair, NULL, PROBE_ALL_INPUTS);
    bool drifts = leaves_drift(&trial);
    bool exhausted = sets_exhausted(&trial.solver->sets);
    list_splits(&trial, pair);
    for (Probe probe = PROBE_BOTH_RULES; exhausted && !pair->differs && probe <= PROBE_NEW_RULE;
         probe++) {
        trial = trial_start(diff, pair, NULL, probe);
        list_splits(&trial, pair);
    }
    return drifts;
}

// One line for each counter is enough: the first of its drifts that can be shown.
static void compare_counter(Trial *trial, size_t variable) {
    SelectorDiff *diff = trial->diff;
    Arena *arena = diff->arena;
    Splits splits = trial_counter_splits(trial, variable);
    for (size_t i = 0; i < splits.count && diff->budget > 0; i++) {
        Split split = splits.items[i];
        Change change = {.before = str_format(arena, "%u", (unsigned)split.keys[OLD]),
                         .after = str_format(arena, "%u", (unsigned)split.keys[NEW])};
        if (diff_follow(diff, trial_drift(trial, variable, split), &change)) {
            if (!changes_are_full(diff->changes)) {
                const char *name = trial->solver->variables.items[variable].name;
                change.subject =
                    str_format(arena, "counter %s after %s", selector_quoted(arena, name),
                               trial_subject(trial, split.inputs));
            }
            add_change(diff, change);
            return;
        }
    }
}

static void compare_counters(SelectorDiff *diff, const RequestPair *pair) {
    Trial trial = trial_start(diff, pair, NULL, PROBE_ALL_INPUTS);
    for (size_t variable = 0; variable < trial.solver->variables.count; variable++) {
        compare_counter(&trial, variable);
    }
    trial_finish(&trial);
}

static void follow_start(SelectorDiff *diff, Drift drift, Change change) {
    if (!diff_follow(diff, drift, &change)) {
        VEC_PUSH(diff->arena, &diff->changes->notes,
                 str_format(diff->arena,
                            "%s was %s and is now %s, but no call was found to show it",
                            change.subject, change.before, change.after));
    } else {
        add_change(diff, change);
    }
}

static void compare_first_state(SelectorDiff *diff) {
    Drift drift = {.input = ""};
    const char *texts[2];
    for (int side = OLD; side <= NEW; side++) {
        const Selector *selector = diff->sides[side].selector;
        uint32_t state = selector->initial.state;
        const char *name = state != NAME_NONE ? names_text(&selector->states, state) : NULL;
        drift.values[side] = (FixedValue){VARIABLE_STATE, name, 0};
        texts[side] = name != NULL ? selector_quoted(diff->arena, name) : "none";
    }
    if (strcmp(texts[OLD], texts[NEW]) != 0) {
        follow_start(diff, drift, (Change){"init, idle state", texts[OLD], texts[NEW], NULL, NULL});
    }
}

// How one side starts: by semaphore id, the span of time and what was drawn from it.
typedef struct Start {
    Blocking *blockings;
    Actor actor;
} Start;

static Start start_of(const SelectorDiff *diff, const Selector *selector) {
    Start start = {ARENA_ARRAY(diff->arena, Blocking, selector->semaphores.list.count),
                   actor_new(diff->arena, selector, diff->seed)};
    for (size_t i = 0; i < selector->initial.blocking_count; i++) {
        start.blockings[selector->initial.blockings[i].semaphore] = selector->initial.blockings[i];
    }
    return start;
}

static const char *blocking_text(Arena *arena, Blocking blocking) {
    Buf text = buf_new(arena);
    buf_put(&text, "blocked for ");
    selector_decimal(&text, blocking.least_ms, 3);
    buf_put(&text, " to ");
    selector_decimal(&text, blocking.most_ms, 3);
    buf_put(&text, " s");
    return blocking.most_ms > 0 ? buf_text(&text) : "free";
}

static void compare_first_blocking(SelectorDiff *diff, const Start starts[2], Str name) {
    Arena *arena = diff->arena;
    const char *texts[2] = {"free", "free"};
    uint32_t drawn[2] = {0, 0};
    for (int side = OLD; side <= NEW; side++) {
        uint32_t id = names_find(&diff->sides[side].selector->semaphores, name);
        if (id != NAME_NONE) {
            texts[side] = blocking_text(arena, starts[side].blockings[id]);
            drawn[side] = starts[side].actor.blocked[id];
        }
    }
    if (strcmp(texts[OLD], texts[NEW]) == 0) {
        return;
    }
    // Once the shorter time has passed, one side is free and the other is not.
    int later = drawn[NEW] > drawn[OLD] ? NEW : OLD;
    Drift drift = {{{VARIABLE_SEMAPHORE, name.data, later == OLD},
                    {VARIABLE_SEMAPHORE, name.data, later == NEW}},
                   str_format(arena, "@time %u\n", (unsigned)drawn[!later])};
    const char *subject =
        str_format(arena, "init, semaphore %s", selector_quoted(arena, name.data));
    follow_start(diff, drift, (Change){subject, texts[OLD], texts[NEW], NULL, NULL});
}

static void compare_first_blockings(SelectorDiff *diff) {
    Start starts[2];
    Names semaphores = {0};
    for (int side = OLD; side <= NEW; side++) {
        const Selector *selector = diff->sides[side].selector;
        starts[side] = start_of(diff, selector);
        for (size_t i = 0; i < selector->semaphores.list.count; i++) {
            names_add(diff->arena, &semaphores, selector->semaphores.list.items[i], NULL);
        }
    }
    for (size_t i = 0; i < semaphores.list.count; i++) {
        compare_first_blocking(diff, starts, semaphores.list.items[i]);
    }
}

// Two selectors can give each result with the same chance and still not be interchangeable.
static void note_fingerprint(SelectorDiff *diff) {
    Arena *arena = diff->arena;
    if (selector_layout(arena, diff->sides[OLD].selector)->fingerprint ==
        selector_layout(arena, diff->sides[NEW].selector)->fingerprint) {
        return;
    }
    const char *cause = "";
    for (size_t i = 0; i < diff->pairs.count && cause[0] == '\0'; i++) {
        const Request *const *requests = diff->pairs.items[i].requests;
        if (!rules_match(diff->sides, requests[OLD]->written, requests[NEW]->written)) {
            cause = str_format(arena, "request %s is written differently, so ",
                               request_text(arena, requests[NEW]));
        }
    }
    VEC_PUSH(arena, &diff->changes->notes,
             str_format(arena, "%sthe fingerprint changes: saved states will not load%s", cause,
                        diff->sides[NEW].selector->counts.randoms > 0
                            ? ", and a seed may draw other results"
                            : ""));
}

void selector_compare(Arena *arena, const Selector *old_selector, const Selector *new_selector,
                      uint32_t seed, Changes *changes) {
    SelectorDiff diff = {.arena = arena,
                         .changes = changes,
                         .seed = seed,
                         .outcomes = {.arena = arena, .key = buf_new(arena)},
                         .budget = BASE_BUDGET};
    match_counters(&diff, old_selector, new_selector);
    match_requests(&diff, OLD);
    match_requests(&diff, NEW);

    PairList drifting = {0};
    for (uint32_t i = 0; i < diff.pairs.count; i++) {
        if (compare_results(&diff, &diff.pairs.items[i])) {
            VEC_PUSH(arena, &drifting, i);
        }
    }
    diff_index_readers(&diff);
    compare_first_state(&diff);
    compare_first_blockings(&diff);
    for (size_t i = 0; i < drifting.count; i++) {
        compare_counters(&diff, &diff.pairs.items[drifting.items[i]]);
    }
    if (changes->list.count == 0 && changes->notes.count == 0) {
        note_fingerprint(&diff);
    }
}
