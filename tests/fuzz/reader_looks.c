// Fuzzes the keys of a .qua file that move no bone, as they are added to a model and played.
// Seeds: .qua
#include "formats/formats.h"
#include "reader.h"

// The names are those that tests/model/samples.py gives its doll.
static const char model[] =
    "{\"asset\":{\"version\":\"2.0\"},\"materials\":[{\"name\":\"skin\"},{\"name\":\"cloth\"}],"
    "\"accessors\":[{\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
    "\"meshes\":[{\"extras\":{\"targetNames\":[\"smile\"]},"
    "\"primitives\":[{\"attributes\":{\"POSITION\":0},\"targets\":[{\"POSITION\":0}]}]}],"
    "\"nodes\":[{\"name\":\"hand\"},{\"name\":\"\\u8170\"},{\"name\":\"face\",\"mesh\":0}]}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Context *context = reader_begin("input.qua", data, size);
    files_serve(context, "model.gltf", str_of(model));
    const ModelFile clips = {.path = "input.qua"};
    const ModelSettings settings = {.clip_files = &clips, .clip_file_count = 1};
    const Model *loaded = formats_load_model(context, (ModelFile){.path = "model.gltf"}, &settings);
    if (loaded != NULL) {
        model_posed_vertices(context->arena, loaded, 0, 100);
    }
    return reader_end(context, loaded != NULL);
}
