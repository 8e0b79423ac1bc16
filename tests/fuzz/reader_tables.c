// Fuzzes the reader of side tables alone.
// Seeds: .csv
// Vocabulary: side/tables.c
#include "reader.h"
#include "side/tables.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Context *context = reader_begin("input.csv", data, size);
    bool accepted = clip_table_load(context, "input.csv", "CP932") != NULL;
    accepted |= event_table_load(context, "input.csv", "CP932") != NULL;
    accepted |= bone_table_load(context, "input.csv", "CP932") != NULL;
    return reader_end(context, accepted);
}
