// A character: the parts that one .animc file names, joined.
//
// Loading has three steps, so that an editor repeats only the cheap ones:
//   1. character_outline (outline.h) parses the file and its includes;
//   2. character_link reads the parts, looks every name up and resolves the graph;
//   3. character_pack compresses the clips, which only output and pictures need.
// Between the first two, cli/languages/character.h turns the file's settings into each part's.
#ifndef ANIMC_CHARACTER_CHARACTER_H
#define ANIMC_CHARACTER_CHARACTER_H

#include "character/outline.h"
#include "clip/layers.h"
#include "clip/poses.h"
#include "formats/moa/load.h"
#include "model/model.h"
#include "selector/load.h"
#include "sprite/cells.h"

// The mask through which a selector's upper animation is laid over its lower one.
#define CHARACTER_UPPER_MASK "upper"

typedef struct CharacterSettings {
    MoaSettings graph;   // its tables of clips, events and bones also serve a file without `graph`
    ModelSettings model; // its tolerance also serves clips without a model
    SpriteSettings sprite; // its rate is the character's
    SelectorOptions selector;
    bool has_failed; // a side file is at fault, so a name that it might have given is no news
} CharacterSettings;

// A clip that a motion or a selector can name.
typedef struct SourceClip {
    const char *name;
    Span span;
    bool is_sprite;
    uint32_t number; // among the sprite's clips, or those of `bone_clips`
} SourceClip;

// What one motion shows.
typedef struct CharacterMotion {
    const SourceClip *clip; // or NULL
    ClipTiming timing;
    uint32_t root;         // the bone whose travel is taken out, or NAME_NONE
    const uint32_t *cells; // for a sprite's clip: by frame, the frame of the sheet that is shown

    // Each speed other than 1 at which the selector plays a motion makes a copy of that motion,
    // retimed. For a copy these are the motion and the speed; for any other, itself and 1.
    uint32_t original;
    float choice_speed;
} CharacterMotion;

// Each part is NULL where the file names none.
typedef struct Character {
    const CharacterOutline *outline;
    uint32_t rate;

    const Graph *graph;
    const Graph *declared_graph;    // the same without the selector's copies, for lints
    const CharacterMotion *motions; // by motion of `graph`

    Model *model;                // character_pack finishes it
    const ClipSet *bone_clips;   // the skeleton, with the clips of `model` and `animations`
    const ClipSet *motion_clips; // with a graph too: the same skeleton, and clip i is motion i
    const ClipSet *additive_clips;
    PoseLayers layers; // character_pack adds the additive clips
    bool has_upper_mask;
    const Sprite *sprite;

    const Selector *selector;
    // By animation of the selector: its motion, or without a graph its clip's `number`. NULL if the
    // character has neither.
    const uint32_t *animation_targets;
    const bool *chosen; // by motion of `graph`: the selector can choose it; NULL without either

    // Set by character_pack.
    bool is_packed;
    const PackedSet *poses; // `motion_clips`
    const CellTables *cells;
} Character;

// Reports every error that it finds, and then returns NULL. Symbols are recorded either way.
Character *character_link(Context *context, const CharacterOutline *outline,
                          const CharacterSettings *settings);

// It does its work only once. False after an error.
bool character_pack(Context *context, Character *character, const CharacterSettings *settings);

// The warnings of the link pass, as rows for a language's list of WarningSpec.
// clang-format off
#define CHARACTER_WARNINGS \
    {"no-clip", "a motion shows nothing, though a clip has nearly its name", false}
// clang-format on

#endif
