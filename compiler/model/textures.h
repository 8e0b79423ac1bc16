// Finds and decodes a model's images, when its settings ask for textures.
#ifndef ANIMC_MODEL_TEXTURES_H
#define ANIMC_MODEL_TEXTURES_H

#include "model/model.h"

// Fills `texture_set`, `texture_numbers` and `extras.textures`. False after an error.
bool model_load_textures(Context *context, Model *model);

#endif
