// What `diff` says of which sprite cells a motion shows. Clips with bones are compared by their
// poses.
#ifndef ANIMC_CHARACTER_REVIEW_SHOWN_H
#define ANIMC_CHARACTER_REVIEW_SHOWN_H

#include "character/character.h"

// `changes` holds those of the sheets so far. A retimed tag is not told again for its motions.
void character_shown_diff(Arena *arena, const Character *before, const Character *after,
                          Changes *changes);

#endif
