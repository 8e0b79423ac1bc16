// What the row of sprite sheets shares with that of characters.
#ifndef ANIMC_CLI_LANGUAGES_SPRITE_H
#define ANIMC_CLI_LANGUAGES_SPRITE_H

#include "cli/language.h"
#include "sprite/sprite.h"

// From --rate, --cells, --textures and --pivot.
SpriteSettings sprite_settings(Job job);

#endif
