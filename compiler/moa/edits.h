// How two resolved graphs differ, rule by rule. Motions pair up by name. Whether an edit can ever
// be seen is for diff.c to find out.
#ifndef ANIMC_MOA_EDITS_H
#define ANIMC_MOA_EDITS_H

#include "moa/graph.h"

enum { MOA_OLD, MOA_NEW, MOA_SIDES };

typedef enum MoaEditKind {
    MOA_EDIT_FILL,
    MOA_EDIT_IDLE,
    MOA_EDIT_COMMON, // in the motions that have no rule of their own for the event
    MOA_EDIT_MOTION, // added or removed
    MOA_EDIT_LENGTH, // frame count or loop type
    MOA_EDIT_EV0IDLE,
    MOA_EDIT_BRANCH, // where either side has a window or a forbid
} MoaEditKind;

typedef struct MoaEdit {
    MoaEditKind kind;
    uint32_t motion[MOA_SIDES]; // or MOA_NONE
    uint32_t event;
    uint32_t first; // source frames
    uint32_t last;
    const MoaEntry *entry[MOA_SIDES]; // NULL for no match
} MoaEdit;

typedef struct MoaEdits {
    const MoaGraph *graph[MOA_SIDES];
    const uint32_t *partner[MOA_SIDES]; // of each motion in the other graph, or MOA_NONE
    VEC(MoaEdit) list;
    size_t *run_starts; // of the commons, of each new motion, and of the removed motions
} MoaEdits;

MoaEdits moa_find_edits(Arena *arena, const MoaGraph *old_graph, const MoaGraph *new_graph);

// A run of the list.
typedef struct MoaEditRun {
    const MoaEdit *items;
    size_t count;
} MoaEditRun;

// The edits of one motion of the new graph, by kind, event and frame. For MOA_NONE, those of the
// common branches, by event.
MoaEditRun moa_edits_of(const MoaEdits *edits, uint32_t motion);

// The events for which either motion has a window or a forbid, ascending.
typedef VEC(uint32_t) MoaEventSet;
MoaEventSet moa_own_events(Arena *arena, const MoaMotion *a, const MoaMotion *b);
// The events that are common in either graph, ascending.
MoaEventSet moa_common_events(Arena *arena, const MoaGraph *a, const MoaGraph *b);

#endif
