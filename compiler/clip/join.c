// Makes one skeleton from the bones of several files and a --bones table. See clip_files_join.
#include "clip/match.h"

#include "base/diag.h"
#include "base/system/path.h"

#include <string.h>

typedef struct Joiner {
    Context *context;
    const BoneTable *table;      // or NULL
    const BoneMatcher *in_table; // finds nothing without a table
    Names names;                 // by bone
    ClipSet *set;
} Joiner;

// Returns the bone of that name, which is added if it is new.
static uint32_t add_bone(Joiner *joiner, ClipBone bone) {
    bool added = false;
    uint32_t number = names_add(joiner->context->arena, &joiner->names, str_of(bone.name), &added);
    if (added) {
        VEC_PUSH(joiner->context->arena, &joiner->set->bones, bone);
    }
    return number;
}

static void add_table_rows(Joiner *joiner) {
    const BoneTable *table = joiner->table;
    for (uint32_t i = 0; table != NULL && i < table->rows.count; i++) {
        const BoneRow *row = &table->rows.items[i];
        ClipBone bone = clip_bone_new(names_text(&table->names, i));
        bone.parent = row->parent;
        bone.number = row->number;
        memcpy(bone.joint, row->joint, sizeof bone.joint);
        add_bone(joiner, bone);
    }
    joiner->in_table = bone_matcher_new(joiner->context, joiner->set);
}

// A bone keeps the parent and rest pose of the first file that has it. Since a file's parents come
// before their children, there can be no cycle.
static void add_hierarchy(Joiner *joiner, const ClipSet *own) {
    uint32_t *joined = ARENA_ARRAY(joiner->context->arena, uint32_t, own->bones.count);
    for (size_t i = 0; i < own->bones.count; i++) {
        ClipBone bone = own->bones.items[i];
        bone.parent = bone.parent < i ? joined[bone.parent] : NAME_NONE;
        joined[i] = add_bone(joiner, bone);
    }
    joiner->set->space = BONES_IN_LOCAL_FRAMES;
}

static bool is_in_table(const Joiner *joiner, const ClipBone *bone) {
    return bone_matcher_find(joiner->in_table, bone->name, bone->number) != NAME_NONE;
}

static void warn_of_missing_rows(const Joiner *joiner, const ClipFile *file, const bool *keyed) {
    const ClipBone *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < file->set.bones.count; i++) {
        if (keyed[i] && !is_in_table(joiner, &file->set.bones.items[i])) {
            first = count++ == 0 ? &file->set.bones.items[i] : first;
        }
    }
    if (first == NULL) {
        return;
    }
    Context *context = joiner->context;
    diag_warning(context, first->span.source != NULL ? first->span : span_at(file->source, 0, 0),
                 "unknown-bone",
                 "the --bones table has no row with the %s of bone '%s'%s; a bone without a row "
                 "has no parent and turns about the origin",
                 file->naming == BONES_BY_NAME ? "name" : "number", first->name,
                 count > 1 ? str_format(context->arena, ", nor for %zu more", count - 1) : "");
    if (file->naming == BONES_BY_NAME) {
        diag_suggest(context, &joiner->table->names, str_of(first->name));
    }
}

// Named bones have the number -1, and come last.
static int compare_numbers(const void *a, const void *b) {
    return COMPARE((uint32_t)((const ClipBone *)a)->number,
                   (uint32_t)((const ClipBone *)b)->number);
}

// Each bone that is still missing becomes a root at the origin.
static void add_loose_bones(Joiner *joiner, const ClipFile *const *files, size_t count) {
    Arena *arena = joiner->context->arena;
    VEC(ClipBone) loose = {0};
    for (size_t i = 0; i < count; i++) {
        const bool *keyed = clip_file_keyed_bones(arena, files[i]);
        if (joiner->table != NULL) {
            warn_of_missing_rows(joiner, files[i], keyed);
        }
        for (size_t at = 0; at < files[i]->set.bones.count; at++) {
            const ClipBone *bone = &files[i]->set.bones.items[at];
            if ((joiner->table == NULL || keyed[at]) && !is_in_table(joiner, bone)) {
                VEC_PUSH(arena, &loose, *bone);
            }
        }
    }
    sort_stable(arena, loose.items, loose.count, sizeof *loose.items, compare_numbers);
    for (size_t i = 0; i < loose.count; i++) {
        add_bone(joiner, clip_bone_new(loose.items[i].name));
    }
}

static void warn_of_mixed_naming(const Joiner *joiner, const ClipFile *const *files, size_t count) {
    const ClipFile *first[] = {NULL, NULL, NULL}; // by BoneNaming
    for (size_t i = count; i-- > 0;) {
        if (files[i]->set.bones.count > 0) {
            first[files[i]->naming] = files[i];
        }
    }
    const ClipFile *named = first[BONES_BY_NAME];
    const ClipFile *by_bone = first[BONES_BY_NUMBER];
    const ClipFile *by_joint = first[BONES_BY_JOINT_NUMBER];
    const ClipFile *numbered = by_bone != NULL ? by_bone : by_joint;
    if (joiner->table == NULL && named != NULL && numbered != NULL) {
        Span span = named->naming_span;
        diag_warning(joiner->context, span.source != NULL ? span : span_at(named->source, 0, 0),
                     "mixed-bones",
                     "this motion names its bones but '%s' numbers them, so they move separate "
                     "bones; match them with --bones",
                     path_name(numbered->source->path));
    }
    if (by_joint != NULL && by_bone != NULL) {
        diag_warning(joiner->context, by_joint->naming_span, "mixed-bones",
                     "the numbers of this %s file name joints, but those of '%s' name the "
                     "bones below them; both are taken as the same numbers",
                     by_joint->format, path_name(by_bone->source->path));
    }
}

ClipSet *clip_files_join(Context *context, const ClipFile *const *files, size_t count,
                         const BoneTable *table) {
    Joiner joiner = {.context = context, .table = table, .set = ARENA_NEW(context->arena, ClipSet)};
    joiner.set->space = BONES_ABOUT_PIVOTS;
    add_table_rows(&joiner);
    for (size_t i = 0; table == NULL && i < count; i++) {
        if (files[i]->set.space == BONES_IN_LOCAL_FRAMES) {
            add_hierarchy(&joiner, &files[i]->set);
        }
    }
    add_loose_bones(&joiner, files, count);
    warn_of_mixed_naming(&joiner, files, count);

    BoneMatcher *matcher = bone_matcher_new(context, joiner.set);
    for (size_t i = 0; i < count; i++) {
        const Clip *clips = clip_file_retarget(matcher, files[i]);
        if (clips == NULL) {
            return NULL;
        }
        for (size_t at = 0; at < files[i]->set.clips.count; at++) {
            VEC_PUSH(context->arena, &joiner.set->clips, clips[at]);
        }
    }
    return joiner.set;
}
