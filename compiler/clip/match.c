// Finds a file's bones in a skeleton, and moves its tracks to them.
#include "clip/match.h"

#include "base/diag.h"
#include "base/system/path.h"
#include "clip/pivots.h"

enum { MOST_BONES_LISTED = 12 };

typedef VEC(uint32_t) BoneList;

// Which bones have each name or number.
typedef struct BoneIndex {
    Names keys; // names, or numbers as bytes
    VEC(BoneList) bones;
} BoneIndex;

struct BoneMatcher {
    Context *context;
    const ClipSet *skeleton;
    BoneIndex by_name;
    BoneIndex by_number;
    BoneIndex by_joint_above;
    const RestFrame *frames; // made when first needed
    Baking baking;
};

static Str number_bytes(const int32_t *number) {
    return (Str){(const char *)number, sizeof *number};
}

static void index_add(Arena *arena, BoneIndex *index, Str key, uint32_t bone) {
    bool added = false;
    uint32_t entry = names_add(arena, &index->keys, key, &added);
    if (added) {
        VEC_PUSH(arena, &index->bones, (BoneList){0});
    }
    VEC_PUSH(arena, &index->bones.items[entry], bone);
}

static BoneList index_find(const BoneIndex *index, Str key) {
    uint32_t entry = names_find(&index->keys, key);
    return entry != NAME_NONE ? index->bones.items[entry] : (BoneList){0};
}

BoneMatcher *bone_matcher_new(Context *context, const ClipSet *skeleton) {
    Arena *arena = context->arena;
    BoneMatcher *matcher = ARENA_NEW(arena, BoneMatcher);
    *matcher = (BoneMatcher){.context = context, .skeleton = skeleton};
    const ClipBone *bones = skeleton->bones.items;
    for (uint32_t i = 0; i < skeleton->bones.count; i++) {
        index_add(arena, &matcher->by_name, str_of(bones[i].name), i);
        if (bones[i].number >= 0) {
            index_add(arena, &matcher->by_number, number_bytes(&bones[i].number), i);
        }
        if (bones[i].parent_old_number >= 0) {
            index_add(arena, &matcher->by_joint_above, number_bytes(&bones[i].parent_old_number),
                      i);
        }
    }
    return matcher;
}

// At most one bone.
static BoneList find_one(const BoneMatcher *matcher, const char *name, int32_t number) {
    BoneList found = index_find(&matcher->by_number, number_bytes(&number));
    found = found.count > 0 ? found : index_find(&matcher->by_name, str_of(name));
    found.count = found.count > 0 ? 1 : 0;
    return found;
}

uint32_t bone_matcher_find(const BoneMatcher *matcher, const char *name, int32_t number) {
    BoneList found = find_one(matcher, name, number);
    return found.count > 0 ? found.items[0] : NAME_NONE;
}

// The bones that the keys of one of the file's bones move. A skeleton that does not number its
// joints, as from a table, has its numbers taken as they are.
static BoneList targets_of(const BoneMatcher *matcher, const ClipFile *file, uint32_t bone) {
    const ClipBone *own = &file->set.bones.items[bone];
    if (file->naming == BONES_BY_JOINT_NUMBER && matcher->by_joint_above.bones.count > 0) {
        return index_find(&matcher->by_joint_above, number_bytes(&own->number));
    }
    return find_one(matcher, own->name, file->naming == BONES_BY_NAME ? -1 : own->number);
}

// ---- What does not match ----

typedef struct Mismatches {
    Buf names;
    size_t count;
    const ClipBone *first;
} Mismatches;

static void mismatches_add(Mismatches *list, const ClipBone *bone) {
    if (list->count < MOST_BONES_LISTED) {
        buf_printf(&list->names, "%s'%s'", list->count > 0 ? ", " : "", bone->name);
    }
    list->first = list->count++ == 0 ? bone : list->first;
}

static const char *mismatches_text(Mismatches *list) {
    if (list->count > MOST_BONES_LISTED) {
        buf_printf(&list->names, " and %zu more", list->count - MOST_BONES_LISTED);
    }
    return buf_text(&list->names);
}

static Span first_place(const Mismatches *list, const ClipFile *file) {
    return list->first->span.source != NULL ? list->first->span : span_at(file->source, 0, 0);
}

// A local frame means something else under another parent. A root may hang under anything, since
// exporters wrap a skeleton in nodes of their own.
static bool has_other_parent(const BoneMatcher *matcher, const ClipFile *file, uint32_t bone,
                             uint32_t target) {
    uint32_t parent = file->set.bones.items[bone].parent;
    if (parent == NAME_NONE || matcher->skeleton->space != BONES_IN_LOCAL_FRAMES) {
        return false;
    }
    BoneList above = targets_of(matcher, file, parent);
    return above.count > 0 && above.items[0] != matcher->skeleton->bones.items[target].parent;
}

// False if the file has keys and none of them would move anything.
static bool report_mismatches(const BoneMatcher *matcher, const ClipFile *file) {
    Context *context = matcher->context;
    const bool *keyed = clip_file_keyed_bones(context->arena, file);
    Mismatches unknown = {.names = buf_new(context->arena)};
    Mismatches moved = {.names = buf_new(context->arena)};
    size_t matched = 0;
    for (uint32_t i = 0; i < file->set.bones.count; i++) {
        BoneList targets = targets_of(matcher, file, i);
        if (keyed[i] && targets.count == 0) {
            mismatches_add(&unknown, &file->set.bones.items[i]);
        } else if (keyed[i]) {
            matched++;
            if (has_other_parent(matcher, file, i, targets.items[0])) {
                mismatches_add(&moved, &file->set.bones.items[i]);
            }
        }
    }
    if (moved.count > 0) {
        diag_warning(context, first_place(&moved, file), "bone-parent",
                     "the skeleton has another parent for %s, so the pose may be wrong there",
                     mismatches_text(&moved));
    }
    if (unknown.count == 0) {
        return true;
    }
    const char *how = file->naming == BONES_BY_NAME ? "name" : "number";
    if (matched > 0) {
        diag_warning(context, first_place(&unknown, file), "unknown-bone",
                     "the skeleton has no bone with the %s of %s; %s keys are left out", how,
                     mismatches_text(&unknown), unknown.count > 1 ? "their" : "its");
    } else {
        diag_error(context, first_place(&unknown, file), "no-bone-matches",
                   "no keyed bone of '%s' has the %s of a bone of the skeleton: %s",
                   path_name(file->source->path), how, mismatches_text(&unknown));
    }
    if (file->naming == BONES_BY_NAME) {
        diag_suggest(context, &matcher->by_name.keys, str_of(unknown.first->name));
    }
    return matched > 0;
}

// ---- Moving tracks ----

typedef struct Retargeting {
    BoneMatcher *matcher;
    const ClipFile *file;
    const RestFrame *file_frames; // if the file is in local frames and the skeleton is not
    VEC(ClipTrack) tracks;
} Retargeting;

static void add_track(Retargeting *job, const ClipTrack *track) {
    BoneMatcher *matcher = job->matcher;
    Arena *arena = matcher->context->arena;
    BoneList targets = targets_of(matcher, job->file, track->bone);
    for (size_t i = 0; i < targets.count; i++) {
        ClipTrack moved = *track;
        if (job->file_frames != NULL) {
            moved = clip_track_to_pivot(arena, track, &job->file_frames[track->bone]);
        } else if (job->file->set.space != matcher->skeleton->space) {
            if (matcher->frames == NULL) {
                matcher->frames = clip_rest_frames(arena, matcher->skeleton);
            }
            moved = clip_track_to_local_frame(arena, track, &matcher->frames[targets.items[i]]);
        }
        moved.bone = targets.items[i];
        VEC_PUSH(arena, &job->tracks, moved);
    }
}

static bool add_baked_tracks(Retargeting *job) {
    const ClipFile *file = job->file;
    for (size_t i = 0; i < file->unbaked.count; i++) {
        ClipTrack baked[CLIP_CHANNEL_COUNT];
        if (!clip_bake(job->matcher->context, file->source, &file->unbaked.items[i],
                       &job->matcher->baking, baked)) {
            return false;
        }
        for (size_t channel = 0; channel < CLIP_CHANNEL_COUNT; channel++) {
            add_track(job, &baked[channel]);
        }
    }
    return true;
}

Clip *clip_file_retarget(BoneMatcher *matcher, const ClipFile *file) {
    Arena *arena = matcher->context->arena;
    if (!report_mismatches(matcher, file)) {
        return NULL;
    }
    bool to_pivots =
        file->set.space == BONES_IN_LOCAL_FRAMES && matcher->skeleton->space == BONES_ABOUT_PIVOTS;
    const RestFrame *file_frames = to_pivots ? clip_rest_frames(arena, &file->set) : NULL;
    Clip *clips = ARENA_ARRAY(arena, Clip, file->set.clips.count);
    for (size_t i = 0; i < file->set.clips.count; i++) {
        Retargeting job = {.matcher = matcher, .file = file, .file_frames = file_frames};
        clips[i] = file->set.clips.items[i];
        for (size_t at = 0; at < clips[i].track_count; at++) {
            add_track(&job, &clips[i].tracks[at]);
        }
        if (i == 0 && !add_baked_tracks(&job)) {
            return NULL;
        }
        clips[i].tracks = job.tracks.items;
        clips[i].track_count = job.tracks.count;
    }
    return clips;
}
