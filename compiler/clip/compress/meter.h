// Measures how far a clip strays from its source, in the model's space.
//
// The error is the largest distance, over every frame and bone, by which one of the bone's points
// is moved. With --reach R the points lie R along each of the bone's three axes. Without it they
// are all the points within the bone's reach, so that they include its skin.
#ifndef ANIMC_CLIP_COMPRESS_METER_H
#define ANIMC_CLIP_COMPRESS_METER_H

#include "clip/pack.h"

// What is the same for all clips of a skeleton.
typedef struct Gauge {
    const ClipSet *set;
    const animc_skeleton *skeleton;
    const uint32_t *order;         // every bone directly before all those below it
    const uint32_t *position;      // by bone: in `order`
    const uint32_t *size;          // by bone: with all those below it
    const double *reach;           // by bone, in the model's units
    const float (*local_reach)[3]; // by bone: along each of its axes, in its own units
    bool is_ball; // every point within reach counts, and not only those on the axes
} Gauge;

// NULL if there is no --reach, and neither a skin nor joints say how large the bones are.
const Gauge *gauge_new(Arena *arena, const PackedSet *exact, const ClipTolerance *tolerance);

// The times at which a clip is measured: its frames, which are evenly spaced from 0 to `end`, and
// the time of each key.
typedef struct Timeline {
    const float *times; // rising
    size_t count;
    float end;
    uint32_t segments; // one less than the frames
    bool has_steps;    // some track jumps, which only keys can do
} Timeline;

Timeline timeline_of(Arena *arena, const Clip *clip);

// Sets the errors of `coded`. It plays `played` through the runtime, as the game will.
void gauge_measure(const Gauge *gauge, const Clip *clip, const Timeline *timeline,
                   const animc_clip *played, CodedClip *coded);

// One channel of one bone on each time of a timeline.
typedef float Sample[4];

// A clip's pose on every time at once, for a search that changes one track after another.
typedef struct Meter Meter;

// The meter takes about 200 bytes for each time of each bone.
#define METER_MAX_CELLS 2000000

Meter *meter_new(Arena *arena, const Gauge *gauge, const Clip *clip, const Timeline *timeline);

// The source's values.
const Sample *meter_source(const Meter *meter, uint32_t bone, ClipChannel channel);
// About how far the farthest point moves for each radian or unit of error in that channel.
double meter_leverage(const Meter *meter, uint32_t bone, ClipChannel channel);

// To start a search: put every bone at rest, set each track, and ask for the error.
void meter_reset(Meter *meter);
void meter_set(Meter *meter, uint32_t bone, ClipChannel channel, const Sample *values);
double meter_error(Meter *meter);

// Takes the values if the bone and all below it stay within `limit`. Adds the bones and times that
// it looked at to `work`.
bool meter_try(Meter *meter, uint32_t bone, ClipChannel channel, const Sample *values, double limit,
               uint64_t *work);

#endif
