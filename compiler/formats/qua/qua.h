// A .qua file as read: the bones of one motion, each with its keys in order of frame.
#ifndef ANIMC_FORMATS_QUA_QUA_H
#define ANIMC_FORMATS_QUA_QUA_H

#include "clip/clip.h"
#include "formats/qua/header.h"

// Shapes one end of a curve: its point lies `along` the straight way, and `aside` from it.
typedef struct QuaHandle {
    float along;
    float aside;
} QuaHandle;

// The stored handles of one channel's three curves. They count only when locked.
typedef struct QuaHandles {
    bool locked;
    QuaHandle start[3];
    QuaHandle end[3];
} QuaHandles;

typedef struct QuaKey {
    uint32_t frame;
    uint32_t offset;
    animc_transform pose;      // its rotation has unit length
    bool curved;               // the way to the next key
    const QuaHandles *handles; // by channel; NULL unless curved with a locked channel
} QuaKey;

typedef struct QuaBone {
    const char *name; // "#3" for bone number 3
    int32_t number;   // -1 for a named bone
    uint32_t offset;
    VEC(QuaKey) keys; // on distinct frames of the motion; there may be none
} QuaBone;

typedef enum QuaExtraKind {
    QUA_TEXTURE,
    QUA_ALPHA,
    QUA_SWITCH,
    QUA_MORPH,
    QUA_EXTRA_KINDS,
} QuaExtraKind;

// A run of keys that move no bone. They are listed but not compiled, so they stay in the file
// until qua_extra_key asks for one.
typedef struct QuaExtras {
    QuaExtraKind kind;
    const char *bone;
    int32_t frame; // unused for morphs, which have their own
    uint32_t offset;
    uint32_t count;
} QuaExtras;

typedef struct QuaExtraKey {
    int32_t frame;
    const char *material; // texture, alpha
    const char *texture;
    int32_t subject; // the switch, or a morph's base
    int32_t setting; // its value, or a morph's target
    float amount;    // the alpha, or a morph's weight
} QuaExtraKey;

typedef struct Qua {
    const Source *source;
    QuaHeader header;
    const char *name;
    bool has_names;
    VEC(QuaBone) bones; // by number, or in the file's order if they have names
    VEC(QuaExtras) extras;
    size_t extra_counts[QUA_EXTRA_KINDS];
} Qua;

// `source` comes from source_load_binary. Returns NULL after an error.
const Qua *qua_read(Context *context, const Source *source);

const char *qua_extra_name(QuaExtraKind kind);
QuaExtraKey qua_extra_key(Context *context, const Qua *qua, const QuaExtras *extras, size_t index);
// "2 texture and 15 morph keys", or NULL if there are none.
const char *qua_extras_summary(Arena *arena, const Qua *qua);

#endif
