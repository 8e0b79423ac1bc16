// Fuzzes the .qua reader alone, with the keys that it leaves in the file until they are asked for.
// Seeds: .qua
#include "formats/qua/qua.h"
#include "reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Context *context = reader_begin("input.qua", data, size);
    const Source *source = source_load_binary(context, "input.qua", (Span){0});
    const ClipFile *file = source != NULL ? qua_read_clips(context, source) : NULL;
    if (file != NULL) {
        extra_keys_hash(context, &file->extras);
    }
    return reader_end(context, file != NULL);
}
