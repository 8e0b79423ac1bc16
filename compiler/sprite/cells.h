// A sprite's pictures laid out as the runtime's tables, in one of the forms of CellForm.
// The tables are real: the blitter draws from them in memory, and gen/c/sprite prints them.
#ifndef ANIMC_SPRITE_CELLS_H
#define ANIMC_SPRITE_CELLS_H

#include "animc_sprite.h"
#include "image/texels.h"
#include "review/page.h"
#include "sprite/sprite.h"

// What one motion or tag shows: runs of ticks, each with a frame of the sheet.
typedef struct Flipbook {
    const char *name;
    VEC(SpriteCell) cells; // none if it shows nothing
} Flipbook;

// From the frame of the sheet that each tick shows. `frames` may be NULL.
Flipbook flipbook_of_ticks(Arena *arena, const char *name, const uint32_t *frames, uint32_t ticks);

// A trimmed picture or an 8 x 8 tile. No two of a table are equal.
typedef struct StoredPicture {
    // Of its content. It is the picture's name in generated code, where it must not change when
    // another picture does.
    uint32_t hash;
    const Image *image;
    animc_texture texture; // only in the trimmed form
} StoredPicture;

typedef struct StoredCell {
    bool is_used;
    uint32_t picture; // NAME_NONE if it is empty, or made of tiles
    animc_cell cell;
} StoredCell;

typedef struct CellTables {
    const Sprite *sprite;
    const Flipbook *books;
    size_t book_count;
    StoredCell *cells; // by frame of the sheet
    VEC(StoredPicture) pictures;
    TexelCoder coder;
    animc_texture shared; // the atlas, or all tiles one under another
    uint64_t fingerprint; // of the pictures, their places and their timing
} CellTables;

// Lays out the frames that the flipbooks show. Too many colours, tiles or pixels for the form is an
// error, and gives NULL.
const CellTables *cells_lay_out(Context *context, const Sprite *sprite, const Flipbook *books,
                                size_t book_count);

// Every frame, and a flipbook for each clip: a sheet by itself.
const CellTables *cells_of_tags(Context *context, const Sprite *sprite);

// The length of its `tiles`.
size_t cell_tile_count(const animc_cell *cell);

// Adds rows for `build --stats`, with 32-bit pointers.
void cells_costs(Arena *arena, const CellTables *tables, Costs *costs);

#endif
