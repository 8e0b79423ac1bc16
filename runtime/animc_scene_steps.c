/* The parts of animc_scene_steps.h that all steps share. */
#include "animc_scene_steps.h"

static float draw_from_range(animc_scene *scene, const animc_scene_event *event, int axis) {
    if (event->next[axis] == 0.0f) {
        return event->value[axis];
    }
    float steps = f_of(animc_random(&scene->world->random) & 1023u);
    return f_add(f_mul(event->next[axis], steps), event->value[axis]);
}

void animc_scene_randomise(animc_scene *scene, float group[3], const animc_scene_event *event) {
    for (int axis = 0; axis < 3; axis++) {
        group[axis] = draw_from_range(scene, event, axis);
    }
}

void animc_scene_report_eprim(animc_scene *scene, uint32_t id, const animc_scene_event *event) {
    float value = draw_from_range(scene, event, 0);
    if (scene->on_eprim != NULL) {
        int model = event->number < 0 ? animc_scene_model(scene, (int)id) : (int)event->number;
        scene->on_eprim(scene->user, (int)id, model, (int)event->option, value);
    }
}

void animc_scene_spawn_beside(animc_scene *scene, uint32_t id, const animc_scene_event *event) {
    int child = animc_scene_spawn(scene, (int)event->option, 0, (int)event->number);
    const float *pos = animc_pool_group(scene, id, ANIMC_POS);
    const float *work = animc_scene_get(scene, (int)id, ANIMC_WORK);
    animc_scene_set(scene, child, ANIMC_POS, f_add(pos[0], work[0]), f_add(pos[1], work[1]),
                    f_add(pos[2], work[2]));
    scene->failures += child < 0;
}

void animc_scene_go_to(const animc_script *script, animc_scene_slot *slot,
                       const animc_scene_event *event) {
    slot->cursor = animc_pool_cursor(script, (uint32_t)(event - script->events));
    slot->clock = 0;
}

void animc_scene_play_later_slots(animc_scene *scene, uint32_t id, animc_scene_step *step) {
    uint32_t changed = 0;
    for (unsigned number = 1; (scene->cores[id].busy >> number) != 0 && number < scene->slot_count;
         number++) {
        animc_scene_slot *slot = animc_pool_slot(scene, id, number);
        uint32_t cursor = slot->cursor;
        if (cursor != 0) {
            animc_scene_play_slot(scene, id, slot, step);
            changed |= cursor ^ slot->cursor;
        }
    }
    if (changed != 0) {
        animc_pool_sum_up_slots(scene, id);
    }
}
