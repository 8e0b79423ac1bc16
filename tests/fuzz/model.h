// What the targets that fuzz the readers of models share.
#ifndef ANIMC_TESTS_FUZZ_MODEL_H
#define ANIMC_TESTS_FUZZ_MODEL_H

#include "formats/formats.h"
#include "reader.h"

// The input's size chooses the settings, so that every pass meets every kind of model.
static inline int fuzz_model(const char *path, const uint8_t *data, size_t size) {
    Context *context = reader_begin(path, data, size);
    const ModelFile file = {.path = path};
    const ModelSettings settings = {
        .to_right_y_up = size & 4,
        .compact = size & 8,
        .clip_files = &file,
        .clip_file_count = size & 16 && format_supplies(path) & SUPPLIES_CLIPS,
    };
    const Model *model = formats_load_model(context, file, &settings);
    if (model != NULL) {
        model_posed_vertices(context->arena, model, 0, 100);
    }
    return reader_end(context, model != NULL);
}

#endif
