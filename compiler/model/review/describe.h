// A model's parts in words, as `dump`, `diff` and the report show them.
#ifndef ANIMC_MODEL_REVIEW_DESCRIBE_H
#define ANIMC_MODEL_REVIEW_DESCRIBE_H

#include "model/model.h"

// "(1, 0.5, -2)". Different floats never read the same.
const char *describe_floats(Arena *arena, const float *values, size_t count);
const char *describe_float(Arena *arena, float value);
// "frame 3", "tick 160" or "0.5 s", as the clip counts time.
const char *describe_time(Arena *arena, const Clip *clip, float ticks);
const char *describe_bounds(Arena *arena, const animc_bounds *bounds);

// "17 nodes, 16 meshes, 900 vertices..."
const char *describe_model(Arena *arena, const Model *model);
const char *describe_node(Arena *arena, const Model *model, size_t node);
const char *describe_mesh(Arena *arena, const Model *model, size_t mesh);
const char *describe_morph(Arena *arena, const Model *model, size_t morph);
const char *describe_material(Arena *arena, const Model *model, size_t material);
const char *describe_clip(Arena *arena, const Model *model, size_t clip);

// "positions within 0.001, normals within..."
const char *describe_compact_error(Arena *arena, const Model *model);

// The name of a node's parent, and of a material's texture; NULL where there is none.
const char *model_parent_name(const Model *model, size_t node);
const char *model_texture_name(const Model *model, const animc_material *material);

#endif
