// The keys of a clip that move no bone: textures, alphas, display switches and morph weights. They
// name parts of a model, so they mean something only once the clip has met one.
#ifndef ANIMC_CLIP_EXTRAS_H
#define ANIMC_CLIP_EXTRAS_H

#include "base/source.h"

typedef enum ExtraKind {
    EXTRA_TEXTURE,
    EXTRA_ALPHA,
    EXTRA_SWITCH,
    EXTRA_MORPH,
    EXTRA_KIND_COUNT,
} ExtraKind;

// Keys of one kind that are stored together, under one bone.
typedef struct ExtraRun {
    ExtraKind kind;
    const char *bone;    // "#3" for bone number 3
    int32_t bone_number; // -1 for a named bone
    int32_t frame;       // unused for morphs, which have their own
    uint32_t offset;     // of the first key in the file
    uint32_t count;
} ExtraRun;

typedef struct ExtraKey {
    int32_t frame;
    const char *material; // texture, alpha
    const char *texture;
    int32_t subject; // the switch, or the id of a morph's base
    int32_t setting; // its value, or the id of a morph's target
    float amount;    // the alpha, or a morph's weight
} ExtraKey;

// A mesh that morph keys refer to by `id`. Where bones have names, so is the mesh found; where they
// have numbers, its serial counts.
typedef struct MorphMesh {
    int32_t id;
    int32_t serial;
    const char *name;
} MorphMesh;

// A key is ten times larger here than in its file, so keys stay there until `read` is asked.
typedef struct ExtraKeys {
    const Source *source;
    VEC(ExtraRun) runs;
    VEC(MorphMesh) meshes;
    ExtraKey (*read)(Context *context, const Source *source, const ExtraRun *run, size_t index);
} ExtraKeys;

const char *extra_kind_name(ExtraKind kind);
// "2 texture and 15 morph keys", or NULL if there are none.
const char *extra_keys_summary(Arena *arena, const ExtraKeys *keys);
uint64_t extra_keys_hash(Context *context, const ExtraKeys *keys);
// For a build without a model: warns if there are any.
void extra_keys_leave_out(Context *context, const ExtraKeys *keys);

#endif
