/* What a game does with a motion graph's state besides ticking it: pose, play, save and load.
 *
 * A saved state's payload, version 1:
 *
 *     motion (2 bytes), frame as branches test it (2), fill-up step (1), flags (1)
 *
 * The flags are 1 filling, 2 the fill-up runs into the last frame, 4 hold, 8 round trips run
 * backwards, 16 not yet shown by a tick. */
#include "animc_motion_step.h"

enum { MOTION_SAVE_VERSION = 1 };

animc_loop animc_info_loop(const animc_motion_shape *shape, const animc_motion_info *motions,
                           unsigned motion) {
    if (motion >= shape->motion_count) {
        return (animc_loop)0;
    }
    uint32_t traits = motions[motion].traits;
    if (!(traits & ANIMC_TRAIT_LOOPS)) {
        return (traits & ANIMC_TRAIT_PACE) == ANIMC_PACE_STILL ? ANIMC_LOOP_STOP : ANIMC_LOOP_CLAMP;
    }
    if (traits & ANIMC_TRAIT_TURNS) {
        return ANIMC_LOOP_ROUNDTRIP;
    }
    return traits & ANIMC_TRAIT_JUMPS ? ANIMC_LOOP_JUMP : ANIMC_LOOP_REPEAT;
}

animc_pose animc_words_pose(const animc_motion_shape *shape, const animc_motion_info *motions,
                            const uint32_t *words) {
    return animc_words_pose_inline(shape, motions, words);
}

bool animc_words_play(const animc_motion_shape *shape, const animc_motion_info *motions,
                      uint32_t *words, unsigned motion, unsigned frame, bool fill) {
    if (motion >= shape->motion_count) {
        return false;
    }
    const animc_motion_info *info = &motions[motion];
    uint32_t start = frame < info->last ? frame : info->last;
    uint32_t entry = fill ? animc_fill_entry(start, info->last, shape->fill_length)
                          : ANIMC_ENTRY(start, ANIMC_CUT);
    uint32_t flags = ((words[0] >> ANIMC_PLACE_BITS) & ANIMC_BACK) | (entry & ANIMC_ENTRY_HOW);
    animc_words_set(shape, shape->wide, words, motion,
                    animc_clock_make_fresh(animc_clock_start(shape->fill_length, info,
                                                             entry >> ANIMC_ENTRY_SHIFT, flags)));
    return true;
}

size_t animc_words_save(const animc_motion_shape *shape, uint64_t fingerprint,
                        const uint32_t *words, uint8_t *bytes) {
    uint32_t clock = words[0];
    uint32_t flags = animc_clock_flags(clock);
    uint8_t *payload = bytes + ANIMC_SAVE_HEAD;
    animc_put16(payload, animc_words_motion(shape, shape->wide, words));
    animc_put16(payload + 2, animc_clock_frame(shape, clock));
    payload[4] = (uint8_t)animc_clock_fill_step(clock, shape->fill_length);
    payload[5] = (uint8_t)(clock >= ANIMC_CLOCK_FRESH ? flags | ANIMC_SAVED_FRESH : flags);
    animc_save_seal(bytes, ANIMC_MOTION_SAVE_SIZE, ANIMC_SAVED_MOTION, MOTION_SAVE_VERSION,
                    fingerprint);
    return ANIMC_MOTION_SAVE_SIZE;
}

bool animc_clock_is_possible(const animc_motion_info *info, uint32_t fill_length, uint32_t frame,
                             uint32_t step, uint32_t flags) {
    uint32_t last = info->last;
    uint32_t how = flags & ANIMC_FILL_TO_END;
    if ((flags & ANIMC_HOLD) && !(info->traits & ANIMC_TRAIT_ENDS)) {
        return false;
    }
    if (how == ANIMC_CUT) {
        return step == 0 && frame <= last;
    }
    if (step >= ((flags & ANIMC_SAVED_FRESH) ? 1u : fill_length) || step > frame) {
        return false;
    }
    uint32_t asked = how == ANIMC_FILL ? frame - step : last;
    return animc_fill_entry(asked, last, fill_length) == ANIMC_ENTRY(frame - step, how);
}

bool animc_words_load(const animc_motion_shape *shape, const animc_motion_info *motions,
                      uint64_t fingerprint, uint32_t *words, const uint8_t *bytes, size_t size) {
    if (size != ANIMC_MOTION_SAVE_SIZE ||
        animc_save_open(bytes, size, ANIMC_SAVED_MOTION, fingerprint) != MOTION_SAVE_VERSION) {
        return false;
    }
    const uint8_t *payload = bytes + ANIMC_SAVE_HEAD;
    uint32_t motion = animc_get16(payload);
    uint32_t frame = animc_get16(payload + 2);
    uint32_t step = payload[4];
    uint32_t flags = payload[5];
    if (motion >= shape->motion_count || flags >= 2 * ANIMC_SAVED_FRESH ||
        !animc_clock_is_possible(&motions[motion], shape->fill_length, frame, step, flags)) {
        return false;
    }
    uint32_t clock = animc_clock_start(shape->fill_length, &motions[motion], frame - step,
                                       flags % ANIMC_SAVED_FRESH) +
                     step;
    animc_words_set(shape, shape->wide, words, motion,
                    (flags & ANIMC_SAVED_FRESH) ? animc_clock_make_fresh(clock) : clock);
    return true;
}
