// Encodes flat frames: every column on every frame in 16 bits, scaled to the column's range. There
// is nothing to choose, so there is no search.
#include "clip/compress/dense.h"
#include "clip/space.h"

#include <math.h>

typedef struct FlatColumn {
    const double *values;
    float origin;
    float step; // 0 if it never moves
} FlatColumn;

typedef VEC(FlatColumn) FlatColumns;

static FlatColumn column_of(const double *values, size_t count) {
    double least = values[0];
    double most = values[0];
    for (size_t i = 0; i < count; i++) {
        least = fmin(least, values[i]);
        most = fmax(most, values[i]);
    }
    return (FlatColumn){values, float_within_range(least / 2 + most / 2),
                        (float)((most - least) / (2 * INT16_MAX))};
}

// The turns that move come first.
static size_t add_turns(const Encoding *job, const DenseTrack *tracks, DenseList *list,
                        FlatColumns columns[3]) {
    size_t moving = 0;
    for (int wants_still = 0; wants_still < 2; wants_still++) {
        for (const DenseTrack *dense = tracks; dense < tracks + job->track_count; dense++) {
            FlatColumn own[3] = {0};
            for (size_t axis = 0; axis < 3 && dense->is_turn; axis++) {
                own[axis] = column_of(dense->columns[axis], job->timeline->count);
            }
            bool is_still = own[0].step == 0 && own[1].step == 0 && own[2].step == 0;
            if (!dense->is_turn || is_still != wants_still) {
                continue;
            }
            dense_add_turn(job->arena, list, dense,
                           (float[]){own[0].origin, own[1].origin, own[2].origin});
            for (size_t axis = 0; axis < 3; axis++) {
                VEC_PUSH(job->arena, &columns[axis], own[axis]);
            }
            moving += !is_still;
        }
    }
    return moving;
}

static void add_parts(const Encoding *job, const DenseTrack *tracks, DenseList *list,
                      FlatColumns *columns) {
    for (const DenseTrack *dense = tracks; dense < tracks + job->track_count; dense++) {
        for (size_t i = 0; i < dense->width && !dense->is_turn; i++) {
            FlatColumn column = column_of(dense->columns[i], job->timeline->count);
            if (column.step != 0 || !dense_is_at_rest(job, dense, i, column.origin)) {
                dense_add_part(job->arena, list, dense, i, column.origin);
                VEC_PUSH(job->arena, columns, column);
            }
        }
    }
}

// The timeline's time for a frame. Frames are asked for in order, from the last answer on.
static size_t time_of_frame(const Timeline *timeline, size_t frame, size_t from) {
    double wanted = (double)frame * timeline->end / timeline->segments;
    while (from + 1 < timeline->count &&
           fabs(timeline->times[from + 1] - wanted) < fabs(timeline->times[from] - wanted)) {
        from++;
    }
    return from;
}

static int16_t quantised(const FlatColumn *column, size_t time) {
    double steps = column->step > 0 ? (column->values[time] - column->origin) / column->step : 0;
    return (int16_t)fmax(-INT16_MAX, fmin(INT16_MAX, round(steps)));
}

bool encode_flat_frames(const Encoding *job, Arena *out, CodedClip *coded) {
    const DenseTrack *tracks = dense_tracks(job);
    if (tracks == NULL) {
        return false;
    }
    DenseList list = {0};
    FlatColumns columns[4] = {0}; // every turn's x, every y, every z, and the parts
    size_t moving = add_turns(job, tracks, &list, columns);
    add_parts(job, tracks, &list, &columns[3]);
    if (moving + columns[3].count == 0) {
        return false;
    }
    VEC(float) steps = {0};
    VEC(int16_t) frames = {0};
    for (size_t kind = 0; kind < 4; kind++) {
        for (size_t i = 0; i < columns[kind].count; i++) {
            VEC_PUSH(job->arena, &steps, columns[kind].items[i].step);
        }
    }
    for (size_t frame = 0, time = 0; frame <= job->timeline->segments; frame++) {
        time = time_of_frame(job->timeline, frame, time);
        for (size_t kind = 0; kind < 4; kind++) {
            for (size_t i = 0; i < (kind < 3 ? moving : columns[kind].count); i++) {
                VEC_PUSH(job->arena, &frames, quantised(&columns[kind].items[i], time));
            }
        }
    }
    animc_flat_frames *clip = ARENA_NEW(out, animc_flat_frames);
    *coded = (CodedClip){.form = CLIP_FORM_FLAT,
                         .codec = &clip->codec,
                         .stream_length = frames.count + ANIMC_CODED_PADDING,
                         .bytes = FLAT_FRAMES_BYTES};
    clip->codec = (animc_codec){ANIMC_TRACKS_CODED, animc_flat_frames_decode};
    clip->targets = dense_targets(job, &list, out, coded);
    clip->moving_count = (uint16_t)moving;
    clip->segments = (uint16_t)job->timeline->segments;
    clip->steps =
        coded_array(out, coded, steps.items, steps.count, sizeof(float), ANIMC_CODED_PADDING);
    clip->frames =
        coded_array(out, coded, frames.items, frames.count, sizeof(int16_t), ANIMC_CODED_PADDING);
    return true;
}
