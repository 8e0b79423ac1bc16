// What a loop or a routine may do, found from the text alone. It decides whether the code is worth
// running, and stands in for it when it is not run.
#include "hsp/machine/machine.h"

// Statements visited in all. Past this, any code is taken to do anything.
enum { MOST_WORK = 40000000 };

static const HspSummary anything = {.may = ~0U};
// For a jump through a variable. It need not count as building, since the evaluator later runs the
// code at every label anyway.
static const HspSummary any_label = {.may = MAY_WRITE_ANY | MAY_COMMAND | MAY_RETURN};

static unsigned abilities(const HspMachine *machine, const HspStatement *statement) {
    HspAction action = statement->word.action;
    if (hsp_is_list_command(action) || hsp_is_model_command(action)) {
        return MAY_BUILD;
    }
    if (hsp_is_scene_command(action)) {
        return MAY_SET_SCENE | MAY_COMMAND;
    }
    switch (action) {
    case ACT_DRAW:
        return MAY_DRAW | MAY_PAUSE | MAY_CLOSE_SCENE | MAY_COMMAND;
    case ACT_PAUSE:
        return MAY_PAUSE | MAY_COMMAND;
    case ACT_LOOK: // a texture takes an id, which later models rely on
        return MAY_COMMAND |
               (machine->look != NULL && statement->word.detail <= LOOK_MAKETOON ? MAY_BUILD : 0U);
    case ACT_GOSUB:
        return MAY_CLOSE_SCENE;
    case ACT_LEAVE:
        return (statement->word.detail == FLOW_RETURN ? MAY_RETURN : 0U) |
               (statement->word.detail >= FLOW_END ? MAY_END : 0U);
    default:
        return statement->kind == STATEMENT_FOREIGN || action == ACT_ENGINE ||
                       action == ACT_UNRELEASED
                   ? MAY_COMMAND
                   : 0U;
    }
}

static void take_in(HspMachine *machine, HspSummary *summary, uint32_t index, bool follows_jumps) {
    const HspStatement *statement = &machine->statements[index];
    machine->summary_work += 1 + statement->effect_end - statement->effect;
    summary->may |= abilities(machine, statement);
    for (uint32_t at = statement->effect; at < statement->effect_end; at++) {
        HspEffect effect = machine->program->effects.items[at];
        if (effect.kind <= EFFECT_MAYBE_WRITE) {
            if (machine->variables[effect.target].stamp != machine->stamps) {
                machine->variables[effect.target].stamp = machine->stamps;
                VEC_PUSH(machine->arena, &summary->writes, effect.target);
            }
        } else if (effect.kind == EFFECT_JUMP && !follows_jumps) {
            continue;
        } else if (effect.target == NAME_NONE) {
            summary->may |= any_label.may;
        } else {
            VEC_PUSH(machine->arena, &machine->worklist, effect.target);
        }
    }
}

static void follow(HspMachine *machine, HspSummary *summary, uint32_t entry) {
    for (uint32_t index = entry; index < machine->program->statements.count; index++) {
        const HspStatement *statement = &machine->statements[index];
        if (machine->marks[index].stamp == machine->stamps ||
            statement->kind == STATEMENT_MODULE_END ||
            (statement->kind == STATEMENT_FUNCTION && index != entry)) {
            return;
        }
        machine->marks[index].stamp = machine->stamps;
        take_in(machine, summary, index, true);
        if (statement->kind == STATEMENT_MODULE) {
            index = statement->end - 1;
        } else if (hsp_ends_flow(statement)) {
            return;
        }
    }
}

const HspSummary *hsp_summary(HspMachine *machine, uint32_t index) {
    if (index == NAME_NONE) {
        return &any_label;
    }
    if (machine->marks[index].summary != NULL) {
        return machine->marks[index].summary;
    }
    if (machine->summary_work > MOST_WORK || machine->summary_writes > MOST_WORK / 4) {
        return &anything;
    }
    const HspStatement *head = &machine->statements[index];
    HspSummary *summary = ARENA_NEW(machine->arena, HspSummary);
    machine->stamps++;
    if (head->kind == STATEMENT_WORD) {
        for (uint32_t inner = index; inner < head->end; inner++) {
            take_in(machine, summary, inner, false);
        }
    } else {
        follow(machine, summary, index);
    }
    while (machine->worklist.count != 0) {
        follow(machine, summary, machine->worklist.items[--machine->worklist.count]);
    }
    machine->summary_writes += summary->writes.count;
    machine->marks[index].summary = summary;
    return summary;
}

void hsp_skip_code(HspMachine *machine, const HspSummary *summary, HspValue cause) {
    if ((summary->may & MAY_WRITE_ANY) != 0 || machine->summary_work > MOST_WORK ||
        ((summary->may & MAY_PAUSE) != 0 && machine->program->has_interrupts)) {
        hsp_forget_all(machine, cause);
    }
    if (machine->summary_work <= MOST_WORK) {
        machine->summary_work += summary->writes.count;
        for (size_t i = 0; i < summary->writes.count; i++) {
            hsp_forget(machine, summary->writes.items[i], cause);
        }
    } else {
        machine->frame.once = false; // so that no write counts as done, and all are forgotten
    }
}
