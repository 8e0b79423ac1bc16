// Encodes short keys. Each track gets a ladder with a rung for each selection of its keys and each
// precision, and one on which it is left at rest.
#include "animc_float.h"
#include "clip/compress/forms.h"
#include "clip/reduce.h"
#include "clip/space.h"

#include <math.h>
#include <string.h>

// Rung.choices has these.
enum { CHOICE_SELECTION, CHOICE_PRECISION };

enum {
    WIDEST_AXIS_CODE = (1 << ANIMC_SHORT_AXIS_BITS) - 1,
    WIDEST_WHOLE_TIME = 24,
    GROUP_BITS = 24, // about what a group costs apart from its times
    THINNINGS = 5,
};

typedef double Parts[3];

// Some of a track's keys.
typedef struct Selection {
    const ClipKey *keys;
    const Parts *parts; // by key: what is stored, before it is rounded
    size_t count;
    double error;
    uint32_t time_bits; // 0 for the author's own times, which other tracks are likely to share
} Selection;

typedef VEC(Selection) Selections;

typedef struct ShortForm {
    const Encoding *job;
    Selections *selections; // by track
    ClipKey *decoded;       // room for any track's keys
    unsigned bone_width;
} ShortForm;

// ---- Numbers ----

static unsigned precision_bits(ClipChannel channel) {
    return channel == CLIP_ROTATION ? ANIMC_SHORT_TURN_PRECISION_BITS
                                    : ANIMC_SHORT_VECTOR_PRECISION_BITS;
}

static double step_of(ClipChannel channel, uint32_t precision) {
    return f_from_bits(ANIMC_SHORT_STEP_BITS(channel == CLIP_ROTATION, precision));
}

static double weight_of(ClipChannel channel) {
    return channel == CLIP_ROTATION ? RADIANS_FOR_EACH_PART : 1;
}

// The code of the narrowest width that holds an axis's steps, or one above the widest.
static unsigned axis_code(const Selection *selection, size_t axis, double step) {
    double least = 0;
    double most = 0;
    for (size_t i = 0; i < selection->count; i++) {
        double value = selection->parts[i][axis];
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    least = rint(least / step);
    most = rint(most / step);
    unsigned code = least == 0 && most == 0 ? 0 : 1;
    while (code > 0 && code <= WIDEST_AXIS_CODE &&
           fmax(-least, most + 1) > UINT32_C(1) << (ANIMC_SHORT_WIDTH(code) - 1)) {
        code++;
    }
    return code;
}

// The width of the distances between whole times; 0 if they must be stored as floats.
static unsigned time_width(const ClipKey *keys, size_t count) {
    unsigned width = 1;
    for (size_t i = 0; i < count; i++) {
        float time = keys[i].time;
        if (time != floorf(time) || time < 0 || time >= (float)(1L << WIDEST_WHOLE_TIME)) {
            return 0;
        }
        unsigned needed = bits_needed((uint32_t)(time - (i > 0 ? keys[i - 1].time : 0)));
        width = needed > width ? needed : width;
    }
    return width;
}

// ---- Selections ----

static void parts_of(ClipChannel channel, const float *value, Parts parts) {
    if (channel == CLIP_ROTATION) {
        stereographic_of(value, value[3] < 0 ? -1 : 1, parts);
        return;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        parts[axis] = (double)value[axis] - (channel == CLIP_SCALE ? 1 : 0);
    }
}

static void value_of(ClipChannel channel, const Parts parts, float *value) {
    if (channel == CLIP_ROTATION) {
        stereographic_to_rotation(parts, value);
        return;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        value[axis] = float_within_range(parts[axis] + (channel == CLIP_SCALE ? 1 : 0));
    }
}

// In radians or units.
static double distance(ClipChannel channel, const float *a, const float *b) {
    double same_sign = 0;
    double other_sign = 0;
    for (size_t i = 0; i < clip_channel_width(channel); i++) {
        same_sign += ((double)a[i] - b[i]) * ((double)a[i] - b[i]);
        other_sign += ((double)a[i] + b[i]) * ((double)a[i] + b[i]);
    }
    return channel == CLIP_ROTATION ? 2 * sqrt(fmin(same_sign, other_sign)) : sqrt(same_sign);
}

static void play_keys(const Encoding *job, const ClipTrack *track, const ClipKey *keys,
                      size_t count, Sample *values) {
    const ClipTrack played = {track->bone, track->channel, keys, count};
    const float *rest = clip_channel_of(&job->set->bones.items[track->bone].rest, track->channel);
    for (size_t time = 0; time < job->timeline->count; time++) {
        if (count == 0) {
            memcpy(values[time], rest, clip_channel_width(track->channel) * sizeof(float));
        } else {
            clip_track_at(&played, job->timeline->times[time], values[time]);
        }
    }
}

static Selection selection_of(const Encoding *job, const ClipTrack *track, const ClipKey *keys,
                              size_t count, Sample *scratch) {
    Parts *parts = ARENA_ARRAY(job->arena, Parts, count);
    for (size_t i = 0; i < count; i++) {
        parts_of(track->channel, keys[i].value, parts[i]);
    }
    Selection selection = {.keys = keys, .parts = (const Parts *)parts, .count = count};
    const Sample *source = meter_source(job->meter, track->bone, track->channel);
    play_keys(job, track, keys, count, scratch);
    for (size_t time = 0; time < job->timeline->count; time++) {
        selection.error =
            fmax(selection.error, distance(track->channel, scratch[time], source[time]));
    }
    return selection;
}

// Thinning wants unit rotations and times that rise.
static bool prepare_thinning(ClipKey *keys, size_t count, ClipChannel channel) {
    bool rises = true;
    for (size_t i = 0; i < count; i++) {
        if (channel == CLIP_ROTATION) {
            quaternion_store(quaternion_of(keys[i].value), keys[i].value);
        }
        rises = rises && (i == 0 || keys[i].time > keys[i - 1].time);
    }
    return rises && count > 2;
}

// No key, the first alone, all that say something, and then ever fewer.
static Selections select_keys(const Encoding *job, const ClipTrack *track, double limit,
                              Sample *scratch) {
    Arena *arena = job->arena;
    ClipKey *all = arena_copy(arena, track->keys, track->key_count, sizeof *all);
    size_t count = clip_keys_drop_repeats(all, track->key_count);
    bool can_thin = prepare_thinning(all, count, track->channel);
    Selections list = {0};
    VEC_PUSH(arena, &list, selection_of(job, track, all, 0, scratch));
    VEC_PUSH(arena, &list, selection_of(job, track, all, 1, scratch));
    VEC_PUSH(arena, &list, selection_of(job, track, all, count, scratch));
    for (int level = THINNINGS; level > 0 && can_thin; level--) {
        ClipKey *keys = arena_copy(arena, all, count, sizeof *keys);
        double allowed = limit / (1 << level) / (track->channel == CLIP_ROTATION ? 2 : 1);
        size_t kept =
            clip_keys_thin_within(keys, count, track->channel, float_within_range(allowed));
        if (kept < VEC_LAST(&list).count) {
            Selection selection = selection_of(job, track, keys, kept, scratch);
            unsigned width = time_width(keys, kept);
            selection.time_bits = GROUP_BITS + (uint32_t)kept * (width > 0 ? width : 32);
            VEC_PUSH(arena, &list, selection);
        }
    }
    return list;
}

// ---- Rungs ----

// False if the steps are too fine for the values' size.
static bool price_rung(const ShortForm *form, ClipChannel channel, const Selection *selection,
                       Rung *rung) {
    double step = step_of(channel, rung->choices[CHOICE_PRECISION]);
    rung->bits = form->bone_width + precision_bits(channel) + selection->time_bits;
    for (size_t axis = 0; axis < 3; axis++) {
        unsigned code = axis_code(selection, axis, step);
        if (code > WIDEST_AXIS_CODE) {
            return false;
        }
        rung->bits += ANIMC_SHORT_AXIS_BITS + (uint32_t)selection->count * ANIMC_SHORT_WIDTH(code);
    }
    double worst = 0;
    for (size_t i = 0; i < selection->count; i++) {
        double square = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            double part = selection->parts[i][axis];
            square += (part - rint(part / step) * step) * (part - rint(part / step) * step);
        }
        worst = square > worst ? square : worst;
    }
    double weight = weight_of(channel);
    rung->error = sqrt(selection->error * selection->error + worst * weight * weight);
    return true;
}

static Rungs offer_rungs(const ShortForm *form, ClipChannel channel, const Selections *list,
                         double limit) {
    Rungs rungs = {0};
    VEC_PUSH(form->job->arena, &rungs, (Rung){.error = list->items[0].error});
    for (uint32_t i = 1; i < list->count; i++) {
        const Selection *selection = &list->items[i];
        for (uint32_t precision = 0; precision >> precision_bits(channel) == 0; precision++) {
            double step = step_of(channel, precision) * weight_of(channel);
            Rung rung = {.choices = {i, precision}};
            if (step > 4 * limit && precision > 0) {
                continue;
            }
            if (selection->error > limit || !price_rung(form, channel, selection, &rung)) {
                break;
            }
            VEC_PUSH(form->job->arena, &rungs, rung);
            if (step < selection->error / 2 || step < limit * SEARCH_FINEST_SHARE) {
                break;
            }
        }
    }
    return rungs;
}

static const Selection *chosen_keys(const Search *search, size_t track) {
    const ShortForm *form = search->form;
    const Rung *rung = ladder_rung(&search->ladders.items[track]);
    return &form->selections[track].items[rung->choices[CHOICE_SELECTION]];
}

static void decode_track(const Search *search, size_t ladder, Sample *values) {
    const ShortForm *form = search->form;
    const ClipTrack *track = search->ladders.items[ladder].track;
    const Selection *selection = chosen_keys(search, ladder);
    const Rung *rung = ladder_rung(&search->ladders.items[ladder]);
    double step = step_of(track->channel, rung->choices[CHOICE_PRECISION]);
    for (size_t i = 0; i < selection->count; i++) {
        Parts rounded;
        for (size_t axis = 0; axis < 3; axis++) {
            rounded[axis] = rint(selection->parts[i][axis] / step) * step;
        }
        form->decoded[i].time = selection->keys[i].time;
        value_of(track->channel, rounded, form->decoded[i].value);
    }
    play_keys(form->job, track, form->decoded, selection->count, values);
}

// ---- Writing ----

typedef struct ShortTrack {
    const ClipTrack *source;
    const Selection *selection;
    uint32_t precision;
} ShortTrack;

// Tracks that compare equal form a group.
static int compare_timing(const void *left, const void *right) {
    const ShortTrack *a = left;
    const ShortTrack *b = right;
    size_t count = a->selection->count;
    int order = COMPARE(a->source->channel, b->source->channel);
    order = order != 0 ? order : COMPARE(count, b->selection->count);
    for (size_t i = 0; order == 0 && count > 1 && i < count; i++) {
        order = COMPARE(a->selection->keys[i].time, b->selection->keys[i].time);
    }
    return order;
}

static void put_number(Arena *arena, BitStream *stream, size_t number) {
    bits_put(arena, stream, bits_needed((uint32_t)number), ANIMC_SHORT_WIDTH_BITS);
    bits_put(arena, stream, (uint32_t)number, bits_needed((uint32_t)number));
}

static void put_times(Arena *arena, BitStream *stream, const Selection *selection) {
    const ClipKey *keys = selection->keys;
    unsigned width = time_width(keys, selection->count);
    bits_put(arena, stream, width, ANIMC_SHORT_WIDTH_BITS);
    for (size_t i = 0; i < selection->count; i++) {
        if (width > 0) {
            bits_put(arena, stream, (uint32_t)(keys[i].time - (i > 0 ? keys[i - 1].time : 0)),
                     width);
        } else {
            bits_put(arena, stream, f_bits(keys[i].time), 32);
        }
    }
}

static void put_track(const ShortForm *form, BitStream *stream, const ShortTrack *track) {
    Arena *arena = form->job->arena;
    ClipChannel channel = track->source->channel;
    double step = step_of(channel, track->precision);
    unsigned widths[3];
    bits_put(arena, stream, track->source->bone, form->bone_width);
    bits_put(arena, stream, track->precision, precision_bits(channel));
    for (size_t axis = 0; axis < 3; axis++) {
        unsigned code = axis_code(track->selection, axis, step);
        bits_put(arena, stream, code, ANIMC_SHORT_AXIS_BITS);
        widths[axis] = ANIMC_SHORT_WIDTH(code);
    }
    for (size_t i = 0; i < 3 * track->selection->count; i++) {
        uint32_t half = (UINT32_C(1) << widths[i % 3]) >> 1;
        double steps = rint(track->selection->parts[i / 3][i % 3] / step);
        bits_put(arena, stream, (uint32_t)(steps + half), widths[i % 3]);
    }
}

static BitStream write_stream(const Search *search) {
    const ShortForm *form = search->form;
    Arena *arena = search->arena;
    VEC(ShortTrack) list = {0};
    for (size_t i = 0; i < search->ladders.count; i++) {
        const Ladder *ladder = &search->ladders.items[i];
        if (chosen_keys(search, i)->count > 0) {
            VEC_PUSH(arena, &list,
                     (ShortTrack){ladder->track, chosen_keys(search, i),
                                  ladder_rung(ladder)->choices[CHOICE_PRECISION]});
        }
    }
    sort_stable(arena, list.items, list.count, sizeof *list.items, compare_timing);
    BitStream stream = {0};
    put_number(arena, &stream, form->bone_width);
    for (size_t first = 0, end = 0; first < list.count;) {
        const ShortTrack *head = &list.items[first];
        while (end < list.count && compare_timing(head, &list.items[end]) == 0) {
            end++;
        }
        bits_put(arena, &stream, ANIMC_TRACKS_ROTATE + head->source->channel,
                 ANIMC_SHORT_CHANNEL_BITS);
        put_number(arena, &stream, head->selection->count);
        put_number(arena, &stream, end - first);
        if (head->selection->count > 1) {
            put_times(arena, &stream, head->selection);
        }
        for (; first < end; first++) {
            put_track(form, &stream, &list.items[first]);
        }
    }
    bits_put(arena, &stream, ANIMC_TRACKS_END, ANIMC_SHORT_CHANNEL_BITS);
    return stream;
}

bool encode_short_keys(const Encoding *job, Arena *out, CodedClip *coded) {
    Arena *arena = job->arena;
    ShortForm form = {.job = job,
                      .selections = ARENA_ARRAY(arena, Selections, job->track_count),
                      .bone_width = bits_needed((uint32_t)job->set->bones.count - 1)};
    Search search = {.arena = arena,
                     .meter = job->meter,
                     .timeline = job->timeline,
                     .decode = decode_track,
                     .form = &form};
    Sample *scratch = ARENA_ARRAY(arena, Sample, job->timeline->count);
    size_t most_keys = 0;
    for (size_t i = 0; i < job->track_count; i++) {
        const ClipTrack *track = &job->tracks[i];
        double limit = job->limit / meter_leverage(job->meter, track->bone, track->channel);
        form.selections[i] = select_keys(job, track, limit, scratch);
        Rungs rungs = offer_rungs(&form, track->channel, &form.selections[i], limit);
        VEC_PUSH(arena, &search.ladders, (Ladder){.track = track, .rungs = rungs});
        most_keys = track->key_count > most_keys ? track->key_count : most_keys;
    }
    form.decoded = ARENA_ARRAY(arena, ClipKey, most_keys);
    if (!search_run(&search, job->limit)) {
        return false;
    }
    const BitStream stream = write_stream(&search);
    animc_short_keys *clip = ARENA_NEW(out, animc_short_keys);
    *coded = (CodedClip){.form = CLIP_FORM_SHORT_KEYS,
                         .codec = &clip->codec,
                         .stream_length = stream.bytes.count + ANIMC_SHORT_PADDING,
                         .bytes = SHORT_KEYS_BYTES};
    clip->codec = (animc_codec){ANIMC_TRACKS_CODED, animc_short_keys_decode};
    clip->bits =
        coded_array(out, coded, stream.bytes.items, stream.bytes.count, 1, ANIMC_SHORT_PADDING);
    return stream.length <= UINT32_MAX;
}
