// What --tolerance, --reach and --prefer ask of clips.
#ifndef ANIMC_CLIP_TOLERANCE_H
#define ANIMC_CLIP_TOLERANCE_H

#include <stdbool.h>

// All zeroes keeps the author's keys.
typedef struct ClipTolerance {
    double distance; // how far a point may stray, in the model's space and units; 0 for none
    double reach;    // how far the points lie from each bone; 0 for the default
    bool prefer_speed;
    // The default reach: by bone, the greatest distance in the model's units from the bone's origin
    // to a vertex that it moves. NULL without a skin.
    const float *skin_reach;
} ClipTolerance;

#endif
