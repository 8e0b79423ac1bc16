// Reading images: PNG, JPEG, BMP, TGA and DDS. The content decides the format, not the name.
// A size is checked against the limits before any pixel is decoded.
#ifndef ANIMC_IMAGE_LOAD_H
#define ANIMC_IMAGE_LOAD_H

#include "base/source.h"
#include "image/image.h"

// All the images of one asset may take this much as RGBA.
#define IMAGE_MAX_TOTAL_BYTES ((size_t)256 << 20)

// The images that one asset has read. All zeroes is an empty one.
typedef struct ImageLoader {
    size_t rgba_bytes;
    Names paths;
    VEC(const Image *) images; // by path; NULL where it could not be read
} ImageLoader;

// Counts an image against the limits, or reports at `place` that `what` is too large.
bool image_reserve(Context *context, ImageLoader *loader, uint64_t width, uint64_t height,
                   const char *what, Span place);

// Finds `name` from `folder` as Windows would. Exporters often write a path of the artist's
// machine, so its last part is tried too. Returns NULL if there is none, and does not report that.
const char *image_find(Context *context, const char *folder, Str name, const char *home_encoding,
                       Span named_at);

// Each of these reports a failure and returns NULL. A file is decoded only once.
const Image *image_load(Context *context, ImageLoader *loader, const char *path, Span named_at);
// image_find and then image_load. A missing file is an error.
const Image *image_load_named(Context *context, ImageLoader *loader, const char *folder, Str name,
                              const char *home_encoding, Span named_at);
// For bytes embedded in another file. Messages call the image `name`.
const Image *image_decode(Context *context, ImageLoader *loader, Str bytes, const char *name,
                          Span place);

#endif
