// Writes inputs for `run` that show a difference. None is printed before it has been replayed on
// both selectors, by the reader and the evaluator that `run` uses.
#include "base/diag.h"
#include "selector/review/diff_state.h"
#include "selector/text.h"
#include "selector/trace.h"

#include <string.h>

// How often a call is repeated in the hope of doing without '@' lines.
#define MAX_REPEATS 3
// A random choice may give the other side's result by chance, so its call is made this often.
#define RANDOM_TRIES 24
// An input of more bytes is not shortened.
#define MAX_SHORTENED 2000

static void put_setting(const char *command, const char *name, int64_t value, Buf *out) {
    buf_printf(out, "@%s ", command);
    selector_quote(out, name);
    if (value >= 0) {
        buf_char(out, ' ');
        buf_integer(out, value);
    }
    buf_char(out, '\n');
}

static void put_state(const SelectorDiff *diff, const Variable *variable, uint32_t value,
                      Buf *out) {
    if (variable->kind == VARIABLE_STATE) {
        put_setting("state", value > 0 ? names_text(&variable->atom_names, value - 1) : "", -1,
                    out);
    } else if (variable->kind == VARIABLE_SEMAPHORE) {
        put_setting("semaphore", variable->name, value > 0 ? 1000 : 0, out);
    } else if (variable->kind == VARIABLE_COUNTER) {
        const char *renamed =
            diff->new_counter_names[names_find(&diff->model.names, str_of(variable->name))];
        put_setting("counter", variable->name, variable->numbers.items[value], out);
        if (renamed != NULL) {
            put_setting("counter", renamed, variable->numbers.items[value], out);
        }
    }
}

static void put_fact(const Variable *variable, uint32_t value, Buf *out) {
    if (variable->kind == VARIABLE_NAME) {
        buf_printf(out, "%s ", variable->name);
        selector_quote(out, variable->names.items[value - 1]);
    } else if (variable->kind == VARIABLE_NUMBER) {
        buf_printf(out, "%s ", variable->name);
        selector_decimal(out, variable->numbers.items[value - 1], 2);
    } else {
        buf_put(out, names_text(&variable->atom_names, value - 1));
    }
}

static bool has_drifted(const Trial *trial, const Variable *variable) {
    const FixedValue *fixed = trial->drift != NULL ? &trial->drift->values[OLD] : NULL;
    return fixed != NULL && fixed->kind == variable->kind &&
           (fixed->kind == VARIABLE_STATE || strcmp(fixed->name, variable->name) == 0);
}

const char *trial_input(Trial *trial, Inputs inputs) {
    Solver *solver = trial->solver;
    const uint32_t *point = solver_sample(solver, inputs);
    const Variable *variables = solver->variables.items;
    Buf out = buf_new(trial->diff->arena);
    buf_put(&out, trial->drift != NULL ? trial->drift->input : "");
    for (size_t i = 0; i < solver->variables.count; i++) {
        uint32_t value = point[variables[i].level];
        bool is_so_already =
            trial->drift == NULL && variables[i].kind == VARIABLE_COUNTER && value == 0;
        if (!is_so_already && !has_drifted(trial, &variables[i])) {
            put_state(trial->diff, &variables[i], value, &out);
        }
    }
    buf_put(&out, request_text(solver->arena, trial->pair->requests[NEW]));
    const char *separator = ": ";
    for (size_t i = 0; i < solver->variables.count; i++) {
        if (variables[i].kind < VARIABLE_STATE && point[variables[i].level] != 0) {
            buf_put(&out, separator);
            put_fact(&variables[i], point[variables[i].level], &out);
            separator = ", ";
        }
    }
    buf_char(&out, '\n');
    solver->sets.work += out.length;
    return buf_text(&out);
}

// The results of the last call on each side; NULL where `run` would refuse the input.
typedef struct Ending {
    const char *results[2];
} Ending;

static Ending replay(const SelectorDiff *diff, const char *input) {
    Ending ending = {{NULL, NULL}};
    Arena *scratch = arena_create();
    Context *context = context_new(scratch);
    const Source *source = source_of_text(scratch, "", input, strlen(input));
    for (int side = OLD; side <= NEW; side++) {
        const Selector *selector = diff->sides[side].selector;
        TraceReader *reader = trace_reader_new(context, selector, source);
        Actor actor = actor_new(scratch, selector, diff->seed);
        uint32_t result = NAME_NONE;
        for (Call call; trace_next_call(reader, &actor, &call);) {
            Rules rules = selector->requests.items[call.request].written;
            result = selector_evaluate(selector, rules, call.facts, &actor, NULL);
        }
        ending.results[side] =
            diag_error_count(context) == 0 ? result_text(selector, result) : NULL;
    }
    arena_destroy(scratch);
    return ending;
}

static bool ends_as(const SelectorDiff *diff, const char *input, Ending wanted) {
    Ending ending = replay(diff, input);
    return ending.results[NEW] != NULL && strcmp(ending.results[OLD], wanted.results[OLD]) == 0 &&
           strcmp(ending.results[NEW], wanted.results[NEW]) == 0;
}

static const char *last_line(const char *input) {
    const char *line = input + strlen(input) - 1;
    while (line > input && line[-1] != '\n') {
        line--;
    }
    return line;
}

static const char *shorten(const SelectorDiff *diff, const char *input, Ending ending) {
    for (const char *line = input; line != last_line(input) && strlen(input) <= MAX_SHORTENED;) {
        const char *next = strchr(line, '\n') + 1;
        char *shorter = str_format(diff->arena, "%.*s%s", (int)(line - input), input, next);
        if (ends_as(diff, shorter, ending)) {
            next = shorter + (line - input);
            input = shorter;
        }
        line = next;
    }
    Buf repeated = buf_new(diff->arena);
    for (size_t i = 0; i < MAX_REPEATS && strchr(input, '@') != NULL; i++) {
        buf_put(&repeated, last_line(input));
        if (ends_as(diff, buf_text(&repeated), ending)) {
            return buf_text(&repeated);
        }
    }
    return input;
}

static bool can_give(const Outcome *outcome, const char *result) {
    for (size_t i = 0; i < outcome->count && result != NULL; i++) {
        if (strcmp(outcome->chances[i].text, result) == 0) {
            return true;
        }
    }
    return false;
}

const char *trial_witness(Trial *trial, Split split) {
    const SelectorDiff *diff = trial->diff;
    const Outcome *before = &diff->outcomes.list.items[split.keys[OLD]];
    const Outcome *after = &diff->outcomes.list.items[split.keys[NEW]];
    if (before->count > 1 && after->count > 1) {
        return NULL;
    }
    const char *input = trial_input(trial, split.inputs);
    size_t tries = before->count > 1 || after->count > 1 ? RANDOM_TRIES : 1;
    Buf repeated = buf_new(diff->arena);
    for (size_t i = 0; i < tries; i++) {
        buf_put(&repeated, input);
        Ending ending = replay(diff, buf_text(&repeated));
        if (can_give(after, ending.results[NEW]) && can_give(before, ending.results[OLD]) &&
            strcmp(ending.results[OLD], ending.results[NEW]) != 0) {
            return shorten(diff, buf_text(&repeated), ending);
        }
    }
    return NULL;
}
