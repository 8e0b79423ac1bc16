/* What an object's mode does to it in each frame, after its events. The timer, the UV animation
 * and gravity are HGIMG2's, and come where HGIMG2 has them. */
#include "animc_scene_private.h"

static void turn_cell(animc_scene_core *core, animc_scene_detail *detail) {
    if (detail->cell_age < detail->cell_wait) {
        detail->cell_age++;
        return;
    }
    detail->cell_age = 0;
    if (detail->cell + 1 < detail->cell_count) {
        detail->cell++;
    } else if ((core->mode & ANIMC_OBJ_UVANIM_1SHOT) != 0) {
        core->flag = 0;
    } else {
        detail->cell = 0;
    }
}

static void count_down(animc_scene_core *core, uint16_t *timer) {
    if (*timer == 0) {
        core->flag = 0;
    } else {
        --*timer;
    }
}

static void fall(float pos[3], float dir[3]) {
    if (pos[1] > 0.0f) {
        pos[1] = 0.0f;
        dir[1] = -f_mul(dir[1], 0.8f);
    } else {
        dir[1] = f_add(dir[1], 0.2f);
    }
}

static void follow_parent(const animc_scene *scene, uint32_t id, float pos[3]) {
    int parent = scene->details[id].parent - 1;
    if (animc_scene_exists(scene, parent)) {
        const float *above = scene_group(scene, (uint32_t)parent, ANIMC_POS);
        animc_fv_set(pos, above[0], scene->world->ground, above[2]);
    }
}

static void look_at(float ang[3], const float pos[3], const float point[3]) {
    animc_fv_set(ang, pos[0], -pos[1], pos[2]);
    animc_fv_face(ang, point[0], point[1], point[2]);
    ang[1] = -ang[1];
}

static bool is_outside(const animc_scene *scene, uint32_t id) {
    uint32_t outside = 0;
    ANIMC_EACH_PART(part) {
        outside |= p_outside(p_load(&scene_column(scene, ANIMC_POS)[id], part),
                             p_load(&scene->world->low, part), p_load(&scene->world->high, part));
    }
    return outside != 0;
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

void animc_scene_apply_modes(animc_scene *scene, uint32_t id) {
    animc_scene_core *core = &scene->cores[id];
    float *pos = scene_group(scene, id, ANIMC_POS);
    float *ang = scene_group(scene, id, ANIMC_ANG);
    float *dir = scene_group(scene, id, ANIMC_DIR);
    uint32_t mode = core->mode;
    if ((mode & (ANIMC_OBJ_UVANIM | ANIMC_OBJ_UVANIM_1SHOT)) != 0) {
        turn_cell(core, &scene->details[id]);
    }
    if ((mode & ANIMC_OBJ_TIMER) != 0) {
        count_down(core, scene_detail_field(scene, id, ANIMC_FIELD_TIMER));
    }
    if ((mode & ANIMC_OBJ_MOVE) != 0) {
        ANIMC_EACH_PART(part) {
            animc_scene_vector *here = &scene_column(scene, ANIMC_POS)[id];
            animc_part step = p_load(&scene_column(scene, ANIMC_DIR)[id], part);
            p_store(here, part, p_add(p_load(here, part), step));
        }
        /* With STAND, gravity is part of walking on terrain, which is the game's. */
        if ((mode & (ANIMC_OBJ_GRAVITY | ANIMC_OBJ_STAND)) == ANIMC_OBJ_GRAVITY) {
            fall(pos, dir);
        }
    }
    if ((mode & ANIMC_OBJ_LAND) != 0) {
        follow_parent(scene, id, pos);
    }
    if ((mode & ANIMC_OBJ_LOOKAT) != 0) {
        look_at(ang, pos, dir);
    }
    if ((mode & (ANIMC_OBJ_XFRONT | ANIMC_OBJ_TREE)) != 0) {
        const float *camera = scene_group(scene, ANIMC_CAMERA, ANIMC_ANG);
        ang[0] = (mode & ANIMC_OBJ_XFRONT) != 0 ? camera[0] : ang[0];
        ang[1] = camera[1];
    }
    if ((mode & ANIMC_OBJ_BORDER) != 0 && is_outside(scene, id) &&
        !keep_inside(scene->world, (mode & ANIMC_OBJ_FLIP) != 0, pos, dir)) {
        core->flag = 0;
    } else if (core->animated != 0) {
        animc_scene_advance_clip(scene, id);
    }
}
