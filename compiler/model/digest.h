// Hashes of what a model means, for its fingerprint and for telling which of its parts changed.
// Items refer to each other by name, so that a digest does not move with their numbering.
#ifndef ANIMC_MODEL_DIGEST_H
#define ANIMC_MODEL_DIGEST_H

#include "model/model.h"

typedef enum MeshAspect {
    MESH_POSITIONS,
    MESH_NORMALS,
    MESH_UVS,
    MESH_MATERIALS,
    MESH_SKIN,
    MESH_COLOURS,
    MESH_ASPECT_COUNT,
} MeshAspect;

// Of one aspect of the corner at index `at`, which is in `range`.
uint64_t digest_corner(const Model *model, const animc_mesh *mesh, MeshAspect aspect,
                       const animc_range *range, uint32_t at);

// Of one aspect of all corners, tied to their positions. The order of triangles plays no part.
uint64_t digest_mesh(const Model *model, const animc_mesh *mesh, MeshAspect aspect);

// Of its offsets, each tied to its vertex's position. Their order plays no part.
uint64_t digest_morph(const Model *model, size_t morph);

// Of everything that reaches the generated tables, in their order.
uint64_t digest_model(Arena *arena, const Model *model);

#endif
