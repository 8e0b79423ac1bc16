// Images laid out as the runtime's textures.
#ifndef ANIMC_IMAGE_TEXTURE_H
#define ANIMC_IMAGE_TEXTURE_H

#include "base/source.h"
#include "image/image.h"

// The values of --textures and of the `textures` statement.
#define TEXTURE_FORMAT_CHOICES "rgba8|rgb565|argb1555|indexed|indexed4|indexed2|indexed1|none"

// For the list of warnings of each language that has textures.
#define TEXTURE_WARNINGS                                                                           \
    { "alpha-rounded", "partly transparent pixels in a format that has only on and off", false }

// One of TEXTURE_FORMAT_CHOICES, in any letter case.
bool texture_format_parse(Str word, animc_texture_format *format);
const char *texture_format_name(animc_texture_format format);

typedef struct Texture {
    const char *name;    // under which it was first added
    const Image *image;  // as it was given
    uint64_t hash;       // of the image and the format, for fingerprints
    animc_texture table; // ready for the runtime
} Texture;

// The textures of one asset. Start one as `TextureSet set = {.format = format};`.
typedef struct TextureSet {
    animc_texture_format format; // with ANIMC_TEXTURE_NONE a texture has only its size
    VEC(const Texture *) list;   // no two are equal
    Names contents;
} TextureSet;

// Lays an image out, and returns its number in the list; an image equal to an earlier one gets
// that one's number. Too many colours for the format is an error at `place`, and gives NAME_NONE.
uint32_t texture_add(Context *context, TextureSet *set, const char *name, const Image *image,
                     Span place);

// Of its texels, mask and palette.
size_t texture_bytes(const animc_texture *texture);

// What the runtime reads from it.
Image *texture_image(Arena *arena, const animc_texture *texture);

#endif
