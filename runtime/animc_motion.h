/* The motion graph part of the runtime.
 *
 * A generated header wraps all of this for one graph: hero_tick, hero_pose and so on. Call the
 * functions here directly for a roster, in which one piece of code plays several graphs built with
 * `--dispatch packed`:
 *
 *     const animc_motion_graph *graph = player == 0 ? &hero_graph : &ninja_graph;
 *     animc_motion_state state;
 *     animc_motion_init(graph, &state);
 *     animc_motion_tick(graph, &state, event);
 *     animc_pose pose = animc_motion_pose(graph, &state);
 *
 * Define ANIMC_NO_SIMD to keep intrinsics out of the build. Results do not change. */
#ifndef ANIMC_MOTION_H
#define ANIMC_MOTION_H

#include "animc.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a tick did, as flags. */
#define ANIMC_MATCHED 1u  /* the event matched a branch, perhaps one to the same motion */
#define ANIMC_SWITCHED 2u /* another motion began */
#define ANIMC_ENDED 4u    /* a clamp motion ran out, and so idle began */
#define ANIMC_LOOPED 8u   /* the motion wrapped, jumped back or turned round */

/* What follows a motion's last frame. */
typedef enum animc_loop {
    ANIMC_LOOP_STOP = 1,
    ANIMC_LOOP_CLAMP = 2,
    ANIMC_LOOP_REPEAT = 3,
    ANIMC_LOOP_ROUNDTRIP = 4,
    ANIMC_LOOP_JUMP = 5
} animc_loop;

/* What to show. During a fill-up, `motion` and `frame` are already the target's. */
typedef struct animc_pose {
    unsigned motion;
    unsigned frame;       /* always one that the motion has */
    unsigned fill_length; /* 0 outside a fill-up */
    unsigned fill_step;   /* from 0, which means: keep the pose on screen, and blend from it */
    unsigned fill_frame;  /* the frame that the fill-up blends to; outside one, `frame` */
    int heading;          /* 1 or -1 if a quiet tick moves on to the next or previous frame */
} animc_pose;

/* One of a crowd that switched, ended or fired a cue. */
typedef struct animc_change {
    size_t index;
    unsigned what; /* as its tick would return */
    uint32_t cues;
} animc_change;

/* Bytes in a saved state: of a .moa, and of a character file. */
#define ANIMC_MOTION_SAVE_SIZE 20
#define ANIMC_CHARACTER_SAVE_SIZE 34

/* What carrying a saved state to another version of its character had to change, as flags. */
#define ANIMC_CARRY_REFUSED 1u /* the bytes are damaged; the state was left alone */
#define ANIMC_CARRY_MOTION 2u  /* its motion is gone, so it is now at the start of idle */
#define ANIMC_CARRY_FRAME 4u   /* its motion is shorter, so it is now on the last frame */
#define ANIMC_CARRY_BLEND 8u   /* a blend under way no longer fits, and was cut short */
#define ANIMC_CARRY_HOLD 16u   /* its motion no longer ends, so its hold was dropped */
#define ANIMC_CARRY_BUFFER 32u /* its buffered event is gone, or waits less long */

/* ---- Tables. Only generated code fills these in; they may change with ANIMC_TABLE_VERSION. ----
 */

typedef struct animc_motion_shape {
    uint16_t motion_count;
    uint16_t idle;
    uint8_t idle_how; /* how idle is entered when a motion ends */
    uint8_t fill_length;
    uint8_t frame_bits;
    bool wide; /* a state has a second word, for the motion */
} animc_motion_shape;

typedef struct animc_motion_info {
    uint16_t last;
    uint16_t jump;
    uint32_t traits; /* see ANIMC_MOTION_INFO */
} animc_motion_info;

/* A column of a packed row: read this many bytes, shift up, then shift down. */
typedef struct animc_packed_field {
    uint8_t bytes;
    uint8_t up;
    uint8_t down;
} animc_packed_field;

typedef struct animc_motion_graph {
    animc_motion_shape shape;
    animc_packed_field event, last, target, entry; /* the last ends the row */
    uint16_t event_count; /* 0 if rows hold event numbers; else see animc_motion_packed.h */
    bool long_events;
    bool short_rows;
    const animc_motion_info *motions; /* with one more, which marks the end of the rows */
    const uint8_t *rows;              /* the common branches, then each motion's; by event */
    uint64_t fingerprint;
} animc_motion_graph;

/* ---- Playing any packed graph ---- */

/* Large enough for every graph. */
typedef struct animc_motion_state {
    uint32_t words[2];
} animc_motion_state;

void animc_motion_init(const animc_motion_graph *graph, animc_motion_state *state);
unsigned animc_motion_tick(const animc_motion_graph *graph, animc_motion_state *state,
                           uint32_t event);
animc_pose animc_motion_pose(const animc_motion_graph *graph, const animc_motion_state *state);
unsigned animc_motion_peek(const animc_motion_graph *graph, const animc_motion_state *state,
                           uint32_t event);
bool animc_motion_play(const animc_motion_graph *graph, animc_motion_state *state, unsigned motion,
                       unsigned frame, bool fill);
size_t animc_motion_save(const animc_motion_graph *graph, const animc_motion_state *state,
                         uint8_t *bytes);
bool animc_motion_load(const animc_motion_graph *graph, animc_motion_state *state,
                       const uint8_t *bytes, size_t size);

/* Both give 0 for a motion that the graph lacks. */
unsigned animc_motion_frames(const animc_motion_graph *graph, unsigned motion);
animc_loop animc_motion_loop(const animc_motion_graph *graph, unsigned motion);

#ifdef __cplusplus
}
#endif

#endif
