// Turning pixels into the texels of one format. Several images can share a coder, and then share
// its palette. No colour is dithered or merged into another to make a palette fit.
#ifndef ANIMC_IMAGE_TEXELS_H
#define ANIMC_IMAGE_TEXELS_H

#include "base/source.h"
#include "image/image.h"

// How colours are numbered when the images bring no palette that fits.
typedef enum PaletteOrder {
    // No gaps, and transparent first. A new colour renumbers those after it.
    PALETTE_PACKED,
    // The palette has all the entries that the format allows. Each colour takes the one that its
    // hash names, or the next free one, and the commonest colours choose first. So the colour of a
    // small repaint chooses last and renumbers nothing, which keeps a diff of the texels small.
    PALETTE_SCATTERED,
} PaletteOrder;

typedef struct TexelRequest {
    animc_texture_format format;
    const Image *const *images;
    size_t count;
    PaletteOrder order;
    bool is_padded;   // transparent texels will be put around the images
    const char *what; // "the image 'face.png'", for messages
    Span place;
} TexelRequest;

typedef struct TexelCoder {
    animc_texture_format format;
    unsigned bits;
    bool has_mask;
    bool keeps_indices; // the palette is the images' own, with its numbers
    animc_argb *palette;
    size_t palette_count;
    uint32_t clear; // the texel for padding
    struct ColourCounts *colours;
} TexelCoder;

// Reports too many colours as an error and returns false. Warns if partial alpha will be rounded.
bool texel_coder_init(Context *context, TexelCoder *coder, const TexelRequest *request);

// Rows of texels, and of the mask if the coder has one.
typedef struct TexelRows {
    uint8_t *texels;
    uint8_t *mask;
    uint32_t width;
    uint32_t height;
} TexelRows;

// All padding.
TexelRows texel_rows_new(Arena *arena, const TexelCoder *coder, uint32_t width, uint32_t height);
// Puts one of the coder's images with its corner at (x, y). What falls outside is left out.
void texel_rows_put(const TexelCoder *coder, const TexelRows *rows, const Image *image, int32_t x,
                    int32_t y);
animc_texture texel_rows_texture(const TexelCoder *coder, const TexelRows *rows);

#endif
