/* Which clip of its model an object plays, and how far it has come. Sampling it is another part's
 * job, or the game's. */
#include "animc_scene_private.h"

void animc_scene_set_speed(animc_scene *scene, int id, float speed) {
    if (animc_scene_exists(scene, id)) {
        scene->details[id].speed = speed;
        scene->cores[id].animated = speed != 0.0f;
    }
}

/* A negative clip freezes the pose that is showing. */
static void switch_to(animc_scene *scene, uint32_t id, int16_t clip) {
    animc_scene_detail *detail = &scene->details[id];
    detail->queued = 0;
    detail->next_clip = 0;
    animc_scene_set_speed(scene, (int)id, clip < 0 ? 0.0f : animc_scene_model_of(scene, id)->speed);
    if (clip >= 0) {
        detail->clip = clip;
        detail->time = 0.0f;
        detail->elapsed = 0.0f;
    }
}

void animc_scene_play(animc_scene *scene, int id, int clip, bool queued) {
    if (!animc_scene_exists(scene, id) || clip > INT16_MAX) {
        return;
    }
    animc_scene_detail *detail = &scene->details[id];
    detail->ended = 0;
    detail->queued = 1;
    detail->next_clip = (int16_t)(clip < 0 ? -1 : clip);
    if (!queued) {
        switch_to(scene, (uint32_t)id, detail->next_clip);
    }
}

/* Not above 0 if it is not known. */
static float clip_length(const animc_scene *scene, uint32_t id) {
    const animc_scene_model_row *model = animc_scene_model_of(scene, id);
    uint16_t clip = (uint16_t)scene->details[id].clip;
    return clip < model->clip_count ? scene->clip_lengths[model->first_clip + clip] : 0.0f;
}

void animc_scene_advance_clip(animc_scene *scene, uint32_t id) {
    animc_scene_detail *detail = &scene->details[id];
    float length = clip_length(scene, id);
    detail->time = f_add(detail->time, detail->speed);
    detail->elapsed = f_add(detail->elapsed, detail->speed);
    if (!(length > 0.0f && detail->time >= length)) {
        return;
    }
    detail->ended = 1;
    if (detail->queued != 0) {
        detail->time = length; /* where a queued stop leaves it */
        switch_to(scene, id, detail->next_clip);
    } else {
        float passes = f_of((uint32_t)f_truncate(f_div(detail->time, length)));
        float rest = f_sub(detail->time, f_mul(passes, length));
        detail->time = rest >= 0.0f && rest < length ? rest : 0.0f;
    }
}

int animc_scene_clip(const animc_scene *scene, int id) {
    return animc_scene_exists(scene, id) ? scene->details[id].clip : 0;
}

float animc_scene_clip_time(const animc_scene *scene, int id) {
    return animc_scene_exists(scene, id) ? scene->details[id].time : 0.0f;
}

int32_t animc_scene_clip_elapsed(const animc_scene *scene, int id) {
    return animc_scene_exists(scene, id) ? f_truncate(scene->details[id].elapsed) : 0;
}

bool animc_scene_clip_ended(const animc_scene *scene, int id) {
    return animc_scene_exists(scene, id) && scene->details[id].ended != 0;
}
