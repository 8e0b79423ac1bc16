// HSP's operators and functions on values that may be unknown.
#include "hsp/value.h"

#include "base/trig.h"

#include <math.h>

// Longer strings are not followed: the compiler needs them only as file names.
enum { LONGEST_STRING = 512 };

HspValue hsp_unknown(HspCause cause, uint32_t source) {
    return (HspValue){.type = HSP_TYPE_UNKNOWN, .cause = (uint8_t)cause, .source = source};
}

HspValue hsp_integer(int64_t value) {
    int64_t low = (int64_t)((uint64_t)value & UINT32_MAX);
    return (HspValue){.type = HSP_TYPE_INTEGER,
                      .number = (double)(low > INT32_MAX ? low - ((int64_t)1 << 32) : low)};
}

HspValue hsp_real(double value) {
    return (HspValue){.type = HSP_TYPE_REAL, .number = value};
}

HspValue hsp_literal(const HspText *text, const HspToken *token, uint32_t index) {
    switch (token->kind) {
    case HSP_INTEGER:
    case HSP_DOT_INTEGER:
        return hsp_integer(token->value);
    case HSP_REAL:
        return hsp_real(text->reals.items[token->value]);
    case HSP_STRING:
        return (HspValue){.type = HSP_TYPE_STRING, .number = token->value};
    default:
        return hsp_unknown(token->kind == HSP_UNKNOWN ? CAUSE_UNDEFINED : CAUSE_RUN_TIME, index);
    }
}

int32_t hsp_truncate(double value) {
    return value > INT32_MIN && value < INT32_MAX + 1.0 ? (int32_t)value : INT32_MIN;
}

static HspValue compare(HspOperator op, double a, double b) {
    switch (op) {
    case HSP_EQUAL:
        return hsp_integer(a == b);
    case HSP_UNEQUAL:
        return hsp_integer(a != b);
    case HSP_LESS:
        return hsp_integer(a < b);
    case HSP_GREATER:
        return hsp_integer(a > b);
    case HSP_AT_MOST:
        return hsp_integer(a <= b);
    default:
        return hsp_integer(a >= b);
    }
}

static HspValue on_integers(HspOperator op, int64_t a, int64_t b, HspValue undefined) {
    switch (op) {
    case HSP_ADD:
        return hsp_integer(a + b);
    case HSP_SUBTRACT:
        return hsp_integer(a - b);
    case HSP_MULTIPLY:
        return hsp_integer(a * b);
    case HSP_DIVIDE:
        return b == 0 ? undefined : hsp_integer(a / b);
    case HSP_REMAINDER:
        return b == 0 ? undefined : hsp_integer(a % b);
    case HSP_AND:
        return hsp_integer(a & b);
    case HSP_OR:
        return hsp_integer(a | b);
    case HSP_XOR:
        return hsp_integer(a ^ b);
    case HSP_SHIFT_LEFT:
        return hsp_integer((uint32_t)a << (b & 31));
    case HSP_SHIFT_RIGHT:
        return hsp_integer(a < 0 ? ~(~a >> (b & 31)) : a >> (b & 31));
    default:
        return compare(op, (double)a, (double)b);
    }
}

static HspValue on_reals(HspOperator op, double a, double b, HspValue undefined) {
    switch (op) {
    case HSP_ADD:
        return hsp_real(a + b);
    case HSP_SUBTRACT:
        return hsp_real(a - b);
    case HSP_MULTIPLY:
        return hsp_real(a * b);
    case HSP_DIVIDE:
        return b == 0 ? undefined : hsp_real(a / b);
    case HSP_REMAINDER:
        return b == 0 ? undefined : hsp_real(fmod(a, b)); // exact in every libm
    default:
        return op >= HSP_EQUAL ? compare(op, a, b) : undefined;
    }
}

static HspValue on_string(Arena *arena, HspText *text, HspOperator op, HspValue left,
                          HspValue right, uint32_t token) {
    if (right.type == HSP_TYPE_STRING && (op == HSP_EQUAL || op == HSP_UNEQUAL)) {
        return compare(op, left.number, right.number);
    }
    if (op != HSP_ADD || right.type == HSP_TYPE_REAL) {
        return hsp_unknown(CAUSE_RUN_TIME, token);
    }
    enum { MOST_STRINGS = 100000 };
    Str head = text->strings.list.items[(uint32_t)left.number];
    Str tail = right.type == HSP_TYPE_STRING ? text->strings.list.items[(uint32_t)right.number]
                                             : (Str){"", 0};
    if (head.length + tail.length > LONGEST_STRING || text->joins++ > MOST_STRINGS) {
        return hsp_unknown(CAUSE_BUDGET, token);
    }
    const char *joined = right.type == HSP_TYPE_STRING
                             ? str_format(arena, "%.*s%.*s", STR_ARG(head), STR_ARG(tail))
                             : str_format(arena, "%.*s%d", STR_ARG(head), (int)right.number);
    left.number = names_add(arena, &text->strings, str_of(joined), NULL);
    return left;
}

HspValue hsp_binary(Arena *arena, HspText *text, HspOperator op, HspValue left, HspValue right,
                    uint32_t token) {
    if (left.type == HSP_TYPE_UNKNOWN || right.type == HSP_TYPE_UNKNOWN) {
        return left.type == HSP_TYPE_UNKNOWN ? left : right;
    }
    if (left.type == HSP_TYPE_STRING) {
        return on_string(arena, text, op, left, right, token);
    }
    if (!hsp_is_number(left) || !hsp_is_number(right)) {
        return hsp_unknown(CAUSE_RUN_TIME, token);
    }
    HspValue undefined = hsp_unknown(CAUSE_UNDEFINED, token);
    HspValue result =
        left.type == HSP_TYPE_REAL
            ? on_reals(op, left.number, right.number, undefined)
            : on_integers(op, (int64_t)left.number, hsp_truncate(right.number), undefined);
    if (result.type != HSP_TYPE_UNKNOWN) {
        result.source = left.source != 0 ? left.source : right.source;
    }
    return result;
}

HspValue hsp_negate(HspValue value, uint32_t token) {
    if (!hsp_is_number(value)) {
        return value.type == HSP_TYPE_UNKNOWN ? value : hsp_unknown(CAUSE_UNDEFINED, token);
    }
    HspValue result =
        value.type == HSP_TYPE_REAL ? hsp_real(-value.number) : hsp_integer(-(int64_t)value.number);
    result.source = value.source;
    return result;
}

static HspValue power(double base, double exponent, bool first_release, uint32_t token) {
    bool whole = exponent == floor(exponent);
    if (exponent == 0.5) {
        return hsp_real(sqrt(base));
    }
    if (!whole || fabs(exponent) > 64) {
        if (first_release || !isfinite(base) || !isfinite(exponent) || (base < 0 && !whole)) {
            return hsp_unknown(first_release ? CAUSE_RUN_TIME : CAUSE_UNDEFINED, token);
        }
        double size = base == 0 ? (exponent > 0 ? 0 : HUGE_VAL) : trig_pow(fabs(base), exponent);
        return hsp_real(base < 0 && fmod(exponent, 2) != 0 ? -size : size);
    }
    double product = 1;
    for (int i = 0; i < (int)fabs(exponent); i++) {
        product *= base;
    }
    return hsp_real(exponent < 0 ? 1 / product : product);
}

static double limited(double value, double low, double high) {
    value = value < low ? low : value;
    return value > high ? high : value;
}

static HspValue on_numbers(HspBuiltin function, const double x[3], bool first_release,
                           uint32_t token) {
    if (function >= FN_SIN && function <= FN_ATAN &&
        !(fabs(x[0]) < TRIG_MAX_ANGLE && (function != FN_ATAN || fabs(x[1]) < TRIG_MAX_ANGLE))) {
        return hsp_unknown(CAUSE_RUN_TIME, token);
    }
    switch (function) {
    case FN_INT:
        return hsp_integer(hsp_truncate(x[0]));
    case FN_ABS:
        return hsp_integer((int64_t)fabs((double)hsp_truncate(x[0])));
    case FN_ABSF:
        return hsp_real(fabs(x[0]));
    case FN_SQRT:
        return hsp_real(sqrt(x[0])); // exactly rounded in every libm
    case FN_SIN:
        return hsp_real(trig_sin(x[0]));
    case FN_COS:
        return hsp_real(trig_cos(x[0]));
    case FN_TAN:
        return hsp_real(trig_tan(x[0]));
    case FN_ATAN:
        return hsp_real(trig_atan2(x[0], x[1]));
    case FN_POWF:
        return power(x[0], x[1], first_release, token);
    case FN_EXPF:
        return hsp_real(trig_exp(x[0]));
    case FN_LOGF:
        return x[0] > 0 && isfinite(x[0]) ? hsp_real(trig_log(x[0]))
                                          : hsp_unknown(CAUSE_UNDEFINED, token);
    case FN_LIMIT:
        return hsp_integer(
            (int64_t)limited(hsp_truncate(x[0]), hsp_truncate(x[1]), hsp_truncate(x[2])));
    case FN_LIMITF:
        return hsp_real(limited(x[0], x[1], x[2]));
    default:
        return hsp_real(x[0]);
    }
}

// vartype, of a number or of the name of a number's type.
static HspValue type_number(const HspText *text, HspValue value, uint32_t token) {
    Str name =
        value.type == HSP_TYPE_STRING ? text->strings.list.items[(size_t)value.number] : str_of("");
    if (value.type == HSP_TYPE_REAL || str_is(name, "double")) {
        return hsp_integer(HSP_VARTYPE_REAL);
    }
    return value.type == HSP_TYPE_INTEGER || str_is(name, "int")
               ? hsp_integer(HSP_VARTYPE_INTEGER)
               : hsp_unknown(CAUSE_RUN_TIME, token);
}

HspValue hsp_builtin(const HspText *text, HspBuiltin function, const HspValue *arguments,
                     size_t count, uint32_t token) {
    if (function == FN_VARTYPE && count == 1) {
        return type_number(text, arguments[0], token);
    }
    bool limits = function == FN_LIMIT || function == FN_LIMITF;
    double x[3] = {0, limits ? -HUGE_VAL : 1, function == FN_LIMIT ? INT32_MAX : HUGE_VAL};
    uint32_t unset = 0;
    for (size_t i = 0; i < count; i++) {
        if (hsp_is_number(arguments[i])) {
            x[i] = arguments[i].number;
            unset = unset != 0 ? unset : arguments[i].source;
        } else if (arguments[i].type == HSP_TYPE_UNKNOWN) {
            return arguments[i];
        } else if (i == 0 || arguments[i].type == HSP_TYPE_STRING) {
            return hsp_unknown(CAUSE_RUN_TIME, token);
        }
    }
    HspValue result = count == 0 ? hsp_unknown(CAUSE_UNDEFINED, token)
                                 : on_numbers(function, x, text->first_release, token);
    result.source = result.type == HSP_TYPE_UNKNOWN ? result.source : unset;
    return result;
}
