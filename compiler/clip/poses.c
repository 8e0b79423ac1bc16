// Runs the stages of clip/clip.h for the motions of a graph, or for one file.
#include "clip/poses.h"

#include "base/diag.h"
#include "base/hash.h"
#include "base/system/path.h"

ClipSet *clip_set_of_motions(Arena *arena, const ClipSet *skeleton, MotionClip *motions,
                             size_t count, unsigned up_axis) {
    ClipSet *set = ARENA_NEW(arena, ClipSet);
    set->space = skeleton->space;
    for (size_t i = 0; i < skeleton->bones.count; i++) {
        VEC_PUSH(arena, &set->bones, skeleton->bones.items[i]);
    }
    for (MotionClip *motion = motions; motion < motions + count; motion++) {
        const Clip at_rest = {.span = motion->span};
        Clip clip = clip_in_ticks(arena, motion->clip ? motion->clip : &at_rest, motion->timing);
        clip.name = motion->name;
        if (motion->has_root) {
            motion->travel = clip_take_travel(arena, set, &clip, motion->root, up_axis);
        }
        VEC_PUSH(arena, &set->clips, clip);
    }
    return set;
}

// The distinct files of some motions.
typedef struct FileList {
    Names paths;
    VEC(const ClipFile *) files;
    VEC(size_t) first_clips; // by file: where its clips start once the files are joined
    size_t clip_count;
} FileList;

// Returns the place of the motion's clip among those of all the files.
static size_t list_file(Context *context, FileList *list, const MotionFile *motion) {
    Arena *arena = context->arena;
    bool added = false;
    uint32_t number = names_add(arena, &list->paths, str_of(motion->file->source->path), &added);
    if (added) {
        VEC_PUSH(arena, &list->files, motion->file);
        VEC_PUSH(arena, &list->first_clips, list->clip_count);
        list->clip_count += motion->file->set.clips.count;
        extra_keys_leave_out(context, &motion->file->extras);
    }
    const Clip *chosen = clip_file_choose(motion->file, motion->name);
    return list->first_clips.items[number] + (size_t)(chosen - motion->file->set.clips.items);
}

static bool all_have_clips(Context *context, const MotionFile *motions, size_t count) {
    size_t errors = diag_error_count(context);
    for (const MotionFile *motion = motions; motion < motions + count; motion++) {
        if (motion->file == NULL) {
            diag_error(context, motion->span, "missing-poses",
                       "--poses needs the .qua file of motion '%s'", motion->name);
        } else if (motion->file->set.clips.count == 0) {
            diag_error(context, motion->span, "missing-poses", "'%s' has no clip for motion '%s'",
                       path_name(motion->file->source->path), motion->name);
        }
    }
    return diag_error_count(context) == errors;
}

const PackedSet *clip_poses_of_files(Context *context, const MotionFile *motions, size_t count,
                                     const BoneTable *bones, const ClipTolerance *tolerance) {
    Arena *arena = context->arena;
    if (!all_have_clips(context, motions, count)) {
        return NULL;
    }
    FileList list = {0};
    size_t *chosen = ARENA_ARRAY(arena, size_t, count);
    for (size_t i = 0; i < count; i++) {
        chosen[i] = list_file(context, &list, &motions[i]);
    }
    const ClipSet *joined = clip_files_join(context, list.files.items, list.files.count, bones);
    if (joined == NULL) {
        return NULL;
    }
    MotionClip *clips = ARENA_ARRAY(arena, MotionClip, count);
    for (size_t i = 0; i < count; i++) {
        clips[i] = (MotionClip){.name = motions[i].name,
                                .span = motions[i].span,
                                .clip = &joined->clips.items[chosen[i]],
                                .timing = motions[i].timing};
        // A clip that counts frames shows frame N on frame N, whatever length --clips states.
        if (clips[i].clip->ticks_per_second == 0) {
            clips[i].timing.frames = 0;
        }
    }
    return clip_set_pack_within(context, clip_set_of_motions(arena, joined, clips, count, 0),
                                tolerance);
}

const LoneClip *clip_alone(Context *context, const ClipFile *file, const BoneTable *bones,
                           const ClipTolerance *tolerance) {
    Arena *arena = context->arena;
    ClipSet *set = clip_files_join(context, &file, 1, bones);
    if (set == NULL) {
        return NULL;
    }
    set->clips.count = 1;
    Clip *clip = set->clips.items;
    *clip = clip_in_ticks(arena, clip, (ClipTiming){0});
    LoneClip *lone = ARENA_NEW(arena, LoneClip);
    *lone = (LoneClip){.file = file,
                       .poses = clip_set_pack_within(context, set, tolerance),
                       .frames = (uint32_t)clip->duration + 1,
                       .loop = clip->loop,
                       .jump = clip->jump};
    if (lone->poses == NULL) {
        return NULL;
    }
    const BoneMatcher *matcher = bone_matcher_new(context, set);
    const bool *keyed = clip_file_keyed_bones(arena, file);
    for (size_t i = 0; i < file->set.bones.count; i++) {
        const ClipBone *bone = &file->set.bones.items[i];
        if (keyed[i]) {
            VEC_PUSH(arena, &lone->keyed,
                     (KeyedBone){bone->name, bone_matcher_find(matcher, bone->name, bone->number)});
        }
    }
    Hasher *hasher = hasher_new(arena);
    hasher_integer(hasher, (int64_t)lone->poses->fingerprint);
    hasher_integer(hasher, lone->loop);
    hasher_integer(hasher, lone->jump);
    lone->fingerprint = hasher_result(hasher);
    return lone;
}
