// Loops and switches. A loop runs for as long as it is certain to; once it is not, its body runs
// one more time, as conditional code and with all that it writes unknown. That stands for any
// number of turns.
#include "hsp/machine/machine.h"

typedef enum Turn { TURN_NO, TURN_YES, TURN_UNKNOWN } Turn;

typedef struct Loop {
    HspMachine *machine;
    uint32_t index;
    const HspStatement *head;
    HspFlow own_break; // its continue is the next flow
    HspValue limit;    // of repeat and foreach
    HspValue start;
    int64_t turns;
    int64_t skipped; // what `continue N` has added to the counter
    bool endless;
} Loop;

static Turn truth_of(HspValue value) {
    if (!hsp_is_number(value)) {
        return TURN_UNKNOWN;
    }
    return hsp_truncate(value.number) != 0 ? TURN_YES : TURN_NO;
}

static HspValue argument_or(const HspCall *call, size_t position, int32_t otherwise) {
    HspValue value = hsp_argument(call, position);
    return value.type == HSP_TYPE_EMPTY ? hsp_integer(otherwise) : value;
}

// repeat [count [, start]]  |  foreach array
static Turn counted_turn(Loop *loop) {
    HspMachine *machine = loop->machine;
    if (loop->turns == 0) {
        HspCall call = hsp_evaluate(machine, loop->index);
        loop->limit = loop->head->word.action == ACT_FOREACH && call.count != 0
                          ? hsp_length(machine, call.arguments[0].place, 0, loop->head->token)
                          : argument_or(&call, 0, -1);
        loop->start = argument_or(&call, 1, 0);
        loop->endless = hsp_is_number(loop->limit) && hsp_truncate(loop->limit.number) < 0;
        hsp_finish(&call);
    }
    int64_t counted = loop->turns + loop->skipped;
    machine->counter = hsp_binary(machine->arena, &machine->program->text, HSP_ADD,
                                  hsp_integer(counted), loop->start, loop->head->token);
    if (!hsp_is_number(loop->limit)) {
        return TURN_UNKNOWN;
    }
    return loop->endless || counted < hsp_truncate(loop->limit.number) ? TURN_YES : TURN_NO;
}

// for variable, start, end, step
static Turn stepped_turn(Loop *loop) {
    HspMachine *machine = loop->machine;
    HspText *text = &machine->program->text;
    uint32_t token = loop->head->token;
    HspCall call = hsp_evaluate(machine, loop->index);
    HspValue step = argument_or(&call, 3, 1);
    HspValue value = loop->turns == 0 ? argument_or(&call, 1, 0)
                                      : hsp_binary(machine->arena, text, HSP_ADD,
                                                   hsp_argument(&call, 0), step, token);
    HspValue goes_on = hsp_binary(machine->arena, text, step.number < 0 ? HSP_GREATER : HSP_LESS,
                                  value, argument_or(&call, 2, 0), token);
    if (call.count != 0) {
        hsp_write(machine, call.arguments[0].place, value);
    }
    hsp_finish(&call);
    return hsp_is_number(step) ? truth_of(goes_on) : TURN_UNKNOWN;
}

// while condition  |  do ... until condition
static Turn tested_turn(Loop *loop) {
    bool until = loop->head->word.action == ACT_DO;
    uint32_t test = until ? loop->head->end - 1 : loop->index;
    const HspStatement *statement = &loop->machine->statements[test];
    if (until && loop->turns == 0) {
        return TURN_YES;
    }
    HspCall call = hsp_evaluate(loop->machine, test);
    // These are macros that compare with 0, so 0.5 is true here, though `if` would truncate it.
    HspValue condition = argument_or(&call, 0, 1);
    bool compares = hsp_is_number(condition) && !loop->machine->program->text.first_release;
    Turn truth = truth_of(compares ? hsp_integer(condition.number != 0) : condition);
    hsp_finish(&call);
    loop->endless = statement->op_end == statement->op + 1 &&
                    loop->machine->program->code.ops.items[statement->op].kind != HSP_OP_NAME;
    if (statement->fault != 0 || truth == TURN_UNKNOWN) {
        return TURN_UNKNOWN;
    }
    return (truth == TURN_YES) != until ? TURN_YES : TURN_NO;
}

static Turn next_turn(Loop *loop) {
    HspAction action = loop->head->word.action;
    if (loop->head->fault != 0 || loop->head->tangled) {
        return TURN_UNKNOWN;
    }
    if (action == ACT_REPEAT || action == ACT_FOREACH) {
        return counted_turn(loop);
    }
    return action == ACT_FOR ? stepped_turn(loop) : tested_turn(loop);
}

static unsigned own_flows(const Loop *loop) {
    return 3U << loop->own_break;
}

static void run_any_turns(Loop *loop, const HspSummary *summary, HspValue cause) {
    HspMachine *machine = loop->machine;
    if (loop->own_break == FLOW_BREAK) {
        machine->counter = cause;
    }
    hsp_skip_code(machine, summary, cause);
    hsp_run_conditionally(machine, loop->index + 1, loop->head->end, cause.source);
}

// Whether to stop running a loop that is still certain.
static bool should_skip_rest(Loop *loop, const HspSummary *summary, HspValue *cause) {
    HspMachine *machine = loop->machine;
    if (loop->turns == 0) {
        return false;
    }
    // The game's main loop, or one that draws and waits: only its first turn can matter.
    if ((loop->endless && (summary->may & MAY_PAUSE) != 0) ||
        (machine->frame.optional && (summary->may & MAY_PAUSE) != 0)) {
        return true;
    }
    if (!machine->frame.optional || !hsp_is_over_budget(machine)) {
        return false;
    }
    cause->cause = CAUSE_BUDGET;
    if (machine->over_budget_at != 0) {
        cause->source = machine->over_budget_at;
    } else if (loop->endless && (summary->may & MAY_COMMAND) == 0) {
        hsp_stop(machine, cause->source, "this loop has not ended after 10 million statements");
    } else {
        diag_warning(machine->context, machine->tokens[cause->source].span, "long-loop",
                     "this loop is skipped after 10 million statements; what it and later loops "
                     "compute is unknown");
    }
    machine->over_budget_at = cause->source;
    return true;
}

// continue N
static void set_counter(Loop *loop, HspValue next) {
    if (hsp_is_number(loop->start)) {
        loop->skipped =
            (int64_t)hsp_truncate(next.number) - hsp_truncate(loop->start.number) - loop->turns - 1;
    } else {
        loop->limit = loop->start;
    }
}

static HspFlow run_turns(Loop *loop, const HspSummary *summary) {
    HspMachine *machine = loop->machine;
    HspValue cause = hsp_unknown(CAUSE_CONDITION, loop->head->token);
    uint32_t exits = machine->frame.exits;
    size_t errors = diag_error_count(machine->context);
    for (; !machine->stopped; loop->turns++) {
        Turn turn = next_turn(loop);
        if (turn == TURN_NO) {
            break;
        }
        if (machine->frame.possible_breaks != 0 || machine->frame.exits != exits) {
            cause.source = machine->frame.possible_breaks != 0 ? machine->frame.possible_break_at
                                                               : machine->frame.exit_at;
            turn = TURN_UNKNOWN;
        }
        if (turn == TURN_UNKNOWN || machine->frame.condition != 0 ||
            should_skip_rest(loop, summary, &cause)) {
            cause.source = machine->frame.condition != 0 ? machine->frame.condition : cause.source;
            run_any_turns(loop, summary, cause);
            break;
        }
        HspFlow flow = hsp_run(machine, loop->index + 1, loop->head->end);
        if (flow != FLOW_NEXT && flow != loop->own_break + 1) {
            return flow == loop->own_break ? FLOW_NEXT : flow;
        }
        if (flow == FLOW_CONTINUE && hsp_is_number(machine->result)) {
            set_counter(loop, machine->result);
        }
        if (diag_error_count(machine->context) != errors && loop->endless) {
            break;
        }
        // A continue that may have been taken makes only the rest of its own turn conditional.
        machine->frame.possible_breaks &= ~(2U << loop->own_break);
    }
    return FLOW_NEXT;
}

HspFlow hsp_run_loop(HspMachine *machine, uint32_t index) {
    const HspStatement *head = &machine->statements[index];
    const HspSummary *summary = hsp_summary(machine, index);
    bool counts = head->word.action == ACT_REPEAT || head->word.action == ACT_FOREACH;
    Loop loop = {.machine = machine,
                 .index = index,
                 .head = head,
                 .own_break = counts ? FLOW_BREAK : FLOW_MACRO_BREAK};
    HspValue counter = machine->counter;
    HspFrame outer = machine->frame;
    machine->frame.condition = hsp_run_time_condition(machine);
    machine->frame.possible_breaks = 0;
    machine->frame.optional = !hsp_builds_something(machine, summary);
    HspFlow flow = run_turns(&loop, summary);
    machine->frame.optional = outer.optional;
    machine->frame.condition = outer.condition;
    machine->frame.possible_breaks =
        outer.possible_breaks | (machine->frame.possible_breaks & ~own_flows(&loop));
    machine->counter = counter;
    return flow;
}

// The statement at which a switch enters its body, its end if none, or NAME_NONE if unknown.
static uint32_t chosen_case(HspMachine *machine, uint32_t index) {
    const HspStatement *head = &machine->statements[index];
    HspCall call = hsp_evaluate(machine, index);
    HspValue subject = hsp_argument(&call, 0);
    hsp_finish(&call);
    for (uint32_t at = index + 1; at < head->end; at++) {
        const HspStatement *statement = &machine->statements[at];
        machine->work++;
        if (statement->word.action != ACT_CASE || statement->depth != head->depth + 1) {
            continue;
        }
        call = hsp_evaluate(machine, at);
        Turn same = truth_of(hsp_binary(machine->arena, &machine->program->text, HSP_EQUAL, subject,
                                        hsp_argument(&call, 0), statement->token));
        hsp_finish(&call);
        if (statement->word.detail != 0 || same != TURN_NO) {
            return statement->word.detail != 0 || same == TURN_YES ? at : NAME_NONE;
        }
    }
    return head->end;
}

HspFlow hsp_run_switch(HspMachine *machine, uint32_t index) {
    const HspStatement *head = &machine->statements[index];
    uint32_t entry = chosen_case(machine, index);
    unsigned outer = machine->frame.possible_breaks & (1U << FLOW_SWITCH_BREAK);
    HspFlow flow = FLOW_NEXT;
    if (entry == NAME_NONE) {
        hsp_run_conditionally(machine, index + 1, head->end, head->token);
    } else {
        flow = hsp_run(machine, entry, head->end);
    }
    machine->frame.possible_breaks =
        outer | (machine->frame.possible_breaks & ~(1U << FLOW_SWITCH_BREAK));
    return flow == FLOW_SWITCH_BREAK ? FLOW_NEXT : flow;
}
