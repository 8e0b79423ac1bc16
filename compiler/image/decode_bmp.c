// BMP files with a palette. stb_image would drop the palette, and lacks the run-length forms.
#include "base/bytes.h"
#include "image/decoders.h"

enum {
    PIXELS_OFFSET_AT = 10,
    HEADER_AT = 14, // starts with its own size
    OS2_HEADER_SIZE = 12,
    WINDOWS_HEADER_SIZE = 40,
};

enum { UNCOMPRESSED, RUNS_OF_8_BITS, RUNS_OF_4_BITS };

// What follows a zero count in run-length data. Any larger value counts literal pixels.
enum { END_OF_ROW, END_OF_IMAGE, MOVE };

typedef struct BmpHeader {
    uint32_t size;
    int32_t width;
    int32_t height; // negative if the rows run from the top
    unsigned bits;
    uint32_t compression;
    size_t entry_size;
} BmpHeader;

// All zeroes if the file has none.
static BmpHeader read_header(const Source *file) {
    size_t at = HEADER_AT;
    if (file->length < at + OS2_HEADER_SIZE || memcmp(file->text, "BM", 2) != 0) {
        return (BmpHeader){0};
    }
    uint32_t size = bytes_u32(file, at);
    if (size == OS2_HEADER_SIZE) {
        return (BmpHeader){size,
                           bytes_u16(file, at + 4),
                           bytes_u16(file, at + 6),
                           bytes_u16(file, at + 10),
                           UNCOMPRESSED,
                           3};
    }
    if (size < WINDOWS_HEADER_SIZE || size > file->length - at) {
        return (BmpHeader){0};
    }
    return (BmpHeader){size,
                       bytes_i32(file, at + 4),
                       bytes_i32(file, at + 8),
                       bytes_u16(file, at + 14),
                       bytes_u32(file, at + 16),
                       4};
}

static bool recognises(const Source *file) {
    unsigned bits = read_header(file).bits;
    return bits != 0 && bits <= 8;
}

static const char *measure(const Source *file, uint32_t *width, uint32_t *height) {
    BmpHeader header = read_header(file);
    *width = (uint32_t)header.width;
    *height = header.height < 0 ? 0u - (uint32_t)header.height : (uint32_t)header.height;
    bool is_known = header.compression == UNCOMPRESSED ? 8 % header.bits == 0
                    : header.compression == RUNS_OF_8_BITS
                        ? header.bits == 8
                        : header.compression == RUNS_OF_4_BITS && header.bits == 4;
    return is_known ? NULL : "its depth and compression are not those of any BMP";
}

// Puts `count` pixels of `bytes` at (x, y) in the file's order of rows. A run repeats its one byte.
static void put_pixels(const BmpHeader *header, Image *image, size_t x, size_t y,
                       const uint8_t *bytes, size_t count, bool is_run) {
    if (y >= image->height) {
        return;
    }
    uint8_t *row = image->indices + (header->height < 0 ? y : image->height - 1 - y) * image->width;
    for (unsigned i = 0; i < count && x + i < image->width; i++) {
        row[x + i] =
            (uint8_t)animc_texture_index(bytes, is_run ? i % (8 / header->bits) : i, header->bits);
    }
}

static const char *read_rows(const BmpHeader *header, Str data, Image *image) {
    size_t used = animc_texture_stride(image->width, header->bits);
    size_t stride = (used + 3) / 4 * 4;
    if (data.length < stride * (image->height - 1) + used) {
        return IMAGE_CUT_SHORT;
    }
    for (size_t y = 0; y < image->height; y++) {
        put_pixels(header, image, 0, y, (const uint8_t *)data.data + y * stride, image->width,
                   false);
    }
    return NULL;
}

static const char *read_runs(const BmpHeader *header, Str data, Image *image) {
    const uint8_t *bytes = (const uint8_t *)data.data;
    size_t x = 0;
    size_t y = 0;
    for (size_t at = 0; at + 2 <= data.length; at += 2) {
        unsigned value = bytes[at + 1];
        if (bytes[at] != 0) {
            put_pixels(header, image, x, y, bytes + at + 1, bytes[at], true);
            x += bytes[at];
        } else if (value == END_OF_IMAGE) {
            return NULL;
        } else if (value == END_OF_ROW) {
            x = 0;
            y++;
        } else {
            size_t size =
                value == MOVE ? 2 : (animc_texture_stride(value, header->bits) + 1) / 2 * 2;
            if (size > data.length - at - 2) {
                return IMAGE_CUT_SHORT;
            }
            if (value != MOVE) {
                put_pixels(header, image, x, y, bytes + at + 2, value, false);
            }
            x += value == MOVE ? bytes[at + 2] : value;
            y += value == MOVE ? bytes[at + 3] : 0;
            at += size;
        }
    }
    return y >= image->height ? NULL : IMAGE_CUT_SHORT;
}

static const char *decode(Arena *arena, const Source *file, Image *image) {
    BmpHeader header = read_header(file);
    size_t palette_at = HEADER_AT + (size_t)header.size;
    size_t pixels_at = bytes_u32(file, PIXELS_OFFSET_AT);
    if (pixels_at < palette_at || pixels_at > file->length) {
        return "its pixels lie outside it";
    }
    size_t count = (pixels_at - palette_at) / header.entry_size;
    count = count < (size_t)1 << header.bits ? count : (size_t)1 << header.bits;
    animc_argb *palette = ARENA_ARRAY(arena, animc_argb, count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bgr = (const uint8_t *)file->text + palette_at + i * header.entry_size;
        palette[i] = argb_of(bgr[2], bgr[1], bgr[0], UINT8_MAX);
    }
    image->indices = arena_alloc(arena, image->width, image->height);
    Str data = {file->text + pixels_at, file->length - pixels_at};
    const char *fault =
        (header.compression == UNCOMPRESSED ? read_rows : read_runs)(&header, data, image);
    return fault ? fault : image_apply_palette(image, palette, count);
}

const ImageDecoder indexed_bmp_decoder = {recognises, measure, decode};
