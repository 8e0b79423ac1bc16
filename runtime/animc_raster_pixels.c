/* The rasteriser's last stage: it textures the queued fragments and blends them into the target.
 *
 * A pixel here is a uint32_t with red in its lowest byte and alpha in its highest. Masking it with
 * RASTER_PAIR leaves two channels far enough apart to be multiplied at once. */
#include "animc_raster_private.h"

#define RASTER_PAIR UINT32_C(0x00FF00FF)
#define RASTER_OPAQUE UINT32_C(0xFF000000)

/* Between this order and that of an animc_argb, either way. */
ANIMC_INLINE uint32_t swap_red_and_blue(uint32_t pixel) {
    uint32_t pair = pixel & RASTER_PAIR;
    return (pixel & ~RASTER_PAIR) | (pair << 16) | (pair >> 16);
}

ANIMC_INLINE uint16_t pixel_to_565(uint32_t pixel) {
    return (uint16_t)(((pixel & 0xF8u) << 8) | ((pixel & 0xFC00u) >> 5) | ((pixel >> 19) & 0x1Fu));
}

/* ---- Texels ---- */

/* A fragment's texel coordinate is signed. Adding this many texels, a multiple of every power of
 * two up to it, makes it a whole number that can be shifted. */
#define RASTER_TEXEL_BIAS (INT32_C(1) << (31 - RASTER_TEXEL_BITS))

ANIMC_INLINE int32_t whole_texels(uint32_t coordinate) {
    return (int32_t)((coordinate ^ F_SIGN) >> RASTER_TEXEL_BITS) - RASTER_TEXEL_BIAS;
}

/* In 256ths. */
ANIMC_INLINE uint32_t texel_fraction(uint32_t coordinate) {
    return (coordinate >> (RASTER_TEXEL_BITS - 8)) & 0xFFu;
}

static unsigned wrap_texel(int32_t at, int32_t size, unsigned wrap) {
    if (wrap == ANIMC_WRAP_CLAMP) {
        return (unsigned)(at < 0 ? 0 : at < size ? at : size - 1);
    }
    int32_t period = wrap == ANIMC_WRAP_MIRROR ? 2 * size : size;
    at %= period;
    at += at < 0 ? period : 0;
    return (unsigned)(at < size ? at : period - 1 - at);
}

static uint32_t any_texel(const raster_state *state, int32_t x, int32_t y) {
    const animc_texture *texture = state->texture;
    return swap_red_and_blue(
        animc_texture_texel(texture, wrap_texel(x, texture->width, state->draw->wrap[0]),
                            wrap_texel(y, texture->height, state->draw->wrap[1])));
}

/* Reads texels the quick way where it can: without a mask, in one of the larger formats, and away
 * from the edges. */
typedef struct raster_sampler {
    const uint8_t *texels;
    uint32_t width; /* 0 where there is no quick way */
    uint32_t height;
    uint32_t x_mask; /* repeats a side that is a power of two; else all ones */
    uint32_t y_mask;
    unsigned format;
} raster_sampler;

static uint32_t repeat_mask(uint32_t size, unsigned wrap) {
    return wrap == ANIMC_WRAP_REPEAT && (size & (size - 1)) == 0 ? size - 1 : UINT32_MAX;
}

ANIMC_INLINE void start_sampler(raster_sampler *sampler, const raster_state *state) {
    const animc_texture *texture = state->texture;
    bool is_quick = texture->mask == NULL && animc_texture_bits(texture->format) >= 8;
    sampler->texels = texture->texels;
    sampler->width = is_quick ? texture->width : 0u;
    sampler->height = texture->height;
    sampler->x_mask = repeat_mask(texture->width, state->draw->wrap[0]);
    sampler->y_mask = repeat_mask(texture->height, state->draw->wrap[1]);
    sampler->format = texture->format;
}

ANIMC_INLINE uint32_t quick_texel(const raster_sampler *sampler, const animc_texture *texture,
                                  uint32_t index) {
    if (sampler->format == ANIMC_TEXTURE_RGBA8) {
        return animc_get32(sampler->texels + 4 * (size_t)index);
    }
    if (sampler->format == ANIMC_TEXTURE_INDEXED8) {
        unsigned entry = sampler->texels[index];
        return entry < texture->palette_count ? swap_red_and_blue(texture->palette[entry]) : 0u;
    }
    uint32_t bits = animc_get16(sampler->texels + 2 * (size_t)index);
    return swap_red_and_blue(sampler->format == ANIMC_TEXTURE_RGB565 ? animc_argb_of_565(bits)
                                                                     : animc_argb_of_1555(bits));
}

/* ---- Shading. A texel has 8 bits after the point too, when it is multiplied by the colour. ----
 */

#if ANIMC_RASTER_SSE2

ANIMC_INLINE __m128i load_two(const void *from) {
    return _mm_loadl_epi64((const __m128i *)from);
}

ANIMC_INLINE uint32_t tint(__m128i texel, const uint64_t *colour) {
    __m128i product = _mm_add_epi16(_mm_mulhi_epu16(texel, load_two(colour)), _mm_set1_epi16(128));
    product = _mm_srli_epi16(product, 8);
    return (uint32_t)_mm_cvtsi128_si32(_mm_packus_epi16(product, product));
}

ANIMC_INLINE uint32_t shade_one(uint32_t texel, const uint64_t *colour) {
    return tint(_mm_unpacklo_epi8(_mm_setzero_si128(), _mm_cvtsi32_si128((int)texel)), colour);
}

/* a * (256 - share) + b * share, in wrapping arithmetic. */
ANIMC_INLINE __m128i mix_channels(__m128i a, __m128i b, __m128i share) {
    return _mm_add_epi16(_mm_slli_epi16(a, 8), _mm_mullo_epi16(_mm_sub_epi16(b, a), share));
}

/* `upper` and `lower` each start with two texels. */
ANIMC_INLINE uint32_t shade_rows(__m128i upper, __m128i lower, const uint32_t *values,
                                 const uint64_t *colour) {
    __m128i zero = _mm_setzero_si128();
    __m128i shares = _mm_srli_epi16(_mm_slli_epi16(load_two(values), 16 - RASTER_TEXEL_BITS), 8);
    __m128i down = _mm_shuffle_epi32(_mm_shufflelo_epi16(shares, 0xAA), 0);
    __m128i columns = _mm_srli_epi16(
        mix_channels(_mm_unpacklo_epi8(upper, zero), _mm_unpacklo_epi8(lower, zero), down), 8);
    return tint(mix_channels(columns, _mm_srli_si128(columns, 8), _mm_shufflelo_epi16(shares, 0)),
                colour);
}

ANIMC_INLINE uint32_t shade_four(const uint32_t texels[4], const uint32_t *values,
                                 const uint64_t *colour) {
    return shade_rows(_mm_setr_epi32((int)texels[0], (int)texels[1], 0, 0),
                      _mm_setr_epi32((int)texels[2], (int)texels[3], 0, 0), values, colour);
}

#else

/* The pairs hold red and blue, and green and alpha. */
ANIMC_INLINE uint32_t tint(uint32_t red_blue, uint32_t green_alpha, const uint64_t *colour) {
    const uint32_t half = UINT32_C(1) << 23;
    uint32_t low = (uint32_t)(*colour & UINT32_MAX);
    uint32_t high = (uint32_t)(*colour >> 32);
    uint32_t red = ((red_blue & 0xFFFFu) * (low & 0xFFFFu) + half) >> 24;
    uint32_t green = ((green_alpha & 0xFFFFu) * (low >> 16) + half) >> 24;
    uint32_t blue = ((red_blue >> 16) * (high & 0xFFFFu) + half) >> 24;
    uint32_t alpha = ((green_alpha >> 16) * (high >> 16) + half) >> 24;
    return red | (green << 8) | (blue << 16) | (alpha << 24);
}

ANIMC_INLINE uint32_t shade_one(uint32_t texel, const uint64_t *colour) {
    return tint((texel & RASTER_PAIR) << 8, texel & ~RASTER_PAIR, colour);
}

/* One pair of channels of four texels, first down and then across. */
ANIMC_INLINE uint32_t mix_pair(const uint32_t texels[4], unsigned shift, uint32_t across,
                               uint32_t down) {
    uint32_t left = ((texels[0] >> shift) & RASTER_PAIR) * (256 - down) +
                    ((texels[2] >> shift) & RASTER_PAIR) * down;
    uint32_t right = ((texels[1] >> shift) & RASTER_PAIR) * (256 - down) +
                     ((texels[3] >> shift) & RASTER_PAIR) * down;
    return ((left >> 8) & RASTER_PAIR) * (256 - across) + ((right >> 8) & RASTER_PAIR) * across;
}

ANIMC_INLINE uint32_t shade_four(const uint32_t texels[4], const uint32_t *values,
                                 const uint64_t *colour) {
    uint32_t across = texel_fraction(values[RASTER_U]);
    uint32_t down = texel_fraction(values[RASTER_V]);
    return tint(mix_pair(texels, 0, across, down), mix_pair(texels, 8, across, down), colour);
}

#endif

static void shade_plain(const raster_state *state, uint32_t count, uint32_t *out) {
    for (uint32_t i = 0; i < count; i++) {
#if ANIMC_RASTER_SSE2
        __m128i channels = _mm_srli_epi16(load_two(&state->queue.colours[i]), 8);
        out[i] = (uint32_t)_mm_cvtsi128_si32(_mm_packus_epi16(channels, channels));
#else
        uint32_t low = (uint32_t)(state->queue.colours[i] & UINT32_MAX);
        uint32_t high = (uint32_t)(state->queue.colours[i] >> 32);
        out[i] = ((low >> 8) & 0xFFu) | ((low >> 16) & 0xFF00u) | ((high & 0xFF00u) << 8) |
                 (high & RASTER_OPAQUE);
#endif
    }
}

static void shade_nearest(const raster_state *state, uint32_t count, uint32_t *out) {
    raster_sampler sampler;
    start_sampler(&sampler, state);
    for (uint32_t i = 0; i < count; i++) {
        int32_t x = whole_texels(state->queue.values[i][RASTER_U]);
        int32_t y = whole_texels(state->queue.values[i][RASTER_V]);
        uint32_t column = (uint32_t)x & sampler.x_mask;
        uint32_t row = (uint32_t)y & sampler.y_mask;
        uint32_t texel = column < sampler.width && row < sampler.height
                             ? quick_texel(&sampler, state->texture, row * sampler.width + column)
                             : any_texel(state, x, y);
        out[i] = shade_one(texel, &state->queue.colours[i]);
    }
}

/* The first stage has moved the coordinates back by half a texel, to the centres. */
static void shade_bilinear(const raster_state *state, uint32_t count, uint32_t *out) {
    raster_sampler sampler;
    start_sampler(&sampler, state);
    const uint32_t last_column = sampler.width - (sampler.width != 0);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *values = state->queue.values[i];
        int32_t x = whole_texels(values[RASTER_U]);
        int32_t y = whole_texels(values[RASTER_V]);
        uint32_t column = (uint32_t)x & sampler.x_mask;
        uint32_t row = (uint32_t)y & sampler.y_mask;
        uint32_t texels[4];
        if (column < last_column && row < sampler.height - 1) {
            uint32_t index = row * sampler.width + column;
#if ANIMC_RASTER_SSE2
            if (sampler.format == ANIMC_TEXTURE_RGBA8) {
                const uint8_t *upper = sampler.texels + 4 * (size_t)index;
                out[i] = shade_rows(load_two(upper), load_two(upper + 4 * (size_t)sampler.width),
                                    values, &state->queue.colours[i]);
                continue;
            }
#endif
            texels[0] = quick_texel(&sampler, state->texture, index);
            texels[1] = quick_texel(&sampler, state->texture, index + 1);
            texels[2] = quick_texel(&sampler, state->texture, index + sampler.width);
            texels[3] = quick_texel(&sampler, state->texture, index + sampler.width + 1);
        } else {
            texels[0] = any_texel(state, x, y);
            texels[1] = any_texel(state, x + 1, y);
            texels[2] = any_texel(state, x, y + 1);
            texels[3] = any_texel(state, x + 1, y + 1);
        }
        out[i] = shade_four(texels, values, &state->queue.colours[i]);
    }
}

/* ---- Blending ---- */

/* From 255ths to 256ths. */
ANIMC_INLINE uint32_t share_of(uint32_t level) {
    return level + (level >> 7);
}

ANIMC_INLINE uint32_t mix_pixels(uint32_t under, uint32_t over, uint32_t share) {
    const uint32_t halves = UINT32_C(0x00800080);
    uint32_t even = (under & RASTER_PAIR) * (256 - share) + (over & RASTER_PAIR) * share + halves;
    uint32_t odd =
        ((under >> 8) & RASTER_PAIR) * (256 - share) + ((over >> 8) & RASTER_PAIR) * share + halves;
    return ((even >> 8) & RASTER_PAIR) | (odd & ~RASTER_PAIR);
}

/* A channel that carries into its ninth bit is filled with ones. */
ANIMC_INLINE uint32_t add_pairs(uint32_t a, uint32_t b) {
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
ANIMC_INLINE uint32_t blend_pixel(unsigned blend, uint32_t under, uint32_t over) {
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

static void copy_pixels(const raster_state *state, uint32_t count, const uint32_t *shaded) {
    if (state->target->format == ANIMC_TARGET_RGB565) {
        uint16_t *pixels = (uint16_t *)state->target->pixels;
        for (uint32_t i = 0; i < count; i++) {
            pixels[state->queue.values[i][RASTER_INDEX]] = pixel_to_565(shaded[i]);
        }
        return;
    }
    uint8_t *bytes = (uint8_t *)state->target->pixels;
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *pixel = bytes + 4 * (size_t)state->queue.values[i][RASTER_INDEX];
        animc_put32(pixel, shaded[i]);
        pixel[3] = 0xFFu;
    }
}

/* Fragments of two triangles may wait in the queue for one pixel, so a late write tests again. */
static void blend_pixels(const raster_state *state, uint32_t count, const uint32_t *shaded) {
    void *pixels = state->target->pixels;
    uint16_t *depths = state->writes_depth_late ? state->depth : NULL;
    const bool is_565 = state->target->format == ANIMC_TARGET_RGB565;
    const unsigned blend = state->draw->blend;
    const uint32_t least_alpha = state->least_alpha;
    const uint32_t slack = state->depth_slack;
    for (uint32_t i = 0; i < count; i++) {
        size_t index = (size_t)state->queue.values[i][RASTER_INDEX];
        uint32_t level = state->queue.values[i][RASTER_DEPTH];
        uint32_t pixel = shaded[i];
        if (pixel >> 24 < least_alpha || (depths != NULL && level >= depths[index] + slack)) {
            continue;
        }
        if (depths != NULL) {
            depths[index] = (uint16_t)level;
        }
        if (blend == ANIMC_BLEND_COPY || (blend == ANIMC_BLEND_MIX && pixel >= RASTER_OPAQUE)) {
            pixel |= RASTER_OPAQUE;
        } else {
            uint32_t under = is_565
                                 ? swap_red_and_blue(animc_argb_of_565(((uint16_t *)pixels)[index]))
                                 : animc_get32((uint8_t *)pixels + 4 * index);
            pixel = blend_pixel(blend, under, pixel);
        }
        if (is_565) {
            ((uint16_t *)pixels)[index] = pixel_to_565(pixel);
        } else {
            animc_put32((uint8_t *)pixels + 4 * index, pixel);
        }
    }
}

void animc_raster_flush(raster_state *state) {
    uint32_t shaded[RASTER_QUEUE_SIZE];
    uint32_t count = state->queued;
    if (count == 0) {
        return;
    }
    state->queued = 0;
    if (state->texture == NULL) {
        shade_plain(state, count, shaded);
    } else if (state->draw->flags & ANIMC_DRAW_BILINEAR) {
        shade_bilinear(state, count, shaded);
    } else {
        shade_nearest(state, count, shaded);
    }
    if (state->least_alpha == 0) {
        copy_pixels(state, count, shaded);
    } else {
        blend_pixels(state, count, shaded);
    }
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
