/* Sprites: the cells of a compiled sheet, and a blitter that draws them into a frame buffer.
 *
 *     animc_surface screen = {pixels, 160, 128, 160 * 2, ANIMC_SURFACE_RGB565};
 *     animc_blit(&screen, hero_cell(&state), x, y, faces_left ? ANIMC_FLIP_X : 0, NULL);
 *
 * The tables need only this header. The blitter is in animc_sprite.c. Neither does floating-point
 * arithmetic. Y points down, and every place is measured from the sprite's pivot. */
#ifndef ANIMC_SPRITE_H
#define ANIMC_SPRITE_H

#include "animc_texture.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ANIMC_TILE_SIDE 8u
/* The `frame` of a motion that shows nothing. */
#define ANIMC_NO_FRAME 0xFFFFu

/* What to draw: w x h pixels, whose top left corner goes (x, y) from the pivot. */
typedef struct animc_cell {
    /* The cell's own picture, or the atlas, or all tiles one under another. NULL if the cell is
     * empty, or if no pixels were compiled in; then the rectangle is the whole canvas. */
    const animc_texture *texture;
    /* Only with tiles: their numbers, in rows of (w + 7) / 8. */
    const uint16_t *tiles;
    int16_t x, y;
    uint16_t w, h;
    uint16_t u, v;  /* where the pixels are in an atlas; otherwise 0 */
    uint16_t frame; /* of the sheet, from 0 */
} animc_cell;

/* The cells of one motion or tag, in playing order. There is at least one. */
typedef struct animc_flipbook {
    const animc_cell *const *cells;
    const uint16_t *ends; /* cell N is shown until tick ends[N] - 1 */
    uint16_t count;
} animc_flipbook;

/* Which cell a tick shows. After the end it is the last. */
ANIMC_INLINE unsigned animc_flipbook_find(const animc_flipbook *book, uint32_t tick) {
    unsigned low = 0;
    unsigned high = book->count - 1u;
    while (low < high) {
        unsigned middle = low + (high - low) / 2u;
        if (tick < book->ends[middle]) {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }
    return low;
}

/* ---- Tile hardware (animc_sprite_tiles.c) ----
 * Tiles are stored as any texture is, which at 4 bits is what a Mega Drive takes and at 8 bits what
 * a Game Boy Advance does. Other machines arrange a tile's bits in their own ways. */

typedef enum animc_tile_layout {
    ANIMC_TILE_LOW_FIRST,   /* a byte's left texel is in its low bits: Game Boy Advance, DS */
    ANIMC_TILE_PLANES,      /* all eight rows of each bit plane in turn: NES */
    ANIMC_TILE_PLANE_PAIRS, /* two planes row by row, then the next two: Game Boy, SNES */
    ANIMC_TILE_PLANE_ROWS   /* each row has all its planes: Master System, Game Gear */
} animc_tile_layout;

/* Writes tile `number` of an indexed set in a machine's layout, and returns its size: 8 bytes for
 * each bit of a texel. For a wrong number or format it writes nothing and returns 0. */
size_t animc_tile_convert(const animc_texture *tiles, unsigned number, animc_tile_layout layout,
                          uint8_t *out);

/* ---- The blitter ---- */

typedef enum animc_surface_format {
    ANIMC_SURFACE_RGBA8,     /* four bytes: red, green, blue, alpha */
    ANIMC_SURFACE_RGB565,    /* uint16_t, in the machine's byte order */
    ANIMC_SURFACE_RGB565_BE, /* the high byte first, as SPI displays take it */
    ANIMC_SURFACE_INDEXED8,  /* a byte: the entry of the sprite's palette */
    ANIMC_SURFACE_MONO,      /* a bit, set where it is light; the leftmost is a byte's highest */
    ANIMC_SURFACE_MONO_PAGES /* the same in bytes of eight rows, the top one lowest (SSD1306) */
} animc_surface_format;

/* To clip to a part of a frame buffer, or to draw it in bands, describe only that part. */
typedef struct animc_surface {
    void *pixels; /* for both kinds of RGB565, aligned as uint16_t, with an even stride */
    uint16_t width;
    uint16_t height;
    size_t stride; /* bytes from one row, or one page, to the next */
    animc_surface_format format;
} animc_surface;

/* A flip mirrors the cell about its pivot, which lies on the corner between four pixels. */
enum { ANIMC_FLIP_X = 1, ANIMC_FLIP_Y = 2 };

/* Draws a cell with its pivot at (x, y), clipped to the surface.
 *
 * `palette` replaces that of an indexed sprite and must be as long; NULL keeps it. An entry with
 * alpha 0 is not drawn. Partial alpha is blended on the colour surfaces, by the rule with which
 * Aseprite blends layers; on the others alpha of 128 and above is opaque. An indexed surface takes
 * only indexed sprites. A cell without pixels draws nothing. */
void animc_blit(const animc_surface *surface, const animc_cell *cell, int32_t x, int32_t y,
                unsigned flips, const animc_argb *palette);

/* `over` on top of `under`. */
ANIMC_INLINE animc_argb animc_argb_blend(animc_argb under, animc_argb over) {
    uint32_t over_alpha = over >> 24;
    uint32_t under_alpha = under >> 24;
    if (over_alpha == 0) {
        return under;
    }
    uint32_t alpha = over_alpha + under_alpha - (under_alpha * over_alpha + 127u) / 255u;
    animc_argb result = alpha << 24;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        uint32_t from = (under >> shift) & 0xFFu;
        uint32_t to = (over >> shift) & 0xFFu;
        uint32_t step = (to > from ? to - from : from - to) * over_alpha / alpha;
        result |= (to > from ? from + step : from - step) << shift;
    }
    return result;
}

#ifdef __cplusplus
}
#endif

#endif
