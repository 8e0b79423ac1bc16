// The script's variables.
//
// Where control can arrive from elsewhere, a variable keeps its value only if nothing else could
// have written it: all its writes ran once, at start-up, or it holds a handle that one statement
// makes. Going through every variable at each join would take quadratic time. So a join only counts
// up the machine's `epoch`, and a variable from an older epoch is checked when it is next used.
#include "hsp/machine/machine.h"

// Arrays are followed up to this many elements in all; then they become unknown.
enum { MOST_CELLS = 4000000 };

static void fill(HspVariable *variable, HspValue value, uint32_t length) {
    variable->cells.count = 0;
    variable->rest = value;
    variable->length = length;
    variable->holds_handles = false;
}

void hsp_start_variables(HspMachine *machine) {
    const HspProgram *program = machine->program;
    machine->variables = ARENA_ARRAY(machine->arena, HspVariable, program->symbols.count);
    for (size_t name = 0; name < program->symbols.count; name++) {
        HspVariable *variable = &machine->variables[name];
        for (size_t kind = 0; kind < COUNT_OF(variable->pending); kind++) {
            variable->pending[kind] = program->symbols.items[name].writes[kind];
        }
        variable->referent.name = NAME_NONE;
        if (program->symbols.items[name].parameter) {
            fill(variable, hsp_unknown(CAUSE_PARAMETER, 0), NAME_NONE);
        } else {
            fill(variable, (HspValue){.type = HSP_TYPE_EMPTY}, 1);
        }
    }
}

static void forget_all_but_handles(HspMachine *machine, uint32_t name, HspValue cause) {
    HspVariable *variable = &machine->variables[name];
    bool one_maker =
        machine->program->symbols.items[name].writes[EFFECT_MAKE] <= 1 && !variable->remade;
    if (!variable->holds_handles || variable->pending[EFFECT_WRITE] != 0 ||
        (variable->pending[EFFECT_MAKE] != 0 && !one_maker)) {
        fill(variable, cause, NAME_NONE);
        variable->sizes[0] = 0;
        return;
    }
    // Elements that hold no handle yet may have been given one.
    machine->work += variable->cells.count;
    for (size_t i = 0; i < variable->cells.count; i++) {
        variable->cells.items[i] =
            variable->cells.items[i].handle ? variable->cells.items[i] : cause;
    }
    variable->rest = cause;
}

static HspVariable *up_to_date(HspMachine *machine, uint32_t name) {
    HspVariable *variable = &machine->variables[name];
    if (variable->epoch != machine->epoch) {
        variable->epoch = machine->epoch;
        if ((variable->pending[EFFECT_WRITE] | variable->pending[EFFECT_MAKE] |
             variable->pending[EFFECT_MAYBE_WRITE]) != 0) {
            forget_all_but_handles(machine, name, machine->epoch_cause);
        }
    }
    return variable;
}

void hsp_forget(HspMachine *machine, uint32_t name, HspValue cause) {
    uint32_t referent = machine->variables[name].referent.name;
    name = referent != NAME_NONE ? referent : name;
    up_to_date(machine, name);
    forget_all_but_handles(machine, name, cause);
}

void hsp_retire_write(HspMachine *machine, uint32_t name, HspEffectKind kind) {
    up_to_date(machine, name)->pending[kind]--;
}

void hsp_forget_all(HspMachine *machine, HspValue cause) {
    machine->epoch++;
    machine->epoch_cause = cause;
}

void hsp_reset(HspMachine *machine, uint32_t name, HspValue value) {
    HspVariable *variable = up_to_date(machine, name);
    fill(variable, value, value.type == HSP_TYPE_UNKNOWN ? NAME_NONE : 1);
    variable->sizes[0] = 0;
}

void hsp_forget_writes(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspValue cause = hsp_unknown(CAUSE_WRITTEN, call->statement->token);
    for (uint32_t at = call->statement->effect; at < call->statement->effect_end; at++) {
        HspEffect effect = machine->program->effects.items[at];
        if (effect.kind == EFFECT_MAYBE_WRITE) {
            hsp_forget(machine, effect.target, cause);
        } else if (effect.kind < EFFECT_MAYBE_WRITE) {
            hsp_reset(machine, hsp_locate(machine, effect.target, NULL, 0).name, cause);
        }
    }
}

HspPlace hsp_locate(HspMachine *machine, uint32_t name, const HspOperand *subscripts,
                    size_t count) {
    HspPlace place = machine->variables[name].referent;
    if (place.name == NAME_NONE) {
        place = (HspPlace){name, 0, false};
    }
    if (count == 0) {
        return place;
    }
    const HspVariable *variable = up_to_date(machine, place.name);
    int64_t element = 0;
    for (size_t i = count; i-- > 0 && element >= 0;) {
        HspValue subscript = subscripts[i].value;
        int64_t index = hsp_is_number(subscript) ? hsp_truncate(subscript.number) : -1;
        bool sized = count <= COUNT_OF(variable->sizes) && variable->sizes[0] != 0;
        if (index < 0 || (count > 1 && (!sized || index >= variable->sizes[i]))) {
            element = -1;
        } else {
            element = count > 1 ? element * variable->sizes[i] + index : index;
        }
    }
    return (HspPlace){place.name, element < 0 ? NAME_NONE : (uint32_t)element, true};
}

HspValue hsp_read(HspMachine *machine, HspPlace place, uint32_t token) {
    const HspVariable *variable = up_to_date(machine, place.name);
    const HspSymbol *symbol = &machine->program->symbols.items[place.name];
    if (symbol->aliased) {
        return hsp_unknown(CAUSE_RUN_TIME, token);
    }
    if (place.element < variable->cells.count) {
        return variable->cells.items[place.element];
    }
    HspValue value = variable->rest;
    if (value.type == HSP_TYPE_UNKNOWN) {
        value.source = value.source != 0 ? value.source : token;
        return value;
    }
    bool never_written = (symbol->writes[EFFECT_WRITE] | symbol->writes[EFFECT_MAKE] |
                          symbol->writes[EFFECT_MAYBE_WRITE]) == 0;
    if (value.type == HSP_TYPE_EMPTY && never_written && machine->program->text.header_missing) {
        return hsp_unknown(CAUSE_HEADER, token);
    }
    if (value.type == HSP_TYPE_EMPTY && never_written && place.indexed) {
        return hsp_unknown(CAUSE_RUN_TIME, token); // a function that we do not know
    }
    if (place.element >= variable->length) {
        return hsp_unknown(CAUSE_UNDEFINED, token);
    }
    return value.type == HSP_TYPE_EMPTY ? (HspValue){.type = HSP_TYPE_INTEGER, .source = token}
                                        : value;
}

static HspValue zero_like(HspValue value) {
    return hsp_is_number(value) ? (HspValue){.type = value.type}
                                : hsp_unknown(CAUSE_RUN_TIME, value.source);
}

static void store(HspMachine *machine, HspPlace place, HspValue value) {
    HspVariable *variable = up_to_date(machine, place.name);
    size_t room = variable->cells.capacity;
    if (place.element == NAME_NONE ||
        (place.element >= room && machine->cells + place.element - room >= MOST_CELLS)) {
        hsp_reset(machine, place.name,
                  value.type == HSP_TYPE_UNKNOWN ? value : hsp_unknown(CAUSE_WRITTEN, 0));
        return;
    }
    // A variable takes the type of what it is given, and starts afresh if that is another.
    HspValue old = variable->cells.count != 0 ? variable->cells.items[0] : variable->rest;
    if (old.type == HSP_TYPE_EMPTY || (place.element == 0 && old.type != value.type &&
                                       old.type != HSP_TYPE_UNKNOWN && hsp_is_number(value))) {
        fill(variable, zero_like(value), 1);
    }
    for (; variable->cells.count <= place.element; machine->work++) {
        VEC_PUSH(machine->arena, &variable->cells, variable->rest);
    }
    machine->cells += variable->cells.capacity - room;
    variable->cells.items[place.element] = value;
    variable->length = place.element < variable->length ? variable->length : place.element + 1;
}

void hsp_write(HspMachine *machine, HspPlace place, HspValue value) {
    uint32_t condition = hsp_run_time_condition(machine);
    if (place.name != NAME_NONE) {
        store(machine, place, condition != 0 ? hsp_unknown(CAUSE_CONDITION, condition) : value);
    }
}

void hsp_write_handle(HspMachine *machine, HspPlace place, uint32_t number, uint32_t token) {
    HspValue old = hsp_read(machine, place, token);
    HspValue value = hsp_integer(number);
    value.handle = true;
    store(machine, place, value);
    machine->variables[place.name].holds_handles = true;
    machine->variables[place.name].remade |= old.handle && old.number != value.number;
}

// What the elements start as. Unknown for a type that is not a number.
static HspValue initial_element(const HspCall *call) {
    HspDimCommand command = (HspDimCommand)call->statement->word.detail;
    int32_t type = hsp_integer_argument(call, 1, 0);
    if (command == DIM_REALS || (command == DIM_TYPED && type == HSP_VARTYPE_REAL)) {
        return hsp_real(0);
    }
    return command == DIM_INTEGERS || type == HSP_VARTYPE_INTEGER ? hsp_integer(0)
                                                                  : hsp_unknown(CAUSE_RUN_TIME, 0);
}

// dim variable, size...  |  dimtype variable, type, size...
void hsp_dimension(const HspCall *call) {
    HspMachine *machine = call->machine;
    size_t first = call->statement->word.detail == DIM_TYPED ? 2 : 1;
    uint32_t sizes[4] = {1, 1, 1, 1};
    uint64_t length = 1;
    bool known = call->count >= first && call->count <= first + COUNT_OF(sizes) &&
                 hsp_run_time_condition(machine) == 0 && hsp_is_number(initial_element(call));
    for (size_t i = first; known && i < call->count; i++) {
        HspValue size = hsp_argument(call, i);
        known = hsp_is_number(size) && size.number >= 0 && size.number < MOST_CELLS;
        sizes[i - first] = known && size.number >= 1 ? (uint32_t)size.number : 1;
        length *= sizes[i - first];
        known = known && length < MOST_CELLS;
    }
    if (call->count == 0 || call->arguments[0].place.name == NAME_NONE) {
        return;
    }
    uint32_t name = call->arguments[0].place.name;
    hsp_reset(machine, name, hsp_unknown(CAUSE_WRITTEN, call->statement->token));
    if (known) {
        HspVariable *variable = &machine->variables[name];
        fill(variable, initial_element(call), (uint32_t)length);
        variable->dimensions = (uint32_t)(call->count - first);
        for (size_t i = 0; i < COUNT_OF(sizes) && variable->dimensions > 1; i++) {
            variable->sizes[i] = sizes[i];
        }
    }
}

HspValue hsp_length(HspMachine *machine, HspPlace place, unsigned dimension, uint32_t token) {
    const HspVariable *variable = place.name != NAME_NONE ? up_to_date(machine, place.name) : NULL;
    if (variable == NULL || variable->length == NAME_NONE ||
        variable->rest.type == HSP_TYPE_UNKNOWN) {
        return hsp_unknown(CAUSE_RUN_TIME, token);
    }
    if (variable->sizes[0] == 0) {
        return hsp_integer(dimension == 0 ? variable->length : 0);
    }
    return hsp_integer(dimension < variable->dimensions ? variable->sizes[dimension] : 0);
}

const char *hsp_place_name(HspMachine *machine, HspPlace place) {
    const char *name = hsp_name(&machine->program->text, place.name);
    return place.indexed ? str_format(machine->arena, "%s_%u", name, (unsigned)place.element)
                         : name;
}
