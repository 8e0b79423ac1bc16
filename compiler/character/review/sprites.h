// What `diff` and `report` say of a character's sprite, beyond what they say of its sheet.
// Both need characters that are packed, and do nothing for one without a sprite or a graph.
#ifndef ANIMC_CHARACTER_REVIEW_SPRITES_H
#define ANIMC_CHARACTER_REVIEW_SPRITES_H

#include "character/character.h"

// For each motion whose cells were retimed: the rules whose windows followed the art, and a note
// for each whose window is counted in ticks and so now covers other cells.
void character_sprites_diff(Arena *arena, const Character *old_character,
                            const Character *new_character, Changes *changes);

// Each motion's cells with their boxes and cues. `old_character` may be NULL.
void character_sprites_report(Arena *arena, const Character *character,
                              const Character *old_character, Page *page);

#endif
