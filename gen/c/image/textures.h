// Textures as C. The source must include "animc_texture.h".
#ifndef ANIMC_GEN_C_IMAGE_TEXTURES_H
#define ANIMC_GEN_C_IMAGE_TEXTURES_H

#include "image/texture.h"

// Prints each texture's texels, mask and palette as static arrays whose names start with `prefix`.
// Returns, by number in the set, the initialiser "{...}" of its animc_texture, on one line.
// Use each of them, or the C compiler warns of unused arrays.
const char **c_textures(Buf *out, const char *prefix, const TextureSet *set);

// Prints `rows` rows of `stride` bytes as the array `name`, and returns an expression that points
// to its first byte.
const char *c_texel_array(Buf *out, const char *name, const uint8_t *bytes, size_t stride,
                          size_t rows);
void c_palette(Buf *out, const char *name, const animc_argb *colours, size_t count);

// "ANIMC_TEXTURE_RGB565".
const char *c_texture_format(animc_texture_format format);

#endif
