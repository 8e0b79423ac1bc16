// Fuzzes the BVH reader alone.
// Seeds: .bvh
// Vocabulary: formats/bvh/syntax.c
#include "formats/readers.h"
#include "reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Context *context = reader_begin("input.bvh", data, size);
    Draft draft = {.context = context, .model = ARENA_NEW(context->arena, Model)};
    const Source *source = source_load_binary(context, "input.bvh", (Span){0});
    if (source != NULL) {
        bvh_read(&draft, source);
    }
    return reader_end(context, draft.model->nodes.count > 0);
}
