// White space within a line, for code that is no lexer. grammar/common/blanks.re lists it.
#ifndef ANIMC_BASE_BLANK_H
#define ANIMC_BASE_BLANK_H

#include "base/str.h"

// The bytes in the blank, tab, no-break space or full-width space that starts `text`; or 0.
size_t blank_length(Str text);

#endif
