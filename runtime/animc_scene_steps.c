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

void animc_scene_finish_busy(animc_scene *scene, uint32_t id, animc_scene_step *step) {
    const animc_script *script = scene->script;
    animc_scene_core *core = &scene->cores[id];
    animc_scene_slot *slot = (animc_scene_slot *)animc_pool_record(scene, id, scene->record.slots);
    bool has_advanced = false;
    for (unsigned number = 1; (core->busy >> number) != 0 && number < scene->slot_count;
         number++, slot++) {
        has_advanced |= animc_scene_take_turn(
            scene, id, slot, &script->events[animc_pool_row(script, slot->cursor)], step);
    }
    if (has_advanced) {
        animc_pool_sum_up_slots(scene, id);
    }
    if ((core->busy & ANIMC_BUSY_CLIP) != 0) {
        animc_scene_apply_modes(scene, id);
    } else {
        animc_scene_move(scene, id, core->mode);
    }
}
