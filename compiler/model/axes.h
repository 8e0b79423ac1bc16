// The change from a file's own axes to right-handed ones with Y up. It only swaps and negates,
// so no number loses a bit.
#ifndef ANIMC_MODEL_AXES_H
#define ANIMC_MODEL_AXES_H

#include "model/model.h"

void axes_convert_point(unsigned from, float point[3]);

// Between any two axes that differ by a mirror, as all do that have Y up or down.
void axes_convert_transform(unsigned from, unsigned to, animc_transform *transform);
void axes_convert_clip(Arena *arena, unsigned from, unsigned to, Clip *clip);

// Vertices, morphs, winding, bindings, nodes, bones and keys.
void axes_convert_model(Arena *arena, Model *model);

#endif
