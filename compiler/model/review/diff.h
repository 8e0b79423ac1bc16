// What differs between two models. Nodes, meshes, materials and clips are matched by name.
#ifndef ANIMC_MODEL_REVIEW_DIFF_H
#define ANIMC_MODEL_REVIEW_DIFF_H

#include "model/model.h"
#include "review/changes.h"

void model_diff(Arena *arena, const Model *before, const Model *after, Changes *changes);

#endif
