/* The blitter. A row is drawn in short runs: the run's texels are first read into colours, and
 * those are then put on the surface. So each texture format and each surface format has one tight
 * loop, where a loop for every pair of them would take several times the flash. */
#include "animc_sprite.h"

/* The most pixels in a run. Their colours are on the stack. */
#define BLIT_RUN 16u
/* No cell reaches a surface from further away, and nearer places cannot overflow. */
#define BLIT_FAR INT32_C(0x40000)
#define BLIT_OPAQUE UINT32_C(0xFF000000)

typedef struct blit_source {
    const animc_texture *texture;
    const animc_argb *palette;
    unsigned bits;
    bool wants_indices; /* a colour's low byte is then the palette's entry */
} blit_source;

static void blit_read_indexed(const blit_source *source, const uint8_t *row, unsigned x,
                              unsigned count, animc_argb *colours) {
    const animc_argb *palette = source->palette;
    unsigned entries = source->texture->palette_count;
    unsigned bits = source->bits;
    unsigned all_ones = (1u << bits) - 1u;
    uint32_t bit = (uint32_t)x * bits;
    for (unsigned i = 0; i < count; i++, bit += bits) {
        unsigned index = ((unsigned)row[bit / 8u] >> (8u - bits - (unsigned)(bit % 8u))) & all_ones;
        animc_argb colour = index < entries ? palette[index] : 0u;
        colours[i] = source->wants_indices ? (colour & BLIT_OPAQUE) | index : colour;
    }
}

static void blit_read(const blit_source *source, unsigned x, unsigned y, unsigned count,
                      animc_argb *colours) {
    const animc_texture *texture = source->texture;
    const uint8_t *row = texture->texels + y * animc_texture_stride(texture->width, source->bits);
    if (source->bits <= 8) {
        blit_read_indexed(source, row, x, count, colours);
    } else if (source->bits == 32) {
        for (unsigned i = 0; i < count; i++) {
            const uint8_t *at = row + (size_t)(x + i) * 4u;
            colours[i] =
                ((uint32_t)at[3] << 24) | ((uint32_t)at[0] << 16) | ((uint32_t)at[1] << 8) | at[2];
        }
    } else {
        for (unsigned i = 0; i < count; i++) {
            uint32_t texel = animc_get16(row + (size_t)(x + i) * 2u);
            colours[i] = texture->format == ANIMC_TEXTURE_RGB565 ? animc_argb_of_565(texel)
                                                                 : animc_argb_of_1555(texel);
        }
    }
    if (texture->mask) {
        const uint8_t *mask = texture->mask + y * animc_texture_stride(texture->width, 1);
        for (unsigned i = 0; i < count; i++) {
            colours[i] = animc_texture_index(mask, x + i, 1) ? colours[i] : 0u;
        }
    }
}

static void blit_put_rgba(uint8_t *at, animc_argb colour) {
    if (colour < BLIT_OPAQUE) {
        colour = animc_argb_blend(((uint32_t)at[3] << 24) | ((uint32_t)at[0] << 16) |
                                      ((uint32_t)at[1] << 8) | at[2],
                                  colour);
    }
    at[0] = (uint8_t)(colour >> 16);
    at[1] = (uint8_t)(colour >> 8);
    at[2] = (uint8_t)colour;
    at[3] = (uint8_t)(colour >> 24);
}

static uint16_t blit_565(uint32_t under, animc_argb colour) {
    return animc_argb_to_565(
        colour < BLIT_OPAQUE ? animc_argb_blend(animc_argb_of_565(under), colour) : colour);
}

/* Green counts for most of a colour's lightness, and blue for least. */
static void blit_put_bit(uint8_t *byte, unsigned bit, animc_argb colour) {
    uint32_t lightness =
        ((colour >> 16) & 0xFFu) * 5u + ((colour >> 8) & 0xFFu) * 9u + (colour & 0xFFu) * 2u;
    *byte = (uint8_t)(lightness >= 128u * 16u ? *byte | bit : *byte & ~bit);
}

/* For the surfaces that cannot blend. */
static void blit_put_solid(const animc_surface *surface, size_t x, unsigned y, animc_argb colour) {
    uint8_t *pixels = (uint8_t *)surface->pixels;
    if (surface->format == ANIMC_SURFACE_INDEXED8) {
        pixels[y * surface->stride + x] = (uint8_t)colour;
    } else if (surface->format == ANIMC_SURFACE_MONO) {
        blit_put_bit(pixels + y * surface->stride + x / 8u, 0x80u >> (x % 8u), colour);
    } else if (surface->format == ANIMC_SURFACE_MONO_PAGES) {
        blit_put_bit(pixels + y / 8u * surface->stride + x, 1u << (y % 8u), colour);
    }
}

/* `step` is 1, or SIZE_MAX to go left. */
static void blit_put(const animc_surface *surface, size_t x, size_t step, unsigned y,
                     const animc_argb *colours, unsigned count) {
    const animc_argb *end = colours + count;
    if (surface->format > ANIMC_SURFACE_RGB565_BE) {
        for (; colours != end; colours++, x += step) {
            if (*colours >> 31) {
                blit_put_solid(surface, x, y, *colours);
            }
        }
        return;
    }
    uint8_t *row = (uint8_t *)surface->pixels + y * surface->stride;
    if (surface->format == ANIMC_SURFACE_RGB565) {
        uint16_t *words = (uint16_t *)(void *)row;
        for (; colours != end; colours++, x += step) {
            if (*colours >> 24) {
                words[x] = blit_565(words[x], *colours);
            }
        }
    } else if (surface->format == ANIMC_SURFACE_RGB565_BE) {
        for (; colours != end; colours++, x += step) {
            if (*colours >> 24) {
                uint16_t word = blit_565(((uint32_t)row[2u * x] << 8) | row[2u * x + 1u], *colours);
                row[2u * x] = (uint8_t)(word >> 8);
                row[2u * x + 1u] = (uint8_t)word;
            }
        }
    } else {
        for (; colours != end; colours++, x += step) {
            if (*colours >> 24) {
                blit_put_rgba(row + 4u * x, *colours);
            }
        }
    }
}

/* One axis of a cell on the surface: its pixels `first` to `end` - 1 are seen, and pixel N lands
 * on `origin` + N, or with a flip on `origin` - N. */
typedef struct blit_axis {
    int32_t origin;
    int32_t first;
    int32_t end;
} blit_axis;

static void blit_clip(blit_axis *axis, int32_t pivot, int32_t offset, int32_t size, int32_t room,
                      bool flipped) {
    axis->origin = flipped ? pivot - offset - 1 : pivot + offset;
    int32_t first = flipped ? axis->origin - room + 1 : -axis->origin;
    axis->first = first > 0 ? first : 0;
    axis->end = first + room < size ? first + room : size;
}

static void blit_row(const animc_surface *surface, const blit_source *source,
                     const animc_cell *cell, const blit_axis *across, bool flipped, unsigned row,
                     unsigned to_y) {
    animc_argb colours[BLIT_RUN];
    unsigned end = (unsigned)across->end;
    for (unsigned column = (unsigned)across->first, count; column < end; column += count) {
        uint32_t x = (uint32_t)cell->u + column;
        uint32_t y = (uint32_t)cell->v + row;
        count = BLIT_RUN;
        if (cell->tiles) {
            size_t per_row = (cell->w + ANIMC_TILE_SIDE - 1u) / ANIMC_TILE_SIDE;
            uint32_t tile = cell->tiles[row / ANIMC_TILE_SIDE * per_row + column / ANIMC_TILE_SIDE];
            x = column % ANIMC_TILE_SIDE;
            y = tile * ANIMC_TILE_SIDE + row % ANIMC_TILE_SIDE;
            count = ANIMC_TILE_SIDE - (unsigned)x;
        }
        count = count < end - column ? count : end - column;
        if (x + count <= source->texture->width && y < source->texture->height) {
            int32_t to_x =
                flipped ? across->origin - (int32_t)column : across->origin + (int32_t)column;
            blit_read(source, (unsigned)x, (unsigned)y, count, colours);
            blit_put(surface, (size_t)to_x, flipped ? SIZE_MAX : 1u, to_y, colours, count);
        }
    }
}

void animc_blit(const animc_surface *surface, const animc_cell *cell, int32_t x, int32_t y,
                unsigned flips, const animc_argb *palette) {
    if (!cell || !cell->texture || !cell->texture->texels || x < -BLIT_FAR || x > BLIT_FAR ||
        y < -BLIT_FAR || y > BLIT_FAR) {
        return;
    }
    blit_source source;
    source.texture = cell->texture;
    source.palette = palette ? palette : cell->texture->palette;
    source.bits = animc_texture_bits(cell->texture->format);
    source.wants_indices = surface->format == ANIMC_SURFACE_INDEXED8;
    blit_axis across;
    blit_axis down;
    blit_clip(&across, x, cell->x, cell->w, surface->width, (flips & ANIMC_FLIP_X) != 0);
    blit_clip(&down, y, cell->y, cell->h, surface->height, (flips & ANIMC_FLIP_Y) != 0);
    if (source.bits == 0 || (source.wants_indices && source.bits > 8) ||
        across.first >= across.end) {
        return;
    }
    for (int32_t row = down.first; row < down.end; row++) {
        int32_t to_y = (flips & ANIMC_FLIP_Y) ? down.origin - row : down.origin + row;
        blit_row(surface, &source, cell, &across, (flips & ANIMC_FLIP_X) != 0, (unsigned)row,
                 (unsigned)to_y);
    }
}
