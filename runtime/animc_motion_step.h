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
#elif defined(_MSC_VER)
#define ANIMC_MOTION_HOT static __forceinline
#else
#define ANIMC_MOTION_HOT ANIMC_INLINE
#endif
#define ANIMC_MOTION_APART static ANIMC_APART

#if defined(__GNUC__)
#define ANIMC_RARELY(condition) __builtin_expect((condition), 0)
#else
#define ANIMC_RARELY(condition) (condition)
#endif

/* How a branch enters its target. */
enum {
    ANIMC_CUT = 0,         /* at once */
    ANIMC_FILL = 1,        /* through a fill-up */
    ANIMC_FILL_TO_END = 3, /* through a fill-up that runs into the target's last frame */
    ANIMC_STAY = 0,        /* it is there already, and does not start again */
    ANIMC_FORBID = 2,      /* not at all: the row only switches a common branch off */
    ANIMC_HOLD = 4,        /* and it will stay on its last frame */
    ANIMC_CUT_HOLD = ANIMC_CUT | ANIMC_HOLD,
    ANIMC_FILL_HOLD = ANIMC_FILL | ANIMC_HOLD,
    ANIMC_FILL_TO_END_HOLD = ANIMC_FILL_TO_END | ANIMC_HOLD,
    ANIMC_STAY_HOLD = ANIMC_STAY | ANIMC_HOLD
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

/* What a layout found for an event: an ANIMC_ENTRY, which may be no match. */
#define ANIMC_ENTRY(start, how) ((uint32_t)(start) << 3 | (uint32_t)(how))
#define ANIMC_NO_MATCH ANIMC_ENTRY(0, ANIMC_FORBID)

/* A clock's flags, shifted down, are the `how` of the branch that was taken, and this. */
enum { ANIMC_BACK = 8 };

/* A motion's traits, which spell its loop type out. Each sits where the flag that it meets does. */
enum {
    ANIMC_TRAIT_PACE = 3, /* plus one */
    ANIMC_TRAIT_ENDS = ANIMC_HOLD,
    ANIMC_TRAIT_TURNS = ANIMC_BACK,
    ANIMC_TRAIT_EV0IDLE = 16,
    ANIMC_TRAIT_LOOPS = 32,
    ANIMC_TRAIT_JUMPS = 64,
    ANIMC_TRAIT_ROW_SHIFT = 7 /* above them is the number of its first packed row */
};

#define ANIMC_TRAITS(loop, is_idle)                                                                \
    ((loop) == ANIMC_LOOP_STOP        ? 1u                                                         \
     : (loop) == ANIMC_LOOP_CLAMP     ? ((is_idle) ? 2u : 6u)                                      \
     : (loop) == ANIMC_LOOP_REPEAT    ? 34u                                                        \
     : (loop) == ANIMC_LOOP_ROUNDTRIP ? 42u                                                        \
                                      : 98u)

#define ANIMC_MOTION_INFO(frames, loop, jump, ev0idle, is_idle, first_row)                         \
    {                                                                                              \
        (uint16_t)((frames)-1), (uint16_t)((loop) == ANIMC_LOOP_CLAMP ? (frames)-1 : (jump)),      \
            (uint32_t)(first_row) << 7 | (uint32_t)(ev0idle) << 4 | ANIMC_TRAITS(loop, is_idle)    \
    }

/* From the macros that a generated file defines. */
#define ANIMC_MOTION_SHAPE                                                                         \
    {                                                                                              \
        ANIMC_CONSTANT(MOTION_COUNT), ANIMC_CONSTANT(MOTION_IDLE), ANIMC_IDLE_HOW,                 \
            ANIMC_CONSTANT(FILL_LENGTH), ANIMC_FRAME_BITS, ANIMC_WIDE                              \
    }

ANIMC_MOTION_HOT bool animc_clock_due(uint32_t clock) {
    return (uint32_t)((clock ^ (clock >> ANIMC_ALARM_SHIFT)) << 26) == 0;
}

ANIMC_MOTION_HOT bool animc_clock_ev0idle(uint32_t clock) {
    return (int32_t)(clock << 8) < 0;
}

ANIMC_MOTION_HOT uint32_t animc_clock_next(uint32_t clock) {
    return clock + (clock >> ANIMC_PACE_SHIFT) - 1u;
}

/* Whether animc_clock_next is the whole of this tick. */
ANIMC_MOTION_HOT bool animc_clock_quiet(uint32_t clock, uint32_t event) {
    return event == 0 && !animc_clock_ev0idle(clock) && !animc_clock_due(clock);
}

ANIMC_MOTION_HOT uint32_t animc_clock_frame(const animc_motion_shape *shape, uint32_t clock) {
    return clock & ((UINT32_C(1) << shape->frame_bits) - 1u);
}

/* Always one that the graph has, whatever the state's bytes are. */
ANIMC_MOTION_HOT uint32_t animc_words_motion(const animc_motion_shape *shape, bool wide,
                                             const uint32_t *words) {
    uint32_t motion = wide ? words[1] : (words[0] & ANIMC_CLOCK_PLACE) >> shape->frame_bits;
    return motion < shape->motion_count ? motion : 0;
}

ANIMC_MOTION_HOT void animc_words_set(const animc_motion_shape *shape, bool wide, uint32_t *words,
                                      uint32_t motion, uint32_t clock) {
    if (wide) {
        words[1] = motion;
    } else {
        clock |= motion << shape->frame_bits;
    }
    words[0] = clock;
}

/* The clock, less its motion, for a motion that plays on from `frame` or whose fill-up starts
 * there. The alarm of one that stands still is past its end. */
ANIMC_MOTION_HOT uint32_t animc_clock_wind(const animc_motion_shape *shape,
                                           const animc_motion_info *info, uint32_t frame,
                                           uint32_t flags) {
    uint32_t pace = info->traits & ANIMC_TRAIT_PACE;
    uint32_t alarm = info->last + (pace & 1u);
    if (flags & ANIMC_FILL) {
        pace = 2;
        alarm = frame + shape->fill_length - 1u;
    } else if (flags & info->traits & ANIMC_TRAIT_TURNS) {
        pace = 0;
        alarm = 0;
    }
    flags |= info->traits & ANIMC_TRAIT_EV0IDLE;
    return ((pace << 6 | (alarm & 63u)) << 5 | flags) << ANIMC_PLACE_BITS | frame;
}

/* One tick of `motion`, given what the event found: decide first, then advance. The jumps are what
 * lets it fit a small core's budget. */
ANIMC_MOTION_HOT unsigned animc_motion_apply(const animc_motion_shape *shape, bool wide,
                                             const animc_motion_info *motions, uint32_t *words,
                                             uint32_t motion, uint32_t event, uint32_t target,
                                             uint32_t entry) {
    uint32_t clock = words[0];
    uint32_t frame = animc_clock_frame(shape, clock);
    uint32_t flags;
    const animc_motion_info *info = &motions[motion];
    unsigned what = 0;
    if (event == 0) {
        if (animc_clock_ev0idle(clock)) {
            goto go_idle;
        }
    } else if ((entry & ANIMC_FILL_TO_END) != ANIMC_FORBID) {
        what = ANIMC_MATCHED;
        if (target != motion) {
            goto enter;
        }
        clock ^= (clock ^ entry << ANIMC_PLACE_BITS) & ANIMC_CLOCK_HOLD; /* takes the entry's */
    }
    if (!animc_clock_due(clock)) {
        words[0] = animc_clock_next(clock);
        return what;
    }
    flags = (clock >> ANIMC_PLACE_BITS) & 15u;
    if (clock >> ANIMC_PACE_SHIFT != 3) {
        uint32_t next = frame + (clock >> ANIMC_PACE_SHIFT) - 1u;
        if (next <= info->last) {
            frame = next;
        } else if (flags & (ANIMC_FILL | ANIMC_HOLD)) {
            frame = info->last;
        } else if (info->traits & ANIMC_TRAIT_ENDS) {
            what += ANIMC_ENDED;
            goto go_idle;
        } else {
            what += (info->traits & ANIMC_TRAIT_LOOPS) / (ANIMC_TRAIT_LOOPS / ANIMC_LOOPED);
            flags ^= info->traits & ANIMC_TRAIT_TURNS;
            frame = info->traits & ANIMC_TRAIT_TURNS ? frame : info->jump;
        }
        flags &= ANIMC_HOLD | ANIMC_BACK;
    }
    goto wind;
go_idle:
    target = shape->idle;
    entry = shape->idle_how;
enter:
    what += ANIMC_SWITCHED;
    motion = target;
    frame = entry >> 3;
    flags = ((clock >> ANIMC_PLACE_BITS) & ANIMC_BACK) | (entry & 7u);
wind:
    animc_words_set(shape, wide, words, motion,
                    animc_clock_wind(shape, &motions[motion], frame, flags));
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
    animc_words_set(shape, shape->wide, words, shape->idle, ANIMC_CLOCK_FRESH);
}

ANIMC_INLINE unsigned animc_info_frames(const animc_motion_shape *shape,
                                        const animc_motion_info *motions, unsigned motion) {
    return motion < shape->motion_count ? motions[motion].last + 1u : 0;
}

animc_loop animc_info_loop(const animc_motion_shape *shape, const animc_motion_info *motions,
                           unsigned motion);
animc_pose animc_words_pose(const animc_motion_shape *shape, const animc_motion_info *motions,
                            const uint32_t *words);
bool animc_words_play(const animc_motion_shape *shape, const animc_motion_info *motions,
                      uint32_t *words, unsigned motion, unsigned frame, bool fill);
size_t animc_words_save(const animc_motion_shape *shape, uint64_t fingerprint,
                        const uint32_t *words, uint8_t *bytes);
bool animc_words_load(const animc_motion_shape *shape, const animc_motion_info *motions,
                      uint64_t fingerprint, uint32_t *words, const uint8_t *bytes, size_t size);

#endif
