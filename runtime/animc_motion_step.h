/* A motion graph's state, and the rules of one tick. Layouts differ only in how they find the
 * branch for an event; all of them then come here. For generated code, not for games.
 *
 * THE CLOCK WORD. On most ticks there is no event, and the motion just moves on by one frame. The
 * first word of a state, its clock, holds all that is needed to see that this is so and to do it,
 * without reading any table. That is what lets a crowd be ticked in vectors.
 *
 *     31  30 | 29     24 |   23    |  22  |  21  |   20   |   19    | 18               0
 *      pace  |   alarm   | ev0idle | back | hold | to end | filling | motion  |  frame
 *
 * The pace is what a tick adds to the frame (-1, 0 or 1), stored plus one. The frame is in the
 * lowest bits, so moving on is one addition to the whole word: see animc_clock_next.
 *
 * The alarm is the frame on which that addition stops being right: the motion's last frame, frame 0
 * when it runs backwards, or the last step of a blend. A clock whose frame has reached its alarm is
 * called due. The next tick then reads the motion's row, decides what follows, and builds a new
 * clock with animc_clock_start. Only the low six bits of the frame are compared, so in a motion of
 * more than 64 frames the alarm also rings early. Such a tick is slower, but has the same result.
 *
 * The fourth value of the pace marks a fresh clock, which `init` or `play` has set and no tick has
 * shown yet. It is always due, and its first tick leaves the frame where it is.
 *
 * During a blend (the .moa format calls it a fill-up) the motion is already the target, and the
 * frame counts on from the start frame, which is what branches test. The step of the blend is not
 * stored, because it follows from the distance to the alarm. `to end` says that the target is too
 * short for the blend, which therefore leads to its last frame.
 *
 * `hold` keeps a clamp motion on its last frame instead of returning to idle. `back` is the way
 * that round trips run; it outlasts the motion. `ev0idle` is a copy of the motion's trait that
 * event 0 returns it to idle.
 *
 * Where motion and frame need more than 19 bits, the state is wide: the motion moves to a second
 * word. */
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

#define ANIMC_PLACE_BITS 19 /* for the motion and the frame */
#define ANIMC_EV0IDLE_SHIFT 23
#define ANIMC_ALARM_BITS 6
#define ANIMC_ALARM_MASK 63u
#define ANIMC_ALARM_SHIFT 24
#define ANIMC_PACE_SHIFT 30

#define ANIMC_CLOCK_PLACE UINT32_C(0x0007FFFF)
#define ANIMC_CLOCK_FILLING UINT32_C(0x00080000)
#define ANIMC_CLOCK_TO_END UINT32_C(0x00100000)
#define ANIMC_CLOCK_HOLD UINT32_C(0x00200000)
#define ANIMC_CLOCK_BACK UINT32_C(0x00400000)  /* the way that round trips run; never reset */
#define ANIMC_CLOCK_FLAGS UINT32_C(0x00780000) /* those four */
#define ANIMC_CLOCK_EV0IDLE UINT32_C(0x00800000)
#define ANIMC_CLOCK_WHERE UINT32_C(0x00FFFFFF) /* all but the pace and the alarm */
#define ANIMC_CLOCK_ALARM UINT32_C(0x3F000000)

/* The values of the pace field: alone, and then in their place in a clock. */
enum { ANIMC_PACE_BACKWARD, ANIMC_PACE_STILL, ANIMC_PACE_FORWARD, ANIMC_PACE_FRESH };
#define ANIMC_CLOCK_BACKWARD UINT32_C(0x00000000)
#define ANIMC_CLOCK_STILL UINT32_C(0x40000000)
#define ANIMC_CLOCK_FORWARD UINT32_C(0x80000000)
#define ANIMC_CLOCK_FRESH UINT32_C(0xC0000000)

#define ANIMC_ALARM(frame) (((uint32_t)(frame)&ANIMC_ALARM_MASK) << ANIMC_ALARM_SHIFT)

/* What a layout finds for an event, beside the target: the start frame and how it is entered. */
#define ANIMC_ENTRY_SHIFT 3
#define ANIMC_ENTRY_HOW 7u
#define ANIMC_ENTRY(start, how) ((uint32_t)(start) << ANIMC_ENTRY_SHIFT | (uint32_t)(how))
#define ANIMC_NO_MATCH ANIMC_ENTRY(0, ANIMC_FORBID)

/* Shifted down, the clock's four flags are the `how` of the branch that was taken, and this. */
enum { ANIMC_BACK = 8 };

/* A motion's traits spell its loop type out as bits. ENDS, TURNS and EV0IDLE have the same values
 * as the shifted flags that they go with, so that one AND or OR combines the two. */
enum {
    ANIMC_TRAIT_PACE = 3,           /* the pace at which it plays */
    ANIMC_TRAIT_ENDS = ANIMC_HOLD,  /* after its last frame it returns to idle, unless it is held */
    ANIMC_TRAIT_TURNS = ANIMC_BACK, /* a round trip */
    ANIMC_TRAIT_EV0IDLE = 16,
    ANIMC_TRAIT_LOOPS = 32,
    ANIMC_TRAIT_JUMPS = 64,
    ANIMC_TRAIT_ROW_SHIFT = 7 /* above them is the number of its first packed row */
};

enum {
    ANIMC_TRAITS_STOP = ANIMC_PACE_STILL,
    ANIMC_TRAITS_CLAMP_IDLE = ANIMC_PACE_FORWARD,
    ANIMC_TRAITS_CLAMP = ANIMC_TRAITS_CLAMP_IDLE | ANIMC_TRAIT_ENDS,
    ANIMC_TRAITS_REPEAT = ANIMC_TRAITS_CLAMP_IDLE | ANIMC_TRAIT_LOOPS,
    ANIMC_TRAITS_ROUNDTRIP = ANIMC_TRAITS_REPEAT | ANIMC_TRAIT_TURNS,
    ANIMC_TRAITS_JUMP = ANIMC_TRAITS_REPEAT | ANIMC_TRAIT_JUMPS
};

#define ANIMC_TRAITS(loop, is_idle)                                                                \
    (uint32_t)((loop) == ANIMC_LOOP_STOP ? ANIMC_TRAITS_STOP                                       \
               : (loop) == ANIMC_LOOP_CLAMP                                                        \
                   ? ((is_idle) ? ANIMC_TRAITS_CLAMP_IDLE : ANIMC_TRAITS_CLAMP)                    \
               : (loop) == ANIMC_LOOP_REPEAT    ? ANIMC_TRAITS_REPEAT                              \
               : (loop) == ANIMC_LOOP_ROUNDTRIP ? ANIMC_TRAITS_ROUNDTRIP                           \
                                                : ANIMC_TRAITS_JUMP)

/* A motion's row. Its `jump` is the frame that follows the last one, so a clamp's is the last. */
#define ANIMC_MOTION_INFO(frames, loop, jump, ev0idle, is_idle, first_row)                         \
    {                                                                                              \
        (uint16_t)((frames)-1), (uint16_t)((loop) == ANIMC_LOOP_CLAMP ? (frames)-1 : (jump)),      \
            (uint32_t)(first_row) << ANIMC_TRAIT_ROW_SHIFT |                                       \
                (uint32_t)(ev0idle)*ANIMC_TRAIT_EV0IDLE | ANIMC_TRAITS(loop, is_idle)              \
    }

/* From the macros that a generated file defines. */
#define ANIMC_MOTION_SHAPE                                                                         \
    {                                                                                              \
        ANIMC_CONSTANT(MOTION_COUNT), ANIMC_CONSTANT(MOTION_IDLE), ANIMC_IDLE_HOW,                 \
            ANIMC_CONSTANT(FILL_LENGTH), ANIMC_FRAME_BITS, ANIMC_WIDE                              \
    }

ANIMC_MOTION_HOT bool animc_clock_due(uint32_t clock) {
    return (uint32_t)((clock ^ (clock >> ANIMC_ALARM_SHIFT)) << (32 - ANIMC_ALARM_BITS)) == 0;
}

ANIMC_MOTION_HOT bool animc_clock_ev0idle(uint32_t clock) {
    return (int32_t)(clock << (31 - ANIMC_EV0IDLE_SHIFT)) < 0;
}

/* Filling, to end, hold and back, shifted down. */
ANIMC_MOTION_HOT uint32_t animc_clock_flags(uint32_t clock) {
    return (clock >> ANIMC_PLACE_BITS) & (ANIMC_CLOCK_FLAGS >> ANIMC_PLACE_BITS);
}

ANIMC_MOTION_HOT uint32_t animc_clock_make_fresh(uint32_t clock) {
    return (clock & ANIMC_CLOCK_WHERE) | ANIMC_ALARM(clock) | ANIMC_CLOCK_FRESH;
}

/* The step of a blend of this length; 0 outside one. */
ANIMC_MOTION_HOT uint32_t animc_clock_fill_step(uint32_t clock, uint32_t fill_length) {
    uint32_t steps_left = ((clock >> ANIMC_ALARM_SHIFT) - clock) & ANIMC_ALARM_MASK;
    if (!(clock & ANIMC_CLOCK_FILLING) || clock >= ANIMC_CLOCK_FRESH || steps_left >= fill_length) {
        return 0;
    }
    return fill_length - 1u - steps_left;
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

/* Builds a clock, without its motion, that plays on from `frame` or begins a blend there. `flags`
 * are the shifted ones. A motion that stands still gets an alarm past its end, where it never is.
 */
ANIMC_MOTION_HOT uint32_t animc_clock_start(uint32_t fill_length, const animc_motion_info *info,
                                            uint32_t frame, uint32_t flags) {
    uint32_t pace = info->traits & ANIMC_TRAIT_PACE;
    uint32_t alarm = info->last + (pace & ANIMC_PACE_STILL);
    if (flags & ANIMC_FILL) {
        pace = ANIMC_PACE_FORWARD;
        alarm = frame + fill_length - 1u;
    } else if (flags & info->traits & ANIMC_TRAIT_TURNS) {
        pace = ANIMC_PACE_BACKWARD;
        alarm = 0;
    }
    flags |= info->traits & ANIMC_TRAIT_EV0IDLE;
    uint32_t top = pace << ANIMC_ALARM_BITS | (alarm & ANIMC_ALARM_MASK);
    return (top << (ANIMC_ALARM_SHIFT - ANIMC_PLACE_BITS) | flags) << ANIMC_PLACE_BITS | frame;
}

/* One tick of `motion`, given the target and entry that the layout found for the event. It first
 * decides whether to switch, and then advances the frame. The gotos let all paths share one copy of
 * the code that builds the new clock, which matters on a small core. */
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
    flags = animc_clock_flags(clock);
    if (clock >> ANIMC_PACE_SHIFT != ANIMC_PACE_FRESH) {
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
    goto start;
go_idle:
    target = shape->idle;
    entry = shape->idle_how;
enter:
    what += ANIMC_SWITCHED;
    motion = target;
    frame = entry >> ANIMC_ENTRY_SHIFT;
    flags = ((clock >> ANIMC_PLACE_BITS) & ANIMC_BACK) | (entry & ANIMC_ENTRY_HOW);
start:
    animc_words_set(shape, wide, words, motion,
                    animc_clock_start(shape->fill_length, &motions[motion], frame, flags));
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

/* In a saved state, above the clock's shifted flags. */
enum { ANIMC_SAVED_FRESH = 16 };

ANIMC_MOTION_HOT void animc_words_init(const animc_motion_shape *shape, uint32_t *words) {
    animc_words_set(shape, shape->wide, words, shape->idle, ANIMC_CLOCK_FRESH);
}

ANIMC_MOTION_HOT animc_pose animc_clock_pose(uint32_t clock, uint32_t motion, uint32_t frame,
                                             uint32_t last, uint32_t fill_length) {
    uint32_t step = animc_clock_fill_step(clock, fill_length);
    animc_pose pose;
    pose.motion = (unsigned)motion;
    pose.frame = (unsigned)(frame < last ? frame : last);
    pose.fill_length = 0;
    pose.fill_step = (unsigned)step;
    pose.fill_frame = pose.frame;
    pose.heading = 0;
    if (clock & ANIMC_CLOCK_FILLING) {
        uint32_t end = frame - step + fill_length - 1u;
        pose.fill_length = (unsigned)fill_length;
        pose.fill_frame = (unsigned)((clock & ANIMC_CLOCK_TO_END) || end > last ? last : end);
    } else if (clock < ANIMC_CLOCK_FRESH && frame + (clock >> ANIMC_PACE_SHIFT) - 1u <= last) {
        pose.heading = (int)(clock >> ANIMC_PACE_SHIFT) - 1;
    }
    return pose;
}

ANIMC_MOTION_HOT animc_pose animc_words_pose_inline(const animc_motion_shape *shape,
                                                    const animc_motion_info *motions,
                                                    const uint32_t *words) {
    uint32_t motion = animc_words_motion(shape, shape->wide, words);
    return animc_clock_pose(words[0], motion, animc_clock_frame(shape, words[0]),
                            motions[motion].last, shape->fill_length);
}

ANIMC_INLINE unsigned animc_info_frames(const animc_motion_shape *shape,
                                        const animc_motion_info *motions, unsigned motion) {
    return motion < shape->motion_count ? motions[motion].last + 1u : 0;
}

animc_loop animc_info_loop(const animc_motion_shape *shape, const animc_motion_info *motions,
                           unsigned motion);
/* Whether a motion can be at this frame, this many steps into a blend, with these saved flags. */
bool animc_clock_is_possible(const animc_motion_info *info, uint32_t fill_length, uint32_t frame,
                             uint32_t step, uint32_t flags);
animc_pose animc_words_pose(const animc_motion_shape *shape, const animc_motion_info *motions,
                            const uint32_t *words);
bool animc_words_play(const animc_motion_shape *shape, const animc_motion_info *motions,
                      uint32_t *words, unsigned motion, unsigned frame, bool fill);
size_t animc_words_save(const animc_motion_shape *shape, uint64_t fingerprint,
                        const uint32_t *words, uint8_t *bytes);
bool animc_words_load(const animc_motion_shape *shape, const animc_motion_info *motions,
                      uint64_t fingerprint, uint32_t *words, const uint8_t *bytes, size_t size);

#endif
