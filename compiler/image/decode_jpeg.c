// JPEG. stb_image decodes it, after a check that versions before 2.28 lack: they write past their
// tables when a file lists more than 256 Huffman codes.
#include "base/bytes.h"
#include "image/decoders.h"

// A marker is this byte and a code. Most are followed by a 16-bit length, which counts itself.
enum { MARKER = 0xFF };
enum { HUFFMAN_TABLES = 0xC4, FIRST_RESTART = 0xD0, START_OF_IMAGE = 0xD8, END_OF_IMAGE = 0xD9 };
enum { CODE_LENGTHS = 16, MOST_CODES = 256 };

// Any number of marker bytes may stand before a code.
static bool recognises(const Source *file) {
    size_t at = 0;
    while (at < file->length && bytes_u8(file, at) == MARKER) {
        at++;
    }
    return at > 0 && at < file->length && bytes_u8(file, at) == START_OF_IMAGE;
}

// Each table is its number, how many codes it has of each length, and a byte for each code.
static bool tables_fit(const Source *file, size_t at, size_t end) {
    while (at + CODE_LENGTHS < end) {
        size_t codes = 0;
        for (size_t length = 1; length <= CODE_LENGTHS; length++) {
            codes += bytes_u8(file, at + length);
        }
        if (codes > MOST_CODES) {
            return false;
        }
        at += 1 + CODE_LENGTHS + codes;
    }
    return at == end;
}

static const char *check_segments(const Source *file) {
    for (size_t at = 0; at + 1 < file->length;) {
        unsigned code = bytes_u8(file, at + 1);
        bool has_no_length =
            code == 0 || code == MARKER || (code >= FIRST_RESTART && code <= START_OF_IMAGE);
        if (bytes_u8(file, at) != MARKER || has_no_length) {
            at++;
            continue;
        }
        if (code == END_OF_IMAGE) {
            return NULL;
        }
        if (at + 4 > file->length) {
            break;
        }
        size_t end = at + 2 + ((size_t)bytes_u8(file, at + 2) << 8 | bytes_u8(file, at + 3));
        if (code == HUFFMAN_TABLES && end <= file->length && !tables_fit(file, at + 4, end)) {
            return "its Huffman tables are damaged";
        }
        at = end;
    }
    return IMAGE_CUT_SHORT;
}

static const char *measure(const Source *file, uint32_t *width, uint32_t *height) {
    const char *fault = check_segments(file);
    return fault ? fault : stb_decoder.measure(file, width, height);
}

static const char *decode(Arena *arena, const Source *file, Image *image) {
    return stb_decoder.decode(arena, file, image);
}

const ImageDecoder jpeg_decoder = {recognises, measure, decode};
