// Aseprite's source files and exported sheets. Both readers return NULL after an error.
#ifndef ANIMC_FORMATS_ASEPRITE_ASEPRITE_H
#define ANIMC_FORMATS_ASEPRITE_ASEPRITE_H

#include "sprite/sheet.h"

// An .aseprite or .ase file. Its pixels are inside it, so `needs_pixels` changes nothing.
const SpriteSheet *aseprite_read(Context *context, const char *path, Span named_at,
                                 bool needs_pixels);

// The JSON of an exported sheet, and the image that it names. Unless `needs_pixels`, that image
// may be missing, and the frames then have no pictures.
const SpriteSheet *aseprite_json_read(Context *context, const char *path, Span named_at,
                                      bool needs_pixels);

// Other programs use the extensions .ase and .json too. These tell by a file's bytes whether it
// is meant to be a sheet, even a damaged one.
bool aseprite_is_meant(Str bytes);
bool aseprite_json_is_meant(Str bytes);

#endif
