// Fuzzes the reader of .gltf and .glb files, and the passes that make a model of what it reads.
// Seeds: .gltf .glb
// Vocabulary: formats/gltf/read.c formats/gltf/nodes.c formats/gltf/accessors.c
// Vocabulary: formats/gltf/materials.c formats/gltf/meshes.c formats/gltf/animations.c
#include "model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_model("input.gltf", data, size);
}
