// A .qua file as read: the bones of one motion, each with its keys in order of frame.
#ifndef ANIMC_FORMATS_QUA_QUA_H
#define ANIMC_FORMATS_QUA_QUA_H

#include "clip/file.h"
#include "formats/qua/header.h"

typedef struct QuaBone {
    const char *name; // "#3" for bone number 3
    int32_t number;   // -1 for a named bone
    uint32_t offset;
    VEC(PoseKey) keys; // on distinct frames of the motion; there may be none
} QuaBone;

typedef struct Qua {
    const Source *source;
    QuaHeader header;
    const char *name;
    bool has_names;
    VEC(QuaBone) bones; // by number, or in the file's order if they have names
    ExtraKeys extras;
} Qua;

// `source` comes from source_load_binary. Returns NULL after an error.
const Qua *qua_read(Context *context, const Source *source);

// The same file in the form that every format gives. Returns NULL after an error.
const ClipFile *qua_read_clips(Context *context, const Source *source);
const ClipFile *qua_to_clips(Arena *arena, const Qua *qua);
// Reads only the header, and gives the clip's length and loop without its tracks.
bool qua_read_length(Context *context, const Source *source, Clip *clip);

// The reader's warnings, as rows for a language's list of WarningSpec.
// clang-format off
#define QUA_READER_WARNINGS \
    {"duplicate-key", "two keys of one bone on one frame", false}, \
    {"duplicate-bone", "two bones of one name in a .qua file", false}, \
    {"key-outside", "a key outside its motion's frames", false}, \
    {"axis-type", "a .qua file whose angles are measured in the model's axes", false}, \
    {"trailing-bytes", "bytes after the end of a .qua file's data", false}
// clang-format on

#endif
