/* Which clip of its model an object plays, and how far it has come. Sampling it is another part's
 * job, or the game's. */
#include "animc_scene_pool.h"

/* NULL for a wrong id, and in a pool that has no clips. */
static animc_scene_playback *playback_of(const animc_scene *scene, int id) {
    return animc_scene_exists(scene, id) ? animc_pool_playback(scene, (uint32_t)id) : NULL;
}

void animc_scene_set_speed(animc_scene *scene, int id, float speed) {
    animc_scene_playback *playback = playback_of(scene, id);
    if (playback != NULL) {
        playback->speed = speed;
        scene->cores[id].busy =
            (uint16_t)((scene->cores[id].busy & ~ANIMC_BUSY_CLIP) | (speed != 0.0f));
    }
}

/* A negative clip freezes the pose that is showing. */
static void start_next_clip(animc_scene *scene, uint32_t id, animc_scene_playback *playback) {
    int16_t clip = playback->next_clip;
    playback->queued = 0;
    playback->next_clip = 0;
    animc_scene_set_speed(scene, (int)id, clip < 0 ? 0.0f : animc_scene_model_of(scene, id)->speed);
    if (clip >= 0) {
        playback->clip = clip;
        playback->time = 0.0f;
        playback->elapsed = 0.0f;
    }
}

void animc_scene_play(animc_scene *scene, int id, int clip, bool queued) {
    animc_scene_playback *playback = playback_of(scene, id);
    if (playback == NULL || (clip > 0 && (int16_t)clip != clip)) {
        return;
    }
    playback->ended = 0;
    playback->queued = 1;
    playback->next_clip = (int16_t)(clip < 0 ? -1 : clip);
    if (!queued) {
        start_next_clip(scene, (uint32_t)id, playback);
    }
}

/* Not above 0 if it is not known. */
static float played_clip_length(const animc_scene *scene, uint32_t id, uint16_t clip) {
    const animc_scene_model_row *model = animc_scene_model_of(scene, id);
    return clip < model->clip_count ? scene->clip_lengths[model->first_clip + clip] : 0.0f;
}

void animc_scene_advance_clip(animc_scene *scene, uint32_t id) {
    animc_scene_playback *playback = animc_pool_playback(scene, id);
    float length = played_clip_length(scene, id, (uint16_t)playback->clip);
    playback->time = f_add(playback->time, playback->speed);
    playback->elapsed = f_add(playback->elapsed, playback->speed);
    if (!(length > 0.0f && playback->time >= length)) {
        return;
    }
    playback->ended = 1;
    if (playback->queued != 0) {
        playback->time = length; /* where a queued stop leaves it */
        start_next_clip(scene, id, playback);
    } else {
        float passes = f_of((uint32_t)f_truncate(f_div(playback->time, length)));
        float rest = f_sub(playback->time, f_mul(passes, length));
        playback->time = rest >= 0.0f && rest < length ? rest : 0.0f;
    }
}

int animc_scene_clip(const animc_scene *scene, int id) {
    const animc_scene_playback *playback = playback_of(scene, id);
    return playback != NULL ? playback->clip : 0;
}

float animc_scene_clip_time(const animc_scene *scene, int id) {
    const animc_scene_playback *playback = playback_of(scene, id);
    return playback != NULL ? playback->time : 0.0f;
}

int32_t animc_scene_clip_elapsed(const animc_scene *scene, int id) {
    const animc_scene_playback *playback = playback_of(scene, id);
    return playback != NULL ? f_truncate(playback->elapsed) : 0;
}

bool animc_scene_clip_ended(const animc_scene *scene, int id) {
    const animc_scene_playback *playback = playback_of(scene, id);
    return playback != NULL && playback->ended != 0;
}
