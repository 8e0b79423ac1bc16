// Reads a command's arguments, and says why when it cannot. A list must be exact, so a fault in a
// list command is an error; any other command is left out with a warning.
#include "hsp/machine/machine.h"

#include <float.h>
#include <math.h>

HspValue hsp_argument(const HspCall *call, size_t position) {
    return position < call->count ? call->arguments[position].value
                                  : (HspValue){.type = HSP_TYPE_EMPTY};
}

int32_t hsp_integer_argument(const HspCall *call, size_t position, int32_t otherwise) {
    HspValue value = hsp_argument(call, position);
    return hsp_is_number(value) ? hsp_truncate(value.number) : otherwise;
}

float hsp_real_argument(const HspCall *call, size_t position, float otherwise) {
    HspValue value = hsp_argument(call, position);
    return hsp_is_number(value) ? (float)value.number : otherwise;
}

float hsp_part_argument(const HspCall *call, size_t position, bool steps, float otherwise) {
    return steps && hsp_is_number(hsp_argument(call, position))
               ? animc_scene_radians(hsp_integer_argument(call, position, 0))
               : hsp_real_argument(call, position, otherwise);
}

ModelFileName hsp_file_argument(const HspCall *call, size_t position) {
    HspValue name = hsp_argument(call, position);
    ModelFileName file = {.span = hsp_argument_span(call, position)};
    if (name.type == HSP_TYPE_STRING) {
        file.text = call->machine->program->text.strings.list.items[(size_t)name.number];
    }
    return file;
}

bool hsp_check_variable(const HspCall *call) {
    return (call->count != 0 && call->arguments[0].place.name != NAME_NONE &&
            call->arguments[0].place.element != NAME_NONE) ||
           hsp_refuse(call, 0, "", "it has no variable that is known at compile time");
}

Span hsp_call_span(const HspCall *call) {
    return call->machine->tokens[call->statement->token].span;
}

Span hsp_argument_span(const HspCall *call, size_t position) {
    return hsp_argument(call, position).type == HSP_TYPE_EMPTY
               ? hsp_call_span(call)
               : call->machine->tokens[call->arguments[position].token].span;
}

const char *hsp_call_name(const HspCall *call) {
    return hsp_name(&call->machine->program->text,
                    call->machine->tokens[call->statement->token].value);
}

// A statement in a loop is reported once.
static bool is_first_fault(const HspCall *call) {
    bool first = !call->machine->marks[call->index].faulted;
    call->machine->marks[call->index].faulted = true;
    return first;
}

static void report(const HspCall *call, Span span, const char *code, const char *message) {
    Context *context = call->machine->context;
    if (hsp_is_list_command(call->statement->word.action)) {
        diag_error(context, span, code, "%s", message);
    } else {
        diag_warning(context, span, "left-out", "'%s' is left out: %s", hsp_call_name(call),
                     message);
    }
}

bool hsp_refuse(const HspCall *call, size_t position, const char *code, const char *format, ...) {
    if (is_first_fault(call)) {
        va_list arguments;
        va_start(arguments, format);
        report(call, hsp_argument_span(call, position), code,
               str_vformat(call->machine->arena, format, arguments));
        va_end(arguments);
    }
    return false;
}

static void explain(const HspCall *call, HspValue value) {
    static const char *const reasons[] = {
        [CAUSE_RUN_TIME] = "is known only at run time",
        [CAUSE_WRITTEN] = "may set it",
        [CAUSE_CONDITION] = "decides at run time whether it is set",
        [CAUSE_JOIN] = "can be reached after other code has set it",
        [CAUSE_PARAMETER] = "is a parameter, and no call gives it a known value",
        [CAUSE_UNDEFINED] = "has no value that animc can work out",
        [CAUSE_HEADER] = "may be defined by the missing header",
        [CAUSE_BUDGET] = "takes more work than animc spends on it",
    };
    Span span = call->machine->tokens[value.source].span;
    if (value.source != 0) {
        diag_note(call->machine->context, span, "'%.*s' %s", STR_ARG(span_text(span)),
                  reasons[value.cause]);
    }
}

static void warn_if_unset(const HspCall *call, HspValue value) {
    HspMachine *machine = call->machine;
    const HspText *text = &machine->program->text;
    if (value.source == 0 || machine->marks[call->index].warned) {
        return;
    }
    machine->marks[call->index].warned = true;
    const HspToken *token = &machine->tokens[value.source];
    diag_warning(machine->context, token->span, "unset-variable",
                 "nothing has set '%.*s' here, so it is 0", STR_ARG(span_text(token->span)));
    uint32_t base = text->bases.items[token->value];
    if (base != token->value) {
        diag_note(machine->context, (Span){0},
                  "a module sees an outer name only as '%s@', or if it is defined 'global'",
                  hsp_name(text, base));
    }
}

static bool check_argument(const HspCall *call, size_t position) {
    HspValue value = hsp_argument(call, position);
    bool first = !call->machine->marks[call->index].faulted;
    if (value.type == HSP_TYPE_UNKNOWN) {
        hsp_refuse(call, position, "run-time-value", "this argument depends on a run-time value");
        if (first) {
            explain(call, value);
        }
        return false;
    }
    if (value.type == HSP_TYPE_STRING) {
        return hsp_refuse(call, position, "bad-argument", "expected a number, found a string");
    }
    if (!(fabs(value.number) <= FLT_MAX)) {
        return hsp_refuse(call, position, "bad-argument", "this value is not a finite float");
    }
    warn_if_unset(call, value);
    return true;
}

static bool refuse_syntax(const HspCall *call) {
    Span span = call->machine->tokens[call->statement->fault].span;
    if (is_first_fault(call)) {
        report(call, span, "syntax",
               str_starts_with(span_text(span), SOURCE_REPLACEMENT)
                   ? "these bytes are not valid in the file's encoding"
                   : str_format(call->machine->arena, "cannot read the arguments at '%.*s'",
                                STR_ARG(span_text(span))));
    }
    return false;
}

bool hsp_check_call(const HspCall *call, size_t first, size_t most) {
    HspMachine *machine = call->machine;
    uint32_t condition = hsp_run_time_condition(machine);
    if (condition == 0 && hsp_is_scene_command(call->statement->word.action)) {
        condition = machine->frame.call_condition;
    }
    if (call->statement->fault != 0) {
        return refuse_syntax(call);
    }
    if (condition != 0) {
        if (is_first_fault(call)) {
            report(call, hsp_call_span(call), "run-time-condition",
                   "whether or how often this runs is decided at run time");
            diag_note(machine->context, machine->tokens[condition].span, "it depends on this");
        }
        return false;
    }
    if (call->count > most) {
        return hsp_refuse(call, most, "bad-argument", "'%s' takes at most %u argument%s",
                          hsp_call_name(call), (unsigned)most, most == 1 ? "" : "s");
    }
    for (size_t position = first; position < call->count; position++) {
        if (!check_argument(call, position)) {
            return false;
        }
    }
    return true;
}

bool hsp_check_call_with_text(const HspCall *call, size_t position, size_t most) {
    HspCall before = *call;
    before.count = call->count < position ? call->count : position;
    if (!hsp_check_call(&before, 0, most) || !hsp_check_call(call, position + 1, most)) {
        return false;
    }
    HspType type = (HspType)hsp_argument(call, position).type;
    return type == HSP_TYPE_STRING ||
           (type == HSP_TYPE_UNKNOWN && check_argument(call, position)) ||
           hsp_refuse(call, position, "bad-argument", "expected a file name");
}

void hsp_warn_of_modes(const HspCall *call, size_t position, uint32_t modes) {
    const uint32_t terrain = ANIMC_OBJ_STAND | ANIMC_OBJ_GROUND | ANIMC_OBJ_STATIC |
                             ANIMC_OBJ_BOUND | ANIMC_OBJ_ALIEN | ANIMC_OBJ_WALKCLIP;
    HspMarks *marks = &call->machine->marks[call->index];
    for (const HspConstant *mode = hsp_modes; mode->name != NULL && !marks->warned; mode++) {
        if ((modes & mode->value & terrain) != 0) {
            marks->warned = true;
            diag_warning(call->machine->context, hsp_argument_span(call, position), "not-supported",
                         "terrain walking is not supported: OBJ_%s is stored, but moves nothing",
                         mode->name);
        }
    }
}
