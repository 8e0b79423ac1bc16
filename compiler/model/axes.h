// The change from a file's own axes to right-handed ones with Y up. It only swaps and negates,
// so no number loses a bit.
#ifndef ANIMC_MODEL_AXES_H
#define ANIMC_MODEL_AXES_H

#include "model/model.h"

void axes_convert_point(unsigned from, float point[3]);

// Vertices, winding, bindings, nodes, bones and keys.
void axes_convert_model(Arena *arena, Model *model);

#endif
