// Finds and decodes a model's images, when its settings ask for textures.
#ifndef ANIMC_MODEL_TEXTURES_H
#define ANIMC_MODEL_TEXTURES_H

#include "model/model.h"

// Fills `texture_set`, `texture_numbers` and `extras.textures`. False after an error.
bool model_load_textures(Context *context, Model *model);

// A finished model as pictures want it: with its images, if they were not compiled in. One that is
// missing is only a warning. Returns NULL after an error.
const Model *model_with_images(Context *context, const Model *model);

#endif
