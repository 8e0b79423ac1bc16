// Prints the parts of a character into one header and one source.
#ifndef ANIMC_GEN_C_CHARACTER_CHARACTER_H
#define ANIMC_GEN_C_CHARACTER_CHARACTER_H

#include "character/character.h"
#include "gen/c/file.h"
#include "selector/layout.h"

// Both need a character that is packed.

// Opens the files of a character without a graph. A graph opens them itself.
void c_character_open(CFiles *files, const Character *character);

// Appends all but the graph. The selector's names start with ID_selector, since ID_state and others
// may be taken.
void c_character_parts(CFiles *files, const Character *character, bool with_shortcuts);

// The calls that play the selector's choices. In choices.c.
void c_character_choices(CFiles *files, const Character *character, const SelectorLayout *layout);

// Starts a section of either file, with a heading.
void c_character_section(Buf *out, const char *title);

#endif
