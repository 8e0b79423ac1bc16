/* Follows a motion graph: frames, fill-ups and the time between ticks. See animc_clip.h. */
#include "animc_clip_lanes.h"

enum { SHOWN_NOTHING, SHOWN_PLAYING, SHOWN_FILLING };

/* A fill-up only moves forward, so anything else on screen means that this one is new. Waiting
 * for step 0 instead would miss it when a tick is not drawn, and restart it when one is drawn
 * twice. */
static bool continues_fill(const animc_shown *shown, const animc_playhead *playhead) {
    return shown->phase == SHOWN_FILLING && shown->motion == playhead->motion &&
           shown->frame == playhead->frame && shown->fill_step <= playhead->fill_step;
}

void animc_clip_follow(const animc_skeleton *skeleton, const animc_clip *clip,
                       const animc_playhead *playhead, float between, animc_shown *shown,
                       animc_transform *from, animc_transform *bones) {
    size_t count = skeleton->bone_count;
    float share = between > 0.0f ? (between < 1.0f ? between : 1.0f) : 0.0f;
    float time = (float)playhead->frame;
    /* The last step shows the target frame itself, so from there on the motion plays. */
    bool blending = playhead->fill_length > 1 && playhead->fill_step < playhead->fill_length - 1;

    if (!blending) {
        time = f_add(time, f_mul(share, (float)playhead->heading));
    } else if (shown->phase == SHOWN_NOTHING) {
        animc_clip_sample(skeleton, clip, time, from);
    } else if (!continues_fill(shown, playhead)) {
        animc_clip_blend(bones, bones, 0.0f, count, from);
    }
    animc_clip_sample(skeleton, clip, time, bones);
    if (blending) {
        float position = f_add((float)playhead->fill_step, share);
        float weight = f_div(position, (float)(playhead->fill_length - 1));
        animc_clip_blend(from, bones, weight, count, bones);
    }
    shown->phase = blending ? SHOWN_FILLING : SHOWN_PLAYING;
    shown->motion = playhead->motion;
    shown->frame = playhead->frame;
    shown->fill_step = playhead->fill_step;
}
