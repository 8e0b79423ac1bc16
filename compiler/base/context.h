// What every pass is handed: memory, the diagnostics so far, and the files read so far.
#ifndef ANIMC_BASE_CONTEXT_H
#define ANIMC_BASE_CONTEXT_H

#include "base/names.h"

typedef struct Context {
    Arena *arena;
    struct Diagnostics *diagnostics;
    struct Files *files;
    struct Symbols *symbols; // NULL unless an editor wants them: see base/symbols.h
    const char *encoding;    // --encoding, or NULL to detect it
} Context;

// All that a context and its passes allocate is in `arena`, so destroying that drops it whole.
Context *context_new(Arena *arena);

#endif
