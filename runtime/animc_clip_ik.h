/* The animc runtime: inverse kinematics. Both calls change only rotations in a sampled pose, and
 * work in the space that animc_clip_matrices leads to, which is the model's.
 *
 * They are exact where the bones, and those above them, are scaled alike on all axes. A wrong bone,
 * a limb without length or a target that is no number leaves the pose as it is. */
#ifndef ANIMC_CLIP_IK_H
#define ANIMC_CLIP_IK_H

#include "animc_clip.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A leg or an arm. Each bone must be below the one before it; others may lie between. */
typedef struct animc_limb {
    uint16_t upper; /* the bone that turns about the hip or shoulder */
    uint16_t lower; /* about the knee or elbow */
    uint16_t end;   /* the foot or hand, whose joint is brought to the target */
} animc_limb;

/* Bends and swings a limb so that its end is at `target`, or as near as it can be. The knee turns
 * towards the direction `pole`; if that is NULL, it bends the way that it already does. `weight`,
 * from 0 to 1, is how much of the change is made. Returns whether the target is within reach. */
bool animc_ik_reach(const animc_skeleton *skeleton, animc_transform *bones, const animc_limb *limb,
                    const float target[3], const float pole[3], float weight);

/* A head, an eye or a turret. Both directions are in the bone's own axes. */
typedef struct animc_sight {
    uint16_t bone;
    float forward[3];
    float up[3];
} animc_sight;

/* Turns a bone so that, from its joint, `forward` points at `target`. It then rolls until its `up`
 * is nearest to the direction `pole`; if that is NULL, it turns by the shortest way. Returns false
 * if there is no direction to the target. */
bool animc_ik_aim(const animc_skeleton *skeleton, animc_transform *bones, const animc_sight *sight,
                  const float target[3], const float pole[3], float weight);

#ifdef __cplusplus
}
#endif

#endif
