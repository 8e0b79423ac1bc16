// Compares two motions track by track, through the runtime's sampler.
//
// Both tracks are straight between the keys of either, so they agree everywhere if they agree on
// those keys and on the frames beside them. The work grows with the keys, not with the frames.
#include "clip/review/diff.h"

#include "base/hash.h"

#include <math.h>
#include <string.h>

enum { MOST_CHANGES = 1000, MOST_RANGES = 4 };

// What two spellings of one rotation can differ by once quantised, and the same for floats.
#define ROTATION_TOLERANCE 0.0001
#define VECTOR_TOLERANCE 0.000002

// One bone's channel, cut out of a packed clip. All zeroes is a channel at rest.
typedef PackedGroup Track;

typedef struct Differ {
    Arena *arena;
    Changes *changes;
    uint32_t frames; // that both motions have
} Differ;

typedef struct FrameRange {
    uint32_t first;
    uint32_t last;
} FrameRange;

// ---- Tracks ----

// By bone and channel.
static const Track *split_tracks(Arena *arena, const PackedSet *poses) {
    Track *tracks =
        ARENA_ARRAY(arena, Track, (size_t)poses->skeleton.bone_count * CLIP_CHANNEL_COUNT);
    animc_clip rest = poses->clips[0];
    for (PackedGroup group; clip_next_group(&rest, &group);) {
        for (size_t i = 0; i < group.bone_count; i++) {
            Track *track = &tracks[(size_t)group.bones[i] * CLIP_CHANNEL_COUNT + group.channel];
            *track = group;
            if (group.channel == CLIP_ROTATION) {
                track->rotations += 4 * group.key_count * i;
            } else {
                track->vectors += 3 * group.key_count * i;
            }
        }
    }
    return tracks;
}

static animc_clip clip_of(Arena *arena, const Track *track) {
    if (track->key_count == 0) {
        return (animc_clip){0};
    }
    const uint16_t group[] = {(uint16_t)(ANIMC_TRACKS_ROTATE + (int)track->channel),
                              (uint16_t)track->key_count, 1, 0, ANIMC_TRACKS_END};
    float *floats = ARENA_ARRAY(arena, float, 4 * track->key_count);
    size_t times = track->times != NULL ? track->key_count : 0;
    if (track->times != NULL) {
        memcpy(floats, track->times, times * sizeof(float));
    }
    if (track->vectors != NULL) {
        memcpy(floats + times, track->vectors, 3 * track->key_count * sizeof(float));
    }
    return (animc_clip){.tracks = arena_copy(arena, group, COUNT_OF(group), sizeof *group),
                        .floats = floats,
                        .rotations = track->rotations};
}

static int compare_frames(const void *a, const void *b) {
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

// Rising, and perhaps with repeats.
static const uint32_t *frames_to_compare(Arena *arena, const Track *const tracks[2],
                                         uint32_t frames, size_t *count) {
    VEC(uint32_t) list = {0};
    VEC_PUSH(arena, &list, 0);
    VEC_PUSH(arena, &list, frames - 1);
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; tracks[side]->times != NULL && i < tracks[side]->key_count; i++) {
            uint32_t key = (uint32_t)tracks[side]->times[i];
            for (uint32_t frame = key > 0 ? key - 1 : 0; frame <= key + 1 && frame < frames;
                 frame++) {
                VEC_PUSH(arena, &list, frame);
            }
        }
    }
    sort_stable(arena, list.items, list.count, sizeof *list.items, compare_frames);
    // Halfway too: arcs with the same ends can still go round opposite ways.
    for (size_t i = 1, ends = list.count; i < ends; i++) {
        VEC_PUSH(arena, &list, (list.items[i - 1] + list.items[i]) / 2);
    }
    sort_stable(arena, list.items, list.count, sizeof *list.items, compare_frames);
    *count = list.count;
    return list.items;
}

// ---- Values ----

// The largest difference in any part.
static double distance(const float *a, const float *b, ClipChannel channel) {
    double same_sign = 0;
    double other_sign = 0;
    for (size_t i = 0; i < clip_channel_width(channel); i++) {
        same_sign = fmax(same_sign, fabs((double)a[i] - b[i]));
        other_sign = fmax(other_sign, fabs((double)a[i] + b[i]));
    }
    return channel == CLIP_ROTATION ? fmin(same_sign, other_sign) : same_sign;
}

// Rounding grows with the largest value that a blend passes through.
static double tolerance_of(const Track *const tracks[2], ClipChannel channel) {
    if (channel == CLIP_ROTATION) {
        return ROTATION_TOLERANCE;
    }
    double largest = 1;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < 3 * tracks[side]->key_count; i++) {
            largest = fmax(largest, fabs((double)tracks[side]->vectors[i]));
        }
    }
    return largest * VECTOR_TOLERANCE;
}

static const char *value_text(Arena *arena, const float *value, ClipChannel channel) {
    Buf text = buf_new(arena);
    for (size_t i = 0; i < clip_channel_width(channel); i++) {
        buf_printf(&text, "%s%.7g", i > 0 ? ", " : "(", value[i] + 0.0);
    }
    buf_char(&text, ')');
    return buf_text(&text);
}

// ---- Changes ----

static void add_change(const Differ *differ, const char *subject, const char *before,
                       const char *after) {
    if (differ->changes->list.count >= MOST_CHANGES) {
        differ->changes->omitted++;
        return;
    }
    VEC_PUSH(differ->arena, &differ->changes->list,
             (Change){.subject = subject, .before = before, .after = after});
}

static const char *ranges_text(Arena *arena, const FrameRange *ranges, size_t count) {
    Buf text = buf_new(arena);
    buf_put(&text, count == 1 && ranges[0].first == ranges[0].last ? "frame" : "frames");
    for (size_t i = 0; i < count && i < MOST_RANGES; i++) {
        buf_printf(&text, "%s %u", i > 0 ? "," : "", (unsigned)ranges[i].first);
        if (ranges[i].last > ranges[i].first) {
            buf_printf(&text, "-%u", (unsigned)ranges[i].last);
        }
    }
    buf_put(&text, count > MOST_RANGES ? " and more" : "");
    return buf_text(&text);
}

static void diff_track(const Differ *differ, Arena *scratch, const char *bone, ClipChannel channel,
                       const Track *const tracks[2]) {
    const animc_skeleton one_bone = {.bone_count = 1};
    const animc_clip clips[2] = {clip_of(scratch, tracks[0]), clip_of(scratch, tracks[1])};
    double tolerance = tolerance_of(tracks, channel);
    size_t count = 0;
    const uint32_t *frames = frames_to_compare(scratch, tracks, differ->frames, &count);

    VEC(FrameRange) ranges = {0};
    animc_transform worst[2];
    double worst_distance = 0;
    uint32_t worst_frame = 0;
    for (size_t i = 0; i < count; i++) {
        animc_transform now[2];
        animc_clip_sample(&one_bone, &clips[0], (float)frames[i], &now[0]);
        animc_clip_sample(&one_bone, &clips[1], (float)frames[i], &now[1]);
        double apart =
            distance(clip_channel_of(&now[0], channel), clip_channel_of(&now[1], channel), channel);
        if (apart <= tolerance) {
            continue;
        }
        if (ranges.count == 0 || VEC_LAST(&ranges).last != frames[i - 1]) {
            VEC_PUSH(scratch, &ranges, (FrameRange){frames[i], frames[i]});
        }
        VEC_LAST(&ranges).last = frames[i];
        if (apart > worst_distance) {
            memcpy(worst, now, sizeof worst);
            worst_distance = apart;
            worst_frame = frames[i];
        }
    }
    if (ranges.count > 0) {
        Arena *arena = differ->arena;
        bool one_frame = ranges.count == 1 && ranges.items[0].first == ranges.items[0].last;
        add_change(
            differ,
            str_format(arena, "bone %s, %s, %s%s", bone, clip_channel_name(channel),
                       ranges_text(arena, ranges.items, ranges.count),
                       one_frame ? "" : str_format(arena, " (most on %u)", (unsigned)worst_frame)),
            value_text(arena, clip_channel_of(&worst[0], channel), channel),
            value_text(arena, clip_channel_of(&worst[1], channel), channel));
    }
}

static Names keyed_names(Arena *arena, const QuaMotion *motion) {
    Names names = {0};
    for (size_t i = 0; i < motion->keyed.count; i++) {
        names_add(arena, &names, str_of(motion->keyed.items[i].name), NULL);
    }
    return names;
}

static void diff_bones(const Differ *differ, const QuaMotion *before, const QuaMotion *after) {
    Arena *arena = differ->arena;
    Arena *scratch = arena_create();
    const Names old_names = keyed_names(scratch, before);
    const Names new_names = keyed_names(scratch, after);
    const Track *old_tracks = split_tracks(scratch, before->poses);
    const Track *new_tracks = split_tracks(scratch, after->poses);
    for (size_t i = 0; i < before->keyed.count; i++) {
        const KeyedBone *bone = &before->keyed.items[i];
        uint32_t match = names_find(&new_names, str_of(bone->name));
        if (match == NAME_NONE) {
            add_change(differ, str_format(arena, "bone %s", bone->name), "keyed", NULL);
            continue;
        }
        for (ClipChannel channel = CLIP_ROTATION; channel < CLIP_CHANNEL_COUNT; channel++) {
            const Track *const tracks[2] = {
                &old_tracks[(size_t)bone->bone * CLIP_CHANNEL_COUNT + channel],
                &new_tracks[(size_t)after->keyed.items[match].bone * CLIP_CHANNEL_COUNT + channel],
            };
            diff_track(differ, scratch, bone->name, channel, tracks);
        }
    }
    for (size_t i = 0; i < after->keyed.count; i++) {
        const char *name = after->keyed.items[i].name;
        if (names_find(&old_names, str_of(name)) == NAME_NONE) {
            add_change(differ, str_format(arena, "bone %s", name), NULL, "keyed");
        }
    }
    arena_destroy(scratch);
}

// ---- What changes no pose ----

static uint64_t extras_hash(Context *context, const Qua *qua) {
    Hasher *hasher = hasher_new(context->arena);
    for (size_t i = 0; i < qua->extras.count; i++) {
        const QuaExtras *extras = &qua->extras.items[i];
        for (size_t at = 0; at < extras->count; at++) {
            QuaExtraKey key = qua_extra_key(context, qua, extras, at);
            hasher_integer(hasher, extras->kind);
            hasher_text(hasher, extras->bone);
            hasher_integer(hasher, key.frame);
            hasher_text(hasher, key.material != NULL ? key.material : "");
            hasher_text(hasher, key.texture != NULL ? key.texture : "");
            hasher_integer(hasher, key.subject);
            hasher_integer(hasher, key.setting);
            hasher_float(hasher, key.amount);
        }
    }
    return hasher_result(hasher);
}

const char *qua_loop_text(Arena *arena, const QuaHeader *header) {
    const char *name = loop_type_name(header->loop);
    return header->loop == LOOP_JUMP ? str_format(arena, "%s:%u", name, (unsigned)header->jump)
                                     : name;
}

void qua_diff(Context *context, const QuaMotion *before, const QuaMotion *after, Changes *changes) {
    Arena *arena = context->arena;
    const QuaHeader *old = &before->qua->header;
    const QuaHeader *new = &after->qua->header;
    const Differ differ = {arena, changes, old->frames < new->frames ? old->frames : new->frames};
    if (old->frames != new->frames) {
        add_change(&differ, "frames", str_format(arena, "%u", (unsigned)old->frames),
                   str_format(arena, "%u", (unsigned)new->frames));
    }
    if (old->loop != new->loop || old->jump != new->jump) {
        add_change(&differ, "loop", qua_loop_text(arena, old), qua_loop_text(arena, new));
    }
    diff_bones(&differ, before, after);
    if (changes->list.count == 0 && before->fingerprint != after->fingerprint) {
        VEC_PUSH(arena, &changes->notes,
                 "the poses agree, but the keys or the order of the bones differ, and so does the "
                 "generated code");
    }
    if (extras_hash(context, before->qua) != extras_hash(context, after->qua)) {
        VEC_PUSH(arena, &changes->notes,
                 "texture, alpha, switch or morph keys differ; they are not compiled");
    }
}
