// The models that a script names with addxfile and addxanim. formats/formats.h loads them.
#ifndef ANIMC_MODEL_SET_H
#define ANIMC_MODEL_SET_H

#include "model/model.h"

// A file as the script spells it.
typedef struct ModelFileName {
    Str text;
    Span span;
} ModelFileName;

typedef struct ModelRequest {
    const char *name; // of the handle's variable; two requests may have the same
    uint32_t handle;  // what ID_model() takes; distinct
    ModelFileName file;
    const ModelFileName *clip_files;
    size_t clip_file_count;
} ModelRequest;

typedef struct ModelEntry {
    const char *name; // distinct
    uint32_t handle;
    const Model *model;
    size_t owner; // the first entry that names the same files, and so has this very model
} ModelEntry;

typedef struct ModelSet {
    VEC(ModelEntry) entries; // by request
    uint64_t fingerprint;
} ModelSet;

#endif
