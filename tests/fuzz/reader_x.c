// Fuzzes the reader of .x files, and the passes that make a model of what it reads.
// Seeds: .x
// Vocabulary: formats/x/read.c formats/x/mesh.c formats/x/animation.c
// Vocabulary: formats/x/references.c
#include "model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_model("input.x", data, size);
}
