// Encodes splines. Each channel gets a ladder with a rung for each spacing of control points and
// each width of a point, and one on which it stands still.
#include "animc_float.h"
#include "clip/compress/dense.h"
#include "clip/compress/fit.h"
#include "clip/space.h"

#include <math.h>

// Rung.choices has these. A width of 0 stands still.
enum { CHOICE_BASIS, CHOICE_WIDTH };

// What a channel costs apart from its points: its layout and pace, and an axis.
enum { CHANNEL_BITS = 8 * (4 + 4 + 6) };

// With a control point for nearly every frame, a curve would swing wide between the frames.
#define MOST_CURVED_SEGMENTS 0.8
// Each spacing of control points is so much wider than the last.
#define SPACING_GROWTH 1.1

#define LARGEST_FIRST_BYTE (UINT32_MAX >> ANIMC_SPLINE_BYTE_SHIFT)

// A turn's axis, or a part.
typedef struct Channel {
    const DenseTrack *dense;
    size_t column;
    int16_t axis[3];
    double *values; // by time; for a turn, in lengths of `axis`
    double weight;  // from those to radians or units
    // What the rung `decoded_rung` makes of them.
    double *decoded;
    const Rung *decoded_rung;
} Channel;

typedef struct SplineForm {
    const Encoding *job;
    VEC(Basis) bases;      // the curved ones, and then the straight; each from fine to coarse
    VEC(Channel) channels; // one for each ladder
    double *points;        // room for any basis
    double *rounded;
} SplineForm;

// How a channel's points are stored: each is `origin` plus a whole number of steps.
typedef struct Scale {
    double origin;
    float step;
} Scale;

// ---- One channel ----

// A step keeps only the upper half of its float, so it is rounded up to the next such number.
static Scale scale_of(const double *points, size_t count, unsigned width) {
    double least = points[0];
    double most = points[0];
    for (size_t i = 1; i < count; i++) {
        least = points[i] < least ? points[i] : least;
        most = points[i] > most ? points[i] : most;
    }
    if (width == 0) {
        return (Scale){least / 2 + most / 2, 0};
    }
    double step = fmin(1e30, fmax(1e-30, (most - least) / ((UINT32_C(1) << width) - 1)));
    uint32_t bits = f_bits((float)step) + ANIMC_SPLINE_SEGMENTS_MASK;
    return (Scale){least, f_from_bits(bits & ~ANIMC_SPLINE_SEGMENTS_MASK)};
}

static uint32_t steps_of(Scale scale, unsigned width, double point) {
    double steps = (point - scale.origin) / scale.step + 0.5;
    uint32_t most = (UINT32_C(1) << width) - 1;
    return steps < most ? (uint32_t)steps : most;
}

// Leaves the points in form->points.
static Scale fit_rung(const SplineForm *form, const Channel *channel, const Rung *rung) {
    if (rung->choices[CHOICE_WIDTH] == 0) {
        return scale_of(channel->values, form->job->timeline->count, 0);
    }
    const Basis *basis = &form->bases.items[rung->choices[CHOICE_BASIS]];
    basis_fit(basis, channel->values, form->points);
    return scale_of(form->points, basis->point_count, rung->choices[CHOICE_WIDTH]);
}

// From form->points to form->rounded.
static void round_points(const SplineForm *form, const Basis *basis, Scale scale, unsigned width) {
    for (size_t i = 0; i < basis->point_count; i++) {
        form->rounded[i] =
            scale.origin + (double)scale.step * steps_of(scale, width, form->points[i]);
    }
}

static double error_of(const Channel *channel, const Basis *basis, const double *points) {
    double worst = 0;
    for (size_t time = 0; time < basis->time_count; time++) {
        double apart = fabs(basis_value(basis, points, time) - channel->values[time]);
        worst = apart > worst ? apart : worst;
    }
    return worst * channel->weight;
}

// Adds the widths whose error is below `limit`, until the spacing and not the width sets the error.
static void offer_widths(const SplineForm *form, const Channel *channel, uint32_t number,
                         double limit, Rungs *rungs) {
    const Basis *basis = &form->bases.items[number];
    basis_fit(basis, channel->values, form->points);
    double fit_error = error_of(channel, basis, form->points);
    double range = scale_of(form->points, basis->point_count, 1).step * channel->weight;
    unsigned widest =
        basis->is_curved ? ANIMC_SPLINE_MOST_CURVED_BITS : ANIMC_SPLINE_MOST_STRAIGHT_BITS;
    for (unsigned width = 1; width <= widest && fit_error < limit; width++) {
        double step = range / ((UINT32_C(1) << width) - 1);
        if (step > 4 * limit) {
            continue;
        }
        round_points(form, basis, scale_of(form->points, basis->point_count, width), width);
        uint32_t bytes = (uint32_t)(basis->point_count * width + 7) / 8;
        Rung rung = {
            CHANNEL_BITS + 8 * bytes, error_of(channel, basis, form->rounded), {number, width}};
        VEC_PUSH(form->job->arena, rungs, rung);
        if (step < fit_error / 2 || step < limit * SEARCH_FINEST_SHARE) {
            return;
        }
    }
}

static Rungs offer_rungs(const SplineForm *form, const Channel *channel) {
    const Encoding *job = form->job;
    const ClipTrack *track = channel->dense->track;
    double limit = job->limit / meter_leverage(job->meter, track->bone, track->channel);
    double middle = scale_of(channel->values, job->timeline->count, 0).origin;
    Rung still = {0};
    for (size_t time = 0; time < job->timeline->count; time++) {
        still.error = fmax(still.error, fabs(channel->values[time] - middle) * channel->weight);
    }
    Rungs rungs = {0};
    VEC_PUSH(job->arena, &rungs, still);
    for (uint32_t i = 0; i < form->bases.count && still.error > limit * SEARCH_FINEST_SHARE; i++) {
        offer_widths(form, channel, i, limit, &rungs);
    }
    return rungs;
}

// ---- Setting up ----

static void add_bases(SplineForm *form) {
    enum { MOST_FRAMES_A_KEY = 8 };
    Arena *arena = form->job->arena;
    const Timeline *timeline = form->job->timeline;
    for (uint32_t segments = (uint32_t)(timeline->segments * MOST_CURVED_SEGMENTS); segments > 0;
         segments = (uint32_t)(segments / SPACING_GROWTH)) {
        VEC_PUSH(arena, &form->bases, basis_new(arena, timeline, segments, true));
    }
    // Straight lines fit where they join on the source's keys, which may skip frames.
    for (uint32_t frames = 1; frames <= MOST_FRAMES_A_KEY; frames++) {
        if (timeline->segments % frames == 0) {
            VEC_PUSH(arena, &form->bases,
                     basis_new(arena, timeline, timeline->segments / frames, false));
        }
    }
    size_t room = timeline->segments + 2 + BASIS_SPARE_POINTS;
    form->points = ARENA_ARRAY(arena, double, room);
    form->rounded = ARENA_ARRAY(arena, double, room);
}

// The axes are stored rounded, so a point's coordinates come from the inverse of what is stored.
static void turn_to_own_axes(const Encoding *job, const DenseTrack *dense, Channel channels[3]) {
    size_t count = job->timeline->count;
    double axes[3][3];
    Affine stored = {0};
    fit_principal_axes(dense->columns, count, axes);
    for (size_t i = 0; i < 3; i++) {
        for (size_t part = 0; part < 3; part++) {
            channels[i].axis[part] = (int16_t)round(axes[i][part] * INT16_MAX);
            stored.m[part][i] = channels[i].axis[part];
        }
    }
    Affine inverse = affine_inverse(&stored);
    double least_square = INFINITY;
    for (size_t time = 0; time < count; time++) {
        double point[3] = {dense->columns[0][time], dense->columns[1][time],
                           dense->columns[2][time]};
        least_square =
            fmin(least_square, point[0] * point[0] + point[1] * point[1] + point[2] * point[2]);
        affine_direction(&inverse, point, point);
        for (size_t i = 0; i < 3; i++) {
            channels[i].values[time] = point[i];
        }
    }
    for (size_t i = 0; i < 3; i++) {
        channels[i].weight = INT16_MAX * RADIANS_FOR_EACH_PART / (1 + least_square);
    }
}

static void add_channels(SplineForm *form, const DenseTrack *dense, Search *search) {
    const Encoding *job = form->job;
    Channel channels[4] = {0};
    for (size_t i = 0; i < dense->width; i++) {
        channels[i] = (Channel){.dense = dense,
                                .column = i,
                                .values = arena_copy(job->arena, dense->columns[i],
                                                     job->timeline->count, sizeof(double)),
                                .weight = dense->track->channel == CLIP_ROTATION ? 2 : 1,
                                .decoded = ARENA_ARRAY(job->arena, double, job->timeline->count)};
    }
    if (dense->is_turn) {
        turn_to_own_axes(job, dense, channels);
    }
    for (size_t i = 0; i < dense->width; i++) {
        VEC_PUSH(job->arena, &form->channels, channels[i]);
        VEC_PUSH(job->arena, &search->ladders,
                 (Ladder){.track = dense->track, .rungs = offer_rungs(form, &channels[i])});
    }
}

// ---- Decoding, for the search ----

static void decode_channel(const SplineForm *form, Channel *channel, const Rung *rung) {
    if (channel->decoded_rung == rung) {
        return;
    }
    const Basis *basis = &form->bases.items[rung->choices[CHOICE_BASIS]];
    unsigned width = rung->choices[CHOICE_WIDTH];
    Scale scale = fit_rung(form, channel, rung);
    if (width > 0) {
        round_points(form, basis, scale, width);
    }
    for (size_t time = 0; time < basis->time_count; time++) {
        channel->decoded[time] = width > 0 ? basis_value(basis, form->rounded, time) : scale.origin;
    }
    channel->decoded_rung = rung;
}

static void decode_track(const Search *search, size_t ladder, Sample *values) {
    const SplineForm *form = search->form;
    size_t first = ladder - form->channels.items[ladder].column;
    Channel *channels = &form->channels.items[first];
    const DenseTrack *dense = channels->dense;
    for (size_t i = 0; i < dense->width; i++) {
        decode_channel(form, &channels[i], ladder_rung(&search->ladders.items[first + i]));
    }
    for (size_t time = 0; time < search->timeline->count; time++) {
        double columns[4] = {0};
        for (size_t i = 0; i < dense->width; i++) {
            double value = channels[i].decoded[time];
            for (size_t axis = 0; axis < 3 && dense->is_turn; axis++) {
                columns[axis] += value * channels[i].axis[axis];
            }
            columns[i] = dense->is_turn ? columns[i] : value;
        }
        dense_value(dense, columns, values[time]);
    }
}

// ---- Writing ----

typedef VEC(size_t) ChannelList;

// The channels to store: the turns' first, second and third axes, and then the parts.
typedef struct SplineOrder {
    ChannelList lists[4];
    DenseList targets;
} SplineOrder;

static bool moves(const Search *search, size_t channel) {
    return ladder_rung(&search->ladders.items[channel])->choices[CHOICE_WIDTH] > 0;
}

static double origin_of(const Search *search, size_t channel) {
    const SplineForm *form = search->form;
    const Rung *rung = ladder_rung(&search->ladders.items[channel]);
    return fit_rung(form, &form->channels.items[channel], rung).origin;
}

static void order_turn(const Search *search, size_t first, SplineOrder *order) {
    const Channel *channels = ((const SplineForm *)search->form)->channels.items;
    double origin[3] = {0};
    size_t stored = 0;
    for (size_t i = first; i < first + 3; i++) {
        double along = origin_of(search, i);
        for (size_t axis = 0; axis < 3; axis++) {
            origin[axis] += along * channels[i].axis[axis];
        }
        if (moves(search, i)) {
            ChannelList *list = &order->lists[stored++];
            VEC_PUSH(search->arena, list, i);
        }
    }
    dense_add_turn(search->arena, &order->targets, channels[first].dense,
                   (float[]){(float)origin[0], (float)origin[1], (float)origin[2]});
}

static SplineOrder order_channels(const Search *search) {
    const SplineForm *form = search->form;
    const Channel *channels = form->channels.items;
    SplineOrder order = {0};
    for (int axes = 3; axes >= 0; axes--) {
        for (size_t i = 0; i < form->channels.count; i += channels[i].dense->width) {
            if (channels[i].dense->is_turn &&
                moves(search, i) + moves(search, i + 1) + moves(search, i + 2) == axes) {
                order_turn(search, i, &order);
            }
        }
    }
    for (size_t i = 0; i < form->channels.count; i++) {
        const Channel *part = &channels[i];
        float origin = part->dense->is_turn ? 0 : float_within_range(origin_of(search, i));
        if (!part->dense->is_turn &&
            (moves(search, i) || !dense_is_at_rest(form->job, part->dense, part->column, origin))) {
            dense_add_part(search->arena, &order.targets, part->dense, part->column, origin);
            VEC_PUSH(search->arena, &order.lists[3], i);
        }
    }
    return order;
}

typedef struct SplineArrays {
    VEC(uint32_t) layouts;
    VEC(uint32_t) paces;
    VEC(int16_t) axes;
    BitStream points;
} SplineArrays;

static void write_channel(const Search *search, size_t number, SplineArrays *arrays) {
    const SplineForm *form = search->form;
    const Rung *rung = ladder_rung(&search->ladders.items[number]);
    const Basis *basis = &form->bases.items[rung->choices[CHOICE_BASIS]];
    unsigned width = rung->choices[CHOICE_WIDTH];
    Scale scale = fit_rung(form, &form->channels.items[number], rung);
    VEC_PUSH(search->arena, &arrays->layouts,
             ANIMC_SPLINE_LAYOUT(arrays->points.bytes.count, width, basis->is_curved ? 1U : 0U));
    VEC_PUSH(search->arena, &arrays->paces,
             ANIMC_SPLINE_PACE(f_bits(scale.step) >> ANIMC_SPLINE_STEP_SHIFT, basis->segments));
    for (size_t i = 0; i < basis->point_count && width > 0; i++) {
        bits_put(search->arena, &arrays->points, steps_of(scale, width, form->points[i]), width);
    }
    arrays->points.length = 8 * arrays->points.bytes.count;
}

static SplineArrays write_channels(const Search *search, const SplineOrder *order) {
    const SplineForm *form = search->form;
    SplineArrays arrays = {0};
    for (const ChannelList *list = order->lists; list < order->lists + 4; list++) {
        for (size_t i = 0; i < list->count; i++) {
            write_channel(search, list->items[i], &arrays);
        }
    }
    for (size_t axis = 0; axis < 3; axis++) {
        for (const ChannelList *list = order->lists; list < order->lists + 3; list++) {
            for (size_t i = 0; i < list->count; i++) {
                VEC_PUSH(search->arena, &arrays.axes,
                         form->channels.items[list->items[i]].axis[axis]);
            }
        }
    }
    return arrays;
}

static bool write_clip(const Encoding *job, const Search *search, Arena *out, CodedClip *coded) {
    const SplineOrder order = order_channels(search);
    const SplineArrays arrays = write_channels(search, &order);
    size_t bytes = arrays.points.bytes.count;
    if (arrays.layouts.count == 0 || bytes > LARGEST_FIRST_BYTE) {
        return false;
    }
    animc_splines *clip = ARENA_NEW(out, animc_splines);
    *coded = (CodedClip){.form = CLIP_FORM_SPLINES,
                         .codec = &clip->codec,
                         .stream_length = bytes + ANIMC_SPLINE_PADDING,
                         .bytes = SPLINES_BYTES};
    clip->codec = (animc_codec){ANIMC_TRACKS_CODED, animc_splines_decode};
    clip->targets = dense_targets(job, &order.targets, out, coded);
    for (size_t axis = 0; axis < 3; axis++) {
        clip->axis_counts[axis] = (uint16_t)order.lists[axis].count;
    }
    clip->layouts = coded_array(out, coded, arrays.layouts.items, arrays.layouts.count,
                                sizeof(uint32_t), ANIMC_CODED_PADDING);
    clip->paces = coded_array(out, coded, arrays.paces.items, arrays.paces.count, sizeof(uint32_t),
                              ANIMC_CODED_PADDING);
    clip->axes = coded_array(out, coded, arrays.axes.items, arrays.axes.count, sizeof(int16_t),
                             ANIMC_CODED_PADDING);
    clip->points =
        coded_array(out, coded, arrays.points.bytes.items, bytes, 1, ANIMC_SPLINE_PADDING);
    return true;
}

bool encode_splines(const Encoding *job, Arena *out, CodedClip *coded) {
    const DenseTrack *tracks = dense_tracks(job);
    if (tracks == NULL) {
        return false;
    }
    SplineForm form = {.job = job};
    Search search = {.arena = job->arena,
                     .meter = job->meter,
                     .timeline = job->timeline,
                     .decode = decode_track,
                     .form = &form};
    add_bases(&form);
    for (size_t i = 0; i < job->track_count; i++) {
        add_channels(&form, &tracks[i], &search);
    }
    return search_run(&search, job->limit) && write_clip(job, &search, out, coded);
}
