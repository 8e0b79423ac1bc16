// The warnings of each part of a character, and of how they are joined.
#ifndef ANIMC_CHARACTER_REVIEW_LINT_H
#define ANIMC_CHARACTER_REVIEW_LINT_H

#include "character/character.h"

// As rows for a language's list of WarningSpec.
// clang-format off
#define CHARACTER_LINT_WARNINGS \
    {"unused-group", "no rule and no other group has a group", false}, \
    {"no-upper-mask", "a selector plays two animations at once, and no mask says where", false}
// clang-format on

void character_lint(Context *context, const Character *character);

#endif
