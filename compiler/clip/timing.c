// Stretches, speeds up and reverses clips.
#include "clip/timing.h"

#include "clip/space.h"

#include <math.h>

LoopType clip_loop(const Clip *clip, ClipTiming timing) {
    if (timing.loop != 0) {
        return timing.loop;
    }
    return clip->loop != 0 ? clip->loop : LOOP_CLAMP;
}

// How many of the motion's frames lie beyond the clip's last whole tick: 1, or 0 in a loop.
static uint32_t closing_frames(const Clip *clip, ClipTiming timing) {
    return clip->ticks_per_second > 0 && clip_loop(clip, timing) == LOOP_REPEAT ? 0 : 1;
}

// A BVH file writes 1/120 s as .0083333, which would drift off the ticks. So a clip's rate that is
// as good as whole is taken as whole.
static double ticks_per_second(const Clip *clip) {
    const double nearness = 0.0001;
    double whole = round((double)clip->ticks_per_second);
    return fabs(clip->ticks_per_second - whole) <= nearness * whole ? whole
                                                                    : clip->ticks_per_second;
}

// The motion's ticks in one unit of the clip's time, before any stretching.
static double natural_pace(const Clip *clip, ClipTiming timing) {
    double rate = timing.rate > 0 ? timing.rate : CLIP_DEFAULT_RATE;
    double pace = clip->ticks_per_second > 0 ? rate / ticks_per_second(clip) : 1;
    return timing.speed != 0 ? pace / fabs(timing.speed) : pace;
}

static uint32_t natural_length(const Clip *clip, ClipTiming timing) {
    double ticks = round(clip->duration * natural_pace(clip, timing));
    return (uint32_t)fmax(1, fmin(ticks + closing_frames(clip, timing), CLIP_MAX_FRAMES + 1));
}

uint32_t clip_length_in_ticks(const Clip *clip, ClipTiming timing) {
    return timing.frames > 0 ? timing.frames : natural_length(clip, timing);
}

static double pace_of(const Clip *clip, ClipTiming timing) {
    uint32_t frames = clip_length_in_ticks(clip, timing);
    uint32_t steps = frames - closing_frames(clip, timing);
    if (frames == natural_length(clip, timing) || steps == 0 || !(clip->duration > 0)) {
        return natural_pace(clip, timing);
    }
    return steps / (double)clip->duration;
}

static double tick_of(const Clip *clip, ClipTiming timing, double pace, double time) {
    return pace * (timing.speed < 0 ? clip->duration - time : time);
}

uint32_t clip_jump_in_ticks(const Clip *clip, ClipTiming timing) {
    if (clip->loop != LOOP_JUMP) {
        return 0;
    }
    double tick = round(tick_of(clip, timing, pace_of(clip, timing), clip->jump));
    return (uint32_t)fmax(0, fmin(tick, clip_length_in_ticks(clip, timing) - 1));
}

// A file stores a time such as 1/30 s rounded, and a step there must still fall on its tick.
static float snapped(double tick) {
    const double nearness = 0.000001;
    double whole = round(tick);
    return float_within_range(fabs(tick - whole) <= nearness * fabs(whole) ? whole : tick);
}

Clip clip_in_ticks(Arena *arena, const Clip *clip, ClipTiming timing) {
    double pace = pace_of(clip, timing);
    Clip timed = *clip;
    timed.duration = (float)(clip_length_in_ticks(clip, timing) - 1);
    timed.ticks_per_second = 0;
    timed.loop = clip_loop(clip, timing);
    timed.jump = clip_jump_in_ticks(clip, timing);
    if (pace == 1 && timing.speed >= 0) {
        return timed;
    }
    double look_pace = clip->look_pace != 0 ? clip->look_pace : 1;
    timed.look_start += timing.speed < 0 ? (float)(look_pace * clip->duration) : 0;
    timed.look_pace = float_within_range(look_pace / (timing.speed < 0 ? -pace : pace));
    ClipTrack *tracks = arena_copy(arena, clip->tracks, clip->track_count, sizeof *tracks);
    for (ClipTrack *track = tracks; track < tracks + clip->track_count; track++) {
        ClipKey *keys = ARENA_ARRAY(arena, ClipKey, track->key_count);
        for (size_t i = 0; i < track->key_count; i++) {
            keys[i] = track->keys[timing.speed < 0 ? track->key_count - 1 - i : i];
            keys[i].time = snapped(tick_of(clip, timing, pace, keys[i].time));
        }
        track->keys = keys;
    }
    timed.tracks = tracks;
    return timed;
}
