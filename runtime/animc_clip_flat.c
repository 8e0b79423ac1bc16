/* Decodes flat frames. See animc_clip_coded.h. */
#include "animc_clip_dense.h"

typedef struct flat_place {
    const int16_t *earlier;
    const int16_t *later;
    wide share;
} flat_place;

WIDE_INLINE wide flat_value(const flat_place *place, size_t column, const float *steps) {
    wide earlier = wide_of_shorts(place->earlier + column);
    wide rise = wide_sub(wide_of_shorts(place->later + column), earlier);
    return wide_mul(wide_add(earlier, wide_mul(rise, place->share)), wide_load(steps));
}

WIDE_INLINE void flat_decode(const animc_flat_frames *clip, float time, unsigned only,
                             animc_transform *bones) {
    const animc_dense_targets *targets = &clip->targets;
    const float *steps = clip->steps;
    size_t turns = targets->turn_count;
    size_t moving = clip->moving_count;
    size_t columns = 3 * moving + targets->part_count;

    float position = f_mul(dense_phase(targets, time), (float)clip->segments);
    int32_t frame = (int32_t)position;
    frame = frame < (int32_t)clip->segments ? frame : (int32_t)clip->segments - 1;
    flat_place place;
    place.earlier = clip->frames + (size_t)frame * columns;
    place.later = place.earlier + columns;
    place.share = wide_all(f_sub(position, (float)frame));

    for (size_t i = 0; i < targets->part_count; i += WIDE) {
        dense_put_parts(targets, i, flat_value(&place, 3 * moving + i, steps + 3 * turns + i), only,
                        bones);
    }
    for (size_t next = 0; next < turns; next += WIDE) {
        /* A last vector that overlaps the one before is faster than one with spare elements. */
        size_t i = next + WIDE > turns && turns >= WIDE ? turns - WIDE : next;
        if (only != ANIMC_NO_BONE && !dense_has_turn(targets, i, WIDE, only)) {
            continue;
        }
        /* A turn that stands still reads another's column, and its step of 0 wipes that out. */
        size_t column = i < moving ? i : 0;
        dense_put_turns(targets, i, flat_value(&place, column, steps + i),
                        flat_value(&place, moving + column, steps + turns + i),
                        flat_value(&place, 2 * moving + column, steps + 2 * turns + i), only,
                        bones);
    }
    dense_finish_spins(targets, only, bones);
}

void animc_flat_frames_decode(const animc_codec *codec, float time, unsigned only,
                              animc_transform *bones) {
    const animc_flat_frames *clip = (const animc_flat_frames *)(const void *)codec;
    /* With vectors, a whole pose gets a copy of the code that never asks for `only`. */
    if (WIDE > 1 && only == ANIMC_NO_BONE) {
        flat_decode(clip, time, ANIMC_NO_BONE, bones);
    } else {
        flat_decode(clip, time, only, bones);
    }
}
