// The one layout of a character file, for `animc fmt` and for editors.
#ifndef ANIMC_CHARACTER_FORMAT_H
#define ANIMC_CHARACTER_FORMAT_H

#include "base/source.h"

// Changes only white space: every token and comment stays, in its order. The source must parse
// without errors. Like it, the result is UTF-8 with LF line ends.
Str character_format(Arena *arena, const Source *source);

#endif
