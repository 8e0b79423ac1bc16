/* What an object's mode does to it in each frame, after its events. The timer, the UV animation
 * and gravity are HGIMG2's, and come where HGIMG2 has them. */
#include "animc_scene_pool.h"

static void turn_cell(animc_scene_core *core, animc_scene_cells *cells) {
    if (cells->age < cells->wait) {
        cells->age++;
        return;
    }
    cells->age = 0;
    if ((uint32_t)cells->cell + 1 < cells->count) {
        cells->cell++;
    } else if ((core->mode & ANIMC_OBJ_UVANIM_1SHOT) != 0) {
        core->flag = 0;
    } else {
        cells->cell = 0;
    }
}

static void count_timer_down(animc_scene_core *core, uint16_t *timer) {
    if (*timer == 0) {
        core->flag = 0;
    } else {
        --*timer;
    }
}

static void apply_gravity(float pos[3], float dir[3]) {
    if (pos[1] > 0.0f) {
        pos[1] = 0.0f;
        dir[1] = -f_mul(dir[1], 0.8f);
    } else {
        dir[1] = f_add(dir[1], 0.2f);
    }
}

static void follow_parent(const animc_scene *scene, uint32_t id, float pos[3]) {
    int parent = animc_scene_parent(scene, (int)id);
    if (animc_scene_exists(scene, parent)) {
        const float *above = animc_pool_group(scene, (uint32_t)parent, ANIMC_POS);
        animc_fv_set(pos, above[0], scene->world->ground, above[2]);
    }
}

void animc_scene_look_at(animc_scene *scene, uint32_t id) {
    const float *pos = animc_pool_group(scene, id, ANIMC_POS);
    const float *point = animc_pool_group(scene, id, ANIMC_DIR);
    float *ang = animc_pool_group(scene, id, ANIMC_ANG);
    animc_fv_set(ang, pos[0], -pos[1], pos[2]);
    animc_fv_face(ang, point[0], point[1], point[2]);
    ang[1] = -ang[1];
}

static void turn_by_mode(animc_scene *scene, uint32_t id, uint32_t mode) {
    if ((mode & ANIMC_OBJ_LOOKAT) != 0) {
        scene->code->look_at(scene, id);
    }
    if ((mode & (ANIMC_OBJ_XFRONT | ANIMC_OBJ_TREE)) != 0) {
        const float *camera = animc_pool_group(scene, ANIMC_CAMERA, ANIMC_ANG);
        float *ang = animc_pool_group(scene, id, ANIMC_ANG);
        ang[0] = (mode & ANIMC_OBJ_XFRONT) != 0 ? camera[0] : ang[0];
        ang[1] = camera[1];
    }
}

static void emit_by_mode(animc_scene *scene, uint32_t id, const float pos[3]) {
    const animc_scene_links *links = animc_pool_links(scene, id);
    if (links != NULL && (uint32_t)links->emitter - 1u < scene->script->emitter_count) {
        scene->code->emit(scene, &scene->script->emitters[links->emitter - 1], pos);
    }
}

/* False if the object has left the border for good. */
static bool keep_inside(const animc_scene_world *world, bool flips, float pos[3], float dir[3]) {
    bool inside = true;
    for (unsigned axis = 0; axis < 3; axis++) {
        float low = world->low.v[axis];
        float high = world->high.v[axis];
        float at = pos[axis];
        if (((world->wrap >> axis) & 1u) != 0) {
            at = at < low ? f_sub(high, f_sub(low, at)) : at;
            at = at > high ? f_add(low, f_sub(at, high)) : at;
        }
        if (flips && at < low) {
            at = low;
            dir[axis] = -dir[axis];
        }
        if (flips && at > high) {
            at = high;
            dir[axis] = -dir[axis];
        }
        inside = inside && (flips || !(at < low || at > high));
        pos[axis] = at;
    }
    return inside;
}

void animc_scene_meet_border(animc_scene *scene, uint32_t id) {
    animc_scene_core *core = &scene->cores[id];
    if (!keep_inside(scene->world, (core->mode & ANIMC_OBJ_FLIP) != 0,
                     animc_pool_group(scene, id, ANIMC_POS),
                     animc_pool_group(scene, id, ANIMC_DIR))) {
        core->flag = 0;
    }
}

void animc_scene_apply_modes(animc_scene *scene, uint32_t id) {
    animc_scene_core *core = &scene->cores[id];
    float *pos = animc_pool_group(scene, id, ANIMC_POS);
    float *dir = animc_pool_group(scene, id, ANIMC_DIR);
    uint32_t mode = core->mode;
    if ((mode & (ANIMC_OBJ_UVANIM | ANIMC_OBJ_UVANIM_1SHOT)) != 0 && scene->record.cells != 0) {
        turn_cell(core, animc_pool_cells(scene, id));
    }
    if ((mode & ANIMC_OBJ_TIMER) != 0) {
        count_timer_down(core, animc_pool_field(scene, id, ANIMC_FIELD_TIMER));
    }
    if ((mode & ANIMC_OBJ_MOVE) != 0) {
        animc_pool_add(scene, id, ANIMC_POS, ANIMC_DIR);
        /* With STAND, gravity is part of walking on terrain, which is the game's. */
        if ((mode & (ANIMC_OBJ_GRAVITY | ANIMC_OBJ_STAND)) == ANIMC_OBJ_GRAVITY) {
            apply_gravity(pos, dir);
        }
    }
    if ((mode & ANIMC_OBJ_LAND) != 0) {
        follow_parent(scene, id, pos);
    }
    if (scene->columns[ANIMC_ANG] != NULL) {
        turn_by_mode(scene, id, mode);
    }
    if ((mode & ANIMC_OBJ_EMITTER) != 0) {
        emit_by_mode(scene, id, pos);
    }
    if ((mode & ANIMC_OBJ_BORDER) != 0 && animc_pool_is_outside(scene, id) &&
        !keep_inside(scene->world, (mode & ANIMC_OBJ_FLIP) != 0, pos, dir)) {
        core->flag = 0;
    } else if ((core->busy & ANIMC_BUSY_CLIP) != 0 && scene->record.playback != 0) {
        scene->code->advance_clip(scene, id);
    }
}
