#include "gen/real.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

// %g drops trailing zeros, so starting at the digits that always survive loses no shorter form.
static void put_shortest(Buf *out, double value, bool single) {
    char text[64];
    int most = single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    for (int digits = single ? FLT_DIG : DBL_DIG; digits <= most; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if ((single ? (double)strtof(text, NULL) : strtod(text, NULL)) == value) {
            break;
        }
    }
    buf_put(out, text);
}

void real_put_float(Buf *out, float value) {
    put_shortest(out, (double)value, true);
}

void real_put_double(Buf *out, double value) {
    put_shortest(out, value, false);
}
