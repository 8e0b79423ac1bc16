// Follows the flow of a script: first from its top, as HSP would, then from every label and
// function that this did not reach, in the order of the text.
#include "hsp/machine/machine.h"

// Each nested block or call takes C stack. Both have lower limits of their own; this is for the
// sum.
enum { MOST_NESTED_RUNS = 1024 };
// Operations of expressions and the like, which can outweigh the statements that hold them.
enum { MOST_WORK = 60000000 };

uint32_t hsp_run_time_condition(const HspMachine *machine) {
    const HspFrame *frame = &machine->frame;
    return frame->condition != 0 || frame->possible_breaks == 0 ? frame->condition
                                                                : frame->possible_break_at;
}

void hsp_new_region(HspMachine *machine, uint32_t token) {
    machine->frame.region = ++machine->regions;
    machine->frame.region_at = token;
}

void hsp_stop(HspMachine *machine, uint32_t token, const char *limit) {
    if (!machine->stopped) {
        diag_error(machine->context, machine->tokens[token].span, "limit", "%s", limit);
    }
    machine->stopped = true;
}

bool hsp_is_over_budget(const HspMachine *machine) {
    return machine->optional_steps > HSP_MAX_STATEMENTS || machine->optional_work > MOST_WORK;
}

// Code that builds nothing has a budget of its own, so that a long loop that draws cannot cost a
// script its lists.
static bool step(HspMachine *machine, uint32_t index) {
    const HspStatement *statement = &machine->statements[index];
    HspMarks *marks = &machine->marks[index];
    ++*(machine->frame.optional ? &machine->optional_steps : &machine->steps);
    if (machine->steps > HSP_MAX_STATEMENTS || machine->optional_steps > 2 * HSP_MAX_STATEMENTS) {
        hsp_stop(machine, statement->token, "the script runs more than 10 million statements");
    } else if (machine->work > MOST_WORK || machine->optional_work > 2 * MOST_WORK) {
        hsp_stop(machine, statement->token, "the script runs more than 60 million operations");
    }
    marks->visited = true;
    return !machine->stopped;
}

static void call_command(HspMachine *machine, const HspStatement *statement, size_t count) {
    machine->status = hsp_call(machine, statement->link, count, statement->token);
    machine->status_step = machine->steps + machine->optional_steps + 1;
}

void hsp_set_status(HspMachine *machine, int32_t value) {
    machine->status = hsp_integer(value);
    machine->status_step =
        hsp_run_time_condition(machine) == 0 ? machine->steps + machine->optional_steps + 1 : 0;
}

// An assignment or a condition leaves stat for the next statement, unless it has a value that is
// not known: that may come from a plug-in's function, which can change stat.
static void keep_status(const HspCall *call) {
    HspMachine *machine = call->machine;
    bool kept = machine->status_step == machine->steps + machine->optional_steps &&
                !machine->program->text.first_release;
    for (size_t i = call->statement->kind == STATEMENT_ASSIGN; i < call->count; i++) {
        kept = kept && call->arguments[i].value.type != HSP_TYPE_UNKNOWN;
    }
    machine->status_step += kept;
}

HspValue hsp_status(const HspMachine *machine, HspType type, uint32_t token) {
    bool fresh = machine->status_step == machine->steps + machine->optional_steps;
    return fresh && machine->status.type == type ? machine->status
                                                 : hsp_unknown(CAUSE_RUN_TIME, token);
}

// A write that has run at start-up will not run again, so later joins need not forget its variable.
static void retire_writes(HspMachine *machine, uint32_t index) {
    const HspStatement *statement = &machine->statements[index];
    if (!machine->frame.once || machine->marks[index].retired) {
        return;
    }
    machine->marks[index].retired = true;
    for (uint32_t at = statement->effect; at < statement->effect_end; at++) {
        HspEffect effect = machine->program->effects.items[at];
        if (effect.kind <= EFFECT_MAYBE_WRITE) {
            hsp_retire_write(machine, effect.target, effect.kind);
        }
    }
}

// The writes of a branch that is known not to be taken at start-up will never run, so they are
// retired too. That stops at a label, since a jump can still lead there.
static void pass_over(HspMachine *machine, uint32_t begin, uint32_t end) {
    if (!machine->frame.once || begin == end || machine->marks[begin].retired) {
        return;
    }
    for (uint32_t index = begin; index < end; index++) {
        if (machine->statements[index].kind == STATEMENT_LABEL) {
            break;
        }
        retire_writes(machine, index);
    }
}

void hsp_join(HspMachine *machine, uint32_t index) {
    uint32_t token = machine->statements[index].token;
    if (machine->frame.routine != NULL) {
        hsp_skip_code(machine, machine->frame.routine, hsp_unknown(CAUSE_JOIN, token));
    } else {
        hsp_forget_all(machine, hsp_unknown(CAUSE_JOIN, token));
    }
    machine->frame.once = false;
    machine->status_step = 0;
    hsp_new_region(machine, token);
}

// Whether the code at a label only ends the program. If so, `if stat : goto *failure` does not
// start a new region: when it is taken, nobody sees the half-built list.
static bool only_ends(HspMachine *machine, uint32_t label) {
    unsigned may = hsp_summary(machine, label)->may;
    return (may & MAY_END) != 0 &&
           (may & (MAY_BUILD | MAY_SET_SCENE | MAY_CLOSE_SCENE | MAY_RETURN)) == 0;
}

// Notes that `flow` may or may not have been taken.
static void note_possible_exit(HspMachine *machine, HspFlow flow, uint32_t condition) {
    HspFrame *frame = &machine->frame;
    if (flow == FLOW_GOTO && hsp_is_in_goto_loop(machine, machine->jump)) {
        hsp_refuse_goto_loop(machine, machine->jump);
    }
    if (flow == FLOW_RETURN || (flow == FLOW_GOTO && !only_ends(machine, machine->jump))) {
        frame->exits++;
        frame->exit_at = condition;
        frame->call_condition = frame->routine != NULL ? condition : frame->call_condition;
        hsp_new_region(machine, condition);
    } else if (flow != FLOW_NEXT && flow < FLOW_RETURN) {
        frame->possible_breaks |= 1U << flow;
        frame->possible_break_at = condition;
    }
}

void hsp_run_conditionally(HspMachine *machine, uint32_t begin, uint32_t end, uint32_t condition) {
    uint32_t outer = machine->frame.condition;
    machine->frame.condition = condition;
    (void)hsp_run(machine, begin, end);
    machine->frame.condition = outer;
}

static HspFlow run_if(HspMachine *machine, uint32_t index) {
    const HspStatement *statement = &machine->statements[index];
    HspCall call = hsp_evaluate(machine, index);
    HspValue condition = hsp_argument(&call, 0);
    keep_status(&call);
    hsp_finish(&call);
    if (!hsp_is_number(condition)) {
        hsp_run_conditionally(machine, index + 1, statement->end, statement->token);
        return FLOW_NEXT;
    }
    if (hsp_truncate(condition.number) != 0) {
        pass_over(machine, statement->link, statement->end);
        return hsp_run(machine, index + 1, statement->link);
    }
    pass_over(machine, index + 1, statement->link);
    return hsp_run(machine, statement->link, statement->end);
}

// Under a run-time condition, the code after a break or return may run too, so the flow goes on.
static HspFlow leave(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspFlow flow = (HspFlow)call->statement->word.detail;
    uint32_t condition = hsp_run_time_condition(machine);
    machine->jump = call->statement->link;
    machine->result = hsp_argument(call, 0);
    if (flow == FLOW_CONTINUE && call->count != 0 &&
        (condition != 0 || !hsp_is_number(machine->result))) {
        note_possible_exit(machine, FLOW_BREAK, call->statement->token); // the counter is lost
        return FLOW_NEXT;
    }
    if (condition != 0) {
        note_possible_exit(machine, flow, condition);
    }
    return condition != 0 ? FLOW_NEXT : flow;
}

// on ... goto, on ... gosub, and the calls inside a statement that could not be parsed.
static void transfer_conditionally(const HspCall *call) {
    HspMachine *machine = call->machine;
    uint32_t outer = machine->frame.condition;
    machine->frame.condition = call->statement->token;
    for (uint32_t at = call->statement->effect; at < call->statement->effect_end; at++) {
        HspEffect effect = machine->program->effects.items[at];
        if (effect.kind == EFFECT_JUMP) {
            machine->jump = effect.target;
            note_possible_exit(machine, FLOW_GOTO, call->statement->token);
        } else if (effect.kind == EFFECT_CALL && effect.target != NAME_NONE &&
                   machine->statements[effect.target].kind == STATEMENT_FUNCTION) {
            hsp_skip_code(machine, hsp_summary(machine, effect.target),
                          hsp_unknown(CAUSE_WRITTEN, call->statement->token));
        } else if (effect.kind == EFFECT_CALL) {
            machine->opening = false;
            (void)hsp_call(machine, effect.target, 0, call->statement->token);
        }
    }
    machine->frame.condition = outer;
}

static void run_other_word(const HspCall *call) {
    HspMachine *machine = call->machine;
    const HspStatement *statement = call->statement;
    switch (statement->word.action) {
    case ACT_DIM:
        hsp_dimension(call);
        return;
    case ACT_VECTOR:
        hsp_vector_command(call);
        return;
    case ACT_GOSUB:
        machine->opening = false;
        call_command(machine, statement, 0);
        return;
    case ACT_UNRELEASED:
        hsp_refuse(call, call->count, "", "only the manual of 2005 has it, and no released HGIMG3");
        machine->selected_object = -1;
        break;
    case ACT_LOOK:
        hsp_forget_writes(call);
        if (machine->look != NULL) {
            hsp_look_command(call);
        }
        return;
    case ACT_DRAW:
    case ACT_PAUSE:
        machine->opening = machine->opening && statement->word.action != ACT_DRAW;
        machine->pen.in_first_frame =
            statement->word.action == ACT_DRAW && machine->pen.draws++ == 0;
        if (machine->program->has_interrupts && statement->word.action == ACT_PAUSE) {
            hsp_forget_all(machine, hsp_unknown(CAUSE_JOIN, statement->token));
        }
        break;
    default:
        break;
    }
    hsp_forget_writes(call);
}

// An unknown command that starts with event_ is an error, because skipping it would drop an event.
static void check_foreign(const HspCall *call) {
    HspMachine *machine = call->machine;
    const HspToken *head = &machine->tokens[call->statement->token];
    if (head->kind == HSP_NAME && str_starts_with(str_of(hsp_call_name(call)), "event_") &&
        head[1].kind != HSP_EQUALS && !machine->marks[call->index].faulted) {
        machine->marks[call->index].faulted = true;
        diag_error(machine->context, head->span, "unknown-event", "HGIMG3 has no command '%s'",
                   hsp_call_name(call));
        Names words = {0};
        for (uint32_t i = 0; i < machine->program->text.words.count &&
                             diag_error_count(machine->context) <= DIAG_MAX_PRINTED;
             i++) {
            names_add(machine->arena, &words, machine->program->text.names.list.items[i], NULL);
        }
        diag_suggest(machine->context, &words, str_of(hsp_call_name(call)));
    }
}

static HspFlow run_simple(HspMachine *machine, uint32_t index) {
    HspCall call = hsp_evaluate(machine, index);
    const HspStatement *statement = call.statement;
    HspAction action = statement->word.action;
    HspFlow flow = FLOW_NEXT;
    if (statement->kind == STATEMENT_ASSIGN) {
        hsp_assign(&call);
        keep_status(&call);
    } else if (statement->kind == STATEMENT_CALL && statement->fault == 0) {
        call_command(machine, statement, call.count);
    } else if (hsp_is_list_command(action)) {
        hsp_list_command(&call);
    } else if (hsp_is_model_command(action)) {
        hsp_model_command(&call);
    } else if (hsp_is_scene_command(action)) {
        hsp_scene_command(&call);
    } else if (action == ACT_LEAVE) {
        flow = leave(&call);
    } else if (statement->kind == STATEMENT_WORD && statement->fault == 0 && action != ACT_ON) {
        run_other_word(&call);
    } else {
        check_foreign(&call);
        hsp_forget_writes(&call);
        transfer_conditionally(&call);
    }
    hsp_finish(&call);
    return flow;
}

static HspFlow run_statement(HspMachine *machine, uint32_t index) {
    const HspStatement *statement = &machine->statements[index];
    HspAction action = statement->word.action;
    if (statement->kind == STATEMENT_LABEL) {
        machine->opening = machine->opening && machine->frame.routine != NULL;
        if (statement->references != 0 && !hsp_is_in_goto_loop(machine, index)) {
            hsp_join(machine, index);
        }
        return FLOW_NEXT;
    }
    if (statement->kind == STATEMENT_MODULE || action == ACT_CLOSE || action == ACT_CASE) {
        return FLOW_NEXT;
    }
    if (action == ACT_IF) {
        return run_if(machine, index);
    }
    if (action >= ACT_REPEAT && action <= ACT_SWITCH) {
        return action == ACT_SWITCH ? hsp_run_switch(machine, index) : hsp_run_loop(machine, index);
    }
    return run_simple(machine, index);
}

// The flow does not fall into a function, or into code that has been run from its label already.
static bool ends_run(const HspMachine *machine, uint32_t index) {
    const HspStatement *statement = &machine->statements[index];
    if (statement->kind == STATEMENT_LABEL) {
        return statement->depth == 0 && machine->marks[index].visited &&
               machine->frame.routine == NULL && !hsp_is_in_goto_loop(machine, index);
    }
    return statement->kind == STATEMENT_FUNCTION || statement->kind == STATEMENT_MODULE_END;
}

HspFlow hsp_run(HspMachine *machine, uint32_t begin, uint32_t end) {
    HspFlow flow = FLOW_NEXT;
    if (++machine->depth > MOST_NESTED_RUNS) {
        hsp_stop(machine, machine->statements[begin - 1].token,
                 "blocks and calls together nest more than 1,024 deep");
    }
    for (uint32_t index = begin; index < end && flow == FLOW_NEXT;) {
        const HspStatement *statement = &machine->statements[index];
        if (ends_run(machine, index) || !step(machine, index)) {
            flow = FLOW_END;
            break;
        }
        flow = run_statement(machine, index);
        retire_writes(machine, index);
        index = statement->end;
        if (flow == FLOW_GOTO && machine->jump >= begin && machine->jump < end &&
            hsp_is_in_goto_loop(machine, machine->jump) &&
            machine->statements[machine->jump].depth == statement->depth &&
            hsp_follow_goto(machine, machine->jump)) {
            index = machine->jump;
            flow = FLOW_NEXT;
        }
    }
    machine->depth--;
    return flow;
}

HspFlow hsp_run_to_exit(HspMachine *machine, uint32_t begin) {
    HspFlow flow = hsp_run(machine, begin, (uint32_t)machine->program->statements.count);
    if (flow == FLOW_GOTO && hsp_is_in_goto_loop(machine, machine->jump)) {
        hsp_refuse_goto_loop(machine, machine->jump); // it leads into the middle of a block
    }
    return flow;
}

// Runs from a statement, and on through each goto that leads somewhere new.
static void run_from(HspMachine *machine, uint32_t index) {
    while (hsp_run_to_exit(machine, index) == FLOW_GOTO && machine->jump != NAME_NONE &&
           !machine->marks[machine->jump].visited) {
        const HspStatement *label = &machine->statements[machine->jump];
        index = machine->jump;
        machine->opening = false;
        machine->frame.possible_breaks = 0;
        // A label that only this goto leads to is not a join, so the values stay known.
        if (label->references == 1 && index != 0 && hsp_ends_flow(label - 1)) {
            machine->marks[index++].visited = true;
        }
    }
}

static void scan_the_rest(HspMachine *machine, bool called) {
    for (uint32_t index = 0; index < machine->program->statements.count; index++) {
        const HspStatement *statement = &machine->statements[index];
        bool heads = statement->kind == STATEMENT_LABEL || statement->kind == STATEMENT_FUNCTION;
        bool stranded = called && index != 0 && hsp_ends_flow(statement - 1);
        if (machine->marks[index].visited || machine->stopped || !(heads || stranded) ||
            (statement->calls != 0 && !called)) {
            continue;
        }
        if (hsp_is_in_goto_loop(machine, index)) {
            hsp_refuse_goto_loop(machine, index); // the flow never came to it with known values
        }
        machine->frame = (HspFrame){0};
        machine->counter = hsp_unknown(CAUSE_RUN_TIME, 0);
        hsp_join(machine, index);
        machine->marks[index].visited = heads;
        run_from(machine, index + heads);
    }
}

void hsp_prepare(HspMachine *machine) {
    machine->tokens = machine->program->text.tokens.items;
    machine->statements = machine->program->statements.items;
    machine->marks = ARENA_ARRAY(machine->arena, HspMarks, machine->program->statements.count);
    machine->counter = hsp_unknown(CAUSE_RUN_TIME, 0);
    machine->frame.once = true;
    VEC_RESERVE(machine->arena, &machine->stack, 1);
    hsp_start_variables(machine);
}

void hsp_execute(HspMachine *machine) {
    hsp_start_scene(machine);
    hsp_start_look(machine);
    run_from(machine, 0);
    machine->opening = false;
    machine->pen.draws++; // what follows may run at any time, so it sets up no frame
    machine->pen.in_first_frame = false;
    // Routines that other code calls are scanned last, so that each first runs with its caller's
    // values.
    scan_the_rest(machine, false);
    scan_the_rest(machine, true);
}
