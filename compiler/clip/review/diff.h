// Compares two motions by the poses that they show.
#ifndef ANIMC_CLIP_REVIEW_DIFF_H
#define ANIMC_CLIP_REVIEW_DIFF_H

#include "clip/poses.h"
#include "review/changes.h"

void qua_diff(Context *context, const QuaMotion *before, const QuaMotion *after, Changes *changes);

// "repeat", or "jump:4" with its frame.
const char *qua_loop_text(Arena *arena, const QuaHeader *header);

#endif
