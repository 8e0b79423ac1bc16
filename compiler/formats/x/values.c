// Reads the values of a DirectX object as what its type says they are.
#include "formats/x/reader.h"
#include "model/geometry.h"

#include <math.h>

Span x_place(const XReader *reader, const XObject *object) {
    XToken token = x_is_reference(object) ? object->name : object->type;
    return x_span(&reader->text, token);
}

Str x_name_or(const XObject *object, const char *otherwise) {
    Str name = x_text(object->name);
    return name.length > 0 ? name : str_of(otherwise);
}

void x_pass_over(XReader *reader, const XObject *object) {
    static const char *const harmless[] = {"Header", "VertexDuplicationIndices", "XSkinMeshHeader"};
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        if (x_is(object, harmless[i]) || (object->is_referred_to && !object->is_copy)) {
            return;
        }
    }
    Str kind = x_is_reference(object) ? str_of("a reference in this place") : x_text(object->type);
    draft_leave_out(reader->draft, x_place(reader, object), kind);
}

XValues x_values(XReader *reader, const XObject *object) {
    return (XValues){.reader = reader,
                     .object = object,
                     .cursor = object->values,
                     .left = object->value_count,
                     .last = x_place(reader, object)};
}

void x_values_fail(XValues *values, const char *code, const char *format, ...) {
    if (values->failed) {
        return;
    }
    Context *context = values->reader->context;
    va_list arguments;
    va_start(arguments, format);
    diag_error(context, values->last, code, "%s", str_vformat(context->arena, format, arguments));
    va_end(arguments);
    values->failed = true;
}

static bool take(XValues *values) {
    if (values->left == 0 && !values->failed) {
        x_values_fail(values, "model-count", "this %.*s needs more values after this point",
                      STR_ARG(x_text(values->object->type)));
    }
    if (values->failed) {
        return false;
    }
    do {
        x_lex(&values->cursor, &values->token);
    } while (*values->token.begin == '<'); // a GUID is no value
    values->last = x_span(&values->reader->text, values->token);
    values->left--;
    return true;
}

uint32_t x_integer(XValues *values) {
    double value = 0;
    if (!take(values)) {
        return 0;
    }
    // Some exporters write whole numbers with decimals.
    Str text = x_text(values->token);
    int64_t whole = 0;
    if (str_to_integer(text, &whole)) {
        value = (double)whole;
    } else if (!str_to_real(text, &value) || value != floor(value)) {
        value = -1;
    }
    if (value < 0 || value > UINT32_MAX) {
        x_values_fail(values, "model-value", "expected a whole number from 0 to %u, not %.*s",
                      (unsigned)UINT32_MAX, STR_ARG(text));
        return 0;
    }
    return (uint32_t)value;
}

bool x_next_is_minus_one(const XValues *values) {
    XValues ahead = *values;
    return values->left > 0 && take(&ahead) &&
           (str_is(x_text(ahead.token), "-1") || str_is(x_text(ahead.token), "4294967295"));
}

void x_skip(XValues *values) {
    take(values);
}

uint32_t x_count(XValues *values, size_t width, const char *things) {
    uint32_t count = x_integer(values);
    if (count > values->left / width) {
        x_values_fail(values, "model-count", "%u %s are announced, but only %zu values follow",
                      (unsigned)count, things, values->left);
        return 0;
    }
    return count;
}

uint32_t x_index(XValues *values, size_t count, const char *thing) {
    uint32_t index = x_integer(values);
    if (index >= count) {
        x_values_fail(values, "model-index", "%s %u is out of range: there are %zu", thing,
                      (unsigned)index, count);
        return 0;
    }
    return index;
}

void x_floats(XValues *values, float *out, size_t count) {
    for (size_t i = 0; i < count; i++) {
        out[i] = 0;
        if (take(values) && !draft_parse_float(values->reader->draft, x_text(values->token),
                                               values->last, &out[i])) {
            values->failed = true;
        }
    }
}

// The file multiplies row vectors, so its rows are the runtime's columns.
animc_matrix x_matrix(XValues *values) {
    float rows[16];
    animc_matrix matrix;
    x_floats(values, rows, COUNT_OF(rows));
    if (!matrix_from_columns(rows, &matrix)) {
        x_values_fail(values, "model-value",
                      "the rows of a matrix must end in 0, 0, 0 and 1, with the translation in the "
                      "last row");
    }
    return matrix;
}

Str x_string(XValues *values) {
    if (take(values) && *values->token.begin != '"') {
        x_values_fail(values, "model-value", "expected a name in double quotes");
    }
    values->failed = values->failed || !x_check_encoding(values->reader->context,
                                                         &values->reader->text, values->token);
    return values->failed ? str_of("") : x_text(x_unquoted(values->token));
}

bool x_values_end(XValues *values) {
    if (values->left == 0 && values->object->late_value) {
        values->cursor = values->object->late_value;
        values->left = 1;
    }
    if (values->left > 0 && take(values)) {
        x_values_fail(values, "model-count", "this %.*s has more values than it should",
                      STR_ARG(x_text(values->object->type)));
    }
    return !values->failed;
}
