// Turns a .qua file's keys into straight tracks.
#ifndef ANIMC_CLIP_BAKE_H
#define ANIMC_CLIP_BAKE_H

#include "formats/qua/qua.h"

// Two keys can span 65,000 frames, so the work is limited apart from the size of the files.
// It counts the frames inside curved segments, once for each channel that moves there.
#define QUA_MAX_CURVED_FRAMES 2000000

typedef VEC(ClipKey) ClipKeys;

// What lasts from bone to bone of one asset. It starts as all zeroes.
typedef struct QuaBaking {
    size_t curved_frames;
    ClipKeys scratch;
} QuaBaking;

// Fills `tracks`, by channel, but for their bone. False, with an error, past the limit.
bool qua_bake_bone(Context *context, const Qua *qua, const QuaBone *bone, QuaBaking *baking,
                   ClipTrack tracks[CLIP_CHANNEL_COUNT]);

#endif
