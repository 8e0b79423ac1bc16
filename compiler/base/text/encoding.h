// Conversion to UTF-8, and the choice of what to convert from.
#ifndef ANIMC_BASE_TEXT_ENCODING_H
#define ANIMC_BASE_TEXT_ENCODING_H

#include "base/source.h"

bool encoding_exists(const char *name);

// A BOM wins, then `forced` (which may be NULL), then valid UTF-8, then the home code page.
// The BOM is cut from `bytes`.
const char *encoding_detect(Str *bytes, const char *forced, TextRules rules);

// The end of the comment that starts at `at`, or `at` if none does.
size_t encoding_skip_comment(Str bytes, size_t at, TextRules rules);

// NUL-terminated UTF-8, with U+FFFD for each byte that is not valid in `encoding`.
Str encoding_to_utf8(Arena *arena, Str bytes, const char *encoding);

// Appends the text in that encoding. False if it lacks a character.
bool encoding_from_utf8(Str text, const char *encoding, Buf *out);

// For names inside binary files and on disk: kept if valid UTF-8, else read as `home_encoding`.
const char *encoding_name_to_utf8(Arena *arena, Str bytes, const char *home_encoding);

#endif
