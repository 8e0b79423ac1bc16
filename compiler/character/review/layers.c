// Masks, additive clips and bones pair up by name.
#include "character/review/layers.h"

#include "base/real.h"
#include "clip/review/costs.h"
#include "clip/review/diff.h"

#include <string.h>

// "spine, neck 0": each bone whose weight is not that of the bone above it, as a statement has it.
static const char *mask_words(Arena *arena, const Character *character, const BoneMask *mask) {
    const ClipSet *skeleton = character->bone_clips;
    Buf words = buf_new(arena);
    for (size_t i = 0; i < skeleton->bones.count; i++) {
        const ClipBone *bone = &skeleton->bones.items[i];
        if (mask->weights[i] != (bone->parent != NAME_NONE ? mask->weights[bone->parent] : 0)) {
            buf_printf(&words, "%s%s%s", words.length > 0 ? ", " : "", bone->name,
                       mask->weights[i] != 1 ? " " : "");
            if (mask->weights[i] != 1) {
                real_put_float(&words, mask->weights[i]);
            }
        }
    }
    return words.length > 0 ? buf_text(&words) : "no bone";
}

// NULL if there is no such mask.
static const char *find_mask(Arena *arena, const Character *character, const char *name) {
    for (size_t i = 0; i < character->layers.mask_count; i++) {
        if (strcmp(character->layers.masks[i].name, name) == 0) {
            return mask_words(arena, character, &character->layers.masks[i]);
        }
    }
    return NULL;
}

static void compare_mask(Arena *arena, const Character *before, const Character *after,
                         const char *name, Changes *changes) {
    Change change = {.subject = str_format(arena, "mask %s", name),
                     .before = find_mask(arena, before, name),
                     .after = find_mask(arena, after, name)};
    if (change.before == NULL || change.after == NULL || strcmp(change.before, change.after) != 0) {
        changes_add(arena, changes, change);
    }
}

// Its set is NULL if there is no such clip.
static ClipVersion find_additive(const Character *character, const char *name) {
    const PackedSet *set = character->layers.additives;
    for (size_t i = 0; set != NULL && i < set->clip_count; i++) {
        if (strcmp(set->source->clips.items[i].name, name) == 0) {
            return (ClipVersion){set, i};
        }
    }
    return (ClipVersion){0};
}

static const char *length_words(Arena *arena, ClipVersion clip) {
    return clip.set == NULL ? NULL
                            : str_counted(arena, (size_t)clip.set->clips[clip.clip].duration + 1,
                                          "frame", "frames");
}

static void compare_additive(Arena *arena, const Character *before, const Character *after,
                             const char *name, Changes *changes) {
    ClipVersion old = find_additive(before, name);
    ClipVersion new = find_additive(after, name);
    Change change = {.subject = str_format(arena, "additive clip %s", name),
                     .before = length_words(arena, old),
                     .after = length_words(arena, new)};
    if (old.set == NULL || new.set == NULL || strcmp(change.before, change.after) != 0) {
        changes_add(arena, changes, change);
    }
    if (old.set != NULL && new.set != NULL) {
        clip_diff(arena, change.subject, old, new, changes);
    }
}

void character_layers_diff(Arena *arena, const Character *before, const Character *after,
                           Changes *changes) {
    const Character *const sides[] = {after, before};
    Names masks = {0};
    Names additives = {0};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        const PoseLayers *layers = &sides[side]->layers;
        for (size_t i = 0; i < layers->mask_count; i++) {
            names_add(arena, &masks, str_of(layers->masks[i].name), NULL);
        }
        for (size_t i = 0; layers->additives != NULL && i < layers->additives->clip_count; i++) {
            names_add(arena, &additives, str_of(layers->additives->source->clips.items[i].name),
                      NULL);
        }
    }
    for (uint32_t i = 0; i < masks.list.count; i++) {
        compare_mask(arena, before, after, names_text(&masks, i), changes);
    }
    for (uint32_t i = 0; i < additives.list.count; i++) {
        compare_additive(arena, before, after, names_text(&additives, i), changes);
    }
}

void character_pose_costs(Arena *arena, const Character *character, Costs *costs) {
    const PoseLayers *layers = &character->layers;
    if (character->poses != NULL && character->model == NULL) {
        VEC_PUSH(arena, costs, (Cost){"poses", character->poses->bytes, NULL});
        clip_tolerance_costs(arena, character->poses, costs);
    }
    if (layers->mask_count > 0) {
        size_t bytes = layers->mask_count * character->bone_clips->bones.count * sizeof(float);
        VEC_PUSH(arena, costs, (Cost){"masks", bytes, NULL});
    }
    if (layers->additives != NULL) {
        VEC_PUSH(arena, costs, (Cost){"additive clips", layers->additives->bytes, NULL});
    }
}
