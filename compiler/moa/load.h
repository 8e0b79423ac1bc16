// From a .moa file to its resolved graph.
#ifndef ANIMC_MOA_LOAD_H
#define ANIMC_MOA_LOAD_H

#include "moa/graph.h"

// All zeroes is the default of each.
typedef struct MoaSettings {
    uint32_t fill;     // --fill
    bool exclusive;    // --frame-limit exclusive
    bool poses;        // --poses
    bool clips_failed; // --clips was given but is at fault, so a missing length is no news
    const ClipTable *clips;
    const EventTable *events;
    const BoneTable *bones;
} MoaSettings;

// Each reports every error that it finds and then returns NULL.
const MoaGraph *moa_load(Context *context, const char *path, const MoaSettings *settings);
const MoaGraph *moa_load_source(Context *context, const Source *source,
                                const MoaSettings *settings);

#endif
