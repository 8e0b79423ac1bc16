// What the targets that fuzz one reader alone share. Such a target touches no file and generates no
// code, so it makes thousands of runs a second; readers.c takes inputs through whole commands.
//
// A target is tests/fuzz/reader_NAME.c. Comments in it tell fuzz.py what to start from:
//
//     Seeds: .csv .tsv               the project's own files with these extensions
//     Vocabulary: side/tables.c      sources under compiler/ whose string literals are keywords
#ifndef ANIMC_TESTS_FUZZ_READER_H
#define ANIMC_TESTS_FUZZ_READER_H

#include "base/diag.h"
#include "base/system/files.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A new context in which reading `path`, such as "input.x", gives the fuzzer's bytes.
static inline Context *reader_begin(const char *path, const uint8_t *data, size_t size) {
    Context *context = context_new(arena_create());
    files_serve(context, path, (Str){(const char *)data, size});
    return context;
}

// A reader that refuses its input must say why, at a place that can be printed.
static inline int reader_end(Context *context, bool accepted) {
    if (!accepted && diag_error_count(context) == 0) {
        abort();
    }
    Buf printed = buf_new(context->arena);
    diag_print(context, false, &printed);
    arena_destroy(context->arena);
    return 0;
}

#endif
