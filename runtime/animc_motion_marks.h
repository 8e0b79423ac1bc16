/* What a character's motions carry along their frames: cues, boxes and root motion.
 *
 * A generated header wraps the look-ups as hero_cues, hero_boxes, hero_spheres and hero_travel. A
 * roster calls them with each character's hero_marks. */
#ifndef ANIMC_MOTION_MARKS_H
#define ANIMC_MOTION_MARKS_H

#include "animc_box.h"
#include "animc_motion.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A sphere around a bone's joint. animc_spheres.h tests these. */
typedef struct animc_sphere {
    uint16_t kind;
    uint16_t bone;
    float radius;
} animc_sphere;

/* How far the root bone moved over the ground, in the model's space. */
typedef struct animc_travel {
    float x, z;
} animc_travel;

/* ---- Tables. Only generated code fills these in. ---- */

/* A frame's bit in a motion's `frames`. Frames 32 apart share one, so it only means "look". */
#define ANIMC_CUE_BIT(frame) (UINT32_C(1) << ((frame)&31u))

typedef struct animc_cue_row {
    uint16_t frame;
    uint32_t cues;
} animc_cue_row;

typedef struct animc_cue_track {
    uint32_t frames;
    uint16_t count;
    const animc_cue_row *rows; /* by frame */
} animc_cue_track;

/* The boxes, or the spheres, of a run of frames. */
typedef struct animc_shape_run {
    uint16_t count;
    const void *shapes;
} animc_shape_run;

typedef struct animc_shape_track {
    const animc_shape_run *runs;
    uint16_t count;
    const uint16_t *firsts; /* the frame on which each run begins; the first is 0 */
} animc_shape_track;

/* Each is by motion, and NULL if no motion has any. */
typedef struct animc_marks {
    const animc_cue_track *cues;
    const animc_shape_track *boxes;
    const animc_shape_track *spheres;
    const animc_travel *const *travels; /* item f is the step into frame f; or NULL */
} animc_marks;

/* Each takes a pose's motion and frame. `arrival` is from animc_rules_arrival. */
uint32_t animc_marks_cues(const animc_marks *marks, unsigned motion, unsigned frame, int arrival);
size_t animc_marks_boxes(const animc_marks *marks, unsigned motion, unsigned frame,
                         const animc_box **boxes);
size_t animc_marks_spheres(const animc_marks *marks, unsigned motion, unsigned frame,
                           const animc_sphere **spheres);
animc_travel animc_marks_travel(const animc_marks *marks, unsigned motion, unsigned frame,
                                int arrival);

#ifdef __cplusplus
}
#endif

#endif
