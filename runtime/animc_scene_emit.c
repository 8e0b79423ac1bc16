/* Emitters. The random draws come in HGIMG3's order: the count, and then for each object its model,
 * place, angles, speed and list. */
#include "animc_scene_pool.h"

#define EMIT_FULL_TURN 6.2831855f

/* Below 1, in 4,096 steps. */
static float emit_fraction(animc_scene *scene) {
    return f_mul(f_of(animc_random(&scene->world->random) & 4095u), 1.0f / 4096.0f);
}

static uint32_t emit_choice(animc_scene *scene, int32_t first, int32_t choices) {
    return (uint32_t)first +
           (choices > 0 ? animc_random(&scene->world->random) % (uint32_t)choices : 0);
}

/* base + a random part of `range` times `unit`. A component whose range is 0 takes no draw. */
static void emit_scatter(animc_scene *scene, float result[3], const float base[3],
                         const float range[3], float unit) {
    for (int axis = 0; axis < 3; axis++) {
        float offset =
            range[axis] == 0.0f ? 0.0f : f_mul(f_mul(emit_fraction(scene), unit), range[axis]);
        result[axis] = f_add(base[axis], offset);
    }
}

static void emit_launch(animc_scene *scene, uint32_t id, const animc_scene_emitter *emitter,
                        const float angles[3]) {
    float *dir = animc_pool_group(scene, id, ANIMC_DIR);
    float speed = emitter->speed;
    if (speed != 0.0f) {
        speed = f_add(speed, f_mul(emit_fraction(scene), emitter->more_speed));
    }
    if (animc_scene_model_of(scene, id)->sprite) {
        animc_fv_set(dir, f_mul(animc_scene_sin(angles[2]), speed),
                     f_mul(animc_scene_cos(angles[2]), speed), 0.0f);
    } else {
        animc_fv_copy(dir, angles);
        animc_fv_dir(dir, 0.0f, 0.0f, speed, 0);
    }
}

/* `around` is the object's angle on a circle. False if the pool is full. */
static bool emit_object(animc_scene *scene, const animc_scene_emitter *emitter, const float pos[3],
                        float around) {
    int model = (int)emit_choice(scene, emitter->model, emitter->model_choices);
    int id = animc_scene_spawn(scene, model, emitter->object_mode, ANIMC_NO_LIST);
    if (id < 0) {
        return false;
    }
    unsigned kind = emitter->mode & ANIMC_EMIT_KIND;
    float angles[3];
    animc_scene_set(scene, id, ANIMC_EFX, emitter->efx, 0.0f, 0.0f);
    emit_scatter(scene, animc_pool_group(scene, (uint32_t)id, ANIMC_POS), pos, emitter->size, 1.0f);
    for (int axis = 0; axis < 3; axis++) {
        angles[axis] = f_add(f_mul(emitter->turns[axis], around), emitter->angles[axis]);
    }
    if (kind == ANIMC_EMIT_RANDOM) {
        emit_scatter(scene, angles, emitter->angles, emitter->turns, EMIT_FULL_TURN);
    }
    if (kind != ANIMC_EMIT_STATIC) {
        emit_launch(scene, (uint32_t)id, emitter, angles);
    }
    if ((emitter->mode & ANIMC_EMIT_TURNED) != 0) {
        animc_scene_set(scene, id, ANIMC_ANG, angles[0], angles[1], angles[2]);
    }
    if (emitter->list >= 0) {
        animc_scene_start(scene, id, (int)emit_choice(scene, emitter->list, emitter->list_choices),
                          0);
    }
    animc_scene_set_groups(scene, id, emitter->mygroup, emitter->colgroup);
    return true;
}

uint32_t animc_scene_emit_with(animc_scene *scene, const animc_scene_emitter *emitter,
                               const float pos[3]) {
    unsigned kind = emitter->mode & ANIMC_EMIT_KIND;
    int32_t count =
        kind == ANIMC_EMIT_NONE ? 0 : (int32_t)emit_choice(scene, emitter->count, emitter->more);
    if (count <= 0) {
        return 0;
    }
    float spacing = kind == ANIMC_EMIT_CIRCLE ? f_div(EMIT_FULL_TURN, f_of((uint32_t)count)) : 0.0f;
    float around = 0.0f;
    uint32_t made = 0;
    for (; made < (uint32_t)count && emit_object(scene, emitter, pos, around); made++) {
        around = f_add(around, spacing);
    }
    scene->failures += (uint32_t)count - made;
    return made;
}

uint32_t animc_scene_emit(animc_scene *scene, int emitter, float x, float y, float z) {
    float pos[3];
    animc_fv_set(pos, x, y, z);
    return (uint32_t)emitter < scene->script->emitter_count
               ? animc_scene_emit_with(scene, &scene->script->emitters[emitter], pos)
               : 0;
}
