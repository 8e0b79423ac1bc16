/* Tiles in the layouts of tile hardware. A "plane" is one bit of every texel, the lowest first,
 * and a row of it is a byte with the leftmost texel in its highest bit. */
#include "animc_sprite.h"

/* Which byte of a tile holds a row of a plane. */
static unsigned tile_plane_byte(animc_tile_layout layout, unsigned bits, unsigned plane,
                                unsigned row) {
    if (layout == ANIMC_TILE_PLANE_ROWS) {
        return row * bits + plane;
    }
    if (layout == ANIMC_TILE_PLANE_PAIRS && bits > 1) {
        return plane / 2u * 2u * ANIMC_TILE_SIDE + 2u * row + plane % 2u;
    }
    return plane * ANIMC_TILE_SIDE + row;
}

static uint8_t tile_plane_row(const uint8_t *row, unsigned bits, unsigned plane) {
    unsigned byte = 0;
    for (unsigned x = 0; x < ANIMC_TILE_SIDE; x++) {
        byte = (byte << 1) | ((animc_texture_index(row, x, bits) >> plane) & 1u);
    }
    return (uint8_t)byte;
}

/* The same texels in the opposite order. */
static uint8_t tile_reversed_byte(const uint8_t *byte, unsigned bits) {
    unsigned reversed = 0;
    for (unsigned x = 0, shift = 0; shift < 8; x++, shift += bits) {
        reversed |= animc_texture_index(byte, x, bits) << shift;
    }
    return (uint8_t)reversed;
}

size_t animc_tile_convert(const animc_texture *tiles, unsigned number, animc_tile_layout layout,
                          uint8_t *out) {
    unsigned bits = animc_texture_bits(tiles->format);
    if (bits == 0 || bits > 8 || tiles->width != ANIMC_TILE_SIDE ||
        number >= tiles->height / ANIMC_TILE_SIDE) {
        return 0;
    }
    /* A row of eight texels has as many bytes as a texel has bits, and as many planes. */
    const uint8_t *texels = tiles->texels + (size_t)number * ANIMC_TILE_SIDE * bits;
    for (unsigned row = 0; row < ANIMC_TILE_SIDE; row++, texels += bits) {
        for (unsigned i = 0; i < bits; i++) {
            if (layout == ANIMC_TILE_LOW_FIRST) {
                out[row * bits + i] = tile_reversed_byte(texels + i, bits);
            } else {
                out[tile_plane_byte(layout, bits, i, row)] = tile_plane_row(texels, bits, i);
            }
        }
    }
    return (size_t)ANIMC_TILE_SIDE * bits;
}
