// Chooses between a turn and parts for each track, and lists them. See dense.h.
#include "clip/compress/dense.h"

#include "clip/space.h"

#include <math.h>

// A rotation's stereographic parts grow without bound towards a full turn. Past this w, which is
// two thirds of a turn from none, it is stored as its own four floats.
#define LEAST_W_OF_A_TURN (-0.5)

// Whether to take q or -q on each time, so that the rotation never jumps and w stays high.
// Returns the least w.
static double find_signs(const Sample *rotations, size_t count, double *signs) {
    double least = 1;
    double most = -1;
    for (size_t i = 0; i < count; i++) {
        bool flips = i > 0 && quaternion_dot(quaternion_of(rotations[i - 1]),
                                             quaternion_of(rotations[i])) < 0;
        signs[i] = i == 0 ? 1 : flips ? -signs[i - 1] : signs[i - 1];
        least = fmin(least, signs[i] * rotations[i][3]);
        most = fmax(most, signs[i] * rotations[i][3]);
    }
    for (size_t i = 0; i < count && -most > least; i++) {
        signs[i] = -signs[i];
    }
    return fmax(least, -most);
}

static DenseTrack dense_track(const Encoding *job, const ClipTrack *track, double *signs) {
    size_t count = job->timeline->count;
    const Sample *source = meter_source(job->meter, track->bone, track->channel);
    bool is_rotation = track->channel == CLIP_ROTATION;
    DenseTrack dense = {.track = track};
    dense.is_turn = is_rotation && find_signs(source, count, signs) > LEAST_W_OF_A_TURN;
    dense.width = dense.is_turn ? 3 : clip_channel_width(track->channel);
    for (size_t column = 0; column < dense.width; column++) {
        dense.columns[column] = ARENA_ARRAY(job->arena, double, count);
    }
    for (size_t i = 0; i < count; i++) {
        double values[4] = {source[i][0], source[i][1], source[i][2], source[i][3]};
        if (dense.is_turn) {
            stereographic_of(source[i], signs[i], values);
        }
        for (size_t column = 0; column < dense.width; column++) {
            dense.columns[column][i] = values[column] * (dense.width == 4 ? signs[i] : 1);
        }
    }
    return dense;
}

DenseTrack *dense_tracks(const Encoding *job) {
    DenseTrack *tracks = ARENA_ARRAY(job->arena, DenseTrack, job->track_count);
    double *signs = ARENA_ARRAY(job->arena, double, job->timeline->count);
    size_t parts = 0;
    for (size_t i = 0; i < job->track_count; i++) {
        tracks[i] = dense_track(job, &job->tracks[i], signs);
        parts += tracks[i].is_turn ? 0 : tracks[i].width;
    }
    return parts <= UINT16_MAX ? tracks : NULL;
}

void dense_value(const DenseTrack *dense, const double *columns, float *value) {
    if (dense->is_turn) {
        stereographic_to_rotation(columns, value);
        return;
    }
    for (size_t i = 0; i < dense->width; i++) {
        value[i] = float_within_range(columns[i]);
    }
}

void dense_add_turn(Arena *arena, DenseList *list, const DenseTrack *dense, const float origin[3]) {
    VEC_PUSH(arena, &list->turns, (uint16_t)dense->track->bone);
    for (size_t axis = 0; axis < 3; axis++) {
        VEC_PUSH(arena, &list->turn_origins[axis], origin[axis] + 0.0F);
    }
}

void dense_add_part(Arena *arena, DenseList *list, const DenseTrack *dense, size_t column,
                    float origin) {
    static const size_t firsts[] = {ANIMC_PART_ROTATION, ANIMC_PART_TRANSLATION, ANIMC_PART_SCALE};
    const ClipTrack *track = dense->track;
    VEC_PUSH(arena, &list->parts, (uint16_t)track->bone);
    VEC_PUSH(arena, &list->parts, (uint16_t)(firsts[track->channel] + column));
    VEC_PUSH(arena, &list->part_origins, origin + 0.0F);
    if (track->channel == CLIP_ROTATION && column == 0) {
        VEC_PUSH(arena, &list->spinning, (uint16_t)track->bone);
    }
}

bool dense_is_at_rest(const Encoding *job, const DenseTrack *dense, size_t column, float value) {
    const ClipTrack *track = dense->track;
    const animc_transform *rest = &job->set->bones.items[track->bone].rest;
    return track->channel != CLIP_ROTATION &&
           clip_channel_of(rest, track->channel)[column] == value;
}

#define APPEND_ALL(arena, to, from)                                                                \
    for (size_t item = 0; item < (from).count; item++) {                                           \
        VEC_PUSH(arena, to, (from).items[item]);                                                   \
    }

animc_dense_targets dense_targets(const Encoding *job, const DenseList *list, Arena *out,
                                  CodedClip *coded) {
    VEC(uint16_t) numbers = {0};
    VEC(float) origins = {0};
    APPEND_ALL(job->arena, &numbers, list->turns)
    APPEND_ALL(job->arena, &numbers, list->parts)
    APPEND_ALL(job->arena, &numbers, list->spinning)
    for (size_t axis = 0; axis < 3; axis++) {
        APPEND_ALL(job->arena, &origins, list->turn_origins[axis])
    }
    APPEND_ALL(job->arena, &origins, list->part_origins)
    animc_dense_targets targets = {.turn_count = (uint16_t)list->turns.count,
                                   .part_count = (uint16_t)list->part_origins.count,
                                   .spinning_count = (uint16_t)list->spinning.count,
                                   .end = job->timeline->end};
    targets.list = coded_array(out, coded, numbers.items, numbers.count, sizeof(uint16_t), 0);
    targets.origins =
        coded_array(out, coded, origins.items, origins.count, sizeof(float), ANIMC_CODED_PADDING);
    return targets;
}
