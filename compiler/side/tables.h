// The side files: --clips, --events and --bones. Each loader reports every fault in its table and
// then returns NULL. Row i belongs to name i of `names`, and names are distinct.
#ifndef ANIMC_SIDE_TABLES_H
#define ANIMC_SIDE_TABLES_H

#include "base/source.h"

#define CLIP_MAX_FRAMES 65000

// The values are those of a .qua header.
typedef enum LoopType {
    LOOP_STOP = 1,
    LOOP_CLAMP = 2,
    LOOP_REPEAT = 3,
    LOOP_ROUNDTRIP = 4,
    LOOP_JUMP = 5,
} LoopType;

// As the `loop` column spells it, without the jump frame.
const char *loop_type_name(LoopType loop);

typedef struct ClipRow {
    Span span;
    uint32_t frames; // 0 if not given
    bool has_loop;
    LoopType loop;  // clamp if not given
    uint32_t jump;  // below `frames` where both are given
    const char *id; // a C identifier, distinct in any letter case; NULL if not given
} ClipRow;

typedef struct ClipTable {
    Names names;
    VEC(ClipRow) rows;
} ClipTable;

typedef struct EventRow {
    Span span;
    uint32_t number; // distinct; 0 names "no event"
} EventRow;

typedef struct EventTable {
    Names names;
    VEC(EventRow) rows;
} EventTable;

typedef struct BoneRow {
    Span span;
    int32_t number;  // distinct; -1 if not given
    uint32_t parent; // a row, earlier or later, or NAME_NONE; there is no cycle
    float joint[3];
} BoneRow;

typedef struct BoneTable {
    Names names;
    VEC(BoneRow) rows;
} BoneTable;

// `home_encoding` is that of the asset which the table goes with.
const ClipTable *clip_table_load(Context *context, const char *path, const char *home_encoding);
const EventTable *event_table_load(Context *context, const char *path, const char *home_encoding);
const BoneTable *bone_table_load(Context *context, const char *path, const char *home_encoding);

#endif
