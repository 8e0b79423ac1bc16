/* For generated code: the compressed forms of a clip, which `--tolerance` chooses among.
 *
 * Such a clip is still an animc_clip. Its `tracks` points at the first member of one of the
 * structs below, which names its own decoder, so a program links only the decoders that it uses.
 *
 * All three forms store a rotation q as its stereographic parts p = (x, y, z) / (1 + w). They
 * become a unit quaternion again with one division and no root: with f = 2 / (1 + |p|^2), q is
 * (f p, f - 1). A turn about one axis is a straight line in p. */
#ifndef ANIMC_CLIP_CODED_H
#define ANIMC_CLIP_CODED_H

#include "animc_clip.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct animc_codec animc_codec;

/* Writes the clip's channels over the rest pose in `bones`. Unless `only` is ANIMC_NO_BONE, `bones`
 * is that one bone's transform. */
typedef void animc_decoder(const animc_codec *codec, float time, unsigned only,
                           animc_transform *bones);

struct animc_codec {
    uint16_t mark; /* ANIMC_TRACKS_CODED */
    animc_decoder *decode;
};

/* ---- Short keys: the author's keys, each in as few bits as it needs ----
 *
 * One stream of fields, lowest bit first. A `number` is 5 bits of width and then that many bits.
 *
 *     clip    number: the width of a bone; then groups, and a channel of 0
 *     group   2 bits: ANIMC_TRACKS_...; number: keys; number: tracks; times, if there are several
 *             keys; then the tracks
 *     times   5 bits of width, and each time's whole distance from the one before (or from 0); a
 *             width of 0 means that each is the 32 bits of a float
 *     track   the bone; its precision; 4 bits for each axis's width; then x, y, z of each key
 *
 * A value is a signed number of steps. A translation or scale counts from 0 or 1. */

enum {
    ANIMC_SHORT_CHANNEL_BITS = 2,
    ANIMC_SHORT_WIDTH_BITS = 5,
    ANIMC_SHORT_AXIS_BITS = 4,
    ANIMC_SHORT_TURN_PRECISION_BITS = 6,
    ANIMC_SHORT_VECTOR_PRECISION_BITS = 8,
    ANIMC_SHORT_PADDING = 4 /* bytes after the stream, which may be read */
};

/* The bits of the float that a precision stands for: 1, 0.75, 0.5, 0.375 and so on for a rotation,
 * and the same from 2^64 down for a vector. */
#define ANIMC_SHORT_STEP_BITS(is_rotation, precision)                                              \
    (((is_rotation) ? UINT32_C(0x3F800000) : UINT32_C(0x5F800000)) - ((uint32_t)(precision) << 22))

/* The width that an axis's 4 bits stand for. */
#define ANIMC_SHORT_WIDTH(code) ((code) == 0 ? 0u : (code) < 14 ? (code) + 1u : 7u * (code)-80u)

typedef struct animc_short_keys {
    animc_codec codec;
    const uint8_t *bits;
} animc_short_keys;

animc_decoder animc_short_keys_decode;

/* ---- What splines and flat frames share ----
 *
 * A `turn` is a bone's rotation. A `part` is any one float of a transform: an axis of a translation
 * or scale, or one of the four of a rotation that spins too far for its stereographic parts. Arrays
 * are read eight elements at a time, so each has ANIMC_CODED_PADDING spare ones at its end. */

#define ANIMC_CODED_PADDING 7

enum { ANIMC_PART_ROTATION = 0, ANIMC_PART_TRANSLATION = 4, ANIMC_PART_SCALE = 7 };

typedef struct animc_dense_targets {
    /* The bone of each turn; a bone and a float's number for each part; each spinning bone. */
    const uint16_t *list;
    /* What the values count from: every turn's x, every y, every z, and then the parts. */
    const float *origins;
    uint16_t turn_count;
    uint16_t part_count;
    uint16_t spinning_count; /* their rotations are brought back to unit length */
    float end;               /* the last time; the first is 0 */
} animc_dense_targets;

/* ---- Splines: the smallest form for motion capture ----
 *
 * A turn moves along at most three axes of its own, so that a hinge has one. Each such axis, and
 * each part, is a channel: evenly spaced control points, joined by a quadratic B-spline or by
 * straight lines. The channels are all first axes, all second axes, all third axes, and the parts.
 * Turns with more axes come first. */

/* Two words describe a channel. A control point is `step` times an unsigned number of `width` bits,
 * and `step` keeps only the upper half of a float. */
#define ANIMC_SPLINE_WIDTH_MASK 31u
#define ANIMC_SPLINE_CURVED 32u
#define ANIMC_SPLINE_BYTE_SHIFT 6
#define ANIMC_SPLINE_LAYOUT(first_byte, width, is_curved)                                          \
    ((uint32_t)(first_byte) << ANIMC_SPLINE_BYTE_SHIFT | (is_curved)*ANIMC_SPLINE_CURVED |         \
     (uint32_t)(width))
#define ANIMC_SPLINE_SEGMENTS_MASK UINT32_C(0xFFFF)
#define ANIMC_SPLINE_STEP_SHIFT 16
#define ANIMC_SPLINE_PACE(step_bits, segments)                                                     \
    ((uint32_t)(step_bits) << ANIMC_SPLINE_STEP_SHIFT | (uint32_t)(segments))

enum {
    /* With up to 7 bits before them, the points of a segment fit the 64 bits of one load. */
    ANIMC_SPLINE_MOST_CURVED_BITS = 19,
    ANIMC_SPLINE_MOST_STRAIGHT_BITS = 24,
    ANIMC_SPLINE_PADDING = 8 /* bytes after the points, which may be read */
};

typedef struct animc_splines {
    animc_codec codec;
    animc_dense_targets targets;
    uint16_t axis_counts[3]; /* how many turns have a first, a second and a third axis */
    const uint32_t *layouts; /* by channel */
    const uint32_t *paces;
    const int16_t *axes; /* of the turns' channels: every x, every y, every z */
    const uint8_t *points;
} animc_splines;

animc_decoder animc_splines_decode;

/* ---- Flat frames: the fastest form ---- */

typedef struct animc_flat_frames {
    animc_codec codec;
    animc_dense_targets targets;
    uint16_t moving_count; /* of the turns. The others follow them, and stay at their origins */
    uint16_t segments;     /* one less than the frames, which are evenly spaced */
    const float *steps;    /* laid out as the origins are */
    /* Frame by frame: x of each moving turn, then y, then z, and then the parts. */
    const int16_t *frames;
} animc_flat_frames;

animc_decoder animc_flat_frames_decode;

#ifdef __cplusplus
}
#endif

#endif
