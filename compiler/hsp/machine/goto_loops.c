// Loops that are made of goto:
//
//     *again : event_wait list, i : i++ : if i < 3 : goto *again
//
// A label is normally a join, where values are forgotten. But if only the gotos of a short stretch
// of code lead to its labels, and each is certain when it runs, the evaluator can simply follow
// them. This file finds such stretches from the text; load.c then tries them.
#include "hsp/machine/machine.h"

enum { MOST_GOTOS = 200000, MOST_SCANNED = 20000000 };

// The plain gotos to one label.
typedef struct Arrivals {
    uint32_t count;
    uint32_t first;
    uint32_t last;
} Arrivals;

static const Arrivals *find_arrivals(HspMachine *machine) {
    size_t count = machine->program->statements.count;
    Arrivals *arrivals = ARENA_ARRAY(machine->arena, Arrivals, count);
    for (uint32_t index = 0; index < count; index++) {
        const HspStatement *statement = &machine->statements[index];
        if (statement->word.action == ACT_LEAVE && statement->word.detail == FLOW_GOTO &&
            statement->link < count) {
            Arrivals *label = &arrivals[statement->link];
            label->first = label->count++ == 0 ? index : label->first;
            label->last = index;
        }
    }
    return arrivals;
}

static bool may_pause(HspMachine *machine, const HspStatement *statement) {
    for (uint32_t at = statement->effect; at < statement->effect_end; at++) {
        HspEffect effect = machine->program->effects.items[at];
        if (effect.kind == EFFECT_CALL &&
            (hsp_summary(machine, effect.target)->may & MAY_PAUSE) != 0) {
            return true;
        }
    }
    return statement->word.action == ACT_PAUSE || statement->word.action == ACT_DRAW;
}

// Whether nothing but gotos from `first` to `last` leads to the label.
static bool is_private(const HspMachine *machine, const Arrivals *arrivals, uint32_t label,
                       uint32_t first, uint32_t last) {
    const Arrivals *own = &arrivals[label];
    return own->count == machine->statements[label].references &&
           (own->count == 0 || (own->first >= first && own->last <= last));
}

// Whether the code from a label to the last goto back to it is closed to the rest of the script,
// and is not the game's main loop.
static bool is_closed_loop(HspMachine *machine, const Arrivals *arrivals, uint32_t first) {
    uint32_t last = arrivals[first].last;
    for (uint32_t index = first; index <= last; index++) {
        const HspStatement *statement = &machine->statements[index];
        machine->work++;
        if (statement->kind > STATEMENT_LABEL ||
            statement->depth < machine->statements[first].depth || may_pause(machine, statement) ||
            (statement->kind == STATEMENT_LABEL &&
             !is_private(machine, arrivals, index, first, last))) {
            return false;
        }
    }
    return true;
}

HspGotoLoops hsp_find_goto_loops(HspMachine *machine) {
    size_t count = machine->program->statements.count;
    const Arrivals *arrivals = find_arrivals(machine);
    HspGotoLoops loops = {.loop_of = ARENA_ARRAY(machine->arena, uint32_t, count),
                          .refused = ARENA_ARRAY(machine->arena, bool, count)};
    for (uint32_t first = 0; first < count && machine->work < MOST_SCANNED; first++) {
        uint32_t last = arrivals[first].last;
        if (last <= first || !is_closed_loop(machine, arrivals, first)) {
            continue;
        }
        // A loop that tests at its top leaves through a label just after it.
        for (uint32_t index = first; index <= last + 1 && index < count; index++) {
            if (machine->statements[index].kind == STATEMENT_LABEL && arrivals[index].count != 0 &&
                is_private(machine, arrivals, index, first, last)) {
                loops.loop_of[index] = first + 1;
            }
        }
        loops.any = true;
        first = last;
    }
    return loops;
}

bool hsp_is_in_goto_loop(const HspMachine *machine, uint32_t label) {
    const HspGotoLoops *loops = machine->goto_loops;
    return loops->any && label != NAME_NONE && loops->loop_of[label] != 0 &&
           !loops->refused[loops->loop_of[label] - 1];
}

void hsp_refuse_goto_loop(HspMachine *machine, uint32_t label) {
    machine->goto_loops->refused[machine->goto_loops->loop_of[label] - 1] = true;
    machine->goto_loops->refusals++;
}

bool hsp_follow_goto(HspMachine *machine, uint32_t label) {
    if (++machine->gotos_followed <= MOST_GOTOS) {
        return true;
    }
    machine->gotos_followed = 0;
    hsp_refuse_goto_loop(machine, label);
    return false;
}
