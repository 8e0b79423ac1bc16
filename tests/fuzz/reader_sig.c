// Fuzzes the reader of .sig files, and the passes that make a model of what it reads.
// Seeds: .sig
#include "model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_model("input.sig", data, size);
}
