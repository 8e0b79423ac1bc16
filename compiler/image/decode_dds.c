// DirectDraw surfaces: DXT1, DXT3, DXT5 and plain pixels. Only the largest level is read.
#include "base/bytes.h"
#include "image/decoders.h"

enum {
    HEIGHT_AT = 12,
    WIDTH_AT = 16,
    FLAGS_AT = 80,
    FOUR_CC_AT = 84,
    BITS_AT = 88,
    MASKS_AT = 92, // red, green, blue, alpha
    CAPS2_AT = 112,
    HEADER_SIZE = 128,
};

enum { HAS_ALPHA = 0x1, HAS_FOUR_CC = 0x4, IS_RGB = 0x40, IS_GREY = 0x20000 };
enum { IS_CUBE = 0x200, IS_VOLUME = 0x200000 };

// A compressed image is a grid of blocks of 4 x 4 pixels. DXT3 and DXT5 put 8 bytes of alpha
// before a block's 8 bytes of colour.
enum { BLOCK_SIDE = 4, BLOCK_PIXELS = 16, HALF_BLOCK = 8 };

typedef enum DdsForm { DDS_UNKNOWN, DDS_PLAIN, DDS_DXT1, DDS_DXT3, DDS_DXT5 } DdsForm;

static DdsForm form_of(const Source *file) {
    uint32_t flags = bytes_u32(file, FLAGS_AT);
    uint32_t bits = bytes_u32(file, BITS_AT);
    Str code = {file->text + FOUR_CC_AT, 4};
    if (flags & HAS_FOUR_CC) {
        return str_is(code, "DXT1")   ? DDS_DXT1
               : str_is(code, "DXT3") ? DDS_DXT3
               : str_is(code, "DXT5") ? DDS_DXT5
                                      : DDS_UNKNOWN;
    }
    bool is_plain = (flags & (IS_RGB | IS_GREY)) && bits != 0 && bits % 8 == 0 && bits <= 32;
    return is_plain ? DDS_PLAIN : DDS_UNKNOWN;
}

static bool recognises(const Source *file) {
    return str_starts_with((Str){file->text, file->length}, "DDS ");
}

static const char *measure(const Source *file, uint32_t *width, uint32_t *height) {
    if (file->length < HEADER_SIZE) {
        return IMAGE_CUT_SHORT;
    }
    if (form_of(file) == DDS_UNKNOWN || (bytes_u32(file, CAPS2_AT) & (IS_CUBE | IS_VOLUME))) {
        return "it is not a flat DXT1, DXT3, DXT5 or uncompressed DDS image; save it as PNG";
    }
    *width = bytes_u32(file, WIDTH_AT);
    *height = bytes_u32(file, HEIGHT_AT);
    return NULL;
}

// The point `step` / `steps` of the way from a to b, in each channel.
static uint32_t between(uint32_t a, uint32_t b, unsigned step, unsigned steps) {
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        uint32_t sum = (a >> shift & 0xFF) * (steps - step) + (b >> shift & 0xFF) * step;
        result |= sum / steps << shift;
    }
    return result;
}

// Two RGB565 colours, and two bits a pixel that choose one of them or of two between them.
// In DXT1, ends in rising order mean one colour between, and transparent as the fourth choice.
static void read_colours(const Source *file, size_t at, DdsForm form, animc_argb *pixels) {
    uint16_t first = bytes_u16(file, at);
    uint16_t second = bytes_u16(file, at + 2);
    animc_argb choices[4] = {animc_argb_of_565(first), animc_argb_of_565(second)};
    bool has_clear = form == DDS_DXT1 && first <= second;
    choices[2] = between(choices[0], choices[1], 1, has_clear ? 2 : 3);
    choices[3] = has_clear ? 0 : between(choices[0], choices[1], 2, 3);
    for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
        pixels[i] = choices[bytes_u32(file, at + 4) >> 2 * i & 3];
    }
}

// DXT3 has four bits a pixel. DXT5 has two alphas, and three bits a pixel that choose one of them
// or of six between; ends in rising order mean four between, then 0 and 255.
static uint32_t read_alpha(const Source *file, size_t at, DdsForm form, unsigned pixel) {
    uint64_t bits = bytes_u32(file, at) | (uint64_t)bytes_u32(file, at + 4) << 32;
    if (form == DDS_DXT3) {
        return (uint32_t)(bits >> 4 * pixel & 0xF) * 0x11;
    }
    uint32_t first = bytes_u8(file, at);
    uint32_t second = bytes_u8(file, at + 1);
    unsigned choice = (unsigned)(bits >> (16 + 3 * pixel) & 7);
    if (choice < 2) {
        return choice == 0 ? first : second;
    }
    if (first <= second && choice >= 6) {
        return choice == 6 ? 0 : UINT8_MAX;
    }
    return between(first, second, choice - 1, first > second ? 7 : 5);
}

static const char *read_blocks(const Source *file, DdsForm form, Image *image) {
    size_t size = form == DDS_DXT1 ? HALF_BLOCK : 2 * HALF_BLOCK;
    size_t columns = (image->width + BLOCK_SIDE - 1) / BLOCK_SIDE;
    size_t count = columns * ((image->height + BLOCK_SIDE - 1) / BLOCK_SIDE);
    if (count * size > file->length - HEADER_SIZE) {
        return IMAGE_CUT_SHORT;
    }
    for (size_t block = 0; block < count; block++) {
        size_t at = HEADER_SIZE + block * size;
        animc_argb pixels[BLOCK_PIXELS];
        read_colours(file, at + size - HALF_BLOCK, form, pixels);
        for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
            size_t x = block % columns * BLOCK_SIDE + i % BLOCK_SIDE;
            size_t y = block / columns * BLOCK_SIDE + i / BLOCK_SIDE;
            if (form != DDS_DXT1) {
                pixels[i] = (pixels[i] & ARGB_COLOUR_BITS) | read_alpha(file, at, form, i) << 24;
            }
            if (x < image->width && y < image->height) {
                image_set(image, x, y, pixels[i]);
            }
        }
    }
    return NULL;
}

// The bits of `pixel` under `mask`, stretched to 0..255.
static uint32_t channel(uint32_t pixel, uint32_t mask) {
    return mask == 0 ? 0 : (uint32_t)(((uint64_t)(pixel & mask) * UINT8_MAX + mask / 2) / mask);
}

static const char *read_plain(const Source *file, Image *image) {
    uint32_t flags = bytes_u32(file, FLAGS_AT);
    size_t size = bytes_u32(file, BITS_AT) / 8;
    size_t count = (size_t)image->width * image->height;
    if (count * size > file->length - HEADER_SIZE) {
        return IMAGE_CUT_SHORT;
    }
    uint32_t red = bytes_u32(file, MASKS_AT);
    uint32_t green = flags & IS_GREY ? red : bytes_u32(file, MASKS_AT + 4);
    uint32_t blue = flags & IS_GREY ? red : bytes_u32(file, MASKS_AT + 8);
    uint32_t alpha = flags & HAS_ALPHA ? bytes_u32(file, MASKS_AT + 12) : 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = 0;
        for (size_t byte = 0; byte < size; byte++) {
            pixel |= (uint32_t)bytes_u8(file, HEADER_SIZE + i * size + byte) << 8 * byte;
        }
        image_set(image, i % image->width, i / image->width,
                  argb_of(channel(pixel, red), channel(pixel, green), channel(pixel, blue),
                          alpha ? channel(pixel, alpha) : UINT8_MAX));
    }
    return NULL;
}

static const char *decode(Arena *arena, const Source *file, Image *image) {
    (void)arena;
    DdsForm form = form_of(file);
    return form == DDS_PLAIN ? read_plain(file, image) : read_blocks(file, form, image);
}

const ImageDecoder dds_decoder = {recognises, measure, decode};
