// Fuzzes the decoders of images. What they accept must come back whole from an indexed texture.
// Seeds: .png .jpg .bmp .tga .dds
#include "image/load.h"
#include "image/texture.h"
#include "reader.h"

#include <string.h>
#include <zlib.h>

// Large images would only slow the fuzzer down.
enum { MOST_RGBA_BYTES = 1 << 16 };

// Otherwise no change to a PNG would get past its checksums.
static void mend_checksums(uint8_t *png, size_t size) {
    for (size_t at = 8; at + 12 <= size;) {
        size_t length = (size_t)png[at + 2] << 8 | png[at + 3];
        if (length > size - at - 12) {
            return;
        }
        uLong sum = crc32(0, png + at + 4, (uInt)length + 4);
        at += length + 12;
        for (size_t i = 1; i <= 4; i++, sum >>= 8) {
            png[at - i] = (uint8_t)sum;
        }
    }
}

static void check_texture(Context *context, const Image *image, animc_texture_format format) {
    TextureSet set = {.format = format};
    if (texture_add(context, &set, "input", image, (Span){0}) == NAME_NONE) {
        return;
    }
    const Image *read = texture_image(context->arena, &set.list.items[0]->table);
    for (size_t at = 0; at < (size_t)4 * image->width * image->height; at += 4) {
        bool are_clear = (image->rgba[at + 3] | read->rgba[at + 3]) == 0;
        if (!are_clear && memcmp(image->rgba + at, read->rgba + at, 4) != 0) {
            abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Context *context = context_new(arena_create());
    uint8_t *bytes = malloc(size + (size == 0));
    memcpy(bytes, data, size);
    if (size > 4 && memcmp(bytes + 1, "PNG", 3) == 0) {
        mend_checksums(bytes, size);
    }
    ImageLoader loader = {.rgba_bytes = IMAGE_MAX_TOTAL_BYTES - MOST_RGBA_BYTES};
    const Image *image =
        image_decode(context, &loader, (Str){(const char *)bytes, size}, "input", (Span){0});
    if (image) {
        check_texture(context, image, (animc_texture_format)(ANIMC_TEXTURE_INDEXED8 + size % 4));
    }
    free(bytes);
    return reader_end(context, image != NULL);
}
