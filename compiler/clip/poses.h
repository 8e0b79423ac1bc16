// Joins the .qua files of some motions, and a --bones table, into one packed set of clips.
#ifndef ANIMC_CLIP_POSES_H
#define ANIMC_CLIP_POSES_H

#include "clip/pack.h"
#include "formats/qua/qua.h"

// The warnings of this folder, as rows for a language's list of WarningSpec.
// clang-format off
#define QUA_WARNINGS \
    {"keys-left-out", "texture, alpha, switch or morph keys, which are not compiled", false}, \
    {"duplicate-key", "two keys of one bone on one frame", false}, \
    {"duplicate-bone", "two bones of one name in a .qua file", false}, \
    {"key-outside", "a key outside its motion's frames", false}, \
    {"axis-type", "a .qua file whose angles are measured in the model's axes", false}, \
    {"trailing-bytes", "bytes after the end of a .qua file's data", false}, \
    {"mixed-bones", "motions that tell bones apart in different ways", false}, \
    {"unknown-bone", "a keyed bone that the --bones table lacks", false}
// clang-format on

typedef struct PoseMotion {
    const char *name;
    Span span;         // where the graph names its file
    const Source *qua; // from source_load_binary; NULL is reported as an error
} PoseMotion;

// Clip i is motion i. `bones` may be NULL. Returns NULL after an error.
const PackedSet *qua_poses_load(Context *context, const PoseMotion *motions, size_t count,
                                const BoneTable *bones);

// A bone that has keys: its name in the file, and its place in the skeleton.
typedef struct KeyedBone {
    const char *name;
    uint32_t bone;
} KeyedBone;

// One file alone.
typedef struct QuaMotion {
    const Qua *qua;
    const PackedSet *poses; // one clip
    VEC(KeyedBone) keyed;   // in the order of the trace
    uint64_t fingerprint;
} QuaMotion;

const QuaMotion *qua_motion_load(Context *context, const Source *source, const BoneTable *bones);

// For a build: says so if the file has keys that move no bone.
void qua_warn_left_out(Context *context, const Qua *qua);

#endif
