// What the row of sprite sheets shares with that of characters.
#ifndef ANIMC_CLI_LANGUAGES_SPRITE_H
#define ANIMC_CLI_LANGUAGES_SPRITE_H

#include "cli/language.h"
#include "sprite/sprite.h"

// From --rate, --cells, --textures and --pivot.
SpriteSettings sprite_settings(Job job);

// The asset of sprite_language is a `const CellTables *`.
extern const Language sprite_language;

// If --cell is given, fills in a film of that one canvas and returns true.
bool sprite_render_cell(Job job, const Sprite *sprite, Film *film);

#endif
