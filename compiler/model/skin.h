// Skin weights as hardware wants them: four bindings a vertex at most, heaviest first, with
// weights that add up to 1.
#ifndef ANIMC_MODEL_SKIN_H
#define ANIMC_MODEL_SKIN_H

#include "model/draft.h"

// Adds a positive weight to a point of the surface. Of more than four the heaviest stay, and among
// equals the earliest.
void surface_add_weight(Surface *surface, size_t point, size_t binding, float weight);

// Scales each point's weights to add up to 1, and warns if any were dropped or far off. A point
// that no bone claims follows the surface's own node.
void surface_complete_weights(Context *context, Surface *surface);

#endif
