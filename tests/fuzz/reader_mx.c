// Fuzzes the reader of .mx files, and the passes that make a model of what it reads.
// Seeds: .mx
#include "model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_model("input.mx", data, size);
}
