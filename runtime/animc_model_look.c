/* Plays the keys that move no bone: morph weights, alphas, textures and display switches.
 * animc_model_extras.h says what a look is. */
#include "animc_model_extras.h"

#include "animc_float.h"

/* Through a volatile, or the compiler would turn the loop into a call of memcpy. */
static void copy_slots(const float *from, size_t first, size_t end, volatile float *to) {
    for (size_t i = first; i < end; i++) {
        to[i] = from[i];
    }
}

/* ---- Sampling ---- */

static void sample_look_track(const animc_look_track *track, float time, float *look) {
    /* Counts the keys at or before `time`. */
    uint32_t before = 0;
    for (uint32_t end = track->key_count; before < end;) {
        uint32_t middle = before + (end - before) / 2;
        if (track->keys[middle].time <= time) {
            before = middle + 1;
        } else {
            end = middle;
        }
    }
    if (before == 0) {
        return;
    }
    const animc_look_key *key = &track->keys[before - 1];
    float value = key->value;
    if (!track->stepped && before < track->key_count) {
        float share = f_div(f_sub(time, key->time), f_sub(key[1].time, key->time));
        value = f_add(value, f_mul(f_sub(key[1].value, value), share));
    }
    look[track->slot] = value;
}

void animc_look_sample_ticks(const animc_model_extras *extras, unsigned clip, float ticks,
                             float *look) {
    copy_slots(extras->rest_look, 0, extras->look_size, look);
    if (extras->clips == NULL || clip >= extras->model->clip_count) {
        return;
    }
    const animc_look_clip *keys = &extras->clips[clip];
    float time = f_add(keys->start, f_mul(keys->pace, ticks > 0.0f ? ticks : 0.0f));
    for (size_t i = 0; i < keys->track_count; i++) {
        sample_look_track(&keys->tracks[i], time > 0.0f ? time : 0.0f, look);
    }
}

void animc_look_sample(const animc_model_extras *extras, unsigned clip, float milliseconds,
                       float *look) {
    float ticks = animc_model_ticks(extras->model, clip, milliseconds);
    animc_look_sample_ticks(extras, clip, ticks, look);
}

void animc_look_pose(const animc_model_extras *extras, unsigned clip, float milliseconds,
                     float *look) {
    animc_look_sample(extras, clip, animc_model_loop(extras->model, clip, milliseconds), look);
}

/* ---- Blending ---- */

void animc_look_blend(const animc_model_extras *extras, const float *from, const float *to,
                      float weight, float *out) {
    float share = weight > 0.0f ? (weight < 1.0f ? weight : 1.0f) : 0.0f;
    for (size_t i = 0; i < extras->morph_count; i++) {
        out[i] = f_mix(from[i], f_sub(1.0f, share), to[i], share);
    }
    copy_slots(from, extras->morph_count, extras->look_size, out);
}

enum { LOOK_NOT_SHOWN, LOOK_PLAYING, LOOK_FILLING };

void animc_look_follow(const animc_model_extras *extras, const animc_playhead *playhead,
                       float between, animc_shown *shown, float *from, float *look) {
    float share = between > 0.0f ? (between < 1.0f ? between : 1.0f) : 0.0f;
    float frame = f_of(playhead->frame);
    /* The last step has reached the target frame, but unlike bones a look is still held there. */
    bool filling = playhead->fill_length > 0;
    bool arrived = !filling || playhead->fill_step >= playhead->fill_length - 1;
    bool same_fill = shown->phase == LOOK_FILLING && shown->motion == playhead->motion &&
                     shown->frame == playhead->frame && shown->fill_step <= playhead->fill_step;

    if (filling && shown->phase == LOOK_NOT_SHOWN) {
        animc_look_sample_ticks(extras, playhead->motion, frame, from);
    } else if (filling && !same_fill) {
        copy_slots(look, 0, extras->look_size, from);
    }
    float time = arrived ? f_add(frame, f_mul(share, (float)playhead->heading)) : frame;
    animc_look_sample_ticks(extras, playhead->motion, time, look);
    if (filling) {
        float step = f_add(f_of(playhead->fill_step), share);
        float weight = arrived ? 1.0f : f_div(step, f_of(playhead->fill_length - 1));
        animc_look_blend(extras, from, look, weight, look);
    }
    shown->phase = filling ? LOOK_FILLING : LOOK_PLAYING;
    shown->motion = playhead->motion;
    shown->frame = playhead->frame;
    shown->fill_step = playhead->fill_step;
}

/* ---- Reading ---- */

static float slot_value(const animc_model_extras *extras, const float *look, unsigned slot) {
    return (look != NULL ? look : extras->rest_look)[slot];
}

bool animc_look_shows(const animc_model_extras *extras, const float *look, unsigned mesh) {
    if (mesh >= extras->model->mesh_count || extras->meshes[mesh].hidden) {
        return false;
    }
    unsigned slot = extras->meshes[mesh].switch_slot;
    return slot == ANIMC_MODEL_NONE || slot_value(extras, look, slot) != 0.0f;
}

float animc_look_alpha(const animc_model_extras *extras, const float *look, unsigned material) {
    if (material >= extras->model->material_count) {
        return 1.0f;
    }
    unsigned slot = extras->materials[material].alpha_slot;
    return slot == ANIMC_MODEL_NONE ? extras->model->materials[material].diffuse[3]
                                    : slot_value(extras, look, slot);
}

unsigned animc_look_texture(const animc_model_extras *extras, const float *look,
                            unsigned material) {
    if (material >= extras->model->material_count) {
        return ANIMC_MODEL_NONE;
    }
    unsigned slot = extras->materials[material].texture_slot;
    if (slot == ANIMC_MODEL_NONE) {
        return extras->model->materials[material].texture;
    }
    float number = slot_value(extras, look, slot);
    bool known = number >= 0.0f && number < f_of(extras->model->texture_count);
    return known ? (unsigned)number : ANIMC_MODEL_NONE;
}
