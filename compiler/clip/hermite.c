// Cuts a cubic curve into straight pieces of equal length. A piece of length h strays from the
// curve by at most h^2 / 8 times the curve's second derivative, which gives their number.
#include "clip/hermite.h"

#include "clip/space.h"

#include <math.h>

// How far a piece may stray: in a quaternion's components, or as a share of how far the curve goes.
#define HERMITE_TOLERANCE 1e-4
// Nothing is gained from keys that lie much closer than the frames of a game.
#define MOST_PIECES_A_SECOND 120

static double count_pieces(const HermiteKey *from, const HermiteKey *to, ClipChannel channel) {
    double seconds = (double)to->key.time - from->key.time;
    double bend = 0;
    double extent = 0;
    for (size_t i = 0; i < clip_channel_width(channel); i++) {
        double rise = (double)to->key.value[i] - from->key.value[i];
        double start = seconds * from->tangent_out[i];
        double end = seconds * to->tangent_in[i];
        // The second derivative is straight, so it is greatest at an end.
        bend = fmax(
            bend, fmax(fabs(6 * rise - 4 * start - 2 * end), fabs(6 * rise - 2 * start - 4 * end)));
        extent = fmax(extent, fmax(fabs(rise), fmax(fabs(start), fabs(end))));
    }
    // Even a straight way through a quaternion's components turns at an uneven speed.
    bend = channel == CLIP_ROTATION ? bend + extent * extent * extent
           : extent > 0             ? bend / extent
                                    : 0;
    return fmin(ceil(sqrt(bend / (8 * HERMITE_TOLERANCE))), ceil(seconds * MOST_PIECES_A_SECOND));
}

void clip_bake_hermite(Arena *arena, const HermiteKey *from, const HermiteKey *to,
                       ClipChannel channel, ClipKeys *keys) {
    // Wild tangents of a rotation could ask for any number.
    const double most_pieces = 256;
    double seconds = (double)to->key.time - from->key.time;
    int pieces = (int)fmin(count_pieces(from, to, channel), most_pieces);
    for (int piece = 1; piece < pieces; piece++) {
        double u = (double)piece / pieces;
        double rest = 1 - u;
        ClipKey key = {.time = (float)(from->key.time + u * seconds)};
        for (size_t i = 0; i < clip_channel_width(channel); i++) {
            key.value[i] = float_within_range(
                rest * rest *
                    ((1 + 2 * u) * from->key.value[i] + u * seconds * from->tangent_out[i]) +
                u * u * ((3 - 2 * u) * to->key.value[i] - rest * seconds * to->tangent_in[i]));
        }
        VEC_PUSH(arena, keys, key);
    }
}
