// The texels of a sprite as C, for cells.c.
#ifndef ANIMC_GEN_C_SPRITE_PICTURES_H
#define ANIMC_GEN_C_SPRITE_PICTURES_H

#include "gen/c/sprite/sprite.h"

// These stand before and after all that prints texels. The first also prints the palette.
void c_pictures_open(CFiles *files, const CellTables *tables);
void c_pictures_close(CFiles *files, const CellTables *tables);

// The static animc_texture id_art_HASH of a trimmed picture.
void c_picture(CFiles *files, const CellTables *tables, const StoredPicture *picture);
// id_atlas.
void c_atlas(CFiles *files, const CellTables *tables);
// id_tiles, and a constant id_art_HASH with each tile's number.
void c_tiles(CFiles *files, const CellTables *tables);

const char *c_picture_name(const CFiles *files, const StoredPicture *picture);

#endif
