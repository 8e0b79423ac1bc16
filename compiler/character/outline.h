// A character file and its includes as one list of statements, sorted by what they declare.
// Making it reads no file but those, so an editor can afford it on every key press.
#ifndef ANIMC_CHARACTER_OUTLINE_H
#define ANIMC_CHARACTER_OUTLINE_H

#include "character/syntax.h"

#define CHARACTER_MAX_INCLUDE_DEPTH 64

// Distinct names in the order declared. Entry i of `statements` and `words` belongs to name i.
typedef struct Declarations {
    Names names;
    CharacterStatements statements;
    CharacterWords words;
} Declarations;

typedef struct CharacterOutline {
    const Source *source;               // the top file
    VEC(const CharacterSyntax *) files; // the top file first; each is included once

    // A statement that may stand only once, or NULL.
    const CharacterStatement *model;
    const CharacterStatement *sprites;
    const CharacterStatement *graph;
    const CharacterStatement *rate;
    const CharacterStatement *blend;
    const CharacterStatement *start;

    CharacterWords animations; // paths
    CharacterWords selectors;
    CharacterStatements settings; // build options, in order
    CharacterStatements shared_rules;
    CharacterStatements additives;

    Declarations motions;
    Declarations groups;
    Declarations events;
    VEC(CharacterItem) event_items; // by event
    Declarations flags;
    Declarations masks;

    // An include could not be read, so a name that is unknown may well be declared there.
    bool is_incomplete;
    bool lacks_a_part; // a statement that names a file has no path
    bool has_errors;
} CharacterOutline;

// Reports syntax errors, faulty includes and names declared twice, and always gives an outline.
const CharacterOutline *character_outline(Context *context, const Source *source);

// Finds the file or folder that a path in a statement names, from the file that holds it.
// Returns NULL after reporting that there is none.
const char *character_find_path(Context *context, CharacterWord path);

// The value of a whole number. If it is not from `least` to `most`, this reports `what` ("the
// rate") as out of range and gives the nearer end.
int64_t character_integer(Context *context, CharacterWord word, const char *what, int64_t least,
                          int64_t most);

#endif
