// A PNG is a signature and a list of chunks. Its pixels are filtered row by row, then deflated.
#include "image/png.h"

#include <stdlib.h>
#include <zlib.h>

enum { COLOUR_TYPE_RGBA = 6, CHANNELS = 4 };
enum { FILTER_NONE, FILTER_LEFT, FILTER_ABOVE, FILTER_COUNT };

static void put_big32(Buf *out, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        buf_char(out, (char)(value >> shift));
    }
}

static void put_chunk(Buf *out, const char *type, Str content) {
    put_big32(out, (uint32_t)content.length);
    size_t start = out->length;
    buf_put(out, type);
    buf_append(out, content);
    put_big32(out,
              (uint32_t)crc32(0, (const Bytef *)out->data + start, (uInt)(out->length - start)));
}

// Stores each byte less its neighbour, and returns how far the results are from 0 in all.
static size_t filter_row(const uint8_t *row, const uint8_t *above, size_t size, unsigned filter,
                         uint8_t *out) {
    size_t cost = 0;
    *out++ = (uint8_t)filter;
    for (size_t at = 0; at < size; at++) {
        int neighbour = filter == FILTER_LEFT && at >= CHANNELS ? row[at - CHANNELS]
                        : filter == FILTER_ABOVE && above       ? above[at]
                                                                : 0;
        uint8_t difference = (uint8_t)(row[at] - neighbour);
        cost += difference < 128 ? difference : 256u - difference;
        out[at] = difference;
    }
    return cost;
}

static Str deflate_pixels(Arena *arena, const Image *image) {
    size_t height = image->height;
    size_t size = (size_t)image->width * CHANNELS;
    size_t stride = 1 + size;
    uint8_t *rows = arena_alloc(arena, height, stride);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = image->rgba + size * y;
        const uint8_t *above = y != 0 ? row - size : NULL;
        unsigned best = FILTER_NONE;
        size_t least = SIZE_MAX;
        for (unsigned filter = 0; filter < FILTER_COUNT; filter++) {
            size_t cost = filter_row(row, above, size, filter, rows + y * stride);
            best = cost < least ? filter : best;
            least = cost < least ? cost : least;
        }
        filter_row(row, above, size, best, rows + y * stride);
    }
    uLongf packed_size = compressBound((uLong)(height * stride));
    Bytef *packed = arena_alloc(arena, packed_size, 1);
    if (compress(packed, &packed_size, rows, (uLong)(height * stride)) != Z_OK) {
        // With room for the worst case, only a lack of memory can make it fail.
        exit(2);
    }
    return (Str){(const char *)packed, packed_size};
}

void png_write(Buf *out, const Image *image) {
    static const char software[] = "Software\0" PNG_MARKER;
    Arena *scratch = arena_create();
    Buf header = buf_new(scratch);
    put_big32(&header, image->width);
    put_big32(&header, image->height);
    buf_char(&header, 8); // bits a channel
    buf_char(&header, COLOUR_TYPE_RGBA);
    buf_repeat(&header, 0, 3); // the only compression and filter methods, and no interlacing
    buf_put(out, "\x89PNG\r\n\x1a\n");
    put_chunk(out, "IHDR", buf_str(&header));
    put_chunk(out, "tEXt", (Str){software, sizeof software - 1});
    put_chunk(out, "IDAT", deflate_pixels(scratch, image));
    put_chunk(out, "IEND", str_of(""));
    arena_destroy(scratch);
}
