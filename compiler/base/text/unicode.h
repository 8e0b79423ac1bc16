// The little of Unicode that carets and file look-up need.
#ifndef ANIMC_BASE_TEXT_UNICODE_H
#define ANIMC_BASE_TEXT_UNICODE_H

#include "base/str.h"

#define UNICODE_REPLACEMENT 0xFFFDU

// Bytes in the character at `offset`, or 0 if no valid one starts there.
size_t utf8_length_at(Str text, size_t offset);
// Reads a character and steps past it. An invalid byte reads as U+FFFD.
uint32_t utf8_next(Str text, size_t *offset);
bool utf8_is_valid(Str text);
void utf8_put(Buf *out, uint32_t character);

// Terminal columns.
size_t unicode_width(Str text);

// The name with each letter and the marks after it as one character, as most systems type it.
const char *unicode_compose(Arena *arena, const char *name);

// A key that is equal for names that differ only in letter case or in composition.
const char *unicode_fold(Arena *arena, Str text);

#endif
