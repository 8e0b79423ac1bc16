// The baseline, with each of the two key searches. Every track starts on frame 0.
#include "baseline.h"

#include <math.h>

static inline void interpolate(const PlainTrack *track, size_t key, float time,
                               animc_transform *out) {
    const animc_transform *a = &track->poses[key];
    if (key + 1 == track->count) {
        *out = *a;
        return;
    }
    const animc_transform *b = a + 1;
    float t = (time - track->frames[key]) / (track->frames[key + 1] - track->frames[key]);
    float dot = a->rotation[0] * b->rotation[0] + a->rotation[1] * b->rotation[1] +
                a->rotation[2] * b->rotation[2] + a->rotation[3] * b->rotation[3];
    float start = 1 - t;
    float end = t;
    if (fabsf(dot) < 0.99999f) {
        float angle = acosf(fabsf(dot));
        float inverse = 1 / sinf(angle);
        start = sinf(start * angle) * inverse;
        end = sinf(end * angle) * inverse;
    }
    end = copysignf(end, dot);
    for (size_t i = 0; i < 4; i++) {
        out->rotation[i] = a->rotation[i] * start + b->rotation[i] * end;
    }
    for (size_t i = 0; i < 3; i++) {
        out->translation[i] = a->translation[i] + (b->translation[i] - a->translation[i]) * t;
        out->scale[i] = a->scale[i] + (b->scale[i] - a->scale[i]) * t;
    }
}

void baseline_scan(const BenchClip *clip, float time, animc_transform *bones) {
    for (size_t bone = 0; bone < clip->skeleton->bone_count; bone++) {
        const PlainTrack *track = &clip->tracks[bone];
        size_t key = 0;
        while (key + 1 < track->count && track->frames[key + 1] <= time) {
            key++;
        }
        interpolate(track, key, time, &bones[bone]);
    }
}

void baseline_bisect(const BenchClip *clip, float time, animc_transform *bones) {
    for (size_t bone = 0; bone < clip->skeleton->bone_count; bone++) {
        const PlainTrack *track = &clip->tracks[bone];
        size_t key = 0;
        for (size_t left = track->count; left > 1; left -= left / 2) {
            key += track->frames[key + left / 2] <= time ? left / 2 : 0;
        }
        interpolate(track, key, time, &bones[bone]);
    }
}
