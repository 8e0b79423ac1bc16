// What the compiler knows of a script's value, and HSP's arithmetic on it.
#ifndef ANIMC_HSP_VALUE_H
#define ANIMC_HSP_VALUE_H

#include "hsp/words.h"

typedef enum HspType {
    HSP_TYPE_UNKNOWN, // known only at run time
    HSP_TYPE_EMPTY,   // an omitted argument
    HSP_TYPE_INTEGER,
    HSP_TYPE_REAL,
    HSP_TYPE_STRING,
} HspType;

enum { HSP_VARTYPE_REAL = 3, HSP_VARTYPE_INTEGER = 4 }; // as vartype and dimtype number them

// Why a value is unknown.
typedef enum HspCause {
    CAUSE_RUN_TIME,  // `source` is a system variable or function
    CAUSE_WRITTEN,   // by the command at `source`
    CAUSE_CONDITION, // it is written under the run-time condition at `source`
    CAUSE_JOIN,      // `source` can be reached from elsewhere
    CAUSE_PARAMETER,
    CAUSE_UNDEFINED, // HSP would stop at `source`
    CAUSE_HEADER,    // it may come from the missing header
    CAUSE_BUDGET,
} HspCause;

typedef struct HspValue {
    double number; // an integer is exact here; for a string, its place in `strings`
    // A token. If unknown, where that began. If known, a variable that it was read from although
    // nothing had set it; or 0.
    uint32_t source;
    uint8_t type;
    uint8_t cause;
    bool handle; // of a list, a model or an object
} HspValue;

HspValue hsp_unknown(HspCause cause, uint32_t source);
HspValue hsp_integer(int64_t value); // wraps to 32 bits
HspValue hsp_real(double value);
HspValue hsp_literal(const HspText *text, const HspToken *token, uint32_t index);

static inline bool hsp_is_number(HspValue value) {
    return value.type == HSP_TYPE_INTEGER || value.type == HSP_TYPE_REAL;
}

// Towards zero. What does not fit gives the lowest integer, as on the x86.
int32_t hsp_truncate(double value);

// The left operand decides the type. `token` is blamed where HSP would stop.
HspValue hsp_binary(Arena *arena, HspText *text, HspOperator op, HspValue left, HspValue right,
                    uint32_t token);
HspValue hsp_negate(HspValue value, uint32_t token);
HspValue hsp_builtin(const HspText *text, HspBuiltin function, const HspValue *arguments,
                     size_t count, uint32_t token);

#endif
