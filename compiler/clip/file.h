// What a reader gives of any file that has clips: the file's own bones, and its clips on them.
#ifndef ANIMC_CLIP_FILE_H
#define ANIMC_CLIP_FILE_H

#include "clip/bake.h"
#include "clip/extras.h"

// How a file tells its bones apart.
typedef enum BoneNaming {
    BONES_BY_NAME,
    BONES_BY_NUMBER,       // ClipBone.number is that of the bone which moves
    BONES_BY_JOINT_NUMBER, // it is that of a joint, and the bones directly below it move
} BoneNaming;

// For a model's file, `source` and `set` are enough.
typedef struct ClipFile {
    const Source *source;
    ClipSet set;
    BoneNaming naming;
    Span naming_span;       // where the file says so
    const char *format;     // "version 4", for messages; may be NULL
    VEC(PoseTrack) unbaked; // more tracks of the first clip, which clip/match.h bakes
    ExtraKeys extras;       // of the first clip
} ClipFile;

// The clip that a motion takes from a file which has several: that of its name, else the first.
// NULL if there is none.
const Clip *clip_file_choose(const ClipFile *file, const char *motion);

// By bone of the file: whether any of its clips has a key for it.
const bool *clip_file_keyed_bones(Arena *arena, const ClipFile *file);

#endif
