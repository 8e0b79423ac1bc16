// Evaluates a statement's arguments, and carries out the statements that only compute.
#include "hsp/machine/machine.h"

#include <float.h>
#include <math.h>

static const HspPlace nowhere = {NAME_NONE, 0, false};

static HspValue call_builtin(HspMachine *machine, HspBuiltin function, HspOp op,
                             const HspOperand *operands) {
    HspValue values[3];
    if (op.operands == 0 || op.operands > COUNT_OF(values)) {
        return hsp_unknown(CAUSE_UNDEFINED, op.token);
    }
    if (function >= FN_LENGTH) {
        return hsp_length(machine, operands[0].place, function - FN_LENGTH, op.token);
    }
    for (size_t i = 0; i < op.operands; i++) {
        values[i] = operands[i].value;
    }
    // What they cost in operations.
    enum { SINE_WORK = 40, ARC_WORK = 400 };
    *(machine->frame.optional ? &machine->optional_work : &machine->work) +=
        function == FN_ATAN ? ARC_WORK : (function >= FN_SIN ? SINE_WORK : 0);
    return hsp_builtin(&machine->program->text, function, values, op.operands, op.token);
}

static HspOperand evaluate_name(HspMachine *machine, HspOp op, const HspOperand *operands) {
    uint32_t name = machine->tokens[op.token].value;
    uint32_t function = hsp_function_named(machine->program, name);
    HspWord word = hsp_word(&machine->program->text, name);
    HspOperand result = {hsp_unknown(CAUSE_RUN_TIME, op.token), nowhere, op.token};
    if (function != NAME_NONE) {
        result.value = hsp_call(machine, function, op.operands, op.token);
        machine->status_step = 0;
    } else if (word.action == ACT_FUNCTION) {
        result.value = call_builtin(machine, (HspBuiltin)word.detail, op, operands);
    } else if (word.action == ACT_COUNTER) {
        result.value = machine->counter;
        result.value.source = result.value.type == HSP_TYPE_UNKNOWN && result.value.source == 0
                                  ? op.token
                                  : result.value.source;
    } else if (word.action == ACT_RESULT) {
        result.value =
            hsp_status(machine, word.detail == 0 ? HSP_TYPE_INTEGER : HSP_TYPE_REAL, op.token);
    } else if (word.action != ACT_RUN_TIME) {
        result.place = hsp_locate(machine, name, operands, op.operands);
        result.value = hsp_read(machine, result.place, op.token);
        for (size_t i = 0; i < op.operands; i++) {
            result.value =
                operands[i].value.type == HSP_TYPE_UNKNOWN ? operands[i].value : result.value;
        }
    }
    return result;
}

static HspOperand evaluate_op(HspMachine *machine, HspOp op, const HspOperand *operands) {
    HspText *text = &machine->program->text;
    const HspToken *token = &machine->tokens[op.token];
    switch (op.kind) {
    case HSP_OP_LITERAL:
        return (HspOperand){hsp_literal(text, token, op.token), nowhere, op.token};
    case HSP_OP_NAME:
        return evaluate_name(machine, op, operands);
    case HSP_OP_NEGATE:
        return (HspOperand){hsp_negate(operands[0].value, op.token), nowhere, op.token};
    case HSP_OP_BINARY:
        return (HspOperand){hsp_binary(machine->arena, text, (HspOperator)token->value,
                                       operands[0].value, operands[1].value, op.token),
                            nowhere, operands[0].token};
    default:
        return (HspOperand){{.type = HSP_TYPE_EMPTY}, nowhere, op.token};
    }
}

static HspPlace further(HspPlace place, size_t elements) {
    place.element = place.element == NAME_NONE ? NAME_NONE : place.element + (uint32_t)elements;
    return place;
}

// Stores the value at `position` of `variable = value, value...`.
static void assign_element(HspMachine *machine, const HspOperand *arguments, size_t position) {
    HspValue value = arguments[position].value;
    if (value.type == HSP_TYPE_EMPTY) {
        value = hsp_unknown(CAUSE_UNDEFINED, arguments[position].token);
    }
    bool reads_itself = hsp_is_number(value) && value.source != 0 &&
                        machine->tokens[value.source].value == arguments[0].place.name;
    value.source = reads_itself ? 0 : value.source;
    hsp_write(machine, further(arguments[0].place, position - 1), value);
}

// In a list of values HSP stores each before it evaluates the next, which may read it.
static bool stores_at_once(const HspMachine *machine, const HspStatement *statement) {
    return statement->kind == STATEMENT_ASSIGN && statement->link == NAME_NONE &&
           !machine->program->text.first_release;
}

HspCall hsp_evaluate(HspMachine *machine, uint32_t index) {
    const HspStatement *statement = &machine->statements[index];
    size_t base = machine->stack.count;
    *(machine->frame.optional ? &machine->optional_work : &machine->work) +=
        statement->op_end - statement->op + statement->effect_end - statement->effect;
    for (uint32_t at = statement->op; at < statement->op_end; at++) {
        HspOp op = machine->program->code.ops.items[at];
        HspOperand result =
            evaluate_op(machine, op, machine->stack.items + machine->stack.count - op.operands);
        machine->stack.count -= op.operands;
        VEC_PUSH(machine->arena, &machine->stack, result);
        if (op.ends_argument && machine->stack.count > base + 1 &&
            result.value.type != HSP_TYPE_EMPTY && at + 1 < statement->op_end &&
            stores_at_once(machine, statement)) {
            assign_element(machine, machine->stack.items + base, machine->stack.count - base - 1);
        }
    }
    while (machine->stack.count > base && VEC_LAST(&machine->stack).value.type == HSP_TYPE_EMPTY) {
        machine->stack.count--;
    }
    return (HspCall){machine, index, statement, machine->stack.items + base,
                     machine->stack.count - base};
}

void hsp_finish(const HspCall *call) {
    call->machine->stack.count -= call->count;
}

// variable = value, value...  |  variable operator [=] value  |  variable +  |  variable -
void hsp_assign(const HspCall *call) {
    HspMachine *machine = call->machine;
    const HspOperand *target = &call->arguments[0];
    uint32_t update = call->statement->link;
    if (update != NAME_NONE) {
        HspOperator op = (HspOperator)machine->tokens[update].value;
        HspValue right = call->count > 1 ? call->arguments[1].value : hsp_integer(1);
        HspValue value =
            hsp_binary(machine->arena, &machine->program->text, op, target->value, right, update);
        // Counting up from the first 0 is no slip.
        value.source = value.source == target->token && hsp_is_number(value) ? 0 : value.source;
        hsp_write(machine, target->place, value);
        return;
    }
    for (size_t i = 1; i < call->count; i++) {
        assign_element(machine, call->arguments, i);
    }
}

static void compute_vector(HspVectorCommand command, float fv[3], const float v[3], int order) {
    static void (*const by_command[])(float[3], float, float, float) = {
        animc_fv_set, animc_fv_set, animc_fv_add, animc_fv_sub,   animc_fv_mul,
        animc_fv_div, animc_fv_min, animc_fv_max, animc_fv_outer, animc_fv_face};
    if (command == FV_INNER) {
        fv[0] = animc_fv_inner(fv, v[0], v[1], v[2]);
    } else if (command == FV_UNIT) {
        animc_fv_unit(fv);
    } else if (command == FV_DIR) {
        animc_fv_dir(fv, v[0], v[1], v[2], order);
    } else {
        by_command[command](fv, v[0], v[1], v[2]);
    }
}

// Keeps the first reason why the result cannot be known.
static float vector_part(const HspCall *call, HspValue value, HspValue *failure) {
    if (value.type == HSP_TYPE_EMPTY || (hsp_is_number(value) && fabs(value.number) <= FLT_MAX)) {
        return (float)value.number;
    }
    if (failure->type != HSP_TYPE_UNKNOWN) {
        *failure = value.type == HSP_TYPE_UNKNOWN
                       ? value
                       : hsp_unknown(CAUSE_UNDEFINED, call->statement->token);
    }
    return 0;
}

bool hsp_vector_argument(const HspCall *call, size_t position, float xyz[3]) {
    HspValue failure = hsp_integer(0);
    if (position >= call->count || call->arguments[position].place.name == NAME_NONE) {
        return false;
    }
    const HspOperand *array = &call->arguments[position];
    for (size_t i = 0; i < 3; i++) {
        xyz[i] = vector_part(call, hsp_read(call->machine, further(array->place, i), array->token),
                             &failure);
    }
    return failure.type != HSP_TYPE_UNKNOWN;
}

// fvadd fv, x, y, z and its kin
void hsp_vector_command(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspVectorCommand command = (HspVectorCommand)call->statement->word.detail;
    if (call->count == 0 || call->arguments[0].place.name == NAME_NONE) {
        hsp_forget_writes(call);
        return;
    }
    HspPlace place = call->arguments[0].place;
    HspValue failure = hsp_integer(0);
    float fv[3] = {0};
    float v[3];
    for (size_t i = 0; i < 3; i++) {
        v[i] = vector_part(call, hsp_argument(call, i + 1), &failure);
        // Despite its name, fvseti is fvset.
        bool truncates = command == FV_SET_INTEGERS && machine->program->text.first_release;
        v[i] = truncates ? (float)hsp_truncate(v[i]) : v[i];
        if (command > FV_SET_INTEGERS) {
            HspValue old = hsp_read(machine, further(place, i), call->arguments[0].token);
            fv[i] = vector_part(call, old, &failure);
        }
    }
    compute_vector(command, fv, v,
                   hsp_truncate(vector_part(call, hsp_argument(call, 4), &failure)));
    for (size_t i = 0; i < 3; i++) {
        hsp_write(machine, further(place, i),
                  failure.type == HSP_TYPE_UNKNOWN ? failure : hsp_real(fv[i]));
    }
}
