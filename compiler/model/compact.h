// The compact form of a model's vertices, which animc_model_extras.h defines.
#ifndef ANIMC_MODEL_COMPACT_H
#define ANIMC_MODEL_COMPACT_H

#include "model/model.h"

// Gives each mesh its compact form, and measures the error. The meshes' own vertices and weights
// become what the runtime expands, so that bounds, reviews and the fingerprint see what ships.
void model_make_compact(Context *context, Model *model);

#endif
