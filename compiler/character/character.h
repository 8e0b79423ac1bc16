// A character: the parts that one .animc file names, joined.
//
// Loading has three steps, so that an editor repeats only the cheap ones:
//   1. character_outline (outline.h) parses the file and its includes;
//   2. character_link reads the parts, looks every name up and resolves the graph;
//   3. character_pack compresses the clips, which only output and pictures need.
// Between the first two, cli/languages/character.h turns the file's settings into those of each
// part.
#ifndef ANIMC_CHARACTER_CHARACTER_H
#define ANIMC_CHARACTER_CHARACTER_H

#include "character/outline.h"
#include "formats/moa/load.h"
#include "model/model.h"
#include "selector/load.h"
#include "sprite/sheet.h"

#define CHARACTER_DEFAULT_RATE 60

typedef struct CharacterSettings {
    MoaSettings graph; // its tables of clips, events and bones also serve a file without `graph`
    ModelSettings model;
    SelectorOptions selector;
} CharacterSettings;

// What one motion shows.
typedef struct CharacterMotion {
    uint32_t clip;         // of the model, or the sheet's tag; NAME_NONE if it has none
    const uint32_t *cells; // with sprites: by frame, the frame of the sheet that is shown
} CharacterMotion;

// Each part is NULL where the file names none.
typedef struct Character {
    const CharacterOutline *outline;
    uint32_t rate;
    const Graph *graph;
    const CharacterMotion *motions; // by motion of the graph
    const Model *model;
    const SpriteSheet *sheet;
    const Selector *selector;

    const PackedSet *poses; // after character_pack, where motions have bones: clip i is motion i
    uint64_t fingerprint;
} Character;

// Reports every error that it finds, and then returns NULL. Symbols are recorded either way.
Character *character_link(Context *context, const CharacterOutline *outline,
                          const CharacterSettings *settings);

// False after an error.
bool character_pack(Context *context, Character *character, const CharacterSettings *settings);

#endif
