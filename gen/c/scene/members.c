#include "gen/c/scene/members.h"

#include <math.h>

void c_member_integer(Buf *out, const char *field, int64_t value) {
    if (value != 0) {
        buf_printf(out, ", .%s = ", field);
        buf_put(out, value == INT32_MIN ? "INT32_MIN" : str_format(out->arena, "%d", (int)value));
    }
}

void c_member_symbol(Buf *out, const char *field, const char *prefix, const char *name) {
    buf_put(out, ", .");
    buf_put(out, field);
    buf_put(out, " = ");
    buf_put(out, prefix);
    buf_put(out, name);
}

void c_member_real(Buf *out, const char *field, float value) {
    if (value != 0 || signbit(value)) {
        c_member_symbol(out, field, "", "");
        c_float(out, value);
    }
}

void c_braced_vector(Buf *out, const float xyz[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        buf_put(out, axis == 0 ? "{" : ", ");
        c_float(out, xyz[axis]);
    }
    buf_char(out, '}');
}

bool c_is_zero_vector(const float xyz[3]) {
    return xyz[0] == 0 && xyz[1] == 0 && xyz[2] == 0 && !signbit(xyz[0]) && !signbit(xyz[1]) &&
           !signbit(xyz[2]);
}

void c_member_vector(Buf *out, const char *field, const float xyz[3]) {
    if (!c_is_zero_vector(xyz)) {
        c_member_symbol(out, field, "", "");
        c_braced_vector(out, xyz);
    }
}

const char *c_script_list(const CScript *printer, int32_t list) {
    return list < 0 ? "ANIMC_NO_LIST" : printer->lists.constants[list];
}

const char *c_script_model(const CScript *printer, int32_t model) {
    if (model < 0) {
        return "ANIMC_NO_MODEL";
    }
    return (size_t)model < printer->models.count ? printer->models.constants[model]
                                                 : str_format(printer->arena, "%d", (int)model);
}
