// Fuzzes the reader of DXF drawings alone.
// Seeds: .dxf
// Vocabulary: formats/dxf/read.c formats/dxf/entities.c
#include "formats/readers.h"
#include "reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Context *context = reader_begin("input.dxf", data, size);
    const Source *file = source_load_binary(context, "input.dxf", (Span){0});
    // A few lines can ask for a million faces, which would only slow the fuzzer down.
    Draft draft = {.context = context,
                   .model = ARENA_NEW(context->arena, Model),
                   .triangle_count = MODEL_MAX_TRIANGLES - 2000};
    if (file) {
        dxf_read(&draft, file);
    }
    return reader_end(context,
                      draft.surfaces.count != 0 && draft.surfaces.items[0]->points.count != 0);
}
