#include "image/load.h"

#include "base/diag.h"
#include "base/system/files.h"
#include "image/decoders.h"

#include <inttypes.h>

bool image_reserve(Context *context, ImageLoader *loader, uint64_t width, uint64_t height,
                   const char *what, Span place) {
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE) {
        diag_error(context, place, "image-too-large",
                   "%s is %" PRIu64 " x %" PRIu64 " pixels; the limit is %d a side", what, width,
                   height, IMAGE_MAX_SIDE);
        return false;
    }
    if (4 * width * height > IMAGE_MAX_TOTAL_BYTES - loader->rgba_bytes) {
        diag_error(context, place, "image-too-large",
                   "with %s, of %" PRIu64 " x %" PRIu64
                   " pixels, this asset's images pass the limit of %zu MiB as RGBA",
                   what, width, height, IMAGE_MAX_TOTAL_BYTES >> 20);
        return false;
    }
    loader->rgba_bytes += (size_t)(4 * width * height);
    return true;
}

const char *image_apply_palette(Image *image, const animc_argb *palette, size_t count) {
    image->palette = palette;
    image->palette_count = count;
    const uint8_t *index = image->indices;
    for (size_t y = 0; y < image->height; y++) {
        for (size_t x = 0; x < image->width; x++, index++) {
            if (*index >= count) {
                return "a pixel names a colour that its palette lacks";
            }
            image_set(image, x, y, palette[*index]);
        }
    }
    return NULL;
}

static const ImageDecoder *decoder_for(const Source *file) {
    static const ImageDecoder *const decoders[] = {&png_decoder, &jpeg_decoder, &dds_decoder,
                                                   &indexed_bmp_decoder, &stb_decoder};
    size_t i = 0;
    while (!decoders[i]->recognises(file)) {
        i++;
    }
    return decoders[i];
}

const Image *image_decode(Context *context, ImageLoader *loader, Str bytes, const char *name,
                          Span place) {
    Source file = {.path = name, .text = bytes.data, .length = (uint32_t)bytes.length};
    const char *what = str_format(context->arena, "the image '%s'", name);
    const ImageDecoder *decoder = decoder_for(&file);
    uint32_t width = 0;
    uint32_t height = 0;
    const char *fault = decoder->measure(&file, &width, &height);
    if (!fault && (width == 0 || height == 0)) {
        fault = "it has no pixels";
    }
    if (!fault) {
        if (!image_reserve(context, loader, width, height, what, place)) {
            return NULL;
        }
        Image *image = image_new(context->arena, width, height);
        fault = decoder->decode(context->arena, &file, image);
        if (!fault) {
            return image;
        }
    }
    diag_error(context, place, "bad-image", "cannot read %s: %s", what, fault);
    return NULL;
}

const Image *image_load(Context *context, ImageLoader *loader, const char *path, Span named_at) {
    bool added = false;
    uint32_t number = names_add(context->arena, &loader->paths, str_of(path), &added);
    if (added) {
        const Source *file = source_load_binary(context, path, named_at);
        const Image *image = NULL;
        if (file) {
            image = image_decode(context, loader, (Str){file->text, file->length}, path,
                                 named_at.source ? named_at : span_at(file, 0, 0));
        }
        VEC_PUSH(context->arena, &loader->images, image);
    }
    return loader->images.items[number];
}

static Str last_part(Str name) {
    size_t start = name.length;
    while (start > 0 && name.data[start - 1] != '/' && name.data[start - 1] != '\\') {
        start--;
    }
    return (Str){name.data + start, name.length - start};
}

const char *image_find(Context *context, const char *folder, Str name, const char *home_encoding,
                       Span named_at) {
    Str tries[] = {name, last_part(name)};
    for (size_t i = 0; i < (tries[1].length == name.length ? 1u : 2u); i++) {
        const char *path = NULL;
        Lookup lookup = files_find(context, folder, tries[i], home_encoding, named_at, &path);
        if (lookup == LOOKUP_AMBIGUOUS) {
            return NULL;
        }
        if (lookup == LOOKUP_FOUND && files_kind(context, path) != FILE_FOLDER) {
            return path;
        }
    }
    return NULL;
}

const Image *image_load_named(Context *context, ImageLoader *loader, const char *folder, Str name,
                              const char *home_encoding, Span named_at) {
    size_t errors = diag_error_count(context);
    const char *path = image_find(context, folder, name, home_encoding, named_at);
    if (path) {
        return image_load(context, loader, path, named_at);
    }
    if (diag_error_count(context) == errors) {
        diag_error(context, named_at, "missing-image", "cannot find the image '%.*s' in '%s'",
                   STR_ARG(name), folder);
        diag_suggest(context, files_list(context, folder), last_part(name));
    }
    return NULL;
}
