/* The blitter. A cell is clipped and cut into spans: stretches of one row that lie within one tile
 * and that no mask hides. One function, chosen before the first row, draws each span.
 *
 * The general one reads a few texels into colours and then puts those on the surface, so it needs
 * a loop for each format and not for each pair of formats. The pairs that games use most, those
 * that end in RGB565, also have loops of their own. Define ANIMC_BLIT_SMALL to leave those out. */
#include "animc_sprite.h"

/* How many colours the general loop holds at a time. */
#define BLIT_BATCH 16u
/* How many entries of a palette are converted to RGB565 before drawing. */
#define BLIT_TABLE 64u
/* In that table, besides pixels: an entry that draws nothing, and one that must be blended. */
#define BLIT_SKIP INT32_C(-1)
#define BLIT_BLEND INT32_C(-2)
/* No cell reaches a surface from further away, and nearer places cannot overflow. */
#define BLIT_FAR INT32_C(0x40000)
#define BLIT_OPAQUE UINT32_C(0xFF000000)

typedef struct blit_job blit_job;

/* Draws `count` texels, at least one, from texel `x` of the job's row, starting at pixel `to_x`. */
typedef void blit_span(const blit_job *job, unsigned x, unsigned count, ptrdiff_t to_x);

struct blit_job {
    const uint8_t *texels; /* of the row at hand */
    uint8_t *pixels;       /* of the surface's row at hand, or of its page */
    unsigned to_y;
    ptrdiff_t step; /* 1, or -1 if the cell is flipped */
    bool swaps;     /* the surface's RGB565 is not in the machine's byte order */
    animc_surface_format format;
    unsigned bits;
    const animc_texture *texture;
    const animc_argb *palette;
    blit_span *draw;
    unsigned table_size;
    int32_t table[BLIT_TABLE];
};

/* ---- Any texture on any surface ---- */

static animc_argb blit_entry(const blit_job *job, unsigned index) {
    return index < job->texture->palette_count ? job->palette[index] : 0u;
}

static animc_argb blit_argb(const uint8_t *rgba) {
    return ((uint32_t)rgba[3] << 24) | ((uint32_t)rgba[0] << 16) | ((uint32_t)rgba[1] << 8) |
           rgba[2];
}

/* For an indexed surface, a colour's low byte is its entry in the palette. */
static void blit_read(const blit_job *job, unsigned x, unsigned count, animc_argb *colours) {
    const animc_argb *end = colours + count;
    const uint8_t *texels = job->texels;
    unsigned bits = job->bits;
    if (bits <= 8) {
        for (; colours != end; x++) {
            unsigned index = animc_texture_index(texels, x, bits);
            animc_argb colour = blit_entry(job, index);
            *colours++ =
                job->format == ANIMC_SURFACE_INDEXED8 ? (colour & BLIT_OPAQUE) | index : colour;
        }
    } else if (bits == 32) {
        for (; colours != end; x++) {
            *colours++ = blit_argb(texels + (size_t)x * 4u);
        }
    } else {
        for (; colours != end; x++) {
            uint32_t texel = animc_get16(texels + (size_t)x * 2u);
            *colours++ = job->texture->format == ANIMC_TEXTURE_RGB565 ? animc_argb_of_565(texel)
                                                                      : animc_argb_of_1555(texel);
        }
    }
}

static void blit_put_rgba(uint8_t *at, animc_argb colour) {
    if (colour < BLIT_OPAQUE) {
        colour = animc_argb_blend(blit_argb(at), colour);
    }
    at[0] = (uint8_t)(colour >> 16);
    at[1] = (uint8_t)(colour >> 8);
    at[2] = (uint8_t)colour;
    at[3] = (uint8_t)(colour >> 24);
}

static uint16_t *blit_words(const blit_job *job) {
    return (uint16_t *)(void *)job->pixels;
}

#define BLIT_ORDERED(swaps, word) ((uint16_t)((swaps) ? ((word) << 8) | ((word) >> 8) : (word)))

static void blit_put_565(const blit_job *job, uint16_t *at, animc_argb colour) {
    uint32_t word = *at;
    if (colour < BLIT_OPAQUE) {
        colour = animc_argb_blend(animc_argb_of_565(BLIT_ORDERED(job->swaps, word)), colour);
    }
    word = animc_argb_to_565(colour);
    *at = BLIT_ORDERED(job->swaps, word);
}

/* Green counts for most of a colour's lightness, and blue for least. */
static void blit_put_bit(uint8_t *byte, unsigned bit, animc_argb colour) {
    uint32_t lightness =
        ((colour >> 16) & 0xFFu) * 5u + ((colour >> 8) & 0xFFu) * 9u + (colour & 0xFFu) * 2u;
    *byte = (uint8_t)(lightness >= 128u * 16u ? *byte | bit : *byte & ~bit);
}

static void blit_put(const blit_job *job, size_t x, animc_argb colour) {
    if (job->format == ANIMC_SURFACE_RGBA8) {
        blit_put_rgba(job->pixels + 4u * x, colour);
    } else if (job->format <= ANIMC_SURFACE_RGB565_BE) {
        blit_put_565(job, blit_words(job) + x, colour);
    } else if (job->format == ANIMC_SURFACE_INDEXED8) {
        job->pixels[x] = (uint8_t)colour;
    } else if (job->format == ANIMC_SURFACE_MONO) {
        blit_put_bit(job->pixels + x / 8u, 0x80u >> (x % 8u), colour);
    } else {
        blit_put_bit(job->pixels + x, 1u << (job->to_y % 8u), colour);
    }
}

static void blit_any(const blit_job *job, unsigned x, unsigned count, ptrdiff_t to_x) {
    animc_argb colours[BLIT_BATCH];
    /* The surfaces that cannot blend draw only what is at least half opaque. */
    animc_argb least =
        job->format <= ANIMC_SURFACE_RGB565_BE ? UINT32_C(0x01000000) : UINT32_C(0x80000000);
    for (unsigned batch; count != 0; count -= batch, x += batch) {
        batch = count < BLIT_BATCH ? count : BLIT_BATCH;
        blit_read(job, x, batch, colours);
        for (unsigned i = 0; i < batch; i++, to_x += job->step) {
            if (colours[i] >= least) {
                blit_put(job, (size_t)to_x, colours[i]);
            }
        }
    }
}

/* ---- Onto RGB565 ---- */

#if !defined(ANIMC_BLIT_SMALL)

/* Converts the palette, and returns whether the table alone can draw every entry. */
static bool blit_fill_table(blit_job *job) {
    unsigned entries = job->bits == 8 ? job->texture->palette_count : 1u << job->bits;
    bool is_plain = entries <= BLIT_TABLE;
    job->table_size = entries < BLIT_TABLE ? entries : BLIT_TABLE;
    for (unsigned i = 0; i < job->table_size; i++) {
        animc_argb colour = blit_entry(job, i);
        uint32_t word = animc_argb_to_565(colour);
        job->table[i] = colour >= BLIT_OPAQUE ? (int32_t)BLIT_ORDERED(job->swaps, word)
                        : (colour >> 24)      ? BLIT_BLEND
                                              : BLIT_SKIP;
        is_plain = is_plain && job->table[i] != BLIT_BLEND;
    }
    return is_plain;
}

/* For a palette that the table alone cannot draw. */
static void blit_indexed8_mixed(const blit_job *job, unsigned x, unsigned count, ptrdiff_t to_x) {
    uint16_t *words = blit_words(job);
    for (const uint8_t *from = job->texels + x; count != 0; count--, from++, to_x += job->step) {
        int32_t pixel = *from < job->table_size ? job->table[*from] : BLIT_BLEND;
        if (pixel >= 0) {
            words[to_x] = (uint16_t)pixel;
        } else if (pixel == BLIT_BLEND) {
            blit_put_565(job, words + to_x, blit_entry(job, *from));
        }
    }
}

static void blit_indexed8(const blit_job *job, unsigned x, unsigned count, ptrdiff_t to_x) {
    const int32_t *table = job->table;
    const uint8_t *from = job->texels + x;
    const uint8_t *end = from + count;
    uint8_t *pixels = job->pixels;
    ptrdiff_t offset = 2 * to_x;
    ptrdiff_t step = 2 * job->step;
    unsigned table_size = job->table_size;
    do {
        unsigned index = *from++;
        if (index < table_size && table[index] >= 0) {
            *(uint16_t *)(void *)(pixels + offset) = (uint16_t)table[index];
        }
        offset += step;
    } while (from != end);
}

#define BLIT_FROM_TABLE(index)                                                                     \
    do {                                                                                           \
        int32_t pixel = table[index];                                                              \
        if (pixel >= 0) {                                                                          \
            *(uint16_t *)(void *)(pixels + offset) = (uint16_t)pixel;                              \
        }                                                                                          \
        offset += step;                                                                            \
    } while (0)

static void blit_indexed4(const blit_job *job, unsigned x, unsigned count, ptrdiff_t to_x) {
    const int32_t *table = job->table;
    const uint8_t *from = job->texels + x / 2u;
    const uint8_t *end = job->texels + (x + count) / 2u;
    uint8_t *pixels = job->pixels;
    ptrdiff_t offset = 2 * to_x;
    ptrdiff_t step = 2 * job->step;
    if (x % 2u != 0) {
        BLIT_FROM_TABLE(*from++ & 0xFu);
    }
    while (from != end) {
        unsigned pair = *from++;
        BLIT_FROM_TABLE(pair >> 4);
        BLIT_FROM_TABLE(pair & 0xFu);
    }
    if ((x + count) % 2u != 0) {
        BLIT_FROM_TABLE(*from >> 4);
    }
}

static void blit_rgb565(const blit_job *job, unsigned x, unsigned count, ptrdiff_t to_x) {
    const uint8_t *from = job->texels + (size_t)x * 2u;
    const uint8_t *end = from + (size_t)count * 2u;
    uint16_t *words = blit_words(job);
    ptrdiff_t step = job->step;
    bool swaps = job->swaps;
    do {
        uint32_t word = (uint32_t)from[0] | ((uint32_t)from[1] << 8);
        words[to_x] = BLIT_ORDERED(swaps, word);
        to_x += step;
        from += 2;
    } while (from != end);
}

static void blit_rgba8(const blit_job *job, unsigned x, unsigned count, ptrdiff_t to_x) {
    const uint8_t *from = job->texels + (size_t)x * 4u;
    const uint8_t *end = from + (size_t)count * 4u;
    uint16_t *words = blit_words(job);
    ptrdiff_t step = job->step;
    do {
        if (from[3] == 0xFFu) {
            uint32_t word = ((uint32_t)(from[0] >> 3) << 11) | ((uint32_t)(from[1] >> 2) << 5) |
                            (uint32_t)(from[2] >> 3);
            words[to_x] = BLIT_ORDERED(job->swaps, word);
        } else if (from[3] != 0) {
            blit_put_565(job, words + to_x, blit_argb(from));
        }
        to_x += step;
        from += 4;
    } while (from != end);
}

#endif

static blit_span *blit_choose(blit_job *job) {
#if !defined(ANIMC_BLIT_SMALL)
    if (job->format == ANIMC_SURFACE_RGB565 || job->format == ANIMC_SURFACE_RGB565_BE) {
        switch (job->texture->format) {
        case ANIMC_TEXTURE_RGBA8:
            return blit_rgba8;
        case ANIMC_TEXTURE_RGB565:
            return blit_rgb565;
        case ANIMC_TEXTURE_INDEXED8:
            return blit_fill_table(job) ? blit_indexed8 : blit_indexed8_mixed;
        case ANIMC_TEXTURE_INDEXED4:
            return blit_fill_table(job) ? blit_indexed4 : blit_any;
        default:
            break;
        }
    }
#else
    (void)job;
#endif
    return blit_any;
}

/* ---- From a cell to spans ---- */

/* The first texel from `x` on, and before `end`, whose bit differs from those of the byte `same`.
 */
static unsigned blit_skip(const uint8_t *mask, unsigned x, unsigned end, unsigned same) {
    while (x < end) {
        unsigned rest = ((mask[x / 8u] ^ same) << (x % 8u)) & 0xFFu;
        if (rest != 0) {
            for (; rest < 0x80u; rest <<= 1) {
                x++;
            }
            break;
        }
        x = (x | 7u) + 1u;
    }
    return x < end ? x : end;
}

static void blit_masked(const blit_job *job, const uint8_t *mask, unsigned x, unsigned count,
                        ptrdiff_t to_x) {
    unsigned end = x + count;
    for (unsigned from = blit_skip(mask, x, end, 0); from < end;) {
        unsigned to = blit_skip(mask, from, end, 0xFFu);
        job->draw(job, from, to - from, to_x + (ptrdiff_t)(from - x) * job->step);
        from = blit_skip(mask, to, end, 0);
    }
}

/* One axis of a cell on the surface: its pixels `first` to `end` - 1 are seen, and pixel N lands
 * on `origin` + N * `step`. */
typedef struct blit_axis {
    int32_t origin;
    int32_t step;
    int32_t first;
    int32_t end;
} blit_axis;

static void blit_clip(blit_axis *axis, int32_t pivot, int32_t offset, int32_t size, int32_t room,
                      bool flipped) {
    axis->step = flipped ? -1 : 1;
    axis->origin = flipped ? pivot - offset - 1 : pivot + offset;
    int32_t first = flipped ? axis->origin - room + 1 : -axis->origin;
    axis->first = first > 0 ? first : 0;
    axis->end = first + room < size ? first + room : size;
}

/* A block is the part of a tile, or of a cell without tiles, that is seen. This draws its `count` x
 * `rows` texels from (u, v), unless a wrong table puts them outside the texture. */
static void blit_block(blit_job *job, const animc_surface *surface, uint32_t u, uint32_t v,
                       unsigned count, ptrdiff_t to_x, int32_t to_y, int32_t rows, int32_t down) {
    const animc_texture *texture = job->texture;
    if (u + count > texture->width || v + (uint32_t)rows > texture->height) {
        return;
    }
    size_t stride = animc_texture_stride(texture->width, job->bits);
    size_t mask_stride = animc_texture_stride(texture->width, 1);
    unsigned page_shift = job->format == ANIMC_SURFACE_MONO_PAGES ? 3u : 0u;
    for (; rows > 0; rows--, v++, to_y += down) {
        job->texels = texture->texels + (size_t)v * stride;
        job->to_y = (unsigned)to_y;
        job->pixels = (uint8_t *)surface->pixels + (job->to_y >> page_shift) * surface->stride;
        if (texture->mask) {
            blit_masked(job, texture->mask + (size_t)v * mask_stride, (unsigned)u, count, to_x);
        } else {
            job->draw(job, (unsigned)u, count, to_x);
        }
    }
}

/* Where the block that holds pixel `at` of an axis ends. */
static int32_t blit_block_end(const animc_cell *cell, const blit_axis *axis, int32_t at) {
    int32_t tile_end = (at | (int32_t)(ANIMC_TILE_SIDE - 1u)) + 1;
    return cell->tiles && tile_end < axis->end ? tile_end : axis->end;
}

static void blit_blocks(blit_job *job, const animc_surface *surface, const animc_cell *cell,
                        const blit_axis *across, const blit_axis *down) {
    size_t tiles_in_a_row = (size_t)(((uint32_t)cell->w + ANIMC_TILE_SIDE - 1u) / ANIMC_TILE_SIDE);
    for (int32_t row = down->first, bottom; row < down->end; row = bottom) {
        bottom = blit_block_end(cell, down, row);
        for (int32_t column = across->first, right; column < across->end; column = right) {
            right = blit_block_end(cell, across, column);
            uint32_t u = cell->u + (uint32_t)column;
            uint32_t v = cell->v + (uint32_t)row;
            if (cell->tiles) {
                uint32_t tile = cell->tiles[(size_t)row / ANIMC_TILE_SIDE * tiles_in_a_row +
                                            (size_t)column / ANIMC_TILE_SIDE];
                u = (uint32_t)column % ANIMC_TILE_SIDE;
                v = tile * ANIMC_TILE_SIDE + (uint32_t)row % ANIMC_TILE_SIDE;
            }
            blit_block(job, surface, u, v, (unsigned)(right - column),
                       (ptrdiff_t)(across->origin + across->step * column),
                       down->origin + down->step * row, bottom - row, down->step);
        }
    }
}

static bool blit_is_little_endian(void) {
    const uint16_t one = 1;
    return *(const uint8_t *)&one == 1;
}

void animc_blit(const animc_surface *surface, const animc_cell *cell, int32_t x, int32_t y,
                unsigned flips, const animc_argb *palette) {
    if (!cell || !cell->texture || !cell->texture->texels ||
        surface->format > ANIMC_SURFACE_MONO_PAGES || x < -BLIT_FAR || x > BLIT_FAR ||
        y < -BLIT_FAR || y > BLIT_FAR) {
        return;
    }
    blit_axis across;
    blit_axis down;
    blit_clip(&across, x, cell->x, cell->w, surface->width, (flips & ANIMC_FLIP_X) != 0);
    blit_clip(&down, y, cell->y, cell->h, surface->height, (flips & ANIMC_FLIP_Y) != 0);
    blit_job job;
    job.step = (ptrdiff_t)across.step;
    job.swaps = surface->format == ANIMC_SURFACE_RGB565_BE && blit_is_little_endian();
    job.format = surface->format;
    job.bits = animc_texture_bits(cell->texture->format);
    job.texture = cell->texture;
    job.palette = palette ? palette : cell->texture->palette;
    bool can_draw = job.bits != 0 && (job.bits <= 8 || job.format != ANIMC_SURFACE_INDEXED8);
    if (can_draw && across.first < across.end && down.first < down.end) {
        job.draw = blit_choose(&job);
        blit_blocks(&job, surface, cell, &across, &down);
    }
}
