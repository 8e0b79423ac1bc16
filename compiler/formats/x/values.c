// Reads the values of a DirectX object as what its type says they are.
#include "formats/x/reader.h"

#include <math.h>

// How far the last column of a matrix may stray from 0, 0, 0, 1.
#define AFFINE_TOLERANCE 1e-3F

Span x_place(const XReader *reader, const XObject *object) {
    XToken token = x_is_reference(object) ? object->name : object->type;
    return span_between(reader->source, token.begin, token.end);
}

Str x_name_or(const XObject *object, const char *otherwise) {
    Str name = x_text(object->name);
    return name.length > 0 ? name : str_of(otherwise);
}

void x_pass_over(XReader *reader, const XObject *object) {
    static const char *const harmless[] = {"Header", "VertexDuplicationIndices", "XSkinMeshHeader"};
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        if (x_is(object, harmless[i])) {
            return;
        }
    }
    Str kind = x_is_reference(object) ? str_of("a reference in this place") : x_text(object->type);
    draft_leave_out(reader->draft, x_place(reader, object), kind);
}

XValues x_values(XReader *reader, const XObject *object) {
    return (XValues){reader, object, object->values, object->value_count, x_place(reader, object),
                     false};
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
    const Source *source = values->reader->source;
    if (values->left == 0 && !values->failed) {
        x_values_fail(values, "model-count", "this %.*s needs more values after this point",
                      STR_ARG(x_text(values->object->type)));
    }
    if (values->failed) {
        return false;
    }
    XToken token;
    do {
        x_lex(&values->cursor, &token);
    } while (*token.begin == '<'); // a GUID is no value
    values->last = span_between(source, token.begin, token.end);
    values->left--;
    return true;
}

uint32_t x_integer(XValues *values) {
    double value = 0;
    if (!take(values)) {
        return 0;
    }
    // Some exporters write whole numbers with decimals.
    Str text = span_text(values->last);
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
        if (take(values) && !draft_read_float(values->reader->draft, values->last, &out[i])) {
            values->failed = true;
        }
    }
}

// The file multiplies row vectors, so its rows are the runtime's columns.
animc_matrix x_matrix(XValues *values) {
    animc_matrix matrix;
    for (int column = 0; column < 4; column++) {
        float row[4];
        x_floats(values, row, 4);
        if (fabsf(row[3] - (column == 3 ? 1.0F : 0.0F)) > AFFINE_TOLERANCE) {
            x_values_fail(values, "model-value",
                          "the rows of a matrix must end in 0, 0, 0 and 1, with the translation "
                          "in the last row");
        }
        for (int i = 0; i < 3; i++) {
            matrix.m[i][column] = row[i];
        }
    }
    return matrix;
}

Str x_string(XValues *values) {
    if (take(values) && *span_text(values->last).data != '"') {
        x_values_fail(values, "model-value", "expected a name in double quotes");
    }
    if (values->failed) {
        return str_of("");
    }
    Str quoted = span_text(values->last);
    return (Str){quoted.data + 1, quoted.length - 2};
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
