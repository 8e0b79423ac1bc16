// `mask` and `additive`: what a game can lay over a character's motions.
#include "character/linker.h"

#include <string.h>

static float read_weight(Context *context, CharacterWord word) {
    double weight = 1;
    if (character_has(word) && (!str_to_real(word.text, &weight) || weight < 0 || weight > 1)) {
        diag_error(context, word.span, "out-of-range", "a bone's weight must be from 0 to 1");
        return 1;
    }
    return (float)weight;
}

static BoneMask read_mask(Linker *linker, const char *name, const CharacterStatement *statement) {
    Arena *arena = linker->context->arena;
    VEC(MaskRoot) roots = {0};
    for (size_t i = 0; i < statement->items.count; i++) {
        CharacterItem item = statement->items.items[i];
        MaskRoot root = {link_find_bone(linker, item.name),
                         read_weight(linker->context, item.number)};
        if (root.bone != NAME_NONE) {
            VEC_PUSH(arena, &roots, root);
        }
    }
    for (size_t i = 0; i < statement->words.count; i++) {
        MaskRoot root = {link_find_bone(linker, statement->words.items[i]), 0};
        if (root.bone != NAME_NONE) {
            VEC_PUSH(arena, &roots, root);
        }
    }
    const ClipSet *skeleton = linker->character->bone_clips;
    return skeleton != NULL ? clip_mask(arena, skeleton, name, roots.items, roots.count)
                            : (BoneMask){name, NULL};
}

// NULL after reporting.
static const Clip *find_additive(Linker *linker, CharacterWord name, Names *seen) {
    Context *context = linker->context;
    symbol_refer(context, SYMBOL_CLIP, name.text, name.span);
    const SourceClip *clip = link_find_clip(linker, name.text, name.span);
    bool added = false;
    names_add(context->arena, seen, name.text, &added);
    if (clip == NULL) {
        link_report_clip(linker, name);
    } else if (clip->is_sprite) {
        diag_error(context, name.span, "wrong-kind",
                   "'%.*s' is a sprite's clip, which has no bones", STR_ARG(name.text));
    } else if (!added) {
        diag_error(context, name.span, "duplicate", "'%.*s' is already additive",
                   STR_ARG(name.text));
    } else {
        return &linker->character->bone_clips->clips.items[clip->number];
    }
    return NULL;
}

// They are timed in ticks, as motions are.
static void read_additives(Linker *linker) {
    Arena *arena = linker->context->arena;
    Character *character = linker->character;
    VEC(MotionClip) clips = {0};
    Names seen = {0};
    for (size_t i = 0; i < linker->outline->additives.count; i++) {
        const CharacterWords *names = &linker->outline->additives.items[i]->words;
        for (const CharacterWord *name = names->items; name < names->items + names->count; name++) {
            MotionClip clip = {.name = str_copy(arena, name->text),
                               .span = name->span,
                               .clip = find_additive(linker, *name, &seen),
                               .timing = {.rate = character->rate}};
            if (clip.clip != NULL) {
                VEC_PUSH(arena, &clips, clip);
            }
        }
    }
    if (clips.count > 0) {
        character->additive_clips =
            clip_set_of_motions(arena, character->bone_clips, clips.items, clips.count, 0);
    }
}

void link_layers(Linker *linker) {
    const Declarations *declared = &linker->outline->masks;
    Character *character = linker->character;
    BoneMask *masks = ARENA_ARRAY(linker->context->arena, BoneMask, declared->words.count);
    for (uint32_t i = 0; i < declared->words.count; i++) {
        masks[i] =
            read_mask(linker, names_text(&declared->names, i), declared->statements.items[i]);
        character->has_upper_mask |= strcmp(masks[i].name, CHARACTER_UPPER_MASK) == 0;
    }
    character->layers.masks = masks;
    character->layers.mask_count = declared->words.count;
    read_additives(linker);
}
