// From a .moa file to its resolved graph.
#ifndef ANIMC_FORMATS_MOA_LOAD_H
#define ANIMC_FORMATS_MOA_LOAD_H

#include "clip/tolerance.h"
#include "graph/graph.h"

#define MOA_DEFAULT_FILL 10
#define MOA_HOME_ENCODING "CP932"

// All zeroes is the default of each.
typedef struct MoaSettings {
    uint32_t fill;     // --fill
    bool exclusive;    // --frame-limit exclusive
    bool poses;        // --poses
    bool clips_failed; // --clips was given but is at fault, so a missing length is no news
    const ClipTable *clips;
    const EventTable *events;
    const BoneTable *bones;
    ClipTolerance tolerance;
} MoaSettings;

// Each reports every error that it finds and then returns NULL.
const Graph *moa_load(Context *context, const char *path, const MoaSettings *settings);
const Graph *moa_load_source(Context *context, const Source *source, const MoaSettings *settings);

#endif
