// Decides where and when a clip's error is measured. See meter.h.
#include "clip/compress/meter.h"
#include "clip/pivots.h"

#include <math.h>

// ---- Where ----

static void order_bones(Arena *arena, Gauge *gauge) {
    const ClipBone *bones = gauge->set->bones.items;
    size_t count = gauge->set->bones.count;
    const uint32_t *parents_first = clip_bones_parents_first(arena, bones, count);
    uint32_t *size = ARENA_ARRAY(arena, uint32_t, count);
    for (size_t i = count; i-- > 0;) {
        uint32_t bone = parents_first[i];
        size[bone]++;
        if (bones[bone].parent != NAME_NONE) {
            size[bones[bone].parent] += size[bone];
        }
    }
    uint32_t *order = ARENA_ARRAY(arena, uint32_t, count);
    uint32_t *position = ARENA_ARRAY(arena, uint32_t, count);
    uint32_t *next_child = ARENA_ARRAY(arena, uint32_t, count);
    uint32_t next_root = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bone = parents_first[i];
        uint32_t *next =
            bones[bone].parent != NAME_NONE ? &next_child[bones[bone].parent] : &next_root;
        position[bone] = *next;
        order[*next] = bone;
        next_child[bone] = *next + 1;
        *next += size[bone];
    }
    gauge->order = order;
    gauge->position = position;
    gauge->size = size;
}

static double length_of(double x, double y, double z) {
    return sqrt(x * x + y * y + z * z);
}

static double joint_distance(const ClipSet *set, const Affine *rest, size_t a, size_t b) {
    double places[2][3];
    for (size_t side = 0; side < 2; side++) {
        size_t bone = side == 0 ? a : b;
        const float *joint = set->bones.items[bone].joint;
        affine_point(&rest[bone], (double[]){joint[0], joint[1], joint[2]}, places[side]);
    }
    return length_of(places[0][0] - places[1][0], places[0][1] - places[1][1],
                     places[0][2] - places[1][2]);
}

// A bone reaches as far as its skin. Without one it reaches to its farthest neighbour among its
// parent and children, and with neither as far as the average bone. False if none has a reach.
static bool find_default_reach(const ClipSet *set, const Affine *rest, const float *skin,
                               double *reach) {
    for (size_t bone = 0; bone < set->bones.count; bone++) {
        uint32_t parent = set->bones.items[bone].parent;
        if (parent != NAME_NONE) {
            double distance = joint_distance(set, rest, bone, parent);
            reach[bone] = fmax(reach[bone], distance);
            reach[parent] = fmax(reach[parent], distance);
        }
    }
    double sum = 0;
    size_t known = 0;
    for (size_t bone = 0; bone < set->bones.count; bone++) {
        reach[bone] = skin != NULL && skin[bone] > 0 ? skin[bone] : reach[bone];
        sum += reach[bone];
        known += reach[bone] > 0;
    }
    for (size_t bone = 0; bone < set->bones.count && known > 0; bone++) {
        reach[bone] = reach[bone] > 0 ? reach[bone] : sum / (double)known;
    }
    return known > 0;
}

const Gauge *gauge_new(Arena *arena, const PackedSet *exact, const ClipTolerance *tolerance) {
    const ClipSet *set = exact->source;
    size_t count = set->bones.count;
    const RestFrame *frames = clip_rest_frames(arena, set);
    Affine *rest = ARENA_ARRAY(arena, Affine, count);
    double *reach = ARENA_ARRAY(arena, double, count);
    for (size_t bone = 0; bone < count; bone++) {
        Affine local = affine_of(&frames[bone].local, set->bones.items[bone].joint);
        rest[bone] = affine_multiply(&frames[bone].parent, &local);
        reach[bone] = tolerance->reach;
    }
    if (tolerance->reach == 0 && !find_default_reach(set, rest, tolerance->skin_reach, reach)) {
        return NULL;
    }
    float(*local_reach)[3] = arena_alloc(arena, count, sizeof *local_reach);
    for (size_t bone = 0; bone < count; bone++) {
        for (size_t axis = 0; axis < 3; axis++) {
            const Affine *map = &rest[bone];
            double scale = length_of(map->m[0][axis], map->m[1][axis], map->m[2][axis]);
            local_reach[bone][axis] = float_within_range(reach[bone] / (scale > 0 ? scale : 1));
        }
    }
    Gauge *gauge = ARENA_NEW(arena, Gauge);
    *gauge = (Gauge){.set = set,
                     .skeleton = &exact->skeleton,
                     .reach = reach,
                     .local_reach = (const float(*)[3])local_reach,
                     .is_ball = tolerance->reach == 0};
    order_bones(arena, gauge);
    return gauge;
}

// ---- When ----

typedef VEC(float) Times;

enum { LEAST_FRAME_RATE = 24, MOST_FRAME_RATE = 250, USUAL_FRAME_RATE = 60 };

// Times that differ by less than this part of a frame are one.
#define SAME_FRAME 0.01

static int compare_times(const void *a, const void *b) {
    return COMPARE(*(const float *)a, *(const float *)b);
}

static void sort_distinct(Arena *arena, Times *times) {
    sort_stable(arena, times->items, times->count, sizeof *times->items, compare_times);
    size_t kept = 0;
    for (size_t i = 0; i < times->count; i++) {
        if (kept == 0 || times->items[i] != times->items[kept - 1]) {
            times->items[kept++] = times->items[i];
        }
    }
    times->count = kept;
}

static bool same_times(const ClipTrack *a, const ClipTrack *b) {
    bool same = a->key_count == b->key_count;
    for (size_t i = 0; same && i < a->key_count; i++) {
        same = a->keys[i].time == b->keys[i].time;
    }
    return same;
}

static bool jumps_at(const ClipKey *key) {
    const float *a = key[-1].value;
    const float *b = key->value;
    return key[-1].time == key->time &&
           (a[0] != b[0] || a[1] != b[1] || a[2] != b[2] || a[3] != b[3]);
}

static Times key_times(Arena *arena, const Clip *clip, bool *has_steps) {
    Times times = {0};
    for (const ClipTrack *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        bool is_new = track == clip->tracks || !same_times(track, track - 1);
        for (size_t i = 0; i < track->key_count; i++) {
            *has_steps |= i > 0 && jumps_at(&track->keys[i]);
            if (is_new) {
                VEC_PUSH(arena, &times, fmaxf(track->keys[i].time, 0));
            }
        }
    }
    sort_distinct(arena, &times);
    return times;
}

static bool is_on_frame(double time, double frame_length) {
    return fabs(time / frame_length - round(time / frame_length)) < SAME_FRAME;
}

// A clip that is timed in seconds has the frames that it was made with, if its keys show them.
static double segments_in_seconds(const Clip *clip, const Times *keys, double end) {
    double seconds = end / clip->ticks_per_second;
    double gap = end;
    for (size_t i = 1; i < keys->count; i++) {
        gap = fmin(gap, (double)keys->items[i] - keys->items[i - 1]);
    }
    double segments = round(end / gap);
    bool is_even = segments <= MOST_FRAME_RATE * seconds;
    for (size_t i = 0; i < keys->count && is_even; i++) {
        is_even = is_on_frame(keys->items[i], end / segments);
    }
    if (!is_even) {
        return ceil(USUAL_FRAME_RATE * seconds);
    }
    return segments * ceil(LEAST_FRAME_RATE * seconds / segments - SAME_FRAME);
}

Timeline timeline_of(Arena *arena, const Clip *clip) {
    Timeline timeline = {0};
    const Times keys = key_times(arena, clip, &timeline.has_steps);
    double end = keys.count > 0 ? VEC_LAST(&keys) : 0;
    bool counts_frames = clip->ticks_per_second == 0;
    end = counts_frames ? ceil(end) : end;
    end = end > 0 ? end : 1;
    double segments = counts_frames ? end : segments_in_seconds(clip, &keys, end);
    timeline.end = (float)end;
    timeline.segments = (uint32_t)fmax(1, fmin(segments, CLIP_MAX_FRAMES));

    // A key that is as good as on a frame stands for that frame.
    double frame_length = end / timeline.segments;
    bool *has_key = ARENA_ARRAY(arena, bool, timeline.segments + 1);
    Times times = {0};
    for (size_t i = 0; i < keys.count; i++) {
        VEC_PUSH(arena, &times, keys.items[i]);
        if (!counts_frames && is_on_frame(keys.items[i], frame_length)) {
            has_key[(size_t)round(keys.items[i] / frame_length)] = true;
        }
    }
    for (uint32_t frame = 0; frame <= timeline.segments; frame++) {
        if (!has_key[frame]) {
            VEC_PUSH(arena, &times, (float)(frame * frame_length));
        }
    }
    sort_distinct(arena, &times);
    timeline.times = times.items;
    timeline.count = times.count;
    return timeline;
}
