#include "base/real.h"

#include <float.h>
#include <math.h>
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

// The same text several times faster, for the floats that %g shows without an exponent. Such a
// float times a power of ten up to 10^12 is exact as a double.
static void put_plain(Buf *out, float value) {
    static const double tens[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    double size = fabsf(value);
    size_t places = 0;
    while (size * tens[places] < tens[FLT_DIG - 1]) {
        places++;
    }
    size_t most = places + FLT_DECIMAL_DIG - FLT_DIG;
    while (places < most && (float)(rint(size * tens[places]) / tens[places]) != size) {
        places++;
    }
    uint32_t digits = (uint32_t)rint(size * tens[places]);
    for (; places > 0 && digits % 10 == 0; places--) {
        digits /= 10;
    }
    char text[32];
    char *start = text + sizeof text;
    for (size_t written = 0; digits != 0 || written <= places; written++, digits /= 10) {
        if (written == places && places != 0) {
            *--start = '.';
        }
        *--start = (char)('0' + digits % 10);
    }
    if (value < 0) {
        *--start = '-';
    }
    buf_append(out, (Str){start, (size_t)(text + sizeof text - start)});
}

void real_put_float(Buf *out, float value) {
    if (value == 0) {
        buf_put(out, signbit(value) ? "-0" : "0");
    } else if (fabsf(value) >= 0.001F && fabsf(value) < 999999) {
        put_plain(out, value);
    } else {
        put_shortest(out, (double)value, true);
    }
}

void real_put_double(Buf *out, double value) {
    put_shortest(out, value, false);
}
