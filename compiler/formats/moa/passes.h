// The passes between the syntax tree and the graph, in the order in which load.c runs them.
#ifndef ANIMC_FORMATS_MOA_PASSES_H
#define ANIMC_FORMATS_MOA_PASSES_H

#include "formats/moa/load.h"
#include "formats/moa/syntax.h"

// The graph while it can still be written to.
typedef struct MoaDraft {
    Context *context;
    const MoaSettings *settings;
    MoaSyntax *syntax;
    Graph *graph;
    GraphMotion *motions;
    const MoaTrunkRow **trunk; // of each motion
    GraphRow *rows;            // motion by motion
    struct MoaFiles *files;    // those that the TRUNK rows name
    bool complete;             // there are motions, and each has a length
} MoaDraft;

// These report errors, and carry on past those of the passes before them.
void moa_declare_motions(MoaDraft *draft);
void moa_measure_motions(MoaDraft *draft); // leaves `frames` 0 where it fails
void moa_identify_motions(MoaDraft *draft);
void moa_bind_rows(MoaDraft *draft);
void moa_check_events(MoaDraft *draft);

// This needs a resolved graph. False after an error.
bool moa_load_poses(const MoaDraft *draft);

#endif
