// The header of a .qua file: all that a motion graph needs of a motion without its poses.
#ifndef ANIMC_FORMATS_QUA_HEADER_H
#define ANIMC_FORMATS_QUA_HEADER_H

#include "side/tables.h"

#define QUA_HOME_ENCODING "CP932"

enum {
    QUA_MAGIC_BASE = 11222, // plus the version
    QUA_LAST_VERSION = 13,
    QUA_NAME_BYTES = 256,
    QUA_AT_FRAMES = 260,
    QUA_AT_LOOP = 264,
    QUA_AT_KEY_KIND = 268,
    QUA_AT_FLAGS = 272,
    QUA_AT_JUMP = 276,
    QUA_AT_AXIS_TYPE = 284,
    QUA_FIRST_HEADER_BYTES = 268, // version 1
    QUA_HEADER_BYTES = 304,
};

typedef struct QuaHeader {
    unsigned version;
    size_t size;     // where the pose data starts
    uint32_t frames; // 1 to CLIP_MAX_FRAMES
    LoopType loop;   // a stored 0 is read as stop
    uint32_t jump;   // below `frames`; 0 unless `loop` is jump
} QuaHeader;

// `source` comes from source_load_binary. Reports every fault at its byte and returns false.
bool qua_header_read(Context *context, const Source *source, QuaHeader *header);

#endif
