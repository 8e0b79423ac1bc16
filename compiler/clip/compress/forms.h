// The encoders of the forms in animc_clip_coded.h.
#ifndef ANIMC_CLIP_COMPRESS_FORMS_H
#define ANIMC_CLIP_COMPRESS_FORMS_H

#include "clip/compress/search.h"

// One clip to encode.
typedef struct Encoding {
    Arena *arena; // holds the result, and all that led to it
    const ClipSet *set;
    const ClipTrack *tracks; // those that leave the rest pose
    size_t track_count;
    const Timeline *timeline;
    Meter *meter;
    double limit;
} Encoding;

// Each fills `coded` but for its errors, with the arrays in `out`, or returns false if the form
// cannot hold the clip. The caller measures what the runtime makes of it.
typedef bool Encoder(const Encoding *job, Arena *out, CodedClip *coded);

Encoder encode_short_keys;
Encoder encode_splines;
Encoder encode_flat_frames;

// ---- What they share ----

// With 32-bit pointers.
enum { SHORT_KEYS_BYTES = 12, SPLINES_BYTES = 52, FLAT_FRAMES_BYTES = 40 };

// A rotation of a small angle has stereographic parts of a quarter of that angle.
#define RADIANS_FOR_EACH_PART 4.0

// `sign` is 1 or -1, and picks q or -q.
void stereographic_of(const float rotation[4], double sign, double parts[3]);
void stereographic_to_rotation(const double parts[3], float rotation[4]);

// Lowest bit first. All zeroes is an empty one.
typedef struct BitStream {
    VEC(uint8_t) bytes;
    size_t length; // in bits
} BitStream;

void bits_put(Arena *arena, BitStream *stream, uint32_t value, unsigned width);
// How many bits a number needs; 0 for 0.
unsigned bits_needed(uint32_t value);

// Copies an array to `out` with `padding` zeroes after it, and adds it to the clip's bytes and
// hash. The elements have 1, 2 or 4 bytes.
const void *coded_array(Arena *out, CodedClip *coded, const void *items, size_t count, size_t size,
                        size_t padding);

#endif
