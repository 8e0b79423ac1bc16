// Matches the bones of several .qua files into one skeleton, and bakes a clip from each file.
//
// The skeleton has the rows of the --bones table in their order, then other numbered bones by
// number, then other named bones in order of first appearance.
#include "clip/poses.h"

#include "base/diag.h"
#include "base/hash.h"
#include "base/path.h"
#include "clip/bake.h"

#include <string.h>

// From this version on a number names the bone that moves, and before it the joint above.
#define BONE_NUMBERS_FROM_VERSION 4

typedef struct Linker {
    Context *context;
    const BoneTable *table; // or NULL
    Names numbers;          // the table's numbers, as bytes...
    VEC(uint32_t) rows;     // ...and the row of each
    Names names;            // by bone
    ClipSet *set;
    QuaBaking baking;
} Linker;

// ---- The skeleton ----

static Str number_bytes(const int32_t *number) {
    return (Str){(const char *)number, sizeof *number};
}

static void add_bone(Linker *linker, const char *name) {
    bool added = false;
    names_add(linker->context->arena, &linker->names, str_of(name), &added);
    if (added) {
        VEC_PUSH(linker->context->arena, &linker->set->bones, clip_bone_new(name));
    }
}

static Linker linker_new(Context *context, const BoneTable *table) {
    Arena *arena = context->arena;
    Linker linker = {.context = context, .table = table, .set = ARENA_NEW(arena, ClipSet)};
    for (uint32_t i = 0; table != NULL && i < table->rows.count; i++) {
        const BoneRow *row = &table->rows.items[i];
        add_bone(&linker, names_text(&table->names, i));
        ClipBone *bone = &VEC_LAST(&linker.set->bones);
        bone->parent = row->parent;
        memcpy(bone->joint, row->joint, sizeof bone->joint);
        if (row->number >= 0) {
            names_add(arena, &linker.numbers, number_bytes(&row->number), NULL);
            VEC_PUSH(arena, &linker.rows, i);
        }
    }
    return linker;
}

static uint32_t find_bone(const Linker *linker, const QuaBone *bone) {
    uint32_t number = names_find(&linker->numbers, number_bytes(&bone->number));
    return number != NAME_NONE ? linker->rows.items[number]
                               : names_find(&linker->names, str_of(bone->name));
}

static const char *file_name(const Qua *qua) {
    return path_name(qua->source->path);
}

static void warn_of_unknown_bones(const Linker *linker, const Qua *qua) {
    const QuaBone *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < qua->bones.count; i++) {
        const QuaBone *bone = &qua->bones.items[i];
        if (bone->keys.count > 0 && find_bone(linker, bone) == NAME_NONE) {
            first = count++ == 0 ? bone : first;
        }
    }
    if (first == NULL) {
        return;
    }
    Context *context = linker->context;
    diag_warning(context, span_at(qua->source, first->offset, 4), "unknown-bone",
                 "the --bones table has no row with the %s of bone '%s'%s; a bone without a row "
                 "has no parent and turns about the origin",
                 qua->has_names ? "name" : "number", first->name,
                 count > 1 ? str_format(context->arena, ", nor for %zu more", count - 1) : "");
    if (qua->has_names) {
        diag_suggest(context, &linker->table->names, str_of(first->name));
    }
}

// Named bones have the number -1, and come last.
static int compare_numbers(const void *a, const void *b) {
    return COMPARE((uint32_t)((const QuaBone *)a)->number, (uint32_t)((const QuaBone *)b)->number);
}

static void add_bones(Linker *linker, const Qua *const *files, size_t count) {
    Arena *arena = linker->context->arena;
    VEC(QuaBone) others = {0};
    for (size_t i = 0; i < count; i++) {
        if (linker->table != NULL) {
            warn_of_unknown_bones(linker, files[i]);
        }
        for (size_t at = 0; at < files[i]->bones.count; at++) {
            const QuaBone *bone = &files[i]->bones.items[at];
            bool wanted = linker->table == NULL || bone->keys.count > 0;
            if (wanted && find_bone(linker, bone) == NAME_NONE) {
                VEC_PUSH(arena, &others, *bone);
            }
        }
    }
    sort_stable(arena, others.items, others.count, sizeof *others.items, compare_numbers);
    for (size_t i = 0; i < others.count; i++) {
        add_bone(linker, others.items[i].name);
    }
}

static void warn_of_mixed_bones(const Linker *linker, const Qua *const *files, size_t count) {
    const Qua *named = NULL;
    const Qua *by_joint = NULL;
    const Qua *by_bone = NULL;
    for (size_t i = count; i-- > 0;) {
        const Qua **numbered =
            files[i]->header.version < BONE_NUMBERS_FROM_VERSION ? &by_joint : &by_bone;
        if (files[i]->bones.count > 0) {
            *(files[i]->has_names ? &named : numbered) = files[i];
        }
    }
    const Qua *numbered = by_bone != NULL ? by_bone : by_joint;
    if (linker->table == NULL && named != NULL && numbered != NULL) {
        diag_warning(linker->context, span_at(named->source, QUA_AT_FLAGS, 4), "mixed-bones",
                     "this motion names its bones but '%s' numbers them, so they move separate "
                     "bones; match them with --bones",
                     file_name(numbered));
    }
    if (by_joint != NULL && by_bone != NULL) {
        diag_warning(linker->context, span_at(by_joint->source, 0, 4), "mixed-bones",
                     "the numbers of this version %u file name joints, but those of '%s' name the "
                     "bones below them; both are taken as the same numbers",
                     by_joint->header.version, file_name(by_bone));
    }
}

// ---- Clips ----

static bool bake_clip(Linker *linker, const Qua *qua, Clip *clip) {
    ClipTrack *tracks =
        ARENA_ARRAY(linker->context->arena, ClipTrack, qua->bones.count * CLIP_CHANNEL_COUNT);
    *clip = (Clip){
        .name = file_name(qua),
        .span = span_at(qua->source, 0, 4),
        .duration = (float)(qua->header.frames - 1),
        .tracks = tracks,
    };
    for (size_t i = 0; i < qua->bones.count; i++) {
        const QuaBone *bone = &qua->bones.items[i];
        if (bone->keys.count == 0) {
            continue;
        }
        if (!qua_bake_bone(linker->context, qua, bone, &linker->baking,
                           tracks + clip->track_count)) {
            return false;
        }
        for (size_t channel = 0; channel < CLIP_CHANNEL_COUNT; channel++) {
            tracks[clip->track_count++].bone = find_bone(linker, bone);
        }
    }
    return true;
}

// A clip for each file, or NULL.
static const Clip *link_files(Linker *linker, const Qua *const *files, size_t count) {
    add_bones(linker, files, count);
    warn_of_mixed_bones(linker, files, count);
    Clip *clips = ARENA_ARRAY(linker->context->arena, Clip, count);
    for (size_t i = 0; i < count; i++) {
        if (!bake_clip(linker, files[i], &clips[i])) {
            return NULL;
        }
    }
    return clips;
}

void qua_warn_left_out(Context *context, const Qua *qua) {
    if (qua->extras.count > 0) {
        diag_warning(context, span_at(qua->source, qua->extras.items[0].offset, 4), "keys-left-out",
                     "only bone keys are compiled, which leaves out %s",
                     qua_extras_summary(context->arena, qua));
    }
}

const PackedSet *qua_poses_load(Context *context, const PoseMotion *motions, size_t count,
                                const BoneTable *bones) {
    Arena *arena = context->arena;
    const Qua **files = ARENA_ARRAY(arena, const Qua *, count);
    uint32_t *file_of = ARENA_ARRAY(arena, uint32_t, count);
    Names paths = {0};
    bool all_read = true;
    for (size_t i = 0; i < count; i++) {
        if (motions[i].qua == NULL) {
            diag_error(context, motions[i].span, "missing-poses",
                       "--poses needs the .qua file of motion '%s'", motions[i].name);
            all_read = false;
            continue;
        }
        bool added = false;
        file_of[i] = names_add(arena, &paths, str_of(motions[i].qua->path), &added);
        if (added) {
            files[file_of[i]] = qua_read(context, motions[i].qua);
            all_read = all_read && files[file_of[i]] != NULL;
        }
    }
    if (!all_read) {
        return NULL;
    }
    for (size_t i = 0; i < paths.list.count; i++) {
        qua_warn_left_out(context, files[i]);
    }
    Linker linker = linker_new(context, bones);
    const Clip *clips = link_files(&linker, files, paths.list.count);
    for (size_t i = 0; clips != NULL && i < count; i++) {
        VEC_PUSH(arena, &linker.set->clips, clips[file_of[i]]);
        VEC_LAST(&linker.set->clips).name = motions[i].name;
    }
    return clips != NULL ? clip_set_pack(context, linker.set) : NULL;
}

const QuaMotion *qua_motion_load(Context *context, const Source *source, const BoneTable *bones) {
    Arena *arena = context->arena;
    const Qua *qua = qua_read(context, source);
    Linker linker = linker_new(context, bones);
    const Clip *clip = qua != NULL ? link_files(&linker, &qua, 1) : NULL;
    if (clip == NULL) {
        return NULL;
    }
    VEC_PUSH(arena, &linker.set->clips, *clip);
    QuaMotion *motion = ARENA_NEW(arena, QuaMotion);
    motion->qua = qua;
    motion->poses = clip_set_pack(context, linker.set);
    if (motion->poses == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < qua->bones.count; i++) {
        const QuaBone *bone = &qua->bones.items[i];
        if (bone->keys.count > 0) {
            VEC_PUSH(arena, &motion->keyed, (KeyedBone){bone->name, find_bone(&linker, bone)});
        }
    }
    Hasher *hasher = hasher_new(arena);
    hasher_integer(hasher, (int64_t)motion->poses->fingerprint);
    hasher_integer(hasher, qua->header.loop);
    hasher_integer(hasher, qua->header.jump);
    motion->fingerprint = hasher_result(hasher);
    return motion;
}
