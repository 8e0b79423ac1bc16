// Compares poses in the model's space. See meter.h.
#include "clip/compress/meter.h"

#include "clip/space.h"

#include <math.h>
#include <string.h>

// ---- One bone at one time ----

// The square of how far the bone's points are moved. NaN counts as infinite.
static double squared_error(const Gauge *gauge, uint32_t bone, const animc_matrix *wanted,
                            const animc_matrix *got) {
    const float *joint = gauge->set->bones.items[bone].joint;
    const float *reach = gauge->local_reach[bone];
    double at_joint = 0;
    double on_axis[3] = {0};
    for (size_t row = 0; row < 3; row++) {
        double apart[4];
        for (size_t column = 0; column < 4; column++) {
            apart[column] = (double)got->m[row][column] - wanted->m[row][column];
        }
        double moved = apart[0] * joint[0] + apart[1] * joint[1] + apart[2] * joint[2] + apart[3];
        at_joint += moved * moved;
        for (size_t axis = 0; axis < 3; axis++) {
            double part = apart[axis] * reach[axis] + (gauge->is_ball ? 0 : moved);
            on_axis[axis] += part * part;
        }
    }
    double sum = on_axis[0] + on_axis[1] + on_axis[2];
    double most = on_axis[0] > on_axis[1] ? on_axis[0] : on_axis[1];
    most = most > on_axis[2] ? most : on_axis[2];
    if (gauge->is_ball) {
        // A small turn moves no point of a ball further than the root of half that sum.
        double distance = sqrt(at_joint) + sqrt(most > sum / 2 ? most : sum / 2);
        most = distance * distance;
    }
    return isnan(sum + at_joint) ? INFINITY : most;
}

// The matrices of the source's pose, worked out in double precision.
static void place_exactly(const Gauge *gauge, const animc_transform *pose, Affine *scratch,
                          animc_matrix *matrices) {
    for (size_t i = 0; i < gauge->set->bones.count; i++) {
        uint32_t number = gauge->order[i];
        const ClipBone *bone = &gauge->set->bones.items[number];
        scratch[number] = affine_of(&pose[number], bone->joint);
        if (bone->parent != NAME_NONE) {
            scratch[number] = affine_multiply(&scratch[bone->parent], &scratch[number]);
        }
        for (size_t at = 0; at < 12; at++) {
            matrices[number].m[at / 4][at % 4] = (float)scratch[number].m[at / 4][at % 4];
        }
    }
}

// ---- A whole clip, through the runtime ----

// Matrices ignore a rotation's length, but blends and crowds rely on it.
static bool is_unit(const float *q) {
    const float nearness = 0.001F;
    return fabsf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) < nearness;
}

void gauge_measure(const Gauge *gauge, const Clip *clip, const Timeline *timeline,
                   const animc_clip *played, CodedClip *coded) {
    Arena *arena = arena_create();
    size_t count = gauge->set->bones.count;
    animc_transform *pose = ARENA_ARRAY(arena, animc_transform, count);
    Affine *scratch = ARENA_ARRAY(arena, Affine, count);
    animc_matrix *wanted = ARENA_ARRAY(arena, animc_matrix, count);
    animc_matrix *got = ARENA_ARRAY(arena, animc_matrix, count);
    double worst[2] = {0, 0}; // on the times, and between them
    for (size_t half = 0; half + 1 < 2 * timeline->count; half++) {
        const float *times = timeline->times + half / 2;
        float time = half % 2 == 0 ? times[0] : times[0] / 2 + times[1] / 2;
        clip_pose_at(gauge->set, clip, time, pose);
        place_exactly(gauge, pose, scratch, wanted);
        animc_clip_sample(gauge->skeleton, played, time, pose);
        animc_clip_matrices(gauge->skeleton, pose, got);
        for (uint32_t bone = 0; bone < count; bone++) {
            double error = squared_error(gauge, bone, &wanted[bone], &got[bone]);
            if (half % 2 == 0 && played->tracks != NULL &&
                played->tracks[0] == ANIMC_TRACKS_CODED) {
                error = is_unit(pose[bone].rotation) ? error : INFINITY;
            }
            worst[half % 2] = error > worst[half % 2] ? error : worst[half % 2];
        }
    }
    coded->error = sqrt(worst[0]);
    coded->error_between = sqrt(worst[1]);
    arena_destroy(arena);
}

// ---- The meter ----

// One bone at one time.
typedef struct Cell {
    animc_transform pose;
    animc_matrix local;
    animc_matrix world;
    animc_matrix wanted;
} Cell;

typedef struct MeteredBone {
    Sample *source[CLIP_CHANNEL_COUNT]; // NULL for a channel without a track
    double span;                        // from its joint to the farthest point that it carries
    double parent_scale;                // the largest stretch of its parent's space
    size_t last_failure;                // the time that last refused a try, which is asked first
} MeteredBone;

struct Meter {
    const Gauge *gauge;
    size_t time_count;
    Cell *cells; // time by time, each in the gauge's order
    MeteredBone *bones;
    animc_matrix *trial; // in the gauge's order
};

static Cell *cells_at(const Meter *meter, size_t time) {
    return meter->cells + time * meter->gauge->set->bones.count;
}

static double joint_distance(const Gauge *gauge, const animc_matrix *world, uint32_t a,
                             uint32_t b) {
    const float *from = gauge->set->bones.items[a].joint;
    const float *to = gauge->set->bones.items[b].joint;
    double square = 0;
    for (size_t row = 0; row < 3; row++) {
        double apart = (double)world[a].m[row][3] - world[b].m[row][3];
        for (size_t axis = 0; axis < 3; axis++) {
            apart += (double)world[a].m[row][axis] * from[axis] -
                     (double)world[b].m[row][axis] * to[axis];
        }
        square += apart * apart;
    }
    return sqrt(square);
}

static double largest_stretch(const animc_matrix *matrix) {
    double most = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        double square = 0;
        for (size_t row = 0; row < 3; row++) {
            square += (double)matrix->m[row][axis] * matrix->m[row][axis];
        }
        most = fmax(most, square);
    }
    return sqrt(most);
}

static void widen_spans(Meter *meter, const animc_matrix *world) {
    const Gauge *gauge = meter->gauge;
    for (size_t i = gauge->set->bones.count; i-- > 0;) {
        uint32_t number = gauge->order[i];
        uint32_t parent = gauge->set->bones.items[number].parent;
        MeteredBone *bone = &meter->bones[number];
        bone->span = fmax(bone->span, gauge->reach[number]);
        bone->parent_scale =
            fmax(bone->parent_scale, parent != NAME_NONE ? largest_stretch(&world[parent]) : 1);
        if (parent != NAME_NONE) {
            double span = bone->span + joint_distance(gauge, world, number, parent);
            meter->bones[parent].span = fmax(meter->bones[parent].span, span);
        }
    }
}

Meter *meter_new(Arena *arena, const Gauge *gauge, const Clip *clip, const Timeline *timeline) {
    size_t count = gauge->set->bones.count;
    Meter *meter = ARENA_NEW(arena, Meter);
    *meter = (Meter){.gauge = gauge,
                     .time_count = timeline->count,
                     .cells = ARENA_ARRAY(arena, Cell, timeline->count * count),
                     .bones = ARENA_ARRAY(arena, MeteredBone, count),
                     .trial = ARENA_ARRAY(arena, animc_matrix, count)};
    for (const ClipTrack *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        meter->bones[track->bone].source[track->channel] =
            ARENA_ARRAY(arena, Sample, timeline->count);
    }
    animc_transform *pose = ARENA_ARRAY(arena, animc_transform, count);
    Affine *scratch = ARENA_ARRAY(arena, Affine, count);
    for (size_t time = 0; time < timeline->count; time++) {
        clip_pose_at(gauge->set, clip, timeline->times[time], pose);
        place_exactly(gauge, pose, scratch, meter->trial);
        widen_spans(meter, meter->trial);
        for (size_t bone = 0; bone < count; bone++) {
            cells_at(meter, time)[gauge->position[bone]].wanted = meter->trial[bone];
            for (ClipChannel channel = CLIP_ROTATION; channel < CLIP_CHANNEL_COUNT; channel++) {
                if (meter->bones[bone].source[channel] != NULL) {
                    memcpy(meter->bones[bone].source[channel][time],
                           clip_channel_of(&pose[bone], channel),
                           clip_channel_width(channel) * sizeof(float));
                }
            }
        }
    }
    return meter;
}

const Sample *meter_source(const Meter *meter, uint32_t bone, ClipChannel channel) {
    return (const Sample *)meter->bones[bone].source[channel];
}

double meter_leverage(const Meter *meter, uint32_t bone, ClipChannel channel) {
    const MeteredBone *metered = &meter->bones[bone];
    if (channel != CLIP_SCALE) {
        return channel == CLIP_ROTATION ? metered->span : metered->parent_scale;
    }
    double scale = 0;
    for (size_t i = 0; i < 3 * meter->time_count; i++) {
        scale = fmax(scale, fabs((double)metered->source[CLIP_SCALE][i / 3][i % 3]));
    }
    return scale > 0 ? metered->span / scale : metered->span;
}

void meter_reset(Meter *meter) {
    const Gauge *gauge = meter->gauge;
    for (size_t time = 0; time < meter->time_count; time++) {
        for (size_t i = 0; i < gauge->set->bones.count; i++) {
            cells_at(meter, time)[i].pose = gauge->set->bones.items[gauge->order[i]].rest;
        }
    }
}

static void set_channel(animc_transform *pose, ClipChannel channel, const float *value) {
    if (channel == CLIP_ROTATION) {
        memcpy(pose->rotation, value, sizeof pose->rotation);
    } else {
        memcpy(channel == CLIP_SCALE ? pose->scale : pose->translation, value, sizeof pose->scale);
    }
}

void meter_set(Meter *meter, uint32_t bone, ClipChannel channel, const Sample *values) {
    for (size_t time = 0; time < meter->time_count; time++) {
        set_channel(&cells_at(meter, time)[meter->gauge->position[bone]].pose, channel,
                    values[time]);
    }
}

static void local_matrix(const ClipBone *bone, const animc_transform *pose, animc_matrix *out) {
    const animc_joint root = {0, ANIMC_NO_BONE, {bone->joint[0], bone->joint[1], bone->joint[2]}};
    animc_clip_matrices(&(animc_skeleton){.bone_count = 1, .joints = &root}, pose, out);
}

// Places the bones from position `first` to before `end` in the meter's trial matrices, the first
// of them by `local`. Returns their largest squared error, or the first one above `limit`.
static double place_branch(const Meter *meter, const Cell *cells, size_t first, size_t end,
                           const animc_matrix *local, double limit) {
    const Gauge *gauge = meter->gauge;
    double worst = 0;
    for (size_t i = first; i < end && worst <= limit; i++) {
        uint32_t parent = gauge->set->bones.items[gauge->order[i]].parent;
        const animc_matrix *own = i == first ? local : &cells[i].local;
        if (parent == NAME_NONE) {
            meter->trial[i] = *own;
        } else {
            size_t above = gauge->position[parent];
            animc_matrix_multiply(i == first ? &cells[above].world : &meter->trial[above], own,
                                  &meter->trial[i]);
        }
        double error = squared_error(gauge, gauge->order[i], &cells[i].wanted, &meter->trial[i]);
        worst = error > worst ? error : worst;
    }
    return worst;
}

double meter_error(Meter *meter) {
    const Gauge *gauge = meter->gauge;
    size_t count = gauge->set->bones.count;
    double worst = 0;
    for (size_t time = 0; time < meter->time_count; time++) {
        Cell *cells = cells_at(meter, time);
        for (size_t i = 0; i < count; i++) {
            local_matrix(&gauge->set->bones.items[gauge->order[i]], &cells[i].pose,
                         &cells[i].local);
        }
        worst = fmax(worst, place_branch(meter, cells, 0, count, &cells[0].local, INFINITY));
        for (size_t i = 0; i < count; i++) {
            cells[i].world = meter->trial[i];
        }
    }
    return sqrt(worst);
}

bool meter_try(Meter *meter, uint32_t bone, ClipChannel channel, const Sample *values, double limit,
               uint64_t *work) {
    const ClipBone *source = &meter->gauge->set->bones.items[bone];
    size_t first = meter->gauge->position[bone];
    size_t end = first + meter->gauge->size[bone];
    size_t *last_failure = &meter->bones[bone].last_failure;
    for (size_t i = 0; i < meter->time_count; i++) {
        size_t time = (*last_failure + i) % meter->time_count;
        const Cell *cells = cells_at(meter, time);
        animc_transform pose = cells[first].pose;
        animc_matrix local;
        set_channel(&pose, channel, values[time]);
        local_matrix(source, &pose, &local);
        *work += end - first;
        if (place_branch(meter, cells, first, end, &local, limit * limit) > limit * limit) {
            *last_failure = time;
            return false;
        }
    }
    for (size_t time = 0; time < meter->time_count; time++) {
        Cell *cells = cells_at(meter, time);
        set_channel(&cells[first].pose, channel, values[time]);
        local_matrix(source, &cells[first].pose, &cells[first].local);
        place_branch(meter, cells, first, end, &cells[first].local, INFINITY);
        for (size_t i = first; i < end; i++) {
            cells[i].world = meter->trial[i];
        }
    }
    return true;
}
