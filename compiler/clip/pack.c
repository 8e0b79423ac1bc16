// Lays clips out as the sampler's tables: reduces each track, groups the tracks that have keys at
// the same times, and writes the groups into the three arrays of an animc_clip.
#include "clip/pack.h"

#include "base/diag.h"
#include "base/hash.h"
#include "clip/reduce.h"
#include "clip/rounding.h"
#include "clip/space.h"

#include <string.h>

// With 32-bit pointers.
enum { SKELETON_BYTES = 12, CLIP_BYTES = 20, GROUP_HEAD = 3 };

typedef struct Arrays {
    VEC(uint16_t) tracks;
    VEC(float) floats;
    VEC(int16_t) rotations;
} Arrays;

// ---- Groups ----

static int compare_timing(const ClipTrack *a, const ClipTrack *b) {
    int order = COMPARE(a->channel, b->channel);
    order = order != 0 ? order : COMPARE(a->key_count, b->key_count);
    for (size_t i = 0; order == 0 && i < a->key_count; i++) {
        order = COMPARE(a->keys[i].time, b->keys[i].time);
    }
    return order;
}

static int compare_tracks(const void *left, const void *right) {
    const ClipTrack *a = left;
    const ClipTrack *b = right;
    int order = compare_timing(a, b);
    return order != 0 ? order : COMPARE(a->bone, b->bone);
}

static void write_keys(Arena *arena, Arrays *arrays, const ClipTrack *track) {
    for (size_t key = 0; key < track->key_count; key++) {
        for (size_t i = 0; i < clip_channel_width(track->channel); i++) {
            float value = track->keys[key].value[i];
            if (track->channel == CLIP_ROTATION) {
                VEC_PUSH(arena, &arrays->rotations, (int16_t)value);
            } else {
                VEC_PUSH(arena, &arrays->floats, value);
            }
        }
    }
}

static void write_group(Arena *arena, Arrays *arrays, const ClipTrack *tracks, size_t count) {
    VEC_PUSH(arena, &arrays->tracks, (uint16_t)(ANIMC_TRACKS_ROTATE + (int)tracks->channel));
    VEC_PUSH(arena, &arrays->tracks, (uint16_t)tracks->key_count);
    VEC_PUSH(arena, &arrays->tracks, (uint16_t)count);
    for (size_t key = 0; tracks->key_count > 1 && key < tracks->key_count; key++) {
        VEC_PUSH(arena, &arrays->floats, tracks->keys[key].time);
    }
    for (size_t i = 0; i < count; i++) {
        VEC_PUSH(arena, &arrays->tracks, (uint16_t)tracks[i].bone);
        write_keys(arena, arrays, &tracks[i]);
    }
}

bool clip_next_group(animc_clip *rest, PackedGroup *group) {
    const uint16_t *head = rest->tracks;
    if (head == NULL || head[0] == ANIMC_TRACKS_END || head[0] == ANIMC_TRACKS_CODED) {
        return false;
    }
    *group = (PackedGroup){
        .channel = (ClipChannel)(head[0] - ANIMC_TRACKS_ROTATE),
        .key_count = head[1],
        .bone_count = head[2],
        .bones = head + GROUP_HEAD,
    };
    rest->tracks = group->bones + group->bone_count;
    if (group->key_count > 1) {
        group->times = rest->floats;
        rest->floats += group->key_count;
    }
    size_t values = group->key_count * group->bone_count * clip_channel_width(group->channel);
    if (group->channel == CLIP_ROTATION) {
        group->rotations = rest->rotations;
        rest->rotations += values;
    } else {
        group->vectors = rest->floats;
        rest->floats += values;
    }
    return true;
}

// ---- Clips ----

static bool write_clip(Context *context, const ClipSet *set, const Clip *clip, Arrays *arrays) {
    Arena *scratch = arena_create();
    ClipTrack *tracks = ARENA_ARRAY(scratch, ClipTrack, clip->track_count);
    const ClipTrack *given =
        clip->is_captured ? clip_offset_rounding(scratch, set, clip) : clip->tracks;
    size_t count = 0;
    bool fits = true;
    for (size_t i = 0; i < clip->track_count; i++) {
        const ClipBone *bone = &set->bones.items[given[i].bone];
        ClipTrack track = clip_track_reduce(scratch, &given[i], &bone->rest);
        if (track.key_count > CLIP_MAX_TRACK_KEYS) {
            diag_error(context, clip->span, "too-many-keys",
                       "the %s of '%s' has %zu keys in '%s'; the limit is %d",
                       clip_channel_name(track.channel), bone->name, track.key_count, clip->name,
                       CLIP_MAX_TRACK_KEYS);
            fits = false;
        } else if (track.key_count > 0) {
            tracks[count++] = track;
        }
    }
    sort_stable(scratch, tracks, count, sizeof *tracks, compare_tracks);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_timing(&tracks[first], &tracks[end]) == 0) {
            end++;
        }
        write_group(context->arena, arrays, tracks + first, end - first);
    }
    if (count > 0) {
        VEC_PUSH(context->arena, &arrays->tracks, ANIMC_TRACKS_END);
    }
    arena_destroy(scratch);
    return fits;
}

// Finds earlier clips with the same tracks: by address, which saves packing a file again for each
// motion that names it, and by content.
typedef struct Sharing {
    Arena *arena;
    Names keys;
    VEC(size_t) owners;
} Sharing;

static size_t owner_of(Sharing *sharing, Str key, size_t clip) {
    bool added = false;
    uint32_t number = names_add(sharing->arena, &sharing->keys, key, &added);
    if (added) {
        VEC_PUSH(sharing->arena, &sharing->owners, clip);
    }
    return sharing->owners.items[number];
}

static Str content_of(Arena *arena, const Arrays *arrays) {
    Buf content = buf_new(arena);
    if (arrays->tracks.count > 0) {
        buf_append(&content, (Str){(const char *)arrays->tracks.items,
                                   arrays->tracks.count * sizeof(uint16_t)});
    }
    if (arrays->floats.count > 0) {
        buf_append(&content,
                   (Str){(const char *)arrays->floats.items, arrays->floats.count * sizeof(float)});
    }
    if (arrays->rotations.count > 0) {
        buf_append(&content, (Str){(const char *)arrays->rotations.items,
                                   arrays->rotations.count * sizeof(int16_t)});
    }
    return buf_str(&content);
}

static bool pack_clips(Context *context, const ClipSet *set, animc_clip *clips,
                       PackedLengths *lengths) {
    Arena *scratch = arena_create();
    Sharing by_address = {.arena = scratch};
    Sharing by_content = {.arena = scratch};
    bool fits = true;
    for (size_t i = 0; i < set->clips.count; i++) {
        const Clip *clip = &set->clips.items[i];
        uintptr_t address[] = {(uintptr_t)clip->tracks, clip->track_count};
        size_t owner = owner_of(&by_address, (Str){(const char *)address, sizeof address}, i);
        if (owner == i) {
            Arrays arrays = {0};
            fits = write_clip(context, set, clip, &arrays) && fits;
            owner = owner_of(&by_content, content_of(scratch, &arrays), i);
            clips[i] = (animc_clip){.tracks = arrays.tracks.items,
                                    .floats = arrays.floats.items,
                                    .rotations = arrays.rotations.items};
            lengths[i] = (PackedLengths){arrays.tracks.count, arrays.floats.count,
                                         arrays.rotations.count, i};
        }
        lengths[i] = lengths[owner];
        clips[i] = clips[owner];
        clips[i].duration = clip->duration;
        clips[i].ticks_per_second = clip->ticks_per_second;
    }
    arena_destroy(scratch);
    return fits;
}

ClipForm clip_form(const PackedSet *set, size_t clip) {
    return set->coded != NULL ? set->coded[clip].form : CLIP_FORM_KEYS;
}

const char *clip_form_name(ClipForm form) {
    static const char *const names[] = {"keys", "short keys", "splines", "flat frames"};
    return names[form];
}

size_t clip_packed_bytes(const PackedSet *set, size_t clip) {
    const PackedLengths *lengths = &set->lengths[clip];
    if (lengths->owner != clip) {
        return 0;
    }
    if (clip_form(set, clip) != CLIP_FORM_KEYS) {
        return set->coded[clip].bytes;
    }
    return lengths->tracks * sizeof(uint16_t) + lengths->floats * sizeof(float) +
           lengths->rotations * sizeof(int16_t);
}

// ---- The skeleton ----

static bool same_floats(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i]) {
            return false;
        }
    }
    return true;
}

static const animc_joint *order_joints(Arena *arena, const ClipBone *bones, size_t count) {
    const uint32_t *order = clip_bones_parents_first(arena, bones, count);
    animc_joint *joints = ARENA_ARRAY(arena, animc_joint, count);
    for (size_t i = 0; i < count; i++) {
        const ClipBone *bone = &bones[order[i]];
        joints[i].bone = (uint16_t)order[i];
        joints[i].parent = (uint16_t)(bone->parent == NAME_NONE ? ANIMC_NO_BONE : bone->parent);
        memcpy(joints[i].place, bone->joint, sizeof joints[i].place);
    }
    return joints;
}

static animc_skeleton pack_skeleton(Arena *arena, const ClipBone *bones, size_t count) {
    const ClipBone plain = clip_bone_new("");
    animc_transform *rest = ARENA_ARRAY(arena, animc_transform, count);
    bool has_joints = false;
    bool has_rest = false;
    for (size_t i = 0; i < count; i++) {
        rest[i] = bones[i].rest;
        has_joints |= bones[i].parent != NAME_NONE || !same_floats(bones[i].joint, plain.joint, 3);
        has_rest |= !same_floats(rest[i].rotation, plain.rest.rotation, 4) ||
                    !same_floats(rest[i].translation, plain.rest.translation, 3) ||
                    !same_floats(rest[i].scale, plain.rest.scale, 3);
    }
    return (animc_skeleton){
        .bone_count = (uint32_t)count,
        .joints = has_joints ? order_joints(arena, bones, count) : NULL,
        .rest = has_rest ? rest : NULL,
    };
}

// ---- The whole ----

static void hash_floats(Hasher *hasher, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hasher_float(hasher, values[i]);
    }
}

static uint64_t fingerprint_of(Arena *arena, const PackedSet *set) {
    Hasher *hasher = hasher_new(arena);
    hasher_integer(hasher, set->skeleton.bone_count);
    for (size_t i = 0; i < set->skeleton.bone_count; i++) {
        const ClipBone *bone = &set->source->bones.items[i];
        hasher_text(hasher, bone->name);
        hasher_integer(hasher, bone->parent);
        hash_floats(hasher, bone->joint, 3);
        hash_floats(hasher, bone->rest.rotation, 4);
        hash_floats(hasher, bone->rest.translation, 3);
        hash_floats(hasher, bone->rest.scale, 3);
    }
    for (size_t i = 0; i < set->clip_count; i++) {
        const animc_clip *clip = &set->clips[i];
        const PackedLengths *lengths = &set->lengths[i];
        hasher_float(hasher, clip->duration);
        hasher_float(hasher, clip->ticks_per_second);
        hasher_integer(hasher, (int64_t)lengths->owner);
        if (lengths->owner != i) {
            continue;
        }
        for (size_t at = 0; at < lengths->tracks; at++) {
            hasher_integer(hasher, clip->tracks[at]);
        }
        hash_floats(hasher, clip->floats, lengths->floats);
        for (size_t at = 0; at < lengths->rotations; at++) {
            hasher_integer(hasher, clip->rotations[at]);
        }
    }
    return hasher_result(hasher);
}

static size_t bytes_of(const PackedSet *set) {
    const animc_skeleton *skeleton = &set->skeleton;
    size_t bytes = SKELETON_BYTES;
    bytes += skeleton->joints != NULL ? skeleton->bone_count * sizeof(animc_joint) : 0;
    bytes += skeleton->rest != NULL ? skeleton->bone_count * sizeof(animc_transform) : 0;
    for (size_t i = 0; i < set->clip_count; i++) {
        bytes += CLIP_BYTES + clip_packed_bytes(set, i);
    }
    return bytes;
}

const PackedSet *clip_set_pack(Context *context, const ClipSet *set) {
    Arena *arena = context->arena;
    if (set->bones.count > CLIP_MAX_BONES) {
        diag_error(context, set->clips.count > 0 ? set->clips.items[0].span : (Span){0},
                   "too-many-bones", "there are %zu bones; the limit is %d", set->bones.count,
                   CLIP_MAX_BONES);
        return NULL;
    }
    animc_clip *clips = ARENA_ARRAY(arena, animc_clip, set->clips.count);
    PackedLengths *lengths = ARENA_ARRAY(arena, PackedLengths, set->clips.count);
    if (!pack_clips(context, set, clips, lengths)) {
        return NULL;
    }
    PackedSet *packed = ARENA_NEW(arena, PackedSet);
    *packed = (PackedSet){
        .source = set,
        .exact = packed,
        .skeleton = pack_skeleton(arena, set->bones.items, set->bones.count),
        .clips = clips,
        .lengths = lengths,
        .clip_count = set->clips.count,
    };
    packed->bytes = bytes_of(packed);
    packed->fingerprint = fingerprint_of(arena, packed);
    return packed;
}
