// The warnings of an earlier version, so that `check --old` can show only the new ones. Edits move
// lines, so a warning is known by its code, its words, its file's name and the text of its line.
#ifndef ANIMC_BASE_KNOWN_WARNINGS_H
#define ANIMC_BASE_KNOWN_WARNINGS_H

#include "base/source.h"

typedef struct KnownWarnings KnownWarnings;

KnownWarnings *known_warnings_new(Arena *arena);
void known_warnings_add(KnownWarnings *known, Span span, const char *code, const char *message);
// Whether the earlier version had this warning. Each of its warnings answers for one new one.
bool known_warnings_take(KnownWarnings *known, Span span, const char *code, const char *message);

#endif
