// The decoders behind load.h. Each format is measured first and decoded second, so that load.c can
// refuse a size before any memory is spent on it.
#ifndef ANIMC_IMAGE_DECODERS_H
#define ANIMC_IMAGE_DECODERS_H

#include "base/source.h"
#include "image/image.h"

// Both functions return NULL, or what is wrong as the end of a sentence.
typedef struct ImageDecoder {
    bool (*recognises)(const Source *file);
    const char *(*measure)(const Source *file, uint32_t *width, uint32_t *height);
    // `image` has the measured size, and is transparent.
    const char *(*decode)(Arena *arena, const Source *file, Image *image);
} ImageDecoder;

extern const ImageDecoder png_decoder;
extern const ImageDecoder jpeg_decoder;
extern const ImageDecoder dds_decoder;
extern const ImageDecoder indexed_bmp_decoder;
// TGA and the other forms of BMP. The decoders of PNG and JPEG call it too.
extern const ImageDecoder stb_decoder;

#define IMAGE_CUT_SHORT "it ends before its last pixel"

// Gives an image whose `indices` are filled its palette and its colours.
const char *image_apply_palette(Image *image, const animc_argb *palette, size_t count);

#endif
