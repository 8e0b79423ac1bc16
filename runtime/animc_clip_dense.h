/* Private: what the decoders of splines and of flat frames share. */
#ifndef ANIMC_CLIP_DENSE_H
#define ANIMC_CLIP_DENSE_H

#include "animc_clip_private.h"

/* From 0 to 1 over the clip. NaN gives 0. */
ANIMC_INLINE float dense_phase(const animc_dense_targets *targets, float time) {
    return time > 0.0f ? (time < targets->end ? f_div(time, targets->end) : 1.0f) : 0.0f;
}

/* Whether `count` turns from `first` on include that of bone `only`. */
ANIMC_INLINE bool dense_has_turn(const animc_dense_targets *targets, size_t first, size_t count,
                                 unsigned only) {
    for (size_t i = first; i < first + count && i < targets->turn_count; i++) {
        if (targets->list[i] == only) {
            return true;
        }
    }
    return false;
}

/* Writes the WIDE turns from `first` on, given how far each is from its origin. */
WIDE_INLINE void dense_put_turns(const animc_dense_targets *targets, size_t first, wide x, wide y,
                                 wide z, unsigned only, animc_transform *bones) {
    size_t count = targets->turn_count;
    const float *origins = targets->origins + first;
    const uint16_t *list = targets->list + first;
    quad rotation;
    quad_of_stereographic(wide_add(x, wide_load(origins)), wide_add(y, wide_load(origins + count)),
                          wide_add(z, wide_load(origins + 2 * count)), &rotation);
    wide_targets places;
    if (only == ANIMC_NO_BONE && first + WIDE <= count) {
        WIDE_EACH(i, places[i] = bones + list[i]);
        quad_scatter(&rotation, places, 0);
        return;
    }
    float spare[4];
    for (size_t i = 0; i < WIDE; i++) {
        bool is_wanted = first + i < count && (only == ANIMC_NO_BONE || list[i] == only);
        places[i] = is_wanted ? (void *)(bones + (only == ANIMC_NO_BONE ? list[i] : 0)) : spare;
    }
    quad_scatter(&rotation, places, 0);
}

/* The same for the WIDE parts from `first` on. */
WIDE_INLINE void dense_put_parts(const animc_dense_targets *targets, size_t first, wide distances,
                                 unsigned only, animc_transform *bones) {
    const float *origins = targets->origins + 3 * (size_t)targets->turn_count + first;
    const uint16_t *pair = targets->list + targets->turn_count + 2 * first;
    float values[WIDE];
    wide_store(values, wide_add(distances, wide_load(origins)));
    for (size_t i = 0; i < WIDE && first + i < targets->part_count; i++, pair += 2) {
        if (only == ANIMC_NO_BONE || pair[0] == only) {
            animc_transform *bone = only == ANIMC_NO_BONE ? bones + pair[0] : bones;
            *writable_floats_at(bone, pair[1] * sizeof(float)) = values[i];
        }
    }
}

/* Such a rotation is near unit length already, so two of Newton's steps finish it. */
ANIMC_INLINE void dense_finish_spins(const animc_dense_targets *targets, unsigned only,
                                     animc_transform *bones) {
    const uint16_t *list = targets->list + targets->turn_count + 2 * (size_t)targets->part_count;
    for (size_t i = 0; i < targets->spinning_count; i++) {
        if (only != ANIMC_NO_BONE && list[i] != only) {
            continue;
        }
        float *q = bones[only == ANIMC_NO_BONE ? list[i] : 0].rotation;
        float square = f_add(f_mix(q[0], q[0], q[1], q[1]), f_mix(q[2], q[2], q[3], q[3]));
        float half = f_mul(0.5f, square);
        float factor = f_sub(1.5f, half);
        factor = f_mul(factor, f_sub(1.5f, f_mul(half, f_mul(factor, factor))));
        for (size_t part = 0; part < 4; part += LANES) {
            lanes_store(q + part, lanes_mul(lanes_load(q + part), lanes_all(factor)));
        }
    }
}

#endif
