// The usual hand-written player: float keys for each bone, a key search, and acosf and sinf.
#ifndef BENCH_POSES_BASELINE_H
#define BENCH_POSES_BASELINE_H

#include "animc_clip.h"

// Frames are kept apart from poses, so that a search stays within a cache line or two.
typedef struct PlainTrack {
    size_t count;
    const float *frames;
    const animc_transform *poses;
} PlainTrack;

// One motion in both forms. bench.py writes the list.
typedef struct BenchClip {
    const animc_skeleton *skeleton;
    const animc_clip *clip;
    const PlainTrack *tracks;
} BenchClip;

extern const BenchClip bench_clips[];
extern const size_t bench_clip_count;

void baseline_scan(const BenchClip *clip, float time, animc_transform *bones);
void baseline_bisect(const BenchClip *clip, float time, animc_transform *bones);

#endif
