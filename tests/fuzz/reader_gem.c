// Fuzzes the GEM preprocessor alone, as `dump --expand` uses it.
// Seeds: .set .inc
// Vocabulary: gem/forms.c gem/arguments.c
#include "gem/tree.h"
#include "reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Context *context = reader_begin("input.set", data, size);
    GemOptions options = {.mode = "mp", .expand_only = true};
    return reader_end(context, gem_load(context, "input.set", &options) != NULL);
}
