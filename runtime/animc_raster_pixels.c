/* The rasteriser's last stage: it textures the queued fragments and blends them into the target.
 *
 * A pixel here is a uint32_t with red in its lowest byte and alpha in its highest. Masking it with
 * RASTER_PAIR leaves two channels far enough apart to be multiplied at once. */
#include "animc_raster_private.h"

#define RASTER_PAIR UINT32_C(0x00FF00FF)
#define RASTER_OPAQUE UINT32_C(0xFF000000)

/* Between this order and that of an animc_argb, either way. */
RASTER_HOT uint32_t swap_red_and_blue(uint32_t pixel) {
    uint32_t pair = pixel & RASTER_PAIR;
    return (pixel & ~RASTER_PAIR) | (pair << 16) | (pair >> 16);
}

RASTER_HOT uint16_t pixel_to_565(uint32_t pixel) {
    return (uint16_t)(((pixel & 0xF8u) << 8) | ((pixel & 0xFC00u) >> 5) | ((pixel >> 19) & 0x1Fu));
}

/* ---- Texels ---- */

/* A fragment's coordinate along U (0) or V (1), in two's complement. */
RASTER_HOT uint32_t coordinate_of(const raster_fragment *fragment, int axis) {
    return (uint32_t)((axis == 0 ? fragment->texel : fragment->texel >> 32) & UINT32_MAX);
}

/* The part after the point, in `bits` bits. */
RASTER_HOT uint32_t fraction_of(const raster_fragment *fragment, int axis, unsigned bits) {
    return (coordinate_of(fragment, axis) >> (RASTER_TEXEL_BITS - bits)) & ((1u << bits) - 1);
}

/* The column or row that a fragment shows, or with `step` 1 the next one. */
static uint32_t wrapped_texel(const raster_state *state, const raster_fragment *fragment, int axis,
                              int32_t step) {
    /* The bias makes a number that can be shifted. */
    const int32_t bias = INT32_C(1) << (31 - RASTER_TEXEL_BITS);
    int32_t at =
        (int32_t)((coordinate_of(fragment, axis) ^ F_SIGN) >> RASTER_TEXEL_BITS) - bias + step;
    int32_t size = axis == 0 ? state->texture->width : state->texture->height;
    if (at >= 0 && at < size) {
        return (uint32_t)at;
    }
    if (state->draw->wrap[axis] == ANIMC_WRAP_CLAMP) {
        return (uint32_t)(at < 0 ? 0 : size - 1);
    }
    int32_t period = state->draw->wrap[axis] == ANIMC_WRAP_MIRROR ? 2 * size : size;
    at %= period;
    at += at < 0 ? period : 0;
    return (uint32_t)(at < size ? at : period - 1 - at);
}

/* Finds most texels with a mask and one comparison for each axis. A side that repeats and is a
 * power of two is wrapped by its mask; on any other the mask is all ones, and what lies outside
 * goes the long way. */
typedef struct raster_sampler {
    const animc_texture *texture;
    const uint8_t *texels;
    uint32_t width;
    uint32_t height;
    uint32_t masks[2];
} raster_sampler;

RASTER_HOT void start_sampler(raster_sampler *sampler, const raster_state *state) {
    sampler->texture = state->texture;
    sampler->texels = state->texture->texels;
    sampler->width = state->texture->width;
    sampler->height = state->texture->height;
    for (int axis = 0; axis < 2; axis++) {
        uint32_t size = axis == 0 ? sampler->width : sampler->height;
        bool is_masked = state->draw->wrap[axis] == ANIMC_WRAP_REPEAT && (size & (size - 1)) == 0;
        sampler->masks[axis] = is_masked ? size - 1 : UINT32_MAX;
    }
}

RASTER_HOT uint32_t masked_texel(const raster_sampler *sampler, const raster_fragment *fragment,
                                 int axis) {
    return (coordinate_of(fragment, axis) >> RASTER_TEXEL_BITS) & sampler->masks[axis];
}

/* The loops below are written once, and compiled for each of these ways to read a texel. */
enum { RASTER_READ_RGBA8, RASTER_READ_565, RASTER_READ_ANY };

static uint32_t read_any_texel(const animc_texture *texture, uint32_t column, uint32_t row) {
    if (texture->format == ANIMC_TEXTURE_INDEXED8 && texture->mask == NULL) {
        unsigned entry = texture->texels[(size_t)row * texture->width + (size_t)column];
        return entry < texture->palette_count ? swap_red_and_blue(texture->palette[entry]) : 0u;
    }
    return swap_red_and_blue(animc_texture_texel(texture, (unsigned)column, (unsigned)row));
}

/* A pixel, except that RASTER_READ_565 gives the texel's own 16 bits. */
RASTER_HOT uint32_t read_texel(const raster_sampler *sampler, int way, uint32_t column,
                               uint32_t row) {
    size_t index = (size_t)row * (size_t)sampler->width + (size_t)column;
    return way == RASTER_READ_RGBA8 ? animc_get32(sampler->texels + 4 * index)
           : way == RASTER_READ_565 ? animc_get16(sampler->texels + 2 * index)
                                    : read_any_texel(sampler->texture, column, row);
}

/* ---- Shading. A texel has 8 bits after the point too, when it is multiplied by the colour. ----
 */

#if ANIMC_RASTER_SSE2

RASTER_HOT __m128i load_two(const void *from) {
    return _mm_loadl_epi64((const __m128i *)from);
}

RASTER_HOT __m128i spread_pixel(uint32_t pixel) {
    return _mm_unpacklo_epi8(_mm_cvtsi32_si128((int)pixel), _mm_setzero_si128());
}

/* The high bytes of the first four channels. */
RASTER_HOT uint32_t gather_pixel(__m128i channels) {
    channels = _mm_srli_epi16(channels, 8);
    return (uint32_t)_mm_cvtsi128_si32(_mm_packus_epi16(channels, channels));
}

/* a * (256 - share) + b * share, in wrapping arithmetic. */
RASTER_HOT __m128i mix_channels(__m128i a, __m128i b, __m128i share) {
    return _mm_add_epi16(_mm_slli_epi16(a, 8), _mm_mullo_epi16(_mm_sub_epi16(b, a), share));
}

RASTER_HOT uint32_t tint_channels(__m128i texel, const raster_fragment *fragment) {
    __m128i product = _mm_mulhi_epu16(texel, load_two(&fragment->colour));
    return gather_pixel(_mm_add_epi16(product, _mm_set1_epi16(128)));
}

RASTER_HOT uint32_t tint(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha,
                         const raster_fragment *fragment) {
    return tint_channels(_mm_setr_epi32((int)(red | green << 16), (int)(blue | alpha << 16), 0, 0),
                         fragment);
}

RASTER_HOT uint32_t shade_one(uint32_t texel, const raster_fragment *fragment) {
    return tint_channels(_mm_slli_epi16(spread_pixel(texel), 8), fragment);
}

/* `upper` and `lower` each start with two texels. */
RASTER_HOT uint32_t shade_rows(__m128i upper, __m128i lower, const raster_fragment *fragment) {
    __m128i zero = _mm_setzero_si128();
    __m128i shares =
        _mm_srli_epi16(_mm_slli_epi16(load_two(&fragment->texel), 16 - RASTER_TEXEL_BITS), 8);
    __m128i down = _mm_shuffle_epi32(_mm_shufflelo_epi16(shares, 0xAA), 0);
    __m128i columns = _mm_srli_epi16(
        mix_channels(_mm_unpacklo_epi8(upper, zero), _mm_unpacklo_epi8(lower, zero), down), 8);
    return tint_channels(
        mix_channels(columns, _mm_srli_si128(columns, 8), _mm_shufflelo_epi16(shares, 0)),
        fragment);
}

RASTER_HOT uint32_t shade_four(const uint32_t texels[4], const raster_fragment *fragment) {
    return shade_rows(_mm_setr_epi32((int)texels[0], (int)texels[1], 0, 0),
                      _mm_setr_epi32((int)texels[2], (int)texels[3], 0, 0), fragment);
}

RASTER_HOT uint32_t shade_none(const raster_fragment *fragment) {
    return gather_pixel(load_two(&fragment->colour));
}

#else

RASTER_HOT uint32_t tint(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha,
                         const raster_fragment *fragment) {
    const uint32_t half = UINT32_C(1) << 23;
    uint32_t low = (uint32_t)(fragment->colour & UINT32_MAX);
    uint32_t high = (uint32_t)(fragment->colour >> 32);
    return (red * (low & 0xFFFFu) + half) >> 24 | (green * (low >> 16) + half) >> 24 << 8 |
           (blue * (high & 0xFFFFu) + half) >> 24 << 16 |
           ((alpha * (high >> 16) + half) & RASTER_OPAQUE);
}

RASTER_HOT uint32_t shade_one(uint32_t texel, const raster_fragment *fragment) {
    return tint((texel << 8) & 0xFF00u, texel & 0xFF00u, (texel >> 8) & 0xFF00u,
                (texel >> 16) & 0xFF00u, fragment);
}

/* One pair of channels of four texels, first down and then across. */
RASTER_HOT uint32_t mix_pair(const uint32_t texels[4], unsigned shift, uint32_t across,
                             uint32_t down) {
    uint32_t left = ((texels[0] >> shift) & RASTER_PAIR) * (256 - down) +
                    ((texels[2] >> shift) & RASTER_PAIR) * down;
    uint32_t right = ((texels[1] >> shift) & RASTER_PAIR) * (256 - down) +
                     ((texels[3] >> shift) & RASTER_PAIR) * down;
    return ((left >> 8) & RASTER_PAIR) * (256 - across) + ((right >> 8) & RASTER_PAIR) * across;
}

RASTER_HOT uint32_t shade_four(const uint32_t texels[4], const raster_fragment *fragment) {
    uint32_t across = fraction_of(fragment, 0, 8);
    uint32_t down = fraction_of(fragment, 1, 8);
    uint32_t red_blue = mix_pair(texels, 0, across, down);
    uint32_t green_alpha = mix_pair(texels, 8, across, down);
    return tint(red_blue & 0xFFFFu, green_alpha & 0xFFFFu, red_blue >> 16, green_alpha >> 16,
                fragment);
}

RASTER_HOT uint32_t shade_none(const raster_fragment *fragment) {
    uint32_t low = (uint32_t)(fragment->colour & UINT32_MAX);
    uint32_t high = (uint32_t)(fragment->colour >> 32);
    return ((low >> 8) & 0xFFu) | ((low >> 16) & 0xFF00u) | ((high & 0xFF00u) << 8) |
           (high & RASTER_OPAQUE);
}

#endif

/* With green moved to the upper half, each channel of a 565 texel has five spare bits above it. So
 * weights in 32nds mix all three at once, which makes this the quickest format without SIMD. */
RASTER_HOT uint32_t shade_four_565(const uint32_t texels[4], const raster_fragment *fragment) {
    const uint32_t apart = UINT32_C(0x07E0F81F);
    uint32_t across = fraction_of(fragment, 0, 5);
    uint32_t down = fraction_of(fragment, 1, 5);
    uint32_t both = (across * down + 16) >> 5;
    uint32_t sum = ((texels[0] | texels[0] << 16) & apart) * (32 + both - across - down) +
                   ((texels[1] | texels[1] << 16) & apart) * (across - both) +
                   ((texels[2] | texels[2] << 16) & apart) * (down - both) +
                   ((texels[3] | texels[3] << 16) & apart) * both;
    /* These factors take 31 x 32 and 63 x 32 to just over 255 x 256. */
    return tint(((sum >> 11) & 0x3FFu) * 1053 >> 4, (sum >> 21) * 1037 >> 5,
                (sum & 0x3FFu) * 1053 >> 4, 0xFF00u, fragment);
}

RASTER_HOT void shade_nearest(const raster_state *state, int way, uint32_t *out) {
    raster_sampler sampler;
    start_sampler(&sampler, state);
    const raster_fragment *end = state->queue + state->queued;
    for (const raster_fragment *fragment = state->queue; fragment != end; fragment++) {
        uint32_t column = masked_texel(&sampler, fragment, 0);
        uint32_t row = masked_texel(&sampler, fragment, 1);
        if (column >= sampler.width || row >= sampler.height) {
            column = wrapped_texel(state, fragment, 0, 0);
            row = wrapped_texel(state, fragment, 1, 0);
        }
        uint32_t texel = read_texel(&sampler, way, column, row);
        *out++ = shade_one(
            way == RASTER_READ_565 ? swap_red_and_blue(animc_argb_of_565(texel)) : texel, fragment);
    }
}

/* For a fragment whose four texels are not simply side by side. */
static ANIMC_APART uint32_t shade_at_edge(const raster_state *state, const raster_sampler *sampler,
                                          int way, const raster_fragment *fragment) {
    uint32_t columns[2];
    uint32_t rows[2];
    uint32_t texels[4];
    for (int i = 0; i < 2; i++) {
        columns[i] = wrapped_texel(state, fragment, 0, i);
        rows[i] = wrapped_texel(state, fragment, 1, i);
    }
    for (int i = 0; i < 4; i++) {
        texels[i] = read_texel(sampler, way, columns[i % 2], rows[i / 2]);
    }
    return way == RASTER_READ_565 ? shade_four_565(texels, fragment) : shade_four(texels, fragment);
}

/* The first stage has moved the coordinates back by half a texel, to the centres. */
RASTER_HOT void shade_bilinear(const raster_state *state, int way, uint32_t *out) {
    raster_sampler shared;
    raster_sampler sampler; /* a copy that no call can reach, and so stays in registers */
    start_sampler(&shared, state);
    start_sampler(&sampler, state);
    const raster_fragment *end = state->queue + state->queued;
    for (const raster_fragment *fragment = state->queue; fragment != end; fragment++) {
        uint32_t column = masked_texel(&sampler, fragment, 0);
        uint32_t row = masked_texel(&sampler, fragment, 1);
        if (column >= sampler.width - 1 || row >= sampler.height - 1) {
            *out++ = shade_at_edge(state, &shared, way, fragment);
            continue;
        }
#if ANIMC_RASTER_SSE2
        if (way == RASTER_READ_RGBA8) {
            const uint8_t *upper = sampler.texels + 4 * (size_t)(row * sampler.width + column);
            *out++ =
                shade_rows(load_two(upper), load_two(upper + 4 * (size_t)sampler.width), fragment);
            continue;
        }
#endif
        uint32_t texels[4];
        texels[0] = read_texel(&sampler, way, column, row);
        texels[1] = read_texel(&sampler, way, column + 1, row);
        texels[2] = read_texel(&sampler, way, column, row + 1);
        texels[3] = read_texel(&sampler, way, column + 1, row + 1);
        *out++ = way == RASTER_READ_565 ? shade_four_565(texels, fragment)
                                        : shade_four(texels, fragment);
    }
}

RASTER_HOT void shade_textured(const raster_state *state, int way, uint32_t *out) {
    if (state->draw->flags & ANIMC_DRAW_BILINEAR) {
        shade_bilinear(state, way, out);
    } else {
        shade_nearest(state, way, out);
    }
}

static ANIMC_APART void shade_queue(const raster_state *state, uint32_t *out) {
    const animc_texture *texture = state->texture;
    if (texture == NULL) {
        for (uint32_t i = 0, count = state->queued; i < count; i++) {
            out[i] = shade_none(&state->queue[i]);
        }
    } else if (texture->mask == NULL && texture->format == ANIMC_TEXTURE_RGBA8) {
        shade_textured(state, RASTER_READ_RGBA8, out);
    } else if (texture->mask == NULL && texture->format == ANIMC_TEXTURE_RGB565) {
        shade_textured(state, RASTER_READ_565, out);
    } else {
        shade_textured(state, RASTER_READ_ANY, out);
    }
}

/* ---- Blending ---- */

/* From 255ths to 256ths. */
RASTER_HOT uint32_t share_of(uint32_t level) {
    return level + (level >> 7);
}

RASTER_HOT uint32_t mix_pixels(uint32_t under, uint32_t over, uint32_t share) {
#if ANIMC_RASTER_SSE2
    __m128i shares = _mm_shufflelo_epi16(_mm_cvtsi32_si128((int)share), 0);
    __m128i mixed = mix_channels(spread_pixel(under), spread_pixel(over), shares);
    return gather_pixel(_mm_add_epi16(mixed, _mm_set1_epi16(128)));
#else
    const uint32_t halves = UINT32_C(0x00800080);
    uint32_t even = (under & RASTER_PAIR) * (256 - share) + (over & RASTER_PAIR) * share + halves;
    uint32_t odd =
        ((under >> 8) & RASTER_PAIR) * (256 - share) + ((over >> 8) & RASTER_PAIR) * share + halves;
    return ((even >> 8) & RASTER_PAIR) | (odd & ~RASTER_PAIR);
#endif
}

/* A channel that carries into its ninth bit is filled with ones. */
RASTER_HOT uint32_t add_pairs(uint32_t a, uint32_t b) {
    uint32_t sum = (a & RASTER_PAIR) + (b & RASTER_PAIR);
    return (sum | ((sum >> 8) & UINT32_C(0x00010001)) * 0xFFu) & RASTER_PAIR;
}

static uint32_t filter_pixel(uint32_t under, uint32_t over) {
    uint32_t out = under & RASTER_OPAQUE;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        uint32_t kept = 256 - share_of((over >> shift) & 0xFFu);
        out |= ((((under >> shift) & 0xFFu) * kept + 128) >> 8) << shift;
    }
    return out;
}

/* The target's alpha is blended as if the draw's were 255, so it says how much has been covered. */
RASTER_HOT uint32_t blend_pixel(unsigned blend, uint32_t under, uint32_t over) {
    uint32_t share = share_of(over >> 24);
    if (blend == ANIMC_BLEND_MIX) {
        return mix_pixels(under, over | RASTER_OPAQUE, share);
    }
    if (blend == ANIMC_BLEND_ADD) {
        uint32_t added = mix_pixels(0, over | RASTER_OPAQUE, share);
        return add_pairs(under, added) | (add_pairs(under >> 8, added >> 8) << 8);
    }
    return blend == ANIMC_BLEND_DARKEN ? mix_pixels(under, RASTER_OPAQUE, share)
                                       : filter_pixel(under, over);
}

RASTER_HOT uint32_t load_pixel(const void *pixels, bool is_565, size_t index) {
    return is_565 ? swap_red_and_blue(animc_argb_of_565(((const uint16_t *)pixels)[index]))
                  : animc_get32((const uint8_t *)pixels + 4 * index);
}

/* Hiding the pixel keeps the compiler from splitting the store around an alpha that it knows. */
RASTER_HOT void store_pixel(void *pixels, bool is_565, size_t index, uint32_t pixel) {
    if (is_565) {
        ((uint16_t *)pixels)[index] = pixel_to_565(pixel);
        return;
    }
#if defined(__GNUC__)
    __asm__("" : "+r"(pixel));
#endif
    animc_put32((uint8_t *)pixels + 4 * index, pixel);
}

/* Fragments of two triangles may wait in the queue for one pixel, so a late write tests again. */
RASTER_HOT void blend_queue(const raster_state *state, bool is_565, const uint32_t *shaded) {
    void *pixels = state->target->pixels;
    uint16_t *depths = state->writes_depth_late ? state->depth : NULL;
    const unsigned blend = state->draw->blend;
    const uint32_t least_alpha = state->least_alpha;
    const uint32_t slack = state->depth_slack;
    const raster_fragment *end = state->queue + state->queued;
    const raster_fragment *fragment = state->queue;
    for (; least_alpha == 0 && fragment != end; fragment++) {
        store_pixel(pixels, is_565, (size_t)fragment->index, *shaded++ | RASTER_OPAQUE);
    }
    for (; fragment != end; fragment++) {
        size_t index = (size_t)fragment->index;
        uint32_t pixel = *shaded++;
        if (pixel >> 24 < least_alpha ||
            (depths != NULL && fragment->level >= depths[index] + slack)) {
            continue;
        }
        if (depths != NULL) {
            depths[index] = (uint16_t)fragment->level;
        }
        bool covers = blend == ANIMC_BLEND_MIX ? pixel >= RASTER_OPAQUE : blend == ANIMC_BLEND_COPY;
        store_pixel(pixels, is_565, index,
                    covers ? pixel | RASTER_OPAQUE
                           : blend_pixel(blend, load_pixel(pixels, is_565, index), pixel));
    }
}

void animc_raster_flush(raster_state *state) {
    uint32_t shaded[RASTER_QUEUE_SIZE];
    shade_queue(state, shaded);
    if (state->target->format == ANIMC_TARGET_RGB565) {
        blend_queue(state, true, shaded);
    } else {
        blend_queue(state, false, shaded);
    }
    state->queued = 0;
}

/* ---- Clearing ---- */

/* Through a volatile, or the compiler would turn the loop into a call of memset. */
static void fill_halves(uint16_t *out, int32_t count, uint16_t value) {
    int32_t i = 0;
#if ANIMC_RASTER_SSE2
    volatile uint16_t hidden = value;
    for (__m128i wide = _mm_set1_epi16((short)hidden); i + 16 <= count; i += 16) {
        _mm_storeu_si128((__m128i *)(void *)(out + i), wide);
        _mm_storeu_si128((__m128i *)(void *)(out + i + 8), wide);
    }
#endif
    for (volatile uint16_t *halves = out; i + 4 <= count; i += 4) {
        halves[i] = value;
        halves[i + 1] = value;
        halves[i + 2] = value;
        halves[i + 3] = value;
    }
    for (volatile uint16_t *halves = out; i < count; i++) {
        halves[i] = value;
    }
}

static void fill_pixels(uint8_t *out, int32_t count, uint32_t pixel) {
    size_t i = 0;
#if ANIMC_RASTER_SSE2
    for (__m128i wide = _mm_set1_epi32((int)pixel); i + 8 <= (size_t)count; i += 8) {
        _mm_storeu_si128((__m128i *)(void *)(out + 4 * i), wide);
        _mm_storeu_si128((__m128i *)(void *)(out + 4 * i + 16), wide);
    }
#endif
    for (; i < (size_t)count; i++) {
        animc_put32(out + 4 * i, pixel);
    }
}

void animc_raster_clear(const raster_state *state, const animc_draw_list *list) {
    const animc_target *target = state->target;
    uint32_t background = animc_get32(list->background);
    for (int32_t y = state->top; y < state->bottom; y++) {
        size_t index = (size_t)(y - state->top) * target->stride;
        if (target->depth != NULL) {
            fill_halves(target->depth + index, state->right, RASTER_FARTHEST);
        }
        if (list->clears && target->format == ANIMC_TARGET_RGB565) {
            fill_halves((uint16_t *)target->pixels + index, state->right, pixel_to_565(background));
        } else if (list->clears) {
            fill_pixels((uint8_t *)target->pixels + 4 * index, state->right, background);
        }
    }
}
