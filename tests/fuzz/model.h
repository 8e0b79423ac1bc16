// What the targets that fuzz the readers of models share.
#ifndef ANIMC_TESTS_FUZZ_MODEL_H
#define ANIMC_TESTS_FUZZ_MODEL_H

#include "formats/formats.h"
#include "reader.h"

// The input's size chooses the settings, so that every pass meets every kind of model.
static inline int fuzz_model(const char *path, const uint8_t *data, size_t size) {
    Context *context = reader_begin(path, data, size);
    const ModelSettings settings = {.to_right_y_up = size & 1, .compact = size & 2};
    const Model *model = formats_load_model(context, (ModelFile){.path = path}, &settings);
    if (model != NULL) {
        model_posed_vertices(context->arena, model, 0, 100);
    }
    return reader_end(context, model != NULL);
}

#endif
