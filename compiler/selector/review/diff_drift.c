// Follows a difference in the actor's state, breadth first, until a call shows it or it is clear
// that none ever will.
#include "selector/review/diff_state.h"

static const char *part_key(Arena *arena, VariableKind kind, const char *name) {
    return str_format(arena, "%d %s", (int)kind, kind == VARIABLE_STATE ? "" : name);
}

static void add_reader(SelectorDiff *diff, VariableKind kind, const char *name, uint32_t pair) {
    bool added = false;
    uint32_t part =
        names_add(diff->arena, &diff->parts, str_of(part_key(diff->arena, kind, name)), &added);
    if (added) {
        VEC_PUSH(diff->arena, &diff->readers, (PairList){0});
    }
    PairList *readers = &diff->readers.items[part];
    if (readers->count == 0 || VEC_LAST(readers) != pair) {
        VEC_PUSH(diff->arena, readers, pair);
    }
}

static void index_rules(SelectorDiff *diff, SolverSide side, Rules rules, uint32_t pair) {
    const Names *counters = &diff->model.names;
    for (size_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        if (rule->kind == RULE_SWITCH) {
            add_reader(diff, VARIABLE_COUNTER, names_text(counters, side.counters[rule->counter]),
                       pair);
        }
        if (rule->kind != RULE_IF) {
            return;
        }
        for (size_t k = 0; k < rule->condition.count; k++) {
            const Term *term = &rule->condition.terms[k];
            if (term->kind == TERM_STATE) {
                add_reader(diff, VARIABLE_STATE, NULL, pair);
            } else if (term->kind == TERM_SEMAPHORE) {
                add_reader(diff, VARIABLE_SEMAPHORE,
                           names_text(&side.selector->semaphores, term->subject), pair);
            } else if (term->kind != TERM_ANY && term->kind != TERM_ALL) {
                add_reader(diff, VARIABLE_COUNTER,
                           names_text(counters, side.counters[term->subject]), pair);
            }
        }
        index_rules(diff, side, rule->body, pair);
    }
}

void diff_index_readers(SelectorDiff *diff) {
    for (uint32_t pair = 0; pair < diff->pairs.count; pair++) {
        for (int side = OLD; side <= NEW; side++) {
            index_rules(diff, diff->sides[side], diff->pairs.items[pair].requests[side]->written,
                        pair);
        }
    }
}

// The smallest value that no rule can tell from this one.
static uint32_t reduced(uint32_t value, uint32_t period) {
    return period == 0 || value == 0 || value == UINT32_MAX ? value : 1 + (value - 1) % period;
}

typedef struct Search {
    SelectorDiff *diff;
    Drifts queue;
    Names seen;
} Search;

static void enqueue(Search *search, Drift drift) {
    SelectorDiff *diff = search->diff;
    FixedValue *values = drift.values;
    if (values[OLD].kind == VARIABLE_COUNTER) {
        uint32_t counter = names_find(&diff->model.names, str_of(values[OLD].name));
        uint32_t period = diff->model.periods.items[counter];
        values[OLD].value = reduced(values[OLD].value, period);
        values[NEW].value = reduced(values[NEW].value, period);
        Str key = str_of(str_format(diff->arena, "%u %u %u", (unsigned)counter,
                                    (unsigned)values[OLD].value, (unsigned)values[NEW].value));
        bool added = false;
        if (values[OLD].value != values[NEW].value &&
            names_find(&diff->harmless, key) == NAME_NONE) {
            names_add(diff->arena, &search->seen, key, &added);
        }
        if (!added) {
            return;
        }
    }
    VEC_PUSH(diff->arena, &search->queue, drift);
}

static void enqueue_next(Search *search, Trial *trial) {
    for (size_t variable = 0; variable < trial->solver->variables.count; variable++) {
        Splits splits = trial_counter_splits(trial, variable);
        for (size_t i = 0; i < splits.count; i++) {
            enqueue(search, trial_drift(trial, variable, splits.items[i]));
        }
    }
}

static bool show(Trial *trial, Change *change) {
    SelectorDiff *diff = trial->diff;
    Split split = trial->splits.items[0];
    change->input = trial_witness(trial, split);
    // Where the request differs anyway and no input isolates the counter, that change is already
    // listed.
    if (change->input == NULL && trial->pair->differs &&
        trial->drift->values[OLD].kind == VARIABLE_COUNTER) {
        return false;
    }
    Change later = {0};
    outcomes_describe(&diff->outcomes, split.keys[OLD], split.keys[NEW], &later);
    const char *request = trial->pair->requests[NEW]->name;
    change->before =
        str_format(diff->arena, "%s (later, %s gives %s)", change->before, request, later.before);
    change->after = str_format(diff->arena, "%s (it gives %s)", change->after, later.after);
    return true;
}

static bool try_readers(Search *search, const Drift *drift, Change *change) {
    SelectorDiff *diff = search->diff;
    const char *key = part_key(diff->arena, drift->values[OLD].kind, drift->values[OLD].name);
    uint32_t part = names_find(&diff->parts, str_of(key));
    PairList readers = part != NAME_NONE ? diff->readers.items[part] : (PairList){0};
    bool shown = false;
    for (size_t i = 0; i < readers.count && !shown && diff->budget > 0; i++) {
        Trial trial =
            trial_start(diff, &diff->pairs.items[readers.items[i]], drift, PROBE_ALL_INPUTS);
        shown = trial.splits.count > 0 && show(&trial, change);
        if (!shown && !trial.pair->differs) {
            enqueue_next(search, &trial);
        }
        trial_finish(&trial);
    }
    return shown;
}

bool diff_follow(SelectorDiff *diff, Drift drift, Change *change) {
    Search search = {.diff = diff};
    enqueue(&search, drift);
    for (size_t at = 0; at < search.queue.count; at++) {
        Drift next = search.queue.items[at];
        if (try_readers(&search, &next, change)) {
            return true;
        }
        if (diff->budget == 0) {
            if (diff->changes->undecided == NULL) {
                diff->changes->undecided = "the state differs, and the work budget ran out before "
                                           "it was clear whether any call can show that";
            }
            return false;
        }
    }
    for (size_t i = 0; i < search.seen.list.count; i++) {
        names_add(diff->arena, &diff->harmless, search.seen.list.items[i], NULL);
    }
    return false;
}
