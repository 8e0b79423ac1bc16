// Compares two clips track by track, through the runtime's sampler.
//
// Both tracks are straight between the keys of either, so they agree everywhere if they agree on
// those keys and just beside them. The work grows with the keys, not with the frames.
#include "clip/review/diff.h"

#include <math.h>
#include <string.h>

enum { MOST_CHANGES_OF_A_FILE = 1000, MOST_RANGES = 4 };
enum { BEFORE, AFTER, SIDES };

// What two spellings of one rotation can differ by once quantised, and the same for floats.
#define ROTATION_TOLERANCE 0.0001
#define VECTOR_TOLERANCE 0.000002

// One bone's channel in one version.
typedef struct Track {
    PackedGroup packed;      // cut down to this bone; all zeroes for a channel at rest
    const ClipTrack *source; // or NULL
} Track;

typedef struct Side {
    const PackedSet *set;
    const Track *tracks; // by bone and channel
    Names bones;
} Side;

typedef struct ClipComparison {
    Arena *arena;
    Arena *scratch;
    Changes *changes;
    const char *subject; // NULL for a file alone
    Side sides[SIDES];
    bool counts_frames; // then only whole frames are compared
    float end;          // the last time that both have
} ClipComparison;

typedef struct TimeRange {
    float first;
    float last;
} TimeRange;

// Where two tracks part.
typedef struct Parting {
    VEC(TimeRange) ranges;
    float worst_time;
    animc_transform worst[SIDES];
} Parting;

// ---- Tracks ----

static Names bone_names(Arena *arena, const ClipSet *set) {
    Names names = {0};
    for (size_t i = 0; i < set->bones.count; i++) {
        names_add(arena, &names, str_of(set->bones.items[i].name), NULL);
    }
    return names;
}

static Side side_of(Arena *arena, ClipVersion version) {
    const PackedSet *set = version.set->exact;
    Track *tracks =
        ARENA_ARRAY(arena, Track, (size_t)set->skeleton.bone_count * CLIP_CHANNEL_COUNT);
    animc_clip rest = set->clips[version.clip];
    for (PackedGroup group; clip_next_group(&rest, &group);) {
        for (size_t i = 0; i < group.bone_count; i++) {
            PackedGroup *track =
                &tracks[(size_t)group.bones[i] * CLIP_CHANNEL_COUNT + group.channel].packed;
            *track = group;
            if (group.channel == CLIP_ROTATION) {
                track->rotations += 4 * group.key_count * i;
            } else {
                track->vectors += 3 * group.key_count * i;
            }
        }
    }
    const Clip *clip = &set->source->clips.items[version.clip];
    for (const ClipTrack *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        tracks[(size_t)track->bone * CLIP_CHANNEL_COUNT + track->channel].source = track;
    }
    return (Side){set, tracks, bone_names(arena, set->source)};
}

static ClipComparison comparison_new(Arena *arena, ClipVersion before, ClipVersion after,
                                     Changes *changes) {
    Arena *scratch = arena_create();
    const animc_clip *old = &before.set->clips[before.clip];
    const animc_clip *new = &after.set->clips[after.clip];
    return (ClipComparison){
        .arena = arena,
        .scratch = scratch,
        .changes = changes,
        .sides = {side_of(scratch, before), side_of(scratch, after)},
        .counts_frames = old->ticks_per_second == 0 && new->ticks_per_second == 0,
        .end = fminf(old->duration, new->duration),
    };
}

// A clip of one bone that has only this track.
static animc_clip clip_of(Arena *arena, const PackedGroup *track) {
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

static int compare_times(const void *a, const void *b) {
    return COMPARE(*(const float *)a, *(const float *)b);
}

// Rising, and perhaps with repeats.
static const float *times_to_compare(const ClipComparison *job, const Track *const tracks[SIDES],
                                     size_t *count) {
    Arena *arena = job->scratch;
    VEC(float) list = {0};
    VEC_PUSH(arena, &list, 0);
    VEC_PUSH(arena, &list, job->end);
    for (size_t side = 0; side < SIDES; side++) {
        const PackedGroup *track = &tracks[side]->packed;
        for (size_t i = 0; track->times != NULL && i < track->key_count; i++) {
            float key = job->counts_frames ? floorf(track->times[i]) : track->times[i];
            const float beside[] = {job->counts_frames ? key - 1 : nextafterf(key, 0), key,
                                    job->counts_frames ? key + 1 : key};
            for (size_t at = 0; at < COUNT_OF(beside); at++) {
                VEC_PUSH(arena, &list, fmaxf(0, fminf(beside[at], job->end)));
            }
        }
    }
    sort_stable(arena, list.items, list.count, sizeof *list.items, compare_times);
    // Halfway too: arcs with the same ends can still go round opposite ways.
    for (size_t i = 1, ends = list.count; i < ends; i++) {
        float middle = list.items[i - 1] / 2 + list.items[i] / 2;
        VEC_PUSH(arena, &list, job->counts_frames ? floorf(middle) : middle);
    }
    sort_stable(arena, list.items, list.count, sizeof *list.items, compare_times);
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
static double tolerance_of(const Track *const tracks[SIDES], ClipChannel channel) {
    if (channel == CLIP_ROTATION) {
        return ROTATION_TOLERANCE;
    }
    double largest = 1;
    for (size_t side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < 3 * tracks[side]->packed.key_count; i++) {
            largest = fmax(largest, fabs((double)tracks[side]->packed.vectors[i]));
        }
    }
    return largest * VECTOR_TOLERANCE;
}

static Parting find_parting(const ClipComparison *job, const ClipBone *const bones[SIDES],
                            ClipChannel channel, const Track *const tracks[SIDES]) {
    const animc_clip clips[SIDES] = {clip_of(job->scratch, &tracks[BEFORE]->packed),
                                     clip_of(job->scratch, &tracks[AFTER]->packed)};
    double tolerance = tolerance_of(tracks, channel);
    size_t count = 0;
    const float *times = times_to_compare(job, tracks, &count);
    Parting parting = {0};
    double worst = 0;
    for (size_t i = 0; i < count; i++) {
        animc_transform now[SIDES];
        for (size_t side = 0; side < SIDES; side++) {
            const animc_skeleton one_bone = {.bone_count = 1, .rest = &bones[side]->rest};
            animc_clip_sample(&one_bone, &clips[side], times[i], &now[side]);
        }
        double apart = distance(clip_channel_of(&now[BEFORE], channel),
                                clip_channel_of(&now[AFTER], channel), channel);
        if (apart <= tolerance) {
            continue;
        }
        if (parting.ranges.count == 0 || VEC_LAST(&parting.ranges).last != times[i - 1]) {
            VEC_PUSH(job->scratch, &parting.ranges, (TimeRange){times[i], times[i]});
        }
        VEC_LAST(&parting.ranges).last = times[i];
        if (apart > worst) {
            memcpy(parting.worst, now, sizeof now);
            parting.worst_time = times[i];
            worst = apart;
        }
    }
    return parting;
}

// ---- Wording ----

static const char *floats_text(Arena *arena, const float *values, size_t count) {
    Buf text = buf_new(arena);
    for (size_t i = 0; i < count; i++) {
        buf_printf(&text, "%s%.7g", i > 0 ? ", " : "(", values[i] + 0.0);
    }
    buf_char(&text, ')');
    return buf_text(&text);
}

static const char *value_text(Arena *arena, const animc_transform *pose, ClipChannel channel) {
    return floats_text(arena, clip_channel_of(pose, channel), clip_channel_width(channel));
}

static void add_change(Arena *arena, Changes *changes, const char *subject, const char *before,
                       const char *after) {
    changes_add(arena, changes, (Change){.subject = subject, .before = before, .after = after});
}

static const char *frames_text(Arena *arena, const Parting *parting) {
    const TimeRange *ranges = parting->ranges.items;
    size_t count = parting->ranges.count;
    if (count == 1 && ranges[0].first == ranges[0].last) {
        return str_format(arena, "frame %u", (unsigned)ranges[0].first);
    }
    Buf text = buf_new(arena);
    for (size_t i = 0; i < count && i < MOST_RANGES; i++) {
        buf_printf(&text, "%s %u", i > 0 ? "," : "frames", (unsigned)ranges[i].first);
        if (ranges[i].last > ranges[i].first) {
            buf_printf(&text, "-%u", (unsigned)ranges[i].last);
        }
    }
    buf_printf(&text, "%s (most on %u)", count > MOST_RANGES ? " and more" : "",
               (unsigned)parting->worst_time);
    return buf_text(&text);
}

// A clip that counts frames is described by its frames and their largest difference.
static void list_frames(const ClipComparison *job, const char *bone, ClipChannel channel,
                        const Parting *parting) {
    Arena *arena = job->arena;
    add_change(arena, job->changes,
               str_format(arena, "%s%sbone %s, %s, %s", job->subject ? job->subject : "",
                          job->subject ? ", " : "", bone, clip_channel_name(channel),
                          frames_text(arena, parting)),
               value_text(arena, &parting->worst[BEFORE], channel),
               value_text(arena, &parting->worst[AFTER], channel));
}

static const ClipKey *key_of(const ClipTrack *track, size_t key) {
    return track != NULL && key < track->key_count ? &track->keys[key] : NULL;
}

static const char *key_text(Arena *arena, const ClipKey *key, ClipChannel channel) {
    if (key == NULL) {
        return "no key";
    }
    return str_format(arena, "%s at tick %.9g",
                      floats_text(arena, key->value, clip_channel_width(channel)),
                      (double)key->time);
}

// Any other is described by its first key that differs, which its author can find in the file.
static void list_first_key(const ClipComparison *job, const char *bone, ClipChannel channel,
                           const Track *const tracks[SIDES]) {
    Arena *arena = job->arena;
    for (size_t at = 0;; at++) {
        const ClipKey *old = key_of(tracks[BEFORE]->source, at);
        const ClipKey *new = key_of(tracks[AFTER]->source, at);
        if (old == NULL && new == NULL) {
            return;
        }
        if (old == NULL || new == NULL || old->time != new->time ||
            memcmp(old->value, new->value, clip_channel_width(channel) * sizeof(float)) != 0) {
            add_change(arena, job->changes,
                       str_format(arena, "%s, %s of %s", job->subject ? job->subject : "clip",
                                  clip_channel_name(channel), bone),
                       key_text(arena, old, channel), key_text(arena, new, channel));
            return;
        }
    }
}

// ---- Clips ----

// A bone that one side lacks is NAME_NONE there, and counts as resting as it does on the other.
static void compare_bone(const ClipComparison *job, const char *name,
                         const uint32_t numbers[SIDES]) {
    static const Track at_rest[CLIP_CHANNEL_COUNT];
    const ClipBone *bones[SIDES];
    const Track *channels[SIDES];
    for (size_t side = 0; side < SIDES; side++) {
        size_t has_it = numbers[side] != NAME_NONE ? side : 1 - side;
        bones[side] = &job->sides[has_it].set->source->bones.items[numbers[has_it]];
        channels[side] = has_it == side
                             ? &job->sides[side].tracks[(size_t)numbers[side] * CLIP_CHANNEL_COUNT]
                             : at_rest;
    }
    for (ClipChannel channel = CLIP_ROTATION; channel < CLIP_CHANNEL_COUNT; channel++) {
        const Track *const tracks[SIDES] = {&channels[BEFORE][channel], &channels[AFTER][channel]};
        if (tracks[BEFORE]->packed.key_count + tracks[AFTER]->packed.key_count == 0) {
            continue;
        }
        Parting parting = find_parting(job, bones, channel, tracks);
        if (parting.ranges.count > 0 && job->counts_frames) {
            list_frames(job, name, channel, &parting);
        } else if (parting.ranges.count > 0) {
            list_first_key(job, name, channel, tracks);
        }
    }
}

void clip_diff(Arena *arena, const char *subject, ClipVersion before, ClipVersion after,
               Changes *changes) {
    ClipComparison job = comparison_new(arena, before, after, changes);
    job.subject = subject;
    for (size_t side = 0; side < SIDES; side++) {
        const ClipSet *set = job.sides[side].set->source;
        for (uint32_t i = 0; i < set->bones.count; i++) {
            const char *name = set->bones.items[i].name;
            uint32_t other = names_find(&job.sides[1 - side].bones, str_of(name));
            if (side == BEFORE) {
                compare_bone(&job, name, (uint32_t[SIDES]){i, other});
            } else if (other == NAME_NONE) {
                compare_bone(&job, name, (uint32_t[SIDES]){other, i});
            }
        }
    }
    arena_destroy(job.scratch);
}

// ---- Skeletons ----

static const char *parent_name(const ClipSet *set, const ClipBone *bone) {
    return bone->parent == NAME_NONE ? "(none)" : set->bones.items[bone->parent].name;
}

static void compare_floats(Arena *arena, Changes *changes, const char *bone, const char *part,
                           const float *const values[SIDES], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (values[BEFORE][i] != values[AFTER][i]) {
            add_change(arena, changes, str_format(arena, "bone %s, %s", bone, part),
                       floats_text(arena, values[BEFORE], count),
                       floats_text(arena, values[AFTER], count));
            return;
        }
    }
}

static void compare_places(Arena *arena, Changes *changes, const ClipBone *old,
                           const ClipBone *new) {
    static const char *const parts[] = {"rest rotation", "rest translation", "rest scale"};
    compare_floats(arena, changes, old->name, "joint", (const float *[]){old->joint, new->joint},
                   3);
    for (ClipChannel channel = CLIP_ROTATION; channel < CLIP_CHANNEL_COUNT; channel++) {
        const float *const values[SIDES] = {clip_channel_of(&old->rest, channel),
                                            clip_channel_of(&new->rest, channel)};
        compare_floats(arena, changes, old->name, parts[channel], values,
                       clip_channel_width(channel));
    }
}

static void compare_skeletons(Arena *arena, const ClipSet *before, const ClipSet *after,
                              bool lists_presence, Changes *changes) {
    const Names old_names = bone_names(arena, before);
    const Names new_names = bone_names(arena, after);
    for (size_t i = 0; i < before->bones.count; i++) {
        const ClipBone *old = &before->bones.items[i];
        uint32_t match = names_find(&new_names, str_of(old->name));
        if (match == NAME_NONE) {
            if (lists_presence) {
                add_change(arena, changes, str_format(arena, "bone %s", old->name), "a bone", NULL);
            }
            continue;
        }
        const ClipBone *new = &after->bones.items[match];
        if (strcmp(parent_name(before, old), parent_name(after, new)) != 0) {
            add_change(arena, changes, str_format(arena, "bone %s, parent", old->name),
                       parent_name(before, old), parent_name(after, new));
        }
        compare_places(arena, changes, old, new);
    }
    for (size_t i = 0; lists_presence && i < after->bones.count; i++) {
        const char *name = after->bones.items[i].name;
        if (names_find(&old_names, str_of(name)) == NAME_NONE) {
            add_change(arena, changes, str_format(arena, "bone %s", name), NULL, "a bone");
        }
    }
}

void clip_skeleton_diff(Arena *arena, const ClipSet *before, const ClipSet *after,
                        Changes *changes) {
    compare_skeletons(arena, before, after, true, changes);
}

// ---- Files alone ----

static Names keyed_names(Arena *arena, const LoneClip *motion) {
    Names names = {0};
    for (size_t i = 0; i < motion->keyed.count; i++) {
        names_add(arena, &names, str_of(motion->keyed.items[i].name), NULL);
    }
    return names;
}

static void compare_keyed_bones(Arena *arena, const LoneClip *before, const LoneClip *after,
                                Changes *changes) {
    ClipComparison job = comparison_new(arena, (ClipVersion){before->poses, 0},
                                        (ClipVersion){after->poses, 0}, changes);
    const Names old_names = keyed_names(job.scratch, before);
    const Names new_names = keyed_names(job.scratch, after);
    for (size_t i = 0; i < before->keyed.count; i++) {
        const KeyedBone *bone = &before->keyed.items[i];
        uint32_t match = names_find(&new_names, str_of(bone->name));
        if (match == NAME_NONE) {
            add_change(arena, changes, str_format(arena, "bone %s", bone->name), "keyed", NULL);
        } else {
            compare_bone(&job, bone->name,
                         (uint32_t[SIDES]){bone->bone, after->keyed.items[match].bone});
        }
    }
    for (size_t i = 0; i < after->keyed.count; i++) {
        const char *name = after->keyed.items[i].name;
        if (names_find(&old_names, str_of(name)) == NAME_NONE) {
            add_change(arena, changes, str_format(arena, "bone %s", name), NULL, "keyed");
        }
    }
    arena_destroy(job.scratch);
}

void lone_clip_diff(Context *context, const LoneClip *before, const LoneClip *after,
                    Changes *changes) {
    Arena *arena = context->arena;
    changes->most_listed = MOST_CHANGES_OF_A_FILE;
    if (before->frames != after->frames) {
        add_change(arena, changes, "frames", str_format(arena, "%u", (unsigned)before->frames),
                   str_format(arena, "%u", (unsigned)after->frames));
    }
    if (before->loop != after->loop || before->jump != after->jump) {
        add_change(arena, changes, "loop", clip_loop_text(arena, before->loop, before->jump),
                   clip_loop_text(arena, after->loop, after->jump));
    }
    compare_keyed_bones(arena, before, after, changes);
    compare_skeletons(arena, before->poses->source, after->poses->source, false, changes);
    if (changes->list.count == 0 && before->fingerprint != after->fingerprint) {
        VEC_PUSH(arena, &changes->notes,
                 "the poses agree, but the keys or the order of the bones differ, and so does the "
                 "generated code");
    }
    if (extra_keys_hash(context, &before->file->extras) !=
        extra_keys_hash(context, &after->file->extras)) {
        VEC_PUSH(arena, &changes->notes,
                 "texture, alpha, switch or morph keys differ; they are not compiled");
    }
}
