// Numbers as spreadsheets format them. A form with two readings is refused.
#include "base/diag.h"
#include "base/text/unicode.h"
#include "side/sheet.h"

#include <float.h>
#include <math.h>
#include <string.h>

// Full-width digits and the typographic minus become ASCII; a leading apostrophe marks text.
static char *plain_digits(Arena *arena, Str text) {
    Buf out = buf_new(arena);
    for (size_t at = str_starts_with(text, "'") ? 1 : 0; at < text.length;) {
        uint32_t character = utf8_next(text, &at);
        if (character >= 0xFF0B && character <= 0xFF19) {
            character -= 0xFEE0;
        }
        utf8_put(&out, character == 0x2212 ? '-' : character);
    }
    (void)buf_text(&out);
    return out.data;
}

// "1,500" and "1.500" are 1500 in one country and 1.5 in the next.
static bool could_be_grouped(const char *text, char mark) {
    text += text[0] == '-' || text[0] == '+';
    size_t before = strspn(text, "0123456789");
    return before >= 1 && before <= 3 && text[0] != '0' && text[before] == mark &&
           strspn(text + before + 1, "0123456789") == 3 && text[before + 4] == '\0';
}

static bool read_number(Context *context, Cell cell, const char *what, bool dot_may_group,
                        double *value) {
    char *text = plain_digits(context->arena, cell.text);
    if (could_be_grouped(text, ',') || (dot_may_group && could_be_grouped(text, '.'))) {
        diag_error(context, cell.span, "table-value",
                   "%s '%s' could have a thousands separator or three decimals; save it without "
                   "the separator, or with another number of decimals",
                   what, text);
        return false;
    }
    char *comma = strchr(text, ',');
    if (comma) {
        *comma = '.';
    }
    if (!str_to_real(str_of(text), value)) {
        diag_error(context, cell.span, "table-value", "%s must be a plain number, not '%.*s'", what,
                   STR_ARG(cell.text));
        return false;
    }
    return true;
}

bool sheet_integer(Context *context, Cell cell, const char *what, uint32_t least, uint32_t most,
                   uint32_t *value) {
    double number = 0;
    if (!read_number(context, cell, what, true, &number)) {
        return false;
    }
    if (number < least || number > most || floor(number) < number) {
        diag_error(context, cell.span, "table-value",
                   "%s must be a whole number from %u to %u, not '%.*s'", what, least, most,
                   STR_ARG(cell.text));
        return false;
    }
    *value = (uint32_t)number;
    return true;
}

bool sheet_float(Context *context, const Sheet *sheet, Cell cell, const char *what, float *value) {
    double number = 0;
    // Semicolons come from countries where a dot groups thousands.
    if (!read_number(context, cell, what, sheet->separator == ';', &number)) {
        return false;
    }
    if (fabs(number) > (double)FLT_MAX) {
        diag_error(context, cell.span, "table-value", "%s '%.*s' is too large", what,
                   STR_ARG(cell.text));
        return false;
    }
    *value = (float)number;
    return true;
}
