// The one place where stb_image is compiled.
#include "image/decoders.h"

#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
// The plain C paths give the same pixels on every host.
#define STBI_NO_SIMD
// A damaged file must be refused, and not stop the compiler.
#define STBI_ASSERT(condition) ((void)0)
// Zeroed, so that what a damaged file leaves unwritten is the same on every run.
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC(memory, size) realloc(memory, size)
#define STBI_FREE(memory) free(memory)
#include <stb_image.h>

// stb_image takes zeroes for whatever lies past the end of its input. Feeding it through callbacks
// shows when it does, so that a file that was cut short is an error and not a black stripe.
typedef struct Feed {
    Str rest;
    const char *buffer; // stb_image's own, which it fills ahead of need
    bool ran_out;
} Feed;

static int feed_read(void *user, char *to, int wanted) {
    Feed *feed = user;
    feed->buffer = feed->buffer ? feed->buffer : to;
    size_t count = (size_t)wanted < feed->rest.length ? (size_t)wanted : feed->rest.length;
    feed->ran_out |= to == feed->buffer ? count == 0 : count < (size_t)wanted;
    memcpy(to, feed->rest.data, count);
    feed->rest = (Str){feed->rest.data + count, feed->rest.length - count};
    return (int)count;
}

static void feed_skip(void *user, int wanted) {
    Feed *feed = user;
    size_t count = (size_t)wanted < feed->rest.length ? (size_t)wanted : feed->rest.length;
    feed->rest = (Str){feed->rest.data + count, feed->rest.length - count};
}

static int feed_is_empty(void *user) {
    return ((Feed *)user)->rest.length == 0;
}

static const char *measure(const Source *file, uint32_t *width, uint32_t *height) {
    int x = 0;
    int y = 0;
    if (!stbi_info_from_memory((const stbi_uc *)file->text, (int)file->length, &x, &y, NULL)) {
        return "it is not a PNG, JPEG, BMP, TGA or DDS image of a form that animc reads";
    }
    // A BMP whose rows run from the top has a negative height.
    *width = (uint32_t)x;
    *height = y < 0 ? 0u - (uint32_t)y : (uint32_t)y;
    return NULL;
}

static const char *decode(Arena *arena, const Source *file, Image *image) {
    static const stbi_io_callbacks callbacks = {feed_read, feed_skip, feed_is_empty};
    Feed feed = {.rest = {file->text, file->length}};
    int width = 0;
    int height = 0;
    int channels = 0;
    stbi_uc *rgba = stbi_load_from_callbacks(&callbacks, &feed, &width, &height, &channels, 4);
    const char *fault = NULL;
    if (feed.ran_out) {
        fault = IMAGE_CUT_SHORT;
    } else if (!rgba) {
        const char *reason = stbi_failure_reason();
        fault = str_format(arena, "it is damaged or of a rare form (%s)", reason ? reason : "?");
    } else if ((uint32_t)width != image->width || (uint32_t)height != image->height) {
        fault = "it states two sizes";
    } else {
        memcpy(image->rgba, rgba, (size_t)4 * image->width * image->height);
    }
    stbi_image_free(rgba);
    return fault;
}

// TGA has no signature, so this decoder is tried last, on anything.
static bool recognises(const Source *file) {
    (void)file;
    return true;
}

const ImageDecoder stb_decoder = {recognises, measure, decode};
