// Finite numbers in decimal, with the fewest digits that read back exactly.
#ifndef ANIMC_BASE_REAL_H
#define ANIMC_BASE_REAL_H

#include "base/str.h"

void real_put_float(Buf *out, float value);
void real_put_double(Buf *out, double value);

#endif
