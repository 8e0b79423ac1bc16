/* For generated code: the poses of a character that a motion graph drives. */
#ifndef ANIMC_FIGURE_H
#define ANIMC_FIGURE_H

#include "animc_clip.h"
#include "animc_motion.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a graph's pose asks of the bones. `frames` is the length of its motion. During a fill-up the
 * pose's own frame counts on, but the bones blend to `fill_frame`, and play forward from there. */
ANIMC_INLINE void animc_playhead_of(const animc_pose *pose, unsigned frames,
                                    animc_playhead *playhead) {
    playhead->motion = pose->motion;
    playhead->frame = pose->fill_frame;
    playhead->heading = pose->fill_length != 0 ? pose->fill_frame + 1 < frames : pose->heading;
    playhead->fill_step = pose->fill_step;
    playhead->fill_length = pose->fill_length;
}

#ifdef __cplusplus
}
#endif

#endif
