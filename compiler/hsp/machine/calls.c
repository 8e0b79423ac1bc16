// gosub, and calls of the script's own functions. A routine that builds something is run at each
// call. One that only computes is run while that is cheap and certain, else skipped.
#include "hsp/machine/machine.h"

enum { MOST_CALLS = 256 };

bool hsp_builds_something(const HspMachine *machine, const HspSummary *summary) {
    return (summary->may & MAY_BUILD) != 0 ||
           (machine->opening && (summary->may & MAY_SET_SCENE) != 0);
}

static HspValue converted(HspParameterKind kind, HspValue value, uint32_t token) {
    if (value.type == HSP_TYPE_UNKNOWN ||
        (kind == PARAMETER_OTHER && value.type != HSP_TYPE_EMPTY)) {
        return value;
    }
    if (value.type == HSP_TYPE_STRING || kind == PARAMETER_OTHER || kind == PARAMETER_REFERENCE) {
        return hsp_unknown(CAUSE_UNDEFINED, token);
    }
    value.type = kind == PARAMETER_REAL ? HSP_TYPE_REAL : HSP_TYPE_INTEGER;
    value.number = kind == PARAMETER_REAL ? value.number : hsp_truncate(value.number);
    return value;
}

// The parameters of a call under way wait in `saved`, since a function may call itself.
static void bind(HspMachine *machine, const HspStatement *head, size_t count, uint32_t token) {
    const HspOperand *arguments = machine->stack.items + machine->stack.count - count;
    size_t position = 0;
    machine->work += head->end - head->link;
    for (uint32_t at = head->link; at < head->end; at++) {
        HspParameter parameter = machine->program->parameters.items[at];
        HspOperand argument = {{.type = HSP_TYPE_EMPTY}, {NAME_NONE, 0, false}, token};
        if (parameter.kind != PARAMETER_LOCAL && position++ < count) {
            argument = arguments[position - 1];
        }
        if (parameter.name == NAME_NONE) {
            continue;
        }
        HspVariable *variable = &machine->variables[parameter.name];
        VEC_PUSH(machine->arena, &machine->saved, *variable);
        if (machine->marks[head - machine->statements].active != 0) {
            variable->cells.items = NULL;
            variable->cells.capacity = 0;
        }
        hsp_reset(machine, parameter.name, converted(parameter.kind, argument.value, token));
        variable->referent = argument.place;
        if (parameter.kind != PARAMETER_REFERENCE) {
            variable->referent.name = NAME_NONE;
        }
    }
}

static void unbind(HspMachine *machine, const HspStatement *head) {
    for (uint32_t at = head->end; at-- > head->link;) {
        uint32_t name = machine->program->parameters.items[at].name;
        if (name == NAME_NONE) {
            continue;
        }
        machine->saved.count--;
        if (machine->marks[head - machine->statements].active != 0) {
            machine->variables[name] = machine->saved.items[machine->saved.count];
        } else {
            machine->variables[name].referent.name = NAME_NONE;
            hsp_reset(machine, name, hsp_unknown(CAUSE_PARAMETER, 0));
        }
    }
}

static void forget_references(HspMachine *machine, const HspStatement *head, size_t count,
                              HspValue cause) {
    const HspOperand *arguments = machine->stack.items + machine->stack.count - count;
    for (size_t i = 0; head->kind == STATEMENT_FUNCTION && i < count && i < head->end - head->link;
         i++) {
        if (machine->program->parameters.items[head->link + i].kind == PARAMETER_REFERENCE &&
            arguments[i].place.name != NAME_NONE) {
            hsp_forget(machine, arguments[i].place.name, cause);
        }
    }
}

// Whether running it tells more than its summary does.
static bool is_worth_running(HspMachine *machine, uint32_t routine, const HspSummary *summary) {
    bool certain = hsp_run_time_condition(machine) == 0 && machine->frame.call_condition == 0;
    if (machine->marks[routine].active != 0 && !certain) {
        return false; // nothing known would end the recursion
    }
    bool affordable = !hsp_is_over_budget(machine) && machine->calls < MOST_CALLS / 4;
    // Games often draw a frame in a routine, and --draw wants the overlays that it has.
    bool draws = machine->look != NULL && (summary->may & MAY_DRAW) != 0 &&
                 machine->marks[routine].active == 0;
    bool computes = hsp_run_time_condition(machine) == 0 && (summary->may & MAY_PAUSE) == 0;
    return hsp_builds_something(machine, summary) || (affordable && (draws || computes));
}

static HspValue run_routine(HspMachine *machine, uint32_t routine, size_t count, uint32_t token) {
    const HspStatement *head = &machine->statements[routine];
    const HspSummary *summary = hsp_summary(machine, routine);
    HspFrame outer = machine->frame;
    uint32_t condition = hsp_run_time_condition(machine);
    machine->frame = (HspFrame){
        .call_condition = condition != 0 ? condition : outer.call_condition,
        .region = outer.region,
        .region_at = outer.region_at,
        .routine = summary,
        .once = outer.once && condition == 0 && head->references == 1 &&
                (routine == 0 || head->kind == STATEMENT_FUNCTION || hsp_ends_flow(head - 1)),
        .optional = !hsp_builds_something(machine, summary)};
    if (condition != 0) {
        hsp_new_region(machine, condition);
    }
    if (head->kind == STATEMENT_FUNCTION) {
        bind(machine, head, count, token);
    } else if (head->references > head->calls) {
        hsp_join(machine, routine);
    }
    machine->marks[routine].visited = true;
    machine->marks[routine].active++;
    machine->calls++;
    HspFlow flow = hsp_run_to_exit(machine, routine + 1);
    machine->calls--;
    machine->marks[routine].active--;

    // If it may have left early, or left for somewhere else, what it wrote cannot be relied on.
    bool complete = flow == FLOW_RETURN && machine->frame.exits == 0 && condition == 0;
    uint32_t where = condition != 0 ? condition : machine->frame.exit_at;
    HspValue cause =
        where != 0 ? hsp_unknown(CAUSE_CONDITION, where) : hsp_unknown(CAUSE_WRITTEN, token);
    if (!complete) {
        hsp_skip_code(machine, summary, cause);
    }
    if (head->kind == STATEMENT_FUNCTION) {
        unbind(machine, head);
    }
    if (!complete) {
        forget_references(machine, head, count, cause);
    }
    machine->frame = outer;
    return complete && machine->result.type != HSP_TYPE_EMPTY ? machine->result : cause;
}

HspValue hsp_call(HspMachine *machine, uint32_t routine, size_t count, uint32_t token) {
    const HspSummary *summary = hsp_summary(machine, routine);
    HspValue cause = hsp_unknown(CAUSE_WRITTEN, token);
    if (routine == NAME_NONE) {
        hsp_skip_code(machine, summary, cause);
        return cause;
    }
    if (is_worth_running(machine, routine, summary)) {
        if (machine->calls < MOST_CALLS) {
            return run_routine(machine, routine, count, token);
        }
        hsp_stop(machine, token, "calls nest more than 256 deep");
    }
    machine->opening = machine->opening && (summary->may & MAY_CLOSE_SCENE) == 0;
    hsp_skip_code(machine, summary, cause);
    forget_references(machine, &machine->statements[routine], count, cause);
    return cause;
}
