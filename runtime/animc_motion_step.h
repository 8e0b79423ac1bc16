/* A motion graph's state, and the rules of one tick. Layouts differ only in how they find the
 * branch for an event; all of them then come here. For generated code, not for games.
 *
 * A state's first word is its clock:
 *
 *     31  30 | 29     24 |   23    |  22  |  21  |   20   |   19    | 18               0
 *      pace  |   alarm   | ev0idle | back | hold | to end | filling | motion  |  frame
 *
 * It carries all that a quiet tick needs, so that one reads no table: add the pace to the frame,
 * unless the frame's low six bits equal the alarm. Then the clock is due, and the motion's row
 * decides: a fill-up is over, the last frame has been shown, or, in a long motion, it was a false
 * alarm. During a fill-up the frame is the one that branches test.
 *
 * Where motion and frame need more than 19 bits, the motion moves to a second word. */
#ifndef ANIMC_MOTION_STEP_H
#define ANIMC_MOTION_STEP_H

#include "animc_motion.h"

#if defined(__GNUC__)
#define ANIMC_MOTION_HOT ANIMC_INLINE __attribute__((always_inline))
#define ANIMC_MOTION_APART static __attribute__((noinline, unused))
#elif defined(_MSC_VER)
#define ANIMC_MOTION_HOT static __forceinline
#define ANIMC_MOTION_APART static __declspec(noinline)
#else
#define ANIMC_MOTION_HOT ANIMC_INLINE
#define ANIMC_MOTION_APART static
#endif

/* How a branch enters its target. */
enum {
    ANIMC_CUT = 0,         /* at once */
    ANIMC_FILL = 1,        /* through a fill-up */
    ANIMC_FILL_TO_END = 3, /* through a fill-up that runs into the target's last frame */
    ANIMC_HOLD = 4,        /* added to any of these: stay on the last frame */
    ANIMC_FORBID = 2       /* not at all: the row only switches a common branch off */
};

/* The last frame of a window that never closes. */
enum { ANIMC_ALWAYS = -1 };

#define ANIMC_PLACE_BITS 19
#define ANIMC_ALARM_SHIFT 24
#define ANIMC_PACE_SHIFT 30

#define ANIMC_CLOCK_PLACE UINT32_C(0x0007FFFF)
#define ANIMC_CLOCK_FILLING UINT32_C(0x00080000)
#define ANIMC_CLOCK_TO_END UINT32_C(0x00100000)
#define ANIMC_CLOCK_HOLD UINT32_C(0x00200000)
#define ANIMC_CLOCK_BACK UINT32_C(0x00400000)  /* the way that round trips run; never reset */
#define ANIMC_CLOCK_FLAGS UINT32_C(0x00780000) /* those four */
#define ANIMC_CLOCK_EV0IDLE UINT32_C(0x00800000)

/* The pace, plus one. A fresh clock is always due, and its first tick does not move it. */
#define ANIMC_CLOCK_BACKWARD UINT32_C(0x00000000)
#define ANIMC_CLOCK_STILL UINT32_C(0x40000000)
#define ANIMC_CLOCK_FORWARD UINT32_C(0x80000000)
#define ANIMC_CLOCK_FRESH UINT32_C(0xC0000000)

#define ANIMC_ALARM(frame) (((uint32_t)(frame)&63u) << ANIMC_ALARM_SHIFT)

/* What a layout found for an event: one of these two, or an ANIMC_ENTRY. */
#define ANIMC_NO_EVENT UINT32_C(0)
#define ANIMC_NO_MATCH UINT32_C(1)
#define ANIMC_ENTRY(start, how)                                                                    \
    (ANIMC_CLOCK_FORWARD | (uint32_t)(how) << ANIMC_PLACE_BITS | (uint32_t)(start))

#define ANIMC_INFO_LOOP 7u
#define ANIMC_INFO_EV0IDLE 8u
#define ANIMC_INFO_ROW_SHIFT 4
#define ANIMC_MOTION_INFO(frames, loop, jump, ev0idle, first_row)                                  \
    {                                                                                              \
        (uint16_t)((frames)-1), (uint16_t)(jump),                                                  \
            (uint32_t)(first_row) << 4 | (uint32_t)(ev0idle) << 3 | (uint32_t)(loop)               \
    }

ANIMC_MOTION_HOT bool animc_clock_due(uint32_t clock) {
    return ((clock ^ (clock >> ANIMC_ALARM_SHIFT)) & 63u) == 0;
}

ANIMC_MOTION_HOT uint32_t animc_clock_next(uint32_t clock) {
    return clock + (clock >> ANIMC_PACE_SHIFT) - 1u;
}

/* Whether animc_clock_next is the whole of this tick. */
ANIMC_MOTION_HOT bool animc_clock_quiet(uint32_t clock, uint32_t event) {
    return (event | (clock & ANIMC_CLOCK_EV0IDLE)) == 0 && !animc_clock_due(clock);
}

ANIMC_MOTION_HOT uint32_t animc_clock_frame(const animc_motion_shape *shape, uint32_t clock) {
    return clock & ((UINT32_C(1) << shape->frame_bits) - 1u);
}

/* Always one that the graph has, whatever the state's bytes are. */
ANIMC_MOTION_HOT uint32_t animc_words_motion(const animc_motion_shape *shape,
                                             const uint32_t *words) {
    uint32_t motion = shape->wide ? words[1] : (words[0] & ANIMC_CLOCK_PLACE) >> shape->frame_bits;
    return motion < shape->motion_count ? motion : 0;
}

ANIMC_MOTION_HOT void animc_words_set(const animc_motion_shape *shape, uint32_t *words,
                                      uint32_t motion, uint32_t clock) {
    if (shape->wide) {
        words[1] = motion;
    } else {
        clock |= motion << shape->frame_bits;
    }
    words[0] = clock;
}

/* The top nine bits of a clock, for a motion that plays on or whose fill-up starts at `frame`. */
ANIMC_MOTION_HOT uint32_t animc_clock_wind(const animc_motion_shape *shape,
                                           const animc_motion_info *info, uint32_t frame,
                                           uint32_t flags) {
    uint32_t loop = info->traits & ANIMC_INFO_LOOP;
    uint32_t pace = ANIMC_CLOCK_FORWARD;
    uint32_t alarm = info->last;
    if (flags & ANIMC_CLOCK_FILLING) {
        alarm = frame + shape->fill_length - 1u;
    } else if (loop == ANIMC_LOOP_STOP) {
        pace = ANIMC_CLOCK_STILL;
        alarm++;
    } else if (loop == ANIMC_LOOP_ROUNDTRIP && (flags & ANIMC_CLOCK_BACK)) {
        pace = ANIMC_CLOCK_BACKWARD;
        alarm = 0;
    }
    return pace | ANIMC_ALARM(alarm) | (info->traits & ANIMC_INFO_EV0IDLE) << 20;
}

/* Moves a clock that is due and not fresh. It reports an ending, and leaves it to the caller. */
ANIMC_MOTION_HOT unsigned animc_clock_advance(const animc_motion_info *info, uint32_t *frame,
                                              uint32_t *clock) {
    uint32_t loop = info->traits & ANIMC_INFO_LOOP;
    uint32_t next = *frame + (*clock >> ANIMC_PACE_SHIFT) - 1u;
    if (*clock & ANIMC_CLOCK_FILLING) {
        *clock &= ~(ANIMC_CLOCK_FILLING | ANIMC_CLOCK_TO_END);
        *frame = next < info->last ? next : info->last;
    } else if (next <= info->last) {
        *frame = next;
    } else if (loop == ANIMC_LOOP_CLAMP) {
        return *clock & ANIMC_CLOCK_HOLD ? 0 : ANIMC_ENDED;
    } else if (loop == ANIMC_LOOP_ROUNDTRIP) {
        *clock ^= ANIMC_CLOCK_BACK;
        return ANIMC_LOOPED;
    } else {
        *frame = info->jump;
        return ANIMC_LOOPED;
    }
    return 0;
}

/* One tick of `motion`, given what the event found: decide first, then advance. */
ANIMC_INLINE unsigned animc_motion_apply(const animc_motion_shape *shape,
                                         const animc_motion_info *motions, uint32_t *words,
                                         uint32_t motion, uint32_t target, uint32_t entry) {
    uint32_t clock = words[0];
    uint32_t frame = animc_clock_frame(shape, clock);
    unsigned what = 0;
    if (entry >= ANIMC_CLOCK_FORWARD) {
        clock = (clock & ~ANIMC_CLOCK_HOLD) | (entry & ANIMC_CLOCK_HOLD);
        what = target == motion ? ANIMC_MATCHED : ANIMC_MATCHED | ANIMC_SWITCHED;
    } else if (entry == ANIMC_NO_EVENT && (clock & ANIMC_CLOCK_EV0IDLE)) {
        what = ANIMC_SWITCHED;
    }
    if (!(what & ANIMC_SWITCHED)) {
        if (!animc_clock_due(clock)) {
            words[0] = animc_clock_next(clock);
            return what;
        }
        if (clock < ANIMC_CLOCK_FRESH) {
            what |= animc_clock_advance(&motions[motion], &frame, &clock);
        }
        if (what & ANIMC_ENDED) {
            what = motion == shape->idle ? what & ~ANIMC_ENDED : what | ANIMC_SWITCHED;
        }
    }
    if (what & ANIMC_SWITCHED) {
        if (what != (ANIMC_MATCHED | ANIMC_SWITCHED)) {
            target = shape->idle;
            entry = (uint32_t)shape->idle_how << ANIMC_PLACE_BITS;
        }
        motion = target;
        frame = animc_clock_frame(shape, entry);
        clock = (clock & ANIMC_CLOCK_BACK) | entry;
    }
    clock = (clock & ANIMC_CLOCK_FLAGS) | frame |
            animc_clock_wind(shape, &motions[motion], frame, clock);
    animc_words_set(shape, words, motion, clock);
    return what;
}

/* The start and manner of a fill-up that was asked to begin at `start`. One that would outrun its
 * target begins early enough to end on the last frame. */
ANIMC_INLINE uint32_t animc_fill_entry(uint32_t start, uint32_t last, uint32_t fill_length) {
    if (start + fill_length <= last) {
        return ANIMC_ENTRY(start, ANIMC_FILL);
    }
    return ANIMC_ENTRY(last > fill_length ? last - fill_length : 0, ANIMC_FILL_TO_END);
}

/* ---- The rest of the interface, over a state of either width ---- */

ANIMC_MOTION_HOT void animc_words_init(const animc_motion_shape *shape, uint32_t *words) {
    animc_words_set(shape, words, shape->idle, ANIMC_CLOCK_FRESH);
}

ANIMC_INLINE unsigned animc_info_frames(const animc_motion_shape *shape,
                                        const animc_motion_info *motions, unsigned motion) {
    return motion < shape->motion_count ? motions[motion].last + 1u : 0;
}

ANIMC_INLINE animc_loop animc_info_loop(const animc_motion_shape *shape,
                                        const animc_motion_info *motions, unsigned motion) {
    return (animc_loop)(motion < shape->motion_count ? motions[motion].traits & ANIMC_INFO_LOOP
                                                     : 0);
}

animc_pose animc_words_pose(const animc_motion_shape *shape, const animc_motion_info *motions,
                            const uint32_t *words);
bool animc_words_play(const animc_motion_shape *shape, const animc_motion_info *motions,
                      uint32_t *words, unsigned motion, unsigned frame, bool fill);
size_t animc_words_save(const animc_motion_shape *shape, uint64_t fingerprint,
                        const uint32_t *words, uint8_t *bytes);
bool animc_words_load(const animc_motion_shape *shape, const animc_motion_info *motions,
                      uint64_t fingerprint, uint32_t *words, const uint8_t *bytes, size_t size);

#endif
