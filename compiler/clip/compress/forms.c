// What the encoders share.
#include "clip/compress/forms.h"

#include "base/hash.h"
#include "clip/space.h"

#include <string.h>

void stereographic_of(const float rotation[4], double sign, double parts[3]) {
    Quaternion q = quaternion_of(rotation);
    double factor = sign / (1 + sign * q.w);
    parts[0] = q.x * factor;
    parts[1] = q.y * factor;
    parts[2] = q.z * factor;
}

void stereographic_to_rotation(const double parts[3], float rotation[4]) {
    double factor = 2 / (1 + parts[0] * parts[0] + parts[1] * parts[1] + parts[2] * parts[2]);
    for (size_t axis = 0; axis < 3; axis++) {
        rotation[axis] = (float)(parts[axis] * factor);
    }
    rotation[3] = (float)(factor - 1);
}

void bits_put(Arena *arena, BitStream *stream, uint32_t value, unsigned width) {
    for (unsigned bit = 0; bit < width; bit++, stream->length++) {
        if (stream->length % 8 == 0) {
            VEC_PUSH(arena, &stream->bytes, 0);
        }
        VEC_LAST(&stream->bytes) |= (uint8_t)((value >> bit & 1) << stream->length % 8);
    }
}

unsigned bits_needed(uint32_t value) {
    unsigned width = 0;
    for (; value > 0; value >>= 1) {
        width++;
    }
    return width;
}

// By value, so that the hash does not depend on the host's byte order.
static uint32_t element_at(const void *items, size_t index, size_t size) {
    uint32_t word = 0;
    uint16_t half = 0;
    const char *at = (const char *)items + index * size;
    if (size == sizeof word) {
        memcpy(&word, at, size);
    } else if (size == sizeof half) {
        memcpy(&half, at, size);
    } else {
        half = (uint8_t)*at;
    }
    return word | half;
}

const void *coded_array(Arena *out, CodedClip *coded, const void *items, size_t count, size_t size,
                        size_t padding) {
    void *copy = arena_alloc(out, count + padding, size);
    Hasher *hasher = hasher_new(out);
    hasher_integer(hasher, (int64_t)coded->hash);
    for (size_t i = 0; i < count; i++) {
        hasher_integer(hasher, element_at(items, i, size));
    }
    if (count > 0) {
        memcpy(copy, items, count * size);
    }
    coded->hash = hasher_result(hasher);
    coded->bytes += (count + padding) * size;
    return copy;
}
