// `dump` of a sprite sheet.
#ifndef ANIMC_GEN_DUMP_SPRITE_H
#define ANIMC_GEN_DUMP_SPRITE_H

#include "sprite/sprite.h"

void sprite_dump_text(const Sprite *sprite, Buf *out);
void sprite_dump_json(const Sprite *sprite, Buf *out);

#endif
