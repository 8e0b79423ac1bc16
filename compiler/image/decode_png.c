// PNG. stb_image decodes the pixels. This file adds what that leaves out: it checks the chunks'
// checksums, refuses data that would inflate beyond the stated size, and keeps the palette.
#include "image/decoders.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_OVERHEAD = 12, // length, type and checksum
    WIDTH_AT = 16,
    HEIGHT_AT = 20,
    COLOUR_TYPE_AT = 25,
    HEADER_END = 33,
    COLOUR_TYPE_INDEXED = 3,
    MOST_BYTES_A_PIXEL = 8,
};

typedef struct PngChunks {
    Str palette;
    Str alphas;
    Buf pixels; // all IDAT chunks, joined
} PngChunks;

static uint32_t big_endian(const char *bytes) {
    const uint8_t *at = (const uint8_t *)bytes;
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static bool recognises(const Source *file) {
    return str_starts_with((Str){file->text, file->length}, "\x89PNG");
}

static const char *measure(const Source *file, uint32_t *width, uint32_t *height) {
    if (file->length < HEADER_END) {
        return IMAGE_CUT_SHORT;
    }
    if (memcmp(file->text + 4, "\r\n\x1A\n\0\0\0\rIHDR", CHUNK_OVERHEAD) != 0) {
        return "its header is damaged, as happens when line ends are converted";
    }
    *width = big_endian(file->text + WIDTH_AT);
    *height = big_endian(file->text + HEIGHT_AT);
    return NULL;
}

static const char *read_chunks(Arena *arena, const Source *file, PngChunks *chunks) {
    for (size_t at = SIGNATURE_SIZE; file->length - at >= CHUNK_OVERHEAD;) {
        Str type = {file->text + at + 4, 4};
        Str data = {type.data + 4, big_endian(file->text + at)};
        if (data.length > file->length - at - CHUNK_OVERHEAD) {
            break;
        }
        if (str_is(type, "IEND")) {
            return NULL;
        }
        Str *kept = str_is(type, "PLTE")   ? &chunks->palette
                    : str_is(type, "tRNS") ? &chunks->alphas
                                           : NULL;
        bool matters = kept || str_is(type, "IHDR") || str_is(type, "IDAT");
        uLong sum = crc32(0, (const Bytef *)type.data, (uInt)data.length + 4);
        if (matters && sum != big_endian(data.data + data.length)) {
            return str_format(arena, "its chunk at byte %zu fails its checksum", at);
        }
        if (kept) {
            *kept = data;
        } else if (str_is(type, "IDAT")) {
            buf_append(&chunks->pixels, data);
        }
        at += CHUNK_OVERHEAD + data.length;
    }
    return IMAGE_CUT_SHORT;
}

// Inflates into a scrap of memory, only to count.
static const char *check_pixels(Str packed, const Image *image) {
    // Each row of each of the seven interlaced passes also has a filter byte.
    uint64_t most = ((uint64_t)image->width * MOST_BYTES_A_PIXEL + 7) * image->height;
    z_stream stream = {.next_in = (const Bytef *)packed.data, .avail_in = (uInt)packed.length};
    Bytef scrap[16384];
    int status = inflateInit(&stream);
    while (status == Z_OK && stream.total_out <= most) {
        stream.next_out = scrap;
        stream.avail_out = sizeof scrap;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    bool is_too_long = stream.total_out > most;
    inflateEnd(&stream);
    if (is_too_long) {
        return "it holds more pixels than its size allows";
    }
    return status == Z_STREAM_END ? NULL : "its compressed pixels are damaged";
}

// stb_image does not read checksums, so none is computed.
static void put_chunk(Buf *out, const char *type, Str data) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        buf_char(out, (char)(data.length >> shift));
    }
    buf_put(out, type);
    buf_append(out, data);
    buf_repeat(out, 0, 4);
}

// stb_image gives only colours. Under a palette whose entry N is the grey N, they are the indices.
static void put_grey_palette(Buf *out) {
    char greys[3 * IMAGE_MAX_PALETTE];
    for (size_t i = 0; i < sizeof greys; i++) {
        greys[i] = (char)(i / 3);
    }
    put_chunk(out, "PLTE", (Str){greys, sizeof greys});
}

static const char *keep_palette(Arena *arena, const PngChunks *chunks, Image *image) {
    size_t count = chunks->palette.length / 3;
    if (count > IMAGE_MAX_PALETTE) {
        return "its palette has more than 256 colours";
    }
    animc_argb *palette = ARENA_ARRAY(arena, animc_argb, count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *rgb = (const uint8_t *)chunks->palette.data + 3 * i;
        uint8_t alpha = i < chunks->alphas.length ? (uint8_t)chunks->alphas.data[i] : UINT8_MAX;
        palette[i] = argb_of(rgb[0], rgb[1], rgb[2], alpha);
    }
    size_t pixels = (size_t)image->width * image->height;
    image->indices = arena_alloc(arena, pixels, 1);
    for (size_t i = 0; i < pixels; i++) {
        image->indices[i] = image->rgba[4 * i];
    }
    return image_apply_palette(image, palette, count);
}

static const char *decode(Arena *arena, const Source *file, Image *image) {
    PngChunks chunks = {.pixels = buf_new(arena)};
    const char *fault = read_chunks(arena, file, &chunks);
    fault = fault ? fault : check_pixels(buf_str(&chunks.pixels), image);
    if (fault) {
        return fault;
    }
    // stb_image is handed only the chunks that were checked.
    bool is_indexed = file->text[COLOUR_TYPE_AT] == COLOUR_TYPE_INDEXED;
    Buf plain = buf_new(arena);
    buf_append(&plain, (Str){file->text, HEADER_END});
    if (is_indexed) {
        put_grey_palette(&plain);
    } else if (chunks.alphas.length != 0) {
        put_chunk(&plain, "tRNS", chunks.alphas);
    }
    put_chunk(&plain, "IDAT", buf_str(&chunks.pixels));
    put_chunk(&plain, "IEND", str_of(""));
    Source checked = {.text = plain.data, .length = (uint32_t)plain.length};
    fault = stb_decoder.decode(arena, &checked, image);
    return fault || !is_indexed ? fault : keep_palette(arena, &chunks, image);
}

const ImageDecoder png_decoder = {recognises, measure, decode};
