// Fuzzes the GEM preprocessor and the selector's front end, with symbols recorded as for an editor.
// Seeds: .set .inc
// Vocabulary: gem/forms.c selector/front/rules.c selector/front/leaf.c selector/front/entries.c
#include "base/symbols.h"
#include "reader.h"
#include "selector/load.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = "input.set";
    Context *context = reader_begin(path, data, size);
    const Symbols *symbols = symbols_collect(context);
    bool accepted = selector_load(context, &path, 1, &(SelectorOptions){0}) != NULL;
    for (size_t i = 0; i < symbols->definitions.count; i++) {
        Span extent = symbols->definitions.items[i].extent;
        if (extent.source && extent.offset + extent.length > extent.source->length) {
            abort();
        }
    }
    return reader_end(context, accepted);
}
