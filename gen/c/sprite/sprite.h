// Sprites as C. These calls append to files that are open, and include the runtime's header.
#ifndef ANIMC_GEN_C_SPRITE_SPRITE_H
#define ANIMC_GEN_C_SPRITE_SPRITE_H

#include "gen/c/file.h"
#include "sprite/cells.h"

// The suffixes of the constants that c_sprite_cells defines, for ident_assign's `reserved`.
#define SPRITE_RESERVED_IDS                                                                        \
    "CANVAS_WIDTH", "CANVAS_HEIGHT", "PIVOT_X", "PIVOT_Y", "PALETTE_SIZE", "TILE_COUNT"

// The pictures, the cells, and a static table of flipbooks. It exports id_palette, and id_atlas
// or id_tiles, where the form has them. Its static names start with id_art_.
void c_sprite_cells(CFiles *files, const CellTables *tables);

// id_cell(&state), after c_sprite_cells and a graph whose motion N shows flipbook N.
void c_sprite_of_motions(CFiles *files, const CellTables *tables);

// What a sheet offers by itself, after c_sprite_cells of every frame and a flipbook for each clip.
void c_sprite_of_tags(CFiles *files, const CellTables *tables);

// By frame of the sheet: the name of its static animc_cell.
const char **c_sprite_cell_names(const CFiles *files, const Sprite *sprite);

#endif
