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
    MESH_ASPECT_COUNT,
} MeshAspect;

// Of one aspect of each corner of each triangle. The order of the triangles plays no part.
uint64_t digest_mesh(const Model *model, const animc_mesh *mesh, MeshAspect aspect);

typedef struct NodeDigest {
    uint32_t node;
    uint64_t digest;
} NodeDigest;

typedef VEC(NodeDigest) NodeDigests;

// One for each track that the packed clip keeps.
NodeDigests digest_clip(Arena *arena, const Model *model, size_t clip);

// Of everything that reaches the generated tables, in their order.
uint64_t digest_model(Arena *arena, const Model *model);

#endif
