// Fuzzes the reader of .moa files alone.
// Seeds: .moa
// Vocabulary: formats/moa/syntax.c
#include "formats/moa/load.h"
#include "formats/moa/syntax.h"
#include "reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Context *context = reader_begin("input.moa", data, size);
    TextRules rules = {.home_encoding = MOA_HOME_ENCODING};
    const Source *source = source_load(context, "input.moa", (Span){0}, rules);
    MoaSyntax syntax;
    bool parsed = source != NULL && moa_parse(context, source, &syntax);
    return reader_end(context, parsed && diag_error_count(context) == 0);
}
