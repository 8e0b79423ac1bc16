// Gives each clip its best form within a tolerance. Every form is encoded, then played through the
// runtime and measured, so the bound does not rest on what an encoder believes.
#include "base/diag.h"
#include "base/hash.h"
#include "clip/compress/forms.h"
#include "clip/reduce.h"

#include <math.h>

// An encoder computes in doubles and the runtime in floats. These are the parts of the tolerance
// that an encoder is given, one after the other until its result measures up.
static const double margins[] = {0.997, 0.97, 0.85, 0.5};

typedef struct Chooser {
    Context *context;
    const PackedSet *exact;
    const ClipTolerance *tolerance;
    const Gauge *gauge;
} Chooser;

typedef struct Candidate {
    CodedClip coded;
    animc_clip played;
} Candidate;

static bool holds(const Chooser *chooser, const Candidate *candidate) {
    return candidate->coded.error <= chooser->tolerance->distance;
}

// One that holds beats one that does not. Of two that do not, the nearer is kept for the message.
static bool is_better(const Chooser *chooser, const Candidate *new, const Candidate *old) {
    if (!holds(chooser, new) || !holds(chooser, old)) {
        return new->coded.error < old->coded.error;
    }
    if (chooser->tolerance->prefer_speed) {
        return new->coded.form == CLIP_FORM_FLAT;
    }
    return new->coded.bytes < old->coded.bytes;
}

static void try_form(const Chooser *chooser, const Clip *clip, Encoding job, Encoder *encode,
                     Candidate *best) {
    for (size_t i = 0; i < COUNT_OF(margins); i++) {
        Candidate next = {
            .played = {.duration = clip->duration, .ticks_per_second = clip->ticks_per_second}};
        job.arena = arena_create();
        job.limit = chooser->tolerance->distance * margins[i];
        bool is_encoded = encode(&job, chooser->context->arena, &next.coded);
        arena_destroy(job.arena);
        if (!is_encoded || !(is_better(chooser, &next, best))) {
            return;
        }
        next.played.tracks = &next.coded.codec->mark;
        gauge_measure(chooser->gauge, clip, job.timeline, &next.played, &next.coded);
        *best = is_better(chooser, &next, best) ? next : *best;
        if (holds(chooser, &next) || encode == encode_flat_frames) {
            return;
        }
    }
}

// A track that packing drops is at rest in every form, which is what a rig relies on.
static void list_moving_tracks(Arena *arena, const Clip *clip, Encoding *job) {
    ClipTrack *tracks = ARENA_ARRAY(arena, ClipTrack, clip->track_count);
    for (const ClipTrack *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        const animc_transform *rest = &job->set->bones.items[track->bone].rest;
        if (clip_track_reduce(arena, track, rest).key_count > 0) {
            tracks[job->track_count++] = *track;
        }
    }
    job->tracks = tracks;
}

// From the fastest form to the slowest: flat frames, keys, splines, short keys.
static void try_forms(const Chooser *chooser, const Clip *clip, Encoding job, Candidate *best) {
    bool wants_speed = chooser->tolerance->prefer_speed;
    bool is_smooth = !job.timeline->has_steps;
    if (is_smooth && wants_speed) {
        try_form(chooser, clip, job, encode_flat_frames, best);
    }
    if (is_smooth && !(wants_speed && holds(chooser, best))) {
        try_form(chooser, clip, job, encode_splines, best);
    }
    if (!(wants_speed && holds(chooser, best))) {
        try_form(chooser, clip, job, encode_short_keys, best);
    }
}

static Candidate choose_form(const Chooser *chooser, size_t number) {
    const PackedSet *exact = chooser->exact;
    const Clip *clip = &exact->source->clips.items[number];
    Candidate best = {.played = exact->clips[number]};
    best.coded.bytes = clip_packed_bytes(exact, exact->lengths[number].owner);

    Arena *scratch = arena_create();
    const Timeline timeline = timeline_of(scratch, clip);
    Encoding job = {.set = exact->source, .timeline = &timeline};
    list_moving_tracks(scratch, clip, &job);
    gauge_measure(chooser->gauge, clip, &timeline, &best.played, &best.coded);
    if ((uint64_t)timeline.count * exact->skeleton.bone_count > METER_MAX_CELLS) {
        diag_warning(chooser->context, clip->span, "not-compressed",
                     "'%s' keeps its keys: it has %zu frames of %u bones, and a clip is compressed "
                     "only up to a product of %d",
                     clip->name, timeline.count, (unsigned)exact->skeleton.bone_count,
                     METER_MAX_CELLS);
    } else if (job.track_count > 0) {
        job.meter = meter_new(scratch, chooser->gauge, clip, &timeline);
        try_forms(chooser, clip, job, &best);
    }
    arena_destroy(scratch);
    return best;
}

// Clips with equal packed keys can share a form, but their sources may differ by a rounding.
static bool share_form(const Chooser *chooser, size_t number, Candidate *shared) {
    const Clip *clip = &chooser->exact->source->clips.items[number];
    Arena *scratch = arena_create();
    const Timeline timeline = timeline_of(scratch, clip);
    shared->played.duration = clip->duration;
    shared->played.ticks_per_second = clip->ticks_per_second;
    gauge_measure(chooser->gauge, clip, &timeline, &shared->played, &shared->coded);
    arena_destroy(scratch);
    return holds(chooser, shared);
}

static void report_unreached(const Chooser *chooser, size_t number, double error) {
    const Clip *clip = &chooser->exact->source->clips.items[number];
    diag_error(chooser->context, clip->span, "tolerance-unreached",
               "no form keeps '%s' within %g; the nearest that was tried strays by %.3g",
               clip->name, chooser->tolerance->distance, error);
}

static const PackedSet *compress_set(const Chooser *chooser) {
    Arena *arena = chooser->context->arena;
    const PackedSet *exact = chooser->exact;
    size_t count = exact->clip_count;
    animc_clip *clips = ARENA_ARRAY(arena, animc_clip, count);
    CodedClip *coded = ARENA_ARRAY(arena, CodedClip, count);
    PackedLengths *lengths = arena_copy(arena, exact->lengths, count, sizeof *lengths);
    PackedSet *set = arena_copy(arena, exact, 1, sizeof *set);
    set->clips = clips;
    set->coded = coded;
    set->lengths = lengths;
    Hasher *hasher = hasher_new(arena);
    hasher_integer(hasher, (int64_t)exact->fingerprint);
    bool all_hold = true;
    for (size_t i = 0; i < count; i++) {
        size_t owner = lengths[i].owner;
        Candidate chosen = {coded[owner], clips[owner]};
        if (owner == i || !share_form(chooser, i, &chosen)) {
            chosen = choose_form(chooser, i);
            lengths[i].owner = i;
        }
        if (!holds(chooser, &chosen)) {
            report_unreached(chooser, i, chosen.coded.error);
            all_hold = false;
        }
        clips[i] = chosen.played;
        coded[i] = chosen.coded;
        if (coded[i].form != CLIP_FORM_KEYS) {
            lengths[i] = (PackedLengths){.owner = lengths[i].owner};
        }
        set->bytes = set->bytes - clip_packed_bytes(exact, i) + clip_packed_bytes(set, i);
        hasher_integer(hasher, (int64_t)coded[i].hash);
    }
    set->fingerprint = hasher_result(hasher);
    return all_hold ? set : NULL;
}

const PackedSet *clip_set_pack_within(Context *context, const ClipSet *set,
                                      const ClipTolerance *tolerance) {
    const PackedSet *exact = clip_set_pack(context, set);
    if (exact == NULL || tolerance->distance == 0 || set->clips.count == 0 ||
        set->bones.count == 0) {
        return exact;
    }
    const Chooser chooser = {context, exact, tolerance,
                             gauge_new(context->arena, exact, tolerance)};
    if (chooser.gauge == NULL) {
        diag_warning(context, set->clips.items[0].span, "no-reach",
                     "the clips keep their keys, since no skin or joints say how far a bone "
                     "reaches; give --reach, or the joints with --bones");
        return exact;
    }
    return compress_set(&chooser);
}
