/* Textures: constant texels in one of seven formats, and a call that reads any of them.
 * This header is the whole part. It has no C file and does no floating-point arithmetic.
 *
 * Rows run from the top, each starts on a byte, and the first is aligned to 4 bytes. A 16-bit texel
 * is little-endian on every target. Where a byte holds several texels, the leftmost is in its
 * highest bits. Alpha is never premultiplied. */
#ifndef ANIMC_TEXTURE_H
#define ANIMC_TEXTURE_H

#include "animc.h"

typedef enum animc_texture_format {
    ANIMC_TEXTURE_NONE,     /* no texels were compiled in */
    ANIMC_TEXTURE_RGBA8,    /* four bytes: red, green, blue, alpha */
    ANIMC_TEXTURE_RGB565,   /* red in the highest bits */
    ANIMC_TEXTURE_ARGB1555, /* the highest bit is set where the texel is opaque */
    ANIMC_TEXTURE_INDEXED8, /* this one and the rest hold numbers of palette entries */
    ANIMC_TEXTURE_INDEXED4,
    ANIMC_TEXTURE_INDEXED2,
    ANIMC_TEXTURE_INDEXED1
} animc_texture_format;

/* 0xAARRGGBB. */
typedef uint32_t animc_argb;

typedef struct animc_texture {
    const uint8_t *texels;
    /* NULL, unless the format has no value left for "transparent". It is laid out as a 1-bit
     * texture, with a bit set where the texel is opaque. */
    const uint8_t *mask;
    const animc_argb *palette; /* NULL unless the format is indexed */
    uint16_t width;
    uint16_t height;
    uint16_t palette_count;
    uint8_t format; /* an animc_texture_format */
} animc_texture;

/* Generated code declares its texels with this. They are written as strings that fill their rows
 * exactly, because C compilers read those many times faster than lists of numbers. */
#if defined(__clang__)
#if __has_attribute(nonstring)
#define ANIMC_TEXELS static const uint8_t __attribute__((aligned(4), nonstring))
#else
#define ANIMC_TEXELS static const uint8_t __attribute__((aligned(4)))
#endif
#elif defined(__GNUC__) && __GNUC__ >= 15
#define ANIMC_TEXELS static const uint8_t __attribute__((aligned(4), nonstring))
#elif defined(__GNUC__)
#define ANIMC_TEXELS static const uint8_t __attribute__((aligned(4)))
#elif defined(_MSC_VER)
#define ANIMC_TEXELS static const __declspec(align(4)) uint8_t
#else
#define ANIMC_TEXELS static const uint8_t
#endif

/* Bits in a texel. */
ANIMC_INLINE unsigned animc_texture_bits(unsigned format) {
    if (format >= ANIMC_TEXTURE_INDEXED8) {
        return format <= ANIMC_TEXTURE_INDEXED1 ? 8u >> (format - ANIMC_TEXTURE_INDEXED8) : 0u;
    }
    return format == ANIMC_TEXTURE_NONE ? 0u : format == ANIMC_TEXTURE_RGBA8 ? 32u : 16u;
}

/* Bytes in a row of `width` texels of `bits` each. */
ANIMC_INLINE size_t animc_texture_stride(unsigned width, unsigned bits) {
    return (size_t)(((uint32_t)width * bits + 7u) / 8u);
}

/* Texel `x` of a row of 1, 2, 4 or 8-bit texels. */
ANIMC_INLINE unsigned animc_texture_index(const uint8_t *row, unsigned x, unsigned bits) {
    uint32_t bit = (uint32_t)x * bits;
    return ((unsigned)row[bit / 8u] >> (8u - bits - (unsigned)(bit % 8u))) & ((1u << bits) - 1u);
}

/* Widening a channel repeats its high bits, so that full brightness becomes 255. */
ANIMC_INLINE animc_argb animc_argb_of_565(uint32_t texel) {
    uint32_t red_blue = ((texel & 0xF800u) << 8) | ((texel & 0x1Fu) << 3);
    uint32_t green = (texel & 0x7E0u) << 5;
    return UINT32_C(0xFF000000) | red_blue | ((red_blue >> 5) & UINT32_C(0x070007)) | green |
           ((green >> 6) & 0x300u);
}

ANIMC_INLINE animc_argb animc_argb_of_1555(uint32_t texel) {
    uint32_t rgb = ((texel & 0x7C00u) << 9) | ((texel & 0x3E0u) << 6) | ((texel & 0x1Fu) << 3);
    return ((texel & 0x8000u) ? UINT32_C(0xFF000000) : 0u) | rgb |
           ((rgb >> 5) & UINT32_C(0x070707));
}

/* Narrowing keeps a channel's high bits, and so undoes widening exactly. */
ANIMC_INLINE uint16_t animc_argb_to_565(animc_argb colour) {
    return (uint16_t)(((colour >> 8) & 0xF800u) | ((colour >> 5) & 0x7E0u) |
                      ((colour >> 3) & 0x1Fu));
}

ANIMC_INLINE uint16_t animc_argb_to_1555(animc_argb colour) {
    return (uint16_t)(((colour >> 16) & 0x8000u) | ((colour >> 9) & 0x7C00u) |
                      ((colour >> 6) & 0x3E0u) | ((colour >> 3) & 0x1Fu));
}

/* The colour of one texel. Outside the texture, and without texels, it is 0. */
ANIMC_INLINE animc_argb animc_texture_texel(const animc_texture *texture, unsigned x, unsigned y) {
    unsigned bits = animc_texture_bits(texture->format);
    if (x >= texture->width || y >= texture->height || bits == 0 || !texture->texels) {
        return 0;
    }
    const uint8_t *row = texture->texels + y * animc_texture_stride(texture->width, bits);
    animc_argb colour;
    if (bits == 32) {
        const uint8_t *at = row + (size_t)x * 4u;
        colour = ((uint32_t)at[3] << 24) | ((uint32_t)at[0] << 16) | ((uint32_t)at[1] << 8) | at[2];
    } else if (bits == 16) {
        uint32_t texel = animc_get16(row + (size_t)x * 2u);
        colour = texture->format == ANIMC_TEXTURE_RGB565 ? animc_argb_of_565(texel)
                                                         : animc_argb_of_1555(texel);
    } else {
        unsigned index = animc_texture_index(row, x, bits);
        colour = index < texture->palette_count ? texture->palette[index] : 0u;
    }
    if (texture->mask &&
        !animc_texture_index(texture->mask + y * animc_texture_stride(texture->width, 1), x, 1)) {
        colour &= UINT32_C(0x00FFFFFF);
    }
    return colour;
}

#endif
